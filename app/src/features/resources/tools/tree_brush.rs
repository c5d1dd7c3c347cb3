//! The brush that plants and clears trees, overriding the density that the wood resource gives.

use super::stroke;
use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use lucide_icons::Icon;
use worldloom_authoring::edit::Paint;
use worldloom_authoring::project::NATURAL_DENSITY;

/// The ends of the vegetation layer's range. [`NATURAL_DENSITY`] lies between them.
const CLEARED: u8 = 0;
const PLANTED: u8 = u8::MAX;

pub struct TreeBrush;

impl Tool for TreeBrush {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Plant trees. Ctrl clears them, and Shift restores the default.",
            brush: Some(stroke::BRUSH),
            ..ToolInfo::new("Plant", Icon::TreePine)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let vegetation = if press.modifiers.shift {
            NATURAL_DENSITY
        } else if press.modifiers.command {
            CLEARED
        } else {
            PLANTED
        };
        stroke::begin(Paint::Vegetation(vegetation), press, context)
    }
}
