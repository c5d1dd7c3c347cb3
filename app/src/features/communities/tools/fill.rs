//! The tool that flood-fills a connected region of territory with one click.

use super::brush::TerritoryBrush;
use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use egui::Key;
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::edit::FillTerritory;

pub struct FillTool;

impl Tool for FillTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            key: Some(Key::G),
            hint: Some(
                "Click to give a connected area to the selected community. Ctrl erases painted \
                 territory, and Shift marks the area as unclaimed.",
            ),
            ..ToolInfo::new("Fill", Icon::PaintBucket)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let document = &mut *context.document;
        let Some(at_m) = press.at_m else {
            return Drag::Ignored;
        };
        let selected = document.selection.community;
        let Some(owner) = TerritoryBrush::Claim.owner(press.modifiers, selected) else {
            return Drag::Ignored;
        };

        let inside_m = at_m.clamp(Vec2::ZERO, document.project().size_m());
        document.edit(&FillTerritory::new(owner, inside_m).into());
        Drag::Nothing
    }
}
