//! Reads statements. `Split` and `Choose` become locals, frames and conditions here, so nothing later knows them.

use super::expression::random;
use super::frame::{FRAME_ATTRIBUTES, SHAPES};
use super::{Environment, Lowering};
use crate::error::{Result, suggest};
use crate::weave::language::{Expression, Function, Type};
use crate::weave::library::{Declaration, identifier};
use crate::weave::program::{Change, Loop, ScopeKind, Statement};
use crate::weave::run::{FrameChange, Looping};
use crate::xml::Element;

const STATEMENTS: [&str; 15] = [
    "Mesh", "Scope", "Call", "Let", "Set", "Append", "If", "Frame", "Split", "Choose", "For",
    "Repeat", "Sides", "Segments", "Along",
];
const AXES: [(&str, u8); 3] = [("x", 0), ("y", 1), ("z", 2)];
const PLACING: [&[&str]; 2] = [&["when"], FRAME_ATTRIBUTES];

fn allow_with_placing(element: &Element, own: &[&str]) -> Result<()> {
    element.allow_attributes(&[own, PLACING[0], PLACING[1]])
}

impl<'a> Lowering<'a> {
    /// The locals of a block end with it.
    pub(super) fn block<'e>(
        &mut self,
        elements: impl Iterator<Item = &'e Element>,
        env: &mut Environment<'a>,
    ) -> Result<Vec<Statement>> {
        let outer = env.bindings.len();
        let block = elements
            .map(|element| self.nested(element, |this| this.statement(element, env)))
            .collect();
        env.bindings.truncate(outer);
        block
    }

    fn statement(&mut self, element: &Element, env: &mut Environment<'a>) -> Result<Statement> {
        self.spend(1, element)?;
        match element.name.as_str() {
            "Call" => self.fragment(element, env),
            "Scope" => self.scope(element, env),
            "If" => self.condition(element, env),
            "Let" | "Set" | "Append" => self.assignment(element, env),
            _ => {
                let condition = self.optional_expression(element, "when", Type::Boolean, env)?;
                let changes = self.frame_changes(element, env)?;
                let mut statement = self.placed_statement(element, env)?;
                if !changes.is_empty() {
                    statement = match statement {
                        Statement::Frame {
                            changes: none,
                            body,
                        } if none.is_empty() => Statement::Frame { changes, body },
                        other => Statement::Frame {
                            changes,
                            body: vec![other],
                        },
                    };
                }
                Ok(match condition {
                    Some(condition) => Statement::If {
                        condition,
                        then: vec![statement],
                        otherwise: Vec::new(),
                    },
                    None => statement,
                })
            }
        }
    }

    /// A statement that may carry a condition and frame changes, without them.
    fn placed_statement(
        &mut self,
        element: &Element,
        env: &mut Environment<'a>,
    ) -> Result<Statement> {
        let group = |body| Statement::Frame {
            changes: Vec::new(),
            body,
        };
        match element.name.as_str() {
            "Frame" => allow_with_placing(element, &[])
                .and_then(|()| self.block(element.elements(), env))
                .map(group),
            "Mesh" => allow_with_placing(element, &["file"])
                .and_then(|()| self.mesh(element))
                .map(group),
            "Split" => self.split(element, env).map(group),
            "Choose" => self.choose(element, env).map(group),
            "For" => self.looped(element, Looping::Count, &["times"], env),
            "Repeat" => self.looped(
                element,
                Looping::Repeat(element.choice("axis", &AXES)?),
                &["every", "axis"],
                env,
            ),
            "Sides" => self.looped(element, Looping::Sides, &[], env),
            "Segments" => self.looped(element, Looping::Segments, &["path"], env),
            "Along" => self.looped(element, Looping::Along, &["every", "path"], env),
            name => match SHAPES.iter().find(|(shape, ..)| *shape == name) {
                Some(&(_, form, arguments)) => self.shape(element, form, arguments, env),
                None => {
                    let known = STATEMENTS
                        .into_iter()
                        .chain(SHAPES.iter().map(|(shape, ..)| *shape));
                    Err(element.error(format!(
                        "<{name}> is not a statement{}",
                        suggest(name, known)
                    )))
                }
            },
        }
    }

    fn scope(&mut self, element: &Element, env: &mut Environment<'a>) -> Result<Statement> {
        allow_with_placing(element, &["name"])?;
        let mut scope = self.empty_scope(identifier(element, "name")?, ScopeKind::Named);
        scope.condition = self.optional_expression(element, "when", Type::Boolean, env)?;
        scope.changes = self.frame_changes(element, env)?;
        scope.body = self.block(element.elements(), env)?;
        Ok(Statement::Scope(Box::new(scope)))
    }

    fn condition(&mut self, element: &Element, env: &mut Environment<'a>) -> Result<Statement> {
        element.allow_attributes(&[&["test"]])?;
        let condition = self.expression(element, "test", Type::Boolean, env)?;
        let then = self.block(element.elements().filter(|child| child.name != "Else"), env)?;
        let otherwise = element.optional_child("Else")?;
        otherwise
            .map(|otherwise| otherwise.allow_attributes(&[]))
            .transpose()?;
        let otherwise = self.block(otherwise.into_iter().flat_map(Element::elements), env)?;
        Ok(Statement::If {
            condition,
            then,
            otherwise,
        })
    }

    fn assignment(&mut self, element: &Element, env: &mut Environment<'a>) -> Result<Statement> {
        element.allow(&["name", "value"], &[])?;
        let name = Declaration::variable_name(element, "name")?;
        if element.name == "Let" {
            let (value, of_type) = self.any_expression(element, "value", env)?;
            let binding = self.bind(name, of_type, false);
            env.bindings.push(binding.clone());
            return Ok(Statement::Let(binding, value));
        }
        let variable = self.variable(name, element, env)?;
        match (element.name.as_str(), self.type_of(variable)) {
            ("Set", of_type) => Ok(Statement::Set(
                variable,
                self.expression(element, "value", of_type, env)?,
            )),
            (_, Type::Points) => Ok(Statement::Append(
                variable,
                self.expression(element, "value", Type::Vector, env)?,
            )),
            (_, found) => {
                Err(element
                    .wrong_value("name", format!("must be a list of points, but is {found}")))
            }
        }
    }

    fn looped(
        &mut self,
        element: &Element,
        kind: Looping,
        own: &[&str],
        env: &mut Environment<'a>,
    ) -> Result<Statement> {
        allow_with_placing(element, &[own, &["index", "count"]].concat())?;
        let mut argument =
            |names: &[&str], of_type| match own.iter().find(|name| names.contains(name)) {
                Some(name) => self.expression(element, name, of_type, env),
                None => Ok(Expression::zero(of_type)),
            };
        let (number, path) = (
            argument(&["times", "every"], Type::Number)?,
            argument(&["path"], Type::Points)?,
        );
        let mut counter = |attribute| {
            let name = element.optional(attribute, Declaration::variable_name);
            name.map(|name| self.bind(name.unwrap_or_default(), Type::Number, false))
        };
        let (index, count) = (counter("index")?, counter("count")?);
        env.bindings.extend([index.clone(), count.clone()]);
        let body = self.block(element.elements(), env)?;
        env.bindings.truncate(env.bindings.len() - 2);
        Ok(Statement::Loop(Box::new(Loop {
            id: self.symbols.new_scope_id(),
            kind,
            number,
            path,
            index,
            count,
            body,
        })))
    }

    /// Computes a number once, in a local that has no name.
    fn keep(&mut self, value: Expression, statements: &mut Vec<Statement>) -> Expression {
        let binding = self.bind("", Type::Number, false);
        let kept = Expression::Variable(binding.variable);
        statements.push(Statement::Let(binding, value));
        kept
    }

    /// Reads a number that may not be negative, and adds it to `total`.
    fn share(
        &mut self,
        part: &Element,
        attribute: &str,
        total: &mut Expression,
        statements: &mut Vec<Statement>,
        env: &Environment<'a>,
    ) -> Result<Expression> {
        self.spend(4, part)?;
        let share = self
            .optional_expression(part, attribute, Type::Number, env)?
            .unwrap_or(Expression::number(1.0));
        let share = self.keep(
            Expression::apply(Function::Max, [share, Expression::number(0.0)]),
            statements,
        );
        *total = self.keep(
            Expression::apply(Function::Add, [total.clone(), share.clone()]),
            statements,
        );
        Ok(share)
    }

    /// Stretching parts share what the fixed ones leave. Fixed parts that do not fit shrink together.
    fn split(&mut self, element: &Element, env: &mut Environment<'a>) -> Result<Vec<Statement>> {
        use {Expression as E, Function as F};
        allow_with_placing(element, &["axis"])?;
        element.allow_children(&["Part"])?;
        let axis = element.choice("axis", &AXES)?;
        let (mut statements, mut parts) = (Vec::new(), Vec::new());
        let (mut fixed, mut stretch) = (E::number(0.0), E::number(0.0));
        for part in element.elements() {
            let is_fixed = part.get("length").is_some();
            let (attribute, total) = if is_fixed {
                ("length", &mut fixed)
            } else {
                ("stretch", &mut stretch)
            };
            part.allow_attributes(&[&[attribute]])?;
            parts.push((
                part,
                is_fixed,
                self.share(part, attribute, total, &mut statements, env)?,
            ));
        }
        let extent = self.keep(
            E::apply(F::AXES[usize::from(axis)], [E::FrameSize]),
            &mut statements,
        );
        let fitting = E::apply(
            F::Min,
            [
                E::apply(F::Divide, [extent.clone(), fixed.clone()]),
                E::number(1.0),
            ],
        );
        let spare = E::apply(
            F::Max,
            [E::apply(F::Subtract, [extent, fixed]), E::number(0.0)],
        );
        let fixed_scale = self.keep(fitting, &mut statements);
        let stretch_scale = self.keep(E::apply(F::Divide, [spare, stretch]), &mut statements);
        let mut start = E::number(0.0);
        for (part, is_fixed, share) in parts {
            let scale = if is_fixed {
                &fixed_scale
            } else {
                &stretch_scale
            };
            let length = self.keep(
                E::apply(F::Multiply, [share, scale.clone()]),
                &mut statements,
            );
            let slice = Change {
                kind: FrameChange::Slice(axis),
                arguments: vec![start.clone(), length.clone()],
            };
            statements.push(Statement::Frame {
                changes: vec![slice],
                body: self.block(part.elements(), env)?,
            });
            start = self.keep(E::apply(F::Add, [start, length]), &mut statements);
        }
        Ok(statements)
    }

    fn choose(&mut self, element: &Element, env: &mut Environment<'a>) -> Result<Vec<Statement>> {
        use {Expression as E, Function as F};
        allow_with_placing(element, &["label", "per"])?;
        element.allow_children(&["Option"])?;
        let per_loop = element.optional("per", |element, per| {
            element.choice(per, &[("instance", false), ("loop", true)])
        })?;
        let (mut statements, mut options, mut total) = (Vec::new(), Vec::new(), E::number(0.0));
        for option in element.elements() {
            option.allow_attributes(&[&["weight"]])?;
            let from = total.clone();
            self.share(option, "weight", &mut total, &mut statements, env)?;
            options.push((option, from, total.clone()));
        }
        let roll = random(element.text("label")?, per_loop.unwrap_or(false));
        let roll = self.keep(E::apply(F::Multiply, [roll, total]), &mut statements);
        for (option, from, to) in options {
            let bounds = [
                E::apply(F::LessOrEqual, [from, roll.clone()]),
                E::apply(F::Less, [roll.clone(), to]),
            ];
            let then = self.block(option.elements(), env)?;
            statements.push(Statement::If {
                condition: E::apply(F::And, bounds),
                then,
                otherwise: Vec::new(),
            });
        }
        Ok(statements)
    }
}
