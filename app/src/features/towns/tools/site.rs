//! The tool that places a site, such as a farm or a camp, where the designer clicks.

use super::generator_list;
use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::features::choices;
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::AddSite;
use worldloom_runtime::catalogue::Table;

#[derive(Default)]
pub struct SiteTool {
    kind: String,
}

impl Tool for SiteTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Place a site, such as a farm or a camp",
            hint: Some("Click where its yard should be. It gets a track to the nearest road."),
            ..ToolInfo::new("Site", Icon::Tent)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let ground = &context.world.parts.ground;
        let Some(at) = press.at_m.filter(|&at_m| ground.contains(at_m)) else {
            return Drag::Ignored;
        };
        let site = AddSite {
            kind: self.kind.clone(),
            at,
            name: None,
        };
        context.document.edit(&site.into());
        Drag::Nothing
    }

    fn options(&mut self, ui: &mut Ui, document: &mut OpenProject) {
        let label_id = ui.label("Place").id;
        generator_list::show_or_pick_first(
            ui,
            label_id,
            &mut self.kind,
            &choices::rows(document.project(), Table::Sites),
        );
    }
}
