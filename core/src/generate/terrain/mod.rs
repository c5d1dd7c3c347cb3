//! The land before anything is built on it.

mod hills;
mod ridges;

use crate::error::{Error, Result};
use crate::geometry::{Grid, HeightField, Key};
use crate::project::{HeightMap, Project};

const SEA_BED_M: f32 = 30.0;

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
    let mut heights_m = samples.map(metres);
    if map.heights.full_scale.is_none() {
        dig_sea_bed(&mut heights_m, samples);
    }
    if (width, depth) == (samples.width(), samples.depth()) {
        return heights_m;
    }
    // Averaging first keeps a fine map from aliasing on a coarse grid.
    let (averaged, (lowest_m, highest_m)) = (heights_m.blurred(samples.width() / width / 2), heights_m.range());
    let steps = glam::Vec2::new((width - 1) as f32, (depth - 1) as f32);
    Grid::from_fn_parallel(width, depth, |x, z| {
        averaged.bicubic(glam::Vec2::new(x as f32, z as f32) / steps).clamp(lowest_m, highest_m)
    })
}

/// Surveys give the sea as a flat of exactly 0 m. Where there is such a flat, it is made to deepen from its shore.
fn dig_sea_bed(heights_m: &mut Grid<f32>, stored: &Grid<f32>) {
    let is_zero = stored.map(|value| f32::from(value == 0.0));
    let zeros = stored.cells().iter().filter(|&&value| value == 0.0).count();
    if zeros < stored.cells().len() / 50 || zeros == stored.cells().len() {
        return;
    }
    let reach = stored.width().max(stored.depth()) / 100 + 1;
    let openness = is_zero.blurred(reach).blurred(reach);
    for ((height_m, is_zero), openness) in heights_m.cells_mut().iter_mut().zip(is_zero.cells()).zip(openness.cells()) {
        *height_m -= is_zero * SEA_BED_M * crate::geometry::smoothstep(0.2, 1.0, *openness);
    }
}
