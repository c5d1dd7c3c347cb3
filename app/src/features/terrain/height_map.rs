//! The inspector's settings for land that comes from an imported height map.

use crate::features::{Context, FileDialog, Request};
use crate::ui::{note, parameter_row, row, section, theme};
use egui::{Label, Ui};
use worldloom_authoring::edit::{CorrectHeightMap, RemoveHeightMap, Set};
use worldloom_authoring::project::HeightMap;

pub fn show(ui: &mut Ui, context: &mut Context<'_>, map: &HeightMap) {
    let width = map.heights.samples.width();
    let depth = map.heights.samples.depth();
    section(ui, "Height map");
    ui.add(Label::new(map.file_name()).truncate());
    note(
        ui,
        format!("{width} × {depth} samples, stored in the project"),
    );

    if let Some(mistakes) = map.misreading() {
        let text = format!(
            "An earlier Worldloom misread this file: {mistakes}. The land is kept as it was saved."
        );
        ui.colored_label(theme::ACCENT, text);
        let help = "Changes the land. Towns that are not frozen grow again. It can be undone.";
        if ui.button("Read it correctly").on_hover_text(help).clicked() {
            context.edit(CorrectHeightMap {});
        }
    }

    let sliders = [
        (HeightMap::LOWEST, -500.0..=500.0),
        (HeightMap::HIGHEST, 0.0..=3000.0),
        (HeightMap::DETAIL, 0.0..=100.0),
    ];
    for (parameter, span) in sliders {
        if let Some(value) = parameter_row(ui, &parameter, map, Some(span)) {
            context.edit(Set::new(parameter.key, value));
        }
    }
    flip_row(ui, context, map);
    terraces_row(ui, context, map);

    ui.horizontal(|ui| {
        if ui.button("Replace…").clicked() {
            context.request(Request::Ask(FileDialog::ImportHeightMap));
        }
        if ui.button("Go back to generated land").clicked() {
            context.edit(RemoveHeightMap {});
        }
    });
}

fn flip_row(ui: &mut Ui, context: &mut Context<'_>, map: &HeightMap) {
    let help = "Mirrors the height map, for a file that was saved the other way round.";
    let mut flips = map.flips;
    row(ui, "Flip", help, |ui, _| {
        if ui.checkbox(&mut flips.east_west, "East–west").changed() {
            context.edit(Set::new("flipEastWest", flips.east_west));
        }
        if ui.checkbox(&mut flips.north_south, "North–south").changed() {
            context.edit(Set::new("flipNorthSouth", flips.north_south));
        }
    });
}

/// Shows the option that smooths terraces, if the map has so few grey levels that they form steps.
fn terraces_row(ui: &mut Ui, context: &mut Context<'_>, map: &HeightMap) {
    let Some(step_m) = map.terrace_m() else {
        return;
    };
    let help =
        format!("This height map has only 8 bits, so its slopes form steps {step_m:.1} m high.");
    let mut smooths = map.smooths_terraces;
    row(ui, "Terraces", &help, |ui, _| {
        let checkbox = ui.checkbox(&mut smooths, "Smooth them away");
        if checkbox.on_hover_text(&help).changed() {
            context.edit(Set::new("keepTerraces", !smooths));
        }
    });
}
