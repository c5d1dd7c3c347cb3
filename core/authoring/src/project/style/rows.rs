//! Decides which buildings a row of an architectural style applies to. A row is a child element of
//! the style's XML file. Its `resource` attribute restricts it to one building material, and its
//! `blueprint` attribute to certain classes of building.

use worldloom_runtime::xml::Element;

/// The `function` of a `<Block>` row that replaces a whole building, and not just a part of it.
pub const WHOLE_BUILDING: &str = "Whole";

/// Returns whether a row applies to a blueprint. A row that lists no blueprints applies to all.
pub fn row_applies_to(row: &Element, blueprint: &str) -> bool {
    match row.get("blueprint") {
        Some(names) => names.split(',').any(|name| name.trim() == blueprint),
        None => true,
    }
}

/// Returns how specific a `<Block>` row is: 0 if it is for any blueprint, 1 for several, and 2 for
/// one. Of the rows that apply to a blueprint, only those of the highest rank are used.
pub fn block_specificity(row: &Element) -> u8 {
    match row.get("blueprint") {
        None => 0,
        Some(names) if names.contains(',') => 1,
        Some(_) => 2,
    }
}
