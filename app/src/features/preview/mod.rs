use super::Context;
use crate::canvas::*;
use crate::document::OpenProject;
use egui::Ui;
#[derive(Default)]
pub struct PreviewFeature;
impl PreviewFeature {
    /// Walking.
    pub fn tools(&mut self) -> Vec<&mut dyn Tool> {
        todo!()
    }
    /// The inspector's body. A click on a town of its list clears `inspection`.
    pub fn inspector(
        &mut self,
        ui: &mut Ui,
        context: &mut Context<'_>,
        inspection: &mut Inspection,
    ) {
        todo!()
    }
    /// The emitted XML under the canvas, if it is switched on.
    pub fn xml_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        todo!()
    }
    /// Tints, the wireframe and the frozen camera belong to the tab that has their switches.
    pub fn scene_options(&self, is_own_tab: bool) -> SceneOptions {
        todo!()
    }
    pub fn reset(&mut self) {
        todo!()
    }
}
/// What was last clicked in the 3D view. As a tool it takes the clicks that the hand leaves.
#[derive(Default)]
pub struct Inspection;
impl Tool for Inspection {
    fn info(&self) -> ToolInfo {
        todo!()
    }
}
impl Inspection {
    pub fn is_empty(&self) -> bool {
        todo!()
    }
    /// How it is made and what it costs, for the foot of the inspector.
    pub fn panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        todo!()
    }
}
