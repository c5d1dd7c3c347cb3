//! Appends flat faces to a mesh, with their normals and UVs. Every primitive is tessellated with
//! these.
//!
//! Corners are given anticlockwise as seen from outside. UVs are in metres: U runs along a face's
//! first edge, and is measured from the mesh's origin so that textures continue across neighbours.

use super::{Side, SideSet};
use crate::geometry::Mesh;
use earcut::Earcut;
use glam::{Mat3A, Vec2, Vec3A, Vec3Swizzles};
use std::cell::RefCell;

/// A triangle is left out unless the cross product of its edges, whose length is twice its area,
/// has a squared length above this.
pub const MIN_CROSS_SQUARED: f32 = 1e-10;

/// The two triangles of a quad.
const QUAD_INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];

/// Appends faces of one material to a mesh.
pub struct FaceWriter<'a> {
    pub mesh: &'a mut Mesh,
    pub material: u16,
}

/// How a flat face is oriented, as two unit vectors.
#[derive(Clone, Copy)]
pub struct FaceAxes {
    pub normal: Vec3A,
    /// The direction in which U grows.
    pub tangent: Vec3A,
}

/// The side from which a filled 2D outline is visible.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Facing {
    /// The side from which +X points right and +Y up.
    Front,
    Back,
}

/// The buffers that triangulating an outline needs.
#[derive(Default)]
struct PolygonScratch {
    earcut: Earcut<f32>,
    points: Vec<[f32; 2]>,
    indices: Vec<u32>,
}

thread_local! {
    /// Reused between calls, so that drawing a polygon allocates nothing.
    static POLYGON_SCRATCH: RefCell<PolygonScratch> = RefCell::default();
}

impl FaceWriter<'_> {
    /// Adds a triangle, unless it has no area.
    pub fn triangle(&mut self, [a, b, c]: [Vec3A; 3]) {
        let normal = (b - a).cross(c - a);
        if normal.length_squared() > MIN_CROSS_SQUARED {
            self.face_with_normal([a, b, c], normal, [0, 1, 2]);
        }
    }

    /// Adds a quad. If it is folded, or one half has no area, it is added as separate triangles.
    #[inline]
    pub fn quad(&mut self, [a, b, c, d]: [Vec3A; 4]) {
        let first_normal = (b - a).cross(c - a);
        let second_normal = (c - a).cross(d - a);
        let is_one_face = first_normal.dot(second_normal) > MIN_CROSS_SQUARED
            && first_normal
                .length_squared()
                .min(second_normal.length_squared())
                > MIN_CROSS_SQUARED;

        if is_one_face {
            self.face_with_normal([a, b, c, d], first_normal + second_normal, QUAD_INDICES);
        } else {
            self.triangle([a, b, c]);
            self.triangle([a, c, d]);
        }
    }

    /// Adds a quad that the caller knows to be flat and to have an area.
    #[inline(always)]
    pub fn flat_quad(&mut self, corners: [Vec3A; 4], axes: FaceAxes) {
        self.push_face(corners, axes, QUAD_INDICES);
    }

    /// Adds the six faces between two rings of corners. Each ring runs anticlockwise as seen from
    /// above, starting at the front left.
    pub fn hexahedron(&mut self, base: [Vec3A; 4], top: [Vec3A; 4], omit: SideSet) {
        for (corner, side) in Side::WALLS.into_iter().enumerate() {
            if !omit.contains(side) {
                let next = (corner + 1) % 4;
                self.quad([base[corner], base[next], top[next], top[corner]]);
            }
        }
        if !omit.contains(Side::Top) {
            self.quad(top);
        }
        if !omit.contains(Side::Bottom) {
            self.quad([base[3], base[2], base[1], base[0]]);
        }
    }

    /// Triangulates a 2D outline, which may be concave. `position` maps the index of an outline
    /// point to its position in the mesh.
    pub fn polygon(
        &mut self,
        outline: impl Iterator<Item = Vec2>,
        facing: Facing,
        position: impl Fn(usize) -> Vec3A,
    ) {
        POLYGON_SCRATCH.with_borrow_mut(|scratch| {
            let PolygonScratch {
                earcut,
                points,
                indices,
            } = scratch;
            points.clear();
            points.extend(outline.map(|point| point.to_array()));
            earcut.earcut_slice(points, &[], indices);

            for triangle in indices.chunks_exact(3) {
                let [a, b, c] = [0, 1, 2].map(|corner| triangle[corner] as usize);
                let corners_2d = [a, b, c].into_iter().map(|index| points[index].into());
                let faces_front = twice_signed_area(corners_2d) > 0.0;
                let corners = if faces_front == (facing == Facing::Front) {
                    [a, b, c]
                } else {
                    [a, c, b]
                };
                self.triangle(corners.map(&position));
            }
        });
    }

    /// Adds a regular polygon of `count` corners, as a fan of triangles that share their vertices.
    pub fn regular_polygon(&mut self, count: usize, corner: impl Fn(usize) -> Vec3A) {
        let first_edge = corner(1) - corner(0);
        let normal = first_edge.cross(corner(2) - corner(0));
        if normal.length_squared() <= MIN_CROSS_SQUARED {
            return;
        }

        // `normalize_or_zero` is used because `normalize` rounds differently on different
        // processors.
        let normal = normal.normalize_or_zero();
        let tangent = first_edge.normalize_or_zero();
        let bitangent = normal.cross(tangent);
        let uv = |&point: &[f32; 3]| [tangent.dot(point.into()), bitangent.dot(point.into())];

        let mesh = &mut *self.mesh;
        let first = mesh.positions.len();
        mesh.positions
            .extend((0..count).map(|index| corner(index).to_array()));
        mesh.uvs.extend(mesh.positions[first..].iter().map(uv));
        mesh.normals.resize(first + count, normal.into());
        mesh.materials.resize(first + count, self.material);

        let first = first as u32;
        for index in 1..count as u32 - 1 {
            mesh.indices
                .extend_from_slice(&[first, first + index, first + index + 1]);
        }
    }

    /// Adds a flat face, given a normal of any length.
    #[inline]
    fn face_with_normal<const CORNERS: usize, const INDICES: usize>(
        &mut self,
        corners: [Vec3A; CORNERS],
        normal: Vec3A,
        indices: [u32; INDICES],
    ) {
        let axes = FaceAxes {
            normal: normal * normal.length_recip(),
            tangent: (corners[1] - corners[0]).normalize_or_zero(),
        };
        self.push_face(corners, axes, indices);
    }

    #[inline(always)]
    fn push_face<const CORNERS: usize, const INDICES: usize>(
        &mut self,
        corners: [Vec3A; CORNERS],
        axes: FaceAxes,
        indices: [u32; INDICES],
    ) {
        let bitangent = axes.normal.cross(axes.tangent);
        // The third row is padding, since only X and Y of the product are used.
        let uv_from_position = Mat3A::from_cols(axes.tangent, bitangent, bitangent).transpose();
        let uv = |corner: usize| (uv_from_position * corners[corner]).xy().to_array();

        let first = self.mesh.positions.len() as u32;
        push_all::<_, CORNERS>(&mut self.mesh.positions, |corner| {
            corners[corner].to_array()
        });
        push_all::<_, CORNERS>(&mut self.mesh.normals, |_| axes.normal.to_array());
        push_all::<_, CORNERS>(&mut self.mesh.uvs, uv);
        push_all::<_, CORNERS>(&mut self.mesh.materials, |_| self.material);
        push_all::<_, INDICES>(&mut self.mesh.indices, |index| first + indices[index]);
    }
}

/// Returns twice the signed area of an outline, which is positive if it winds from +X towards +Y.
pub fn twice_signed_area(points: impl Iterator<Item = Vec2> + Clone) -> f32 {
    let next_points = points.clone().cycle().skip(1);
    points
        .zip(next_points)
        .map(|(from, to)| from.perp_dot(to))
        .sum()
}

/// Appends `item(0)` to `item(N - 1)`. For so few items, both the call that `extend` makes and the
/// capacity check of each `push` cost more than computing them.
#[inline(always)]
fn push_all<T, const N: usize>(list: &mut Vec<T>, item: impl Fn(usize) -> T) {
    list.reserve(N);
    let length = list.len();
    for (index, spare) in list.spare_capacity_mut()[..N].iter_mut().enumerate() {
        spare.write(item(index));
    }
    // SAFETY: the `N` elements past the old length have just been written.
    unsafe { list.set_len(length + N) };
}
