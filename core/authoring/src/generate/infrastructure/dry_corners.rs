//! Keeps the corners of buildings out of the sea. On a coarse grid, a cell on the shore may be dry at
//! a corner if it is split along one diagonal, and wet if an engine splits it along the other.

use glam::Vec2;
use worldloom_runtime::geometry::{CellPoint, HeightField, lerp};

/// A corner that is less than the first height above the sea is raised to the second.
const MIN_CORNER_HEIGHT_M: f32 = 0.05;
const RAISED_CORNER_HEIGHT_M: f32 = 0.3;

/// Raises the low samples around a corner, by just enough to make it dry with either diagonal.
pub fn keep_dry(ground: &mut HeightField, corner_m: Vec2, sea_level_m: f32) {
    let in_cells = corner_m / ground.cell_m();
    let CellPoint { x, z, .. } = ground.heights_m.cell_point(in_cells);
    let offset = in_cells - Vec2::new(x as f32, z as f32);
    let samples = [(x, z), (x + 1, z), (x, z + 1), (x + 1, z + 1)];

    let wanted_m = sea_level_m + RAISED_CORNER_HEIGHT_M;
    let present_m = samples.map(|sample| ground.heights_m[sample]);
    let raised_m = present_m.map(|height_m| height_m.max(wanted_m));

    // With each diagonal, the corner's height is linear in how far the samples are raised.
    let mut fraction: f32 = 0.0;
    let ends = heights_by_diagonal_m(raised_m, offset);
    for (from_m, to_m) in heights_by_diagonal_m(present_m, offset)
        .into_iter()
        .zip(ends)
    {
        if from_m < sea_level_m + MIN_CORNER_HEIGHT_M {
            fraction = fraction.max((wanted_m - from_m) / (to_m - from_m));
        }
    }
    if fraction > 0.0 {
        for (index, sample) in samples.into_iter().enumerate() {
            ground.heights_m[sample] = lerp(present_m[index], raised_m[index], fraction.min(1.0));
        }
    }
}

/// Returns the height at an offset in a cell, if it is split along each of its diagonals.
fn heights_by_diagonal_m(corners_m: [f32; 4], offset: Vec2) -> [f32; 2] {
    let [north_west, north_east, south_west, south_east] = corners_m;
    let Vec2 { x: east, y: south } = offset;
    let plane = north_west + (north_east - north_west) * east + (south_west - north_west) * south;
    let twist = north_west - north_east - south_west + south_east;
    [east.min(south), (east + south - 1.0).max(0.0)].map(|weight| plane + twist * weight)
}
