//! The brushes that paint a row of the catalogue: a ground layer over the ground's own colours, or
//! a biome over the one that the climate chose.

use crate::canvas::{BrushSlot, BrushUse, Drag, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::ui::{Choice, list_row, sentence_case, theme};
use egui::{Color32, Key, ScrollArea, Ui};
use lucide_icons::Icon;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Paint, PaintLayer};
use worldloom_runtime::geometry::Colour;

/// A longer list of rows scrolls.
const MAX_LIST_HEIGHT: f32 = 220.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Painted {
    Ground,
    Biome,
}

pub struct GroundBrush {
    painted: Painted,
    /// The row to paint. While the catalogue has none of this name, its first is painted.
    row: String,
    erases: bool,
}

impl GroundBrush {
    pub const BIOME_NAME: &str = "Biome";

    pub fn new(painted: Painted) -> Self {
        Self {
            painted,
            row: String::new(),
            erases: false,
        }
    }

    /// Lists the rows that can be painted, each with its colour. The label is the row's name.
    fn rows(&self, project: &Project) -> Vec<Choice<Color32>> {
        let Ok(catalogue) = project.read_catalogue() else {
            return Vec::new();
        };
        let mut rows = Vec::new();
        if self.painted == Painted::Biome {
            for biome in &catalogue.biomes {
                rows.push(Choice::new(theme::colour(biome.colour), &biome.name));
            }
        } else {
            for layer in &catalogue.layers {
                let colour = Colour::from_unit(project.colouring.colour_of(layer));
                rows.push(Choice::new(theme::colour(colour), &layer.name));
            }
        }
        rows
    }

    fn chosen<'a>(&self, rows: &'a [Choice<Color32>]) -> Option<&'a String> {
        let named = rows.iter().find(|row| row.label == self.row);
        Some(&named.or(rows.first()).filter(|_| !self.erases)?.label)
    }
}

impl Tool for GroundBrush {
    fn info(&self) -> ToolInfo {
        let brush = Some(BrushUse::soft(BrushSlot::Terrain));
        match self.painted {
            Painted::Ground => ToolInfo {
                tooltip: "Paint the ground",
                key: Some(Key::B),
                help: Some("Paints a layer over the ground's own colours. Ctrl erases."),
                brush,
                ..ToolInfo::new("Brush", Icon::Brush)
            },
            Painted::Biome => ToolInfo {
                tooltip: "Paint a biome",
                help: Some(
                    "Overrides the climate: the ground, plants and crops follow. Ctrl erases.",
                ),
                brush: Some(BrushUse::soft(BrushSlot::Paint)),
                ..ToolInfo::new(Self::BIOME_NAME, Icon::Trees)
            },
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let (Some(at_m), Some(brush)) = (press.at_m, self.info().brush) else {
            return Drag::Ignored;
        };
        let rows = self.rows(context.document.project());
        let row = self
            .chosen(&rows)
            .filter(|_| !press.modifiers.command)
            .cloned();
        let paint = match self.painted {
            Painted::Ground => Paint::Ground(row),
            Painted::Biome => Paint::Biome(row),
        };
        let stroke = PaintLayer::new(paint, context.brush(brush.slot), vec![at_m]);
        context.begin_stroke(&stroke.into())
    }

    fn inspector(&mut self, ui: &mut Ui, document: &mut OpenProject) {
        let rows = self.rows(document.project());
        let chosen = self.chosen(&rows);
        let list = ScrollArea::vertical().min_scrolled_height(MAX_LIST_HEIGHT);
        list.max_height(MAX_LIST_HEIGHT).show(ui, |ui| {
            for row in &rows {
                let name = sentence_case(&row.label);
                if list_row(ui, chosen == Some(&row.label), Some(row.value), &name, "").clicked() {
                    self.row.clone_from(&row.label);
                    self.erases = false;
                }
            }
        });
        if list_row(ui, self.erases, Some(theme::CONTROL), "Erase paint", "").clicked() {
            self.erases = true;
        }
    }
}
