//! Helpers for translating the rows of a style's XML table into generator XML: grouping rows, and
//! creating elements that carry a row's file and line for error messages.

use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

/// Creates an element with a row's file and line, so that its errors are reported at that row.
pub(super) fn element_from(row: &Element, name: &str) -> Element {
    Element {
        file: row.file.clone(),
        line: row.line,
        ..Element::new(name)
    }
}

/// Creates a `<Property>` with a row's file and line.
pub(super) fn property_from(
    row: &Element,
    name: &str,
    value_type: &str,
    default: impl ToString,
) -> Element {
    element_from(row, "Property")
        .with("name", name)
        .with("type", value_type)
        .with("default", default)
}

/// Rows that have the same value in some attribute.
pub(super) struct RowGroup<'a> {
    pub value: &'a str,
    pub rows: Vec<&'a Element>,
}

/// Groups a table's rows of one kind by an attribute, in the order in which its values appear.
pub(super) fn group_rows<'a>(
    table: &'a Element,
    kind: &str,
    attribute: &str,
) -> Result<Vec<RowGroup<'a>>> {
    let mut groups: Vec<RowGroup> = Vec::new();
    for row in table.named(kind) {
        let value = row.text(attribute)?;
        match groups.iter_mut().find(|group| group.value == value) {
            Some(group) => group.rows.push(row),
            None => groups.push(RowGroup {
                value,
                rows: vec![row],
            }),
        }
    }
    Ok(groups)
}
