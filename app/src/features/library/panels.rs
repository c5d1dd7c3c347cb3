//! The inspector's rows for the library's chosen thing, and for a selected prop's own values.

use super::model::Model;
use super::models::Models;
use crate::features::{Context, Thing, property_rows};
use crate::ui::{counted, labelled_button, note, section, spaced, typed_row};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::{ChangePiece, RemovePrefab, RenamePrefab};
use worldloom_authoring::project::{Object, Piece, PieceKind};
use worldloom_runtime::weave::Value;

pub fn chosen_section(
    ui: &mut Ui,
    context: &mut Context<'_>,
    chosen: &mut Option<Thing>,
    model: Option<&Model>,
) {
    section(ui, "To place");
    match chosen.clone() {
        None => note(ui, "Choose something from the library below."),
        Some(Thing::Prefab(name)) => prefab_rows(ui, context, &name, chosen),
        Some(Thing::Building(name) | Thing::Prop(name) | Thing::Site(name)) => {
            _ = ui.label(spaced(&name))
        }
    }
    if let Some(size) = model
        .and_then(Model::size_text)
        .filter(|_| !matches!(chosen, Some(Thing::Site(_))))
    {
        note(ui, size);
    }
}

fn prefab_rows(ui: &mut Ui, context: &mut Context<'_>, name: &str, chosen: &mut Option<Thing>) {
    let Some(prefab) = context.project.prefab(name) else {
        return note(ui, "That prefab is no longer in the library.");
    };
    let typed = typed_row(
        ui,
        "Prefab name",
        "Its name in the library, and in scripts.",
        name,
    );
    // A name that is empty or taken is only on the way to another.
    if let Some(new) = typed.map(|typed| typed.trim().to_owned())
        && !new.is_empty()
        && context.project.prefab(&new).is_none()
        && context
            .edit(RenamePrefab {
                prefab: name.into(),
                name: new.clone(),
            })
            .is_some()
    {
        *chosen = Some(Thing::Prefab(new));
    }
    ui.horizontal(|ui| {
        if labelled_button(
            ui,
            Icon::Trash2,
            "Remove",
            "Remove this prefab from the library",
        )
        .clicked()
        {
            context.edit(RemovePrefab {
                prefab: name.into(),
            });
            *chosen = None;
        }
        ui.weak(counted(prefab.object_count(), "object"));
    });
}

pub fn prop_rows(ui: &mut Ui, context: &mut Context<'_>, object: &Object, models: &mut Models) {
    let Object::Item(id) = object else { return };
    let piece = context.document.objects().piece(id);
    let Some(prop) = piece.filter(|piece| piece.kind == PieceKind::Prop) else {
        return;
    };
    let Some(model) = models.get(&Thing::Prop(prop.generator.clone()), context.document) else {
        return;
    };
    for property in &model.properties {
        let name = &property.member.name;
        if let Some(Value::Number(default)) = property.default
            && let value = prop.values.get(name).copied().unwrap_or(default)
            && let Some(new) = ui
                .push_id(name, |ui| property_rows::show(ui, property, value, default))
                .inner
        {
            let new = new.clamp(*Piece::VALUE_RANGE.start(), *Piece::VALUE_RANGE.end());
            let values = Some([(name.clone(), (new != default).then_some(new))].into());
            context.edit(ChangePiece {
                values,
                ..ChangePiece::of(id)
            });
        }
    }
}
