//! The selected candidate: its seeds, and its components.

use crate::editor::breeding::Breed;
use crate::editor::command::Command;
use crate::editor::gallery::{Litter, Pen};
use crate::editor::widgets::{counted, grouped, icon_button, note, primary_button, row, section};
use crate::editor::{Editor, theme};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::breed::Seeds;
use worldloom_runtime::geometry::Key;

pub fn show(
    ui: &mut Ui,
    editor: &Editor,
    litter: &Litter,
    pen: &mut Pen,
    commands: &mut Vec<Command>,
) {
    let Some((candidate, genome)) = litter
        .selected(pen)
        .zip(editor.project().breeding.brood.candidates.get(pen.selected))
    else {
        return;
    };
    section(ui, "Selected model");
    let mut seeds = genome.seeds;
    for (label, help, seed) in [
        (
            "Trait seed",
            "Gives the number of components, and each one's colour and number of traits.",
            &mut seeds.traits,
        ),
        (
            "Mutation",
            "The mutation master seed gives where each component goes, and how it is transformed.",
            &mut seeds.mutation,
        ),
    ] {
        let field = egui::DragValue::new(seed)
            .speed(0.1)
            .update_while_editing(false);
        row(ui, label, help, |ui, id| {
            ui.add_sized([ui.available_width(), theme::ROW_HEIGHT], field)
                .labelled_by(id)
                .on_hover_text(help)
        });
    }
    commands
        .extend((seeds != genome.seeds).then(|| Command::Breed(Breed::SetGenome(seeds.into()))));
    let (model, genes) = (&candidate.model, genome.genes.len());
    let mass = if model.mass.kilograms < 100.0 {
        format!("{:.2}", model.mass.kilograms)
    } else {
        grouped(model.mass.kilograms as usize)
    };
    let genes = if genes > 0 {
        format!(
            " It has {} of its own. Typing a seed clears them.",
            counted(genes, "gene")
        )
    } else {
        String::new()
    };
    note(
        ui,
        format!("{:.2} m high, and {mass} kg.{genes}", model.bounds.size().y),
    );
    row(
        ui,
        "Name",
        "What its generator will be called.",
        |ui, id| {
            let field = egui::TextEdit::singleline(&mut pen.name)
                .hint_text(litter.nursery.kit.title.trim_end_matches('s'));
            ui.add(
                field
                    .desired_width(ui.available_width() - 96.0)
                    .margin(4.0)
                    .char_limit(40),
            )
            .labelled_by(id);
            let keep =
                primary_button(ui, "Keep").on_hover_text("Make it a generator of this project");
            commands.extend(keep.clicked().then_some(Command::Breed(Breed::Keep)));
        },
    );
}

pub fn components(ui: &mut Ui, litter: &Litter, pen: &Pen, commands: &mut Vec<Command>) {
    let Some(candidate) = litter.selected(pen) else {
        return;
    };
    let (kit, genome) = (&litter.nursery.kit, &candidate.model.genome);
    section(ui, "Components");
    for (component, number) in candidate.model.components.iter().zip(0..) {
        let substance = &kit.substances[component.substance];
        ui.horizontal(|ui| {
            let swatch = ui.allocate_space(egui::vec2(12.0, theme::ROW_HEIGHT)).1;
            ui.painter()
                .circle_filled(swatch.center(), 5.5, theme::colour(substance.colour));
            let density = format!(
                "{}, {} kg/m³",
                substance.name,
                grouped(substance.density as usize)
            );
            ui.label(&kit.parts[component.part].name)
                .on_hover_text(&density);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if number == 0 {
                    return note(ui, "the base");
                }
                if icon_button(
                    ui,
                    Icon::Dices,
                    &format!("Give component {number} a new gene"),
                    theme::ROW_HEIGHT,
                    false,
                )
                .clicked()
                {
                    let mut genome = genome.clone();
                    genome
                        .genes
                        .insert(number, Seeds::random(Key::new(component.seed.into())));
                    commands.push(Command::Breed(Breed::SetGenome(genome)));
                }
                note(
                    ui,
                    format!(
                        "point {}, {}",
                        component.attachment,
                        counted(component.trait_count.into(), "trait")
                    ),
                );
            });
        });
    }
}
