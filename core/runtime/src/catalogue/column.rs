//! The description of one attribute of a catalogue's rows.

use super::Table;

pub struct Column {
    /// The attribute's name.
    pub key: &'static str,
    /// Its name on screen.
    pub label: &'static str,
    pub help: &'static str,
    pub kind: ColumnKind,
    /// The text that stands in if the attribute is left out. Empty for no value.
    pub default: &'static str,
    pub is_required: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ColumnKind {
    Text,
    Colour,
    Flag,
    Number(Scale),
    /// A minimum and a maximum. One that lies at the end of the scale sets no limit.
    Span(Scale),
    /// Two different numbers: where something is absent, and where it is full.
    Ramp(Scale),
    Choice(&'static [&'static str]),
    /// The name of a row of some table.
    Row(Table),
    /// The names of some rows of a table, with commas between them.
    Rows(Table),
    /// The name of a generator.
    Generator,
    /// The path of one of the project's imported pictures.
    Picture,
    /// Names, with commas between them.
    Names,
}

/// The limits and the unit of a column's numbers.
#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    pub min: f32,
    pub max: f32,
    pub unit: &'static str,
    /// How many decimals to show. With 0, only whole numbers are valid.
    pub decimals: usize,
}

impl Scale {
    pub(super) const PERCENT: Self = Self::new(0.0, 100.0, "%", 0);
    pub(super) const FRACTION: Self = Self::new(0.0, 1.0, "", 2);
    pub(super) const PER_HECTARE: Self = Self::new(0.0, 100.0, "/ha", 1);
    pub(super) const CELSIUS: Self = Self::new(-40.0, 45.0, "°C", 1);
    pub(super) const RAIN: Self = Self::new(0.0, 3000.0, "mm", 0);

    pub(super) const fn new(min: f32, max: f32, unit: &'static str, decimals: usize) -> Self {
        Self {
            min,
            max,
            unit,
            decimals,
        }
    }
}

impl Column {
    pub(super) const fn new(
        key: &'static str,
        label: &'static str,
        kind: ColumnKind,
        help: &'static str,
    ) -> Self {
        Self {
            key,
            label,
            help,
            kind,
            default: "",
            is_required: false,
        }
    }

    pub(super) const fn or(self, default: &'static str) -> Self {
        Self { default, ..self }
    }

    pub(super) const fn required(self) -> Self {
        Self {
            is_required: true,
            ..self
        }
    }
}
