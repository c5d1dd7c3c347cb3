//! The classes of road, from a track to a highway.

use super::row::Row;
use super::{Column, ColumnKind, Scale};

const WIDTH: Column = Column::new(
    "width",
    "Width",
    ColumnKind::Number(Scale::new(2.0, 30.0, "m", 1)),
    "From verge to verge.",
)
.required();
const FROM: Column = Column::new(
    "from",
    "From radius",
    ColumnKind::Number(Scale::new(0.0, 1500.0, "m", 0)),
    "It joins two towns that both have this radius.",
)
.or("0");
const PAVED: Column = Column::new(
    "paved",
    "Paved",
    ColumnKind::Flag,
    "It is built as a street is.",
);

pub(super) const COLUMNS: &[Column] = &[WIDTH, FROM, PAVED];

#[derive(Debug, Clone, PartialEq)]
pub struct RoadClass {
    pub name: String,
    pub width_m: f32,
    pub from_radius_m: f32,
    pub is_paved: bool,
}

impl RoadClass {
    pub(super) fn read(row: Row<'_>) -> Self {
        Self {
            name: row.name(),
            width_m: row.number(&WIDTH),
            from_radius_m: row.number(&FROM),
            is_paved: row.flag(&PAVED),
        }
    }
}
