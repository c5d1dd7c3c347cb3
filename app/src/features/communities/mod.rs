use super::Context;
use crate::canvas::*;
use crate::document::OpenProject;
use egui::Ui;
#[derive(Default)]
pub struct CommunitiesFeature;
impl CommunitiesFeature {
    /// Paint, erase, fill and pick.
    pub fn tools(&mut self) -> Vec<&mut dyn Tool> {
        todo!()
    }
    /// The list, the selected community, the comparison plot, and the map as a picture.
    pub fn inspector(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        todo!()
    }
}
/// The flags at the communities' centres, which take a press before the tool in hand.
#[derive(Default)]
pub struct CentreFlags;
impl Tool for CentreFlags {
    fn info(&self) -> ToolInfo {
        todo!()
    }
}
/// Which community holds how much of each resource, which the Resources tab shows.
pub fn resources_plot(ui: &mut Ui, context: &Context<'_>) {
    todo!()
}
