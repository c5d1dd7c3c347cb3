//! Tessellates boxes and rectangles, each of which fills its frame (an oriented box).
//!
//! They make up most of a building, so they have a fast path, which takes each face's normal and
//! tangent from the frame's axes and skips the test for faces with no area.

use super::faces::{FaceAxes, FaceWriter};
use super::frame::Extents;
use super::{LocalFrame, PlacedPrimitive, Side};
use glam::Vec3A;

/// The fast path needs sides of at least this length, so that rounding cannot flatten a face.
const MIN_FAST_SIDE_M: f32 = 4e-3;
/// How much that minimum grows for each metre from the mesh's origin, as floats lose precision.
const ROUNDING_PER_M: f32 = 4e-6;
/// The fast path also needs the frame's axes to be about 30 degrees apart or more: this is the
/// smallest squared length of their cross products.
const MIN_AXES_CROSS_SQUARED: f32 = 0.25;

/// The outward normals of a frame's front, right and top. They are not of unit length.
struct SideNormals {
    front: Vec3A,
    right: Vec3A,
    top: Vec3A,
}

impl SideNormals {
    /// Returns the normals, or `None` if the shape is too small, too far from the origin or too
    /// skewed for the fast path.
    #[inline(always)]
    fn for_fast_path(frame: &LocalFrame, shortest_side_m: f32) -> Option<Self> {
        let [x, y, z] = frame.axes;
        let normals = Self {
            front: x.cross(y),
            right: y.cross(z),
            top: z.cross(x),
        };

        let min_side_m = MIN_FAST_SIDE_M + ROUNDING_PER_M * frame.origin.abs().max_element();
        let is_skewed = |normal: Vec3A| normal.length_squared() < MIN_AXES_CROSS_SQUARED;
        if shortest_side_m < min_side_m
            || is_skewed(normals.front)
            || is_skewed(normals.right)
            || is_skewed(normals.top)
        {
            return None;
        }
        Some(normals)
    }
}

#[inline(always)]
fn unit(direction: Vec3A) -> Vec3A {
    direction / direction.length()
}

#[inline(always)]
pub fn rectangle(primitive: &PlacedPrimitive<'_>, writer: &mut FaceWriter<'_>) {
    let frame = primitive.frame;
    let is_two_sided = primitive.is_two_sided();

    let extents = Extents::of(frame);
    let left = extents.origin - extents.right;
    let right = extents.origin + extents.right;
    let front_face = [left, right, right + extents.up, left + extents.up];
    let back_face = [right, left, left + extents.up, right + extents.up];

    let shortest_side_m = frame.size.x.min(frame.size.y);
    let Some(normals) = SideNormals::for_fast_path(frame, shortest_side_m) else {
        writer.quad(front_face);
        if is_two_sided {
            writer.quad(back_face);
        }
        return;
    };

    let normal = unit(normals.front);
    let tangent = unit(frame.axes[0]);
    writer.flat_quad(front_face, FaceAxes { normal, tangent });
    if is_two_sided {
        writer.flat_quad(
            back_face,
            FaceAxes {
                normal: -normal,
                tangent: -tangent,
            },
        );
    }
}

#[inline(always)]
pub fn cuboid(primitive: &PlacedPrimitive<'_>, writer: &mut FaceWriter<'_>) {
    let frame = primitive.frame;
    let omitted_sides = primitive.shape.omit;

    let extents = Extents::of(frame);
    let base = extents.base();
    let top = base.map(|corner| corner + extents.up);

    let Some(normals) = SideNormals::for_fast_path(frame, frame.size.min_element()) else {
        writer.hexahedron(base, top, omitted_sides);
        return;
    };

    let x_axis = unit(frame.axes[0]);
    let z_axis = unit(frame.axes[2]);
    let front = unit(normals.front);
    let right = unit(normals.right);
    let up = unit(normals.top);

    // Each entry is a side, its corners, its normal and its tangent.
    let [a, b, c, d] = base;
    let [e, f, g, h] = top;
    let faces = [
        (Side::Front, [a, b, f, e], front, x_axis),
        (Side::Right, [b, c, g, f], right, -z_axis),
        (Side::Back, [c, d, h, g], -front, -x_axis),
        (Side::Left, [d, a, e, h], -right, z_axis),
        (Side::Top, [e, f, g, h], up, x_axis),
        (Side::Bottom, [d, c, b, a], -up, x_axis),
    ];
    for &(side, corners, normal, tangent) in &faces {
        if !omitted_sides.contains(side) {
            writer.flat_quad(corners, FaceAxes { normal, tangent });
        }
    }
}
