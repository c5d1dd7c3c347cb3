//! How a brought map's values become metres.

use crate::project::CELL_SHAPES;
use crate::project::{HeightMap, Parameter, Project, Terrain};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Grid;

/// A coarser map is resampled to at least the usual resolution, so that towns can be graded into it.
const FEWEST_SAMPLES_KEPT: usize = 256;
/// Off at first for a brought map, which is then seen as it is.
const WEATHERING: [Parameter<Terrain>; 3] = [Terrain::EROSION, Terrain::RIVERS, Terrain::LAKES];
/// The tangent of 10°.
const MEDIAN_SLOPE: f32 = 0.176;
/// The share of a map with no unit that is taken to be under water.
const WATER_SHARE: f32 = 0.03;

/// What the designer knows about a map's scale. The rest is assumed.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Scale {
    /// The heights of black and white; for a file in metres, of its lowest and highest sample.
    pub height_range_m: Option<[f32; 2]>,
    /// The heights of its lowest and highest sample. These overrule all else.
    pub extremes_m: [Option<f32>; 2],
    pub cell_m: Option<f32>,
    /// Overrules the size of the cells, and keeps their shape.
    pub width_m: Option<f32>,
    pub sea_level_m: Option<f32>,
}

impl Project {
    /// Makes the map the world's land, and returns what was assumed. On an error the project is unchanged.
    pub fn bring_height_map(&mut self, map: HeightMap, scale: Scale) -> Result<Vec<String>> {
        let (samples, mut notes, mut terrain) = (
            &map.heights.samples,
            map.heights.notes.clone(),
            self.terrain,
        );
        let within = |parameter: &Parameter<Terrain>, what: &str, value: f32| {
            let range = &parameter.range;
            let outside = format!(
                "{what} would be {value} m; it must be from {} to {} m",
                range.start(),
                range.end()
            );
            if range.contains(&value) {
                Ok(value)
            } else {
                Err(Error::invalid(map.file_name(), outside))
            }
        };
        let cell_m = scale.cell_m.map(glam::Vec2::splat).or(map.heights.cell_m);
        let cell_shape = cell_m.map_or(1.0, |cell_m| {
            (cell_m.y / cell_m.x).clamp(*CELL_SHAPES.start(), *CELL_SHAPES.end())
        });
        match scale
            .width_m
            .or(cell_m.map(|cell_m| cell_m.x * samples.steps().x))
        {
            Some(width_m) => {
                terrain.width_m = within(&Terrain::WIDTH, "the world's width", width_m)?
            }
            None => notes.push(format!(
                "it states no cell size, so it was fitted to a width of {} m",
                terrain.width_m
            )),
        }
        let side = samples.width().max(samples.depth());
        Terrain::SAMPLES.set(
            &mut terrain,
            if side < FEWEST_SAMPLES_KEPT {
                Terrain::SAMPLES.default
            } else {
                side as f32
            },
        );

        let (low, high) = samples.range();
        let [low_m, high_m] = match (scale.height_range_m, map.heights.full_scale) {
            (Some(range), _) => map.heights.extremes_m(range),
            (None, None) if let Some(cell_m) = cell_m => {
                let shrunk = scale
                    .width_m
                    .map_or(1.0, |width_m| width_m / (cell_m.x * samples.steps().x));
                notes.extend(
                    (shrunk != 1.0).then(|| {
                        "its heights were scaled with its width, to keep its slopes".into()
                    }),
                );
                [low, high].map(|height_m| height_m * shrunk)
            }
            (None, full_scale) => {
                let sea = if full_scale.is_some() {
                    water_line(samples)
                } else {
                    0.0
                };
                let [low_m, high_m] = pleasant_range(samples, sea, terrain.width_m);
                let is_assumed = scale.extremes_m == [None; 2];
                let became = format!(
                    "its values from {low:.0} to {high:.0} became {low_m} to {high_m} m, to suit towns"
                );
                notes.extend(is_assumed.then_some(became));
                if is_assumed && full_scale.is_some() && scale.sea_level_m.is_none() && sea > low {
                    notes.push(
                        "it states no sea level, so its lowest ground was put under water".into(),
                    );
                }
                [low_m, high_m]
            }
        };
        let low_m = within(
            &Terrain::SEA_LEVEL,
            "its lowest height",
            scale.extremes_m[0].unwrap_or(low_m),
        )?;
        let high_m = within(
            &Terrain::SEA_LEVEL,
            "its highest height",
            scale.extremes_m[1].unwrap_or(high_m),
        )?;
        terrain.sea_level_m = within(
            &Terrain::SEA_LEVEL,
            "the sea level",
            scale.sea_level_m.unwrap_or(0.0),
        )?;
        WEATHERING
            .iter()
            .for_each(|parameter| parameter.set(&mut terrain, 0.0));
        let map = HeightMap {
            low_m,
            high_m,
            cell_shape,
            ..map
        };
        if let Some(step_m) = map.terrace_m() {
            notes.retain(|note| note != crate::import::FEW_LEVELS_NOTE);
            let outcome = if map.smooths_terraces {
                "which were smoothed away"
            } else {
                "which will show"
            };
            notes.push(format!("its 8 bits make terraces {step_m:.1} m high, {outcome}; a 16-bit file would be truer"));
        }
        (self.terrain, self.height_map) = (terrain, Some(map));
        Ok(notes)
    }

    /// Goes back to generated land, and turns on what was off for the map.
    pub fn remove_height_map(&mut self) {
        let terrain = &mut self.terrain;
        (self.height_map, terrain.samples) = (None, terrain.samples.max(Terrain::SAMPLES.default));
        for parameter in WEATHERING {
            if parameter.get(terrain) == 0.0 {
                parameter.set(terrain, parameter.default);
            }
        }
    }
}

/// The heights that put `sea` at 0 m and give the land a median slope of 10°, short of making spikes of it.
fn pleasant_range(samples: &Grid<f32>, sea: f32, width_m: f32) -> [f32; 2] {
    let (low, high) = samples.range();
    let step = |(x, z)| {
        glam::Vec2::new(samples[(x + 1, z)], samples[(x, z + 1)])
            .distance(glam::Vec2::splat(samples[(x, z)]))
    };
    let steps = spread(samples)
        .filter(|&place| samples[place] > sea)
        .map(step)
        .filter(|&step| step > 0.0);
    let metres_per_unit = percentile(steps.collect(), 0.5)
        .map_or(1.0, |step| {
            MEDIAN_SLOPE * width_m / samples.steps().x / step
        })
        .min((width_m / 2.0).min(9000.0) / (high - low))
        .min(19_000.0 / (high - sea).abs().max((low - sea).abs()));
    [low, high].map(|value| ((value - sea) * metres_per_unit * 10.0).round() / 10.0)
}

/// At most a few hundred thousand of a grid's places, evenly spread, away from its last row and column.
fn spread(samples: &Grid<f32>) -> impl Iterator<Item = (usize, usize)> {
    let stride = (samples.cells().len() / 100_000).isqrt().max(1);
    (0..samples.depth() - 1).step_by(stride).flat_map(move |z| {
        (0..samples.width() - 1)
            .step_by(stride)
            .map(move |x| (x, z))
    })
}

fn percentile(mut values: Vec<f32>, share: f32) -> Option<f32> {
    let rank = (values.len() as f32 * share) as usize;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(rank, f32::total_cmp).1)
}

/// A little above the lowest few samples, so that a flat sea is wholly under it. A flat map is all land.
fn water_line(samples: &Grid<f32>) -> f32 {
    let (low, high) = samples.range();
    let lowest_few = percentile(
        spread(samples).map(|place| samples[place]).collect(),
        WATER_SHARE,
    )
    .unwrap_or(low);
    if high > lowest_few {
        lowest_few + (high - low) * 0.003
    } else {
        low - 10.0
    }
}
