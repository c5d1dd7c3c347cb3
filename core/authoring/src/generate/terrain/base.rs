//! Generated land before erosion: hills or noise, normalised, warped, flattened by a power, and
//! perhaps made an island.
//!
//! A `fraction` is a place as a share of the world along each axis. The `aspect` is the world's
//! size over its shorter side, and keeps noise from being stretched on an oblong world.

use super::{hills, landforms};
use crate::project::{BaseShape, Terrain};
use glam::{Vec2, Vec2Swizzles};
use worldloom_runtime::geometry::{Grid, Key, ValueRange, noise, smoothstep};

/// The grid has a fixed size, so that the project's resolution changes the detail and not the land.
const SIDE: usize = 257;

/// The heights in metres, without their fine detail.
pub fn broad_shapes(terrain: &Terrain, key: Key, size_m: Vec2) -> Grid<f32> {
    let aspect = size_m / size_m.min_element();
    let raw = match terrain.base {
        BaseShape::Hills => hills::pile(terrain, key, size_m, SIDE),
        BaseShape::Fractal => noise_land(terrain, key, aspect, |at| landforms::fractal(key, at)),
        BaseShape::Ridged => noise_land(terrain, key, aspect, |at| {
            landforms::mountain_ranges(key, at)
        }),
        BaseShape::Valley => valley_land(terrain, key, aspect),
    };
    let levels = normalised(&raw);

    grid_from_fractions(|fraction| {
        let level = levels
            .bicubic(fraction + warp(key, fraction, aspect))
            .max(0.0);
        let share_of_peak = if terrain.island {
            island_profile(level, fraction, terrain.flattening)
        } else {
            mainland_profile(level, terrain.flattening)
        };
        terrain.peak_m * share_of_peak
    })
}

fn grid_from_fractions(height: impl Fn(Vec2) -> f32 + Sync) -> Grid<f32> {
    Grid::from_fn_parallel(SIDE, SIDE, |x, z| {
        height(Vec2::new(x as f32, z as f32) / (SIDE - 1) as f32)
    })
}

/// Samples one of the [`landforms`] at the project's spacing.
fn noise_land(
    terrain: &Terrain,
    key: Key,
    aspect: Vec2,
    landform: impl Fn(Vec2) -> f32 + Sync,
) -> Grid<f32> {
    let offset = noise_offset(key);
    grid_from_fractions(|fraction| {
        let height = landform(fraction * aspect * 100.0 / terrain.spacing + offset);
        if terrain.island {
            faded_to_coast(height, key, fraction, aspect)
        } else {
            height
        }
    })
}

/// Keeps the noise's lattice, where it is always 0, off the world's corner.
fn noise_offset(key: Key) -> Vec2 {
    key.label("offset").unit_pair()
}

/// A valley that runs along the world's longer side.
fn valley_land(terrain: &Terrain, key: Key, aspect: Vec2) -> Grid<f32> {
    let offset = noise_offset(key);
    noise_land(terrain, key, aspect, |at| {
        let fraction = (at - offset) * terrain.spacing / 100.0 / aspect;
        let along_and_across = if aspect.x < aspect.y {
            fraction.yx()
        } else {
            fraction
        };
        landforms::valley(key, at, along_and_across)
    })
}

/// Lowers a height to 0 towards a ragged circle round the middle of the world.
fn faded_to_coast(height: f32, key: Key, fraction: Vec2, aspect: Vec2) -> f32 {
    const FREQUENCY: f32 = 3.0;
    const OCTAVES: u32 = 3;
    const AMPLITUDE: f32 = 0.2;
    /// The land has its whole height within the first radius, and none beyond the second.
    const INNER_RADIUS: f32 = 0.1;
    const OUTER_RADIUS: f32 = 0.56;
    /// Keeps most hollows of the noise above the sea.
    const LIFT: f32 = 0.1;

    let coast = noise::fractal(key.label("coast"), fraction * aspect * FREQUENCY, OCTAVES);
    let radius = fraction.distance(Vec2::splat(0.5)) + AMPLITUDE * coast;
    (height + LIFT).max(0.0) * smoothstep(OUTER_RADIUS, INNER_RADIUS, radius)
}

/// Scales the heights to run from 0 to 1.
fn normalised(heights: &Grid<f32>) -> Grid<f32> {
    let ValueRange { low, high } = heights.range();
    heights.map(|height| {
        if high > low {
            (height - low) / (high - low)
        } else {
            0.0
        }
    })
}

/// How far to one side a level is looked up, which turns round outlines into capes and bays.
fn warp(key: Key, fraction: Vec2, aspect: Vec2) -> Vec2 {
    const FREQUENCY: f32 = 4.0;
    const OCTAVES: u32 = 4;
    const AMPLITUDE: f32 = 0.075;
    /// How fast the warp grows from nothing at the world's edge.
    const EDGE_FADE_RATE: f32 = 12.0;

    let along = |axis| noise::fractal(key.label(axis), fraction * aspect * FREQUENCY, OCTAVES);
    let from_edge = fraction.min(1.0 - fraction);
    let fade = (from_edge * aspect * EDGE_FADE_RATE).min(Vec2::ONE);
    Vec2::new(along("east"), along("south")) * AMPLITUDE / aspect * fade
}

/// Turns a normalised level into a mainland's height, as a share of the peak.
fn mainland_profile(level: f32, flattening: f32) -> f32 {
    /// The lowest ground, which lies a little above 0 m.
    const VALLEY_FLOOR: f32 = 0.012;

    VALLEY_FLOOR + (1.0 - VALLEY_FLOOR) * libm::powf(level, flattening)
}

/// Turns a normalised level into an island's height, as a share of the peak.
fn island_profile(level: f32, fraction: Vec2, flattening: f32) -> f32 {
    /// The distances from the world's edge between which land fades in.
    const MARGIN_START: f32 = 0.02;
    const MARGIN_END: f32 = 0.13;
    /// Levels below this are under the sea.
    const SHORE_LEVEL: f32 = 0.1;
    const SEA_DEPTH: f32 = 0.09;
    /// The shares of the height that are flattened by the power, and that are not.
    const CURVED_SHARE: f32 = 0.93;
    const LINEAR_SHARE: f32 = 0.07;
    /// A step up from the shore, and the level by which it is complete.
    const BEACH_HEIGHT: f32 = 0.012;
    const BEACH_LEVEL: f32 = 0.05;

    let from_edge = fraction.min(1.0 - fraction).min_element();
    let faded = level * smoothstep(MARGIN_START, MARGIN_END, from_edge);
    let above_shore = (faded - SHORE_LEVEL) / (1.0 - SHORE_LEVEL);

    let sea_bed = SEA_DEPTH * smoothstep(0.0, -SHORE_LEVEL / (1.0 - SHORE_LEVEL), above_shore);
    // The linear part keeps the plains from lying level with the sea.
    let plains =
        LINEAR_SHARE * above_shore + BEACH_HEIGHT * smoothstep(0.0, BEACH_LEVEL, above_shore);
    CURVED_SHARE * libm::powf(above_shore.max(0.0), flattening) + plains - sea_bed
}
