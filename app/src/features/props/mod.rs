use super::Context;
use crate::canvas::*;
use crate::document::OpenProject;
use egui::Ui;
pub struct PropsFeature;
impl PropsFeature {
    pub fn new(window: &egui::Context) -> Self {
        todo!()
    }
    /// Each frame, before any panel: keeps the gallery up with the project, and takes the next step of an evolution.
    pub fn follow(&mut self, document: &mut OpenProject, is_shown: bool) {
        todo!()
    }
    /// Undo and redo stop an evolution.
    pub fn stop_evolving(&mut self) {
        todo!()
    }
    pub fn inspector(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        todo!()
    }
    /// The bar, the gallery, and the selected model in all that they leave of the window.
    pub fn panels(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        todo!()
    }
    pub fn error(&self) -> Option<&worldloom_runtime::Error> {
        todo!()
    }
    pub fn is_busy(&self) -> bool {
        todo!()
    }
}
