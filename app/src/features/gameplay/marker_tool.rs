//! The tool that places a marker where the designer clicks.

use super::type_field;
use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use egui::{Key, Ui};
use lucide_icons::Icon;
use worldloom_authoring::edit::AddMarker;

pub struct MarkerTool {
    kind: String,
}

impl Default for MarkerTool {
    fn default() -> Self {
        Self {
            kind: "spawn".into(),
        }
    }
}

impl Tool for MarkerTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Place a marker, such as a spawn point",
            key: Some(Key::M),
            hint: Some("Click the ground, or a room of the selected building."),
            ..ToolInfo::new("Marker", Icon::MapPin)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let ground = &context.world.parts.ground;
        let Some(at) = press.at_m.filter(|&at_m| ground.contains(at_m)) else {
            return Drag::Ignored;
        };
        let marker = AddMarker {
            at: Some(at),
            height_m: context.storey_height_m(at),
            kind: Some(self.kind.clone()),
            ..AddMarker::default()
        };
        context.document.edit_as_step(&marker.into());
        Drag::Nothing
    }

    fn options(&mut self, ui: &mut Ui, _document: &mut OpenProject) {
        type_field::show(ui, &mut self.kind);
    }
}
