//! The Props tab's "Components" section. A bred model is assembled from components, each a mutated
//! copy of a part from a kit. A button re-rolls one component by giving it a new gene: random seeds
//! of its own, in place of the model's.

use crate::features::Context;
use crate::features::props::population::GrownPopulation;
use crate::features::props::state::GalleryState;
use crate::ui::{self, counted, grouped, note, small_icon_button, theme};
use egui::{Align, Layout, Ui, vec2};
use lucide_icons::Icon;
use worldloom_authoring::breed::{Component, PartKit, Seeds};
use worldloom_authoring::edit::SetGenome;
use worldloom_runtime::geometry::Key;

const SWATCH_WIDTH: f32 = 12.0;
const SWATCH_RADIUS: f32 = 5.5;

/// The first component is the base that the others attach to. It has no gene.
const BASE_COMPONENT: u8 = 0;

pub fn section(
    ui: &mut Ui,
    context: &mut Context<'_>,
    population: &GrownPopulation,
    state: &GalleryState,
) {
    let Some(candidate) = population.selected(state) else {
        return;
    };
    let model = &candidate.model;

    ui::section(ui, "Components");
    for (number, component) in (0..).zip(&model.components) {
        if component_row(ui, &population.builder.kit, component, number) {
            let mut genome = model.genome.clone();
            let gene = Seeds::random(Key::new(component.seed.into()));
            genome.genes.insert(number, gene);
            context.edit(SetGenome::new(population.selected_index(state), &genome));
        }
    }
}

/// Shows one component, and returns whether the designer asked for a new gene.
fn component_row(ui: &mut Ui, kit: &PartKit, component: &Component, number: u8) -> bool {
    let mut wants_new_gene = false;
    ui.horizontal(|ui| {
        part_label(ui, kit, component);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if number == BASE_COMPONENT {
                note(ui, "the base");
                return;
            }
            let name = format!("Give component {number} a new gene");
            wants_new_gene = small_icon_button(ui, Icon::Dices, &name).clicked();

            // A trait is a mutation of the part, such as a move, a turn or a scaling.
            let traits = counted(component.trait_count.into(), "trait");
            note(ui, format!("point {}, {traits}", component.attachment));
        });
    });
    wants_new_gene
}

/// Shows a dot in the colour of the component's substance (its material), and the name of its part.
fn part_label(ui: &mut Ui, kit: &PartKit, component: &Component) {
    let substance = &kit.substances[component.substance];
    let (_, swatch) = ui.allocate_space(vec2(SWATCH_WIDTH, theme::ROW_HEIGHT));
    let colour = theme::colour(substance.colour);
    ui.painter()
        .circle_filled(swatch.center(), SWATCH_RADIUS, colour);

    let density = grouped(substance.density as usize);
    ui.label(&kit.parts[component.part].name)
        .on_hover_text(format!("{}, {density} kg/m³", substance.name));
}
