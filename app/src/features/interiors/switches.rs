//! The switches that make a building, a kind of district, a town or the world enterable.

use crate::features::Context;
use crate::ui::{Choice, choice_row, note, section, sentence_case};
use egui::{CollapsingHeader, Ui};
use worldloom_authoring::edit::SetEnterable;
use worldloom_authoring::project::Extent;
use worldloom_runtime::catalogue::Table;

const INHERIT_LABEL: &str = "As around it";
const HELP: &str = "An enterable building has open doors, real windows and furnished rooms. The narrowest switch wins.";

/// Returns the new setting, if one was picked.
fn switch_row(
    ui: &mut Ui,
    label: &str,
    unset_label: &str,
    current: Option<bool>,
) -> Option<Option<bool>> {
    let choices = [Choice::new(true, "Open"), Choice::new(false, "Closed")];
    choice_row(
        ui,
        label,
        HELP,
        &current,
        &Choice::or_none(unset_label, choices),
    )
    .filter(|picked| *picked != current)
}

pub fn building_row(ui: &mut Ui, context: &mut Context<'_>, id: &str) {
    let current = context
        .project
        .gameplay
        .interiors
        .choice_of(id)
        .is_enterable;
    if let Some(enterable) = switch_row(ui, "Enterable", INHERIT_LABEL, current) {
        context.edit(SetEnterable {
            enterable,
            buildings: Some(vec![id.to_owned()]),
            ..SetEnterable::default()
        });
    }
}

fn extent_row(
    ui: &mut Ui,
    context: &mut Context<'_>,
    label: &str,
    unset_label: &str,
    extent: Extent,
) {
    let current = context
        .project
        .gameplay
        .interiors
        .switches
        .get(&extent)
        .copied();
    if let Some(enterable) = switch_row(ui, label, unset_label, current) {
        context.edit(SetEnterable {
            enterable,
            buildings: None,
            town: extent.town,
            district: extent.district,
        });
    }
}

/// Shows a switch for each kind of district, in one town or in all of them.
fn district_rows(ui: &mut Ui, context: &mut Context<'_>, town: Option<&str>) {
    let Ok(catalogue) = context.project.read_catalogue() else {
        return;
    };
    let title = if town.is_some() {
        "Interiors of its districts"
    } else {
        "By district"
    };
    CollapsingHeader::new(title).show(ui, |ui| {
        for kind in catalogue.names(Table::Districts) {
            let extent = Extent {
                town: town.map(str::to_owned),
                district: Some(kind.to_owned()),
            };
            extent_row(ui, context, &sentence_case(kind), INHERIT_LABEL, extent);
        }
    });
}

pub fn town_rows(ui: &mut Ui, context: &mut Context<'_>, id: &str) {
    let extent = Extent {
        town: Some(id.to_owned()),
        district: None,
    };
    extent_row(ui, context, "Its interiors", "As in the world", extent);
    district_rows(ui, context, Some(id));
}

pub fn world_section(ui: &mut Ui, context: &mut Context<'_>) {
    section(ui, "Interiors");
    extent_row(
        ui,
        context,
        "Everywhere",
        "As each style says",
        Extent::default(),
    );
    district_rows(ui, context, None);
    if let Some(world) = context.world() {
        let buildings = || world.parts.layout.all_buildings();
        let enterable = buildings().filter(|building| building.enterable).count();
        note(
            ui,
            format!(
                "{enterable} of {} buildings are enterable.",
                buildings().count()
            ),
        );
    }
}
