//! Gives land that was raised or cut by drawing the crags and gullies of the land around it.

use super::erosion::{ErosionParams, patch_change_m};
use super::line_field::Window;
use crate::project::Terrain;
use worldloom_runtime::geometry::{Grid, Key, smoothstep};

/// An imported map has no erosion setting to match, but is eroded all the same.
const MIN_EROSION_PERCENT: f32 = 35.0;
/// Ground that was moved by this much is weathered in full, and unmoved ground not at all.
const FULLY_NEW_M: f32 = 9.0;

/// Returns the erosion that the project's own land had.
pub fn params(terrain: &Terrain, key: Key) -> ErosionParams {
    ErosionParams::new(
        terrain,
        key,
        terrain.erosion.max(MIN_EROSION_PERCENT) / 100.0,
    )
}

/// Erodes `after_m` wherever it differs from `before_m`.
pub fn weathered(
    window: &Window,
    before_m: &Grid<f32>,
    after_m: &Grid<f32>,
    params: ErosionParams,
) -> Grid<f32> {
    let change_m = patch_change_m(after_m, after_m.steps() * window.cell_m, params);
    window.grid(|x, z| {
        let moved_m = (after_m[(x, z)] - before_m[(x, z)]).abs();
        after_m[(x, z)] + change_m[(x, z)] * smoothstep(0.0, FULLY_NEW_M, moved_m)
    })
}
