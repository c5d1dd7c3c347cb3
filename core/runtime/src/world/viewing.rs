//! The `<Viewing>` settings: the time of day, and when each level of detail is shown.

use crate::error::Result;
use crate::xml::Element;
use std::ops::RangeInclusive;

/// The attribute for each of [`Viewing::switches_px`].
const SWITCH_ATTRIBUTES: [&str; 3] = ["level1", "level2", "level3"];
const SWITCH_RANGE_PX: RangeInclusive<f32> = 1.0..=2000.0;
const HOUR_RANGE: RangeInclusive<f32> = 0.0..=24.0;
const BUDGET_RANGE: RangeInclusive<f32> = 1e4..=8e6;

/// How the designer wants the world to be seen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Viewing {
    /// The time of day, from 0 to 24.
    pub hour: f32,
    /// The sizes on screen below which an object is drawn at level of detail 1, 2 and 3.
    pub switches_px: [f32; 3],
    /// The maximum number of triangles in a view, not counting the ground's.
    pub budget: f32,
}

impl Viewing {
    pub const DEFAULT: Self = Self {
        hour: 16.0,
        switches_px: [90.0, 30.0, 12.0],
        budget: 3e6,
    };

    /// Returns the level of detail for an object that is `size_px` pixels high on screen.
    #[inline]
    pub fn level_for(&self, size_px: f32) -> u8 {
        self.switches_px
            .iter()
            .filter(|&&switch_px| size_px < switch_px)
            .count() as u8
    }

    /// Reads the `<Viewing>` child of `parent`. Whatever is left out takes its default.
    pub fn read(parent: &Element) -> Result<Self> {
        let mut viewing = Self::DEFAULT;
        let Some(element) = parent.optional_child("Viewing")? else {
            return Ok(viewing);
        };
        element.allow_attributes(&[&["hour", "budget"], &SWITCH_ATTRIBUTES])?;

        viewing.hour = element.number_in_or("hour", HOUR_RANGE, viewing.hour)?;
        for (name, switch_px) in SWITCH_ATTRIBUTES.iter().zip(&mut viewing.switches_px) {
            *switch_px = element.number_in_or(name, SWITCH_RANGE_PX, *switch_px)?;
        }
        viewing.budget = element.number_in_or("budget", BUDGET_RANGE, viewing.budget)?;
        Ok(viewing)
    }

    /// Builds the `<Viewing>` element that [`Self::read`] reads.
    pub fn element(&self) -> Element {
        let mut element = Element::new("Viewing")
            .with("hour", self.hour)
            .with("budget", self.budget);
        for (name, switch_px) in SWITCH_ATTRIBUTES.iter().zip(self.switches_px) {
            element.set(name, switch_px);
        }
        element
    }
}
