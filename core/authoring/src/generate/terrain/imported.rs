//! A brought height map, in metres.

use crate::project::HeightMap;
use worldloom_runtime::geometry::Grid;

const SEA_BED_M: f32 = 30.0;

pub fn heights_m(map: &HeightMap) -> Grid<f32> {
    let stored = &map.heights.samples;
    let last = stored.size() - 1;
    let samples = Grid::from_fn_parallel(stored.width(), stored.depth(), |x, z| {
        stored[(
            if map.flips[0] { last.x - x } else { x },
            if map.flips[1] { last.y - z } else { z },
        )]
    });
    let (low, high) = samples.range();
    let metres_per_unit = if high > low {
        (map.high_m - map.low_m) / (high - low)
    } else {
        0.0
    };
    let mut heights_m = samples.map(|value| map.low_m + (value - low) * metres_per_unit);
    if map.heights.full_scale.is_none() {
        dig_sea_bed(&mut heights_m, &samples);
    }
    match map.terrace_m().filter(|_| map.smooths_terraces) {
        Some(step_m) => without_terraces(&heights_m, step_m),
        None => heights_m,
    }
}

/// A smooth surface that would round to the same grey levels. The edge is kept, since a blur would bend slopes there.
fn without_terraces(stepped_m: &Grid<f32>, step_m: f32) -> Grid<f32> {
    [6, 4, 3, 2, 1, 1, 1, 1]
        .into_iter()
        .fold(stepped_m.clone(), |smooth_m, radius| {
            let blurred_m = smooth_m.blurred(radius);
            Grid::from_fn_parallel(stepped_m.width(), stepped_m.depth(), |x, z| {
                let leeway_m = if stepped_m.is_on_edge(x, z) {
                    0.0
                } else {
                    step_m / 2.0
                };
                blurred_m[(x, z)].clamp(stepped_m[(x, z)] - leeway_m, stepped_m[(x, z)] + leeway_m)
            })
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
    for ((height_m, is_zero), openness) in heights_m
        .cells_mut()
        .iter_mut()
        .zip(is_zero.cells())
        .zip(openness.cells())
    {
        *height_m -=
            is_zero * SEA_BED_M * worldloom_runtime::geometry::smoothstep(0.2, 1.0, *openness);
    }
}
