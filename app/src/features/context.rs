//! The context passed to every feature's panels: a snapshot of the project to read, the open
//! document to edit, and a queue of requests to the shell.

use super::request::Request;
use crate::canvas::Canvases;
use crate::document::OpenProject;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::edit::generators::GeneratorIndex;
use worldloom_authoring::edit::{Applied, Edit};
use worldloom_authoring::generate::Generated;
use worldloom_runtime::World;

/// The open project as it was before a panel was shown. The panel reads this, so that it can edit
/// the project in the middle of a loop over one of its lists.
pub struct Snapshot {
    project: Arc<Project>,
    generated: Option<Arc<Generated>>,
    generator_index: Arc<GeneratorIndex>,
}

impl Snapshot {
    pub fn of(document: &OpenProject) -> Self {
        Self {
            project: document.project().clone(),
            generated: document.generation.result().cloned(),
            generator_index: document.generator_index().clone(),
        }
    }
}

/// What a panel reads and edits during one frame.
pub struct Context<'a> {
    pub project: &'a Project,
    /// The last result that was generated without error. It may be older than the project.
    pub generated: Option<&'a Generated>,
    /// The index of the project's mesh generators.
    pub generator_index: &'a GeneratorIndex,
    /// The map and the 3D views.
    pub canvases: &'a Canvases,
    pub document: &'a mut OpenProject,
    requests: &'a mut Vec<Request>,
}

impl<'a> Context<'a> {
    pub fn new(
        snapshot: &'a Snapshot,
        document: &'a mut OpenProject,
        canvases: &'a Canvases,
        requests: &'a mut Vec<Request>,
    ) -> Self {
        Self {
            project: &snapshot.project,
            generated: snapshot.generated.as_deref(),
            generator_index: &snapshot.generator_index,
            canvases,
            document,
            requests,
        }
    }

    pub fn world(&self) -> Option<&'a World> {
        Some(&self.generated?.world)
    }

    /// Applies an edit to the project. If it fails, shows the error and returns `None`.
    pub fn edit(&mut self, edit: impl Into<Edit>) -> Option<Applied> {
        self.document.edit(&edit.into())
    }

    /// Queues a request, which the shell handles at the end of the frame.
    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }
}
