//! What the designer decides by hand about single towns, buildings, props, streets and walls.

mod panels;
mod selection;
mod tools;

pub use panels::{overrides_section, selection_panel, unapplied_section};
pub use selection::{delete_selection, selection_focus};
pub use tools::{Hand, SelectionOutline};

use super::Context;
use crate::canvas::Tool;
use egui::Ui;
use tools::{AddTownTool, LineTool, PlaceTool, SelectTool, ZoneBrush};

/// The tools that work on towns and inside them.
#[derive(Default)]
pub struct TownsFeature {
    select: SelectTool,
    add_town: AddTownTool,
    place: PlaceTool,
    line: LineTool,
    zone: ZoneBrush,
}

impl TownsFeature {
    /// Select, add a town, place, line and zone, in the toolbar's order.
    pub fn tools(&mut self) -> Vec<&mut dyn Tool> {
        vec![
            &mut self.select,
            &mut self.add_town,
            &mut self.place,
            &mut self.line,
            &mut self.zone,
        ]
    }

    /// Has the place tool place this prop next, and returns that tool's name.
    pub fn choose_prop(&mut self, generator: String) -> &'static str {
        self.place = PlaceTool::for_prop(generator);
        PlaceTool::NAME
    }

    /// The list of drawn lines.
    pub fn lines_section(&mut self, ui: &mut Ui, context: &mut Context<'_>, tool_in_hand: &str) {
        panels::lines_section(ui, context, tool_in_hand);
    }

    /// Forgets the line that was being drawn in the last project.
    pub fn reset(&mut self) {
        self.line.reset();
    }
}
