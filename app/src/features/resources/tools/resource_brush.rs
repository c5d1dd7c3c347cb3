//! The tools that paint and erase the selected resource on the map. Ctrl
//! swaps the two, and Shift smooths.

use super::stroke;
use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use egui::Key;
use lucide_icons::Icon;
use worldloom_authoring::edit::Paint;

/// What a stroke does while no key is held.
#[derive(Clone, Copy)]
pub enum ResourceMode {
    Add,
    Erase,
}

pub struct ResourceBrush {
    mode: ResourceMode,
    /// Whether adding a resource removes the others.
    pub replaces_others: bool,
}

impl ResourceBrush {
    pub fn new(mode: ResourceMode) -> Self {
        Self {
            mode,
            replaces_others: true,
        }
    }
}

impl Tool for ResourceBrush {
    fn info(&self) -> ToolInfo {
        match self.mode {
            ResourceMode::Add => ToolInfo {
                tooltip: "Paint",
                key: Some(Key::B),
                brush: Some(stroke::BRUSH),
                ..ToolInfo::new("Brush", Icon::Brush)
            },
            ResourceMode::Erase => ToolInfo {
                tooltip: "Erase the chosen resource",
                brush: Some(stroke::BRUSH),
                ..ToolInfo::new("Erase", Icon::Eraser)
            },
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let Ok(catalogue) = context.document.project().read_catalogue() else {
            return Drag::Ignored;
        };
        let resource = context
            .document
            .selection
            .resource_in(&catalogue)
            .name
            .clone();
        let erases = match self.mode {
            ResourceMode::Add => press.modifiers.command,
            ResourceMode::Erase => !press.modifiers.command,
        };
        let paint = if press.modifiers.shift {
            Paint::SmoothResources
        } else if erases {
            Paint::EraseResource(resource)
        } else {
            Paint::AddResource {
                resource,
                replaces_others: self.replaces_others,
            }
        };
        stroke::begin(paint, press, context)
    }
}
