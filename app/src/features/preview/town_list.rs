//! The 3D tab's list of towns, the largest first. Clicking a town moves the camera to it.

use super::inspection::Inspection;
use crate::features::{Context, Request};
use crate::ui::{self, counted, list_row, theme};
use egui::{Response, ScrollArea, Ui};
use std::cmp::Reverse;
use worldloom_runtime::World;
use worldloom_runtime::world::layout::Town;

const MAX_LIST_HEIGHT: f32 = 124.0;

/// Shows the list. A click also clears `inspection`, the instance last picked in the 3D view.
pub fn section(ui: &mut Ui, context: &mut Context<'_>, world: &World, inspection: &mut Inspection) {
    let mut towns: Vec<&Town> = world.parts.layout.towns.iter().collect();
    towns.sort_by_key(|town| Reverse(town.buildings.len()));

    ui::section(ui, &counted(towns.len(), "town"));
    ScrollArea::vertical()
        .id_salt("towns")
        .max_height(MAX_LIST_HEIGHT)
        .show(ui, |ui| {
            for town in towns {
                let is_selected = context.document.selection.town() == Some(&town.id);
                if town_row(ui, world, town, is_selected).clicked() {
                    inspection.clear();
                    context.document.selection.select_town(&town.id, world);
                    context.request(Request::FrameSelection);
                }
            }
        });
}

fn town_row(ui: &mut Ui, world: &World, town: &Town, is_selected: bool) -> Response {
    let mut communities = world.config.communities.iter();
    let owner = communities.find(|community| community.id == town.community);
    let swatch = owner.map(|community| theme::colour(community.colour));

    let rank = if town.capital { "capital · " } else { "" };
    let remark = format!("{rank}{}", counted(town.buildings.len(), "building"));
    list_row(ui, is_selected, swatch, &town.name, &remark)
}
