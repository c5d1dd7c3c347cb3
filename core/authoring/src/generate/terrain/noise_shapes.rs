//! Noise-based height functions for generated terrain: rolling land, mountain ranges and a valley.
//!
//! Each returns a height that is mostly from 0 to 1. `key` seeds the noise, and `at` is scaled so
//! that the largest features are one unit wide.

use glam::Vec2;
use worldloom_runtime::geometry::{Key, noise, smoothstep};

const OCTAVES: u32 = 6;

/// Returns the height of rolling land.
pub fn fractal(key: Key, at: Vec2) -> f32 {
    const MEAN_HEIGHT: f32 = 0.55;

    MEAN_HEIGHT + noise::fractal(key, at, OCTAVES)
}

/// Returns the height of ridges grouped into ranges. The ranges fade in and out, because unbroken
/// crests would close into rings around huge lakes.
pub fn mountain_ranges(key: Key, at: Vec2) -> f32 {
    const RANGE_FREQUENCY: f32 = 0.9;
    /// The values of the noise between which a range fades in.
    const FADE_START: f32 = -0.3;
    const FADE_END: f32 = 0.25;
    /// How far a range raises the ground under its ridges.
    const UPLIFT: f32 = 0.25;
    /// The height of ridges outside a range, and what they gain inside one.
    const LOWLAND_RIDGES: f32 = 0.15;
    const RANGE_RIDGES: f32 = 0.85;

    let mask_noise = noise::gradient(key.label("ranges"), at * RANGE_FREQUENCY);
    let range_mask = smoothstep(FADE_START, FADE_END, mask_noise);
    UPLIFT * range_mask + ridged(key, at) * (LOWLAND_RIDGES + RANGE_RIDGES * range_mask)
}

/// Returns the height of a valley that winds and descends between spurs. `fraction` is the position
/// from 0 to 1 across the world, with X down the valley and Y across it.
pub fn valley(key: Key, at: Vec2, fraction: Vec2) -> f32 {
    const BEND_FREQUENCY: f32 = 2.6;
    const BEND_AMPLITUDE: f32 = 0.22;
    const SPUR_OCTAVES: u32 = 3;
    const SPUR_AMPLITUDE: f32 = 0.17;
    /// Half the width of the floor, as a fraction of the world's width.
    const FLOOR_HALF_WIDTH: f32 = 0.06;
    /// The slope of the floor, down the valley and across it.
    const FALL: f32 = 0.2;
    const CROSS_FALL: f32 = 0.35;
    const RIDGE_HEIGHT: f32 = 0.45;

    let along = Vec2::new(fraction.x * BEND_FREQUENCY, 0.5);
    let middle = 0.5 + BEND_AMPLITUDE * noise::gradient(key.label("bends"), along);
    let across = (fraction.y - middle).abs();
    let floor = FALL * (1.0 - fraction.x) + CROSS_FALL * across;

    let spurs = SPUR_AMPLITUDE * noise::fractal(key.label("spurs"), at * 2.0, SPUR_OCTAVES);
    let side = smoothstep(FLOOR_HALF_WIDTH, 0.5, across + spurs);
    floor + side * (0.5 + RIDGE_HEIGHT * ridged(key, at))
}

/// Evaluates Musgrave's ridged multifractal: creases where the noise crosses 0, with finer creases
/// only on the high ground.
fn ridged(key: Key, mut at: Vec2) -> f32 {
    const FIRST_AMPLITUDE: f32 = 0.6;
    const CREST_SHARPNESS: f32 = 2.6;
    /// How strongly one octave's crests bring out the next's.
    const GAIN: f32 = 1.6;
    /// Doubles the frequency and turns it, so that the octaves' lattices do not line up.
    const OCTAVE_TURN: Vec2 = Vec2::new(1.6, 1.2);
    const OCTAVE_SHIFT: f32 = 0.37;

    let mut sum = 0.0;
    let mut amplitude = FIRST_AMPLITUDE;
    let mut weight = 1.0;
    for octave in 0..u64::from(OCTAVES) {
        let crest = (1.0 - CREST_SHARPNESS * noise::gradient(key.with(octave), at).abs()).max(0.0);
        sum += amplitude * weight * crest * crest;

        weight = (crest * crest * weight * GAIN).min(1.0);
        amplitude *= 0.5;
        at = OCTAVE_TURN.rotate(at) + OCTAVE_SHIFT;
    }
    sum
}
