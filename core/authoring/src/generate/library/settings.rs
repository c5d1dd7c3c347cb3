//! Turns a style's `<Setting>` rows into the defaults of a blueprint's properties.

use super::resources::RESOURCE;
use super::style_elements::{declared_property, group_rows, property_located_at};
use crate::project::{Style, row_applies_to};
use worldloom_runtime::catalogue::{Catalogue, Resource};
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::{Syntax, read_formula};
use worldloom_runtime::xml::Element;

/// Adds a property for each setting of a blueprint, in place of any of the same name. Of the rows
/// that apply to a building, the last counts.
pub(super) fn apply_settings(
    properties: &mut Vec<Element>,
    style: &Style,
    blueprint: &str,
    catalogue: &Catalogue,
    libraries: &[Element],
) -> Result<()> {
    for mut group in group_rows(&style.table, "Setting", "name")? {
        group.rows.retain(|row| row_applies_to(row, blueprint));
        let Some(&last) = group.rows.last() else {
            continue;
        };
        for row in &group.rows {
            row.reject_unknown(&["name", "value", "blueprint", "resource"], &[])?;
        }

        let name = group.value;
        let mut values = Vec::new();
        for resource in &catalogue.resources {
            let row = group
                .rows
                .iter()
                .rfind(|row| is_for(row, resource, catalogue));
            values.push(match (row, declared_property(name, libraries)) {
                (Some(row), _) => read_formula(row, "value")?,
                (None, Some(declared)) if declared.get("default").is_some() => {
                    read_formula(declared, "default")?
                }
                (None, _) => Syntax::Number(0.0),
            });
        }
        properties.retain(|earlier| earlier.get("name") != Some(name));
        properties.push(property_located_at(
            last,
            name,
            "Number",
            Syntax::pick(Syntax::name(RESOURCE), values),
        ));
    }
    Ok(())
}

/// Returns whether a row is for any resource, for this one, or for the one that this is like.
fn is_for(row: &Element, resource: &Resource, catalogue: &Catalogue) -> bool {
    let like = resource.like.map(|like| &catalogue.resources[like]);
    row.get("resource")
        .is_none_or(|named| named == resource.name || like.is_some_and(|like| named == like.name))
}
