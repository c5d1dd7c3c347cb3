//! Explains the errors of a blueprint, the class of a building, that lacks the properties which
//! towns set. They would otherwise surface one at a time, in each style that uses it.

use crate::project::{Parameter, Piece, Style};
use glam::Vec2;
use std::collections::BTreeSet;
use worldloom_runtime::Error;
use worldloom_runtime::xml::Element;

/// The properties that a town sets on each building, in the order of their values.
pub const BUILDING_PROPERTIES: &[&str] = &[
    "Width",
    "Depth",
    "Storeys",
    "Footing",
    "StepsHeight",
    "Resource",
    "JoinedLeft",
    "JoinedRight",
];

/// Returns `error`, unless it is about a property that a blueprint lacks. Then the error is at the
/// blueprint's own line, and lists all that it lacks.
pub fn blame_blueprint(error: Error, styles: &[Style], libraries: &[Element]) -> Error {
    let message = error.to_string();
    for style in styles {
        for blueprint in style.blueprints() {
            let Some(class) = find_class(blueprint, libraries) else {
                continue;
            };
            let declared = properties_of(class, libraries);
            let missing = Vec::from_iter(
                BUILDING_PROPERTIES
                    .iter()
                    .copied()
                    .filter(|name| !declared.contains(name)),
            );

            let is_in_its_file = message.starts_with(&format!("{}:", class.file));
            let is_about_it =
                is_in_its_file || message.contains(&format!("{}:", style.generator(blueprint)));
            if is_about_it
                && missing
                    .iter()
                    .any(|name| message.contains(&format!("`{name}`")))
            {
                return class.error(lacks_properties(blueprint, &missing));
            }
        }
    }
    error
}

/// The size that a blueprint has by default.
pub struct NaturalSize {
    pub size_m: Vec2,
    pub storeys: f32,
}

impl NaturalSize {
    /// A default that the class lacks, or that is no plain number, is a placed building's.
    pub fn of(blueprint: &str, libraries: &[Element]) -> Self {
        let class = find_class(blueprint, libraries);
        let default_of = |name: &str, parameter: Parameter<Piece>| {
            let property = class.and_then(|class| {
                class
                    .named("Property")
                    .find(|property| property.get("name") == Some(name))
            });
            let default = property.and_then(|property| property.number("default").ok());
            default.map_or(parameter.default, |number| {
                number.clamp(*parameter.range.start(), *parameter.range.end())
            })
        };
        Self {
            size_m: Vec2::new(
                default_of("Width", Piece::WIDTH),
                default_of("Depth", Piece::DEPTH),
            ),
            storeys: default_of("Storeys", Piece::STOREYS).round(),
        }
    }
}

/// Says that a class lacks properties.
pub fn lacks_properties(class: &str, missing: &[&str]) -> String {
    let names = Vec::from_iter(missing.iter().map(|name| format!("`{name}`"))).join(", ");
    format!(
        "{class} lacks properties that each of its instances sets: \
         {names}; add a <Property> for each"
    )
}

/// Returns the last class of this name, since that replaces any earlier one.
fn find_class<'a>(name: &str, libraries: &'a [Element]) -> Option<&'a Element> {
    let classes = libraries.iter().flat_map(|library| library.named("Class"));
    classes
        .filter(|class| class.get("name") == Some(name))
        .last()
}

/// Returns the properties of a class, and of the classes whose methods it uses, which it gains.
fn properties_of<'a>(class: &'a Element, libraries: &'a [Element]) -> BTreeSet<&'a str> {
    let mut properties = BTreeSet::new();
    let mut used_classes = BTreeSet::new();
    let mut unvisited = vec![class];
    while let Some(element) = unvisited.pop() {
        if element.name == "Property" {
            properties.extend(element.get("name"));
        }
        if let Some((owner, _)) = element
            .get("method")
            .and_then(|method| method.split_once('.'))
            && used_classes.insert(owner)
        {
            unvisited.extend(find_class(owner, libraries));
        }
        unvisited.extend(element.elements());
    }
    properties
}
