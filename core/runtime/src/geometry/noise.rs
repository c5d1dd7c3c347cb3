//! Smooth keyed noise, with one feature for each unit of its argument.

use super::{Key, lerp};
use glam::{IVec4, Vec2, Vec4};

/// Gradient noise, mostly between -0.5 and 0.5.
#[inline(always)]
pub fn gradient(key: Key, at: Vec2) -> f32 {
    // Not `floor`, which is a call into libm.
    let cell = at.as_ivec2();
    let cell = cell.saturating_sub(glam::IVec2::from(at.cmplt(cell.as_vec2())));
    let t = at - cell.as_vec2();
    // The four corners side by side, each with the slope that `Key::unit_pair` gives.
    let corner = |dx, dz| key.cell(cell.x.wrapping_add(dx), cell.y.wrapping_add(dz)).0;
    let [a, b, c, d] = [corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)];
    let slopes = |shift: u32| {
        let bits = IVec4::new(
            (a >> shift) as i32,
            (b >> shift) as i32,
            (c >> shift) as i32,
            (d >> shift) as i32,
        ) & 0xff_ffff;
        bits.as_vec4() / (1 << 23) as f32 - 1.0
    };
    let rises = slopes(40) * (t.x - Vec4::new(0.0, 1.0, 0.0, 1.0))
        + slopes(16) * (t.y - Vec4::new(0.0, 0.0, 1.0, 1.0));
    let ease = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    lerp(
        lerp(rises.x, rises.y, ease.x),
        lerp(rises.z, rises.w, ease.x),
        ease.y,
    )
}

/// Octaves of [`gradient`] noise, each twice as fine and half as strong, turned so that no axis shows.
#[inline]
pub fn fractal(key: Key, mut at: Vec2, octaves: u32) -> f32 {
    let (mut sum, mut strength) = (0.0, 1.0);
    for octave in 0..octaves {
        sum += strength * gradient(Key(key.0 ^ u64::from(octave)), at);
        at = Vec2::new(1.6, 1.2).rotate(at) + 0.37;
        strength *= 0.5;
    }
    sum
}
