//! Compiles a building style's `<Block>` rows into generator XML that adds parts to a building. A
//! row is a child element of the style's file, whose root is called its table.
//!
//! A blueprint (a building's generator class) leaves empty scopes (placeholders), each named after
//! an architectural function such as `Door` or `Window`. A block is a method that fills them, and a
//! `<Stage>` inserts the call. If several blocks suit a building, the building's seed picks one to
//! use throughout.

use super::style_elements::{element_located_at, group_rows};
use crate::project::{WHOLE_BUILDING, block_specificity, resource_of, row_applies_to};
use worldloom_runtime::error::Result;
use worldloom_runtime::world::layout::Resource;
use worldloom_runtime::xml::Element;

/// Builds a `<Stage>` for each function that has blocks for this blueprint.
pub(super) fn block_stages(table: &Element, blueprint: &str) -> Result<Vec<Element>> {
    let mut stages = Vec::new();
    for group in group_rows(table, "Block", "function")? {
        let mut rows = group.rows;
        rows.retain(|row| row_applies_to(row, blueprint));
        // Only the rows that name the blueprint most specifically are used.
        let Some(highest_rank) = rows.iter().map(|row| block_specificity(row)).max() else {
            continue;
        };
        rows.retain(|row| block_specificity(row) == highest_rank);
        stages.push(block_stage(group.value, &rows)?);
    }
    Ok(stages)
}

/// Builds the `<Stage>` that fills the scopes named `function` with one of `rows`, which must not
/// be empty.
fn block_stage(function: &str, rows: &[&Element]) -> Result<Element> {
    let resources: Vec<Option<Resource>> = rows
        .iter()
        .map(|row| resource_of(row))
        .collect::<Result<_>>()?;

    // A pointcut selects scopes: `->.Name` matches every scope of that name, at any depth.
    let mut pointcut =
        element_located_at(rows[0], "Pointcut").with("expression", format!("->.{function}"));
    for (index, row) in rows.iter().enumerate() {
        row.reject_unknown(&["function", "resource", "blueprint", "method"], &[])?;
        let mut call = element_located_at(row, "ExtrudeMethod").with("method", row.text("method")?);
        let conditions = conditions(function, &resources, index);
        if !conditions.is_empty() {
            call.set("when", conditions.join(" and "));
        }
        pointcut.push(call);
    }

    let advice = if function == WHOLE_BUILDING {
        // The building is replaced, but still needs a plinth to meet the ground.
        pointcut
            .push(element_located_at(rows[0], "ExtrudeMethod").with("method", "Building.Plinth"));
        Element::new("Substitute")
    } else {
        Element::new("After")
    };
    Ok(Element::new("Stage")
        .with("name", function)
        .with("optional", true)
        .with_child(advice.with_child(pointcut)))
}

/// Returns the expressions that must all be true for a building to use the block at `index`.
/// `resources` has each block's resource, or `None` for a block that suits any.
fn conditions(function: &str, resources: &[Option<Resource>], index: usize) -> Vec<String> {
    let resource = resources[index];

    // In a generator, `Resource` is a number: the discriminant of the `Resource` enum.
    let mut conditions = Vec::new();
    if let Some(resource) = resource {
        conditions.push(format!("Resource == {}", resource as u8));
    } else {
        // A block for any resource is used only for the resources that have no block of their own.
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
