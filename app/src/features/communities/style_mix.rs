//! The inspector's rows for the architectural styles that a community builds in, and their weights.

use crate::features::{Context, choices};
use crate::ui::{Choice, choice_row, labelled_button, parameter_row, row};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::{ChangeCommunity, StyleWeight};
use worldloom_authoring::project::Growth;
use worldloom_runtime::world::Community;

/// An added style starts at this fraction of the default weight.
const ADDED_WEIGHT_FRACTION: f32 = 0.5;
const STYLE_HELP: &str = "The architecture of the community's towns. \
     The towns' names come from the style with the greatest weight.";

pub fn show(ui: &mut Ui, context: &mut Context<'_>, community: &Community<Growth>) {
    let all_styles = choices::styles(context.project);
    let mix = mix_of(&community.growth);

    // The edit replaces the whole mix, so rebuild it from what each row returns.
    let mut new_mix = Vec::new();
    for index in 0..mix.len() {
        let rows = ui.push_id(index, |ui| entry_rows(ui, &mix, index, &all_styles));
        if let Some(entry) = rows.inner {
            new_mix.push(entry);
        }
    }
    if let Some(unused) = all_styles.iter().find(|style| !is_in(&mix, &style.value))
        && add_button(ui)
    {
        new_mix.push(StyleWeight {
            style: unused.value.clone(),
            weight: Growth::STYLE_WEIGHT.default * ADDED_WEIGHT_FRACTION,
        });
    }

    if new_mix != mix {
        context.edit(ChangeCommunity {
            styles: Some(new_mix),
            ..ChangeCommunity::of(community.id)
        });
    }
}

fn mix_of(growth: &Growth) -> Vec<StyleWeight> {
    let styles = growth.styles.iter().cloned();
    styles
        .map(|style| StyleWeight {
            style: style.name,
            weight: style.weight,
        })
        .collect()
}

fn is_in(mix: &[StyleWeight], style: &str) -> bool {
    mix.iter().any(|entry| entry.style == style)
}

/// Shows one entry of the mix: its style, and its weight if there are other entries. Returns the
/// entry with any changes, or `None` if the designer removed it.
fn entry_rows(
    ui: &mut Ui,
    mix: &[StyleWeight],
    index: usize,
    all_styles: &[Choice<String>],
) -> Option<StyleWeight> {
    let entry = &mix[index];
    let has_others = mix.len() > 1;

    let mut offered = Vec::new();
    for style in all_styles {
        if style.value == entry.style || !is_in(mix, &style.value) {
            offered.push(Choice::new(Some(style.value.clone()), &style.label));
        }
    }
    if has_others {
        offered.push(Choice::new(None, "None: remove this style"));
    }

    let label = if index == 0 { "Style" } else { "And style" };
    let current = Some(entry.style.clone());
    let style = choice_row(ui, label, STYLE_HELP, &current, &offered).unwrap_or(current);

    let mut weight = entry.weight;
    if has_others && let Some(changed) = parameter_row(ui, &Growth::STYLE_WEIGHT, &weight, None) {
        weight = changed;
    }
    style.map(|style| StyleWeight { style, weight })
}

/// Shows the button that adds a style, and returns whether it was clicked.
fn add_button(ui: &mut Ui) -> bool {
    row(ui, "", "", |ui, _| {
        labelled_button(ui, Icon::Plus, "Mix in a style", "Mix in another style").clicked()
    })
}
