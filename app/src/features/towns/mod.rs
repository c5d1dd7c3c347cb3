//! The Towns tab: the tools and panels for individual towns, sites, buildings, streets and walls.

mod panels;
mod tools;

use super::Context;
use crate::canvas::Tool;
use egui::Ui;
use tools::{
    AddTownTool, BlocksTool, DistrictTool, FootprintTool, SiteTool, TownOutlineTool, ZoneBrush,
};

pub use panels::{Depth, selection_panel};
pub use tools::{HandTool, LineTool};

/// The tools that work on towns and inside them.
#[derive(Default)]
pub struct TownsFeature {
    add_town: AddTownTool,
    town_outline: TownOutlineTool,
    district: DistrictTool,
    blocks: BlocksTool,
    site: SiteTool,
    footprint: FootprintTool,
    line: LineTool,
    zone: ZoneBrush,
}

impl TownsFeature {
    /// Returns the tools, in the toolbar's order.
    pub fn tools(&mut self) -> Vec<&mut dyn Tool> {
        vec![
            &mut self.add_town,
            &mut self.town_outline,
            &mut self.district,
            &mut self.blocks,
            &mut self.site,
            &mut self.footprint,
            &mut self.line,
            &mut self.zone,
        ]
    }

    /// Shows a button for each thing that can be added, and what can be done to all towns.
    pub fn inspector(&mut self, ui: &mut Ui, context: &mut Context<'_>, active_tool: &str) {
        let tools = Vec::from_iter(self.tools().iter().map(|tool| tool.info()));
        super::tool_list::show(ui, context, "Tools", &tools, active_tool);
        panels::all_towns_section(ui, context);
    }

    /// Abandons whatever was being drawn in the previous project.
    pub fn reset(&mut self) {
        self.line.reset();
        self.footprint = FootprintTool::default();
        self.town_outline = TownOutlineTool::default();
        self.district = DistrictTool::default();
    }
}
