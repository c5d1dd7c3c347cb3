//! Turns a primitive into triangles, by calling the function for its form.

use super::faces::FaceWriter;
use super::{Form, PlacedPrimitive, boxes, imported, lathe, prism, roofs, sweep};
use crate::geometry::Mesh;

/// Appends a primitive's triangles to `mesh`. None of them is degenerate.
pub fn tessellate(primitive: &PlacedPrimitive<'_>, mesh: &mut Mesh) {
    let writer = &mut FaceWriter {
        mesh,
        material: primitive.frame.material,
    };
    match primitive.shape.form {
        Form::Rectangle => boxes::rectangle(primitive, writer),
        Form::Box => boxes::cuboid(primitive, writer),
        Form::Prism => prism::prism(primitive, writer),
        Form::Cylinder => lathe::cylinder(primitive, writer),
        Form::Cone => lathe::cone(primitive, writer),
        Form::Dome => lathe::dome(primitive, writer),
        Form::GableRoof => roofs::gable(primitive, writer),
        Form::HipRoof => roofs::hip(primitive, writer),
        Form::Sweep => sweep::sweep(primitive, writer),
        Form::Mesh => imported::submesh(primitive, writer),
    }
}
