//! A translation, rotation and scale, which is how glTF and the engines place a mesh.

use glam::{Quat, Vec3};

/// Scales first, then rotates, then translates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Pose {
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    pub const fn at(translation: Vec3) -> Self {
        Self {
            translation,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
        }
    }

    /// Transforms `child` from this pose's local space to its parent space. `self` must have no
    /// scale.
    pub fn compose(self, child: Self) -> Self {
        Self {
            translation: self.translation + self.rotation * child.translation,
            rotation: (self.rotation * child.rotation).normalize(),
            scale: child.scale,
        }
    }

    pub fn transform_point(self, point: Vec3) -> Vec3 {
        self.translation + self.rotation * (point * self.scale)
    }

    pub fn transform_normal(self, normal: Vec3) -> Vec3 {
        self.rotation * (normal / self.scale).normalize_or(Vec3::Y)
    }
}
