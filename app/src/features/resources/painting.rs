//! The list that picks the resource to paint (wood, iron or stone), and the options for painting
//! it.

use crate::features::Context;
use crate::ui::{counted, list_row, note, section, sentence_case, theme};
use egui::Ui;
use worldloom_authoring::map::RESOURCE_COLOURS;
use worldloom_runtime::World;
use worldloom_runtime::world::layout::Resource;

pub fn show(ui: &mut Ui, context: &mut Context<'_>, replaces_others: &mut bool) {
    resource_list(ui, context);

    let resource = context.document.selection.resource;
    let effect = effect_of(resource);
    section(ui, &format!("Painting {}", resource.name()));
    note(
        ui,
        format!("{effect} A community's influence also spreads farther over any resource."),
    );
    ui.checkbox(replaces_others, "Replace the other resources")
        .on_hover_text("Switch this off to mix resources in one place.");
    note(
        ui,
        "Hold Ctrl to erase, and Shift to smooth. Esc cancels a stroke.",
    );
}

fn resource_list(ui: &mut Ui, context: &mut Context<'_>) {
    let world = context.world();
    let selected = &mut context.document.selection.resource;
    section(ui, "Resources");
    for (resource, colour) in Resource::ALL.into_iter().zip(RESOURCE_COLOURS) {
        let name = sentence_case(resource.name());
        let count = world.map_or(0, |world| count_buildings(world, resource));
        let remark = counted(count, "building");
        let swatch = Some(theme::colour(colour));
        if list_row(ui, *selected == resource, swatch, &name, &remark).clicked() {
            *selected = resource;
        }
    }
}

/// Counts the town buildings that are made of `resource`.
fn count_buildings(world: &World, resource: Resource) -> usize {
    let towns = &world.parts.layout.towns;
    towns
        .iter()
        .flat_map(|town| &town.buildings)
        .filter(|building| building.resource == resource)
        .count()
}

/// Describes what a resource does to the land and the towns around it.
fn effect_of(resource: Resource) -> &'static str {
    match resource {
        Resource::Wood => {
            "Wood grows forests, and nearby towns build in timber. Towns with no resource nearby \
             also use timber."
        }
        Resource::Iron => {
            "Iron shows as red rock and mines, and nearby towns build with metal roofs and straps."
        }
        Resource::Stone => "Stone shows as outcrops, and nearby towns build in masonry.",
    }
}
