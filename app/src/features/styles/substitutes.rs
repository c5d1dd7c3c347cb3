//! Drop-down lists with which a building style replaces the default mesh generator for town walls,
//! gates, wells and so on. Each choice is stored as a `<Use>` element in the style's XML.

use super::open_style::OpenStyle;
use crate::ui::{Choice, choice_row, note, section, spaced};
use egui::Ui;
use worldloom_authoring::edit::generators::GeneratorIndex;
use worldloom_runtime::catalogue::{Place, Role};
use worldloom_runtime::xml::Element;

/// Lists the generators that can fill a role.
fn candidates<'a>(role: &Role, generator_index: &'a GeneratorIndex) -> Vec<&'a str> {
    if role.needs.is_empty() {
        return generator_index.placeable();
    }
    let mut candidates =
        generator_index.having(&Vec::from_iter(role.needs.iter().map(String::as_str)));
    if role.place == Place::Wall {
        // Streets and roads also have a `PolyLine`, but cannot serve as walls.
        let roadways = generator_index.having(&["PolyLine", "Width"]);
        candidates.retain(|name| !roadways.contains(name));
    }
    candidates
}

pub fn show(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>) {
    let project = open_style.context.project;
    let Ok(catalogue) = project.read_catalogue() else {
        return;
    };
    section(ui, "In its towns");
    for role in &catalogue.roles {
        role_row(ui, open_style, role);
    }

    // If the wall is an imported mesh, its height comes from that mesh's scale.
    let wall = catalogue
        .roles
        .iter()
        .find(|role| role.place == Place::Wall);
    let wall = wall.and_then(|role| open_style.style.substitute_for(&role.name));
    for piece in &project.kit.pieces {
        if wall.is_some() && piece.line_generator().as_deref() == wall {
            let height_m = piece.size_m().y;
            note(
                ui,
                format!("The wall is {height_m:.1} m high. Change its scale on the Kit page."),
            );
        }
    }
}

fn role_row(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, role: &Role) {
    let name = role.name.as_str();
    let current = open_style
        .style
        .substitute_for(name)
        .unwrap_or(&role.generator)
        .to_owned();
    let choices = Choice::of_names(candidates(role, open_style.context.generator_index));
    let help = "The model that towns in this style use for this object.";
    let Some(chosen) = choice_row(ui, &spaced(name), help, &current, &choices) else {
        return;
    };

    let rows = open_style.rows("Use");
    match rows.iter().find(|row| row.element.get("for") == Some(name)) {
        Some(row) => open_style.set_attribute(row.index, "generator", chosen),
        None => {
            let row = Element::new("Use").with("for", name);
            open_style.add_row(&row.with("generator", chosen));
        }
    }
}
