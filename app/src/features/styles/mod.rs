use super::Context;
use crate::canvas::*;
use crate::document::OpenProject;
use crate::document::study::*;
use egui::Ui;
use worldloom_authoring::Project;
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StylePage {
    Styles,
    Kit,
}
#[derive(Default)]
pub struct StyleEditor;
impl StyleEditor {
    pub fn inspector(&mut self, ui: &mut Ui, context: &mut Context<'_>, page: StylePage) {
        todo!()
    }
    /// `None` if the page has nothing to show.
    pub fn study_request(&self, project: &Project, page: StylePage) -> Option<StudyRequest> {
        todo!()
    }
    pub fn turntable_options(&self) -> TurntableOptions {
        todo!()
    }
    /// The contents of the bar above the turntable.
    pub fn turntable_bar(&mut self, ui: &mut Ui) {
        todo!()
    }
    pub fn open_kit_piece(&mut self, name: String) {
        todo!()
    }
}
