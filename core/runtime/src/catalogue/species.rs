//! Species: the trees, bushes and rocks that are scattered over the land.

use super::habitat::{self, Habitat};
use super::row::Row;
use super::{Column, ColumnKind, Scale, Table};
use crate::geometry::Colour;

const KINDS: [SpeciesKind; 3] = [SpeciesKind::Tree, SpeciesKind::Bush, SpeciesKind::Rock];
const KIND_NAMES: &[&str] = &["tree", "bush", "rock"];

const GENERATOR: Column = Column::new(
    "generator",
    "Generator",
    ColumnKind::Generator,
    "What builds it. It needs a `Height`, which a kit's mesh has.",
)
.required();
const KIND: Column = Column::new(
    "kind",
    "Kind",
    ColumnKind::Choice(KIND_NAMES),
    "Trees stand in woods and here and there. A biome says how many bushes and rocks it has.",
)
.or("tree");
const COLOUR: Column = Column::new(
    "colour",
    "Colour",
    ColumnKind::Colour,
    "Its colour on the map.",
)
.or("#4d7c3b");
const HEIGHT: Column = Column::new(
    "height",
    "Height",
    ColumnKind::Span(Scale::new(0.1, 60.0, "m", 1)),
    "How tall it grows.",
)
.or("8 14");
const WEIGHT: Column = Column::new(
    "weight",
    "Weight",
    ColumnKind::Number(Scale::new(0.0, 100.0, "", 1)),
    "How common it is, against the others of its kind that suit a place.",
)
.or("10");
const RESOURCE: Column = Column::new(
    "resource",
    "Resource",
    ColumnKind::Row(Table::Resources),
    "It stands only where this resource is rich, in any biome.",
);
const PER_HECTARE: Column = Column::new(
    "perHectare",
    "Per hectare",
    ColumnKind::Number(Scale::new(0.0, 100.0, "/ha", 2)),
    "How many stand where that resource is richest.",
)
.or("3");
const ROOM: Column = Column::new(
    "room",
    "Room",
    ColumnKind::Number(Scale::new(0.5, 30.0, "m", 1)),
    "How far it keeps from buildings, roads, fields and rivers.",
)
.or("3");
const WADES: Column = Column::new(
    "wades",
    "Wades",
    ColumnKind::Flag,
    "It grows right down to the water, where others keep off the beach.",
);
const FACES_DOWNHILL: Column = Column::new(
    "facesDownhill",
    "Faces downhill",
    ColumnKind::Flag,
    "Its front looks down the slope.",
);

pub(super) const COLUMNS: &[Column] = &[
    GENERATOR,
    KIND,
    COLOUR,
    HEIGHT,
    WEIGHT,
    habitat::WARMTH,
    habitat::RAIN,
    habitat::WETNESS,
    habitat::SLOPE,
    habitat::ELEVATION,
    RESOURCE,
    PER_HECTARE,
    ROOM,
    WADES,
    FACES_DOWNHILL,
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SpeciesKind {
    Tree,
    Bush,
    Rock,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Species {
    pub name: String,
    pub generator: String,
    pub kind: SpeciesKind,
    pub colour: Colour,
    /// The least and the greatest.
    pub heights_m: [f32; 2],
    pub weight: f32,
    pub habitat: Habitat,
    /// The resource that it marks.
    pub resource: Option<usize>,
    pub per_ha: f32,
    pub room_m: f32,
    pub wades: bool,
    pub faces_downhill: bool,
}

impl Species {
    /// The properties that each plant sets.
    pub const PROPERTIES: &[&str] = &["Height"];

    pub(super) fn read(row: Row<'_>) -> Self {
        Self {
            name: row.name(),
            generator: row.text(&GENERATOR).into(),
            kind: KINDS[row.choice(&KIND).unwrap_or_default()],
            colour: row.colour(&COLOUR),
            heights_m: row.pair(&HEIGHT).unwrap_or_default(),
            weight: row.number(&WEIGHT),
            habitat: Habitat::read(row),
            resource: row.reference(&RESOURCE),
            per_ha: row.number(&PER_HECTARE),
            room_m: row.number(&ROOM),
            wades: row.flag(&WADES),
            faces_downhill: row.flag(&FACES_DOWNHILL),
        }
    }
}
