//! Turns an imported height map into heights in metres: flipped, scaled, given a sea bed if it
//! has none, and with its terraces (the steps between 8-bit grey levels) smoothed away.

use crate::project::HeightMap;
use worldloom_runtime::geometry::{Grid, ValueRange, smoothstep};

/// The depth given to the open sea in elevation data that has no sea bed.
const SEA_DEPTH_M: f32 = 30.0;
/// Elevation data is taken to have a sea if at least one sample in this many is exactly 0 m.
const MAX_SAMPLES_PER_SEA_SAMPLE: usize = 50;
/// The radius of the blur that finds the open sea is the map's longer side divided by this.
const SHORE_BLUR_DIVISOR: usize = 100;
/// The sea starts to deepen where this fraction of the surroundings is sea.
const SHORE_OPENNESS: f32 = 0.2;
/// The radius of each blur that smooths terraces, in samples.
const TERRACE_BLUR_RADII: [usize; 8] = [6, 4, 3, 2, 1, 1, 1, 1];

/// Returns the map's heights, on a grid of the map's own size.
pub fn heights_m(map: &HeightMap) -> Grid<f32> {
    let samples = flipped_samples(map);

    let ValueRange { low, high } = samples.range();
    let metres_per_unit = if high > low {
        (map.high_m - map.low_m) / (high - low)
    } else {
        0.0
    };
    let mut heights_m = samples.map(|value| map.low_m + (value - low) * metres_per_unit);

    // A map with no full-scale value holds surveyed elevations in metres, and not grey levels.
    if map.heights.full_scale.is_none() {
        dig_sea_bed(&mut heights_m, &samples);
    }

    match map.terrace_m() {
        Some(step_m) if map.smooths_terraces => without_terraces(&heights_m, step_m),
        _ => heights_m,
    }
}

fn flipped_samples(map: &HeightMap) -> Grid<f32> {
    let stored = &map.heights.samples;
    let last = stored.size() - 1;

    Grid::from_fn_parallel(stored.width(), stored.depth(), |x, z| {
        let x = if map.flips.east_west { last.x - x } else { x };
        let z = if map.flips.north_south { last.y - z } else { z };
        stored[(x, z)]
    })
}

/// Returns a smooth surface that would quantise to the same grey levels, which are `step_m` apart.
fn without_terraces(stepped_m: &Grid<f32>, step_m: f32) -> Grid<f32> {
    let mut smooth_m = stepped_m.clone();
    for radius in TERRACE_BLUR_RADII {
        let blurred_m = smooth_m.blurred(radius);
        smooth_m = Grid::from_fn_parallel(stepped_m.width(), stepped_m.depth(), |x, z| {
            // The edge is kept, since a blur would bend slopes there.
            let tolerance_m = if stepped_m.is_on_edge(x, z) {
                0.0
            } else {
                step_m / 2.0
            };
            let original_m = stepped_m[(x, z)];
            blurred_m[(x, z)].clamp(original_m - tolerance_m, original_m + tolerance_m)
        });
    }
    smooth_m
}

/// Deepens the sea away from its shore. Elevation data stores the sea as a flat area at a height of
/// exactly 0 m.
fn dig_sea_bed(heights_m: &mut Grid<f32>, samples: &Grid<f32>) {
    let total = samples.cells().len();
    let sea_count = samples
        .cells()
        .iter()
        .filter(|&&value| value == 0.0)
        .count();
    if sea_count < total / MAX_SAMPLES_PER_SEA_SAMPLE || sea_count == total {
        return;
    }

    let sea_mask = samples.map(|value| f32::from(value == 0.0));
    let radius = samples.size().max_element() / SHORE_BLUR_DIVISOR + 1;
    let openness = sea_mask.blurred(radius).blurred(radius);

    let sea = sea_mask.cells().iter().zip(openness.cells());
    for (height_m, (mask, &openness)) in heights_m.cells_mut().iter_mut().zip(sea) {
        *height_m -= mask * SEA_DEPTH_M * smoothstep(SHORE_OPENNESS, 1.0, openness);
    }
}
