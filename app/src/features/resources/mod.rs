use super::Context;
use crate::canvas::*;
use crate::document::OpenProject;
use egui::Ui;
#[derive(Default)]
pub struct ResourcesFeature;
impl ResourcesFeature {
    /// Paint, erase, restore and plant.
    pub fn tools(&mut self) -> Vec<&mut dyn Tool> {
        todo!()
    }
    /// The resources, the paint's options and the trees.
    pub fn inspector(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        todo!()
    }
}
/// The section with the buttons that export and import the resource map.
pub fn picture_section(ui: &mut Ui, context: &mut Context<'_>) {
    todo!()
}
