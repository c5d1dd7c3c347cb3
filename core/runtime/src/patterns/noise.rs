//! Noise and cells that repeat when U or V passes 1.

use crate::geometry::{Key, smoothstep};
use glam::Vec2;

const NOISE_SEED: u64 = 2;
const CELL_SEED: u64 = 3;
/// The share of its amplitude that an octave of fractal noise passes on to the next.
const PERSISTENCE: f32 = 0.55;

/// Returns the key of a lattice's cell, which is the same one tile on.
fn wrapped_key(seed: u64, cell: Vec2, counts: Vec2) -> Key {
    let wrapped = cell.as_ivec2().rem_euclid(counts.as_ivec2());
    Key(seed + counts.x as u64).cell(wrapped.x, wrapped.y)
}

/// Returns smooth noise from 0 to 1. `counts` are its cells along U and V.
pub fn value(uv: Vec2, counts: [u32; 2]) -> f32 {
    let counts = Vec2::from(counts.map(|count| count as f32));
    let cell = (uv * counts).floor();
    let blend = (uv * counts - cell).map(|fraction| smoothstep(0.0, 1.0, fraction));

    let corner = |dx, dy| wrapped_key(NOISE_SEED, cell + Vec2::new(dx, dy), counts).unit();
    let row = |dy| corner(0.0, dy) * (1.0 - blend.x) + corner(1.0, dy) * blend.x;
    row(0.0) * (1.0 - blend.y) + row(1.0) * blend.y
}

/// Returns a sum of ever finer noises, from 0 to 1.
pub fn fractal(uv: Vec2, mut counts: [u32; 2], octaves: u32) -> f32 {
    let mut sum = 0.0;
    let mut total = 0.0;
    let mut amplitude = 1.0;
    for _ in 0..octaves {
        sum += amplitude * value(uv, counts);
        total += amplitude;
        amplitude *= PERSISTENCE;
        // Not quite doubled, so that the octaves' lattices do not line up.
        counts = counts.map(|count| 2 * count + 1);
    }
    sum / total
}

/// Shifts a point by noise, by up to `reach` each way.
pub fn warped(uv: Vec2, count: u32, reach: f32) -> Vec2 {
    let shift = Vec2::new(value(uv, [count, count + 2]), value(uv, [count + 2, count]));
    uv + (shift * 2.0 - 1.0) * reach
}

/// The Voronoi cell that a point lies in. Lengths are in cells.
pub struct Cell {
    pub key: Key,
    pub from_centre: Vec2,
    /// About how far it is to the next cell.
    pub to_edge: f32,
}

impl Cell {
    /// With a `jitter` of 0 the cells are staggered rows, and with 1 they lie anyhow.
    pub fn at(uv: Vec2, counts: [u32; 2], jitter: f32) -> Self {
        let counts = Vec2::from(counts.map(|count| count as f32));
        let point = uv * counts;
        let mut nearest = (Key::default(), Vec2::MAX);
        let mut distances = [f32::MAX; 2];
        for dy in [-1.0, 0.0, 1.0] {
            let row = point.y.floor() + dy;
            let stagger = 0.5 * (row.rem_euclid(counts.y) % 2.0);
            for dx in [-1.0, 0.0, 1.0] {
                let cell = Vec2::new((point.x - stagger).floor() + dx, row);
                let key = wrapped_key(CELL_SEED, cell, counts);
                let centre = cell + Vec2::X * stagger + 0.5 + (key.unit_pair() - 0.5) * jitter;
                let distance = point.distance(centre);
                if distance < distances[0] {
                    distances = [distance, distances[0]];
                    nearest = (key.with(1), point - centre);
                } else {
                    distances[1] = distances[1].min(distance);
                }
            }
        }
        Self {
            key: nearest.0,
            from_centre: nearest.1,
            to_edge: (distances[1] - distances[0]) / 2.0,
        }
    }
}
