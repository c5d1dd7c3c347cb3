//! The list of communities, with the buttons that add and remove one.

use crate::features::Context;
use crate::ui::{Choice, choice_row, counted, labelled_button, list_row, note, section, theme};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::{AddCommunity, RemoveCommunity};
use worldloom_runtime::World;
use worldloom_runtime::world::CommunityId;

/// With more communities than this, they are chosen from a drop-down list.
const MAX_ROWS: usize = 8;

pub fn show(ui: &mut Ui, context: &mut Context<'_>) {
    section(ui, "Communities");
    // The buttons are above the list, so that they stay under the pointer as the list grows.
    ui.horizontal(|ui| buttons(ui, context));
    if context.project.communities.len() > MAX_ROWS {
        drop_down(ui, context);
    } else {
        rows(ui, context);
    }

    if context.project.communities.is_empty() {
        note(
            ui,
            "Nobody lives here yet. Add a community, and its towns will grow.",
        );
    }
}

fn buttons(ui: &mut Ui, context: &mut Context<'_>) {
    if labelled_button(ui, Icon::Plus, "Add", "Add a community").clicked() {
        context
            .document
            .edit_as_step(&AddCommunity::default().into());
    }
    if let Some(id) = context.document.selection.community
        && labelled_button(ui, Icon::Trash, "Remove", "Remove this community").clicked()
    {
        context.edit(RemoveCommunity {
            community: id.to_string(),
        });
    }
}

fn drop_down(ui: &mut Ui, context: &mut Context<'_>) {
    let communities = context.project.communities.iter();
    let choices = Vec::from_iter(
        communities.map(|community| Choice::new(Some(community.id), &community.name)),
    );
    let selected = &mut context.document.selection.community;
    if let Some(picked) = choice_row(
        ui,
        "Community",
        "The one to paint and to change.",
        selected,
        &choices,
    ) {
        *selected = picked;
    }
}

fn rows(ui: &mut Ui, context: &mut Context<'_>) {
    let world = context.world();
    let selected = &mut context.document.selection.community;
    for community in &context.project.communities {
        let is_selected = *selected == Some(community.id);
        let swatch = Some(theme::colour(community.colour));
        let town_count = world.map_or(0, |world| count_towns(world, community.id));
        let remark = counted(town_count, "town");
        if list_row(ui, is_selected, swatch, &community.name, &remark).clicked() {
            *selected = Some(community.id);
        }
    }
}

fn count_towns(world: &World, id: CommunityId) -> usize {
    let towns = &world.parts.layout.towns;
    towns.iter().filter(|town| town.community == id).count()
}
