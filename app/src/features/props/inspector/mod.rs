//! The side panel of the Props tab, where a genetic algorithm breeds models from a kit of parts.
//! Each section of the panel has a file.

mod components;
mod drop_table;
mod fitness_test;
mod kept_models;
mod keyhole;
mod own_parts;
mod pass_mark;
mod score_plot;
mod selected_model;

use super::gallery::Gallery;
use super::state::GalleryState;
use crate::features::Context;
use egui::Ui;

pub fn show(ui: &mut Ui, context: &mut Context<'_>, gallery: &Gallery, state: &mut GalleryState) {
    let Some(population) = gallery.population() else {
        return;
    };
    selected_model::section(ui, context, gallery, state);
    kept_models::section(ui, context, state);
    fitness_test::section(ui, context, population, state);
    components::section(ui, context, population, state);

    // Read the kit from the project rather than from the population. Then, if an edit to the kit
    // stops the models from building, these sections still show that edit and can reverse it.
    if let Ok(found) = context.project.find_part_kit(&population.builder.kit.name) {
        keyhole::section(ui, context, &found.kit);
        own_parts::section(ui, context, &found.kit);
    }
}
