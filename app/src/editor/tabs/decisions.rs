//! The designer's edits to single towns and things, as lists.

use crate::editor::command::{Command, Decision, Tool};
use crate::editor::widgets::{icon_button, list_row, note, section, sentence_case, spaced};
use crate::editor::{Editor, theme};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::project::TownOverride;

/// Something that ends in a button to forget an edit.
fn forgettable(
    ui: &mut Ui,
    id: &str,
    help: &str,
    commands: &mut Vec<Command>,
    add: impl FnOnce(&mut Ui),
) {
    ui.horizontal(|ui| {
        let width = ui.available_width() - theme::ROW_HEIGHT - theme::GAP;
        ui.vertical(|ui| {
            ui.set_width(width);
            add(ui);
        });
        let forget = icon_button(ui, Icon::X, help, theme::ROW_HEIGHT, false);
        commands.extend(
            forget
                .clicked()
                .then(|| Command::Decide(Decision::Forget(id.into()))),
        );
    });
}

pub fn unapplied(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let unapplied = editor
        .generation
        .result()
        .map_or(&[][..], |generated| &generated.unapplied);
    if unapplied.is_empty() {
        return;
    }
    section(ui, "Edits that do not apply");
    egui::ScrollArea::vertical()
        .id_salt("unapplied")
        .max_height(120.0)
        .show(ui, |ui| {
            for edit in unapplied {
                let text = egui::RichText::new(format!("{edit}."))
                    .small()
                    .color(theme::ACCENT);
                forgettable(ui, &edit.id, "Forget it", commands, |ui| {
                    _ = ui.add(egui::Label::new(text).wrap())
                });
            }
        });
    note(ui, "They are kept, and apply again when they can.");
}

fn summary(edit: &TownOverride) -> &'static str {
    let parts = [
        (edit.is_deleted, "deleted"),
        (edit.frozen.is_some(), "frozen"),
        (edit.is_founded(), "added"),
    ];
    parts
        .into_iter()
        .find(|(applies, _)| *applies)
        .map_or("changed", |(_, word)| word)
}

pub fn all(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let (edits, workspace) = (&editor.project().overrides, &editor.workspace);
    let town_name = |id: &str| {
        editor
            .world()
            .and_then(|world| world.parts.layout.town(id).ok())
            .map(|town| town.name.clone())
    };
    let towns = edits.towns.iter().map(|edit| {
        let name = town_name(&edit.id)
            .or(edit.name.clone())
            .unwrap_or(format!("Town {}", edit.id));
        (
            &edit.id,
            name,
            summary(edit),
            Some(Command::SelectTown(Some(edit.id.clone()))),
        )
    });
    let pieces = edits.pieces.iter().map(|piece| {
        (
            &piece.id,
            spaced(piece.title()),
            if piece.is_taken_over() {
                "changed"
            } else {
                "placed"
            },
            Some(Command::SelectThing(Some(piece.id.clone()))),
        )
    });
    let rows: Vec<_> = towns
        .chain(pieces)
        .chain(
            edits
                .removed
                .iter()
                .map(|id| (id, sentence_case(&edits.describe(id)), "removed", None)),
        )
        .collect();
    if rows.is_empty() {
        return;
    }
    section(ui, "Your edits");
    egui::ScrollArea::vertical()
        .id_salt("edits")
        .max_height(200.0)
        .min_scrolled_height(200.0)
        .show_rows(ui, theme::ROW_HEIGHT, rows.len(), |ui, shown| {
            for (id, name, remark, select) in &rows[shown] {
                let (is_selected, mut is_clicked) = (
                    [&workspace.town, &workspace.thing]
                        .iter()
                        .any(|it| it.as_ref() == Some(id)),
                    false,
                );
                forgettable(ui, id, "Forget this edit", commands, |ui| {
                    is_clicked = list_row(ui, is_selected, None, name, remark).clicked()
                });
                let select = select.clone().filter(|_| is_clicked);
                commands.extend(select.into_iter().flat_map(|select| {
                    [
                        select,
                        Command::PickTool(Tool::Arrange),
                        Command::FrameSelection,
                    ]
                }));
            }
        });
}
