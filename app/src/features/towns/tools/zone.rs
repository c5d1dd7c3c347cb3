//! The brush that paints where nothing may be built.

use crate::canvas::{BrushSlot, BrushUse, Drag, Press, Tool, ToolContext, ToolInfo};
use lucide_icons::Icon;
use worldloom_authoring::edit::{Paint, PaintLayer};

const BRUSH: BrushUse = BrushUse::hard(BrushSlot::Fine);

#[derive(Default)]
pub struct ZoneBrush;

impl Tool for ZoneBrush {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Paint where nothing is built",
            hint: Some("Nothing is built where you paint. Ctrl erases."),
            brush: Some(BRUSH),
            ..ToolInfo::new("Zone", Icon::Ban)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let Some(at_m) = press.at_m else {
            return Drag::Ignored;
        };
        let paint = if press.modifiers.command {
            Paint::AllowBuilding
        } else {
            Paint::ForbidBuilding
        };
        let brush = context.brush(BRUSH.slot);
        let stroke = PaintLayer::new(paint, brush, vec![at_m]);
        context.begin_stroke(&stroke.into())
    }
}
