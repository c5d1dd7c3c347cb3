//! Authoring generators without writing XML: what a project's files hold, the edits that clicks make to them, and a
//! study of the result. Edits go through the XML tree, so comments survive them.

mod catalogue;
mod draft;
mod edit;

pub use catalogue::{Catalogue, RuleEntry, StageEntry};
pub use draft::{Draft, Verb};
pub use edit::{Destination, Edit};

/// Finds an element: a file, and at each depth its place among its parent's elements.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Address {
    pub file: String,
    pub path: Vec<usize>,
}

impl Address {
    fn child(&self, index: usize) -> Self {
        Self {
            file: self.file.clone(),
            path: [&self.path[..], &[index]].concat(),
        }
    }
}
