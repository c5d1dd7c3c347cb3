//! Triangulates faces, with their holes, into the mesh that a modelling step hands to the sink.

use super::face::{Hole, Outline, Plane};
use crate::geometry::polygon::{Corner, ring_encloses, signed_area};
use crate::geometry::{Mesh, whole_part};
use crate::weave::shapes::{FaceWriter, MIN_CROSS_SQUARED};
use earcut::Earcut;
use glam::{Mat4, Vec2, Vec3A, Vec4};
use std::fmt;

/// A triangle is dropped unless it is this high over its longest side, in metres. Rounding could
/// flip a thinner one when the mesh is moved.
const MIN_TRIANGLE_HEIGHT_M: f32 = 3e-4;

/// The triangles that `earcut` gives for a convex quad.
const QUAD_INDICES: [u32; 6] = [2, 3, 0, 0, 1, 2];

/// A mesh under construction, and the memory for triangulating into it.
#[derive(Default)]
pub struct Surface {
    pub mesh: Mesh,
    pub material: u16,
    earcut: Earcut<f32>,
    points: Vec<[f32; 2]>,
    hole_starts: Vec<u32>,
    indices: Vec<u32>,
}

impl fmt::Debug for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mesh.fmt(f)
    }
}

/// Which side of its plane a face is seen from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seen {
    FromFront,
    FromBehind,
}

impl Surface {
    /// Adds a quad, or whichever of its two triangles is thick enough.
    pub fn quad(&mut self, [a, b, c, d]: [Vec3A; 4]) {
        let mut writer = FaceWriter {
            mesh: &mut self.mesh,
            material: self.material,
        };
        match [is_thick_enough([a, b, c]), is_thick_enough([a, c, d])] {
            [true, true] => writer.quad([a, b, c, d]),
            [true, false] => writer.triangle([a, b, c]),
            [false, true] => writer.triangle([a, c, d]),
            [false, false] => {}
        }
    }

    pub fn fill(&mut self, plane: &Plane, outline: &Outline, holes: &[Hole], seen: Seen) {
        for outer in outline.rings.iter().filter(|ring| signed_area(ring) > 0.0) {
            self.points.clear();
            self.hole_starts.clear();
            self.points
                .extend(outer.iter().map(|corner| corner.at.to_array()));

            let is_its_hole =
                |point| outline.rings.len() == 1 || innermost_around(outline, point) == Some(outer);
            for ring in outline.rings.iter().filter(|ring| signed_area(ring) < 0.0) {
                if is_its_hole(ring[0].at) {
                    self.hole_starts.push(self.points.len() as u32);
                    self.points
                        .extend(ring.iter().map(|corner| corner.at.to_array()));
                }
            }
            for hole in holes.iter().filter(|hole| is_its_hole(hole.ring[0])) {
                self.hole_starts.push(self.points.len() as u32);
                self.points.extend(hole.ring.iter().map(Vec2::to_array));
            }
            self.triangulate(plane, seen);
        }
    }

    fn triangulate(&mut self, plane: &Plane, seen: Seen) {
        if self.hole_starts.is_empty() && is_convex_quad(&self.points) {
            self.indices.clear();
            self.indices.extend(QUAD_INDICES);
        } else {
            (self.earcut).earcut_slice(&self.points, &self.hole_starts, &mut self.indices);
        }

        let sign = if seen == Seen::FromFront { 1.0 } else { -1.0 };
        let normal = plane.normal() * sign;
        let tangent = plane.right.normalize_or_zero() * sign;
        let bitangent = normal.cross(tangent);
        let first = self.mesh.positions.len() as u32;
        for &point in &self.points {
            let position = plane.point(point.into());
            let uv = Vec2::new(tangent.dot(position), bitangent.dot(position));
            self.mesh
                .push_vertex(position.into(), normal.into(), uv, self.material);
        }

        for triangle in self.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| first + index);
            let corners = [a, b, c].map(|index| Vec3A::from(self.mesh.positions[index as usize]));
            if is_thick_enough(corners) {
                let agrees = (corners[1] - corners[0])
                    .cross(corners[2] - corners[0])
                    .dot(normal)
                    > 0.0;
                self.mesh
                    .indices
                    .extend(if agrees { [a, b, c] } else { [a, c, b] });
            }
        }
    }

    /// Greys each vertex from `first` on, by a brightness from 0 to 1 that depends on its position.
    pub fn shade(&mut self, first: usize, brightness: impl Fn(Vec3A) -> f32) {
        let white = f32::from(u8::MAX);
        for vertex in first..self.mesh.positions.len() {
            let grey = whole_part(
                brightness(self.mesh.positions[vertex].into()) * white,
                white,
            ) as u8;
            self.mesh
                .set_vertex_colour(vertex, [grey, grey, grey, u8::MAX]);
        }
    }
}

#[inline(always)]
fn is_thick_enough([a, b, c]: [Vec3A; 3]) -> bool {
    // Each lane is the squared length of one vector.
    let squares = Mat4::from_cols(
        (b - a).extend(0.0),
        (c - b).extend(0.0),
        (c - a).extend(0.0),
        (b - a).cross(c - a).extend(0.0),
    )
    .transpose();
    let lengths_squared = squares.x_axis * squares.x_axis
        + squares.y_axis * squares.y_axis
        + squares.z_axis * squares.z_axis;
    let least = (lengths_squared * MIN_TRIANGLE_HEIGHT_M.powi(2)).with_w(MIN_CROSS_SQUARED);
    Vec4::splat(lengths_squared.w).cmpgt(least).all()
}

fn is_convex_quad(points: &[[f32; 2]]) -> bool {
    let corner = |index: usize| Vec2::from(points[index % 4]);
    let turns_left =
        |at: usize| (corner(at + 1) - corner(at)).perp_dot(corner(at + 2) - corner(at + 1)) > 0.0;
    points.len() == 4 && (0..4).all(turns_left)
}

/// Returns the smallest outer ring that encloses a point.
fn innermost_around(outline: &Outline, point: Vec2) -> Option<&Vec<Corner<bool>>> {
    let around = outline
        .rings
        .iter()
        .filter(|ring| signed_area(ring) > 0.0 && ring_encloses(ring, point));
    around.min_by(|a, b| signed_area(a).total_cmp(&signed_area(b)))
}
