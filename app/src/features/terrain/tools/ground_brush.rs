//! The brush that paints a material on the ground, over the colours that its height gives it.

use crate::canvas::{BrushSlot, BrushUse, Drag, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::ui::{list_row, sentence_case, theme};
use egui::{Color32, Key, Ui};
use lucide_icons::Icon;
use worldloom_authoring::edit::{Paint, PaintLayer};
use worldloom_runtime::world::GroundMaterial;

pub struct GroundBrush {
    /// `None` erases.
    material: Option<GroundMaterial>,
}

impl Default for GroundBrush {
    fn default() -> Self {
        Self {
            material: Some(GroundMaterial::Earth),
        }
    }
}

impl GroundBrush {
    fn material_row(&mut self, ui: &mut Ui, material: Option<GroundMaterial>, swatch: Color32) {
        let name = sentence_case(material.map_or("erase paint", GroundMaterial::name));
        if list_row(ui, self.material == material, Some(swatch), &name, "").clicked() {
            self.material = material;
        }
    }
}

impl Tool for GroundBrush {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Paint the ground",
            key: Some(Key::B),
            help: Some("Paints a material over the ground's height-based colours. Ctrl erases."),
            brush: Some(BrushUse::soft(BrushSlot::Terrain)),
            ..ToolInfo::new("Brush", Icon::Brush)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let Some(at_m) = press.at_m else {
            return Drag::Ignored;
        };
        let paint = if press.modifiers.command {
            Paint::Ground(None)
        } else {
            Paint::Ground(self.material)
        };
        let stroke = PaintLayer::new(paint, context.brush(BrushSlot::Terrain), vec![at_m]);
        context.begin_stroke(&stroke.into())
    }

    fn inspector(&mut self, ui: &mut Ui, document: &mut OpenProject) {
        for material in GroundMaterial::ALL {
            let colour = document.project().colouring.colour_of(material);
            self.material_row(ui, Some(material), theme::colour(colour));
        }
        self.material_row(ui, None, theme::CONTROL);
    }
}
