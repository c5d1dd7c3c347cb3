//! Sites: the farms, camps and the like that stand between the towns.

use super::row::Row;
use super::{Column, ColumnKind, Scale};

/// In the order of [`WISHES`].
const WISH_NAMES: &[&str] = &["farmland", "solitude", "height", "hillside"];
const WISHES: [SiteWish; 4] = [
    SiteWish::Farmland,
    SiteWish::Solitude,
    SiteWish::Height,
    SiteWish::Hillside,
];

const WANTS: Column = Column::new(
    "wants",
    "Wants",
    ColumnKind::Choice(WISH_NAMES),
    "The land that it is scattered over. On `farmland` it has fields.",
)
.or("solitude");
const PER_KM2: Column = Column::new(
    "perKm2",
    "Per km²",
    ColumnKind::Number(Scale::new(0.0, 10.0, "/km²", 2)),
    "How many stand on such land. With 0, only those that you place.",
)
.or("0");
const BUILDINGS: Column = Column::new(
    "buildings",
    "Buildings",
    ColumnKind::Names,
    "The blueprints round its yard, the chief one first. One may be listed twice.",
)
.required();
const PROPS: Column = Column::new(
    "props",
    "Props",
    ColumnKind::Names,
    "The generators that stand between those.",
);
const MIDDLE: Column = Column::new(
    "middle",
    "In the yard",
    ColumnKind::Generator,
    "What stands in the middle of its yard.",
);
const FENCE: Column = Column::new(
    "fence",
    "Fence",
    ColumnKind::Generator,
    "What encloses it. It needs a `PolyLine`.",
);
const TITLE: Column = Column::new(
    "title",
    "Title",
    ColumnKind::Text,
    "The word that ends its name, such as Farm.",
);

pub(super) const COLUMNS: &[Column] = &[WANTS, PER_KM2, BUILDINGS, PROPS, MIDDLE, FENCE, TITLE];

/// The land that a site is scattered over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SiteWish {
    /// Level ground, not far from a town.
    Farmland,
    /// Far from every town.
    Solitude,
    /// Above the land around it.
    Height,
    /// At the foot of steep ground.
    Hillside,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SiteKind {
    pub name: String,
    pub wish: SiteWish,
    pub per_km2: f32,
    pub buildings: Vec<String>,
    pub props: Vec<String>,
    pub middle: Option<String>,
    pub fence: Option<String>,
    pub title: String,
}

impl SiteKind {
    pub(super) fn read(row: Row<'_>) -> Self {
        Self {
            name: row.name(),
            wish: WISHES[row.choice(&WANTS).unwrap_or_default()],
            per_km2: row.number(&PER_KM2),
            buildings: row.names(&BUILDINGS),
            props: row.names(&PROPS),
            middle: row.optional_text(&MIDDLE),
            fence: row.optional_text(&FENCE),
            title: row.text(&TITLE).into(),
        }
    }
}
