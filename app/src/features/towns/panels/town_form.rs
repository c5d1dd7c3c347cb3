//! The rows of the inspector that shape towns: the selected one's pattern, wall, districts and
//! locks, and regrowing all of them.

use crate::features::{Context, choices};
use crate::ui::{
    Choice, choice_row, labelled_button, note, primary_button, row, section, small_icon_button,
};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::{
    ChangeDistrict, ChangeTown, Lock, Regrow, RegrowAll, RemoveDistrict, Unlock, UsePatterns,
};
use worldloom_authoring::generate::Pattern;
use worldloom_authoring::project::{TownDesign, TownOverride};
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::world::layout::Town;

fn pattern_row(ui: &mut Ui, context: &mut Context<'_>, town: &Town, design: &TownDesign) {
    let mut patterns = choices::patterns();
    if design.pattern.is_none() {
        patterns[0].label = format!("As its site suits: {}", town.pattern);
    }
    let help =
        Pattern::find(&town.pattern).map_or("How its streets run.", |pattern| pattern.summary);
    if let Some(pattern) = choice_row(ui, "Streets", help, &design.pattern, &patterns) {
        context.edit(ChangeTown {
            pattern: Some(pattern),
            ..ChangeTown::of(&town.id)
        });
    }
}

pub fn rows(ui: &mut Ui, context: &mut Context<'_>, town: &Town, settings: &TownOverride) {
    let design = &settings.design;
    let usual_wall = if settings.traced.is_some() {
        "As its map has"
    } else {
        pattern_row(ui, context, town, design);
        "As its style builds"
    };

    let walls = Choice::or_none(
        usual_wall,
        [Choice::new(true, "Walled"), Choice::new(false, "Open")],
    );
    if let Some(wall) = choice_row(
        ui,
        "Town wall",
        "Whether a wall follows its outline.",
        &design.has_wall,
        &walls,
    ) {
        context.edit(ChangeTown {
            wall: Some(wall),
            ..ChangeTown::of(&town.id)
        });
    }

    if design.outline.is_some() {
        row(
            ui,
            "Its outline",
            "The edge of the town, which its wall follows.",
            |ui, _| {
                ui.label("Drawn");
                if small_icon_button(ui, Icon::RotateCcw, "Let it grow an outline").clicked() {
                    context.edit(ChangeTown {
                        outline: Some(None),
                        ..ChangeTown::of(&town.id)
                    });
                }
            },
        );
    }
    district_rows(ui, context, town, design);
}

fn district_rows(ui: &mut Ui, context: &mut Context<'_>, town: &Town, design: &TownDesign) {
    let removal = Choice::new(None, "Remove it");
    let kinds = choices::rows(context.project, Table::Districts).into_iter();
    let kinds = Vec::from_iter(
        kinds
            .map(|kind| Choice::new(Some(kind.value), kind.label))
            .chain([removal]),
    );
    for (index, district) in design.districts.iter().enumerate() {
        let label = format!("District {}", index + 1);
        let town = town.id.clone();
        match choice_row(
            ui,
            &label,
            "A district that you drew.",
            &Some(district.kind.clone()),
            &kinds,
        ) {
            Some(None) => context.edit(RemoveDistrict { town, index }),
            Some(kind) => context.edit(ChangeDistrict {
                town,
                index,
                kind,
                outline: None,
            }),
            None => None,
        };
    }
}

pub fn buttons(ui: &mut Ui, context: &mut Context<'_>, id: &str, design: &TownDesign) {
    let tooltip = "Plan the town again on the land as it is now, apart from what is locked";
    if !design.is_locked && labelled_button(ui, Icon::Sprout, "Regrow", tooltip).clicked() {
        context.edit(Regrow {
            town: id.into(),
            ..Regrow::default()
        });
    }
    let tooltip = "Keep its streets when towns are regrown, or the seed changes";
    if !design.is_locked && labelled_button(ui, Icon::Lock, "Lock streets", tooltip).clicked() {
        context.edit(Lock {
            town: id.into(),
            ..Lock::default()
        });
    }
    if design.has_locks()
        && labelled_button(ui, Icon::LockOpen, "Unlock", "Remove all of its locks").clicked()
    {
        context.edit(Unlock {
            town: id.into(),
            at: None,
        });
    }
}

/// Offers street patterns to a project from format 1, and regrowing to one that has kept its towns.
pub fn all_towns_section(ui: &mut Ui, context: &mut Context<'_>) {
    if context.project.has_format_1_plans {
        section(ui, "Newer towns");
        note(
            ui,
            "This project keeps the towns of rings that it was made with. Street patterns bring \
             blocks, districts, sites and ferries. Frozen towns stay as they are.",
        );
        if primary_button(ui, "Use street patterns").clicked() {
            context.edit(UsePatterns {});
        }
    } else if !context.project.kept_towns.towns.is_empty() {
        section(ui, "All towns");
        note(
            ui,
            "Towns keep their places and their streets while you edit the world.",
        );
        let tooltip = "Site and plan every town again, apart from those that you locked, froze or moved streets in";
        if labelled_button(ui, Icon::Sprout, "Regrow all", tooltip).clicked() {
            context.edit(RegrowAll {});
        }
    }
}
