use super::Context;
use crate::canvas::*;
use crate::document::OpenProject;
use egui::Ui;
use worldloom_runtime::World;
#[derive(Default)]
pub struct TownsFeature;
impl TownsFeature {
    /// Select, add a town, place, line and zone.
    pub fn tools(&mut self) -> Vec<&mut dyn Tool> {
        todo!()
    }
    /// Has the place tool place this prop next, and returns that tool's name.
    pub fn choose_prop(&mut self, generator: String) -> &'static str {
        todo!()
    }
    /// The list of drawn lines.
    pub fn lines_section(&mut self, ui: &mut Ui, context: &mut Context<'_>, tool_in_hand: &str) {
        todo!()
    }
    pub fn reset(&mut self) {
        todo!()
    }
}
/// The tool that moves the view and selects towns. Each tab gives it its own hint.
#[derive(Default)]
pub struct Hand;
impl Hand {
    pub const NAME: &str = "Hand";
    pub fn new(hint: &'static str) -> Self {
        todo!()
    }
}
impl Tool for Hand {
    fn info(&self) -> ToolInfo {
        todo!()
    }
}
/// Outlines the selected town, item or street, whichever tool is in hand.
#[derive(Default)]
pub struct SelectionOutline;
impl Tool for SelectionOutline {
    fn info(&self) -> ToolInfo {
        todo!()
    }
}
/// The edits that could not be applied, and why.
pub fn unapplied_section(ui: &mut Ui, context: &mut Context<'_>) {
    todo!()
}
/// All of the designer's overrides of towns and items.
pub fn overrides_section(ui: &mut Ui, context: &mut Context<'_>) {
    todo!()
}
/// The selected town or item. A town's controls are shown only if `can_edit_town`.
pub fn selection_panel(ui: &mut Ui, context: &mut Context<'_>, can_edit_town: bool) {
    todo!()
}
pub fn delete_selection(document: &mut OpenProject) {
    todo!()
}
/// The selection, or else the whole world.
pub fn selection_focus<'a>(document: &OpenProject, world: &'a World) -> Focus<'a> {
    todo!()
}
