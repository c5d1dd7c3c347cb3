//! The selected building, prop, marker, street or road.

use super::town::heading;
use crate::editor::Editor;
use crate::editor::command::{Command, Decision};
use crate::editor::widgets::{
    choice_row, note, parameter_row, section, sentence_case, spaced, text_row,
};
use egui::Ui;
use worldloom_authoring::project::{Piece, PieceKind};
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Layout, Resource, flattened};

/// The blueprints or the generators that a piece of that kind can be, each with its name on screen.
pub fn piece_options(editor: &Editor, kind: PieceKind) -> Vec<(String, String)> {
    let styles = editor.project().read_styles().unwrap_or_default();
    let names = match kind {
        PieceKind::Building => {
            let mut seen = std::collections::BTreeSet::new();
            styles
                .iter()
                .flat_map(|style| style.blueprints())
                .filter(|name| seen.insert(*name))
                .collect()
        }
        PieceKind::Prop => editor.workshop.catalogue.placeable(),
        PieceKind::Marker => Vec::new(),
    };
    names
        .into_iter()
        .map(|name| (name.into(), spaced(name)))
        .collect()
}

pub fn show(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let Some((world, id)) = editor.world().zip(editor.workspace.thing.as_ref()) else {
        return;
    };
    match editor.selected_piece() {
        Some(piece) => {
            section(ui, piece.kind.name());
            heading(
                ui,
                &if piece.kind == PieceKind::Marker {
                    piece.name.clone()
                } else {
                    spaced(piece.title())
                },
                commands,
            );
            let changed = ui.push_id(id, |ui| piece_rows(ui, editor, &piece)).inner;
            commands.extend(
                (changed != piece)
                    .then_some(Command::Decide(Decision::SetPiece("change piece", changed))),
            );
        }
        None if way(ui, &world.parts.layout, id, commands) => {}
        None => return,
    }
    note(ui, format!("Its id is {id}."));
}

fn piece_rows(ui: &mut Ui, editor: &Editor, piece: &Piece) -> Piece {
    let mut changed = piece.clone();
    for parameter in piece.kind.parameters() {
        changed = parameter_row(ui, parameter, &changed, None).unwrap_or(changed);
    }
    if piece.kind != PieceKind::Marker {
        let replaced = choice_row(
            ui,
            "Built as",
            "What stands here.",
            &piece.generator,
            &piece_options(editor, piece.kind),
        );
        if let Some(generator) = replaced {
            changed.name = if piece.name == piece.generator.to_lowercase() {
                generator.to_lowercase()
            } else {
                changed.name
            };
            changed.generator = generator;
        }
    }
    if piece.kind != PieceKind::Prop {
        let label = if piece.kind == PieceKind::Marker {
            "Marker name"
        } else {
            "Function"
        };
        changed.name =
            text_row(ui, label, "What a game knows it as.", &piece.name).unwrap_or(changed.name);
    }
    if piece.kind == PieceKind::Building {
        fn or_local<T>(options: impl IntoIterator<Item = (T, String)>) -> Vec<(Option<T>, String)> {
            [(None, "As around it".into())]
                .into_iter()
                .chain(
                    options
                        .into_iter()
                        .map(|(option, name)| (Some(option), name)),
                )
                .collect()
        }
        let styles = or_local(super::communities::style_options(editor));
        changed.style = choice_row(ui, "Own style", "Its architecture.", &piece.style, &styles)
            .unwrap_or(changed.style);
        let resources =
            or_local(Resource::ALL.map(|resource| (resource, sentence_case(resource.name()))));
        changed.resource = choice_row(
            ui,
            "Material",
            "What it is built of.",
            &piece.resource,
            &resources,
        )
        .unwrap_or(changed.resource);
    }
    changed
}

/// Returns whether there is a street or a road with that id.
fn way(ui: &mut Ui, layout: &Layout, id: &str, commands: &mut Vec<Command>) -> bool {
    let name = |id: &String| layout.town(id).map_or("open land", |town| &town.name);
    let road = layout.roads.iter().find(|road| road.id == id).map(|road| {
        (
            "Road",
            format!("{} to {}", name(&road.from), name(&road.to)),
        )
    });
    let town = || {
        layout
            .towns
            .iter()
            .find(|town| town.streets.iter().any(|street| street.id == id))
    };
    let Some((kind, title)) = road.or_else(|| Some(("Street", format!("In {}", town()?.name))))
    else {
        return false;
    };
    section(ui, kind);
    heading(ui, &title, commands);
    let length_m: f32 = layout
        .ways()
        .filter(|way| way.0 == id)
        .map(|(_, points)| polyline::length(&flattened(points)))
        .sum();
    note(
        ui,
        format!(
            "{length_m:.0} m long.{}",
            if kind == "Street" {
                " Deleting it takes the houses that face it too."
            } else {
                ""
            }
        ),
    );
    true
}
