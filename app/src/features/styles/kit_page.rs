//! The Kit page, which lists the meshes that the designer has imported (the pieces of the kit), and
//! shows the settings of the selected one.

use crate::features::{Context, FileDialog, Request};
use crate::ui::{
    Choice, choice_row, counted, labelled_button, list_row, note, parameter_row, section,
    sentence_case, spaced,
};
use egui::{ScrollArea, Ui};
use lucide_icons::Icon;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{ChangeKitPiece, RemoveKitPiece, is_kit_piece_used};
use worldloom_authoring::project::{Fit, Front, KitPiece, Pivot};

const LIST_HEIGHT: f32 = 200.0;
const SCALE_SLIDER_SPAN: RangeInclusive<f32> = 0.01..=200.0;

const EMPTY_KIT_HINT: &str = "Import a folder of OBJ, glTF or GLB files. \
                              Each mesh can be a part of a building, a prop, a tree, a wall or a \
                              whole building.";
const USAGE_HINT: &str = "To use this piece, add it to a style under Styles > Blocks, or use the \
                          Place tool in the Communities tab. If its Fit is Repeat, you can also \
                          draw it with the Line tool.";

/// Returns the piece with this name, or else the kit's first piece.
pub fn open_piece<'a>(project: &'a Project, name: &str) -> Option<&'a KitPiece> {
    let pieces = &project.kit.pieces;
    let named = pieces.iter().find(|piece| piece.name == name);
    named.or(pieces.first())
}

pub fn show(ui: &mut Ui, selected_name: &mut String, context: &mut Context<'_>) {
    let project = context.project;
    let selected = open_piece(project, selected_name);

    section(ui, "Your kit");
    ScrollArea::vertical()
        .id_salt("kit")
        .max_height(LIST_HEIGHT)
        .show(ui, |ui| {
            for piece in &project.kit.pieces {
                let is_selected = selected.is_some_and(|selected| selected.name == piece.name);
                let remark = counted(triangle_count(piece), "triangle");
                if list_row(ui, is_selected, None, &spaced(&piece.name), &remark).clicked() {
                    selected_name.clone_from(&piece.name);
                }
            }
        });

    ui.horizontal(|ui| {
        if labelled_button(ui, Icon::FolderInput, "Import…", "Import a kit").clicked() {
            context.request(Request::Ask(FileDialog::ImportKit));
        }
        if let Some(piece) = selected {
            remove_button(ui, context, piece);
        }
    });

    let Some(piece) = selected else {
        note(ui, EMPTY_KIT_HINT);
        return;
    };
    section(ui, "Selected piece");
    ui.push_id(&piece.name, |ui| settings(ui, context, piece));
    description(ui, piece);
}

/// Counts a piece's triangles at its finest level of detail.
fn triangle_count(piece: &KitPiece) -> usize {
    match &piece.levels[0] {
        Some(level) => level.model.mesh.triangle_count(),
        None => 0,
    }
}

fn remove_button(ui: &mut Ui, context: &mut Context<'_>, piece: &KitPiece) {
    let is_used = is_kit_piece_used(context.project, piece);
    let button = ui.add_enabled_ui(!is_used, |ui| {
        labelled_button(ui, Icon::Trash, "Remove", "Remove this piece")
    });
    let button = button.inner.on_disabled_hover_text(
        "This piece is in use: in a style, on the map or in the Props tab.",
    );
    if button.clicked() {
        context.edit(RemoveKitPiece {
            piece: piece.name.clone(),
        });
    }
}

fn settings(ui: &mut Ui, context: &mut Context<'_>, piece: &KitPiece) {
    let no_change = ChangeKitPiece {
        piece: piece.name.clone(),
        ..ChangeKitPiece::default()
    };
    let change = ChangeKitPiece {
        piece: piece.name.clone(),
        scale: parameter_row(ui, &KitPiece::SCALE, piece, Some(SCALE_SLIDER_SPAN)),
        fit: fit_row(ui, piece),
        front: front_row(ui, piece),
        pivot: pivot_row(ui, piece),
    };
    if change != no_change {
        context.edit(change);
    }
}

fn fit_row(ui: &mut Ui, piece: &KitPiece) -> Option<Fit> {
    let choices = [
        Choice::new(Fit::Keep, "Keep its size"),
        Choice::new(Fit::Repeat, "Repeat"),
        Choice::new(Fit::Stretch, "Stretch"),
    ];
    let help = "How the piece fills the space of the block, building or wall that it replaces.";
    choice_row(ui, "Fit", help, &piece.fit, &choices)
}

fn front_row(ui: &mut Ui, piece: &KitPiece) -> Option<String> {
    let choices: Vec<_> = Front::NAMES
        .iter()
        .map(|&(axis, _)| Choice::new(axis, format!("The file's {}", axis.to_uppercase())))
        .collect();
    let current = piece.front.name();
    let help = "The side that faces the street.";
    choice_row(ui, "Front", help, &current, &choices).map(str::to_owned)
}

fn pivot_row(ui: &mut Ui, piece: &KitPiece) -> Option<Pivot> {
    let choices = [
        Choice::new(Pivot::Foot, "The middle of its foot"),
        Choice::new(Pivot::Origin, "The file's origin"),
    ];
    choice_row(
        ui,
        "Pivot",
        "The point of the piece that is placed on the ground.",
        &piece.pivot,
        &choices,
    )
}

/// Shows a piece's size, its levels of detail, and how to use it.
fn description(ui: &mut Ui, piece: &KitPiece) {
    let [width_m, height_m, depth_m] = piece.size_m().to_array();
    note(
        ui,
        format!("{width_m:.2} m wide, {height_m:.2} m high and {depth_m:.2} m deep."),
    );

    let source = match piece.levels[1..].iter().flatten().count() {
        0 => "It has no _LOD1 to _LOD3 files, so it is simplified for the distance.".into(),
        count => format!(
            "It has {}. Any other level is simplified.",
            counted(count, "lower-detail file")
        ),
    };
    note(ui, source);
    let warnings = piece
        .levels
        .iter()
        .flatten()
        .flat_map(|level| &level.model.warnings);
    for warning in BTreeSet::from_iter(warnings) {
        note(ui, format!("{}.", sentence_case(warning)));
    }
    note(ui, USAGE_HINT);
}
