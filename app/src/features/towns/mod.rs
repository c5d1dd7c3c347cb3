//! The tools and panels for manual changes to individual towns, buildings, props, streets and
//! walls.

mod panels;
mod selection;
mod tools;

pub use panels::{all_towns_section, overrides_section, selection_panel, unapplied_section};
pub use selection::{delete_selection, selection_focus};
pub use tools::{HandTool, SelectionOutline};

use super::Context;
use crate::canvas::Tool;
use egui::Ui;
use tools::{
    AddTownTool, BlocksTool, DistrictTool, FootprintTool, LineTool, PlaceTool, SelectTool,
    SiteTool, TownOutlineTool, ZoneBrush,
};

/// The tools that work on towns and inside them.
#[derive(Default)]
pub struct TownsFeature {
    select: SelectTool,
    add_town: AddTownTool,
    town_outline: TownOutlineTool,
    district: DistrictTool,
    blocks: BlocksTool,
    site: SiteTool,
    place: PlaceTool,
    footprint: FootprintTool,
    line: LineTool,
    zone: ZoneBrush,
}

impl TownsFeature {
    /// Returns the tools, in the toolbar's order.
    pub fn tools(&mut self) -> Vec<&mut dyn Tool> {
        vec![
            &mut self.select,
            &mut self.add_town,
            &mut self.town_outline,
            &mut self.district,
            &mut self.blocks,
            &mut self.site,
            &mut self.place,
            &mut self.footprint,
            &mut self.line,
            &mut self.zone,
        ]
    }

    /// Sets the Place tool to place this prop next, and returns that tool's name.
    pub fn choose_prop(&mut self, generator: String) -> &'static str {
        self.place = PlaceTool::for_prop(generator);
        PlaceTool::NAME
    }

    /// Shows the list of the streets and walls that the designer has drawn.
    pub fn lines_section(&mut self, ui: &mut Ui, context: &mut Context<'_>, active_tool: &str) {
        panels::lines_section(ui, context, active_tool);
    }

    /// Abandons whatever was being drawn in the previous project.
    pub fn reset(&mut self) {
        self.line.reset();
        self.footprint = FootprintTool::default();
        self.town_outline = TownOutlineTool::default();
        self.district = DistrictTool::default();
    }
}
