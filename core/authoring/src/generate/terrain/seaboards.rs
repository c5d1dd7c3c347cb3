//! The two base shapes that lay out their own sea: a coast, and an archipelago.
//!
//! A `fraction` is a position from 0 to 1 along each axis of the world. Heights are mostly from 0
//! to 1, and the shore lies at [`SHORE_HEIGHT`].

use glam::Vec2;
use std::f32::consts::TAU;
use worldloom_runtime::geometry::{Key, noise, smooth_min, smoothstep};

/// Lower ground is under the sea.
pub const SHORE_HEIGHT: f32 = 0.1;

/// Returns the height of land that rises from a coast of bays and headlands. `hills` is the height
/// of the land if it had no coast.
pub fn coast(key: Key, fraction: Vec2, aspect: Vec2, seaward_degrees: f32, hills: f32) -> f32 {
    /// The mean distance of the shore from the middle of the world.
    const SHORE_OFFSET: f32 = 0.22;
    const BAY_FREQUENCY: f32 = 3.2;
    const BAY_OCTAVES: u32 = 3;
    const BAY_DEPTH: f32 = 0.22;
    /// The distances from the shore at which the sea is deepest, and the land highest.
    const SHELF_WIDTH: f32 = 0.16;
    const RISE_WIDTH: f32 = 0.55;

    let seaward = Vec2::from_angle(seaward_degrees.to_radians()).rotate(Vec2::NEG_Y);
    let bays = noise::fractal(
        key.label("bays"),
        fraction * aspect * BAY_FREQUENCY,
        BAY_OCTAVES,
    );
    let inland = SHORE_OFFSET - (fraction - 0.5).dot(seaward) + BAY_DEPTH * bays;
    from_shore(inland / SHELF_WIDTH, inland / RISE_WIDTH, hills)
}

/// Returns a height from the distance inland, as a fraction of the sea shelf's width and as a
/// fraction of the distance at which the land has its full height.
fn from_shore(shelf_fraction: f32, rise_fraction: f32, hills: f32) -> f32 {
    /// Keeps the valleys between the hills above the sea.
    const MIN_HILLS: f32 = 0.12;

    if shelf_fraction < 0.0 {
        return SHORE_HEIGHT * (1.0 + shelf_fraction).max(0.0);
    }
    let rise = libm::tanhf(rise_fraction);
    SHORE_HEIGHT + rise * hills.max(MIN_HILLS)
}

/// Islands that are packed into the world, with straits between them.
pub struct Archipelago {
    key: Key,
    aspect: Vec2,
    islands: Vec<Island>,
}

/// A disc, measured in the world's shorter sides. Its neighbours trim it.
struct Island {
    centre: Vec2,
    radius: f32,
}

impl Archipelago {
    /// The open sea that is left along the world's edge, and between two islands.
    const MARGIN: f32 = 0.05;
    const STRAIT: f32 = 0.075;

    /// Places each island at the roomiest of some random positions, the largest first.
    pub fn new(key: Key, aspect: Vec2, count: usize) -> Self {
        const ATTEMPTS: u64 = 24;
        /// The area of all the discs together, as a fraction of the world's.
        const COVERAGE: f32 = 0.86;
        /// The area of the island with rank n is in proportion to n to this power.
        const SIZE_EXPONENT: f32 = -1.05;
        /// The part of its radius by which an island's centre stays clear of the margin.
        const EDGE_CLEARANCE: f32 = 0.7;

        let share = |rank: usize| libm::powf(rank as f32, SIZE_EXPONENT);
        let total_share: f32 = (1..=count).map(share).sum();
        let area = COVERAGE * aspect.element_product();

        let mut islands: Vec<Island> = Vec::new();
        for rank in 1..=count {
            let radius = (2.0 * area * share(rank) / total_share / TAU).sqrt();
            let inset = Vec2::splat(Self::MARGIN + EDGE_CLEARANCE * radius).min(aspect / 2.0);
            let room = |centre: &Vec2| {
                let gaps = islands
                    .iter()
                    .map(|other| other.centre.distance(*centre) - other.radius);
                gaps.fold(f32::MAX, f32::min)
            };
            let centre = (0..ATTEMPTS)
                .map(|attempt| {
                    key.label("island")
                        .with(rank as u64)
                        .with(attempt)
                        .unit_pair()
                })
                .map(|random| inset + random * (aspect - 2.0 * inset))
                .max_by(|a, b| room(a).total_cmp(&room(b)))
                .unwrap_or_default();
            islands.push(Island { centre, radius });
        }
        Self {
            key,
            aspect,
            islands,
        }
    }

    /// Returns the height at a position. `hills` is the height of the land if it had no coast.
    pub fn height(&self, fraction: Vec2, hills: f32) -> f32 {
        const WARP_FREQUENCY: f32 = 4.5;
        const WARP_OCTAVES: u32 = 3;
        const WARP_AMPLITUDE: f32 = 0.11;
        const SHELF_WIDTH: f32 = 0.045;
        /// The distance inland at which the land has most of its height.
        const RISE_WIDTH: f32 = 0.22;

        let true_at = fraction * self.aspect;
        let from_edge = |at: Vec2| at.min(self.aspect - at).min_element();
        let warp = [1, 2].map(|axis| {
            noise::fractal(self.key.with(axis), true_at * WARP_FREQUENCY, WARP_OCTAVES)
        });
        let freedom = smoothstep(0.0, 2.0 * Self::MARGIN, from_edge(true_at));
        let at = true_at + Vec2::from(warp) * WARP_AMPLITUDE * freedom;

        // How far the position lies inside the nearest disc, and inside the next.
        let mut nearest = f32::MIN;
        let mut next = f32::MIN;
        for island in &self.islands {
            let inside = island.radius - island.centre.distance(at);
            next = next.max(nearest.min(inside));
            nearest = nearest.max(inside);
        }
        let from_strait = (nearest - next - Self::STRAIT) / 2.0;
        let inland = soft_min(soft_min(nearest, from_strait), from_edge(at) - Self::MARGIN);
        from_shore(inland / SHELF_WIDTH, inland / RISE_WIDTH, hills)
    }
}

/// Returns about the lesser of two distances, with the corner between them rounded off.
fn soft_min(a: f32, b: f32) -> f32 {
    const ROUNDING: f32 = 0.06;
    smooth_min(a, b, ROUNDING)
}
