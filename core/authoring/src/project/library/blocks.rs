//! Translates a style's `<Block>` rows into stages.
//!
//! A block is a method that fills each scope of one function, such as a door or a window. Where
//! several blocks suit a building's resource, it picks one by its seed and uses that throughout.

use super::style_elements::{element_from, group_rows};
use crate::project::{WHOLE_BUILDING, block_rank, resource_of, row_applies_to};
use worldloom_runtime::error::Result;
use worldloom_runtime::world::layout::Resource;
use worldloom_runtime::xml::Element;

/// A stage for each function that has blocks for this blueprint.
pub(super) fn block_stages(table: &Element, blueprint: &str) -> Result<Vec<Element>> {
    let mut stages = Vec::new();
    for group in group_rows(table, "Block", "function")? {
        let mut rows = group.rows;
        rows.retain(|row| row_applies_to(row, blueprint));
        let Some(highest_rank) = rows.iter().map(|row| block_rank(row)).max() else {
            continue;
        };
        rows.retain(|row| block_rank(row) == highest_rank);
        stages.push(block_stage(group.value, &rows)?);
    }
    Ok(stages)
}

/// The stage that fills the scopes of a function with one of `rows`, which must not be empty.
fn block_stage(function: &str, rows: &[&Element]) -> Result<Element> {
    let resources: Vec<Option<Resource>> = rows
        .iter()
        .map(|row| resource_of(row))
        .collect::<Result<_>>()?;

    let mut pointcut =
        element_from(rows[0], "Pointcut").with("expression", format!("->.{function}"));
    for (index, row) in rows.iter().enumerate() {
        row.allow(&["function", "resource", "blueprint", "method"], &[])?;
        let mut call = element_from(row, "ExtrudeMethod").with("method", row.text("method")?);
        let conditions = conditions(function, &resources, index);
        if !conditions.is_empty() {
            call.set("when", conditions.join(" and "));
        }
        pointcut.push(call);
    }

    let advice = if function == WHOLE_BUILDING {
        // The building is replaced, but still needs a plinth to meet the ground.
        pointcut.push(element_from(rows[0], "ExtrudeMethod").with("method", "Building.Plinth"));
        Element::new("Substitute")
    } else {
        Element::new("After")
    };
    Ok(Element::new("Stage")
        .with("name", function)
        .with("optional", true)
        .with_child(advice.with_child(pointcut)))
}

/// What must hold for a building to take the block at `index`, given each block's resource.
fn conditions(function: &str, resources: &[Option<Resource>], index: usize) -> Vec<String> {
    let resource = resources[index];

    let mut conditions = Vec::new();
    if let Some(resource) = resource {
        conditions.push(format!("Resource == {}", resource as u8));
    } else {
        // A block for any resource serves only those that have no block of their own.
        for other in Resource::ALL {
            if resources.contains(&Some(other)) {
                conditions.push(format!("Resource != {}", other as u8));
            }
        }
    }

    let count_alternatives =
        |among: &[Option<Resource>]| among.iter().filter(|&&other| other == resource).count();
    let count = count_alternatives(resources);
    if count > 1 {
        let position = count_alternatives(&resources[..index]);
        conditions.push(format!(
            "floor(random('{function} block') * {count}) == {position}"
        ));
    }
    conditions
}
