//! The attributes that change the frame, and the shapes that fill it.

use super::{Environment, Lowering};
use crate::error::Result;
use crate::weave::language::{Expression, Type};
use crate::weave::program::{Change, Statement};
use crate::weave::run::{Faces, Form, FrameChange, Shape, Side};
use crate::xml::Element;
use glam::Vec3;

/// In the order in which they act.
pub const FRAME_ATTRIBUTES: &[&str] = &[
    "side", "from", "to", "inset", "move", "size", "at", "anchor", "turn", "pitch", "roll",
    "ground", "footing", "material",
];

const BOTTOM_CENTRE: Expression = Expression::Constant(Vec3::new(0.5, 0.0, 0.5));

/// An attribute of a shape, with its type and its default. One with no default must be given.
type ShapeArgument = (&'static str, Type, Option<f32>);

const SIDES: ShapeArgument = ("sides", Type::Number, Some(12.0));

/// Each shape's element and arguments.
pub const SHAPES: &[(&str, Form, &[ShapeArgument])] = &[
    (
        "Rectangle",
        Form::Rectangle,
        &[("both", Type::Boolean, Some(0.0))],
    ),
    ("Box", Form::Box, &[]),
    ("Prism", Form::Prism, &[("outline", Type::Points, None)]),
    (
        "Cylinder",
        Form::Cylinder,
        &[SIDES, ("taper", Type::Number, Some(1.0))],
    ),
    ("Cone", Form::Cone, &[SIDES]),
    (
        "Dome",
        Form::Dome,
        &[SIDES, ("rings", Type::Number, Some(4.0))],
    ),
    (
        "GableRoof",
        Form::GableRoof,
        &[("thickness", Type::Number, Some(0.0))],
    ),
    (
        "HipRoof",
        Form::HipRoof,
        &[("hip", Type::Number, Some(-1.0))],
    ),
    (
        "Sweep",
        Form::Sweep,
        &[
            ("path", Type::Points, None),
            ("profile", Type::Points, None),
            ("caps", Type::Boolean, Some(1.0)),
            ("fit", Type::Boolean, Some(0.0)),
        ],
    ),
];

impl<'a> Lowering<'a> {
    pub(super) fn frame_changes(
        &mut self,
        element: &Element,
        env: &Environment<'a>,
    ) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        let mut change = |kind, arguments: &[Expression]| {
            changes.push(Change {
                kind,
                arguments: arguments.into(),
            })
        };
        let mut read =
            |attribute, wanted| self.optional_expression(element, attribute, wanted, env);
        if element.get("side").is_some() {
            change(FrameChange::Side(element.choice("side", Side::NAMES)?), &[]);
        }
        match (read("from", Type::Vector)?, read("to", Type::Vector)?) {
            (Some(from), Some(to)) => change(FrameChange::Span, &[from, to]),
            (None, None) => {}
            _ => return Err(element.error("`from` and `to` go together")),
        }
        for (attribute, kind) in [("inset", FrameChange::Inset), ("move", FrameChange::Move)] {
            if let Some(by) = read(attribute, Type::Vector)? {
                change(kind, &[by]);
            }
        }
        let (size, at) = (read("size", Type::Vector)?, read("at", Type::Vector)?);
        let anchor = read("anchor", Type::Vector)?.unwrap_or(BOTTOM_CENTRE);
        if size.is_some() || at.is_some() {
            let arguments = [
                size.unwrap_or(Expression::FrameSize),
                at.unwrap_or(anchor.clone()),
                anchor.clone(),
            ];
            change(FrameChange::Size, &arguments);
        }
        for (attribute, axis) in [("turn", 1), ("pitch", 0), ("roll", 2)] {
            if let Some(degrees) = read(attribute, Type::Number)? {
                change(FrameChange::Turn(axis), &[degrees, anchor.clone()]);
            }
        }
        if element.get("ground").is_some() {
            change(
                element.choice(
                    "ground",
                    &[
                        ("stand", FrameChange::Stand),
                        ("follow", FrameChange::Follow),
                    ],
                )?,
                &[],
            );
        }
        if let Some(footing) = read("footing", Type::Number)? {
            change(FrameChange::Footing, &[footing]);
        }
        if let Some(material) = read("material", Type::Material)? {
            change(FrameChange::Material, &[material]);
        }
        Ok(changes)
    }

    /// A brought mesh, as a shape for each of its materials.
    pub(super) fn mesh(&self, element: &Element) -> Result<Vec<Statement>> {
        element.allow_children(&[])?;
        let unknown = || element.wrong_value("file", "is not a mesh of this project's kit");
        let draw = |surface: &crate::weave::Surface| {
            let material = self
                .library
                .materials
                .iter()
                .position(|material| material.name == surface.material);
            let material = material.ok_or_else(|| {
                element.error(format!(
                    "its material `{}` is not defined",
                    surface.material
                ))
            })?;
            let shape = Shape {
                form: Form::Mesh,
                omit: Faces::default(),
                smooth: true,
                drape: false,
            };
            let lists = [&surface.vertices, &surface.triangles]
                .map(|list| Expression::ConstantList(list.clone()));
            let changes = vec![Change {
                kind: FrameChange::Material,
                arguments: vec![Expression::number(material as f32)],
            }];
            Ok(Statement::Frame {
                changes,
                body: vec![Statement::Draw(shape, lists.into())],
            })
        };
        self.library
            .assets
            .meshes
            .get(element.text("file")?)
            .ok_or_else(unknown)?
            .iter()
            .map(draw)
            .collect()
    }

    pub(super) fn shape(
        &mut self,
        element: &Element,
        form: Form,
        wanted: &[ShapeArgument],
        env: &Environment<'a>,
    ) -> Result<Statement> {
        let own: Vec<&str> = wanted.iter().map(|(name, ..)| *name).collect();
        let switches: &[&str] = match form {
            Form::Rectangle => &[],
            Form::Cylinder | Form::Cone | Form::Dome => &["omit", "smooth"],
            Form::Sweep => &["drape"],
            _ => &["omit"],
        };
        element.allow_attributes(&[&own, switches, &["when"], FRAME_ATTRIBUTES])?;
        element.allow_children(&[])?;
        let argument = |&(name, of_type, default): &ShapeArgument| match default {
            Some(default) if element.get(name).is_none() => Ok(Expression::number(default)),
            _ => self.expression(element, name, of_type, env),
        };
        let arguments = wanted.iter().map(argument).collect::<Result<_>>()?;
        let omit = Faces::parse(element.get("omit").unwrap_or_default());
        let shape = Shape {
            form,
            omit: omit.map_err(|cause| element.wrong_value("omit", cause))?,
            smooth: element.optional("smooth", Element::flag)?.unwrap_or(true),
            drape: element.optional("drape", Element::flag)?.unwrap_or(false),
        };
        Ok(Statement::Draw(shape, arguments))
    }
}
