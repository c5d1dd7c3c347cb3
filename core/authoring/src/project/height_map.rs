//! A height map that the designer imported, and the settings that turn its samples into land.

use super::{HeightSource, Parameter};
use crate::import::{Encoding, Heights, ReadOptions};
use glam::{BVec2, DVec2};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Key, ValueRange};

/// The valid values of [`HeightMap::cell_aspect_ratio`].
pub(crate) const CELL_SHAPE_RANGE: RangeInclusive<f32> = 0.001..=1000.0;

/// The maximum value in an 8-bit map, whose few grey levels show as terraces.
const EIGHT_BIT_FULL_SCALE: f32 = 255.0;

/// The directions in which a height map is mirrored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Flips {
    pub east_west: bool,
    pub north_south: bool,
}

/// An imported height map, which replaces the procedurally generated terrain.
#[derive(Debug, Clone)]
pub struct HeightMap {
    pub source: HeightSource,
    /// The samples that were read from the file.
    pub heights: Arc<Heights>,
    /// The height of the lowest sample.
    pub low_m: f32,
    /// The height of the highest sample.
    pub high_m: f32,
    /// A cell's depth divided by its width.
    pub cell_aspect_ratio: f32,
    /// How much synthetic fine detail is added to the slopes, in percent.
    pub detail: f32,
    pub flips: Flips,
    /// Whether to smooth the steps between the grey levels of an 8-bit map.
    pub smooths_terraces: bool,
    /// A hash of the files' bytes.
    pub(crate) checksum: Key,
}

/// The samples are derived from the file and the options, so they are not compared.
impl PartialEq for HeightMap {
    fn eq(&self, other: &Self) -> bool {
        self.hash(Key::default()) == other.hash(Key::default())
            && self.source.file.name == other.source.file.name
    }
}

impl HeightMap {
    pub const LOWEST: Parameter<Self> = Parameter {
        key: "lowest",
        label: "Lowest",
        unit: "m",
        help: "The height of the map's lowest sample.",
        default: 0.0,
        range: -20_000.0..=20_000.0,
        decimals: 1,
        field: |map| &mut map.low_m,
    };

    pub const HIGHEST: Parameter<Self> = Parameter {
        key: "highest",
        label: "Highest",
        unit: "m",
        help: "The height of the map's highest sample.",
        default: 400.0,
        range: -20_000.0..=20_000.0,
        decimals: 1,
        field: |map| &mut map.high_m,
    };

    pub const DETAIL: Parameter<Self> = Parameter {
        key: "detail",
        label: "Added detail",
        unit: "%",
        help: "Invents crags on the slopes, at sizes too small for the map to hold.",
        default: 0.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |map| &mut map.detail,
    };

    pub const PARAMETERS: &[Parameter<Self>] = &[Self::LOWEST, Self::HIGHEST, Self::DETAIL];

    /// Imports a height map's file or folder of tiles. The caller must then set `low_m` and `high_m`.
    pub fn from_file(path: &Path, options: ReadOptions) -> Result<Self> {
        Self::decode(
            &path.display().to_string(),
            HeightSource::import(path)?,
            options,
        )
    }

    /// Decodes a height map whose files are already in memory. See [`Self::from_file`].
    pub fn from_source(source: HeightSource, options: ReadOptions) -> Result<Self> {
        let name = source.name().to_owned();
        Self::decode(&name, source, options)
    }

    /// Reads the samples. Error messages refer to the files as `shown_name`.
    pub(super) fn decode(
        shown_name: &str,
        source: HeightSource,
        options: ReadOptions,
    ) -> Result<Self> {
        let mut heights = source.read(shown_name, options)?;
        // A file that format 1 read correctly needs no special treatment from here on.
        heights.options.as_format_1 &= !heights.misreadings.is_empty();
        Ok(Self {
            heights: heights.into(),
            checksum: source.checksum(),
            source,
            low_m: 0.0,
            high_m: 0.0,
            cell_aspect_ratio: 1.0,
            detail: 0.0,
            flips: Flips::default(),
            smooths_terraces: true,
        })
    }

    /// Returns the imported file's name, without its folder.
    pub fn file_name(&self) -> &str {
        self.source.name()
    }

    /// Returns the longitude and the latitude of a place, from 0 to 1 across the world, if the file
    /// says where it lies on the Earth.
    pub fn degrees_at(&self, place: DVec2) -> Option<DVec2> {
        let is_flipped = BVec2::new(self.flips.east_west, self.flips.north_south);
        self.heights
            .degrees_at(DVec2::select(is_flipped, 1.0 - place, place))
    }

    /// Says what is wrong with the land, if it is kept as format 1 misread it.
    pub fn misreading(&self) -> Option<String> {
        let mistakes = self.heights.misreadings.iter().map(ToString::to_string);
        self.heights
            .options
            .as_format_1
            .then(|| Vec::from_iter(mistakes).join(", and "))
    }

    /// Returns the height of one grey level, or `None` if the map has more than 8 bits or at most
    /// two levels.
    pub fn terrace_m(&self) -> Option<f32> {
        let full_scale = self.heights.full_scale?;
        let levels = self.heights.range.high - self.heights.range.low;
        if full_scale <= EIGHT_BIT_FULL_SCALE && levels > 1.0 {
            Some((self.high_m - self.low_m).abs() / levels)
        } else {
            None
        }
    }

    /// Returns the heights that black and white stand for, in a map of grey levels.
    pub fn black_and_white_m(&self) -> [f32; 2] {
        let ValueRange { low, high } = self.heights.range;
        let level_m = (self.high_m - self.low_m) / (high - low).max(1.0);
        let white = self.heights.full_scale.unwrap_or(high);
        [0.0, white].map(|value| self.low_m + (value - low) * level_m)
    }

    /// Returns how the file's values encode heights.
    pub(super) fn encoding(&self) -> Encoding {
        self.heights.options.encoding.unwrap_or(Encoding::Grey)
    }

    /// Mixes the file's contents and every setting into `key`. Projects store the result with their
    /// saved terrain, so the order of these steps must not change.
    pub(super) fn hash(&self, key: Key) -> Key {
        let mut key = key
            .with(self.checksum.0)
            .with(self.cell_aspect_ratio.to_bits().into())
            .label(self.encoding().name());

        if let Some(raw_size) = self.heights.options.raw_size {
            key = hash_numbers(key, &raw_size);
        }
        if let Some(crop) = self.heights.options.crop {
            key = hash_numbers(key, &crop);
        }
        if let Some(unit) = self.heights.options.height_unit {
            key = key.label(unit.name());
        }
        if !self.heights.misreadings.is_empty() && !self.heights.options.as_format_1 {
            key = key.label("corrected");
        }
        key = key.with(self.flips.east_west.into());
        key = key.with(self.flips.north_south.into());
        key = key.with(self.smooths_terraces.into());

        for parameter in Self::PARAMETERS {
            key = parameter.hash(self, key);
        }
        key
    }
}

fn hash_numbers(key: Key, numbers: &[usize]) -> Key {
    numbers
        .iter()
        .fold(key, |key, &number| key.with(number as u64))
}
