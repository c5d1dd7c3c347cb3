//! The Props tab's inspector, with a file for each section.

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

    // Read the kit from the project rather than from the population. Then, if an edit makes the
    // models fail to build, these sections still show it and can reverse it.
    if let Ok(found) = context.project.find_part_kit(&population.builder.kit.name) {
        keyhole::section(ui, context, &found.kit);
        own_parts::section(ui, context, &found.kit);
    }
}
