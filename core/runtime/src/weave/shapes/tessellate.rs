//! Turns a primitive into triangles, by calling the function for its form.

use super::faces::FaceWriter;
use super::{
    Form, PlacedPrimitive, boxes, drape, foliage, imported, lathe, prism, roofs, sweep, wear,
};
use crate::geometry::Mesh;

/// Appends a primitive's triangles to `mesh`. None of them is degenerate.
pub fn tessellate(primitive: &PlacedPrimitive<'_>, mesh: &mut Mesh) {
    let first_vertex = mesh.positions.len();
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
        Form::Drape => drape::drape(primitive, writer),
        Form::Lathe => lathe::revolved_profile(primitive, writer),
        Form::Foliage(habit) => foliage::foliage(primitive, habit, writer),
        Form::Surface => {
            if let Some(surface) = primitive.surface {
                mesh.append(surface);
            }
        }
        Form::Mesh => {
            // Its copies share one mesh in an export, so none has colours of its own.
            imported::submesh(primitive, writer);
            return;
        }
    }
    wear::bake(primitive, mesh, first_vertex);
}
