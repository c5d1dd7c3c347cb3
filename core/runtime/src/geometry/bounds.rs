//! Axis-aligned bounding boxes.

use glam::{BVec3, Vec3};

/// An axis-aligned bounding box.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// Returns the smallest box that holds the points, or `None` if there are none.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points
            .into_iter()
            .map(|point| Self {
                min: point,
                max: point,
            })
            .reduce(Self::union)
    }

    pub fn from_arrays([min, max]: [[f32; 3]; 2]) -> Self {
        Self {
            min: min.into(),
            max: max.into(),
        }
    }

    /// Returns the least corner and the greatest, as the stable API gives them.
    pub fn to_arrays(self) -> [[f32; 3]; 2] {
        [self.min.into(), self.max.into()]
    }

    /// Returns the smallest box that contains both boxes.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    #[must_use]
    #[inline]
    pub fn moved(self, offset: Vec3) -> Self {
        Self {
            min: self.min + offset,
            max: self.max + offset,
        }
    }

    #[inline]
    pub fn centre(self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    #[inline]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Returns the distance from a point to the box, which is 0 inside it.
    #[inline]
    pub fn distance_to(self, point: Vec3) -> f32 {
        point.distance(point.max(self.min).min(self.max))
    }

    /// Returns the eight corners. Bits 0, 1 and 2 of a corner's index choose `max` for X, Y and Z.
    #[inline]
    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|index| {
            let takes_max = BVec3::new(index & 1 > 0, index & 2 > 0, index & 4 > 0);
            Vec3::select(takes_max, self.max, self.min)
        })
    }
}
