//! The land before anything is built on it.

mod hills;
mod ridges;

use crate::error::{Error, Result};
use crate::geometry::{Grid, HeightField, Key};
use crate::project::{HeightMap, Project};

type MayGoOn<'a> = &'a (dyn Fn() -> bool + Sync);

pub fn heights(project: &Project, may_go_on: MayGoOn<'_>) -> Result<HeightField> {
    let size_m = project.size_m();
    let steps = (size_m / size_m.max_element() * (project.terrain.samples - 1.0)).round();
    let [width, depth] = steps.to_array().map(|steps| (steps as usize).max(1) + 1);
    let heights_m = match &project.height_map {
        Some(map) => resampled(map, width, depth),
        None => hills::raise(
            &project.terrain,
            Key::new(project.seed.into()).label("hills"),
            size_m,
            [width, depth],
            may_go_on,
        ),
    };
    if may_go_on() { Ok(HeightField { heights_m, size_m }) } else { Err(Error::Cancelled) }
}

fn resampled(map: &HeightMap, width: usize, depth: usize) -> Grid<f32> {
    let samples = &map.heights.samples;
    let (low, high) = samples.range();
    let metres_per_unit = if high > low { (map.high_m - map.low_m) / (high - low) } else { 0.0 };
    let metres = |value: f32| map.low_m + (value.clamp(low, high) - low) * metres_per_unit;
    if (width, depth) == (samples.width(), samples.depth()) {
        return samples.map(metres);
    }
    // Averaging first keeps a fine map from aliasing on a coarse grid.
    let averaged = samples.blurred(samples.width() / width / 2);
    let steps = glam::Vec2::new((width - 1) as f32, (depth - 1) as f32);
    Grid::from_fn_parallel(width, depth, |x, z| metres(averaged.bicubic(glam::Vec2::new(x as f32, z as f32) / steps)))
}
