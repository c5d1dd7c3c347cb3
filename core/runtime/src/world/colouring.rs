//! What decides the ground's colours.

use crate::error::Result;
use crate::geometry::Colour;
use crate::xml::Element;
use std::ops::RangeInclusive;

/// SOLUM's five height bands, with slope and wetness on top.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Colouring {
    pub bands: [Band; 5],
    /// Steeper ground is bare rock.
    pub cliff_degrees: f32,
    /// How much greener wet ground is, and how much paler dry ground, in percent.
    pub wetness: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Band {
    /// Where it starts: 0 is the lowest land and 1 the highest.
    pub from: f32,
    pub colour: Colour,
}

/// What the designer can paint over the bands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GroundMaterial {
    Sand,
    Grass,
    Earth,
    Rock,
    Snow,
}

/// The share of each [`GroundMaterial`]. What they leave of 255 goes to the bands.
pub type GroundWeights = [u8; 5];

impl GroundMaterial {
    pub const ALL: [Self; 5] = [Self::Sand, Self::Grass, Self::Earth, Self::Rock, Self::Snow];

    pub fn name(self) -> &'static str {
        ["sand", "grass", "earth", "rock", "snow"][self as usize]
    }
}

impl Colouring {
    pub const BAND_NAMES: [&str; 5] = ["Shore", "Lowland", "Upland", "Mountain", "Snow"];
    pub const CLIFF_DEGREES: RangeInclusive<f32> = 10.0..=85.0;
    pub const USUAL_CLIFF_DEGREES: f32 = 40.0;
    pub const USUAL_WETNESS: f32 = 60.0;
    const EARTH: Colour = Colour::hex(0x8c7050);

    /// All but earth take their colour from a band.
    #[inline]
    pub fn colour_of(&self, material: GroundMaterial) -> Colour {
        if material == GroundMaterial::Earth {
            Self::EARTH
        } else {
            self.bands[material as usize].colour
        }
    }

    /// Keeps the bands in order, by stopping at the next one.
    pub fn move_band(&mut self, band: usize, from: f32) {
        let (least, most) = (
            self.bands[band.saturating_sub(1)].from,
            self.bands.get(band + 1).map_or(1.0, |it| it.from),
        );
        self.bands[band].from = ((from * 1e4).round() / 1e4).max(least).min(most);
    }

    pub fn read(element: &Element) -> Result<Self> {
        element.allow(&["cliff", "wetness"], &["Band"])?;
        let read = |band: &Element| {
            band.allow(&["from", "colour"], &[])?;
            Ok(Band {
                from: band.number_in("from", 0.0..=1.0)?,
                colour: band.colour("colour")?,
            })
        };
        let bands: Vec<Band> = element.named("Band").map(read).collect::<Result<_>>()?;
        let bands = <[Band; 5]>::try_from(bands)
            .ok()
            .filter(|bands| bands.is_sorted_by_key(|band| band.from));
        let number = |name, range, usual| {
            element
                .optional(name, |element, name| element.number_in(name, range))
                .map(|given| given.unwrap_or(usual))
        };
        Ok(Self {
            bands: bands.ok_or_else(|| {
                element.error("<Colours> needs five <Band>, from the lowest to the highest")
            })?,
            cliff_degrees: number("cliff", Self::CLIFF_DEGREES, Self::USUAL_CLIFF_DEGREES)?,
            wetness: number("wetness", 0.0..=100.0, Self::USUAL_WETNESS)?,
        })
    }

    pub fn element(&self) -> Element {
        let bands = self.bands.map(|band| {
            Element::new("Band")
                .with("from", band.from)
                .with("colour", band.colour)
        });
        Element::new("Colours")
            .with("cliff", self.cliff_degrees)
            .with("wetness", self.wetness)
            .with_children(bands)
    }
}
