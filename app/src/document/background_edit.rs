//! Edits that are too slow for the UI thread, such as those that read files.

use worldloom_authoring::Project;
use worldloom_authoring::edit::{self, Applied, Edit, WorldSource};
use worldloom_authoring::generate::Pipeline;
use worldloom_runtime::Result;

/// An edit that was applied to a copy of the project, on a worker.
pub struct BackgroundEdit {
    /// The project after the edit.
    pub(super) project: Project,
    /// The edit's report, such as its notes for the designer.
    pub(super) applied: Applied,
    pub(super) undo_name: String,
}

impl BackgroundEdit {
    /// Applies `edit` to `project`, generating the world if the edit needs it.
    pub fn apply(edit: &Edit, mut project: Project) -> Result<Self> {
        let world = WorldSource::Generate(&mut Pipeline::default());
        let applied = edit::apply(edit, &mut project, world)?;
        Ok(Self::new(edit, project, applied))
    }

    /// Wraps a `project` to which `edit` has already been applied, as it has in a dialog's preview.
    pub fn new(edit: &Edit, project: Project, applied: Applied) -> Self {
        Self {
            project,
            applied,
            undo_name: edit.undo_name(),
        }
    }
}
