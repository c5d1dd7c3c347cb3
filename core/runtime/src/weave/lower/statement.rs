//! Lowers a mesh generator's statements: blocks, named scopes, conditions, assignments and loops. A
//! statement's placement is its `when` condition and its changes to the frame, the box that it
//! draws in.

use super::expression::{
    Formula, Wanted, lower_expression, lower_optional_expression, resolve_variable,
};
use super::fragment::inline_fragment;
use super::placement::lower_placement;
use super::shape::{lower_mesh, lower_shape};
use super::split::{lower_choose, lower_split};
use super::step::{lower_step, read_filter};
use super::{Environment, Lowering};
use crate::error::Result;
use crate::weave::language::{Expression, Type, VariableId};
use crate::weave::library::{SourceStatement, StatementKind, read_identifier, read_variable_name};
use crate::weave::modelling::IndoorKind;
use crate::weave::program::{Binding, BindingKind, Loop, ScopeKind, Statement};
use crate::weave::run::LoopKind;
use crate::weave::shapes::Axis;
use crate::xml::Element;

/// Lowers a block of statements. The locals that they declare go out of scope at its end.
pub fn lower_block<'a, 's>(
    lowering: &mut Lowering<'a>,
    sources: impl IntoIterator<Item = &'s SourceStatement>,
    env: &mut Environment<'a>,
) -> Result<Vec<Statement>> {
    let outer_bindings = env.bindings.len();
    let mut block = Vec::new();
    for source in sources {
        block.push(lowering.nested(&source.site, |lowering| {
            lower_statement(lowering, source, env)
        })?);
    }
    env.bindings.truncate(outer_bindings);
    Ok(block)
}

fn lower_statement<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    env: &mut Environment<'a>,
) -> Result<Statement> {
    lowering.count_statements(1, &source.site)?;
    match source.kind() {
        StatementKind::Call => inline_fragment(lowering, source, env),
        StatementKind::Scope => lower_scope(lowering, source, env),
        StatementKind::If => lower_if(lowering, source, env),
        StatementKind::Let => lower_let(lowering, source, env),
        StatementKind::Set => {
            let variable = assigned_variable(lowering, source, env)?;
            let wanted = Wanted::of_variable(lowering, variable);
            Ok(Statement::Set(
                variable,
                lower_expression(lowering, source, "value", wanted, env)?,
            ))
        }
        StatementKind::Append => lower_append(lowering, source, env),
        _ => {
            let placement = lower_placement(lowering, source, env)?;
            let statement = lower_without_placement(lowering, source, env)?;
            Ok(placement.apply_to(statement))
        }
    }
}

fn block(body: Vec<Statement>) -> Statement {
    Statement::Frame {
        changes: Vec::new(),
        body,
    }
}

/// Lowers a statement that the caller then wraps in its condition and frame changes.
fn lower_without_placement<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    env: &mut Environment<'a>,
) -> Result<Statement> {
    let loop_kind = match source.kind() {
        StatementKind::Frame => return lower_block(lowering, &source.body, env).map(block),
        StatementKind::Mesh => return lower_mesh(lowering.library, &source.site).map(block),
        StatementKind::Split => return lower_split(lowering, source, env).map(block),
        StatementKind::Choose => return lower_choose(lowering, source, env).map(block),
        StatementKind::Shape(form) => return lower_shape(lowering, source, form, env),
        StatementKind::For => LoopKind::Count,
        StatementKind::Repeat => LoopKind::Repeat(source.site.choice("axis", Axis::NAMES)?),
        StatementKind::Sides => LoopKind::Sides,
        StatementKind::Segments => LoopKind::Segments,
        StatementKind::Along => LoopKind::Along,
        StatementKind::Faces => LoopKind::Faces(read_filter(&source.site)?),
        StatementKind::Indoors => LoopKind::Indoors(source.site.choice("kind", IndoorKind::NAMES)?),
        _ => return lower_step(lowering, source, env),
    };
    lower_loop(lowering, source, loop_kind, env)
}

fn lower_scope<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    env: &mut Environment<'a>,
) -> Result<Statement> {
    let mut scope = lowering.new_scope(read_identifier(&source.site, "name")?, ScopeKind::Named);
    let placement = lower_placement(lowering, source, env)?;
    scope.condition = placement.condition;
    scope.changes = placement.changes;
    scope.body = lower_block(lowering, &source.body, env)?;
    Ok(Statement::Scope(Box::new(scope)))
}

fn lower_if<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    env: &mut Environment<'a>,
) -> Result<Statement> {
    let condition = lower_expression(lowering, source, "test", Type::Boolean, env)?;
    let then_sources = source
        .body
        .iter()
        .filter(|child| child.kind() != StatementKind::Else);
    let then = lower_block(lowering, then_sources, env)?;
    let otherwise = match source.optional_part(StatementKind::Else)? {
        Some(otherwise) => lower_block(lowering, &otherwise.body, env)?,
        None => Vec::new(),
    };
    Ok(Statement::If {
        condition,
        then,
        otherwise,
    })
}

fn lower_let<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    env: &mut Environment<'a>,
) -> Result<Statement> {
    let name = read_variable_name(&source.site, "name")?;
    let value = Formula::of(source, "value")?.lower_any(lowering, env)?;
    let binding = lowering.new_binding(name, value.of_type, BindingKind::Local);
    lowering.note_choice(binding.variable, value.choice);
    env.bindings.push(binding.clone());
    Ok(Statement::Let(binding, value.expression))
}

fn assigned_variable<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    env: &Environment<'a>,
) -> Result<VariableId> {
    resolve_variable(
        lowering,
        read_variable_name(&source.site, "name")?,
        &source.site,
        env,
    )
}

/// Lowers an `Append` of one point, or of each point of a list that is written out.
fn lower_append<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    env: &Environment<'a>,
) -> Result<Statement> {
    let variable = assigned_variable(lowering, source, env)?;
    let of_type = lowering.symbols.type_of(variable);
    if of_type != Type::Points {
        return Err(source.site.wrong_value(
            "name",
            format!("must be a list of points, but is {of_type}"),
        ));
    }
    let value = Formula::of(source, "value")?.lower_any(lowering, env)?;
    match (value.of_type, value.expression) {
        (Type::Vector, point) => Ok(Statement::Append(variable, point)),
        (Type::Points, Expression::List(points)) => Ok(block(
            points
                .iter()
                .map(|point| Statement::Append(variable, point.clone()))
                .collect(),
        )),
        (other, _) => Err(source.site.wrong_value(
            "value",
            format!("must be a vector, or points in [ ], but is {other}"),
        )),
    }
}

fn lower_loop<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    kind: LoopKind,
    env: &mut Environment<'a>,
) -> Result<Statement> {
    for argument in source
        .rule
        .arguments
        .iter()
        .filter(|argument| argument.default.is_none())
    {
        source.site.text(argument.name)?;
    }
    let number_attribute = match kind {
        LoopKind::Count => "times",
        LoopKind::Indoors(IndoorKind::Furniture) => "item",
        _ => "every",
    };
    let mut argument = |attribute, of_type| -> Result<Expression> {
        let written = lower_optional_expression(lowering, source, attribute, of_type, env)?;
        Ok(written.unwrap_or_else(|| Expression::zero(of_type)))
    };
    let number = argument(number_attribute, Type::Number)?;
    let path = argument("path", Type::Points)?;
    let index = bind_counter(lowering, &source.site, "index")?;
    let count = bind_counter(lowering, &source.site, "count")?;

    let outer_bindings = env.bindings.len();
    env.bindings.extend([index.clone(), count.clone()]);
    let body = lower_block(lowering, &source.body, env)?;
    env.bindings.truncate(outer_bindings);

    let id = lowering.symbols.new_scope_id();
    Ok(Statement::Loop(Box::new(Loop {
        id,
        kind,
        number,
        path,
        index,
        count,
        body,
    })))
}

/// Creates the variable for a loop's index or count. It is unnamed if `attribute` is absent.
fn bind_counter(
    lowering: &mut Lowering<'_>,
    element: &Element,
    attribute: &str,
) -> Result<Binding> {
    let name = element
        .optional(attribute, read_variable_name)?
        .unwrap_or_default();
    Ok(lowering.new_binding(name, Type::Number, BindingKind::Local))
}
