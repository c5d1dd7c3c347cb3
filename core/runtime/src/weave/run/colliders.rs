//! Turns each primitive that a mesh generator draws into the simplest collision shape that fits it.
//! A primitive's frame is the oriented box that it fills.

use crate::geometry::Mesh;
use crate::weave::shapes::{Form, LocalFrame, PlacedPrimitive, Shape, SideSet, Sink};
use glam::{Mat3A, Quat, Vec3A};

/// A frame that is no thicker than this holds a surface and not a solid.
const MIN_SOLID_THICKNESS_M: f32 = 1e-3;
/// A frame counts as rectangular while the dot products of its axes sum to less than this.
const MAX_SHEAR: f32 = 1e-4;

/// A shape for a physics engine, in metres.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Collider {
    /// A box.
    Cuboid {
        /// The centre of the box.
        centre: [f32; 3],
        /// A unit quaternion: x, y, z, w.
        rotation: [f32; 4],
        /// Half the length of each side.
        half_size: [f32; 3],
    },
    /// The smallest convex shape around some points.
    ConvexHull(Vec<[f32; 3]>),
    /// A surface with no inside.
    Triangles {
        /// The vertex positions.
        positions: Vec<[f32; 3]>,
        /// The three vertices of each triangle.
        indices: Vec<[u32; 3]>,
    },
}

impl Sink for Vec<Collider> {
    fn add(&mut self, primitive: &PlacedPrimitive<'_>) {
        let form = primitive.shape.form;
        if matches!(form, Form::Foliage(_)) {
            return;
        }
        let is_solid = primitive.frame.size.min_element() > MIN_SOLID_THICKNESS_M;
        if form == Form::Box && is_solid && is_rectangular(primitive.frame) {
            self.push(cuboid(primitive.frame));
            return;
        }

        let mesh = mesh_with_all_faces(primitive);
        if mesh.positions.is_empty() {
            return;
        }
        if is_solid && fits_convex_hull(primitive) {
            self.push(convex_hull(mesh));
        } else {
            self.push(triangles(mesh));
        }
    }
}

fn is_rectangular(frame: &LocalFrame) -> bool {
    let [x, y, z] = frame.axes;
    x.dot(y).abs() + y.dot(z).abs() + z.dot(x).abs() < MAX_SHEAR
}

/// Returns whether a convex hull approximates this kind of primitive well.
fn fits_convex_hull(primitive: &PlacedPrimitive<'_>) -> bool {
    match primitive.shape.form {
        Form::Surface => primitive.numbers[0] != 0.0,
        Form::Box | Form::Cylinder | Form::Cone | Form::Dome | Form::GableRoof | Form::HipRoof => {
            true
        }
        Form::Rectangle
        | Form::Lathe
        | Form::Prism
        | Form::Sweep
        | Form::Drape
        | Form::Mesh
        | Form::Foliage(_) => false,
    }
}

/// Tessellates a primitive including its omitted faces, since hidden faces still collide.
fn mesh_with_all_faces(primitive: &PlacedPrimitive<'_>) -> Mesh {
    let shape = Shape {
        omit: SideSet::default(),
        ..primitive.shape
    };
    let mut mesh = Mesh::default();
    mesh.add(&PlacedPrimitive {
        shape,
        ..*primitive
    });
    mesh
}

fn cuboid(frame: &LocalFrame) -> Collider {
    let [x, y, z] = frame.axes;
    let [right, top, front] = frame.axes.map(Vec3A::normalize_or_zero);

    // A frame's origin is the middle of its base.
    let centre = frame.point(Vec3A::Y * frame.size.y / 2.0);
    let rotation = Quat::from_mat3a(&Mat3A::from_cols(right, top, front)).normalize();
    let half_size = frame.size * Vec3A::new(x.length(), y.length(), z.length()) / 2.0;
    Collider::Cuboid {
        centre: centre.into(),
        rotation: rotation.into(),
        half_size: half_size.into(),
    }
}

fn convex_hull(mesh: Mesh) -> Collider {
    let mut points = mesh.positions;
    points.sort_by_key(|point| point.map(f32::to_bits));
    points.dedup();
    Collider::ConvexHull(points)
}

fn triangles(mesh: Mesh) -> Collider {
    let (triangles, _) = mesh.indices.as_chunks();
    Collider::Triangles {
        indices: triangles.to_vec(),
        positions: mesh.positions,
    }
}
