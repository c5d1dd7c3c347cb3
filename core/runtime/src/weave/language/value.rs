use glam::Vec3;
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Type {
    Number,
    Boolean,
    Vector,
    Points,
    Material,
    /// The output. It can be passed along, as the paper does, but every primitive goes to it anyway.
    Mesh,
}

impl Type {
    /// The last three are the paper's names.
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

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Boolean => "true or false",
            Self::Vector => "a vector",
            Self::Points => "a list of points",
            Self::Material => "a material",
            Self::Mesh => "the output mesh",
        })
    }
}

/// What an instance gives to one of its generator's properties.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// Also a boolean, as 0 or 1.
    Number(f32),
    Vector(Vec3),
    Points(Vec<Vec3>),
}

impl Value {
    pub fn fits(&self, of_type: Type) -> bool {
        matches!(
            (self, of_type),
            (Self::Number(_), Type::Number | Type::Boolean)
                | (Self::Vector(_), Type::Vector)
                | (Self::Points(_), Type::Points)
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
