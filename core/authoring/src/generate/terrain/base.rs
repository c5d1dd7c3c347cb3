//! Generates the terrain's broad shapes, before erosion: hills or noise, normalised, domain-warped,
//! flattened by a power curve, and optionally made an island.
//!
//! A `fraction` is a position from 0 to 1 along each axis of the world. The `aspect` is the world's
//! size divided by its shorter side, and keeps noise from being stretched on an oblong world.

use super::seaboards::{self, Archipelago, SHORE_HEIGHT};
use super::{hills, noise_shapes};
use crate::project::{BaseShape, Terrain};
use glam::{Vec2, Vec2Swizzles};
use worldloom_runtime::geometry::{Grid, Key, ValueRange, lerp, noise, smoothstep};

/// The grid has a fixed size, so that the project's resolution changes the detail and not the land.
const SIDE: usize = 257;

/// Returns the heights in metres, without their fine detail.
pub fn broad_shapes(terrain: &Terrain, key: Key, size_m: Vec2) -> Grid<f32> {
    let aspect = size_m / size_m.min_element();
    let raw = match terrain.base {
        BaseShape::Hills => hills::pile(terrain, key, size_m, SIDE),
        BaseShape::Fractal => noise_land(terrain, key, aspect, |at| noise_shapes::fractal(key, at)),
        BaseShape::Ridged => noise_land(terrain, key, aspect, |at| {
            noise_shapes::mountain_ranges(key, at)
        }),
        BaseShape::Valley => valley_land(terrain, key, aspect),
        BaseShape::Coast => seaboard(terrain, key, aspect, |fraction, hills| {
            seaboards::coast(key, fraction, aspect, terrain.seaward_degrees, hills)
        }),
        BaseShape::Archipelago => {
            let islands = Archipelago::new(key, aspect, terrain.islands as usize);
            seaboard(terrain, key, aspect, |fraction, hills| {
                islands.height(fraction, hills)
            })
        }
    };
    let unit_heights = if terrain.base.has_own_sea() {
        raw
    } else {
        normalised(&raw)
    };

    grid_from_fractions(|fraction| {
        let unit_height = unit_heights
            .bicubic(fraction + warp(key, fraction, aspect))
            .max(0.0);
        let fraction_of_peak = if terrain.base.has_own_sea() {
            shore_profile(unit_height, terrain.flattening)
        } else if terrain.island {
            island_profile(unit_height, fraction, terrain.flattening)
        } else {
            mainland_profile(unit_height, terrain.flattening)
        };
        terrain.peak_m * fraction_of_peak
    })
}

fn grid_from_fractions(height: impl Fn(Vec2) -> f32 + Sync) -> Grid<f32> {
    Grid::from_fn_parallel(SIDE, SIDE, |x, z| {
        height(Vec2::new(x as f32, z as f32) / (SIDE - 1) as f32)
    })
}

/// Samples one of the [`noise_shapes`] at the project's spacing.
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

/// Samples one of the [`seaboards`] over rolling hills. The land is scaled to reach 1.
fn seaboard(
    terrain: &Terrain,
    key: Key,
    aspect: Vec2,
    shape: impl Fn(Vec2, f32) -> f32 + Sync,
) -> Grid<f32> {
    let offset = noise_offset(key);
    let heights = grid_from_fractions(|fraction| {
        let at = fraction * aspect * 100.0 / terrain.spacing + offset;
        shape(fraction, noise_shapes::fractal(key, at))
    });
    let relief = heights.range().high - SHORE_HEIGHT;
    heights.map(|height| {
        if height > SHORE_HEIGHT {
            lerp(SHORE_HEIGHT, 1.0, (height - SHORE_HEIGHT) / relief)
        } else {
            height
        }
    })
}

/// Returns a random offset that moves the noise's lattice, where it is always 0, off the world's
/// corner.
fn noise_offset(key: Key) -> Vec2 {
    key.label("offset").unit_pair()
}

/// Returns a valley that runs along the world's longer side.
fn valley_land(terrain: &Terrain, key: Key, aspect: Vec2) -> Grid<f32> {
    let offset = noise_offset(key);
    noise_land(terrain, key, aspect, |at| {
        let fraction = (at - offset) * terrain.spacing / 100.0 / aspect;
        let along_and_across = if aspect.x < aspect.y {
            fraction.yx()
        } else {
            fraction
        };
        noise_shapes::valley(key, at, along_and_across)
    })
}

/// Lowers a height to 0 towards a ragged circle around the middle of the world.
fn faded_to_coast(height: f32, key: Key, fraction: Vec2, aspect: Vec2) -> f32 {
    const FREQUENCY: f32 = 3.0;
    const OCTAVES: u32 = 3;
    const AMPLITUDE: f32 = 0.2;
    /// The land has its full height within the inner radius, and falls to 0 at the outer radius.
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

/// Returns the offset of a domain warp, which turns round outlines into capes and bays.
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

/// Maps a normalised height to a mainland's height, as a fraction of the peak.
fn mainland_profile(unit_height: f32, flattening: f32) -> f32 {
    /// The lowest ground, which lies a little above 0 m.
    const VALLEY_FLOOR: f32 = 0.012;

    VALLEY_FLOOR + (1.0 - VALLEY_FLOOR) * libm::powf(unit_height, flattening)
}

/// Maps a normalised height to an island's height, as a fraction of the peak.
fn island_profile(unit_height: f32, fraction: Vec2, flattening: f32) -> f32 {
    /// The distances from the world's edge between which land fades in.
    const MARGIN_START: f32 = 0.02;
    const MARGIN_END: f32 = 0.13;

    let from_edge = fraction.min(1.0 - fraction).min_element();
    shore_profile(
        unit_height * smoothstep(MARGIN_START, MARGIN_END, from_edge),
        flattening,
    )
}

/// Maps a normalised height to that of a sea bed or the land above it, as a fraction of the peak.
fn shore_profile(unit_height: f32, flattening: f32) -> f32 {
    const SEA_DEPTH: f32 = 0.09;
    /// The weights of the power curve and of the linear term.
    const CURVED_WEIGHT: f32 = 0.93;
    const LINEAR_WEIGHT: f32 = 0.07;
    /// The height of the step up from the shore, and the normalised height at which the step ends.
    const BEACH_HEIGHT: f32 = 0.012;
    const BEACH_END: f32 = 0.05;

    let above_shore = (unit_height - SHORE_HEIGHT) / (1.0 - SHORE_HEIGHT);

    let sea_bed = SEA_DEPTH * smoothstep(0.0, -SHORE_HEIGHT / (1.0 - SHORE_HEIGHT), above_shore);
    // The linear part keeps the plains from lying level with the sea.
    let plains =
        LINEAR_WEIGHT * above_shore + BEACH_HEIGHT * smoothstep(0.0, BEACH_END, above_shore);
    CURVED_WEIGHT * libm::powf(above_shore.max(0.0), flattening) + plains - sea_bed
}
