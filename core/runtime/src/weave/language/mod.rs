//! Values, and the expressions that compute them.

mod function;
mod syntax;
mod value;

pub use function::Function;
pub use syntax::{Syntax, parse_expression};
pub use value::{Type, Value};

use glam::Vec3;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct VariableId(pub usize);

/// A checked expression, whose names are resolved. It has no effects.
///
/// Every value but a list is three floats. A number fills all three, so one operation serves numbers and vectors; a
/// boolean is the number 0 or 1, and a material is its index.
#[derive(Debug, Clone, PartialEq)]
pub enum Expression {
    Constant(Vec3),
    ConstantList(Arc<[Vec3]>),
    Variable(VariableId),
    FrameSize,
    Random { label: u64, per_loop: bool },
    Apply(Function, Vec<Expression>),
    List(Vec<Expression>),
    Count(Box<Expression>),
    Item(Box<[Expression; 2]>),
}

impl Expression {
    pub fn number(value: f32) -> Self {
        Self::Constant(Vec3::splat(value))
    }

    pub fn zero(of: Type) -> Self {
        if of == Type::Points {
            Self::ConstantList(Arc::new([]))
        } else {
            Self::number(0.0)
        }
    }

    pub fn apply<const N: usize>(function: Function, arguments: [Self; N]) -> Self {
        Self::Apply(function, arguments.into())
    }

    pub fn operands(&self) -> &[Self] {
        match self {
            Self::Apply(_, operands) | Self::List(operands) => operands,
            Self::Count(list) => std::slice::from_ref(list),
            Self::Item(pair) => &pair[..],
            _ => &[],
        }
    }

    pub fn operands_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Apply(_, operands) | Self::List(operands) => operands,
            Self::Count(list) => std::slice::from_mut(list),
            Self::Item(pair) => &mut pair[..],
            _ => &mut [],
        }
    }

    pub fn each_variable(&self, visit: &mut impl FnMut(VariableId)) {
        if let Self::Variable(variable) = self {
            visit(*variable);
        }
        self.operands()
            .iter()
            .for_each(|operand| operand.each_variable(visit));
    }
}

/// An index past either end gives the nearest point, and an empty list gives the origin.
pub fn list_item(list: &[Vec3], index: f32) -> Vec3 {
    list.get(index as usize)
        .or(list.last())
        .copied()
        .unwrap_or_default()
}
