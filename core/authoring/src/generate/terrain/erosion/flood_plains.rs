//! Smooths level ground, as floods do by spreading silt. Without it plains are lumpy, and the
//! shores of lakes are frayed.

use worldloom_runtime::geometry::{Grid, HeightField, lerp, smoothstep};

/// The blur's radius is the grid's longer side divided by this.
const BLUR_DIVISOR: usize = 170;
/// Ground is smoothed fully below the first slope, and not at all above the second.
const PLAIN_SLOPE: f32 = 0.06;
const HILL_SLOPE: f32 = 0.2;

/// Returns the land's heights with its plains smoothed. `strength` is the erosion setting, from 0
/// to 1. Smoothing is complete from 0.5 up.
pub fn smoothed(land: &HeightField, strength: f32) -> Grid<f32> {
    let size = land.heights_m.size();
    let radius = size.max_element() / BLUR_DIVISOR;
    let radius_m = land.cell_m().x * (radius + 1) as f32;

    let blurred = HeightField {
        heights_m: land.heights_m.blurred(radius).blurred(radius),
        size_m: land.size_m,
    };
    let deviations_m = Grid::from_fn(size.x, size.y, |x, z| {
        (land.heights_m[(x, z)] - blurred.heights_m[(x, z)]).abs()
    });
    let lumpiness_m = deviations_m.blurred(radius);

    Grid::from_fn_parallel(size.x, size.y, |x, z| {
        // Lumpiness counts as slope, since a ridge or a gorge is level once it is blurred.
        let slope = blurred.sample_gradient(x, z).length() + 2.0 * lumpiness_m[(x, z)] / radius_m;
        let smoothing = smoothstep(HILL_SLOPE, PLAIN_SLOPE, slope) * (2.0 * strength).min(1.0);
        lerp(land.heights_m[(x, z)], blurred.heights_m[(x, z)], smoothing)
    })
}
