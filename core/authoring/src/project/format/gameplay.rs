//! Reads and writes the `<Area>`, `<Path>` and `<GameData>` elements of `project.xml`.

use super::interiors;
use super::values::{place_elements, read_id, read_places};
use crate::project::{Gameplay, MAX_GAME_VALUES, Shape, ShapeKind};
use worldloom_runtime::xml::Element;
use worldloom_runtime::{GameData, PropertyValue, Result};

/// Reads those among the children of a `<Project>` or a `<Prefab>`.
pub(super) fn read(parent: &Element) -> Result<Gameplay> {
    let mut gameplay = Gameplay {
        interiors: interiors::read(parent)?,
        ..Gameplay::default()
    };
    for element in parent.elements() {
        let mut kinds = ShapeKind::ALL.into_iter();
        if let Some(kind) = kinds.find(|kind| kind.name() == element.name) {
            let shape = read_shape(element, kind)?;
            if gameplay.shape(&shape.id).is_some() {
                return Err(element.wrong_value("id", "is used twice"));
            }
            gameplay.shapes.push(shape);
        }
    }
    for element in parent.named("GameData") {
        let id = read_id(element)?;
        if gameplay.data.contains_key(&id) {
            return Err(element.wrong_value("id", "is used twice"));
        }
        gameplay.set_data(&id, read_data(element)?);
    }
    Ok(gameplay)
}

fn read_shape(element: &Element, kind: ShapeKind) -> Result<Shape> {
    element.reject_unknown(&["id", "name"], &["Point"])?;
    let points = read_places(element, "Point")?;
    let fewest = kind.min_points();
    if !(fewest..=Shape::MAX_POINTS).contains(&points.len()) {
        let most = Shape::MAX_POINTS;
        return Err(element.error(format!("needs from {fewest} to {most} points")));
    }
    Ok(Shape {
        id: read_id(element)?,
        kind,
        name: element.text("name")?.into(),
        points,
    })
}

fn read_data(element: &Element) -> Result<GameData> {
    element.reject_unknown(&["id", "type"], &["Tag", "Property"])?;
    if element
        .named("Tag")
        .count()
        .max(element.named("Property").count())
        > MAX_GAME_VALUES
    {
        let cause = format!("holds at most {MAX_GAME_VALUES} tags, and as many properties");
        return Err(element.error(cause));
    }

    let mut data = GameData::default();
    data.kind = element.get("type").unwrap_or_default().into();
    for tag in element.named("Tag") {
        tag.reject_unknown(&["name"], &[])?;
        let name = tag.text("name")?.to_owned();
        if data.tags.contains(&name) {
            return Err(tag.wrong_value("name", "is used twice"));
        }
        data.tags.push(name);
    }
    for property in element.named("Property") {
        let name = property.text("name")?.to_owned();
        if data
            .properties
            .insert(name, read_value(property)?)
            .is_some()
        {
            return Err(property.wrong_value("name", "is used twice"));
        }
    }
    Ok(data)
}

fn read_value(property: &Element) -> Result<PropertyValue> {
    property.reject_unknown(&["name", "text", "number", "flag"], &[])?;
    match ["text", "number", "flag"].map(|attribute| property.get(attribute)) {
        [Some(text), None, None] => Ok(PropertyValue::Text(text.into())),
        [None, Some(digits), None] => match digits.trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(PropertyValue::Number(number)),
            _ => Err(property.wrong_value("number", "is not a number")),
        },
        [None, None, Some(_)] => property.flag("flag").map(PropertyValue::Flag),
        _ => Err(property.error("needs one of `text`, `number` and `flag`, and only one")),
    }
}

pub(super) fn write(gameplay: &Gameplay) -> Vec<Element> {
    let mut elements = Vec::new();
    for shape in &gameplay.shapes {
        let element = Element::new(shape.kind.name())
            .with("id", &shape.id)
            .with("name", &shape.name);
        elements.push(element.with_children(place_elements("Point", &shape.points)));
    }
    for (id, data) in &gameplay.data {
        elements.push(write_data(id, data));
    }
    elements.extend(interiors::write(&gameplay.interiors));
    elements
}

fn write_data(id: &str, data: &GameData) -> Element {
    let mut element = Element::new("GameData").with("id", id);
    if !data.kind.is_empty() {
        element.set("type", &data.kind);
    }
    for tag in &data.tags {
        element.push(Element::new("Tag").with("name", tag));
    }
    for (name, value) in &data.properties {
        let property = Element::new("Property").with("name", name);
        element.push(match value {
            PropertyValue::Flag(is_set) => property.with("flag", is_set),
            PropertyValue::Number(number) => property.with("number", number),
            other => property.with("text", other),
        });
    }
    element
}
