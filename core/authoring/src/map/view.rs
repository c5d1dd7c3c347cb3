//! The mapping between a map's pixels and the world's metres.

use glam::Vec2;
use std::ops::Range;

/// The part of the world that a map shows. North is up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MapView {
    pub centre_m: Vec2,
    pub metres_per_pixel: f32,
    pub size_px: Vec2,
}

impl MapView {
    /// Returns the closest view that shows the whole world.
    pub fn fitting(world_size_m: Vec2, size_px: Vec2) -> Self {
        Self {
            centre_m: world_size_m / 2.0,
            metres_per_pixel: (world_size_m / size_px.max(Vec2::ONE)).max_element(),
            size_px,
        }
    }

    #[inline]
    pub fn to_pixels(&self, at_m: Vec2) -> Vec2 {
        (at_m - self.centre_m) / self.metres_per_pixel + self.size_px / 2.0
    }

    #[inline]
    pub fn to_metres(&self, at_px: Vec2) -> Vec2 {
        (at_px - self.size_px / 2.0) * self.metres_per_pixel + self.centre_m
    }

    /// Returns whether a place is in view, or within `margin_m` of it.
    pub(super) fn shows(&self, at_m: Vec2, margin_m: f32) -> bool {
        let half_size_m = self.size_px * self.metres_per_pixel / 2.0;
        ((at_m - self.centre_m).abs() - margin_m)
            .cmplt(half_size_m)
            .all()
    }
}

/// Returns the round lengths for scale bars and contours, in increasing order: 1, 2 and 5 times
/// each power of ten in `powers`.
pub fn round_lengths_m(powers: Range<i32>) -> impl Iterator<Item = f32> {
    powers.flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f32.powi(power)))
}
