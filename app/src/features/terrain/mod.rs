use super::Context;
use crate::canvas::*;
use crate::document::OpenProject;
use egui::Ui;
#[derive(Default)]
pub struct TerrainFeature;
impl TerrainFeature {
    /// Sculpting, ground paint, river sources and the profile, in the toolbar's order.
    pub fn tools(&mut self) -> Vec<&mut dyn Tool> {
        todo!()
    }
    /// The inspector's body: settings, then colours and textures.
    pub fn inspector(&mut self, ui: &mut Ui, context: &mut Context<'_>, shows_contours: &mut bool) {
        todo!()
    }
    /// The plot under the canvas, while there is a profile line.
    pub fn profile_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        todo!()
    }
    /// Draws the profile line, whichever tool is in hand.
    pub fn profile_overlay(&self) -> ProfileOverlay {
        todo!()
    }
    /// Forgets what belonged to the last project.
    pub fn reset(&mut self) {
        todo!()
    }
}
#[derive(Default)]
pub struct ProfileOverlay;
impl Tool for ProfileOverlay {
    fn info(&self) -> ToolInfo {
        todo!()
    }
}
/// The rows for the image to trace over, which the Communities tab shows.
pub fn reference_image_rows(ui: &mut Ui, context: &mut Context<'_>) {
    todo!()
}
