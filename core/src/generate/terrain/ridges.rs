//! Ridges and gullies that run down the slopes. Each octave lays stripes along the fall line of all the octaves before
//! it, so small gullies branch off large ones.

use crate::geometry::{Key, smoothstep};
use glam::Vec2;

const OCTAVES: u64 = 5;

/// Metres to add at a place with that gradient. `widest_m` and `finest_m` bound the distance between ridges.
pub fn carve(key: Key, at_m: Vec2, mut gradient: Vec2, widest_m: f32, finest_m: f32, strength: f32) -> f32 {
    let steepness = gradient.length().min(0.7);
    let (mut change_m, mut spacing_m) = (0.0, widest_m);
    let mut depth_m = widest_m * 0.26 * strength * steepness * smoothstep(0.03, 0.22, steepness);
    for octave in 0..OCTAVES {
        if depth_m < 0.01 || spacing_m < finest_m {
            break;
        }
        let across = gradient.normalize_or_zero().perp();
        let (height, slope) = stripes(key.with(octave), at_m / spacing_m, across);
        change_m += depth_m * height;
        gradient += across * slope * depth_m / spacing_m;
        (spacing_m, depth_m) = (spacing_m * 0.5, depth_m * 0.47);
    }
    change_m
}

/// A height from -1 to 1 and its slope across the stripes, blended from a wave around each nearby lattice point.
fn stripes(key: Key, at: Vec2, across: Vec2) -> (f32, f32) {
    let (mut sum, mut weights) = (Vec2::ZERO, 0.0);
    for neighbour in 0..9 {
        let cell = at.floor() + Vec2::new((neighbour % 3 - 1) as f32, (neighbour / 3 - 1) as f32);
        let offset = at - cell - 0.25 - 0.5 * key.cell(cell.x as i32, cell.y as i32).unit_pair();
        let near = (1.0 - offset.length_squared() / 1.5).max(0.0);
        let phase = offset.dot(across) - offset.dot(across).round();
        // Sharp on the crest and round in the gully.
        let flank = 1.0 - 2.0 * phase.abs();
        let wave = Vec2::new(2.0 * flank * flank - 0.67, -8.0 * flank * phase.signum() * (phase.abs() * 12.0).min(1.0));
        sum += wave * near * near * near;
        weights += near * near * near;
    }
    (sum / weights).into()
}
