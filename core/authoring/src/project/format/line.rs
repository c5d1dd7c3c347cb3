//! Reads and writes the `<Line>` elements of `project.xml`: the streets, walls and other polylines
//! that the designer drew.

use super::values::{place_elements, read_places};
use crate::project::Line;
use std::collections::HashSet;
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

/// Reads every `<Line>` of a `<Project>`.
pub(super) fn read_all(root: &Element) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    let mut seen_ids = HashSet::new();
    for element in root.named("Line") {
        element.reject_unknown(&["id", "generator", "class", "name"], &["Point"])?;
        let id = element.integer("id")?;
        let points = read_places(element, "Point")?;
        if !seen_ids.insert(id) {
            return Err(element.wrong_value("id", "is used twice"));
        }

        let generator = element.text("generator")?.to_owned();
        lines.push(Line {
            id,
            generator,
            name: element.get("name").map(str::to_owned),
            class: element.get("class").map(str::to_owned),
            points,
        });
    }
    Ok(lines)
}

pub(super) fn write(line: &Line) -> Element {
    let mut element = Element::new("Line")
        .with("id", line.id)
        .with("generator", &line.generator);
    if let Some(class) = &line.class {
        element.set("class", class);
    }
    if let Some(name) = &line.name {
        element.set("name", name);
    }
    element.with_children(place_elements("Point", &line.points))
}
