//! Grids, polylines, meshes, noise and hash-based random numbers.
//!
//! Lengths are in metres, with +X east, +Y up and +Z south. A `Vec2` on the map holds X and Z, so
//! its `y` runs south.

mod bounds;
mod buckets;
mod changes;
mod colour;
mod grid;
mod grid_filters;
mod grid_versions;
mod height_field;
mod mesh;
pub mod noise;
pub mod polygon;
pub mod polyline;
mod prism;
mod ramp;
mod random;
mod rect;
mod region;
pub mod spline;
mod unshared;

pub use bounds::Bounds;
pub use buckets::Buckets;
pub use changes::{Changes, Corners, bounds_of, meet};
pub use colour::Colour;
pub use grid::{CellPoint, Grid, MapReader};
pub use grid_filters::ValueRange;
pub use height_field::HeightField;
pub use mesh::{Mesh, RayHit};
pub use prism::Prism;
pub use ramp::Ramp;
pub use random::Key;
pub use rect::OrientedRect;
pub use region::Region;
pub use unshared::Unshared;

/// Returns a number without its fraction, kept from 0 to `most`. NaN gives 0. It is several times
/// quicker than `as`, which tests for each way in which a number may not fit.
#[inline(always)]
pub fn whole_part(number: f32, most: f32) -> u32 {
    /// Every whole number up to this is a float.
    const GREATEST: f32 = (1 << 24) as f32;
    let most = if most > 0.0 { most } else { 0.0 };
    let most = if most < GREATEST { most } else { GREATEST };
    let number = if number > 0.0 { number } else { 0.0 };
    let number = if number < most { number } else { most };
    // SAFETY: the comparisons leave it from 0 to `GREATEST`, and turn NaN into 0.
    unsafe { number.to_int_unchecked::<i32>() as u32 }
}

/// Returns 0 at `from`, 1 at `to`, and a smooth curve between them. `from` may be the larger.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Interpolates linearly. Returns `from` where `t` is 0, and `to` where it is 1.
#[inline]
pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// Returns the lesser of two values, lowered where they are within `rounding` of each other, so
/// that two surfaces meet with no crease.
#[inline]
pub fn smooth_min(a: f32, b: f32, rounding: f32) -> f32 {
    let overlap = rounding - (a - b).abs();
    if overlap > 0.0 {
        a.min(b) - overlap * overlap / (4.0 * rounding)
    } else {
        a.min(b)
    }
}

/// Turns a fraction from 0 to 1 into the nearest byte.
#[inline(always)]
pub fn unit_to_byte(fraction: f32) -> u8 {
    whole_part(fraction * 255.0 + 0.5, 255.0) as u8
}
