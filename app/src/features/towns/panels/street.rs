//! The inspector's panel for the selected street or road: where it runs, and how long it is.

use crate::features::Context;
use crate::features::heading;
use crate::ui::{note, sentence_case};
use egui::Ui;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Layout, Town, flattened};

/// Shows nothing if the layout has no street or road with that id.
pub fn show(ui: &mut Ui, context: &mut Context<'_>, layout: &Layout, id: &str) {
    let length_m = length_m(layout, id);
    if let Some(road) = layout.roads.iter().find(|road| road.id == id) {
        let from = end_name(layout, &road.from);
        let to = end_name(layout, &road.to);
        let kind = sentence_case(road.class.as_deref().unwrap_or("road"));
        heading::show(ui, context, &kind, &format!("{from} to {to}"));
        note(ui, format!("{length_m:.0} m long."));
    } else if let Some(town) = town_of_street(layout, id) {
        heading::show(ui, context, "Street", &format!("In {}", town.name));
        note(
            ui,
            format!("{length_m:.0} m long. Deleting it also removes the houses that face it."),
        );
    }
}

/// Returns the name of the place at one end of a road.
fn end_name<'a>(layout: &'a Layout, town_id: &str) -> &'a str {
    let site = layout.sites.iter().find(|site| site.id == town_id);
    let elsewhere = site.map_or("open land", |site| &site.name);
    layout.town(town_id).map_or(elsewhere, |town| &town.name)
}

fn town_of_street<'a>(layout: &'a Layout, id: &str) -> Option<&'a Town> {
    let mut towns = layout.towns.iter();
    towns.find(|town| town.streets.iter().any(|street| street.id == id))
}

/// Returns the total length of all the stretches of street or road with this id.
fn length_m(layout: &Layout, id: &str) -> f32 {
    layout
        .ways()
        .filter(|(way_id, _)| *way_id == id)
        .map(|(_, points)| polyline::length(&flattened(points)))
        .sum()
}
