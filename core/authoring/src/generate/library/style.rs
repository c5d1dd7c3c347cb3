//! Translates an architectural style into generator XML. Each blueprint (a building's generator
//! class) gets a `<Node>`, whose `<Stage>`s modify that class in turn: they set its materials and
//! floor plans, and add blocks such as doors and windows.
//!
//! The style's table is the root element of its file, and a row is a child of that root. A finish
//! is the material of one part of a building.

use super::blocks::block_stages;
use super::finishes::{add_finishes, finish_rows};
use super::floor_plans::plan_properties;
use super::settings::apply_settings;
use super::style_elements::element_located_at;
use crate::project::Style;
use worldloom_runtime::catalogue::{Catalogue, Table};
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::LIBRARY_VERSION;
use worldloom_runtime::xml::Element;

/// Translates the style's table into a `<Library>` of materials and generators. `libraries` hold
/// its blueprints and its blocks.
pub fn style_library(
    style: &Style,
    catalogue: &Catalogue,
    libraries: &[Element],
) -> Result<Element> {
    check_resources(style, catalogue)?;
    let mut library = element_located_at(&style.table, "Library")
        .with("version", LIBRARY_VERSION)
        .with("name", &*style.table.file);
    let finishes = finish_rows(style, libraries)?;
    let general_finishes = add_finishes(&mut library, style, &finishes, None, catalogue)?;

    for blueprint in style.blueprints() {
        let mut properties =
            add_finishes(&mut library, style, &finishes, Some(blueprint), catalogue)?;
        add_missing_properties(&mut properties, &general_finishes);
        apply_settings(&mut properties, style, blueprint, catalogue, libraries)?;

        let mut node = element_located_at(&style.table, "Node")
            .with("type", blueprint)
            .with("name", style.generator(blueprint))
            .with_child(introduction_stage("Finishes", properties));
        let plans = plan_properties(&style.table, blueprint, libraries)?;
        if !plans.is_empty() {
            node.push(introduction_stage("Floor plans", plans));
        }
        library.push(node.with_children(block_stages(&style.table, blueprint, catalogue)?));
    }
    Ok(library)
}

/// Checks that a style names only resources that the catalogue has, and builds with at least one.
fn check_resources(style: &Style, catalogue: &Catalogue) -> Result<()> {
    let names = catalogue.names(Table::Resources);
    let options = Vec::from_iter(names.iter().map(|&name| (name, ())));
    for row in style.table.elements() {
        row.optional("resource", |row, attribute| row.choice(attribute, &options))?;
    }

    if let Some(builds) = style.table.optional_child("Builds")? {
        let attributes = Vec::from_iter(names.iter().map(|name| Style::builds_attribute(name)));
        builds.allow_attributes(&[&Vec::from_iter(attributes.iter().map(String::as_str))])?;
        if names.iter().all(|name| style.weight_of(name) == 0.0) {
            return Err(builds.error("a style needs a weight above 0 in <Builds>"));
        }
    }
    Ok(())
}

/// Adds each of `defaults` whose name is not among `properties`.
fn add_missing_properties(properties: &mut Vec<Element>, defaults: &[Element]) {
    for default in defaults {
        let name = default.get("name");
        if properties
            .iter()
            .all(|property| property.get("name") != name)
        {
            properties.push(default.clone());
        }
    }
}

/// Builds a `<Stage>` that only adds properties to a class.
fn introduction_stage(name: &str, properties: Vec<Element>) -> Element {
    Element::new("Stage")
        .with("name", name)
        .with_child(Element::new("Introduction").with_children(properties))
}
