//! Lowers the statements that fill the frame with a shape: the built-in primitives, and `Mesh`,
//! which draws an imported mesh.

use super::expression::lower_arguments;
use super::{Environment, Lowering};
use crate::error::Result;
use crate::weave::language::Expression;
use crate::weave::library::{Library, SourceStatement, Submesh, read_flag};
use crate::weave::program::{FrameChange, Statement};
use crate::weave::shapes::{Form, FrameChangeKind, Shape, SideSet};
use crate::xml::Element;

/// Lowers a built-in primitive. The caller handles its `when` condition and its placement
/// attributes, such as `move` and `size`.
pub fn lower_shape<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    form: Form,
    env: &Environment<'a>,
) -> Result<Statement> {
    let arguments = lower_arguments(lowering, source, env)?;
    let shape = Shape {
        form,
        omit: read_sides(&source.site, "omit")?,
        smooth: read_flag(&source.site, "smooth")?.unwrap_or(true),
        drape: read_flag(&source.site, "drape")?.unwrap_or(false),
        coursed: read_flag(&source.site, "coursed")?.unwrap_or(false),
    };
    Ok(Statement::Draw(shape, arguments))
}

pub fn read_sides(element: &Element, attribute: &str) -> Result<SideSet> {
    SideSet::parse(element.get(attribute).unwrap_or_default())
        .map_err(|cause| element.wrong_value(attribute, cause))
}

/// Lowers a `Mesh` to one primitive for each material. As with [`lower_shape`], the caller handles
/// `when` and the placement attributes.
pub fn lower_mesh(library: &Library, element: &Element) -> Result<Vec<Statement>> {
    let file = element.text("file")?;
    let mut meshes = library.assets.meshes.iter().enumerate();
    let Some((mesh_index, (_, submeshes))) = meshes.find(|(_, (name, _))| *name == file) else {
        return Err(element.wrong_value("file", "is not a mesh of this project's kit"));
    };

    let mut statements = Vec::new();
    for submesh in submeshes {
        let Some(material) = library.material_index(&submesh.material) else {
            return Err(element.error(format!(
                "the mesh's material `{}` is not defined",
                submesh.material
            )));
        };
        statements.push(draw_submesh(submesh, mesh_index, material));
    }
    Ok(statements)
}

fn draw_submesh(submesh: &Submesh, mesh_index: usize, material: usize) -> Statement {
    let shape = Shape::whole(Form::Mesh);
    let arguments = vec![
        Expression::ConstantList(submesh.vertices.clone()),
        Expression::ConstantList(submesh.triangles.clone()),
        Expression::number(submesh.has_colours.into()),
        Expression::number(mesh_index as f32),
    ];

    let material = Expression::number(material as f32);
    Statement::Frame {
        changes: vec![FrameChange::new(FrameChangeKind::Material, [material])],
        body: vec![Statement::Draw(shape, arguments)],
    }
}
