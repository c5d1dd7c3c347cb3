//! The open kit's keyhole, and the designer's own meshes among its parts.

use crate::editor::Editor;
use crate::editor::breeding::Breed;
use crate::editor::command::Command;
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::widgets::{NumberField, choice_row, icon_button, note, row, section, spaced};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::breed::PartKit;
use worldloom_authoring::project::PartKitEdit;

/// `shown` names the kit. It is read afresh, so that an edit which stops its models from growing can be taken back.
pub fn show(ui: &mut Ui, editor: &Editor, shown: &PartKit, commands: &mut Vec<Command>) {
    let Ok((_, kit)) = editor.project().part_kit(&shown.name) else {
        return;
    };
    let (pieces, mut hole, mut send) = (&editor.project().kit.pieces, kit.hole.clone(), |edit| {
        commands.push(Command::Breed(Breed::EditKit(edit)))
    });
    section(ui, "Keyhole");
    let shapes = [(None, "A slot".into())].into_iter().chain(
        pieces
            .iter()
            .map(|piece| (Some(piece.name.clone()), spaced(&piece.name))),
    );
    let help = "A slot, or one of your meshes that has a hole through its middle.";
    hole.generator = choice_row(ui, "Shape", help, &hole.generator, &Vec::from_iter(shapes))
        .unwrap_or(hole.generator);
    let sides = [
        ("Hole length", &mut hole.length_m),
        ("Hole width", &mut hole.width_m),
    ];
    let usual = worldloom_authoring::Project::preset("blank")
        .and_then(|it| it.part_kit(&kit.name))
        .map_or(kit.hole.clone(), |(_, usual)| usual.hole);
    for ((label, side_m), default) in sides
        .into_iter()
        .zip([usual.length_m, usual.width_m])
        .take(if kit.hole.generator.is_some() { 1 } else { 2 })
    {
        let field = NumberField {
            label,
            unit: "m",
            help: "Of the opening.",
            default,
            span: default / 4.0..=default * 2.0,
            decimals: 3,
        };
        *side_m = row(ui, label, field.help, |ui, id| field.show(ui, *side_m, id))
            .map_or(*side_m, |new| new.clamp(0.001, 1000.0));
    }
    (hole != kit.hole).then(|| send(PartKitEdit::SetHole(hole)));

    section(ui, "Your own parts");
    for (index, part) in kit
        .parts
        .iter()
        .enumerate()
        .filter(|(_, part)| part.coarse.is_none())
    {
        ui.horizontal(|ui| {
            icon_button(ui, Icon::Trash, "Remove this part", ROW_HEIGHT, false)
                .clicked()
                .then(|| send(PartKitEdit::RemovePart(index)));
            ui.label(format!("{} as {}", spaced(&part.name), part.fits));
        });
    }
    if pieces.is_empty() {
        return note(
            ui,
            "Import Kit, in the File menu, brings meshes. They can then be parts, or the keyhole.",
        );
    }
    let kinds = std::collections::BTreeSet::from_iter(kit.parts.iter().map(|part| &part.fits));
    let each = pieces
        .iter()
        .flat_map(|piece| kinds.iter().map(move |&kind| (&piece.name, kind)));
    let options = each.map(|(piece, kind)| {
        (
            Some(PartKitEdit::AddMesh(piece.clone(), kind.clone())),
            format!("{} as {kind}", spaced(piece)),
        )
    });
    let options = Vec::from_iter([(None, "Add one…".into())].into_iter().chain(options));
    choice_row(
        ui,
        "Mesh",
        "It takes the size, the points and the traits of the kit's first such part.",
        &None,
        &options,
    )
    .flatten()
    .map(send);
}
