use std::sync::Arc;
use worldloom_authoring::Project;
pub struct Study;
pub struct StudyRequest;
pub struct StudyWorker;
impl StudyWorker {
    pub fn new(window: &egui::Context) -> Self {
        todo!()
    }
    /// Nothing is studied while there is no request.
    pub fn follow(&mut self, project: &Arc<Project>, request: Option<StudyRequest>) {
        todo!()
    }
    /// The last that succeeded.
    pub fn study(&self) -> Option<&Arc<Study>> {
        todo!()
    }
    pub fn error(&self) -> Option<&worldloom_runtime::Error> {
        todo!()
    }
    pub fn is_busy(&self) -> bool {
        todo!()
    }
}
/// The finest level of one generator, with all of its stages, as a GLB.
pub fn generator_glb(project: &Project, generator: &str) -> worldloom_runtime::Result<Vec<u8>> {
    todo!()
}
