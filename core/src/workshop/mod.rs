//! Authoring generators without writing XML: what a project's files hold, the edits that clicks make to them, and a
//! study of the result. Edits go through the XML tree, so comments survive them.

mod anatomy;
mod catalogue;
mod draft;
mod edit;
mod study;

pub use anatomy::Anatomy;
pub use catalogue::{Catalogue, RuleEntry, StageEntry};
pub use draft::{Draft, Verb};
pub use edit::{Destination, Edit};
pub use study::{Inquiry, LevelStudy, Study};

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
