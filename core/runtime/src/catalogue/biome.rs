//! Biomes: kinds of country, each with its climate, its ground, its plants and its crops.

use super::habitat::{self, Habitat, Span};
use super::row::Row;
use super::{Column, ColumnKind, Scale, Table};
use crate::geometry::Colour;

const COLOUR: Column = Column::new(
    "colour",
    "Colour",
    ColumnKind::Colour,
    "Its colour on the biome overlay.",
)
.required();
const PAINTED_WARMTH: Column = Column::new(
    "paintedWarmth",
    "Paint warmth",
    ColumnKind::Span(Scale::CELSIUS),
    "Where it is painted, the temperature is brought into this range. With none, into its \
     own.",
);
const PAINTED_RAIN: Column = Column::new(
    "paintedRain",
    "Paint rain",
    ColumnKind::Span(Scale::RAIN),
    "The same for the rain.",
);
const LOWLAND: Column = Column::new(
    "lowland",
    "Lowland",
    ColumnKind::Row(Table::Layers),
    "Its main ground, from the lowland band up.",
)
.required();
const UPLAND: Column = Column::new(
    "upland",
    "Upland",
    ColumnKind::Row(Table::Layers),
    "Its ground from the upland band up.",
);
const MOUNTAIN: Column = Column::new(
    "mountain",
    "Mountain",
    ColumnKind::Row(Table::Layers),
    "Its ground from the mountain band up.",
);
const SUMMIT: Column = Column::new(
    "summit",
    "Summit",
    ColumnKind::Row(Table::Layers),
    "Its ground from the snow band up.",
);
const SHORE: Column = Column::new(
    "shore",
    "Shore",
    ColumnKind::Row(Table::Layers),
    "Its beaches, and the sea bed.",
);
const FLATS: Column = Column::new(
    "flats",
    "Flats",
    ColumnKind::Row(Table::Layers),
    "The level shore that is barely above the sea.",
);
const DRY: Column = Column::new(
    "dry",
    "Dry patches",
    ColumnKind::Row(Table::Layers),
    "What shows where the ground is dry.",
);
const DRYNESS: Column = Column::new(
    "dryness",
    "Dryness",
    ColumnKind::Number(Scale::PERCENT),
    "How much of that shows, on average.",
)
.or("10");
const WET: Column = Column::new(
    "wet",
    "Wet patches",
    ColumnKind::Row(Table::Layers),
    "What shows in patches where the ground is wet and level.",
);
const LUSH: Column = Column::new(
    "lush",
    "Watered",
    ColumnKind::Row(Table::Layers),
    "What grows where water gathers. With none, its own ground is greener there.",
);
const FLOOR: Column = Column::new(
    "floor",
    "Under woods",
    ColumnKind::Row(Table::Layers),
    "The floor of its woods, which is otherwise a darker upland.",
);
const CLIFF: Column = Column::new(
    "cliff",
    "Cliffs",
    ColumnKind::Row(Table::Layers),
    "Its steep ground.",
);
const SCREE: Column = Column::new(
    "scree",
    "Scree",
    ColumnKind::Row(Table::Layers),
    "The loose stones in its mountains' gullies.",
);
const TRODDEN: Column = Column::new(
    "trodden",
    "Trodden",
    ColumnKind::Row(Table::Layers),
    "The ground in its towns.",
);
const GREEN_BANKS: Column = Column::new(
    "greenBanks",
    "Green banks",
    ColumnKind::Flag,
    "The wet ground beside a stream is not trodden bare in a town.",
);
const SNOW: Column = Column::new(
    "snow",
    "Snow",
    ColumnKind::Row(Table::Layers),
    "What lies on it where it is cold. With none, no snow falls.",
);
const SNOW_BELOW: Column = Column::new(
    "snowBelow",
    "Snow below",
    ColumnKind::Number(Scale::CELSIUS),
    "The temperature under which that lies.",
)
.or("0");
const SCOURED: Column = Column::new(
    "scoured",
    "Scoured",
    ColumnKind::Number(Scale::PERCENT),
    "How much of its ground the wind keeps clear of snow, short of the deepest cold.",
)
.or("0");
const WOODLAND: Column = Column::new(
    "woodland",
    "Woodland",
    ColumnKind::Number(Scale::new(0.0, 200.0, "%", 0)),
    "How wooded it is, against the world's Woodland setting.",
)
.or("100");
const BUSHES: Column = Column::new(
    "bushes",
    "Bushes",
    ColumnKind::Number(Scale::PER_HECTARE),
    "How many bushes grow in the open, on average.",
)
.or("0");
const ROCKS: Column = Column::new(
    "rocks",
    "Rocks",
    ColumnKind::Number(Scale::PER_HECTARE),
    "How many rocks lie in it, on average.",
)
.or("0");
const SPECIES: Column = Column::new(
    "species",
    "Species",
    ColumnKind::Rows(Table::Species),
    "What grows in it, besides the species that no biome lists.",
);
const CROPS: Column = Column::new(
    "crops",
    "Crops",
    ColumnKind::Rows(Table::Crops),
    "What is sown in it, besides the crops that no biome lists.",
);
const SETTLEMENT: Column = Column::new(
    "settlement",
    "Settlement",
    ColumnKind::Number(Scale::new(0.0, 200.0, "%", 0)),
    "How readily towns grow in it by themselves. At 0, none does.",
)
.or("100");

pub(super) const COLUMNS: &[Column] = &[
    COLOUR,
    habitat::WARMTH,
    habitat::RAIN,
    habitat::WETNESS,
    habitat::SLOPE,
    habitat::ELEVATION,
    PAINTED_WARMTH,
    PAINTED_RAIN,
    LOWLAND,
    UPLAND,
    MOUNTAIN,
    SUMMIT,
    SHORE,
    FLATS,
    DRY,
    DRYNESS,
    WET,
    LUSH,
    FLOOR,
    CLIFF,
    SCREE,
    TRODDEN,
    GREEN_BANKS,
    SNOW,
    SNOW_BELOW,
    SCOURED,
    WOODLAND,
    BUSHES,
    ROCKS,
    SPECIES,
    CROPS,
    SETTLEMENT,
];

/// A biome. Each `Option<usize>` is one of the catalogue's layers.
#[derive(Debug, Clone, PartialEq)]
pub struct Biome {
    pub name: String,
    pub colour: Colour,
    pub habitat: Habitat,
    pub painted_warmth_c: Span,
    pub painted_rain_mm: Span,
    pub lowland: usize,
    pub upland: Option<usize>,
    pub mountain: Option<usize>,
    pub summit: Option<usize>,
    pub shore: Option<usize>,
    pub flats: Option<usize>,
    pub dry: Option<usize>,
    /// From 0 to 1, as is `scoured`.
    pub dryness: f32,
    pub wet: Option<usize>,
    pub lush: Option<usize>,
    pub floor: Option<usize>,
    pub cliff: Option<usize>,
    pub scree: Option<usize>,
    pub trodden: Option<usize>,
    pub has_green_banks: bool,
    pub snow: Option<usize>,
    pub snow_below_c: f32,
    pub scoured: f32,
    /// A factor, as is `settlement`.
    pub woodland: f32,
    pub bushes_per_ha: f32,
    pub rocks_per_ha: f32,
    pub species: Vec<usize>,
    pub crops: Vec<usize>,
    pub settlement: f32,
}

impl Biome {
    pub(super) fn read(row: Row<'_>) -> Self {
        let habitat = Habitat::read(row);
        let span_or = |column: &Column, own: Span| match row.pair(column) {
            Some(_) => row.span(column),
            None => own,
        };
        Self {
            name: row.name(),
            colour: row.colour(&COLOUR),
            habitat,
            painted_warmth_c: span_or(&PAINTED_WARMTH, habitat.warmth_c),
            painted_rain_mm: span_or(&PAINTED_RAIN, habitat.rain_mm),
            lowland: row.reference(&LOWLAND).unwrap_or_default(),
            upland: row.reference(&UPLAND),
            mountain: row.reference(&MOUNTAIN),
            summit: row.reference(&SUMMIT),
            shore: row.reference(&SHORE),
            flats: row.reference(&FLATS),
            dry: row.reference(&DRY),
            wet: row.reference(&WET),
            lush: row.reference(&LUSH),
            floor: row.reference(&FLOOR),
            cliff: row.reference(&CLIFF),
            scree: row.reference(&SCREE),
            trodden: row.reference(&TRODDEN),
            snow: row.reference(&SNOW),

            has_green_banks: row.flag(&GREEN_BANKS),
            dryness: row.fraction(&DRYNESS),
            snow_below_c: row.number(&SNOW_BELOW),
            scoured: row.fraction(&SCOURED),
            woodland: row.fraction(&WOODLAND),
            bushes_per_ha: row.number(&BUSHES),
            rocks_per_ha: row.number(&ROCKS),
            species: row.references(&SPECIES),
            crops: row.references(&CROPS),
            settlement: row.fraction(&SETTLEMENT),
        }
    }
}
