//! The tool that adds a town where the designer clicks.

use super::generator_list;
use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::features::choices;
use crate::ui::parameter_slider;
use crate::ui::theme::ROW_HEIGHT;
use egui::{Color32, Ui, vec2};
use lucide_icons::Icon;
use worldloom_authoring::edit::AddTown;
use worldloom_authoring::project::TownOverride;

const SLIDER_WIDTH: f32 = 280.0;
const RING_WIDTH: f32 = 1.5;

pub struct AddTownTool {
    /// The radius and the pattern of the next town that is added.
    radius_m: f32,
    pattern: Option<String>,
}

impl Default for AddTownTool {
    fn default() -> Self {
        Self {
            radius_m: TownOverride::RADIUS.default,
            pattern: None,
        }
    }
}

impl Tool for AddTownTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            hint: Some("Click where its square should be."),
            ..ToolInfo::new("Add a town", Icon::Castle)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let ground = &context.world.parts.ground;
        let Some(at_m) = press.at_m.filter(|&at_m| ground.contains(at_m)) else {
            return Drag::Ignored;
        };
        let town = AddTown {
            at: Some(at_m),
            radius_m: Some(self.radius_m),
            pattern: self.pattern.clone(),
            ..AddTown::default()
        };
        context.document.edit(&town.into());
        Drag::Nothing
    }

    fn draw(&self, context: &ToolContext<'_>) {
        let surface = context.surface;
        if !surface.response.dragged()
            && let Some(pointer) = surface.pointer()
            && let Some(at_m) = surface.ground_at(pointer)
        {
            surface.draw_ring(at_m, self.radius_m, RING_WIDTH, Color32::WHITE);
        }
    }

    fn options(&mut self, ui: &mut Ui, _document: &mut OpenProject) {
        let radius = &TownOverride::RADIUS;
        ui.allocate_ui(vec2(SLIDER_WIDTH, ROW_HEIGHT), |ui| {
            let label_id = ui.label(radius.label).id;
            let span = radius.range.clone();
            if let Some(radius_m) = parameter_slider(ui, radius, &self.radius_m, span, label_id) {
                self.radius_m = radius_m;
            }
        });
        let label_id = ui.label("Pattern").id;
        generator_list::show(ui, label_id, &mut self.pattern, &choices::patterns());
    }
}
