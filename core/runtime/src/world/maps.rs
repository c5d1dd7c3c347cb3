//! The maps of a built world that follow its catalogue and its climate, and `maps.bin`, which holds
//! them as lists of PNG images.

use super::binary::{Reader, Writer};
use super::picture;
use crate::catalogue::Catalogue;
use crate::error::{Error, Result};
use crate::geometry::{Grid, Key, lerp};
use glam::Vec2;
use std::sync::Arc;

pub(super) const FILE: &str = "maps.bin";
const KIND: &str = "maps";
const VERSION: u16 = 1;

/// One value from 0 to 255 over the whole world, at its own resolution.
pub type Plane = Arc<Grid<u8>>;

/// Returns a plane with one value everywhere.
pub fn uniform_plane(value: u8) -> Plane {
    Grid::filled(2, 2, value).into()
}

/// The quantity that 0 and 255 stand for in a plane.
#[derive(Clone, Copy)]
pub struct PlaneScale {
    pub at_0: f32,
    pub at_255: f32,
}

impl PlaneScale {
    pub const TEMPERATURE_C: Self = Self {
        at_0: -40.0,
        at_255: 45.0,
    };
    pub const RAIN_MM: Self = Self {
        at_0: 0.0,
        at_255: 3060.0,
    };

    /// Returns the nearest byte to a quantity.
    #[inline]
    pub fn encode(self, quantity: f32) -> u8 {
        ((quantity - self.at_0) / (self.at_255 - self.at_0) * 255.0 + 0.5) as u8
    }

    /// Returns the quantity at a position from 0 to 1 across the world.
    #[inline]
    pub fn at(self, plane: &Grid<u8>, fraction: Vec2) -> f32 {
        lerp(self.at_0, self.at_255, plane.unit_at(fraction))
    }
}

/// Each list has a plane for each row of one of the catalogue's tables.
#[derive(Debug, Clone, PartialEq)]
pub struct Maps {
    /// The density of each resource.
    pub resources: Vec<Plane>,
    /// How much each resource shows on the ground.
    pub stains: Vec<Plane>,
    /// The designer's paint, in each ground layer.
    pub paint: Vec<Plane>,
    /// The weight of each biome. They add up to about 255.
    pub biomes: Vec<Plane>,
    /// See [`PlaneScale`].
    pub temperature: Plane,
    pub rain: Plane,
    /// The designer's tree paint: 0 clears, 128 leaves, and 255 plants. See [`painted_density`].
    pub planting: Plane,
}

/// In a layer that scales a density: unpainted. Paint above this raises the density, to its maximum
/// at 255. Paint below it lowers the density, to none at 0.
pub const NATURAL_DENSITY: u8 = 128;

/// Applies the designer's paint to a natural density. All three run from 0 to 255.
#[inline]
pub fn painted_density(natural: f32, paint: f32) -> f32 {
    const MAX_DENSITY: f32 = u8::MAX as f32;
    const UNPAINTED: f32 = NATURAL_DENSITY as f32;

    let change = paint - UNPAINTED;
    if change > 0.0 {
        lerp(natural, MAX_DENSITY, change / (MAX_DENSITY - UNPAINTED))
    } else {
        natural * (1.0 + change / UNPAINTED)
    }
}

impl Maps {
    pub(super) const LIST_COUNT: usize = 7;

    pub(super) fn lists(&self) -> [&[Plane]; Self::LIST_COUNT] {
        let one = std::slice::from_ref;
        [
            &self.resources,
            &self.stains,
            &self.paint,
            &self.biomes,
            one(&self.temperature),
            one(&self.rain),
            one(&self.planting),
        ]
    }

    /// Returns whether the planes that colour the ground are the same in both.
    pub fn colours_like(&self, other: &Self) -> bool {
        self.stains == other.stains
            && self.paint == other.paint
            && self.biomes == other.biomes
            && self.temperature == other.temperature
            && self.rain == other.rain
    }

    /// Fails unless there is a plane for each of a catalogue's rows.
    pub(super) fn check_fit(&self, catalogue: &Catalogue) -> Result<()> {
        if self.resources.len() == catalogue.resources.len()
            && self.stains.len() == catalogue.resources.len()
            && self.paint.len() == catalogue.layers.len()
            && self.biomes.len() == catalogue.biomes.len()
        {
            return Ok(());
        }
        let message = "does not fit the catalogue in world.xml; build the world again";
        Err(Error::invalid(FILE, message))
    }

    /// Hashes the values of all the planes.
    pub(super) fn fingerprint(&self) -> Key {
        let planes = self.lists().into_iter().flatten();
        planes.fold(Key::default(), |key, plane| {
            key.with(plane.width() as u64).bytes(plane.cells())
        })
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>> {
        let mut writer = Writer::with_header(KIND, VERSION);
        for planes in self.lists() {
            writer.count(planes.len());
            for plane in planes {
                writer.blob(&picture::encode(plane)?);
            }
        }
        Ok(writer.finish())
    }

    pub(super) fn decode(file: &str, bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::open(file, bytes, KIND, VERSION)?;
        let maps = Self::from_lists(&reader.damaged(), || {
            reader.list(|reader| Ok(picture::decode(file, reader.blob()?)?.into()))
        })?;
        reader.finish()?;
        Ok(maps)
    }

    /// Takes the lists in the order of [`Self::lists`]. `damaged` is the error if one is missing.
    pub(super) fn from_lists(
        damaged: &Error,
        mut next_list: impl FnMut() -> Result<Vec<Plane>>,
    ) -> Result<Self> {
        let only = |mut planes: Vec<Plane>| planes.pop().ok_or_else(|| damaged.clone());
        Ok(Self {
            resources: next_list()?,
            stains: next_list()?,
            paint: next_list()?,
            biomes: next_list()?,
            temperature: only(next_list()?)?,
            rain: only(next_list()?)?,
            planting: only(next_list()?)?,
        })
    }
}
