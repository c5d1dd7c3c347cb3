//! The designer's settings for the ground's colours, as the `<Colours>` element holds them.

use crate::catalogue::GroundLayer;
use crate::error::Result;
use crate::geometry::{Colour, ValueRange};
use crate::xml::Element;
use glam::Vec3;
use std::ops::RangeInclusive;

/// Indices in [`Colouring::bands`]. The shore is the first.
pub(super) const LOWLAND: usize = 1;
pub(super) const UPLAND: usize = 2;
pub(super) const MOUNTAIN: usize = 3;
pub(super) const SNOW: usize = 4;

/// A band's start is rounded to four decimals when it is moved, which keeps the file tidy.
const BAND_ROUNDING: f32 = 1e4;
/// Land with less relief than this does not reach the higher bands, so that a plain has no snow.
const MIN_RELIEF_M: f32 = 250.0;

/// Five bands of colour by height, modified by slope and wetness. The bands follow Quintella and
/// Raposo, "SOLUM: A Library for the Creation of Dynamic 3D Worlds".
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Colouring {
    /// From the lowest to the highest, as in [`Self::BAND_NAMES`].
    pub bands: [Band; 5],
    /// Steeper ground is bare rock.
    pub cliff_degrees: f32,
    /// How much greener wet ground is, and how much paler dry ground, in percent.
    pub wetness: f32,
}

/// The ground's colour from one height up to the next band.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Band {
    /// The height at which the band starts, from 0 to 1 on the [`BandScale`].
    pub from: f32,
    pub colour: Colour,
}

/// The heights in metres that 0 and 1 stand for in [`Band::from`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BandScale {
    /// The height at 0.
    pub lowest_land_m: f32,
    /// The height difference between 0 and 1.
    pub relief_m: f32,
}

impl BandScale {
    /// Creates the scale for ground whose heights span `heights_m`.
    pub fn new(heights_m: ValueRange, sea_level_m: f32) -> Self {
        let lowest_land_m = heights_m.low.max(sea_level_m);
        let relief_m = (heights_m.high - lowest_land_m).max(MIN_RELIEF_M);
        Self {
            lowest_land_m,
            relief_m,
        }
    }

    /// Converts a height in metres to the scale: 0 at the lowest land, and 1 at `relief_m` above
    /// it.
    #[inline]
    pub fn altitude(self, height_m: f32) -> f32 {
        (height_m - self.lowest_land_m) / self.relief_m
    }
}

impl Colouring {
    pub const BAND_NAMES: [&str; 5] = ["Shore", "Lowland", "Upland", "Mountain", "Snow"];
    /// The values that `cliff_degrees` may take.
    pub const CLIFF_DEGREES: RangeInclusive<f32> = 10.0..=85.0;
    pub const DEFAULT_CLIFF_DEGREES: f32 = 40.0;
    pub const DEFAULT_WETNESS: f32 = 60.0;

    /// Returns a ground layer's colour, in sRGB from 0 to 1: its own, or its height band's.
    pub fn colour_of(&self, layer: &GroundLayer) -> Vec3 {
        match layer.band.map(|band| self.bands[band].colour.unit()) {
            Some(band) if layer.band_share == 1.0 => band,
            Some(band) => layer.colour.unit().lerp(band, layer.band_share),
            None => layer.colour.unit(),
        }
    }

    /// Moves the start of a band. It stops at its neighbours, so that the bands stay in order.
    pub fn move_band(&mut self, band: usize, from: f32) {
        let min = self.bands[band.saturating_sub(1)].from;
        let max = self.bands.get(band + 1).map_or(1.0, |next| next.from);
        let rounded = (from * BAND_ROUNDING).round() / BAND_ROUNDING;
        self.bands[band].from = rounded.max(min).min(max);
    }

    /// Reads a `<Colours>` element.
    pub fn read(element: &Element) -> Result<Self> {
        element.reject_unknown(&["cliff", "wetness"], &["Band"])?;
        Ok(Self {
            bands: read_bands(element)?,
            cliff_degrees: element.number_in_or(
                "cliff",
                Self::CLIFF_DEGREES,
                Self::DEFAULT_CLIFF_DEGREES,
            )?,
            wetness: element.number_in_or("wetness", 0.0..=100.0, Self::DEFAULT_WETNESS)?,
        })
    }

    /// Builds the `<Colours>` element that [`Self::read`] reads.
    pub fn element(&self) -> Element {
        let mut colours = Element::new("Colours")
            .with("cliff", self.cliff_degrees)
            .with("wetness", self.wetness);
        for band in self.bands {
            colours.push(
                Element::new("Band")
                    .with("from", band.from)
                    .with("colour", band.colour),
            );
        }
        colours
    }
}

fn read_bands(colours: &Element) -> Result<[Band; 5]> {
    let mut bands = Vec::new();
    for element in colours.named("Band") {
        element.reject_unknown(&["from", "colour"], &[])?;
        bands.push(Band {
            from: element.number_in("from", 0.0..=1.0)?,
            colour: element.colour("colour")?,
        });
    }

    match <[Band; 5]>::try_from(bands) {
        Ok(bands) if bands.is_sorted_by_key(|band| band.from) => Ok(bands),
        _ => Err(colours
            .error("<Colours> needs exactly five <Band> elements, in order of increasing `from`")),
    }
}
