//! Tessellates gable and hip roofs. A roof fills its frame (an oriented box), and its ridge runs
//! along the frame's X axis.

use super::faces::FaceWriter;
use super::frame::Extents;
use super::{PlacedPrimitive, Side};
use glam::Vec3A;

/// Draws a solid roof that slopes on all four sides.
pub fn hip(primitive: &PlacedPrimitive<'_>, writer: &mut FaceWriter<'_>) {
    let frame = primitive.frame;
    // `ridge_inset_m` is how far the ridge stops short of each end.
    let half_ridge_m = (frame.size.x / 2.0 - primitive.ridge_inset_m()).max(0.0);
    wedge(primitive, frame.axes[0] * half_ridge_m, writer);
}

/// Draws a roof that slopes to the front and the back: a solid wedge, or two slabs.
pub fn gable(primitive: &PlacedPrimitive<'_>, writer: &mut FaceWriter<'_>) {
    let extents = Extents::of(primitive.frame);
    let thickness_m = primitive.slab_thickness_m();
    if thickness_m <= 0.0 {
        wedge(primitive, extents.right, writer);
        return;
    }

    let back_slope = Extents {
        right: -extents.right,
        front: -extents.front,
        ..extents
    };
    let thickness = primitive.frame.axes[1] * thickness_m;
    for Extents {
        origin,
        right,
        up,
        front,
    } in [extents, back_slope]
    {
        // The underside lies on the wedge, so that a gable wall in the same frame meets it.
        let eave_left = origin - right + front;
        let eave_right = origin + right + front;
        let ridge_right = origin + right + up;
        let ridge_left = origin - right + up;

        let upper_side = [eave_left, eave_right, ridge_right, ridge_left];
        writer.quad(upper_side.map(|corner| corner + thickness));

        let mut edge = |from: Vec3A, to: Vec3A| {
            writer.quad([from, to, to + thickness, from + thickness]);
        };
        edge(eave_left, eave_right);
        edge(eave_right, ridge_right);
        edge(ridge_left, eave_left);

        if !primitive.shape.omit.contains(Side::Bottom) {
            writer.quad([eave_right, eave_left, ridge_left, ridge_right]);
        }
    }
}

/// Draws the solid between the frame's base and a ridge that is centred on its top.
#[inline]
fn wedge(primitive: &PlacedPrimitive<'_>, half_ridge: Vec3A, writer: &mut FaceWriter<'_>) {
    let extents = Extents::of(primitive.frame);
    let ridge_centre = extents.origin + extents.up;
    let left = ridge_centre - half_ridge;
    let right = ridge_centre + half_ridge;
    writer.hexahedron(
        extents.base(),
        [left, right, right, left],
        primitive.shape.omit,
    );
}
