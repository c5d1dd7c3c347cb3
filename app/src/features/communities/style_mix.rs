//! The rows for the styles that a community builds in, and the weight of each.

use crate::features::{Context, choices};
use crate::ui::{Choice, choice_row, labelled_button, parameter_row, row};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::{ChangeCommunity, StyleShare};
use worldloom_authoring::project::Growth;
use worldloom_runtime::world::Community;

const STYLE_HELP: &str =
    "The architecture of its towns. The heaviest also gives the sound of their names.";

pub fn show(ui: &mut Ui, context: &mut Context<'_>, community: &Community<Growth>) {
    let all_styles = choices::styles(context.project);
    let mix = shares_of(&community.growth);

    // The edit replaces the whole mix, so each row passes on what it leaves of its share.
    let mut new_mix = Vec::new();
    for index in 0..mix.len() {
        let rows = ui.push_id(index, |ui| share_rows(ui, &mix, index, &all_styles));
        if let Some(share) = rows.inner {
            new_mix.push(share);
        }
    }
    if let Some(unused) = all_styles.iter().find(|style| !is_in(&mix, &style.value))
        && add_button(ui)
    {
        new_mix.push(StyleShare {
            style: unused.value.clone(),
            weight: Growth::STYLE_WEIGHT.default / 2.0,
        });
    }

    if new_mix != mix {
        context.edit(ChangeCommunity {
            styles: Some(new_mix),
            ..ChangeCommunity::of(community.id)
        });
    }
}

fn shares_of(growth: &Growth) -> Vec<StyleShare> {
    let styles = growth.styles.iter().cloned();
    styles
        .map(|style| StyleShare {
            style: style.name,
            weight: style.weight,
        })
        .collect()
}

fn is_in(mix: &[StyleShare], style: &str) -> bool {
    mix.iter().any(|share| share.style == style)
}

/// One style of the mix, with its weight if there are others. Returns the share as the designer
/// has left it, or `None` if they removed it.
fn share_rows(
    ui: &mut Ui,
    mix: &[StyleShare],
    index: usize,
    all_styles: &[Choice<String>],
) -> Option<StyleShare> {
    let share = &mix[index];
    let has_others = mix.len() > 1;

    let mut offered = Vec::new();
    for style in all_styles {
        if style.value == share.style || !is_in(mix, &style.value) {
            offered.push(Choice::new(Some(style.value.clone()), &style.label));
        }
    }
    if has_others {
        offered.push(Choice::new(None, "None: remove this style"));
    }

    let label = if index == 0 { "Style" } else { "And style" };
    let current = Some(share.style.clone());
    let style = choice_row(ui, label, STYLE_HELP, &current, &offered).unwrap_or(current);

    let mut weight = share.weight;
    if has_others && let Some(changed) = parameter_row(ui, &Growth::STYLE_WEIGHT, &weight, None) {
        weight = changed;
    }
    style.map(|style| StyleShare { style, weight })
}

/// Returns whether it was clicked.
fn add_button(ui: &mut Ui) -> bool {
    row(ui, "", "", |ui, _| {
        labelled_button(ui, Icon::Plus, "Mix in a style", "Mix in another style").clicked()
    })
}
