//! Tessellates a prism: an outline on the base of its frame (an oriented box), extruded to the
//! frame's height.

use super::faces::{FaceWriter, Facing, twice_signed_area};
use super::{PlacedPrimitive, Side};
use glam::{Vec2, Vec3Swizzles};

/// Draws a prism. The outline is in metres from the frame's origin, and its Y values are ignored.
/// It may be concave, and may wind in either direction.
pub fn prism(primitive: &PlacedPrimitive<'_>, writer: &mut FaceWriter<'_>) {
    let frame = primitive.frame;
    let [outline, _] = primitive.lists;
    let up = frame.axes[1] * frame.size.y;
    let base_corner = |index: usize| frame.point(outline[index % outline.len()].with_y(0.0).into());

    // Negating Z gives the outline as it is seen from above.
    let from_above = outline
        .iter()
        .map(|point| point.xz() * Vec2::new(1.0, -1.0));
    let is_anticlockwise = twice_signed_area(from_above.clone()) > 0.0;

    for index in 0..outline.len() {
        let from = base_corner(index);
        let to = base_corner(index + 1);
        let wall = if is_anticlockwise {
            [from, to, to + up, from + up]
        } else {
            [to, from, from + up, to + up]
        };
        writer.quad(wall);
    }

    if !primitive.shape.omit.contains(Side::Top) {
        writer.polygon(from_above.clone(), Facing::Front, |index| {
            base_corner(index) + up
        });
    }
    if !primitive.shape.omit.contains(Side::Bottom) {
        writer.polygon(from_above, Facing::Back, base_corner);
    }
}
