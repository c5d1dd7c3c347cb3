//! The terrain as a generator sees it, and the record of where a run has looked.

use crate::geometry::HeightField;
use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};
use std::cell::Cell;

/// Gives the height of the terrain in the coordinates of the mesh being built.
#[derive(Debug, Clone, Copy)]
pub struct GroundSampler<'a> {
    pub field: &'a HeightField,
    /// Where the mesh's origin is in the world.
    pub origin: Vec3,
    /// Grows to hold every place that is asked about.
    pub read: &'a Cell<GroundRead>,
}

impl GroundSampler<'_> {
    pub(super) fn height_under(&self, point: Vec3A) -> f32 {
        let at_m = self.origin.xz() + point.xz();
        let place = GroundRead {
            min_m: at_m,
            max_m: at_m,
        };
        self.read.set(self.read.get().union(place));
        self.field.height_at(at_m) - self.origin.y
    }

    /// Returns `point`, moved up or down onto the ground.
    #[inline]
    pub(super) fn project(&self, point: Vec3A) -> Vec3A {
        point.with_y(self.height_under(point))
    }
}

/// A rectangle of the world, round all the places where a run asked for the ground's height. No
/// change outside it can alter that run's mesh.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GroundRead {
    pub min_m: Vec2,
    pub max_m: Vec2,
}

impl GroundRead {
    pub const NOTHING: Self = Self {
        min_m: Vec2::INFINITY,
        max_m: Vec2::NEG_INFINITY,
    };

    pub fn is_nothing(self) -> bool {
        self == Self::NOTHING
    }

    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min_m: self.min_m.min(other.min_m),
            max_m: self.max_m.max(other.max_m),
        }
    }
}

impl Default for GroundRead {
    fn default() -> Self {
        Self::NOTHING
    }
}
