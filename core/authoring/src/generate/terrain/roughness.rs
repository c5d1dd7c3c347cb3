//! Adds crags to a height map: fractal noise whose amplitude grows with the slope, so that level
//! ground stays level.

use glam::Vec2;
use worldloom_runtime::geometry::{Grid, Key, noise};

const MAX_OCTAVES: u32 = 8;
/// The noise's amplitude grows with the slope up to this limit, in rise over run.
const MAX_SLOPE: f32 = 0.6;
/// At this `percent`, the noise's amplitude equals the slope's height difference across a crag.
const FULL_AMPLITUDE_PERCENT: f32 = 120.0;

/// The noise to add.
pub struct Roughness {
    pub key: Key,
    /// The width of the largest crags. Smaller ones follow, down to what the grid can hold.
    pub largest_m: f32,
    /// The strength of the noise: see `FULL_AMPLITUDE_PERCENT`.
    pub percent: f32,
}

impl Roughness {
    /// Returns a roughened copy of heights that span `size_m`.
    pub fn applied_to(&self, heights_m: &Grid<f32>, size_m: Vec2) -> Grid<f32> {
        let Self {
            key,
            largest_m,
            percent,
        } = *self;
        let cell_m = size_m / heights_m.steps();
        // Only octaves that are at least two cells wide are used, since finer ones would alias.
        let octaves = (0..MAX_OCTAVES)
            .take_while(|octave| largest_m / (1 << octave) as f32 >= 2.0 * cell_m.max_element())
            .count() as u32;
        // The slope is measured a quarter of a crag each way.
        let offset = (largest_m / cell_m.max_element() / 4.0) as isize + 1;

        Grid::from_fn_parallel(heights_m.width(), heights_m.depth(), |x, z| {
            let near = |east, south| heights_m.clamped(x as isize + east, z as isize + south);
            let difference_m = Vec2::new(
                near(offset, 0) - near(-offset, 0),
                near(0, offset) - near(0, -offset),
            );
            let gradient = difference_m / cell_m / (2 * offset) as f32;
            let slope = gradient.length().min(MAX_SLOPE);

            let at_m = Vec2::new(x as f32, z as f32) * cell_m;
            let crags = noise::fractal(key, at_m / largest_m, octaves);
            heights_m[(x, z)] + crags * slope * largest_m * percent / FULL_AMPLITUDE_PERCENT
        })
    }
}
