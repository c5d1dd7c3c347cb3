//! Lowers two statements of a mesh generator to its syntax tree. `Split` divides the frame (the
//! box being drawn in) among its parts along one axis. `Choose` runs one of its options, picked at
//! random by weight.
//!
//! Both become plain locals, frames and conditions, so no later step knows about them.

use super::expression::lower_optional_expression;
use super::statement::lower_block;
use super::{Environment, Lowering};
use crate::error::Result;
use crate::weave::language::{Expression, Function, RandomPer, Type};
use crate::weave::library::SourceStatement;
use crate::weave::program::{BindingKind, FrameChange, Statement};
use crate::weave::shapes::{Axis, FrameChangeKind};

/// The cost of each part or option against the statement limit, since each becomes several
/// statements.
const STATEMENTS_PER_CHILD: usize = 4;

/// The values of a `Choose`'s `per` attribute: whether it picks once for the whole instance, or
/// afresh in each iteration of a loop.
const RANDOM_PER: [(&str, RandomPer); 2] =
    [("instance", RandomPer::Instance), ("loop", RandomPer::Loop)];

/// A `Part` of a `Split`.
struct SplitPart<'e> {
    source: &'e SourceStatement,
    /// Whether `amount` is a length in metres, as opposed to a weight for stretching.
    is_fixed: bool,
    amount: Expression,
}

/// An `Option` of a `Choose`. It runs if the random number is at least `from` and below `to`.
struct WeightedOption<'e> {
    source: &'e SourceStatement,
    from: Expression,
    to: Expression,
}

/// Lowers a `Split`, apart from its `when` and frame attributes. Stretching parts divide the space
/// that fixed parts leave. If the fixed parts do not fit, they shrink in proportion.
pub fn lower_split<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    env: &mut Environment<'a>,
) -> Result<Vec<Statement>> {
    let axis = source.site.choice("axis", Axis::NAMES)?;
    let mut expansion = Expansion {
        lowering,
        statements: Vec::new(),
    };

    let mut parts = Vec::new();
    let mut total_fixed = Expression::number(0.0);
    let mut total_stretch = Expression::number(0.0);
    for part in &source.body {
        let is_fixed = part.formula("length").is_some();
        if is_fixed && part.formula("stretch").is_some() {
            return Err(part
                .site
                .error("a <Part> has a `length` or a `stretch`, and not both"));
        }
        let amount = if is_fixed {
            expansion.add_amount(part, "length", &mut total_fixed, env)?
        } else {
            expansion.add_amount(part, "stretch", &mut total_stretch, env)?
        };
        parts.push(SplitPart {
            source: part,
            is_fixed,
            amount,
        });
    }

    // fixed_scale = min(extent / total_fixed, 1)
    // stretch_scale = max(extent - total_fixed, 0) / total_stretch
    let extent = expansion.temporary(Expression::frame_extent(axis.index()));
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
        let length = expansion.compute(Function::Multiply, part.amount, scale.clone());

        let slice = FrameChange::new(
            FrameChangeKind::Slice(axis),
            [start.clone(), length.clone()],
        );
        let body = lower_block(expansion.lowering, &part.source.body, env)?;
        expansion.statements.push(Statement::Frame {
            changes: vec![slice],
            body,
        });

        start = expansion.compute(Function::Add, start, length);
    }
    Ok(expansion.statements)
}

/// Lowers a `Choose`, apart from its `when` and frame attributes. One option runs, with a
/// probability proportional to its weight.
pub fn lower_choose<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    env: &mut Environment<'a>,
) -> Result<Vec<Statement>> {
    let element = &source.site;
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
    for option in &source.body {
        let from = total_weight.clone();
        expansion.add_amount(option, "weight", &mut total_weight, env)?;
        options.push(WeightedOption {
            source: option,
            from,
            to: total_weight.clone(),
        });
    }

    let random = Expression::random(element.text("label")?, per);
    let roll = expansion.compute(Function::Multiply, random, total_weight);
    for option in options {
        let reaches_option = Expression::apply(Function::LessOrEqual, [option.from, roll.clone()]);
        let stays_in_option = Expression::apply(Function::Less, [roll.clone(), option.to]);
        let then = lower_block(expansion.lowering, &option.source.body, env)?;
        expansion.statements.push(Statement::If {
            condition: Expression::apply(Function::And, [reaches_option, stays_in_option]),
            then,
            otherwise: Vec::new(),
        });
    }
    Ok(expansion.statements)
}

/// Collects the statements that a `Split` or a `Choose` expands to.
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

    /// Stores `function(left, right)` in a temporary, and returns a read of that temporary.
    fn compute(&mut self, function: Function, left: Expression, right: Expression) -> Expression {
        self.temporary(Expression::apply(function, [left, right]))
    }

    /// Reads the length or weight of a part or an option, adds it to `total`, and returns it. The
    /// value defaults to 1, and negative values are clamped to 0.
    fn add_amount(
        &mut self,
        source: &SourceStatement,
        attribute: &str,
        total: &mut Expression,
        env: &Environment<'a>,
    ) -> Result<Expression> {
        self.lowering
            .count_statements(STATEMENTS_PER_CHILD, &source.site)?;

        let written =
            lower_optional_expression(self.lowering, source, attribute, Type::Number, env)?;
        let written = written.unwrap_or(Expression::number(1.0));
        let amount = self.compute(Function::Max, written, Expression::number(0.0));
        *total = self.compute(Function::Add, total.clone(), amount.clone());
        Ok(amount)
    }
}
