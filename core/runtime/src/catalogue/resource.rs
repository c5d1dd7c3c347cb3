//! Resources, and the deposits in which they occur by nature.

use super::row::Row;
use super::{Column, ColumnKind, Scale, Table};
use crate::geometry::{Colour, Ramp};

const COLOUR: Column = Column::new(
    "colour",
    "Colour",
    ColumnKind::Colour,
    "Its colour on the resource map.",
)
.required();
const ABOUT: Column = Column::new(
    "about",
    "About",
    ColumnKind::Text,
    "A sentence that the editor shows beside its brush.",
);
const WOODS: Column = Column::new(
    "woods",
    "Is woods",
    ColumnKind::Flag,
    "Trees grow where it is rich, and the Woodland setting and the biomes make more or less \
     of it.",
);
const STAIN: Column = Column::new(
    "stain",
    "Shows as",
    ColumnKind::Row(Table::Layers),
    "The layer that shows in patches where it is rich. With none, the ground takes the \
     resource's colour.",
);
const STAIN_OPACITY: Column = Column::new(
    "stainOpacity",
    "Opacity",
    ColumnKind::Number(Scale::PERCENT),
    "How strongly it shows on the ground.",
)
.or("0");
const STAIN_DENSITY: Column = Column::new(
    "stainDensity",
    "Shows from",
    ColumnKind::Ramp(Scale::FRACTION),
    "The densities at which it starts to show, and shows in full.",
)
.or("0.35 1");
const FAVOUR: Column = Column::new(
    "favour",
    "Favour",
    ColumnKind::Number(Scale::new(0.0, 10.0, "", 2)),
    "Builders take the resource whose density times this is highest. At 0, nothing is built \
     of it.",
)
.or("1.4");
const FALLBACK: Column = Column::new(
    "fallback",
    "Fallback",
    ColumnKind::Number(Scale::FRACTION),
    "The least that it scores with builders. The highest is used where nothing is near.",
)
.or("0");
const LIKE: Column = Column::new(
    "like",
    "Built like",
    ColumnKind::Row(Table::Resources),
    "Where a style has no finish or block for this resource, it uses those for that one.",
);
const TINTS: Column = Column::new(
    "tints",
    "Tints",
    ColumnKind::Names,
    "The parts, such as `Wall`, that take the resource's colour in a style with no finish for \
     it.",
);
const ROOF: Column = Column::new(
    "roof",
    "Roofs on map",
    ColumnKind::Colour,
    "The colour of its buildings on the map, which is otherwise the resource's.",
);

pub(super) const RESOURCE_COLUMNS: &[Column] = &[
    COLOUR,
    ABOUT,
    WOODS,
    STAIN,
    STAIN_OPACITY,
    STAIN_DENSITY,
    FAVOUR,
    FALLBACK,
    LIKE,
    TINTS,
    ROOF,
];

const RESOURCE: Column = Column::new(
    "resource",
    "Resource",
    ColumnKind::Row(Table::Resources),
    "What it is a deposit of.",
)
.required();
const RICHNESS: Column = Column::new(
    "richness",
    "Richness",
    ColumnKind::Number(Scale::PERCENT),
    "Its density where every condition is met.",
)
.or("100");
const NOISE: Column = Column::new(
    "noise",
    "Rarity",
    ColumnKind::Ramp(Scale::new(-1.0, 1.0, "", 2)),
    "Makes it patchy. Noise runs from about -0.5 to 0.5; it starts at the first value, and is \
     full at the second.",
);
const PATCH: Column = Column::new(
    "patch",
    "Patch size",
    ColumnKind::Number(Scale::new(20.0, 20_000.0, "m", 0)),
    "The distance between its patches.",
)
.or("500");
const PATCHES_ACROSS: Column = Column::new(
    "patchesAcross",
    "Patches across",
    ColumnKind::Number(Scale::new(0.0, 100.0, "", 1)),
    "Above 0, this many patches span the world, in place of a fixed size. The world counts as \
     2 to 12 km wide.",
)
.or("0");
const OCTAVES: Column = Column::new(
    "octaves",
    "Raggedness",
    ColumnKind::Number(Scale::new(1.0, 6.0, "", 0)),
    "The number of scales in the patches' edges.",
)
.or("2");
const HILLSIDES: Column = Column::new(
    "hillsides",
    "Hillsides",
    ColumnKind::Number(Scale::FRACTION),
    "What sloping ground adds to the noise.",
)
.or("0");
const ALTITUDE: Column = Column::new(
    "altitude",
    "Altitude",
    ColumnKind::Ramp(Scale::new(-1.0, 2.0, "", 2)),
    "Where it is absent, and where it is full, from 0 at the lowest land to 1 at the highest.",
);
const ELEVATION: Column = Column::new(
    "elevation",
    "Elevation",
    ColumnKind::Ramp(Scale::new(0.0, 9000.0, "m", 0)),
    "The same, by the height above the sea.",
);
const GRADIENT: Column = Column::new(
    "gradient",
    "Gradient",
    ColumnKind::Ramp(Scale::new(0.0, 3.0, "", 2)),
    "The same, by the slope as rise over run.",
);
const WATER: Column = Column::new(
    "water",
    "From water",
    ColumnKind::Ramp(Scale::new(0.0, 5000.0, "m", 0)),
    "The same, by the distance from a river or a lake.",
);

pub(super) const DEPOSIT_COLUMNS: &[Column] = &[
    RESOURCE,
    RICHNESS,
    NOISE,
    PATCH,
    PATCHES_ACROSS,
    OCTAVES,
    HILLSIDES,
    ALTITUDE,
    ELEVATION,
    GRADIENT,
    WATER,
];

#[derive(Debug, Clone, PartialEq)]
pub struct Resource {
    pub name: String,
    pub colour: Colour,
    pub about: String,
    pub is_woods: bool,
    /// The layer that shows it on the ground.
    pub stain: Option<usize>,
    /// From 0 to 1.
    pub stain_opacity: f32,
    pub stain_by_density: Option<Ramp>,
    pub favour: f32,
    pub fallback: f32,
    /// The resource whose finishes and blocks stand in for its own.
    pub like: Option<usize>,
    /// The parts of a building that take its colour.
    pub tinted_parts: Vec<String>,
    pub roof_colour: Colour,
}

impl Resource {
    pub(super) fn read(row: Row<'_>) -> Self {
        Self {
            name: row.name(),
            colour: row.colour(&COLOUR),
            about: row.text(&ABOUT).into(),
            is_woods: row.flag(&WOODS),
            stain: row.reference(&STAIN),
            stain_opacity: row.fraction(&STAIN_OPACITY),
            stain_by_density: row.ramp(&STAIN_DENSITY),
            favour: row.number(&FAVOUR),
            fallback: row.number(&FALLBACK),
            like: row.reference(&LIKE),
            tinted_parts: row.names(&TINTS),
            roof_colour: row.optional_colour(&ROOF).unwrap_or(row.colour(&COLOUR)),
        }
    }
}

/// One way in which a resource occurs. Its density is the product of the ramps that it has.
#[derive(Debug, Clone, PartialEq)]
pub struct Deposit {
    pub resource: usize,
    /// From 0 to 1.
    pub richness: f32,
    pub by_noise: Option<Ramp>,
    pub patch_m: f32,
    pub patches_across: f32,
    pub octaves: u32,
    pub hillside_bias: f32,
    pub by_altitude: Option<Ramp>,
    pub by_elevation_m: Option<Ramp>,
    pub by_slope: Option<Ramp>,
    pub by_water_distance_m: Option<Ramp>,
}

impl Deposit {
    pub(super) fn read(row: Row<'_>) -> Self {
        Self {
            resource: row.reference(&RESOURCE).unwrap_or_default(),
            richness: row.fraction(&RICHNESS),
            by_noise: row.ramp(&NOISE),
            patch_m: row.number(&PATCH),
            patches_across: row.number(&PATCHES_ACROSS),
            octaves: row.number(&OCTAVES) as u32,
            hillside_bias: row.number(&HILLSIDES),
            by_altitude: row.ramp(&ALTITUDE),
            by_elevation_m: row.ramp(&ELEVATION),
            by_slope: row.ramp(&GRADIENT),
            by_water_distance_m: row.ramp(&WATER),
        }
    }
}
