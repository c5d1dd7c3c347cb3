//! Species: the trees, bushes, rocks and ground cover that are scattered over the land.

use super::habitat::{self, Habitat};
use super::row::Row;
use super::{Column, ColumnKind, Scale, Table};
use crate::geometry::Colour;

const KINDS: [SpeciesKind; 4] = [
    SpeciesKind::Tree,
    SpeciesKind::Bush,
    SpeciesKind::Rock,
    SpeciesKind::Cover,
];
const KIND_NAMES: &[&str] = &["tree", "bush", "rock", "cover"];

const SYMBOLS: [TreeSymbol; 3] = [TreeSymbol::Round, TreeSymbol::Spire, TreeSymbol::Palm];
const SYMBOL_NAMES: &[&str] = &["round", "spire", "palm"];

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
    "Trees stand in woods, by fresh water, and here and there. A biome says how many bushes and \
     rocks it has. Cover, such as grass, is drawn only near the eye.",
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
const GROWS_ON: Column = Column::new(
    "growsOn",
    "Grows on",
    ColumnKind::Rows(Table::Layers),
    "The ground layers that cover grows on, with their shades. With none, it grows on all.",
);
const SOWN_AS: Column = Column::new(
    "sownAs",
    "Sown as",
    ColumnKind::Rows(Table::Crops),
    "This cover stands in the fields of these crops, and nowhere else.",
);
const SYMBOL: Column = Column::new(
    "symbol",
    "Map symbol",
    ColumnKind::Choice(SYMBOL_NAMES),
    "How a printed map draws a wood of this tree.",
)
.or("round");
const PER_SQUARE_METRE: Column = Column::new(
    "perM2",
    "Per m²",
    ColumnKind::Number(Scale::new(0.0, 8.0, "/m²", 3)),
    "How thickly cover grows where it does best.",
)
.or("1");
const PATCHINESS: Column = Column::new(
    "patchiness",
    "Patchiness",
    ColumnKind::Number(Scale::PERCENT),
    "How much of the ground lies between the drifts of this cover.",
)
.or("30");
const TAKES_GROUND_COLOUR: Column = Column::new(
    "groundColour",
    "Ground's colour",
    ColumnKind::Flag,
    "This cover is tinted with the ground under it, so its own materials should be white.",
);
const WATERSIDE: Column = Column::new(
    "waterside",
    "Waterside",
    ColumnKind::Flag,
    "This cover keeps to the banks of rivers and lakes.",
);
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
    SYMBOL,
    GROWS_ON,
    SOWN_AS,
    PER_SQUARE_METRE,
    PATCHINESS,
    TAKES_GROUND_COLOUR,
    WATERSIDE,
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SpeciesKind {
    Tree,
    Bush,
    Rock,
    Cover,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TreeSymbol {
    Round,
    Spire,
    Palm,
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
    pub symbol: TreeSymbol,
    /// The rest is for cover. These are indices of layers, and of crops.
    pub grows_on: Vec<usize>,
    pub sown_as: Vec<usize>,
    pub per_m2: f32,
    /// From 0 to 1.
    pub patchiness: f32,
    pub takes_ground_colour: bool,
    pub is_waterside: bool,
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
            symbol: SYMBOLS[row.choice(&SYMBOL).unwrap_or_default()],
            sown_as: row.references(&SOWN_AS),
            grows_on: row.references(&GROWS_ON),
            per_m2: row.number(&PER_SQUARE_METRE),
            patchiness: row.fraction(&PATCHINESS),
            takes_ground_colour: row.flag(&TAKES_GROUND_COLOUR),
            is_waterside: row.flag(&WATERSIDE),
        }
    }
}
