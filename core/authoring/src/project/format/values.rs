//! Reads and writes the small values that many elements of `project.xml` hold: positions, ids,
//! flags and optional numbers.

use glam::Vec2;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

const MAX_ID_LENGTH: usize = 80;

/// Reads an element such as `<Centre east="0.2" south="0.7"/>`: a position, as 0 to 1 from the
/// north-west corner of the world. Such a position is called a place.
pub(super) fn read_place(element: &Element) -> Result<Vec2> {
    element.reject_unknown(&["east", "south"], &[])?;
    let east = element.number_in("east", 0.0..=1.0)?;
    let south = element.number_in("south", 0.0..=1.0)?;
    Ok(Vec2::new(east, south))
}

/// Reads every child with this name as a place.
pub(super) fn read_places(parent: &Element, name: &str) -> Result<Vec<Vec2>> {
    parent.named(name).map(read_place).collect()
}

pub(super) fn place_element(name: &str, place: Vec2) -> Element {
    Element::new(name)
        .with("east", place.x)
        .with("south", place.y)
}

pub(super) fn place_elements(name: &str, places: &[Vec2]) -> Vec<Element> {
    places
        .iter()
        .map(|&place| place_element(name, place))
        .collect()
}

/// Reads the id of a town or of an object in a town. An id may become a file's name on a system
/// that ignores case, so few characters are allowed.
pub(super) fn read_id(element: &Element) -> Result<String> {
    let id = element.text("id")?;
    if !is_valid_id(id) {
        let cause = format!("must be 1 to {MAX_ID_LENGTH} lower-case letters, digits and hyphens");
        return Err(element.wrong_value("id", cause));
    }
    Ok(id.to_owned())
}

pub fn is_valid_id(id: &str) -> bool {
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
    (1..=MAX_ID_LENGTH).contains(&id.len()) && id.bytes().all(is_allowed)
}

/// Reads a flag that is false if it is left out.
pub(super) fn read_optional_flag(element: &Element, attribute: &str) -> Result<bool> {
    Ok(element.optional(attribute, Element::flag)?.unwrap_or(false))
}

/// Writes a flag only if it is true.
pub(super) fn write_optional_flag(element: &mut Element, attribute: &str, is_set: bool) {
    if is_set {
        element.set(attribute, true);
    }
}

/// Reads a number that may be left out.
pub(super) fn read_optional_number(
    element: &Element,
    attribute: &str,
    range: RangeInclusive<f32>,
) -> Result<Option<f32>> {
    element.optional(attribute, |element, attribute| {
        element.number_in(attribute, range)
    })
}

/// Reads every child of one kind. `read` is given its `name`, which no other may have.
pub(super) fn read_unique_names<T>(
    parent: &Element,
    kind: &str,
    read: impl Fn(&Element, String) -> Result<T>,
) -> Result<Vec<T>> {
    let mut seen_names = BTreeSet::new();
    let mut items = Vec::new();
    for element in parent.named(kind) {
        let name = element.text("name")?;
        if !seen_names.insert(name) {
            return Err(element.wrong_value("name", "is used twice"));
        }
        items.push(read(element, name.into())?);
    }
    Ok(items)
}

/// Reads the children `<KIND id="…"/>`.
pub(super) fn read_ids(parent: &Element, kind: &str) -> Result<BTreeSet<String>> {
    let read = |element: &Element| {
        element.reject_unknown(&["id"], &[])?;
        read_id(element)
    };
    parent.named(kind).map(read).collect()
}

pub(super) fn id_elements(kind: &str, ids: &BTreeSet<String>) -> Vec<Element> {
    ids.iter()
        .map(|id| Element::new(kind).with("id", id))
        .collect()
}
