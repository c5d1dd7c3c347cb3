//! The brush that restores the resources to their generated amounts. With Shift held, it
//! smooths them instead.

use super::stroke;
use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use lucide_icons::Icon;
use worldloom_authoring::edit::Paint;

pub struct RestoreBrush;

impl Tool for RestoreBrush {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Restore the generated resources",
            brush: Some(stroke::BRUSH),
            ..ToolInfo::new("Restore", Icon::Sprout)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let paint = if press.modifiers.shift {
            Paint::SmoothResources
        } else {
            Paint::RestoreResources
        };
        stroke::begin(paint, press, context)
    }
}
