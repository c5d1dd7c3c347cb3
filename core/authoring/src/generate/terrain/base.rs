//! Generated land before erosion: hills or noise, normalised, flattened by a power, and perhaps made an island.

use super::hills;
use crate::project::{Base, Terrain};
use glam::Vec2;
use worldloom_runtime::geometry::{Grid, Key, noise, smoothstep};

/// The broad shapes are made on a grid of fixed size, so the resolution changes the detail and not the land.
const SIDE: usize = 257;
/// How far below 0 m an island's sea bed lies, and how far above it a mainland's lowest ground, as shares of the peak.
const SEA_BED: f32 = 0.09;
const VALLEY_FLOOR: f32 = 0.012;
/// The share of the normalised heights that is an island's sea bed.
const SHORE: f32 = 0.1;

pub fn broad_shapes(terrain: &Terrain, key: Key, size_m: Vec2) -> Grid<f32> {
    let span = size_m / size_m.min_element();
    let raw = match terrain.base {
        Base::Hills => hills::pile(terrain, key, size_m),
        Base::Fractal => noise_land(terrain, key, span, |at| 0.55 + noise::fractal(key, at, 6)),
        Base::Ridged => noise_land(terrain, key, span, |at| {
            // Ranges fade in and out, or their crests would close into rings round huge lakes.
            let range = smoothstep(-0.3, 0.25, noise::gradient(key.label("ranges"), at * 0.9));
            0.25 * range + ridged(key, at) * (0.15 + 0.85 * range)
        }),
        Base::Valley => noise_land(terrain, key, span, |at| {
            let fraction = (at - key.label("offset").unit_pair()) * terrain.spacing / 100.0 / span;
            valley(
                key,
                at,
                if span.x < span.y {
                    Vec2::new(fraction.y, fraction.x)
                } else {
                    fraction
                },
            )
        }),
    };
    let (low, high) = raw.range();
    let levels = raw.map(|height| {
        if high > low {
            (height - low) / (high - low)
        } else {
            0.0
        }
    });
    Grid::from_fn_parallel(SIDE, SIDE, |x, z| {
        let fraction = Vec2::new(x as f32, z as f32) / (SIDE - 1) as f32;
        // Looking the level up a little to one side turns round outlines into capes and bays.
        let warp =
            ["east", "south"].map(|axis| noise::fractal(key.label(axis), fraction * span * 4.0, 4));
        let from_edge = fraction.min(1.0 - fraction);
        let warp = Vec2::from(warp) * 0.075 / span * (from_edge * span * 12.0).min(Vec2::ONE);
        let level = levels.bicubic(fraction + warp).max(0.0);
        if !terrain.island {
            return terrain.peak_m
                * (VALLEY_FLOOR + (1.0 - VALLEY_FLOOR) * libm::powf(level, terrain.flattening));
        }
        let land =
            (level * smoothstep(0.02, 0.13, from_edge.min_element()) - SHORE) / (1.0 - SHORE);
        let sea_bed = SEA_BED * smoothstep(0.0, -SHORE / (1.0 - SHORE), land);
        // The straight part keeps the plains from lying level with the sea.
        let plains = 0.07 * land + 0.012 * smoothstep(0.0, 0.05, land);
        terrain.peak_m * (0.93 * libm::powf(land.max(0.0), terrain.flattening) + plains - sea_bed)
    })
}

/// `height` is mostly from 0 to 1, with one feature for each unit of its argument.
fn noise_land(
    terrain: &Terrain,
    key: Key,
    span: Vec2,
    height: impl Fn(Vec2) -> f32 + Sync,
) -> Grid<f32> {
    let offset = key.label("offset").unit_pair();
    Grid::from_fn_parallel(SIDE, SIDE, |x, z| {
        let fraction = Vec2::new(x as f32, z as f32) / (SIDE - 1) as f32;
        let height = height(fraction * span * 100.0 / terrain.spacing + offset);
        if !terrain.island {
            return height;
        }
        let coast = 0.2 * noise::fractal(key.label("coast"), fraction * span * 3.0, 3);
        (height + 0.1).max(0.0) * smoothstep(0.56, 0.1, fraction.distance(Vec2::splat(0.5)) + coast)
    })
}

/// A trough that winds and falls along X, between spurs.
fn valley(key: Key, at: Vec2, fraction: Vec2) -> f32 {
    let middle = 0.5 + 0.22 * noise::gradient(key.label("bends"), Vec2::new(fraction.x * 2.6, 0.5));
    let across = (fraction.y - middle).abs();
    let side = smoothstep(
        0.06,
        0.5,
        across + 0.17 * noise::fractal(key.label("spurs"), at * 2.0, 3),
    );
    0.2 * (1.0 - fraction.x) + 0.35 * across + side * (0.5 + 0.45 * ridged(key, at))
}

/// Musgrave's ridged multifractal: creases where the noise crosses 0, with finer ones only on the high ground.
fn ridged(key: Key, mut at: Vec2) -> f32 {
    let (mut sum, mut strength, mut weight) = (0.0, 0.6, 1.0);
    for octave in 0..6 {
        let crest = (1.0 - 2.6 * noise::gradient(key.with(octave), at).abs()).max(0.0);
        sum += strength * weight * crest * crest;
        (weight, strength) = ((crest * crest * weight * 1.6).min(1.0), strength * 0.5);
        at = Vec2::new(1.6, 1.2).rotate(at) + 0.37;
    }
    sum
}

/// Adds noise to slopes, at every size from `largest_m` down to what the grid can hold. Level ground stays level.
pub fn roughened(
    heights_m: &Grid<f32>,
    size_m: Vec2,
    key: Key,
    largest_m: f32,
    percent: f32,
) -> Grid<f32> {
    let cell_m = size_m / heights_m.steps();
    let octaves = (0..8)
        .take_while(|octave| largest_m / (1 << octave) as f32 >= 2.0 * cell_m.max_element())
        .count();
    let reach = (largest_m / cell_m.max_element() / 4.0) as isize + 1;
    Grid::from_fn_parallel(heights_m.width(), heights_m.depth(), |x, z| {
        let near =
            |east: isize, south: isize| heights_m.clamped(x as isize + east, z as isize + south);
        let rise_m = Vec2::new(
            near(reach, 0) - near(-reach, 0),
            near(0, reach) - near(0, -reach),
        );
        let slope = (rise_m / cell_m / (2 * reach) as f32).length().min(0.6);
        let crags = noise::fractal(
            key,
            Vec2::new(x as f32, z as f32) * cell_m / largest_m,
            octaves as u32,
        );
        heights_m[(x, z)] + crags * slope * largest_m * percent / 120.0
    })
}
