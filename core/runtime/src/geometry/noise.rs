//! 2D Perlin noise and its fractal sum, seeded by a [`Key`]. Features are about one unit wide.

use super::{Key, lerp};
use glam::{IVec2, IVec4, Vec2, Vec4};

/// Transforms the position from one octave to the next, by complex multiplication. It doubles the
/// frequency, and rotates by about 37° to hide the lattice's axes.
const OCTAVE_TURN: Vec2 = Vec2::new(1.6, 1.2);
/// Keeps the lattices of the octaves from lining up at the origin.
const OCTAVE_SHIFT: f32 = 0.37;
/// A lattice corner's gradient comes from the same bits of its hash that `Key::unit_pair` uses.
const X_SLOPE_FIRST_BIT: u32 = 40;
const Z_SLOPE_FIRST_BIT: u32 = 16;

/// Returns gradient (Perlin) noise, mostly between -0.5 and 0.5.
#[inline(always)]
pub fn gradient(key: Key, at: Vec2) -> f32 {
    // Rounds down without `floor`, which is a call into libm.
    let truncated = at.as_ivec2();
    let cell = truncated.saturating_sub(IVec2::from(at.cmplt(truncated.as_vec2())));
    let t = at - cell.as_vec2();

    // Each lane of a `Vec4` is one corner of the cell.
    let hash = |dx, dz| key.cell(cell.x.wrapping_add(dx), cell.y.wrapping_add(dz)).0;
    let hashes = [hash(0, 0), hash(1, 0), hash(0, 1), hash(1, 1)];
    let from_corners_x = t.x - Vec4::new(0.0, 1.0, 0.0, 1.0);
    let from_corners_z = t.y - Vec4::new(0.0, 0.0, 1.0, 1.0);
    let corner_values = slopes(hashes, X_SLOPE_FIRST_BIT) * from_corners_x
        + slopes(hashes, Z_SLOPE_FIRST_BIT) * from_corners_z;

    let ease = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    let north = lerp(corner_values.x, corner_values.y, ease.x);
    let south = lerp(corner_values.z, corner_values.w, ease.x);
    lerp(north, south, ease.y)
}

/// Returns a slope from -1 to 1 for each hash, from the 24 bits that start at `first_bit`.
#[inline(always)]
fn slopes([a, b, c, d]: [u64; 4], first_bit: u32) -> Vec4 {
    let shifted = |hash: u64| (hash >> first_bit) as i32;
    let bits = IVec4::new(shifted(a), shifted(b), shifted(c), shifted(d)) & 0xff_ffff;
    bits.as_vec4() / (1 << 23) as f32 - 1.0
}

/// Returns the sum of octaves of [`gradient`] noise, each twice as fine and half as strong as the
/// last.
#[inline]
pub fn fractal(key: Key, mut at: Vec2, octaves: u32) -> f32 {
    let mut sum = 0.0;
    let mut strength = 1.0;
    for octave in 0..octaves {
        sum += strength * gradient(Key(key.0 ^ u64::from(octave)), at);
        at = OCTAVE_TURN.rotate(at) + OCTAVE_SHIFT;
        strength *= 0.5;
    }
    sum
}
