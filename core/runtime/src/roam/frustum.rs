//! The camera as the adaptive ground mesh (ROAM) needs it, and the test of a bounding box against
//! the camera's frustum.

use crate::geometry::Bounds;
use glam::{Mat4, Vec2, Vec3, Vec4};

/// Where a perspective camera is, what it can see, and how large things appear through it.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Frustum {
    pub(super) eye: Vec3,
    /// The frustum's sides. Each is positive on its inside.
    planes: [Vec4; 6],
    /// The size in pixels of one metre at a distance of one metre. It is taken in the image's
    /// corners, where perspective stretches most.
    pub(super) pixels_per_metre: f32,
}

/// Where a triangle's bounding box lies relative to the frustum.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    AllIn,
    /// It crosses at least one of the frustum's planes, or has not been tested.
    PartlyIn,
    Out,
}

/// A bit for each plane of the frustum that has all of a triangle on its inside, or else `OUT`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct CullFlags(u8);

impl CullFlags {
    /// Every plane is still to be tested.
    pub const UNKNOWN: Self = Self(0);
    const ALL_IN: Self = Self(0b11_1111);
    const OUT: Self = Self(0b100_0000);

    pub fn visibility(self) -> Visibility {
        match self {
            Self::ALL_IN => Visibility::AllIn,
            Self::OUT => Visibility::Out,
            _ => Visibility::PartlyIn,
        }
    }
}

impl Frustum {
    /// Creates a frustum that holds everything. `pixels_per_metre` is at a distance of a metre.
    pub fn all_round(eye: Vec3, pixels_per_metre: f32) -> Self {
        Self {
            eye,
            planes: [Vec4::W; 6],
            pixels_per_metre,
        }
    }

    /// Creates the frustum of a camera with OpenGL's clip space. `field_of_view` is vertical, in
    /// radians, and `size_px` is the image's size.
    pub fn new(eye: Vec3, clip_from_world: Mat4, field_of_view: f32, size_px: Vec2) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        let focal_px = size_px.y / 2.0 / libm::tanf(field_of_view / 2.0);
        let stretch_in_corners = 1.0 + (size_px / 2.0 / focal_px).length_squared();
        Self {
            eye,
            planes: [w + x, w - x, w + y, w - y, w + z, w - z],
            pixels_per_metre: focal_px * stretch_in_corners,
        }
    }

    /// Tests a triangle's bounding box against the planes that its parent's box crosses. The box
    /// must lie within the parent's.
    pub(super) fn cull_flags(&self, bounds: Bounds, parent: CullFlags) -> CullFlags {
        if parent.visibility() != Visibility::PartlyIn {
            return parent;
        }
        let centre = bounds.centre().extend(1.0);
        let half_size = bounds.size() / 2.0;

        let mut flags = parent;
        for (index, plane) in self.planes.iter().enumerate() {
            let bit = 1 << index;
            if parent.0 & bit != 0 {
                continue;
            }
            let distance = plane.dot(centre);
            let radius = plane.truncate().abs().dot(half_size);
            if distance < -radius {
                return CullFlags::OUT;
            }
            if distance >= radius {
                flags.0 |= bit;
            }
        }
        flags
    }
}
