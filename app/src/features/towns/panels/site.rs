//! The inspector's panel for the selected site: its name and its kind.

use crate::features::heading;
use crate::features::{Context, choices};
use crate::ui::{choice_row, sentence_case, text_row, theme};
use egui::Ui;
use worldloom_authoring::edit::ChangeSite;
use worldloom_authoring::generate::Generated;
use worldloom_runtime::catalogue::Table;

pub fn show(ui: &mut Ui, context: &mut Context<'_>, generated: &Generated, id: &str) {
    let built = generated
        .world
        .parts
        .layout
        .sites
        .iter()
        .find(|site| site.id == id);
    let placed = context.project.overrides.site(id);
    let Some(kind) = placed
        .map(|site| &site.kind)
        .or(built.map(|site| &site.kind))
    else {
        return;
    };
    let name = placed
        .and_then(|site| site.name.as_deref())
        .or(built.map(|site| site.name.as_str()))
        .unwrap_or_default();
    heading::show(ui, context, &sentence_case(kind), name);
    if let Some(unapplied) = generated.unapplied.iter().find(|edit| edit.id == id) {
        ui.colored_label(theme::ACCENT, format!("{unapplied}."));
    }

    let unchanged = || ChangeSite {
        site: id.into(),
        ..ChangeSite::default()
    };
    ui.push_id(id, |ui| {
        if let Some(name) = text_row(ui, "Site name", "Its name on the map and in exports.", name) {
            context.edit(ChangeSite {
                name: Some(name),
                ..unchanged()
            });
        }
        let kinds = choices::rows(context.project, Table::Sites);
        if let Some(kind) = choice_row(ui, "Site kind", "What stands round its yard.", kind, &kinds)
        {
            context.edit(ChangeSite {
                kind: Some(kind),
                ..unchanged()
            });
        }
    });
}
