//! The Props tab's "Your own parts" section, which adds imported meshes to the kit of parts that
//! models are built from, and removes them.

use crate::features::Context;
use crate::ui::{self, Choice, choice_row, note, small_icon_button, spaced};
use egui::Ui;
use lucide_icons::Icon;
use std::collections::BTreeSet;
use worldloom_authoring::Project;
use worldloom_authoring::breed::PartKit;
use worldloom_authoring::edit::{AddPart, RemovePart};

pub fn section(ui: &mut Ui, context: &mut Context<'_>, kit: &PartKit) {
    ui::section(ui, "Your own parts");
    part_rows(ui, context, kit);

    // `project.kit` holds the imported meshes, whereas `kit` is the kit of parts.
    if context.project.kit.pieces.is_empty() {
        let hint = "Import meshes with File > Import Kit. You can then use them as parts of \
                    models, or as the keyhole that models are dropped through.";
        note(ui, hint);
        return;
    }

    let choices = Choice::or_none("Add one…", possible_parts(context.project, kit));
    let help = "Adds an imported mesh as a part. The new part copies its size, attachment points \
                and traits from the kit's first part of the same kind.";
    if let Some(Some(edit)) = choice_row(ui, "Mesh", help, &None, &choices) {
        context.edit(edit);
    }
}

/// Lists the parts that are imported meshes, each with a button to remove it.
fn part_rows(ui: &mut Ui, context: &mut Context<'_>, kit: &PartKit) {
    for (index, part) in kit.parts.iter().enumerate() {
        // Parts that a generator method draws have a coarse form, and imported meshes do not.
        let is_imported = part.coarse.is_none();
        if !is_imported {
            continue;
        }
        ui.horizontal(|ui| {
            if small_icon_button(ui, Icon::Trash, "Remove this part").clicked() {
                context.edit(RemovePart {
                    kit: Some(kit.name.clone()),
                    index,
                });
            }
            ui.label(format!("{} as {}", spaced(&part.name), part.fits));
        });
    }
}

/// Lists an edit for each pairing of an imported mesh with a kind of attachment point in the kit.
fn possible_parts(project: &Project, kit: &PartKit) -> Vec<Choice<AddPart>> {
    let point_kinds: BTreeSet<&String> = kit.parts.iter().map(|part| &part.fits).collect();

    let mut choices = Vec::new();
    for piece in &project.kit.pieces {
        for &kind in &point_kinds {
            let edit = AddPart {
                kit: Some(kit.name.clone()),
                piece: piece.name.clone(),
                fits: kind.clone(),
            };
            let label = format!("{} as {kind}", spaced(&piece.name));
            choices.push(Choice::new(edit, label));
        }
    }
    choices
}
