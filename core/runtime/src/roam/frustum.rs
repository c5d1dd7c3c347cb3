//! The camera as ROAM sees it, and the paper's flags for what lies in its frustum.

use crate::geometry::Bounds;
use glam::{Mat4, Vec2, Vec3, Vec4};

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct View {
    pub(super) eye: Vec3,
    /// Each is positive on its inside.
    planes: [Vec4; 6],
    /// The most pixels that a metre can cover a metre away, which it does in the picture's corners.
    pub(super) pixels_per_metre: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    AllIn,
    DontKnow,
    Out,
}

/// A bit for each half-space that holds all of a triangle, or `OUT`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Flags(u8);

impl Flags {
    const ALL_IN: Self = Self(0b11_1111);
    const OUT: Self = Self(0b100_0000);

    pub fn visibility(self) -> Visibility {
        match self {
            Self::ALL_IN => Visibility::AllIn,
            Self::OUT => Visibility::Out,
            _ => Visibility::DontKnow,
        }
    }
}

impl View {
    /// For a perspective camera with OpenGL's clip space, and a picture of that many pixels.
    pub fn new(eye: Vec3, clip_from_world: Mat4, field_of_view: f32, size_px: Vec2) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        let focus_px = size_px.y / 2.0 / libm::tanf(field_of_view / 2.0);
        let pixels_per_metre = focus_px * (1.0 + (size_px / 2.0 / focus_px).length_squared());
        Self {
            eye,
            planes: [w + x, w - x, w + y, w - y, w + z, w - z],
            pixels_per_metre,
        }
    }

    /// Tests only the planes that do not already hold all of the parent.
    pub(super) fn flags(&self, bounds: Bounds, parent: Flags) -> Flags {
        if parent.visibility() != Visibility::DontKnow {
            return parent;
        }
        let (centre, reach, mut flags) = (
            bounds.centre().extend(1.0),
            (bounds.max - bounds.min) / 2.0,
            parent,
        );
        for (index, plane) in self
            .planes
            .iter()
            .enumerate()
            .filter(|(index, _)| parent.0 & 1 << index == 0)
        {
            let (inside, spread) = (plane.dot(centre), plane.truncate().abs().dot(reach));
            if inside < -spread {
                return Flags::OUT;
            }
            flags.0 |= u8::from(inside >= spread) << index;
        }
        flags
    }
}
