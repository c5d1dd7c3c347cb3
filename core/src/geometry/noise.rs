//! Smooth keyed noise, with one feature for each unit of its argument.

use super::{Key, lerp};
use glam::Vec2;

/// Gradient noise, mostly between -0.5 and 0.5.
#[inline]
pub fn gradient(key: Key, at: Vec2) -> f32 {
    // Not `floor`, which is a call into libm.
    let cell = at.as_ivec2();
    let cell = cell.saturating_sub(glam::IVec2::from(at.cmplt(cell.as_vec2())));
    let t = at - cell.as_vec2();
    let corner = |dx: i32, dz: i32| {
        let slope = key.cell(cell.x.wrapping_add(dx), cell.y.wrapping_add(dz)).unit_pair();
        (slope * 2.0 - 1.0).dot(t - Vec2::new(dx as f32, dz as f32))
    };
    let ease = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    lerp(lerp(corner(0, 0), corner(1, 0), ease.x), lerp(corner(0, 1), corner(1, 1), ease.x), ease.y)
}

/// Octaves of [`gradient`] noise, each twice as fine and half as strong, turned so that no axis shows.
pub fn fractal(key: Key, mut at: Vec2, octaves: u32) -> f32 {
    let (mut sum, mut strength) = (0.0, 1.0);
    for octave in 0..octaves {
        sum += strength * gradient(Key(key.0 ^ u64::from(octave)), at);
        at = Vec2::new(1.6, 1.2).rotate(at) + 0.37;
        strength *= 0.5;
    }
    sum
}
