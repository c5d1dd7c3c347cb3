//! Resolves the names in an expression and checks its types.

use super::{Environment, Lowering};
use crate::error::{Error, Result, suggest};
use crate::geometry::Key;
use crate::weave::language::{Expression, Function, Syntax, Type, VariableId, parse_expression};
use crate::xml::Element;

const FRAME_AXES: [&str; 3] = ["width", "height", "depth"];
const MAX_PICKS: usize = 64;
/// How much text counts as one statement towards the size limit.
const CHARACTERS_PER_STATEMENT: usize = 40;

type Typed = (Expression, Type);

/// The attribute that an expression was written in.
#[derive(Clone, Copy)]
struct Site<'e> {
    element: &'e Element,
    attribute: &'e str,
}

impl Site<'_> {
    fn error(self, cause: impl std::fmt::Display) -> Error {
        self.element
            .wrong_value(self.attribute, format!("is wrong: {cause}"))
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn any_expression(
        &mut self,
        element: &Element,
        attribute: &str,
        env: &Environment<'a>,
    ) -> Result<Typed> {
        let (site, text) = (Site { element, attribute }, element.text(attribute)?);
        self.spend(text.len() / CHARACTERS_PER_STATEMENT, element)?;
        self.typed(
            &parse_expression(text).map_err(|cause| site.error(cause))?,
            site,
            env,
        )
    }

    pub(super) fn expression(
        &mut self,
        element: &Element,
        attribute: &str,
        wanted: Type,
        env: &Environment<'a>,
    ) -> Result<Expression> {
        match self.any_expression(element, attribute, env)? {
            (expression, found) if found == wanted => Ok(expression),
            (_, found) => {
                Err(element.wrong_value(attribute, format!("must be {wanted}, but is {found}")))
            }
        }
    }

    pub(super) fn optional_expression(
        &mut self,
        element: &Element,
        attribute: &str,
        wanted: Type,
        env: &Environment<'a>,
    ) -> Result<Option<Expression>> {
        element
            .get(attribute)
            .map(|_| self.expression(element, attribute, wanted, env))
            .transpose()
    }

    pub(super) fn variable(
        &mut self,
        name: &str,
        site: &Element,
        env: &Environment<'a>,
    ) -> Result<VariableId> {
        if let Some(binding) = env
            .bindings
            .iter()
            .rev()
            .find(|binding| &*binding.name == name)
        {
            return Ok(binding.variable);
        }
        self.member(name, env)?.ok_or_else(|| {
            let known = env
                .bindings
                .iter()
                .map(|binding| &*binding.name)
                .filter(|name| !name.is_empty());
            let known = known.chain(self.member_names(env)).chain(FRAME_AXES);
            site.error(format!(
                "`{name}` is not known here{}",
                suggest(name, known)
            ))
        })
    }

    fn typed(
        &mut self,
        syntax: &Syntax<'_>,
        site: Site<'_>,
        env: &Environment<'a>,
    ) -> Result<Typed> {
        Ok(match syntax {
            Syntax::Number(number) => (Expression::number(*number), Type::Number),
            Syntax::Name(name @ ("true" | "false")) => (
                Expression::number(f32::from(*name == "true")),
                Type::Boolean,
            ),
            Syntax::Name("size") => (Expression::FrameSize, Type::Vector),
            Syntax::Name(name) => match FRAME_AXES.iter().position(|axis| axis == name) {
                Some(axis) => (
                    Expression::apply(Function::AXES[axis], [Expression::FrameSize]),
                    Type::Number,
                ),
                None => {
                    let variable = self.variable(name, site.element, env)?;
                    (Expression::Variable(variable), self.type_of(variable))
                }
            },
            Syntax::Material(name) => {
                let names = || self.library.materials.iter().map(|material| &material.name);
                let unknown = || {
                    site.error(format!(
                        "there is no material `{name}`{}",
                        suggest(name, names())
                    ))
                };
                let index = names()
                    .position(|known| known == name)
                    .ok_or_else(unknown)?;
                (Expression::number(index as f32), Type::Material)
            }
            Syntax::Label(_) => {
                return Err(site.error("a quoted label belongs in random('…') or vary('…')"));
            }
            Syntax::Operator(written, function, operands) => applied(
                written,
                *function,
                self.all_typed(operands, site, env)?,
                site,
            )?,
            Syntax::Call(name, arguments) => self.call(name, arguments, site, env)?,
            Syntax::List(items) => {
                let (items, types): (Vec<_>, Vec<_>) =
                    self.all_typed(items, site, env)?.into_iter().unzip();
                if types.iter().any(|&item| item != Type::Vector) {
                    return Err(site.error("a list holds points, such as [(0, 0, 0), (4, 0, 0)]"));
                }
                (Expression::List(items), Type::Points)
            }
            Syntax::Item(pair) => match (
                self.typed(&pair[0], site, env)?,
                self.typed(&pair[1], site, env)?,
            ) {
                ((list, Type::Points), (index, Type::Number)) => {
                    (Expression::Item(Box::new([list, index])), Type::Vector)
                }
                _ => return Err(site.error("`[…]` follows a list of points, and holds a number")),
            },
        })
    }

    fn all_typed(
        &mut self,
        all: &[Syntax<'_>],
        site: Site<'_>,
        env: &Environment<'a>,
    ) -> Result<Vec<Typed>> {
        all.iter()
            .map(|syntax| self.typed(syntax, site, env))
            .collect()
    }

    fn call(
        &mut self,
        name: &str,
        arguments: &[Syntax<'_>],
        site: Site<'_>,
        env: &Environment<'a>,
    ) -> Result<Typed> {
        match (name, arguments) {
            ("random" | "vary", [Syntax::Label(label)]) => {
                Ok((random(label, name == "vary"), Type::Number))
            }
            ("random" | "vary", _) => Err(site.error(format!(
                "`{name}` takes one quoted label, such as {name}('roof')"
            ))),
            ("count", _) => match &self.all_typed(arguments, site, env)?[..] {
                [(list, Type::Points)] => {
                    Ok((Expression::Count(Box::new(list.clone())), Type::Number))
                }
                _ => Err(site.error("`count` takes a list of points")),
            },
            ("pick", _) => {
                // The index is written out once for each option, so it counts that often towards the size limit.
                let mut arguments = self.all_typed(arguments, site, env)?;
                if !(2..=MAX_PICKS + 1).contains(&arguments.len()) || arguments[0].1 != Type::Number
                {
                    return Err(site.error(format!(
                        "`pick` takes a number and from 1 to {MAX_PICKS} options"
                    )));
                }
                let index = arguments.remove(0).0;
                self.spend(size_of_tree(&index) * arguments.len() / 8, site.element)?;
                let mut picked = arguments.remove(arguments.len() - 1);
                while let Some(option) = arguments.pop() {
                    let below = [
                        index.clone(),
                        Expression::number(arguments.len() as f32 + 1.0),
                    ];
                    let is_this = (Expression::apply(Function::Less, below), Type::Boolean);
                    picked = applied(
                        "pick",
                        Function::Select,
                        vec![is_this, option, picked],
                        site,
                    )
                    .map_err(|_| {
                        site.error("the options of `pick` must be of one type, other than lists")
                    })?;
                }
                Ok(picked)
            }
            _ => match Function::NAMED.iter().find(|(known, _)| *known == name) {
                Some(&(_, function)) => {
                    applied(name, function, self.all_typed(arguments, site, env)?, site)
                }
                None => {
                    let known = Function::NAMED
                        .iter()
                        .map(|named| named.0)
                        .chain(["random", "vary", "count", "pick"]);
                    Err(site.error(format!(
                        "there is no function `{name}`{}",
                        suggest(name, known)
                    )))
                }
            },
        }
    }
}

pub(super) fn random(label: &str, per_loop: bool) -> Expression {
    Expression::Random {
        label: Key::default().label(label).0,
        per_loop,
    }
}

fn size_of_tree(expression: &Expression) -> usize {
    1 + expression
        .operands()
        .iter()
        .map(size_of_tree)
        .sum::<usize>()
}

fn applied(
    written: &str,
    function: Function,
    operands: Vec<Typed>,
    site: Site<'_>,
) -> Result<Typed> {
    let (operands, types): (Vec<_>, Vec<_>) = operands.into_iter().unzip();
    let result = function
        .result_type(&types)
        .map_err(|takes| site.error(format!("`{written}` takes {takes}")))?;
    Ok((Expression::Apply(function, operands), result))
}
