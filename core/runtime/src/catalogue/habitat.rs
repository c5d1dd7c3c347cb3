//! The ranges of climate and ground in which a biome or a species occurs. Every range has soft
//! ends, so that neighbours blend.

use super::row::Row;
use super::{Column, ColumnKind, Scale};
use crate::geometry::smoothstep;

pub(super) const WARMTH: Column = Column::new(
    "warmth",
    "Warmth",
    ColumnKind::Span(Scale::CELSIUS),
    "The year's mean temperature.",
);
pub(super) const RAIN: Column = Column::new(
    "rain",
    "Rain",
    ColumnKind::Span(Scale::RAIN),
    "The year's rain.",
);
pub(super) const WETNESS: Column = Column::new(
    "wetness",
    "Wetness",
    ColumnKind::Span(Scale::PERCENT),
    "How wet the ground is: 0 on a ridge, 40 on a plain, and 100 on a river's bank.",
);
pub(super) const SLOPE: Column = Column::new(
    "slope",
    "Slope",
    ColumnKind::Span(Scale::new(0.0, 90.0, "°", 1)),
    "The slope of the ground.",
);
pub(super) const ELEVATION: Column = Column::new(
    "elevation",
    "Elevation",
    ColumnKind::Span(Scale::new(0.0, 9000.0, "m", 0)),
    "The height above the sea.",
);

/// How far to each side of its end a range fades. The last three grow with the value at the end.
const WARMTH_FADE_C: f32 = 1.5;
const WETNESS_FADE_PERCENT: f32 = 10.0;
const RAIN_FADE: f32 = 0.12;
const SLOPE_FADE: f32 = 0.3;
const ELEVATION_FADE: f32 = 0.35;
const MIN_FADE: f32 = 0.3;

/// The values from `min` to `max`, either of which may be infinite.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Span {
    pub min: f32,
    pub max: f32,
}

impl Span {
    pub const ANY: Self = Self {
        min: f32::NEG_INFINITY,
        max: f32::INFINITY,
    };

    pub fn clamp(self, value: f32) -> f32 {
        value.clamp(self.min, self.max)
    }

    /// Returns 1 well inside the span, and 0 well outside. `fade` gives the half-width of an end.
    #[inline]
    fn fit(self, value: f32, fade: impl Fn(f32) -> f32) -> f32 {
        let mut fit = 1.0;
        if self.min.is_finite() {
            fit *= smoothstep(self.min - fade(self.min), self.min + fade(self.min), value);
        }
        if self.max.is_finite() {
            fit *= smoothstep(self.max + fade(self.max), self.max - fade(self.max), value);
        }
        fit
    }
}

/// The climate and the ground at one place.
#[derive(Debug, Clone, Copy, Default)]
pub struct Conditions {
    pub warmth_c: f32,
    pub rain_mm: f32,
    pub wetness_percent: f32,
    pub slope_degrees: f32,
    pub elevation_m: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Habitat {
    pub warmth_c: Span,
    pub rain_mm: Span,
    pub wetness_percent: Span,
    pub slope_degrees: Span,
    pub elevation_m: Span,
}

impl Habitat {
    pub const ANYWHERE: Self = Self {
        warmth_c: Span::ANY,
        rain_mm: Span::ANY,
        wetness_percent: Span::ANY,
        slope_degrees: Span::ANY,
        elevation_m: Span::ANY,
    };

    pub(super) fn read(row: Row<'_>) -> Self {
        Self {
            warmth_c: row.span(&WARMTH),
            rain_mm: row.span(&RAIN),
            wetness_percent: row.span(&WETNESS),
            slope_degrees: row.span(&SLOPE),
            elevation_m: row.span(&ELEVATION),
        }
    }

    /// Returns how well a place suits the habitat, from 0 to 1.
    #[inline]
    pub fn fit(&self, here: &Conditions) -> f32 {
        let relative = |fraction: f32| move |end: f32| (fraction * end).max(MIN_FADE);
        self.warmth_c.fit(here.warmth_c, |_| WARMTH_FADE_C)
            * self.rain_mm.fit(here.rain_mm, relative(RAIN_FADE))
            * self
                .wetness_percent
                .fit(here.wetness_percent, |_| WETNESS_FADE_PERCENT)
            * self
                .slope_degrees
                .fit(here.slope_degrees, relative(SLOPE_FADE))
            * self
                .elevation_m
                .fit(here.elevation_m, relative(ELEVATION_FADE))
    }
}
