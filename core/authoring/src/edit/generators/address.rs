//! How an edit points at one element of a generator file.

use serde::{Deserialize, Serialize};

/// The location of an XML element: a file, and a path from its root.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Address {
    /// The file's path in the project.
    pub file: String,
    /// At each depth, the element's index among its parent's elements. Empty for the root.
    #[serde(default)]
    pub path: Vec<usize>,
}

impl Address {
    /// Returns the address of a file's root element.
    pub(super) fn root_of(file: &str) -> Self {
        Self {
            file: file.into(),
            path: Vec::new(),
        }
    }

    pub(super) fn child(&self, index: usize) -> Self {
        let mut child = self.clone();
        child.path.push(index);
        child
    }
}
