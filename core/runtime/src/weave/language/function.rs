//! The operators and built-in functions of mesh generators: their operand types and their results.
//! Constant folding and the interpreter both evaluate them here, so the two cannot disagree.

use super::Type;
use glam::{Vec3, Vec3A};

/// An operator or a built-in function, of up to three operands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Negate,
    Less,
    LessOrEqual,
    Equal,
    And,
    Or,
    Not,
    /// `condition ? a : b`
    Select,
    /// `(x, y, z)`
    Vector,
    X,
    Y,
    Z,
    Min,
    Max,
    Clamp,
    Mix,
    Abs,
    Floor,
    Ceil,
    Round,
    Sqrt,
    Sin,
    Cos,
    Tan,
    Length,
    Dot,
}

impl Function {
    /// The functions that are called by name, as opposed to operators.
    pub const NAMED: &[(&str, Self)] = &[
        ("min", Self::Min),
        ("max", Self::Max),
        ("clamp", Self::Clamp),
        ("mix", Self::Mix),
        ("abs", Self::Abs),
        ("floor", Self::Floor),
        ("ceil", Self::Ceil),
        ("round", Self::Round),
        ("sqrt", Self::Sqrt),
        ("sin", Self::Sin),
        ("cos", Self::Cos),
        ("tan", Self::Tan),
        ("length", Self::Length),
        ("dot", Self::Dot),
    ];

    /// The functions that take one component of a vector, by axis.
    pub const AXES: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// Returns the result's type, or an error that describes the operands the function expects.
    pub fn result_type(self, operands: &[Type]) -> Result<Type, &'static str> {
        use Type::{Boolean, Number, Vector};
        let exactly = |wanted: &[Type], result, description| {
            if operands == wanted {
                Ok(result)
            } else {
                Err(description)
            }
        };
        let arithmetic = |count, description| arithmetic_type(operands, count).ok_or(description);

        match self {
            Self::Negate | Self::Abs | Self::Floor | Self::Ceil | Self::Round => {
                arithmetic(1, "one number or vector")
            }
            Self::Add | Self::Subtract | Self::Multiply | Self::Divide | Self::Min | Self::Max => {
                arithmetic(2, "two numbers or vectors")
            }
            Self::Clamp | Self::Mix => arithmetic(3, "three numbers or vectors"),
            Self::Remainder => exactly(&[Number; 2], Number, "two numbers"),
            Self::Sqrt | Self::Sin | Self::Cos | Self::Tan => {
                exactly(&[Number], Number, "one number")
            }
            Self::Less | Self::LessOrEqual => exactly(&[Number; 2], Boolean, "two numbers"),
            Self::And | Self::Or => exactly(&[Boolean; 2], Boolean, "two conditions"),
            Self::Not => exactly(&[Boolean], Boolean, "a condition"),
            Self::Vector => exactly(&[Number; 3], Vector, "three numbers"),
            Self::X | Self::Y | Self::Z | Self::Length => exactly(&[Vector], Number, "a vector"),
            Self::Dot => exactly(&[Vector; 2], Number, "two vectors"),
            Self::Equal => match operands {
                [left, right] if left == right && !left.is_list() => Ok(Boolean),
                _ => Err("two values of one type, other than lists"),
            },
            Self::Select => match operands {
                [Boolean, yes, no] if yes == no && !yes.is_list() => Ok(*yes),
                _ => Err("a condition and two values of one type, other than lists"),
            },
        }
    }

    /// Computes the result. Operands that the function does not take are ignored.
    ///
    /// Every value is a vector. A number is repeated in all three components, so `.x` reads it, and
    /// a boolean is the number 0 or 1.
    ///
    /// Dividing by zero gives zero, as does the root of a negative number. Angles are in degrees.
    pub fn apply(self, a: Vec3, b: Vec3, c: Vec3) -> Vec3 {
        self.apply_simd(a.into(), b.into(), c.into()).into()
    }

    /// Evaluates [`Self::apply`] in SIMD registers. `Round`, `Length` and `Dot` go through `Vec3`,
    /// since their SIMD forms round differently from one kind of processor to another.
    #[inline(always)]
    pub fn apply_simd(self, a: Vec3A, b: Vec3A, c: Vec3A) -> Vec3A {
        let boolean = |holds: bool| Vec3A::splat(f32::from(holds));
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => Vec3A::select(b.cmpeq(Vec3A::ZERO), Vec3A::ZERO, a / b),
            Self::Remainder => Vec3A::splat(if b.x == 0.0 { 0.0 } else { a.x.rem_euclid(b.x) }),
            Self::Negate => -a,
            Self::Less => boolean(a.x < b.x),
            Self::LessOrEqual => boolean(a.x <= b.x),
            Self::Equal => boolean(a == b),
            Self::And => boolean(a.x != 0.0 && b.x != 0.0),
            Self::Or => boolean(a.x != 0.0 || b.x != 0.0),
            Self::Not => boolean(a.x == 0.0),
            Self::Select => Vec3A::select(Vec3A::splat(a.x).cmpeq(Vec3A::ZERO), c, b),
            Self::Vector => Vec3A::new(a.x, b.x, c.x),
            Self::X => Vec3A::splat(a.x),
            Self::Y => Vec3A::splat(a.y),
            Self::Z => Vec3A::splat(a.z),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Clamp => a.max(b).min(c),
            Self::Mix => a + (b - a) * c,
            Self::Abs => a.abs(),
            Self::Floor => a.floor(),
            Self::Ceil => a.ceil(),
            Self::Round => Vec3::from(a).round().into(),
            Self::Sqrt => Vec3A::splat(a.x.max(0.0).sqrt()),
            Self::Sin => Vec3A::splat(libm::sinf(a.x.to_radians())),
            Self::Cos => Vec3A::splat(libm::cosf(a.x.to_radians())),
            Self::Tan => Vec3A::splat(libm::tanf(a.x.to_radians())),
            Self::Length => Vec3A::splat(Vec3::from(a).length()),
            Self::Dot => Vec3A::splat(Vec3::from(a).dot(b.into())),
        }
    }
}

/// Returns the type of component-wise arithmetic: a vector if any operand is a vector, and
/// otherwise a number. Returns `None` unless there are `count` numeric operands.
fn arithmetic_type(operands: &[Type], count: usize) -> Option<Type> {
    let is_numeric = |operand: &Type| matches!(operand, Type::Number | Type::Vector);
    if operands.len() != count || !operands.iter().all(is_numeric) {
        None
    } else if operands.contains(&Type::Vector) {
        Some(Type::Vector)
    } else {
        Some(Type::Number)
    }
}
