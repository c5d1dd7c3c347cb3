//! The list that picks the resource to paint, and the options for painting it.

use crate::features::Context;
use crate::ui::{counted, list_row, note, section, sentence_case, theme};
use egui::Ui;
use worldloom_runtime::World;
use worldloom_runtime::catalogue::Catalogue;

pub fn show(ui: &mut Ui, context: &mut Context<'_>, replaces_others: &mut bool) {
    let Ok(catalogue) = context.project.read_catalogue() else {
        return;
    };
    resource_list(ui, context, &catalogue);

    let resource = context.document.selection.resource_in(&catalogue);
    let effect = &resource.about;
    section(ui, &format!("Painting {}", resource.name));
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

fn resource_list(ui: &mut Ui, context: &mut Context<'_>, catalogue: &Catalogue) {
    let world = context.world();
    let selection = &mut context.document.selection;
    let selected = selection.resource_in(catalogue);

    section(ui, "Resources");
    for resource in &catalogue.resources {
        let name = sentence_case(&resource.name);
        let count = world.map_or(0, |world| count_buildings(world, &resource.name));
        let remark = counted(count, "building");
        let swatch = Some(theme::colour(resource.colour));
        if list_row(ui, selected == resource, swatch, &name, &remark).clicked() {
            selection.resource.clone_from(&resource.name);
        }
    }
}

/// Counts the town buildings that are made of `resource`.
fn count_buildings(world: &World, resource: &str) -> usize {
    let towns = &world.parts.layout.towns;
    towns
        .iter()
        .flat_map(|town| &town.buildings)
        .filter(|building| building.resource == resource)
        .count()
}
