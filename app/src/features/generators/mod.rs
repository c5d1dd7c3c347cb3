use super::Context;
use crate::canvas::*;
use crate::document::OpenProject;
use crate::document::study::*;
use egui::Ui;
use worldloom_authoring::Project;
#[derive(Default)]
pub struct GeneratorEditor;
impl GeneratorEditor {
    pub fn open(&mut self, generator: &str, level: worldloom_runtime::weave::Level) {
        todo!()
    }
    pub fn study_request(&self) -> StudyRequest {
        todo!()
    }
    pub fn turntable_options(&self) -> TurntableOptions {
        todo!()
    }
    /// All of the tab's panels, the inspector included.
    pub fn panels(&mut self, ui: &mut Ui, context: &mut Context<'_>, study: Option<&Study>) {
        todo!()
    }
    pub fn pick_scope(&mut self, pick: ScopePick) {
        todo!()
    }
}
