//! Lowers the XML elements of a mesh generator that draw something into `Draw` statements: the
//! built-in primitives, which [`SHAPES`] lists, and `Mesh`, which draws an imported mesh.

use super::expression::lower_expression;
use super::placement::allow_with_placement;
use super::{Environment, Lowering};
use crate::error::Result;
use crate::weave::language::{Expression, Type};
use crate::weave::library::{Library, Submesh, read_flag};
use crate::weave::program::{FrameChange, Statement};
use crate::weave::shapes::{Form, FrameChangeKind, Shape, SideSet};
use crate::xml::Element;

/// How a built-in primitive is written in XML.
pub struct ShapeSyntax {
    /// The name of its element.
    pub name: &'static str,
    form: Form,
    /// The attributes that hold expressions, in the order that the form takes them: lists first.
    arguments: &'static [ShapeArgument],
    /// Which of the constant attributes `omit`, `smooth` and `drape` the element accepts.
    options: &'static [&'static str],
}

/// An attribute of a primitive that holds an expression.
struct ShapeArgument {
    name: &'static str,
    of_type: Type,
    /// `None` if the attribute is required.
    default: Option<f32>,
}

const fn number(name: &'static str, default: f32) -> ShapeArgument {
    ShapeArgument {
        name,
        of_type: Type::Number,
        default: Some(default),
    }
}

const fn boolean(name: &'static str, default: bool) -> ShapeArgument {
    ShapeArgument {
        name,
        of_type: Type::Boolean,
        default: Some(if default { 1.0 } else { 0.0 }),
    }
}

const fn points(name: &'static str) -> ShapeArgument {
    ShapeArgument {
        name,
        of_type: Type::Points,
        default: None,
    }
}

/// A negative `hip` makes the ridge stop half the roof's depth short of each end.
const HIP_FROM_DEPTH: f32 = -1.0;

const SIDES: ShapeArgument = number("sides", 12.0);

/// Every built-in primitive.
pub const SHAPES: &[ShapeSyntax] = &[
    ShapeSyntax {
        name: "Rectangle",
        form: Form::Rectangle,
        arguments: &[boolean("both", false)],
        options: &[],
    },
    ShapeSyntax {
        name: "Box",
        form: Form::Box,
        arguments: &[],
        options: &["omit"],
    },
    ShapeSyntax {
        name: "Prism",
        form: Form::Prism,
        arguments: &[points("outline")],
        options: &["omit"],
    },
    ShapeSyntax {
        name: "Cylinder",
        form: Form::Cylinder,
        arguments: &[SIDES, number("taper", 1.0)],
        options: &["omit", "smooth"],
    },
    ShapeSyntax {
        name: "Cone",
        form: Form::Cone,
        arguments: &[SIDES],
        options: &["omit", "smooth"],
    },
    ShapeSyntax {
        name: "Dome",
        form: Form::Dome,
        arguments: &[SIDES, number("rings", 4.0)],
        options: &["omit", "smooth"],
    },
    ShapeSyntax {
        name: "GableRoof",
        form: Form::GableRoof,
        arguments: &[number("thickness", 0.0)],
        options: &["omit"],
    },
    ShapeSyntax {
        name: "HipRoof",
        form: Form::HipRoof,
        arguments: &[number("hip", HIP_FROM_DEPTH)],
        options: &["omit"],
    },
    ShapeSyntax {
        name: "Sweep",
        form: Form::Sweep,
        arguments: &[
            points("path"),
            points("profile"),
            boolean("caps", true),
            boolean("fit", false),
        ],
        options: &["drape"],
    },
];

/// Lowers a built-in primitive. The caller handles its `when` condition and its placement
/// attributes, such as `move` and `size`.
pub fn lower_shape<'a>(
    lowering: &mut Lowering<'a>,
    element: &Element,
    syntax: &ShapeSyntax,
    env: &Environment<'a>,
) -> Result<Statement> {
    let mut attributes: Vec<&str> = syntax
        .arguments
        .iter()
        .map(|argument| argument.name)
        .collect();
    attributes.extend(syntax.options);
    allow_with_placement(element, &attributes)?;
    element.allow_children(&[])?;

    let mut arguments = Vec::with_capacity(syntax.arguments.len());
    for argument in syntax.arguments {
        let value = match argument.default {
            Some(default) if element.get(argument.name).is_none() => Expression::number(default),
            _ => lower_expression(lowering, element, argument.name, argument.of_type, env)?,
        };
        arguments.push(value);
    }

    let omit = SideSet::parse(element.get("omit").unwrap_or_default())
        .map_err(|cause| element.wrong_value("omit", cause))?;
    let shape = Shape {
        form: syntax.form,
        omit,
        smooth: read_flag(element, "smooth")?.unwrap_or(true),
        drape: read_flag(element, "drape")?.unwrap_or(false),
    };
    Ok(Statement::Draw(shape, arguments))
}

/// Lowers a `Mesh` to one primitive for each material. As with [`lower_shape`], the caller handles
/// `when` and the placement attributes.
pub fn lower_mesh(library: &Library, element: &Element) -> Result<Vec<Statement>> {
    allow_with_placement(element, &["file"])?;
    element.allow_children(&[])?;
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
    let shape = Shape {
        form: Form::Mesh,
        omit: SideSet::default(),
        smooth: true,
        drape: false,
    };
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
