//! Converts heights to and from the fixed-point form that a project stores: a signed 24-bit count
//! of steps of 1/256 m.

const STEPS_PER_METRE: f32 = 256.0;
pub(super) const MIN_STEPS: i32 = -(1 << 23);
const MAX_STEPS: i32 = (1 << 23) - 1;

/// Rounds a height to the nearest step, clamped to 24 bits.
#[inline]
pub(super) fn from_metres(height_m: f32) -> i32 {
    let rounded = (height_m * STEPS_PER_METRE + 0.5_f32.copysign(height_m)) as i32;
    rounded.clamp(MIN_STEPS, MAX_STEPS)
}

#[inline]
pub(super) fn to_metres(steps: i32) -> f32 {
    steps as f32 / STEPS_PER_METRE
}
