//! The types of the language that mesh generators are written in, and the values that an instance
//! passes to its generator.

use crate::geometry::Key;
use glam::Vec3;
use std::fmt;

/// The type of a property, a parameter, a local or an expression.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Type {
    Number,
    Boolean,
    Vector,
    /// A list of vectors.
    Points,
    Material,
    /// The output mesh. It can be passed as an argument, as in Cazzola et al. (2009), but that has
    /// no effect: every primitive goes to the same output.
    Mesh,
    /// Named fields, stored as a list with an entry for each.
    Record(RecordId),
    /// A list of records, stored one after another.
    Records(RecordId),
}

/// Identifies a `Record` by a hash of its name, so that a type can be read before its definition.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct RecordId(u64);

impl RecordId {
    pub fn of(name: &str) -> Self {
        Self(Key::default().label(name).0)
    }
}

impl Type {
    /// Returns whether a value of this type is stored as a list.
    pub fn is_list(self) -> bool {
        matches!(self, Self::Points | Self::Record(_) | Self::Records(_))
    }

    /// The XML name of each type. The last three are aliases from Cazzola et al. (2009).
    pub const NAMES: &[(&str, Self)] = &[
        ("Number", Self::Number),
        ("Boolean", Self::Boolean),
        ("Vector", Self::Vector),
        ("Points", Self::Points),
        ("Material", Self::Material),
        ("Mesh", Self::Mesh),
        ("Point3Df", Self::Vector),
        ("List<Point3Df>", Self::Points),
        ("RenderableMesh", Self::Mesh),
    ];

    /// Returns the type's standard name in XML.
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "Number",
            Self::Boolean => "Boolean",
            Self::Vector => "Vector",
            Self::Points => "Points",
            Self::Material => "Material",
            Self::Mesh => "Mesh",
            Self::Record(_) => "Record",
            Self::Records(_) => "Records",
        }
    }
}

/// Describes the type for an error message.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Boolean => "true or false",
            Self::Vector => "a vector",
            Self::Points => "a list of points",
            Self::Material => "a material",
            Self::Mesh => "the output mesh",
            Self::Record(_) => "a record",
            Self::Records(_) => "a list of records",
        })
    }
}

/// The value that an instance passes for one of its generator's properties.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// A number, or a boolean stored as 0 or 1.
    Number(f32),
    Vector(Vec3),
    Points(Vec<Vec3>),
}

impl Value {
    /// Returns whether this value can be assigned to a property of type `of_type`.
    pub fn fits(&self, of_type: Type) -> bool {
        matches!(
            (self, of_type),
            (Self::Number(_), Type::Number | Type::Boolean)
                | (Self::Vector(_), Type::Vector)
                | (Self::Points(_), Type::Points | Type::Records(_))
        )
    }
}

/// Writes the value as an expression.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Vector(Vec3 { x, y, z }) => write!(f, "({x}, {y}, {z})"),
            Self::Points(points) => {
                let points: Vec<String> = points
                    .iter()
                    .map(|&point| Self::Vector(point).to_string())
                    .collect();
                write!(f, "[{}]", points.join(", "))
            }
        }
    }
}
