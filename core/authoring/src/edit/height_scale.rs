//! Scales an imported height map. The world's width and its heights in metres come from the
//! designer's values, or else from the file, or else are chosen to give slopes that suit towns.

use crate::import::{FEW_LEVELS_NOTE, Heights};
use crate::project::{CELL_SHAPE_RANGE, HeightMap, Parameter, Project, Terrain};
use glam::Vec2;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Grid, ValueRange};

/// A map with fewer samples a side is resampled to the default resolution, so that the ground can
/// be levelled for towns.
const MIN_NATIVE_SAMPLES: usize = 256;
/// The settings that an import sets to 0, so that the map first appears unaltered.
pub(super) const OFF_FOR_IMPORTS: [Parameter<Terrain>; 4] = [
    Terrain::EROSION,
    Terrain::RIVERS,
    Terrain::LAKES,
    Terrain::SHORES,
];
/// The median slope to which a map of unknown scale is fitted: the tangent of 10°.
const MEDIAN_SLOPE: f32 = 0.176;
/// The largest height range of a map of unknown scale.
const MAX_RELIEF_M: f32 = 9000.0;
/// The largest distance from sea level in a map of unknown scale.
const MAX_HEIGHT_M: f32 = 19_000.0;
/// If a map's values are not metres, this fraction of its samples is assumed to be under water.
const WATER_FRACTION: f32 = 0.03;
/// How far sea level lies above those samples, as a fraction of the range of values.
const WATER_MARGIN: f32 = 0.003;
/// How far a flat map lies above sea level, in the map's own units.
const FLAT_MAP_ELEVATION: f32 = 10.0;
/// Statistics of a large map are taken from about this many samples.
const SURVEYED_SAMPLES: usize = 100_000;

/// What the designer knows about a map's scale. The rest is assumed.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Scale {
    /// The heights of black and white; for a file in metres, of its lowest and highest sample.
    pub height_range_m: Option<[f32; 2]>,
    /// The heights of the lowest and the highest sample. These override every other source.
    pub extremes_m: [Option<f32>; 2],
    pub cell_m: Option<f32>,
    /// The world's width. It overrides the cell size, but keeps the cells' aspect ratio.
    pub width_m: Option<f32>,
    pub sea_level_m: Option<f32>,
}

impl Scale {
    /// Returns the size of a cell, east and south, if the designer or the file gives one.
    fn cell_size_m(&self, heights: &Heights) -> Option<Vec2> {
        self.cell_m.map(Vec2::splat).or(heights.cell_m)
    }
}

/// Makes a height map the project's terrain, and returns notes on what was assumed. On an error the
/// project is left unchanged.
pub fn use_height_map(
    project: &mut Project,
    mut map: HeightMap,
    scale: Scale,
) -> Result<Vec<String>> {
    let mut notes = map.heights.notes.clone();
    let mut terrain = project.terrain;
    let samples = &map.heights.samples;

    let cell_m = scale.cell_size_m(&map.heights);
    match scale
        .width_m
        .or(cell_m.map(|cell_m| cell_m.x * samples.steps().x))
    {
        Some(width_m) => {
            terrain.width_m = checked(&map, "the world's width", width_m, &Terrain::WIDTH)?
        }
        None => notes.push(format!(
            "the file has no cell size, so the map was fitted to a width of {} m",
            terrain.width_m
        )),
    }
    let side = samples.width().max(samples.depth());
    let sample_count = if side < MIN_NATIVE_SAMPLES {
        Terrain::SAMPLES.default
    } else {
        side as f32
    };
    Terrain::SAMPLES.set(&mut terrain, sample_count);

    let [low_m, high_m] = extremes_m(&map.heights, &scale, terrain.width_m, &mut notes);
    let low_m = scale.extremes_m[0].unwrap_or(low_m);
    let high_m = scale.extremes_m[1].unwrap_or(high_m);
    let sea_level_m = scale
        .sea_level_m
        .unwrap_or(shown_sea_level_m(&map.heights, [low_m, high_m]));
    map.low_m = checked(&map, "the lowest height", low_m, &HeightMap::LOWEST)?;
    map.high_m = checked(&map, "the highest height", high_m, &HeightMap::HIGHEST)?;
    terrain.sea_level_m = checked(&map, "the sea level", sea_level_m, &Terrain::SEA_LEVEL)?;
    map.cell_aspect_ratio = cell_m.map_or(1.0, |cell_m| {
        (cell_m.y / cell_m.x).clamp(*CELL_SHAPE_RANGE.start(), *CELL_SHAPE_RANGE.end())
    });

    for parameter in OFF_FOR_IMPORTS {
        parameter.set(&mut terrain, 0.0);
    }
    note_terraces(&map, &mut notes);
    project.terrain = terrain;
    project.height_map = Some(map);
    Ok(notes)
}

/// Removes the height map, and turns erosion, rivers and lakes back on.
pub fn use_generated_land(project: &mut Project) {
    project.height_map = None;
    let terrain = &mut project.terrain;
    terrain.samples = terrain.samples.max(Terrain::SAMPLES.default);
    for parameter in OFF_FOR_IMPORTS {
        if parameter.get(terrain) == 0.0 {
            parameter.set(terrain, parameter.default);
        }
    }
}

/// Returns a length that was computed for a map, or fails if it is outside its parameter's range.
fn checked<T>(map: &HeightMap, what: &str, value_m: f32, parameter: &Parameter<T>) -> Result<f32> {
    let range = &parameter.range;
    if range.contains(&value_m) {
        return Ok(value_m);
    }
    let message = format!(
        "{what} would be {value_m} m; it must be from {} to {} m",
        range.start(),
        range.end()
    );
    Err(Error::invalid(map.file_name(), message))
}

/// Computes the heights of a map's lowest and highest sample, ignoring `scale.extremes_m`.
fn extremes_m(heights: &Heights, scale: &Scale, width_m: f32, notes: &mut Vec<String>) -> [f32; 2] {
    if let Some(range_m) = scale.height_range_m {
        return heights.extremes_m(range_m);
    }
    let samples = &heights.samples;
    let ValueRange { low, high } = samples.range();
    let is_in_metres = heights.full_scale.is_none();

    if is_in_metres && let Some(cell_m) = scale.cell_size_m(heights) {
        let true_width_m = cell_m.x * samples.steps().x;
        let factor = scale.width_m.map_or(1.0, |width_m| width_m / true_width_m);
        if factor != 1.0 {
            notes.push("heights were scaled along with the width, to keep the slopes".into());
        }
        return [low * factor, high * factor];
    }

    let sea_value = if is_in_metres {
        0.0
    } else {
        heights.sea_value.unwrap_or_else(|| water_line(samples))
    };
    let [low_m, high_m] = buildable_extremes_m(samples, sea_value, width_m);
    if scale.extremes_m == [None; 2] {
        notes.push(format!(
            "the file's values, {low:.0} to {high:.0}, were scaled to {low_m} to {high_m} m, so \
             that the slopes suit towns"
        ));
        if !is_in_metres
            && scale.sea_level_m.is_none()
            && sea_value > low
            && heights.sea_value.is_none()
        {
            notes.push("the file has no sea level, so the lowest ground was flooded".into());
        }
    }
    [low_m, high_m]
}

/// Returns the height of the sea that the file shows, given those of its lowest and highest sample,
/// or else 0.
fn shown_sea_level_m(heights: &Heights, [low_m, high_m]: [f32; 2]) -> f32 {
    let Some(sea_value) = heights.sea_value else {
        return 0.0;
    };
    let ValueRange { low, high } = heights.range;
    let level_m = low_m + (high_m - low_m) * (sea_value - low) / (high - low);
    (level_m * 10.0).round() / 10.0
}

/// Replaces the reader's general note on 8-bit maps with one that gives the terraces' height.
fn note_terraces(map: &HeightMap, notes: &mut Vec<String>) {
    let Some(step_m) = map.terrace_m() else {
        return;
    };
    let outcome = if map.smooths_terraces {
        "which were smoothed away"
    } else {
        "which will show"
    };
    notes.retain(|note| note != FEW_LEVELS_NOTE);
    notes.push(format!(
        "8-bit heights cause terraces {step_m:.1} m high, {outcome}; a 16-bit file is more precise"
    ));
}

/// Returns the heights of the lowest and highest sample that put `sea_value` at 0 m and give
/// the land a median slope of 10°. The scale is capped to avoid spikes, and the results are rounded
/// to 0.1 m.
fn buildable_extremes_m(samples: &Grid<f32>, sea_value: f32, width_m: f32) -> [f32; 2] {
    let ValueRange { low, high } = samples.range();
    let gradient_at = |(x, z)| {
        let neighbours = Vec2::new(samples[(x + 1, z)], samples[(x, z + 1)]);
        neighbours.distance(Vec2::splat(samples[(x, z)]))
    };
    let gradients = surveyed_cells(samples)
        .filter(|&cell| samples[cell] > sea_value)
        .map(gradient_at)
        .filter(|&gradient| gradient > 0.0);

    let metres_per_unit = percentile(gradients.collect(), 0.5)
        .map_or(1.0, |gradient| {
            MEDIAN_SLOPE * width_m / samples.steps().x / gradient
        })
        .min((width_m / 2.0).min(MAX_RELIEF_M) / (high - low))
        .min(MAX_HEIGHT_M / (high - sea_value).abs().max((low - sea_value).abs()));
    [low, high].map(|value| ((value - sea_value) * metres_per_unit * 10.0).round() / 10.0)
}

/// Returns an evenly spaced subset of a grid's cells, excluding its last row and column.
fn surveyed_cells(samples: &Grid<f32>) -> impl Iterator<Item = (usize, usize)> {
    let stride = (samples.cells().len() / SURVEYED_SAMPLES).isqrt().max(1);
    let rows = (0..samples.depth() - 1).step_by(stride);
    rows.flat_map(move |z| {
        (0..samples.width() - 1)
            .step_by(stride)
            .map(move |x| (x, z))
    })
}

/// Returns the value below which `fraction` of the values lie.
fn percentile(mut values: Vec<f32>, fraction: f32) -> Option<f32> {
    if values.is_empty() {
        return None;
    }
    let rank = (values.len() as f32 * fraction) as usize;
    let (_, value, _) = values.select_nth_unstable_by(rank, f32::total_cmp);
    Some(*value)
}

/// Estimates the sample value of sea level. It lies a little above the lowest few samples, so that
/// a flat sea is fully submerged. A flat map is treated as all land.
fn water_line(samples: &Grid<f32>) -> f32 {
    let ValueRange { low, high } = samples.range();
    let surveyed = surveyed_cells(samples).map(|cell| samples[cell]).collect();
    let lowest_few = percentile(surveyed, WATER_FRACTION).unwrap_or(low);
    if high > lowest_few {
        lowest_few + (high - low) * WATER_MARGIN
    } else {
        low - FLAT_MAP_ELEVATION
    }
}
