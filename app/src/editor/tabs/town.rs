//! The selected town: why it is where it is, and what the designer can decide about it.

use crate::editor::Editor;
use crate::editor::command::{Command, Decision, Tab};
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::widgets::{
    choice_row, counted, icon_button, labelled_button, note, parameter_row, section, text_row,
};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::project::TownOverride;
use worldloom_runtime::world::layout::Town;

/// A name, and the buttons that every selection has.
pub(super) fn heading(ui: &mut Ui, name: &str, commands: &mut Vec<Command>) {
    let buttons = [
        (Icon::X, "Deselect", Command::SelectTown(None)),
        (
            Icon::Trash2,
            "Delete it (Delete)",
            Command::Decide(Decision::Delete),
        ),
        (Icon::Scan, "Go there (F)", Command::FrameSelection),
    ];
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), ROW_HEIGHT),
        egui::Layout::right_to_left(egui::Align::Center),
        |ui| {
            for (icon, help, command) in buttons {
                commands.extend(
                    icon_button(ui, icon, help, ROW_HEIGHT, false)
                        .clicked()
                        .then_some(command),
                );
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(egui::RichText::new(name).heading()).truncate())
            });
        },
    );
}

pub fn show(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let Some((generated, id)) = editor
        .generation
        .result()
        .zip(editor.workspace.town.as_ref())
    else {
        return;
    };
    let (edit, town) = (
        editor.town_edit(id),
        generated
            .world
            .parts
            .layout
            .towns
            .iter()
            .find(|town| town.id == *id),
    );
    let unapplied = generated
        .unapplied
        .iter()
        .find(|unapplied| unapplied.id == *id);
    if town.is_none() && unapplied.is_none() {
        return;
    }
    section(
        ui,
        &town.map_or("Town".into(), |town| {
            format!(
                "{} · {}",
                town.rank.name(),
                counted(town.buildings.len(), "building")
            )
        }),
    );
    heading(
        ui,
        town.map(|town| &town.name)
            .or(edit.name.as_ref())
            .map_or("Not built", String::as_str),
        commands,
    );
    unapplied.inspect(|unapplied| {
        _ = ui.colored_label(crate::editor::theme::ACCENT, format!("{unapplied}."))
    });
    if let Some(town) = town.filter(|_| editor.workspace.tab == Tab::Communities) {
        ui.push_id(id, |ui| {
            commands.extend(
                decisions(ui, editor, town, &edit)
                    .into_iter()
                    .map(Command::Decide),
            )
        });
    }
    note(ui, generated.reasons(id).join(" "));
}

fn decisions(ui: &mut Ui, editor: &Editor, town: &Town, edit: &TownOverride) -> Vec<Decision> {
    let (mut decisions, is_frozen) = (Vec::new(), edit.frozen.is_some());
    let name = text_row(
        ui,
        "Town name",
        "Its name on the map and in exports.",
        edit.name.as_ref().unwrap_or(&town.name),
    );
    decisions.extend(name.map(|name| {
        Decision::SetTown(
            "rename town",
            TownOverride {
                name: Some(name),
                ..edit.clone()
            },
        )
    }));
    let radius = ui.add_enabled_ui(!is_frozen, |ui| {
        parameter_row(
            ui,
            &TownOverride::RADIUS,
            &edit.radius_m.unwrap_or(town.radius_m),
            None,
        )
    });
    decisions.extend(radius.inner.map(Decision::Resize));
    let styles = super::communities::style_options(editor)
        .into_iter()
        .map(|(name, title)| (Some(name), title));
    let styles: Vec<_> = [(
        None,
        if is_frozen {
            "As it was frozen"
        } else {
            "Its community's"
        }
        .into(),
    )]
    .into_iter()
    .chain(styles)
    .collect();
    let style = choice_row(
        ui,
        "Town style",
        "One style for all of it. Its streets stay as they are.",
        &edit.style,
        &styles,
    );
    decisions.extend(style.map(|style| {
        Decision::SetTown(
            "restyle town",
            TownOverride {
                style,
                ..edit.clone()
            },
        )
    }));
    ui.horizontal(|ui| {
        if is_frozen {
            let thaw = labelled_button(ui, Icon::Sun, "Thaw", "Let the town follow the land again");
            decisions.extend(thaw.clicked().then(|| {
                Decision::SetTown(
                    "thaw town",
                    TownOverride {
                        frozen: None,
                        ..edit.clone()
                    },
                )
            }));
        } else {
            let freeze = labelled_button(
                ui,
                Icon::Snowflake,
                "Freeze",
                "Keep its plan, its ids and its ground, whatever else changes",
            );
            decisions.extend(freeze.clicked().then(|| Decision::Freeze(town.id.clone())));
            let (reroll, roll) = (
                labelled_button(ui, Icon::Dices, "Reroll", "Give it another plan"),
                edit.roll.wrapping_add(1),
            );
            decisions.extend(reroll.clicked().then(|| {
                Decision::SetTown(
                    "reroll town",
                    TownOverride {
                        roll,
                        ..edit.clone()
                    },
                )
            }));
        }
        let crowns = !town.capital
            && icon_button(ui, Icon::Crown, "Make it the capital", ROW_HEIGHT, false).clicked();
        decisions.extend(crowns.then(|| Decision::MakeCapital(town.id.clone())));
        let is_edited =
            editor.project().overrides.town(&town.id).is_some() && !edit.is_founded() && !is_frozen;
        let resets = is_edited
            && icon_button(
                ui,
                Icon::PinOff,
                "Forget your edits to it, and leave it to the generator again",
                ROW_HEIGHT,
                false,
            )
            .clicked();
        decisions.extend(resets.then(|| Decision::Forget(town.id.clone())));
    });
    decisions
}
