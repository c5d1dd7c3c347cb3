//! The Climate page: the sliders that choose the biomes, and the overlays that show their effect.

use crate::canvas::WashKind;
use crate::features::Context;
use crate::ui::{legend_entry, note, parameter_row, primary_button, section};
use egui::Ui;
use worldloom_authoring::edit::{Set, UseBiomes};
use worldloom_authoring::map::{ColourKey, RAIN_KEY, TEMPERATURE_KEY};
use worldloom_authoring::project::Climate;
use worldloom_runtime::World;

pub fn show(ui: &mut Ui, context: &mut Context<'_>, overlay: &mut WashKind) {
    if context.project.trees.is_some() {
        section(ui, "Biomes");
        note(
            ui,
            "This project was made before biomes, and keeps its land and its trees as they were. \
             With biomes its woods grow again, and towns that are not frozen may change.",
        );
        if primary_button(ui, "Use biomes").clicked() {
            context.edit(UseBiomes {});
        }
    }

    section(ui, "Climate");
    for parameter in Climate::PARAMETERS {
        if let Some(value) = parameter_row(ui, parameter, &context.project.climate, None) {
            context.edit(Set::new(parameter.key, value));
        }
    }

    section(ui, "Overlay");
    ui.horizontal_wrapped(|ui| {
        ui.selectable_value(overlay, WashKind::None, "None");
        ui.selectable_value(overlay, WashKind::Biomes, "Biomes");
        ui.selectable_value(overlay, WashKind::Temperature, "Temperature");
        ui.selectable_value(overlay, WashKind::Rain, "Rain");
    });
    ui.horizontal_wrapped(|ui| match (*overlay, context.world()) {
        (WashKind::Biomes, Some(world)) => biome_legend(ui, world),
        (WashKind::Temperature, _) => key_legend(ui, &TEMPERATURE_KEY),
        (WashKind::Rain, _) => key_legend(ui, &RAIN_KEY),
        _ => {}
    });
    note(
        ui,
        "The climate chooses each place's biome, and the biome brush overrides it. The Catalogue \
         page of the Resources tab says what each biome is.",
    );
}

fn biome_legend(ui: &mut Ui, world: &World) {
    for biome in &world.config.catalogue.biomes {
        legend_entry(ui, biome.colour, &biome.name);
    }
}

fn key_legend(ui: &mut Ui, key: &ColourKey) {
    for (value, colour) in key.stops {
        legend_entry(ui, colour, &format!("{value} {}", key.unit));
    }
}
