//! The "Selected model" section of the Props tab, where props are bred by evolution. It shows the
//! selected candidate's random seeds and size, and the Keep button, which saves the candidate as a
//! mesh generator.

use crate::features::Context;
use crate::features::props::actions;
use crate::features::props::gallery::Gallery;
use crate::features::props::state::GalleryState;
use crate::ui::{self, counted, grouped, note, primary_button, row, theme};
use egui::{DragValue, Response, TextEdit, Ui};
use worldloom_authoring::breed::{BredModel, Genome, PartKit, Seeds};
use worldloom_authoring::edit::SetGenome;

const SEEDS_PER_POINT_DRAGGED: f64 = 0.1;
/// A lighter model's mass is shown with decimals.
const MIN_WHOLE_KILOGRAMS: f32 = 100.0;
const MAX_NAME_LENGTH: usize = 40;
/// The room that the name's field leaves for the Keep button, in points.
const KEEP_BUTTON_ROOM: f32 = 96.0;

pub fn section(
    ui: &mut Ui,
    context: &mut Context<'_>,
    gallery: &Gallery,
    state: &mut GalleryState,
) {
    // Read the genome from the project, so that the fields update before the model is rebuilt.
    let genomes = &context.project.breeding.population.candidates;
    let Some(genome) = genomes.get(state.selected) else {
        return;
    };
    let Some(population) = gallery.population() else {
        return;
    };
    let Some(candidate) = population.selected(state) else {
        return;
    };

    ui::section(ui, "Selected model");
    if let Some(seeds) = seed_rows(ui, genome.seeds) {
        context.edit(SetGenome::new(state.selected, &seeds.into()));
    }
    note(ui, describe(&candidate.model, genome));

    if name_row(ui, &population.builder.kit, &mut state.name).clicked() {
        actions::keep_selected(context.document, gallery, state);
    }
}

/// Shows the two seeds, and returns them if either was changed.
fn seed_rows(ui: &mut Ui, old: Seeds) -> Option<Seeds> {
    let mut seeds = old;

    let help = "The random seed that decides how many components the model has, and the colour \
                and number of mutations of each component.";
    seed_row(ui, "Trait seed", help, &mut seeds.traits);

    let help = "The random seed that decides where each component goes, and how it is transformed.";
    seed_row(ui, "Mutation", help, &mut seeds.mutation);

    (seeds != old).then_some(seeds)
}

fn seed_row(ui: &mut Ui, label: &str, help: &str, seed: &mut u32) {
    let field = DragValue::new(seed)
        .speed(SEEDS_PER_POINT_DRAGGED)
        .update_while_editing(false);
    row(ui, label, help, |ui, label_id| {
        ui.add_sized([ui.available_width(), theme::ROW_HEIGHT], field)
            .labelled_by(label_id)
            .on_hover_text(help);
    });
}

/// Describes a model's height and mass, and how many genes it has.
fn describe(model: &BredModel, genome: &Genome) -> String {
    let kilograms = model.mass.kilograms;
    let mass = if kilograms < MIN_WHOLE_KILOGRAMS {
        format!("{kilograms:.2}")
    } else {
        grouped(kilograms as usize)
    };

    let mut text = format!("Height: {:.2} m. Mass: {mass} kg.", model.bounds.size().y);
    if !genome.genes.is_empty() {
        let genes = counted(genome.genes.len(), "gene");
        text += &format!(
            " The model has {genes} (seeds for single components). Changing either seed above \
             clears all genes."
        );
    }
    text
}

/// Shows the name field and the Keep button, and returns the button's response.
fn name_row(ui: &mut Ui, kit: &PartKit, name: &mut String) -> Response {
    let help = "The name of the generator that Keep creates from this model.";
    row(ui, "Name", help, |ui, label_id| {
        // A kit's title is a plural, such as "Shrines".
        let field = TextEdit::singleline(name)
            .hint_text(kit.title.trim_end_matches('s'))
            .desired_width(ui.available_width() - KEEP_BUTTON_ROOM)
            .margin(theme::FIELD_MARGIN)
            .char_limit(MAX_NAME_LENGTH);
        ui.add(field).labelled_by(label_id);

        primary_button(ui, "Keep").on_hover_text("Save this model as a generator in the project")
    })
}
