//! The editor's panels and tools for communities, the groups that own territory and build towns:
//! their list and settings, a chart that compares them, and the tools that paint their territory.

mod comparison;
mod details;
mod list;
mod picture;
mod style_mix;
mod tools;

pub use comparison::resources_plot;
pub use tools::CentreFlags;

use super::Context;
use crate::canvas::Tool;
use comparison::Measure;
use egui::Ui;
use tools::{FillTool, PickTool, TerritoryBrush};

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Settings,
    Compare,
    Pictures,
}

/// The territory tools, and the measure that the chart shows. The selected community is stored in
/// the document's selection.
pub struct CommunitiesFeature {
    brush: TerritoryBrush,
    eraser: TerritoryBrush,
    fill: FillTool,
    pick: PickTool,
    measure: Measure,
    page: Page,
}

impl Default for CommunitiesFeature {
    fn default() -> Self {
        Self {
            brush: TerritoryBrush::Claim,
            eraser: TerritoryBrush::Erase,
            fill: FillTool,
            pick: PickTool,
            measure: Measure::Area,
            page: Page::Settings,
        }
    }
}

impl CommunitiesFeature {
    /// Returns the tools, in the toolbar's order.
    pub fn tools(&mut self) -> Vec<&mut dyn Tool> {
        vec![
            &mut self.brush,
            &mut self.eraser,
            &mut self.fill,
            &mut self.pick,
        ]
    }

    /// Shows the row of pages, and the open one.
    pub fn inspector(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        ui.add_space(crate::ui::theme::GAP / 2.0);
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.page, Page::Settings, "Settings");
            ui.selectable_value(&mut self.page, Page::Compare, "Compare");
            ui.selectable_value(&mut self.page, Page::Pictures, "Pictures");
        });
        match self.page {
            Page::Settings => settings_page(ui, context),
            Page::Compare => comparison::show(ui, context, &mut self.measure),
            Page::Pictures => picture::show(ui, context),
        }
    }

    pub fn shows_pictures(&self) -> bool {
        self.page == Page::Pictures
    }
}

fn settings_page(ui: &mut Ui, context: &mut Context<'_>) {
    // Read first, since the list may select a community that the context's snapshot lacks.
    let selected = context.document.selection.community;
    list::show(ui, context);
    if let Some(community) = selected.and_then(|id| context.project.community(id)) {
        ui.push_id(community.id, |ui| details::show(ui, context, community));
    }
}
