//! The tool that selects the community that owns the land under the pointer.

use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use egui::Key;
use lucide_icons::Icon;
use worldloom_runtime::world::CommunityId;

pub struct PickTool;

impl Tool for PickTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Pick the community under the pointer",
            key: Some(Key::I),
            hint: Some("Click the land to select the community that owns it."),
            ..ToolInfo::new("Pick a community", Icon::Pipette)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let Some(at_m) = press.at_m else {
            return Drag::Ignored;
        };
        let world = context.world;
        let cell = world.parts.communities.nearest(at_m / world.config.size_m);
        let Some(owner) = CommunityId::from_cell(cell) else {
            return Drag::Ignored;
        };

        // The world on screen may still show a community that has been removed.
        if context.document.project().community(owner).is_some() {
            context.document.selection.community = Some(owner);
        }
        Drag::Nothing
    }
}
