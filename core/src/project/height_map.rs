//! A height map that the designer brought, and how its values become metres.

use super::{Parameter, Project, SourceFile, Terrain};
use crate::error::{Error, Result};
use crate::geometry::Grid;
use crate::import::{Encoding, Heights, ReadOptions, read_heights};
use crate::xml::Element;
use std::sync::Arc;

const CELL_SHAPES: std::ops::RangeInclusive<f32> = 0.001..=1000.0;
/// A coarser map is resampled to at least the usual resolution, so that towns can be graded into it.
const FEWEST_SAMPLES_KEPT: usize = 256;
/// The tangent of 10°.
const MEDIAN_SLOPE: f32 = 0.176;
/// The share of a map with no unit that is taken to be under water.
const WATER_SHARE: f32 = 0.03;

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
}

/// The samples follow from the file and the options.
impl PartialEq for HeightMap {
    fn eq(&self, other: &Self) -> bool {
        (self.low_m, self.high_m, self.cell_shape, self.heights.options)
            == (other.low_m, other.high_m, other.cell_shape, other.heights.options)
            && (Arc::ptr_eq(&self.heights, &other.heights) || self.file == other.file)
    }
}

/// What the designer knows about a map's scale. The rest is assumed.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Scale {
    /// The heights of black and white; for a file in metres, of its lowest and highest sample.
    pub height_range_m: Option<[f32; 2]>,
    pub cell_m: Option<f32>,
    pub sea_level_m: Option<f32>,
}

impl HeightMap {
    pub const PARAMETERS: &[Parameter<Self>] = &[
        Parameter {
            key: "lowest",
            label: "Lowest",
            unit: "m",
            help: "The height of the map's lowest sample.",
            default: 0.0,
            range: -20_000.0..=20_000.0,
            decimals: 1,
            field: |map| &mut map.low_m,
        },
        Parameter {
            key: "highest",
            label: "Highest",
            unit: "m",
            help: "The height of the map's highest sample.",
            default: 400.0,
            range: -20_000.0..=20_000.0,
            decimals: 1,
            field: |map| &mut map.high_m,
        },
    ];

    /// Reads a file, to be scaled by [`Project::bring_height_map`].
    pub fn from_file(path: &std::path::Path, options: ReadOptions) -> Result<Self> {
        let bytes = std::fs::read(path).map_err(|cause| Error::io(path, "read it", &cause))?;
        let heights = read_heights(&path.display().to_string(), &bytes, options)?.into();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = name.replace(|character: char| character.is_control() || r#"\:*?"<>|"#.contains(character), "_");
        Ok(Self {
            file: SourceFile { name: format!("imports/{name}"), bytes: bytes.into() },
            heights,
            low_m: 0.0,
            high_m: 0.0,
            cell_shape: 1.0,
        })
    }

    pub fn file_name(&self) -> &str {
        self.file.name.rsplit('/').next().unwrap_or_default()
    }

    pub(super) fn read(element: &Element, file: SourceFile) -> Result<Self> {
        element.allow(&["file", "encoding", "rawSize", "crop", "cellShape"], &["Setting"])?;
        let options = ReadOptions {
            encoding: Some(element.choice("encoding", Encoding::NAMES)?),
            raw_size: element.optional("rawSize", whole_numbers)?,
            crop: element.optional("crop", whole_numbers)?,
        };
        let mut map = Self {
            heights: read_heights(&file.name, &file.bytes, options)?.into(),
            file,
            low_m: 0.0,
            high_m: 0.0,
            cell_shape: 1.0,
        };
        map.cell_shape =
            element.optional("cellShape", |element, shape| element.number_in(shape, CELL_SHAPES))?.unwrap_or(1.0);
        Parameter::read_all(Self::PARAMETERS, &mut map, element).map(|()| map)
    }

    pub(super) fn element(&self) -> Element {
        let ReadOptions { encoding, raw_size, crop } = self.heights.options;
        let mut element = Element::new("HeightMap").with("file", &self.file.name);
        element.set("encoding", encoding.unwrap_or(Encoding::Grey).name());
        if self.cell_shape != 1.0 {
            element.set("cellShape", self.cell_shape);
        }
        raw_size.inspect(|[width, depth]| element.set("rawSize", format!("{width} {depth}")));
        crop.inspect(|[x, z, width, depth]| element.set("crop", format!("{x} {z} {width} {depth}")));
        element.with_children(Parameter::elements(Self::PARAMETERS, self))
    }
}

fn whole_numbers<const N: usize>(element: &Element, attribute: &str) -> Result<[usize; N]> {
    let numbers: Option<Vec<usize>> =
        element.text(attribute)?.split_whitespace().map(|word| word.parse().ok()).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| element.wrong_value(attribute, format!("must be {N} whole numbers")))
}

#[doc(hidden)]
impl Project {
    /// Makes the map the world's land, and returns what was assumed. On an error the project is unchanged.
    pub fn bring_height_map(&mut self, map: HeightMap, scale: Scale) -> Result<Vec<String>> {
        let (samples, mut notes, mut terrain) = (&map.heights.samples, map.heights.notes.clone(), self.terrain);
        let within = |parameter: &Parameter<Terrain>, what: &str, value: f32| {
            let range = &parameter.range;
            let outside = format!("{what} would be {value} m; it must be from {} to {} m", range.start(), range.end());
            if range.contains(&value) { Ok(value) } else { Err(Error::invalid(map.file_name(), outside)) }
        };
        let cell_m = scale.cell_m.map(glam::Vec2::splat).or(map.heights.cell_m);
        let cell_shape =
            cell_m.map_or(1.0, |cell_m| (cell_m.y / cell_m.x).clamp(*CELL_SHAPES.start(), *CELL_SHAPES.end()));
        match cell_m {
            Some(cell_m) => {
                terrain.width_m = within(&Terrain::WIDTH, "the world's width", cell_m.x * samples.steps().x)?
            }
            None => notes.push(format!("it states no cell size, so it was fitted to a width of {} m", terrain.width_m)),
        }
        let side = samples.width().max(samples.depth());
        Terrain::SAMPLES
            .set(&mut terrain, if side < FEWEST_SAMPLES_KEPT { Terrain::SAMPLES.default } else { side as f32 });

        let (low, high) = samples.range();
        let [low_m, high_m] = match (scale.height_range_m, map.heights.full_scale) {
            (Some(range), _) => map.heights.extremes_m(range),
            (None, None) if cell_m.is_some() => [low, high],
            (None, full_scale) => {
                let sea = if full_scale.is_some() { water_line(samples) } else { 0.0 };
                let [low_m, high_m] = pleasant_range(samples, sea, terrain.width_m);
                notes
                    .push(format!("its values from {low:.0} to {high:.0} became {low_m} to {high_m} m, to suit towns"));
                if full_scale.is_some() && scale.sea_level_m.is_none() && sea > low {
                    notes.push("it states no sea level, so its lowest ground was put under water".into());
                }
                [low_m, high_m]
            }
        };
        let low_m = within(&Terrain::SEA_LEVEL, "its lowest height", low_m)?;
        let high_m = within(&Terrain::SEA_LEVEL, "its highest height", high_m)?;
        terrain.sea_level_m = within(&Terrain::SEA_LEVEL, "the sea level", scale.sea_level_m.unwrap_or(0.0))?;
        (self.terrain, self.height_map) = (terrain, Some(HeightMap { low_m, high_m, cell_shape, ..map }));
        Ok(notes)
    }
}

/// The heights that put `sea` at 0 m and give the land a median slope of 10°, short of making spikes of it.
fn pleasant_range(samples: &Grid<f32>, sea: f32, width_m: f32) -> [f32; 2] {
    let (low, high) = samples.range();
    let step =
        |(x, z)| glam::Vec2::new(samples[(x + 1, z)], samples[(x, z + 1)]).distance(glam::Vec2::splat(samples[(x, z)]));
    let steps = spread(samples).filter(|&place| samples[place] > sea).map(step).filter(|&step| step > 0.0);
    let metres_per_unit = percentile(steps.collect(), 0.5)
        .map_or(1.0, |step| MEDIAN_SLOPE * width_m / samples.steps().x / step)
        .min((width_m / 2.0).min(9000.0) / (high - low))
        .min(19_000.0 / (high - sea).abs().max((low - sea).abs()));
    [low, high].map(|value| ((value - sea) * metres_per_unit * 10.0).round() / 10.0)
}

/// At most a few hundred thousand of a grid's places, evenly spread, away from its last row and column.
fn spread(samples: &Grid<f32>) -> impl Iterator<Item = (usize, usize)> {
    let stride = (samples.cells().len() / 100_000).isqrt().max(1);
    (0..samples.depth() - 1)
        .step_by(stride)
        .flat_map(move |z| (0..samples.width() - 1).step_by(stride).map(move |x| (x, z)))
}

fn percentile(mut values: Vec<f32>, share: f32) -> Option<f32> {
    let rank = (values.len() as f32 * share) as usize;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(rank, f32::total_cmp).1)
}

/// A little above the lowest few samples, so that a flat sea is wholly under it. A flat map is all land.
fn water_line(samples: &Grid<f32>) -> f32 {
    let (low, high) = samples.range();
    let lowest_few = percentile(spread(samples).map(|place| samples[place]).collect(), WATER_SHARE).unwrap_or(low);
    if high > lowest_few { lowest_few + (high - low) * 0.003 } else { low - 10.0 }
}
