//! A smoothstep whose two edges are kept together, so that a tuned pair can be one named constant.

use super::smoothstep;

/// A smooth change from 0 to 1 between two values. It falls if `zero_at` is the greater.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ramp {
    zero_at: f32,
    one_at: f32,
}

impl Ramp {
    pub const fn new(zero_at: f32, one_at: f32) -> Self {
        Self { zero_at, one_at }
    }

    #[inline]
    pub fn at(self, value: f32) -> f32 {
        smoothstep(self.zero_at, self.one_at, value)
    }
}
