//! Remembers the project at the start of a drag that moves or reshapes something. Each position of
//! the pointer is applied to that, so a street or a corner that is dragged out and back changes
//! nothing.

use crate::document::OpenProject;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::edit::Edit;

#[derive(Default)]
pub struct DragStart {
    project: Option<Arc<Project>>,
}

impl DragStart {
    /// Applies one step of the drag, and returns whether it was accepted. `at_rest` is the same
    /// edit with nothing moved. It is applied first, since that makes the project keep its towns.
    pub fn step(&mut self, at_rest: Edit, moved: Edit, document: &mut OpenProject) -> bool {
        if self.project.is_none() && document.edit(&at_rest).is_some() {
            self.project = Some(document.project().clone());
        }
        let start = self.project.as_ref();
        start.is_some_and(|start| document.edit_from(start, &moved).is_some())
    }
}
