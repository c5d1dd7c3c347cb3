//! The brush settings and the start of a stroke, shared by all tools of the Resources tab.

use crate::canvas::{BrushSlot, BrushUse, Drag, Press, ToolContext};
use worldloom_authoring::edit::{Paint, PaintLayer};

pub const BRUSH: BrushUse = BrushUse::soft(BrushSlot::Paint);

/// Starts a paint stroke, unless the press missed the ground.
pub fn begin(paint: Paint, press: &Press, context: &mut ToolContext<'_>) -> Drag {
    let Some(at_m) = press.at_m else {
        return Drag::Ignored;
    };
    let stroke = PaintLayer::new(paint, context.brush(BRUSH.slot), vec![at_m]);
    context.begin_stroke(&stroke.into())
}
