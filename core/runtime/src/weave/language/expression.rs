//! The expression tree of a mesh generator, after names are resolved and types are checked.

use super::{Function, Type, VariableId};
use crate::geometry::Key;
use glam::Vec3;
use std::slice;
use std::sync::Arc;

/// A checked expression. Evaluating one has no side effects. Clones share their operands, since a
/// tree is copied for each level of detail and each tape.
///
/// Every value but a list is three floats. A number fills all three, so that one operation serves
/// numbers and vectors. A boolean is the number 0 or 1, and a material is its index.
#[derive(Debug, Clone, PartialEq)]
pub enum Expression {
    Constant(Vec3),
    ConstantList(Arc<[Vec3]>),
    Variable(VariableId),
    /// The width, height and depth of the current frame: the box that statements draw in.
    FrameSize,
    /// A random number from 0 to 1, keyed by the instance's seed and the hash of a label.
    Random {
        label: u64,
        per: RandomPer,
    },
    Apply(Function, Arc<[Expression]>),
    /// A list of points that are computed when it is evaluated.
    List(Arc<[Expression]>),
    /// The length of a list.
    Count(Arc<Expression>),
    /// A list and an index into it.
    Item(Arc<[Expression; 2]>),
    /// A question about the current frame, and the point that it is about.
    Query(Query, Arc<Expression>),
}

/// What a generator can ask about its frame and what that holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Query {
    /// Whether a point of the frame is inside a mass of the building.
    Covered,
    /// Whether a point of the frame is over the current polygon.
    Inside,
    /// Where a point of the instance is in the frame.
    Local,
    /// Where a point of the frame is in the instance.
    Position,
    /// The frame's front, as a direction of the instance.
    Facing,
    /// The kind of the current face.
    Face,
    /// The area of the current polygon or face.
    Area,
    /// How far behind its wall the current opening's frame is.
    Reveal,
    /// The mean colour of the last `Sample`.
    Sampled,
    /// Whether a portal in this frame has air behind it.
    Open,
    /// How far the frame is from the nearest flue.
    Flue,
}

impl Query {
    pub const NAMED: &[(&str, Self)] = &[
        ("covered", Self::Covered),
        ("inside", Self::Inside),
        ("local", Self::Local),
        ("position", Self::Position),
        ("facing", Self::Facing),
        ("face", Self::Face),
        ("area", Self::Area),
        ("reveal", Self::Reveal),
        ("sampled", Self::Sampled),
        ("open", Self::Open),
        ("flue", Self::Flue),
    ];

    pub fn takes_point(self) -> bool {
        matches!(
            self,
            Self::Covered | Self::Inside | Self::Local | Self::Position
        )
    }

    pub fn result_type(self) -> Type {
        match self {
            Self::Covered | Self::Inside | Self::Open => Type::Boolean,
            Self::Local | Self::Position | Self::Facing | Self::Sampled => Type::Vector,
            Self::Face | Self::Area | Self::Reveal | Self::Flue => Type::Number,
        }
    }
}

/// How often a random number takes a new value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RandomPer {
    /// One value for the whole instance.
    Instance,
    /// A new value for each iteration of the enclosing loops.
    Loop,
}

impl Expression {
    pub fn number(value: f32) -> Self {
        Self::Constant(Vec3::splat(value))
    }

    /// Returns the default value of a type: zero, or an empty list.
    pub fn zero(of_type: Type) -> Self {
        if of_type.is_list() {
            Self::ConstantList(Arc::new([]))
        } else {
            Self::number(0.0)
        }
    }

    pub fn random(label: &str, per: RandomPer) -> Self {
        let label = Key::default().label(label).0;
        Self::Random { label, per }
    }

    pub fn apply<const N: usize>(function: Function, arguments: [Self; N]) -> Self {
        Self::Apply(function, arguments.into())
    }

    /// Builds an expression for the current frame's size along `axis`: 0 for X, 1 for Y or 2 for Z.
    pub fn frame_extent(axis: usize) -> Self {
        Self::apply(Function::AXES[axis], [Self::FrameSize])
    }

    /// Returns the value, if this is a constant other than a list.
    pub fn as_constant(&self) -> Option<Vec3> {
        match self {
            Self::Constant(value) => Some(*value),
            _ => None,
        }
    }

    /// Returns the expressions directly inside this one.
    pub fn operands(&self) -> &[Self] {
        match self {
            Self::Apply(_, operands) | Self::List(operands) => operands,
            Self::Count(operand) | Self::Query(_, operand) => slice::from_ref(operand),
            Self::Item(list_and_index) => &list_and_index[..],
            _ => &[],
        }
    }

    /// Returns the same operation on other operands, of which there must be as many.
    pub fn with_operands(&self, mut operand: impl FnMut(usize) -> Self) -> Self {
        match self {
            Self::Apply(function, old) => {
                Self::Apply(*function, (0..old.len()).map(operand).collect())
            }
            Self::List(old) => Self::List((0..old.len()).map(operand).collect()),
            Self::Count(_) => Self::Count(operand(0).into()),
            Self::Query(query, _) => Self::Query(*query, operand(0).into()),
            Self::Item(_) => Self::Item([operand(0), operand(1)].into()),
            _ => self.clone(),
        }
    }

    /// Counts the nodes of this expression, at any depth.
    pub fn node_count(&self) -> usize {
        1 + self.operands().iter().map(Self::node_count).sum::<usize>()
    }

    /// Calls `visit` for each read of a variable, at any depth.
    pub fn visit_variables(&self, visit: &mut impl FnMut(VariableId)) {
        if let Self::Variable(variable) = self {
            visit(*variable);
        }
        for operand in self.operands() {
            operand.visit_variables(visit);
        }
    }

    pub fn reads_any(&self, variables: &[VariableId]) -> bool {
        let mut found = false;
        self.visit_variables(&mut |read| found |= variables.contains(&read));
        found
    }
}

/// Evaluates `list[index]`. An index out of range is clamped, and an empty list gives the origin.
#[inline]
pub fn list_item(list: &[Vec3], index: f32) -> Vec3 {
    list.get(index as usize)
        .or(list.last())
        .copied()
        .unwrap_or_default()
}
