//! The inspector's settings for the selected community: name, colour, growth, styles and monument.

use super::style_mix;
use crate::features::{Context, choices};
use crate::ui::theme::{self, GAP, ROW_HEIGHT};
use crate::ui::{
    Choice, NumberChange, NumberField, choice_row, hex_row, note, parameter_row, row, section,
    small_icon_button, text_row,
};
use egui::{Response, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use std::ops::RangeInclusive;
use worldloom_authoring::edit::{AddCentre, ChangeCommunity, RemoveCentre};
use worldloom_authoring::project::{Growth, TownOverride};
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::world::{Community, CommunityId};

const TOWN_COUNT_SLIDER: RangeInclusive<f32> = 0.0..=30.0;
const SWATCH_WIDTH: f32 = 19.0;
const SWATCH_RADIUS: f32 = 9.0;
const SWATCH_GAP: f32 = 6.0;
const SELECTED_RIM_WIDTH: f32 = 2.0;

pub fn show(ui: &mut Ui, context: &mut Context<'_>, community: &Community<Growth>) {
    section(ui, "Selected community");
    appearance_rows(ui, context, community);
    growth_rows(ui, context, community);
    centres_row(ui, context, community);
    style_mix::show(ui, context, community);
    monument_row(ui, context, community);

    if let Some(reason) = why_townless(context, community.id) {
        ui.colored_label(
            theme::ACCENT,
            format!("This community has no town: {reason}."),
        );
    }
    ui.add_space(GAP / 2.0);
    note(
        ui,
        "Drag a flag to move a centre. Paint to claim land regardless of influence. Hold Shift to \
         paint unclaimed land.",
    );
}

/// Shows the community's name and colour.
fn appearance_rows(ui: &mut Ui, context: &mut Context<'_>, community: &Community<Growth>) {
    let help = "The community's name on the map and in exports.";
    if let Some(name) = text_row(ui, "Name", help, &community.name) {
        context.edit(ChangeCommunity {
            name: Some(name),
            ..ChangeCommunity::of(community.id)
        });
    }

    let picked = swatch_row(ui, community.colour);
    let typed = hex_row(ui, community.colour);
    if let Some(colour) = picked.or(typed) {
        context.edit(ChangeCommunity {
            colour: Some(colour),
            ..ChangeCommunity::of(community.id)
        });
    }
}

/// Offers colours that are easy to tell apart on the map. Returns the colour that was clicked.
fn swatch_row(ui: &mut Ui, current: Colour) -> Option<Colour> {
    let mut picked = None;
    row(
        ui,
        "Colour",
        "The community's colour on the map.",
        |ui, _| {
            ui.spacing_mut().item_spacing.x = SWATCH_GAP;
            for colour in Growth::COLOURS {
                if swatch(ui, colour, colour == current).clicked() {
                    picked = Some(colour);
                }
            }
        },
    );
    picked
}

fn swatch(ui: &mut Ui, colour: Colour, is_selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(SWATCH_WIDTH, ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, colour));

    let rim_width = if is_selected { SELECTED_RIM_WIDTH } else { 0.0 };
    let fill = theme::colour(colour);
    ui.painter()
        .circle(rect.center(), SWATCH_RADIUS, fill, (rim_width, theme::TEXT));
    response
}

/// Shows how far the community's influence spreads, and how densely it builds towns.
fn growth_rows(ui: &mut Ui, context: &mut Context<'_>, community: &Community<Growth>) {
    if let Some(influence) = parameter_row(ui, &Growth::INFLUENCE, &community.growth, None) {
        context.edit(ChangeCommunity {
            influence: Some(influence),
            ..ChangeCommunity::of(community.id)
        });
    }
    if let Some(settlement) = parameter_row(ui, &Growth::SETTLEMENT, &community.growth, None) {
        context.edit(ChangeCommunity {
            settlement: Some(settlement),
            ..ChangeCommunity::of(community.id)
        });
    }
    town_count_row(ui, context, community);
    if let Some(town_size) = parameter_row(ui, &Growth::TOWN_SIZE, &community.growth, None) {
        context.edit(ChangeCommunity {
            town_size: Some(town_size),
            ..ChangeCommunity::of(community.id)
        });
    }
    if let Some(ruin) = parameter_row(ui, &Growth::RUIN, &community.growth.ruin, None) {
        context.edit(ChangeCommunity {
            ruin: Some(ruin),
            ..ChangeCommunity::of(community.id)
        });
    }
}

/// Shows how many towns the community has, or was told to have. Its reset button leaves that to the
/// settlement density again.
fn town_count_row(ui: &mut Ui, context: &mut Context<'_>, community: &Community<Growth>) {
    let towns = context
        .world()
        .map_or(&[][..], |world| &world.parts.layout.towns);
    let is_added = |id: &str| {
        context
            .project
            .overrides
            .town(id)
            .is_some_and(TownOverride::is_founded)
    };
    let grown = towns
        .iter()
        .filter(|town| town.community == community.id && !is_added(&town.id))
        .count() as f32;
    let parameter = Growth::TOWN_COUNT;
    let field = NumberField {
        label: parameter.label,
        unit: parameter.unit,
        help: parameter.help,
        default: grown,
        slider_range: TOWN_COUNT_SLIDER,
        decimals: 0,
    };
    let count = community
        .growth
        .town_count
        .map_or(grown, |count| count as f32);
    let towns = match field.show_override_row(ui, count) {
        Some(NumberChange::Set(count)) => Some(count.min(*parameter.range.end()).round() as u32),
        Some(NumberChange::Reset) => None,
        None => return,
    };
    context.edit(ChangeCommunity {
        towns: Some(towns),
        ..ChangeCommunity::of(community.id)
    });
}

/// Shows the number of centres, the points from which influence spreads, with add and remove
/// buttons.
fn centres_row(ui: &mut Ui, context: &mut Context<'_>, community: &Community<Growth>) {
    let help = "The points from which the community's influence spreads. The capital is placed \
                where their combined pull is strongest.";
    let count = community.growth.centres.len();
    row(ui, "Centres", help, |ui, _| {
        ui.label(count.to_string());
        if small_icon_button(ui, Icon::Plus, "Add a centre").clicked() {
            context.edit(AddCentre {
                community: community.id.to_string(),
                at: None,
            });
        }
        if count > 1 && small_icon_button(ui, Icon::Minus, "Remove the last centre").clicked() {
            context.edit(RemoveCentre {
                community: community.id.to_string(),
                index: count - 1,
            });
        }
    });
}

fn monument_row(ui: &mut Ui, context: &mut Context<'_>, community: &Community<Growth>) {
    let monuments = Choice::or_none(
        "As its styles build",
        choices::props(context.generator_index),
    );

    let help = "The prop that stands in the middle of this community's town squares.";
    let current = &community.growth.monument;
    if let Some(monument) = choice_row(ui, "Monument", help, current, &monuments) {
        context.edit(ChangeCommunity {
            monument: Some(monument),
            ..ChangeCommunity::of(community.id)
        });
    }
}

/// Returns the reason that a community has no town, or `None` if it has a town.
fn why_townless(context: &Context<'_>, id: CommunityId) -> Option<&'static str> {
    let townless = &context.generated?.townless;
    let community = townless.iter().find(|community| community.id == id)?;
    Some(community.reason)
}
