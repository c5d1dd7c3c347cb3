//! Lowers (compiles) a mesh generator's XML statements to a syntax tree: blocks, named scopes,
//! conditions, assignments and loops. A statement's placement is its `when` condition and its
//! changes to the frame, the box that it draws in.

use super::expression::{lower_any_expression, lower_expression, resolve_variable};
use super::fragment::inline_fragment;
use super::placement::{allow_with_placement, lower_placement};
use super::shape::{SHAPES, lower_mesh, lower_shape};
use super::split::{lower_choose, lower_split};
use super::{Environment, Lowering};
use crate::error::{Result, suggest};
use crate::weave::language::{Expression, Type};
use crate::weave::library::{read_identifier, read_variable_name};
use crate::weave::program::{Binding, BindingKind, Loop, ScopeKind, Statement};
use crate::weave::run::LoopKind;
use crate::weave::shapes::Axis;
use crate::xml::Element;

/// Every statement other than the built-in primitives, for suggestions.
const STATEMENT_NAMES: [&str; 15] = [
    "Mesh", "Scope", "Call", "Let", "Set", "Append", "If", "Frame", "Split", "Choose", "For",
    "Repeat", "Sides", "Segments", "Along",
];

/// Lowers a block of statements. The locals that they declare go out of scope at its end.
pub fn lower_block<'a, 'e>(
    lowering: &mut Lowering<'a>,
    elements: impl Iterator<Item = &'e Element>,
    env: &mut Environment<'a>,
) -> Result<Vec<Statement>> {
    let outer_bindings = env.bindings.len();
    let mut block = Vec::new();
    for element in elements {
        let statement =
            lowering.nested(element, |lowering| lower_statement(lowering, element, env))?;
        block.push(statement);
    }
    env.bindings.truncate(outer_bindings);
    Ok(block)
}

fn lower_statement<'a>(
    lowering: &mut Lowering<'a>,
    element: &Element,
    env: &mut Environment<'a>,
) -> Result<Statement> {
    lowering.count_statements(1, element)?;
    match element.name.as_str() {
        "Call" => inline_fragment(lowering, element, env),
        "Scope" => lower_scope(lowering, element, env),
        "If" => lower_if(lowering, element, env),
        "Let" => lower_let(lowering, element, env),
        "Set" | "Append" => lower_assignment(lowering, element, env),
        _ => {
            let placement = lower_placement(lowering, element, env)?;
            let statement = lower_without_placement(lowering, element, env)?;
            Ok(placement.apply_to(statement))
        }
    }
}

/// Lowers a statement that the caller then wraps in its condition and frame changes.
fn lower_without_placement<'a>(
    lowering: &mut Lowering<'a>,
    element: &Element,
    env: &mut Environment<'a>,
) -> Result<Statement> {
    let block = |body| Statement::Frame {
        changes: Vec::new(),
        body,
    };
    match element.name.as_str() {
        "Frame" => {
            allow_with_placement(element, &[])?;
            lower_block(lowering, element.elements(), env).map(block)
        }
        "Mesh" => lower_mesh(lowering.library, element).map(block),
        "Split" => lower_split(lowering, element, env).map(block),
        "Choose" => lower_choose(lowering, element, env).map(block),
        "For" => lower_loop(lowering, element, LoopKind::Count, env),
        "Repeat" => {
            let axis = element.choice("axis", Axis::NAMES)?;
            lower_loop(lowering, element, LoopKind::Repeat(axis), env)
        }
        "Sides" => lower_loop(lowering, element, LoopKind::Sides, env),
        "Segments" => lower_loop(lowering, element, LoopKind::Segments, env),
        "Along" => lower_loop(lowering, element, LoopKind::Along, env),
        name => {
            let Some(syntax) = SHAPES.iter().find(|shape| shape.name == name) else {
                let known = STATEMENT_NAMES
                    .into_iter()
                    .chain(SHAPES.iter().map(|shape| shape.name));
                return Err(element.error(format!(
                    "<{name}> is not a statement{}",
                    suggest(name, known)
                )));
            };
            lower_shape(lowering, element, syntax, env)
        }
    }
}

fn lower_scope<'a>(
    lowering: &mut Lowering<'a>,
    element: &Element,
    env: &mut Environment<'a>,
) -> Result<Statement> {
    allow_with_placement(element, &["name"])?;
    let mut scope = lowering.new_scope(read_identifier(element, "name")?, ScopeKind::Named);

    let placement = lower_placement(lowering, element, env)?;
    scope.condition = placement.condition;
    scope.changes = placement.changes;
    scope.body = lower_block(lowering, element.elements(), env)?;
    Ok(Statement::Scope(Box::new(scope)))
}

fn lower_if<'a>(
    lowering: &mut Lowering<'a>,
    element: &Element,
    env: &mut Environment<'a>,
) -> Result<Statement> {
    element.allow_attributes(&[&["test"]])?;
    let condition = lower_expression(lowering, element, "test", Type::Boolean, env)?;

    let then_elements = element.elements().filter(|child| child.name != "Else");
    let then = lower_block(lowering, then_elements, env)?;

    let mut otherwise = Vec::new();
    if let Some(else_element) = element.optional_child("Else")? {
        else_element.allow_attributes(&[])?;
        otherwise = lower_block(lowering, else_element.elements(), env)?;
    }
    Ok(Statement::If {
        condition,
        then,
        otherwise,
    })
}

fn lower_let<'a>(
    lowering: &mut Lowering<'a>,
    element: &Element,
    env: &mut Environment<'a>,
) -> Result<Statement> {
    element.reject_unknown(&["name", "value"], &[])?;
    let name = read_variable_name(element, "name")?;
    let value = lower_any_expression(lowering, element, "value", env)?;

    let binding = lowering.new_binding(name, value.of_type, BindingKind::Local);
    env.bindings.push(binding.clone());
    Ok(Statement::Let(binding, value.expression))
}

/// Lowers a `Set` or an `Append`.
fn lower_assignment<'a>(
    lowering: &mut Lowering<'a>,
    element: &Element,
    env: &Environment<'a>,
) -> Result<Statement> {
    element.reject_unknown(&["name", "value"], &[])?;
    let name = read_variable_name(element, "name")?;
    let variable = resolve_variable(lowering, name, element, env)?;
    let of_type = lowering.symbols.type_of(variable);

    if element.name == "Set" {
        let value = lower_expression(lowering, element, "value", of_type, env)?;
        return Ok(Statement::Set(variable, value));
    }

    if of_type != Type::Points {
        return Err(element.wrong_value(
            "name",
            format!("must be a list of points, but is {of_type}"),
        ));
    }
    let point = lower_expression(lowering, element, "value", Type::Vector, env)?;
    Ok(Statement::Append(variable, point))
}

fn lower_loop<'a>(
    lowering: &mut Lowering<'a>,
    element: &Element,
    kind: LoopKind,
    env: &mut Environment<'a>,
) -> Result<Statement> {
    let own_attributes: &[&str] = match kind {
        LoopKind::Count => &["times"],
        LoopKind::Repeat(_) => &["every", "axis"],
        LoopKind::Sides => &[],
        LoopKind::Segments => &["path"],
        LoopKind::Along => &["every", "path"],
    };
    allow_with_placement(element, &[own_attributes, &["index", "count"]].concat())?;

    let mut argument = |attribute, of_type| {
        if own_attributes.contains(&attribute) {
            lower_expression(lowering, element, attribute, of_type, env)
        } else {
            Ok(Expression::zero(of_type))
        }
    };
    let number_attribute = if kind == LoopKind::Count {
        "times"
    } else {
        "every"
    };
    let number = argument(number_attribute, Type::Number)?;
    let path = argument("path", Type::Points)?;

    let index = bind_counter(lowering, element, "index")?;
    let count = bind_counter(lowering, element, "count")?;
    let outer_bindings = env.bindings.len();
    env.bindings.extend([index.clone(), count.clone()]);
    let body = lower_block(lowering, element.elements(), env)?;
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
