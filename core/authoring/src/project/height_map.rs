//! A height map that the designer brought.

use super::{Parameter, SourceFile};
use crate::import::{Encoding, Heights, ReadOptions, read_heights};
use std::sync::Arc;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::xml::Element;

pub(crate) const CELL_SHAPES: std::ops::RangeInclusive<f32> = 0.001..=1000.0;
const FLIPS: [&str; 2] = ["flipEastWest", "flipNorthSouth"];

#[derive(Debug, Clone)]
pub struct HeightMap {
    /// The brought file, untouched.
    pub file: SourceFile,
    pub heights: Arc<Heights>,
    /// The heights of its lowest and its highest sample.
    pub low_m: f32,
    pub high_m: f32,
    /// A cell's depth over its width.
    pub cell_shape: f32,
    /// Percent.
    pub detail: f32,
    /// East with west, and north with south.
    pub flips: [bool; 2],
    pub smooths_terraces: bool,
    pub(crate) checksum: Key,
}

/// The samples follow from the file and the options.
impl PartialEq for HeightMap {
    fn eq(&self, other: &Self) -> bool {
        self.hash(Key::default()) == other.hash(Key::default()) && self.file.name == other.file.name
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

    /// Reads a file, to be scaled by [`Project::bring_height_map`].
    pub fn from_file(path: &std::path::Path, options: ReadOptions) -> Result<Self> {
        Self::new(&path.display().to_string(), Self::copy_of(path)?, options)
    }

    pub fn copy_of(path: &std::path::Path) -> Result<SourceFile> {
        SourceFile::import(path, "imports")
    }

    pub fn of(file: SourceFile, options: ReadOptions) -> Result<Self> {
        Self::new(&String::from(file.short_name()), file, options)
    }

    fn new(shown_name: &str, file: SourceFile, options: ReadOptions) -> Result<Self> {
        Ok(Self {
            heights: read_heights(shown_name, &file.bytes, options)?.into(),
            checksum: Key::default().bytes(&file.bytes),
            file,
            low_m: 0.0,
            high_m: 0.0,
            cell_shape: 1.0,
            detail: 0.0,
            flips: [false; 2],
            smooths_terraces: true,
        })
    }

    pub fn file_name(&self) -> &str {
        self.file.short_name()
    }

    /// The height of one grey level, for a map of 8 bits or fewer.
    pub fn terrace_m(&self) -> Option<f32> {
        let levels = self.heights.stored.max - self.heights.stored.min;
        let is_coarse = self
            .heights
            .full_scale
            .is_some_and(|full_scale| full_scale <= 255.0)
            && levels > 1.0;
        is_coarse.then(|| (self.high_m - self.low_m).abs() / levels)
    }

    pub(super) fn hash(&self, key: Key) -> Key {
        let ReadOptions {
            encoding,
            raw_size,
            crop,
        } = self.heights.options;
        let numbers = raw_size
            .into_iter()
            .flatten()
            .chain(crop.into_iter().flatten())
            .map(|number| number as u64);
        let flags = [self.flips[0], self.flips[1], self.smooths_terraces].map(u64::from);
        let key = key
            .with(self.checksum.0)
            .with(self.cell_shape.to_bits().into());
        let key = numbers.chain(flags).fold(
            key.label(encoding.unwrap_or(Encoding::Grey).name()),
            Key::with,
        );
        Self::PARAMETERS
            .iter()
            .fold(key, |key, parameter| parameter.hash(self, key))
    }

    pub(super) fn read(element: &Element, file: SourceFile) -> Result<Self> {
        let attributes = [
            "file",
            "encoding",
            "rawSize",
            "crop",
            "cellShape",
            FLIPS[0],
            FLIPS[1],
            "keepTerraces",
        ];
        element.allow(&attributes, &["Setting"])?;
        let options = ReadOptions {
            encoding: Some(element.choice("encoding", Encoding::NAMES)?),
            raw_size: element.optional("rawSize", whole_numbers)?,
            crop: element.optional("crop", whole_numbers)?,
        };
        let mut map = Self::new(&file.name.clone(), file, options)?;
        map.cell_shape = element
            .optional("cellShape", |element, shape| {
                element.number_in(shape, CELL_SHAPES)
            })?
            .unwrap_or(1.0);
        let is_set = |flag| {
            element
                .optional(flag, Element::flag)
                .map(Option::unwrap_or_default)
        };
        (map.flips, map.smooths_terraces) = (
            [is_set(FLIPS[0])?, is_set(FLIPS[1])?],
            !is_set("keepTerraces")?,
        );
        Parameter::read_all(Self::PARAMETERS, &mut map, element).map(|()| map)
    }

    pub(super) fn element(&self) -> Element {
        let ReadOptions {
            encoding,
            raw_size,
            crop,
        } = self.heights.options;
        let mut element = Element::new("HeightMap").with("file", &self.file.name);
        element.set("encoding", encoding.unwrap_or(Encoding::Grey).name());
        if self.cell_shape != 1.0 {
            element.set("cellShape", self.cell_shape);
        }
        let flags = FLIPS
            .into_iter()
            .zip(self.flips)
            .chain([("keepTerraces", !self.smooths_terraces)]);
        flags
            .filter(|(_, is_set)| *is_set)
            .for_each(|(name, _)| element.set(name, true));
        raw_size.inspect(|[width, depth]| element.set("rawSize", format!("{width} {depth}")));
        crop.inspect(|[x, z, width, depth]| {
            element.set("crop", format!("{x} {z} {width} {depth}"))
        });
        element.with_children(Parameter::elements(Self::PARAMETERS, self))
    }
}

fn whole_numbers<const N: usize>(element: &Element, attribute: &str) -> Result<[usize; N]> {
    let numbers: Option<Vec<usize>> = element
        .text(attribute)?
        .split_whitespace()
        .map(|word| word.parse().ok())
        .collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| element.wrong_value(attribute, format!("must be {N} whole numbers")))
}
