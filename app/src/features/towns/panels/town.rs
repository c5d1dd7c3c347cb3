//! The inspector's panel for the selected town: its settings, and why it was placed where it is.

use super::{ruin, town_form};
use crate::features::heading;
use crate::features::{Context, choices};
use crate::ui::{
    Choice, choice_row, counted, labelled_button, note, parameter_row, small_icon_button, text_row,
    theme,
};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::{ChangeTown, Forget, Freeze, Reroll, Thaw, pinned_town};
use worldloom_authoring::generate::Generated;
use worldloom_authoring::project::{PlacedTracing, TownOverride};
use worldloom_runtime::world::layout::Town;

pub fn show(
    ui: &mut Ui,
    context: &mut Context<'_>,
    generated: &Generated,
    id: &str,
    can_edit: bool,
) {
    let layout = &*generated.world.parts.layout;
    let built = layout.towns.iter().find(|town| town.id == id);
    // An edit to this town that currently has no effect.
    let unapplied = generated.unapplied.iter().find(|edit| edit.id == id);
    if built.is_none() && unapplied.is_none() {
        return;
    }
    // The designer's override, with anything unset filled in from the generated town.
    let settings = pinned_town(context.project, Some(layout), id);

    if let Some(town) = built {
        let size = counted(town.buildings.len(), "building");
        let kind = format!("{} · {size}", town.rank.name());
        heading::show(ui, context, &kind, &town.name);
    } else {
        let name = settings.name.as_deref().unwrap_or("Not built");
        heading::show(ui, context, "Town", name);
    }
    if let Some(unapplied) = unapplied {
        ui.colored_label(theme::ACCENT, format!("{unapplied}."));
    }

    if can_edit && let Some(town) = built {
        ui.push_id(id, |ui| {
            setting_rows(ui, context, town, &settings);
            if settings.frozen.is_none() {
                town_form::rows(ui, context, town, &settings);
            }
            if settings.frozen.is_none() && settings.traced.is_none() {
                ui.horizontal_wrapped(|ui| town_form::buttons(ui, context, id, &settings.design));
            }
            ui.horizontal(|ui| buttons(ui, context, town, &settings));
        });
    }
    note(ui, generated.reasons(id).join(" "));
}

/// Shows the town's name, radius, style and ruin.
fn setting_rows(ui: &mut Ui, context: &mut Context<'_>, town: &Town, settings: &TownOverride) {
    let is_frozen = settings.frozen.is_some();

    let help = "The town's name on the map and in exports.";
    let name = settings.name.as_ref().unwrap_or(&town.name);
    if let Some(name) = text_row(ui, "Town name", help, name) {
        context.edit(ChangeTown {
            name: Some(name),
            ..ChangeTown::of(&town.id)
        });
    }

    ui.add_enabled_ui(!is_frozen, |ui| {
        if let Some(placed) = &settings.traced {
            turn_and_scale_rows(ui, context, town, placed);
            return;
        }
        let radius_m = settings.radius_m.unwrap_or(town.radius_m);
        if let Some(radius_m) = parameter_row(ui, &TownOverride::RADIUS, &radius_m, None) {
            context.edit(ChangeTown {
                radius_m: Some(radius_m),
                ..ChangeTown::of(&town.id)
            });
        }
    });

    let default_style = if is_frozen {
        "As it was frozen"
    } else {
        "Its community's"
    };
    let styles = Choice::or_none(default_style, choices::styles(context.project));
    let help = "The style of every building in the town. A style with other widths of street plans it again.";
    if let Some(style) = choice_row(ui, "Town style", help, &settings.style, &styles) {
        context.edit(ChangeTown {
            style: Some(style),
            ..ChangeTown::of(&town.id)
        });
    }

    let community = context.project.community(town.community);
    let inherited = community.map_or(0.0, |community| community.growth.ruin);
    if let Some(ruin) = ruin::show(ui, settings.ruin, inherited) {
        context.edit(ChangeTown {
            ruin: Some(ruin),
            ..ChangeTown::of(&town.id)
        });
    }
}

/// Shows what an imported town has in place of a radius.
fn turn_and_scale_rows(
    ui: &mut Ui,
    context: &mut Context<'_>,
    town: &Town,
    placed: &PlacedTracing,
) {
    let turn = parameter_row(ui, &PlacedTracing::TURN, &placed.turn_degrees, None);
    let scale = parameter_row(ui, &PlacedTracing::SCALE, &placed.scale, None);
    if turn.or(scale).is_some() {
        context.edit(ChangeTown {
            turn,
            scale,
            ..ChangeTown::of(&town.id)
        });
    }
}

/// Shows the town's actions. Freezing stores its plan in the project, so that it is not
/// regenerated.
fn buttons(ui: &mut Ui, context: &mut Context<'_>, town: &Town, settings: &TownOverride) {
    let id = &town.id;
    let is_frozen = settings.frozen.is_some();
    if is_frozen {
        if labelled_button(
            ui,
            Icon::Sun,
            "Thaw",
            "Let the town follow the land and your edits again",
        )
        .clicked()
        {
            context.edit(Thaw { town: id.clone() });
        }
    } else {
        let tooltip = "Keep the town's plan, ids and ground, whatever else changes";
        if labelled_button(ui, Icon::Snowflake, "Freeze", tooltip).clicked() {
            context.edit(Freeze { town: id.clone() });
        }
        let tooltip = "Give the town a new random plan";
        if settings.traced.is_none()
            && labelled_button(ui, Icon::Dices, "Reroll", tooltip).clicked()
        {
            context.edit(Reroll { town: id.clone() });
        }
    }

    if !town.capital && small_icon_button(ui, Icon::Crown, "Make this town the capital").clicked() {
        context.edit(ChangeTown {
            make_capital: true,
            ..ChangeTown::of(id)
        });
    }

    // `Forget` discards the overrides. That would delete a town that the designer added
    // ("founded"), and lose a frozen town's plan.
    let is_edited = context.project.overrides.town(id).is_some();
    let can_forget = is_edited && !settings.is_founded() && !is_frozen;
    let tooltip = "Discard your edits, and restore the generated town";
    if can_forget && small_icon_button(ui, Icon::PinOff, tooltip).clicked() {
        context.edit(Forget { id: id.clone() });
    }
}
