//! What a designer puts in a world for a game's logic: markers, areas and paths, and the type, tags
//! and properties of those and of buildings and props.

use super::layout::corners;
use crate::geometry::polyline;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

/// What the designer says about an object. Worldloom gives none of it a meaning.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameData {
    /// Its type, such as `spawn`. Empty if it has none.
    #[serde(rename = "type", default, skip_serializing_if = "String::is_empty")]
    pub kind: String,
    /// In the designer's order, with none twice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// The designer's own values, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub properties: BTreeMap<String, PropertyValue>,
}

impl GameData {
    /// Returns whether it has no type, no tag and no property.
    pub fn is_empty(&self) -> bool {
        self.kind.is_empty() && self.tags.is_empty() && self.properties.is_empty()
    }
}

/// The value of one of the designer's properties.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected true, false, a number or a text")]
#[non_exhaustive]
pub enum PropertyValue {
    /// True or false.
    Flag(bool),
    /// Always finite.
    Number(f64),
    /// Any text.
    Text(String),
}

impl fmt::Display for PropertyValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(is_set) => is_set.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

/// A named place for a game's logic. Nothing is built there.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Marker {
    /// It stays the same through every edit.
    pub id: String,
    /// Several markers may have one name.
    pub name: String,
    /// The id of the town that it lies in.
    pub town: Option<String>,
    /// In world metres: on the ground or a deck, or as far above that as the designer chose.
    pub position: [f32; 3],
    /// The unit direction that it faces, as `[x, z]`.
    pub facing: [f32; 2],
    /// Its type, tags and properties.
    #[serde(flatten)]
    pub data: GameData,
}

/// An area or a path for a game's logic. Nothing is built there.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameShape {
    /// It stays the same through every edit.
    pub id: String,
    /// Several shapes may have one name.
    pub name: String,
    /// The id of the town that its first point lies in.
    pub town: Option<String>,
    /// An area's corners, or a path's points in order. They lie on the ground or a deck, in world
    /// metres.
    pub points: Vec<[f32; 3]>,
    /// Its type, tags and properties.
    #[serde(flatten)]
    pub data: GameData,
}

impl Marker {
    #[doc(hidden)]
    pub fn new(id: &str, name: &str, position: [f32; 3], facing: [f32; 2]) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            town: None,
            position,
            facing,
            data: GameData::default(),
        }
    }
}

impl GameShape {
    #[doc(hidden)]
    pub fn new(id: &str, name: &str, points: Vec<[f32; 3]>) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            town: None,
            points,
            data: GameData::default(),
        }
    }

    /// Returns whether a place, `[x, z]`, lies inside the polygon through its points.
    pub fn contains(&self, place: [f32; 2]) -> bool {
        let outline = Vec::from_iter(self.points.iter().map(|&[x, _, z]| [x, z]));
        polyline::encloses(&corners(&outline), place.into())
    }
}

/// A building or a prop that the designer has given a type, tags or properties.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TaggedObject<'a> {
    /// Its id in `layout.json`.
    pub id: &'a str,
    /// Its name, or else a building's function or a prop's generator.
    pub name: &'a str,
    /// A building's door, or a prop's foot, in world metres.
    pub position: [f32; 3],
    /// The unit direction that it faces, as `[x, z]`.
    pub facing: [f32; 2],
    /// Its type, tags and properties.
    pub data: &'a GameData,
}
