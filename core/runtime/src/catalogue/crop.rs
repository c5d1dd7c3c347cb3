//! Crops: what the fields around a town are sown with.

use super::row::Row;
use super::{Column, ColumnKind, Scale};
use crate::geometry::Colour;
use crate::patterns::Pattern;

const COLOUR: Column = Column::new(
    "colour",
    "Colour",
    ColumnKind::Colour,
    "The colour of its fields.",
)
.required();
const WEIGHT: Column = Column::new(
    "weight",
    "Weight",
    ColumnKind::Number(Scale::new(0.0, 100.0, "", 0)),
    "How common it is, against the others that suit a field.",
)
.or("1");
const IN_SNOW: Column = Column::new(
    "inSnow",
    "In snow",
    ColumnKind::Flag,
    "It is sown only where snow lies, and no other crop is.",
);

const PATTERN: Column = Column::new(
    "pattern",
    "Pattern",
    ColumnKind::Choice(Pattern::GROUND_NAMES),
    "The texture of its fields.",
);

pub(super) const COLUMNS: &[Column] = &[COLOUR, WEIGHT, IN_SNOW, PATTERN];

#[derive(Debug, Clone, PartialEq)]
pub struct Crop {
    pub name: String,
    pub colour: Colour,
    pub weight: usize,
    pub is_in_snow: bool,
    pub pattern: Option<Pattern>,
}

impl Crop {
    pub(super) fn read(row: Row<'_>) -> Self {
        Self {
            name: row.name(),
            colour: row.colour(&COLOUR),
            weight: row.number(&WEIGHT) as usize,
            is_in_snow: row.flag(&IN_SNOW),
            pattern: Pattern::named(row.text(&PATTERN)),
        }
    }
}
