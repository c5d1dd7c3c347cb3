//! The small steps that the parts of a style's library share: reading rows, and making elements
//! that point back to them.

use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

/// A new element with the file and line of a row, so that an error in it is reported at that row.
pub(super) fn element_from(row: &Element, name: &str) -> Element {
    Element {
        file: row.file.clone(),
        line: row.line,
        ..Element::new(name)
    }
}

/// A `<Property>` that comes from a row.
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
