//! The shapes of the hand-coded wall, the baseline that this benchmark compares a mesh generator
//! with. Each is written straight into a mesh.

use glam::{Vec2, Vec3};
use std::f32::consts::TAU;
use worldloom_runtime::Mesh;

/// The corners of a regular polygon of radius 1, with the first repeated at the end.
pub fn unit_circle(sides: usize) -> Vec<Vec2> {
    (0..=sides)
        .map(|corner| Vec2::from_angle(TAU * corner as f32 / sides as f32))
        .collect()
}

/// Adds a flat triangle or quadrilateral.
pub fn flat_face<const N: usize>(mesh: &mut Mesh, corners: [Vec3; N], material: u16) {
    let across = (corners[1] - corners[0]).normalize();
    let normal = across.cross(corners[2] - corners[0]).normalize();
    let up = normal.cross(across);
    let first = mesh.positions.len() as u32;
    let fan = [0, 1, 2, 0, 2, 3].map(|index| first + index);

    mesh.positions.extend_from_slice(&corners.map(Into::into));
    mesh.normals.extend_from_slice(&[normal.into(); N]);
    mesh.uvs
        .extend_from_slice(&corners.map(|corner| [corner.dot(across), corner.dot(up)]));
    mesh.materials.extend_from_slice(&[material; N]);
    mesh.indices.extend_from_slice(&fan[..3 * (N - 2)]);
}

/// A horizontal circle round a post's axis, in metres.
#[derive(Clone, Copy)]
pub struct Ring {
    pub radius: f32,
    pub height: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Facing {
    Up,
    Down,
}

/// A solid of revolution about a vertical axis through `foot`. `along` and `right` are the
/// horizontal axes of its stretch of wall.
#[derive(Clone, Copy)]
pub struct Post<'a> {
    pub foot: Vec3,
    pub along: Vec3,
    pub right: Vec3,
    /// From [`unit_circle`].
    pub circle: &'a [Vec2],
    pub material: u16,
}

impl Post<'_> {
    fn outward(&self, corner: usize) -> Vec3 {
        self.along * self.circle[corner].x - self.right * self.circle[corner].y
    }

    pub fn point(&self, corner: usize, ring: Ring) -> Vec3 {
        self.foot + self.outward(corner) * ring.radius + Vec3::Y * ring.height
    }

    /// Adds the smooth side of a cone between two rings.
    pub fn side(&self, mesh: &mut Mesh, low: Ring, high: Ring) {
        let first = mesh.positions.len() as u32;
        let corner_count = self.circle.len();
        let tilt = Vec2::new(high.height - low.height, low.radius - high.radius).normalize();
        let normal = |corner| (self.outward(corner) * tilt.x + Vec3::Y * tilt.y).to_array();

        for ring in [low, high] {
            mesh.positions
                .extend((0..corner_count).map(|corner| self.point(corner, ring).to_array()));
            mesh.normals.extend((0..corner_count).map(normal));
            mesh.uvs
                .extend((0..corner_count).map(|corner| [corner as f32 * low.radius, ring.height]));
        }
        mesh.materials.resize(mesh.positions.len(), self.material);

        for below in first..first + corner_count as u32 - 1 {
            let above = below + corner_count as u32;
            mesh.indices
                .extend_from_slice(&[below, below + 1, above + 1, below, above + 1, above]);
        }
    }

    /// Adds a disc that closes a ring.
    pub fn cap(&self, mesh: &mut Mesh, ring: Ring, facing: Facing) {
        let first = mesh.positions.len();
        let sides = self.circle.len() - 1;
        let normal = if facing == Facing::Up {
            Vec3::Y
        } else {
            Vec3::NEG_Y
        };
        let corner = |index| {
            if facing == Facing::Up {
                index
            } else {
                sides - index
            }
        };

        mesh.positions
            .extend((0..sides).map(|index| self.point(corner(index), ring).to_array()));
        mesh.uvs
            .extend(mesh.positions[first..].iter().map(|&[x, _, z]| [x, z]));
        mesh.normals.resize(first + sides, normal.into());
        mesh.materials.resize(first + sides, self.material);

        let first = first as u32;
        for index in 1..sides as u32 - 1 {
            mesh.indices
                .extend_from_slice(&[first, first + index, first + index + 1]);
        }
    }
}
