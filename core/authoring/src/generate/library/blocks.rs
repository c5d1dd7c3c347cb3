//! Compiles a building style's `<Block>` rows into generator XML that adds parts to a building. A
//! row is a child element of the style's file, whose root is called its table.
//!
//! A blueprint (a building's generator class) leaves empty scopes (placeholders), each named after
//! an architectural function such as `Door` or `Window`. A block is a method that fills them, and a
//! `<Stage>` inserts the call. If several blocks suit a building, the building's seed picks one to
//! use throughout.

use super::resources::is_built_of;
use super::style_elements::{element_located_at, group_rows};
use crate::project::{WHOLE_BUILDING, block_specificity, row_applies_to};
use worldloom_runtime::catalogue::Catalogue;
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::{Function, SourceStatement, Syntax};
use worldloom_runtime::xml::Element;

/// Builds a `<Stage>` for each function that has blocks for this blueprint.
pub(super) fn block_stages(
    table: &Element,
    blueprint: &str,
    catalogue: &Catalogue,
) -> Result<Vec<Element>> {
    let mut stages = Vec::new();
    for group in group_rows(table, "Block", "function")? {
        let mut rows = group.rows;
        rows.retain(|row| row_applies_to(row, blueprint));
        // Only the rows that name the blueprint most specifically are used.
        let Some(highest_rank) = rows.iter().map(|row| block_specificity(row)).max() else {
            continue;
        };
        rows.retain(|row| block_specificity(row) == highest_rank);
        stages.push(block_stage(group.value, &rows, catalogue)?);
    }
    Ok(stages)
}

/// Builds the `<Stage>` that fills the scopes named `function` with one of `rows`, which must not
/// be empty.
fn block_stage(function: &str, rows: &[&Element], catalogue: &Catalogue) -> Result<Element> {
    let resources = Vec::from_iter(rows.iter().map(|row| row.get("resource")));

    // A pointcut selects scopes: `->.Name` matches every scope of that name, at any depth.
    let mut pointcut =
        element_located_at(rows[0], "Pointcut").with("expression", format!("->.{function}"));
    for (index, row) in rows.iter().enumerate() {
        row.reject_unknown(&["function", "resource", "blueprint", "method"], &[])?;
        let mut call = SourceStatement::fragment(row.text("method")?).located_at(row);
        let conditions = conditions(function, &resources, index, catalogue);
        if let Some(when) = Syntax::joined(Function::And, conditions) {
            call = call.with("when", when);
        }
        pointcut.push(call.to_element());
    }

    let advice = if function == WHOLE_BUILDING {
        // The building is replaced, but still needs a plinth to meet the ground.
        pointcut.push(
            SourceStatement::fragment("Building.Plinth")
                .located_at(rows[0])
                .to_element(),
        );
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
fn conditions(
    function: &str,
    resources: &[Option<&str>],
    index: usize,
    catalogue: &Catalogue,
) -> Vec<Syntax> {
    let resource = resources[index];

    // A resource with no block of its own takes those of the one that it is like, or else those for
    // any.
    let mut takers = Vec::new();
    let mut others = Vec::new();
    for (number, known) in catalogue.resources.iter().enumerate() {
        let like = known.like.map(|like| &catalogue.resources[like]);
        let mut names = [known]
            .into_iter()
            .chain(like)
            .map(|taken| taken.name.as_str());
        if names.find(|name| resources.contains(&Some(name))) == resource {
            takers.push(is_built_of(number, catalogue));
        } else {
            others.push(Syntax::apply(
                Function::Not,
                [is_built_of(number, catalogue)],
            ));
        }
    }
    let mut conditions = match resource {
        None => others,
        Some(_) => vec![Syntax::joined(Function::Or, takers).unwrap_or(Syntax::name("false"))],
    };

    let count_alternatives =
        |among: &[Option<&str>]| among.iter().filter(|&&other| other == resource).count();
    let count = count_alternatives(resources);
    if count > 1 {
        let position = count_alternatives(&resources[..index]);
        let roll = Syntax::random(&format!("{function} block")) * (count as f32).into();
        conditions.push(Syntax::apply(
            Function::Equal,
            [Syntax::call("floor", [roll]), (position as f32).into()],
        ));
    }
    conditions
}
