//! Helpers for compiling a building style into the XML of procedural generators. A row is a child
//! element of the style's file, and the table is that file's root element.

use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

/// Creates an empty element. It copies only the row's source location, so that its errors are
/// reported at that row.
pub(super) fn element_located_at(row: &Element, name: &str) -> Element {
    Element {
        file: row.file.clone(),
        line: row.line,
        ..Element::new(name)
    }
}

/// Creates a `<Property>`, a generator's parameter, with the row's source location.
pub(super) fn property_located_at(
    row: &Element,
    name: &str,
    value_type: &str,
    default: impl ToString,
) -> Element {
    element_located_at(row, "Property")
        .with("name", name)
        .with("type", value_type)
        .with("default", default)
}

/// Rows that have the same value in some attribute.
pub(super) struct RowGroup<'a> {
    pub value: &'a str,
    pub rows: Vec<&'a Element>,
}

/// Groups the rows named `element_name` by an attribute's value, in first-seen order.
pub(super) fn group_rows<'a>(
    table: &'a Element,
    element_name: &str,
    attribute: &str,
) -> Result<Vec<RowGroup<'a>>> {
    let mut groups: Vec<RowGroup> = Vec::new();
    for row in table.named(element_name) {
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

/// Returns the first `<Property>` of this name that any class declares.
pub(super) fn declared_property<'a>(name: &str, libraries: &'a [Element]) -> Option<&'a Element> {
    let classes = libraries.iter().flat_map(|library| library.named("Class"));
    classes
        .flat_map(|class| class.named("Property"))
        .find(|property| property.get("name") == Some(name))
}
