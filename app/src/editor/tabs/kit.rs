//! The pieces of the designer's kit.

use crate::editor::Editor;
use crate::editor::command::{Command, Question};
use crate::editor::studio::Studio;
use crate::editor::widgets::{
    choice_row, counted, labelled_button, list_row, note, parameter_row, section, spaced,
};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::project::{Fit, KitPiece};

pub fn show(ui: &mut Ui, editor: &Editor, studio: &mut Studio, commands: &mut Vec<Command>) {
    let (project, open) = (editor.project(), studio.piece(editor.project()));
    section(ui, "Your kit");
    egui::ScrollArea::vertical()
        .id_salt("kit")
        .max_height(200.0)
        .show(ui, |ui| {
            for piece in &project.kit.pieces {
                let triangles = counted(
                    piece.levels[0]
                        .as_ref()
                        .map_or(0, |(_, model)| model.mesh.triangle_count()),
                    "triangle",
                );
                if list_row(
                    ui,
                    open.is_some_and(|open| open.name == piece.name),
                    None,
                    &spaced(&piece.name),
                    &triangles,
                )
                .clicked()
                {
                    studio.piece = piece.name.clone();
                }
            }
        });
    ui.horizontal(|ui| {
        commands.extend(
            labelled_button(ui, Icon::FolderInput, "Import…", "Import a kit")
                .clicked()
                .then_some(Command::Ask(Question::Kit)),
        );
        let Some(piece) = open else { return };
        // Its names all start with its class's, up to a dot or the suffix of its line.
        let is_it = |name: &str| {
            name.split('.').next().is_some_and(|class| {
                class == piece.name || Some(class.into()) == piece.line_generator()
            })
        };
        let styles = project.read_styles().unwrap_or_default();
        let in_styles = styles
            .iter()
            .flat_map(|style| style.table.elements())
            .flat_map(|row| &row.attributes)
            .map(|(_, value)| value);
        let is_bred = project
            .part_kits
            .iter()
            .filter_map(|file| file.document().ok())
            .any(|kit| {
                kit.root
                    .elements()
                    .flat_map(|row| row.get("mesh").or(row.get("generator")))
                    .any(is_it)
            });
        let is_used = is_bred
            || in_styles
                .chain(
                    project
                        .overrides
                        .pieces
                        .iter()
                        .map(|piece| &piece.generator),
                )
                .chain(
                    project
                        .communities
                        .iter()
                        .flat_map(|community| &community.growth.monument),
                )
                .chain(&project.trees)
                .chain(project.lines.iter().map(|line| &line.generator))
                .any(|name| is_it(name));
        let remove = ui
            .add_enabled_ui(!is_used, |ui| {
                labelled_button(ui, Icon::Trash, "Remove", "Remove this piece")
            })
            .inner;
        commands.extend(
            remove
                .on_disabled_hover_text(
                    "It is in use: in a style, on the map, or in the Props tab.",
                )
                .clicked()
                .then(|| Command::RemoveKitPiece(piece.name.clone())),
        );
    });
    let Some(piece) = open else {
        return note(
            ui,
            "Bring a folder of OBJ, glTF or GLB files. Each can be a block, a prop, a tree, a wall or a whole building.",
        );
    };
    section(ui, "Selected piece");
    let changed = ui.push_id(&piece.name, |ui| settings(ui, piece)).inner;
    commands.extend((changed != *piece).then_some(Command::SetKitPiece(changed)));
    let (size_m, own) = (piece.size_m(), piece.levels[1..].iter().flatten().count());
    note(
        ui,
        format!(
            "{:.2} m wide, {:.2} m high and {:.2} m deep.",
            size_m.x, size_m.y, size_m.z
        ),
    );
    note(
        ui,
        match own {
            0 => "It has no files named _LOD1 to _LOD3, so its coarser levels are boxes in its colours.".into(),
            _ => format!("It has {}. Any other level is boxes in its colours.", counted(own, "coarser file")),
        },
    );
    note(
        ui,
        "Give it to a style under Styles and Blocks, or place it with the house tool in Communities. One that repeats can be drawn as a line.",
    );
}

fn settings(ui: &mut Ui, piece: &KitPiece) -> KitPiece {
    let mut piece =
        parameter_row(ui, &KitPiece::SCALE, piece, Some(0.01..=200.0)).unwrap_or(piece.clone());
    let fits = [
        (Fit::Keep, "Keep its size".into()),
        (Fit::Repeat, "Repeat".into()),
        (Fit::Stretch, "Stretch".into()),
    ];
    piece.fit = choice_row(
        ui,
        "Fit",
        "How it fills the place of a block, a building or a wall.",
        &piece.fit,
        &fits,
    )
    .unwrap_or(piece.fit);
    let fronts = [0, 1, 2, 3].map(|index| {
        (
            index,
            format!("The file's {}", KitPiece::FRONTS[index].to_uppercase()),
        )
    });
    piece.front = choice_row(
        ui,
        "Front",
        "The side that faces the street.",
        &piece.front,
        &fronts,
    )
    .unwrap_or(piece.front);
    let pivots = [
        (false, "The middle of its foot".into()),
        (true, "The file's origin".into()),
    ];
    piece.keeps_origin = choice_row(
        ui,
        "Pivot",
        "The point that it stands on.",
        &piece.keeps_origin,
        &pivots,
    )
    .unwrap_or(piece.keeps_origin);
    piece
}
