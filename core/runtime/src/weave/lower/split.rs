//! Lowers `Split`, which divides the frame among its parts, and `Choose`, which divides the chance
//! of running among its options.
//!
//! Both become plain locals, frames and conditions, so no later step knows about them.

use super::expression::lower_optional_expression;
use super::placement::{AXES, allow_with_placement};
use super::statement::lower_block;
use super::{Environment, Lowering};
use crate::error::Result;
use crate::weave::language::{Expression, Function, RandomPer, Type};
use crate::weave::program::{BindingKind, FrameChange, Statement};
use crate::weave::shapes::FrameChangeKind;
use crate::xml::Element;

/// What each part or option counts towards the size limit, for the statements that it expands to.
const STATEMENTS_PER_SHARE: usize = 4;

/// The values of a `Choose`'s `per`.
const RANDOM_PER: [(&str, RandomPer); 2] =
    [("instance", RandomPer::Instance), ("loop", RandomPer::Loop)];

/// A `Part` of a `Split`.
struct SplitPart<'e> {
    element: &'e Element,
    /// Whether `share` is a length in metres, as opposed to a weight for stretching.
    is_fixed: bool,
    share: Expression,
}

/// An `Option` of a `Choose`. It runs if the random number is at least `from` and below `to`.
struct WeightedOption<'e> {
    element: &'e Element,
    from: Expression,
    to: Expression,
}

/// Lowers a `Split`, without its placement. Stretching parts share what the fixed ones leave, and
/// fixed parts that do not fit shrink together.
pub fn lower_split<'a>(
    lowering: &mut Lowering<'a>,
    element: &Element,
    env: &mut Environment<'a>,
) -> Result<Vec<Statement>> {
    allow_with_placement(element, &["axis"])?;
    element.allow_children(&["Part"])?;
    let axis = element.choice("axis", &AXES)?;
    let mut expansion = Expansion {
        lowering,
        statements: Vec::new(),
    };

    let mut parts = Vec::new();
    let mut total_fixed = Expression::number(0.0);
    let mut total_stretch = Expression::number(0.0);
    for part in element.elements() {
        let is_fixed = part.get("length").is_some();
        let share = if is_fixed {
            expansion.add_share(part, "length", &mut total_fixed, env)?
        } else {
            expansion.add_share(part, "stretch", &mut total_stretch, env)?
        };
        parts.push(SplitPart {
            element: part,
            is_fixed,
            share,
        });
    }

    let extent = expansion.temporary(Expression::frame_extent(axis.into()));
    let fit = Expression::apply(Function::Divide, [extent.clone(), total_fixed.clone()]);
    let fixed_scale = expansion.compute(Function::Min, fit, Expression::number(1.0));
    let spare = Expression::apply(Function::Subtract, [extent, total_fixed]);
    let spare = Expression::apply(Function::Max, [spare, Expression::number(0.0)]);
    let stretch_scale = expansion.compute(Function::Divide, spare, total_stretch);

    let mut start = Expression::number(0.0);
    for part in parts {
        let scale = if part.is_fixed {
            &fixed_scale
        } else {
            &stretch_scale
        };
        let length = expansion.compute(Function::Multiply, part.share, scale.clone());

        let slice = FrameChange::new(
            FrameChangeKind::Slice(axis),
            [start.clone(), length.clone()],
        );
        let body = lower_block(expansion.lowering, part.element.elements(), env)?;
        expansion.statements.push(Statement::Frame {
            changes: vec![slice],
            body,
        });

        start = expansion.compute(Function::Add, start, length);
    }
    Ok(expansion.statements)
}

/// Lowers a `Choose`, without its placement. One option runs, with a chance in proportion to its
/// weight.
pub fn lower_choose<'a>(
    lowering: &mut Lowering<'a>,
    element: &Element,
    env: &mut Environment<'a>,
) -> Result<Vec<Statement>> {
    allow_with_placement(element, &["label", "per"])?;
    element.allow_children(&["Option"])?;
    let per = match element.get("per") {
        Some(_) => element.choice("per", &RANDOM_PER)?,
        None => RandomPer::Instance,
    };
    let mut expansion = Expansion {
        lowering,
        statements: Vec::new(),
    };

    let mut options = Vec::new();
    let mut total_weight = Expression::number(0.0);
    for option in element.elements() {
        let from = total_weight.clone();
        expansion.add_share(option, "weight", &mut total_weight, env)?;
        options.push(WeightedOption {
            element: option,
            from,
            to: total_weight.clone(),
        });
    }

    let random = Expression::random(element.text("label")?, per);
    let roll = expansion.compute(Function::Multiply, random, total_weight);
    for option in options {
        let reaches_option = Expression::apply(Function::LessOrEqual, [option.from, roll.clone()]);
        let stays_in_option = Expression::apply(Function::Less, [roll.clone(), option.to]);
        let then = lower_block(expansion.lowering, option.element.elements(), env)?;
        expansion.statements.push(Statement::If {
            condition: Expression::apply(Function::And, [reaches_option, stays_in_option]),
            then,
            otherwise: Vec::new(),
        });
    }
    Ok(expansion.statements)
}

/// The statements that a `Split` or a `Choose` expands to, while they are written.
struct Expansion<'e, 'a> {
    lowering: &'e mut Lowering<'a>,
    statements: Vec<Statement>,
}

impl<'a> Expansion<'_, 'a> {
    /// Computes a number once, in a local with no name, and returns a read of that local.
    fn temporary(&mut self, value: Expression) -> Expression {
        let binding = self
            .lowering
            .new_binding("", Type::Number, BindingKind::Local);
        let read = Expression::Variable(binding.variable);
        self.statements.push(Statement::Let(binding, value));
        read
    }

    /// A temporary that holds a function of two numbers.
    fn compute(&mut self, function: Function, left: Expression, right: Expression) -> Expression {
        self.temporary(Expression::apply(function, [left, right]))
    }

    /// Reads the one attribute of a part or an option, adds it to `total`, and returns it. It is 1
    /// if it is absent, and 0 if it is negative.
    fn add_share(
        &mut self,
        element: &Element,
        attribute: &str,
        total: &mut Expression,
        env: &Environment<'a>,
    ) -> Result<Expression> {
        element.allow_attributes(&[&[attribute]])?;
        self.lowering
            .count_statements(STATEMENTS_PER_SHARE, element)?;

        let written =
            lower_optional_expression(self.lowering, element, attribute, Type::Number, env)?;
        let written = written.unwrap_or(Expression::number(1.0));
        let share = self.compute(Function::Max, written, Expression::number(0.0));
        *total = self.compute(Function::Add, total.clone(), share.clone());
        Ok(share)
    }
}
