//! The bar above the Props tab's gallery: the choice of the kit of parts that models are built
//! from, and the buttons that breed the next generation.
//!
//! The tab evolves props with a genetic algorithm. The parents are picked by the designer, or by a
//! fitness test.

use super::actions::{self, Parents};
use super::gallery::Gallery;
use super::state::GalleryState;
use crate::features::Context;
use crate::ui::{labelled_button, panels};
use egui::{ComboBox, Label, RichText, Role, Ui, WidgetInfo};
use lucide_icons::Icon;
use worldloom_authoring::edit::{ChangeBreeding, OpenPartKit, RestartBreeding};

const GENERATIONS_PER_EVOLUTION: usize = 10;

pub fn show(ui: &mut Ui, context: &mut Context<'_>, gallery: &Gallery, state: &mut GalleryState) {
    panels::options_bar(ui, |ui| {
        ui.horizontal(|ui| {
            kit_list(ui, context, state);
            restart_button(ui, context, state);
            ui.separator();

            breed_button(ui, context, gallery, state);
            evolve_button(ui, state);
            genes_checkbox(ui, context);
            ui.separator();

            status(ui, context, state);
            if gallery.is_busy() {
                ui.spinner();
            }
        });
    });
}

fn kit_list(ui: &mut Ui, context: &mut Context<'_>, state: &mut GalleryState) {
    let kits = context.project.read_part_kits().unwrap_or_default();
    let current_name = &context.project.breeding.kit;
    let current = kits
        .iter()
        .find(|kit| kit.name == *current_name)
        .or(kits.first());

    let list = ComboBox::from_id_salt("part kit")
        .selected_text(current.map_or("", |kit| &kit.title))
        .show_ui(ui, |ui| {
            for kit in &kits {
                let is_current = Some(kit) == current;
                if ui.selectable_label(is_current, &kit.title).clicked() && !is_current {
                    let edit = OpenPartKit {
                        kit: kit.name.clone(),
                    };
                    actions::replace_candidates(context.document, state, edit);
                }
            }
        });
    list.response
        .widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, "Kit of parts"));
}

fn restart_button(ui: &mut Ui, context: &mut Context<'_>, state: &mut GalleryState) {
    let tooltip = "Start again, with twenty random candidates";
    if labelled_button(ui, Icon::Dices, "New", tooltip).clicked() {
        actions::replace_candidates(context.document, state, RestartBreeding { from: None });
    }
}

fn breed_button(
    ui: &mut Ui,
    context: &mut Context<'_>,
    gallery: &Gallery,
    state: &mut GalleryState,
) {
    let tooltip = "Breed from the parents that you picked";
    let button = ui
        .add_enabled_ui(!state.parents.is_empty(), |ui| {
            labelled_button(ui, Icon::Heart, "Breed", tooltip)
        })
        .inner
        .on_disabled_hover_text("First pick the parents: click the heart on each model you like.");
    if button.clicked() {
        actions::breed(context.document, gallery, state, Parents::Picked);
    }
}

/// Shows the button that starts breeding several generations automatically, or stops that.
fn evolve_button(ui: &mut Ui, state: &mut GalleryState) {
    if state.is_evolving() {
        if labelled_button(ui, Icon::Square, "Stop", "Stop evolving").clicked() {
            state.stop_evolving();
        }
        return;
    }

    let tooltip = "Let the test pick the parents, for ten generations";
    if labelled_button(ui, Icon::FastForward, "Evolve", tooltip).clicked() {
        state.generations_left = GENERATIONS_PER_EVOLUTION;
        // The first generation is bred at the start of the next frame.
        ui.ctx().request_repaint();
    }
}

fn genes_checkbox(ui: &mut Ui, context: &mut Context<'_>) {
    let help = "A child can inherit each component from either parent. When this is off, a child \
                inherits only the two random seeds that generate a whole model.";
    let mut uses_genes = context.project.breeding.uses_genes;
    let checkbox = ui.checkbox(&mut uses_genes, "Genes").on_hover_text(help);
    if checkbox.changed() {
        context.edit(ChangeBreeding {
            test: None,
            genes: Some(uses_genes),
        });
    }
}

/// Shows the number of the generation, and a hint at what to do next.
fn status(ui: &mut Ui, context: &Context<'_>, state: &GalleryState) {
    let hint = if state.is_evolving() {
        "the fitness test is picking the parents".to_owned()
    } else if state.parents.is_empty() {
        "click the heart on each model you like, then Breed".to_owned()
    } else {
        format!("{} picked", state.parents.len())
    };

    let generation = context.project.breeding.population.history.len() + 1;
    let text = RichText::new(format!("Generation {generation}: {hint}")).weak();
    ui.add(Label::new(text).truncate());
}
