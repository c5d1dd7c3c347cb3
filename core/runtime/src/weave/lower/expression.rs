//! Turns the text of an XML attribute in a mesh generator into an expression tree: parses it,
//! resolves its names and checks its types.

use super::member::{find_member, member_names};
use super::{Environment, Lowering};
use crate::error::{Error, Result, suggest};
use crate::weave::language::{
    Expression, Function, RandomPer, Syntax, Type, VariableId, parse_expression,
};
use crate::xml::Element;
use std::fmt::Display;

/// The names of the size of the frame (the box being drawn in) along each axis.
const FRAME_EXTENTS: [&str; 3] = ["width", "height", "depth"];
/// The functions that are lowered here, and have no [`Function`] of their own.
const SPECIAL_FUNCTIONS: [&str; 4] = ["random", "vary", "count", "pick"];
const MAX_PICK_OPTIONS: usize = 64;

/// A generator's size is limited, in statements. This much text counts as one statement.
const CHARACTERS_PER_STATEMENT: usize = 40;
/// How many copied nodes of an expression count as one statement towards the size limit.
const NODES_PER_STATEMENT: usize = 8;

/// An expression with the type of its value.
pub struct TypedExpression {
    pub expression: Expression,
    pub of_type: Type,
}

fn typed(expression: Expression, of_type: Type) -> TypedExpression {
    TypedExpression {
        expression,
        of_type,
    }
}

/// Lowers a required attribute of any type.
pub fn lower_any_expression<'a>(
    lowering: &mut Lowering<'a>,
    element: &Element,
    attribute: &str,
    env: &Environment<'a>,
) -> Result<TypedExpression> {
    let text = element.text(attribute)?;
    lowering.count_statements(text.len() / CHARACTERS_PER_STATEMENT, element)?;

    let mut checker = TypeChecker {
        lowering,
        env,
        element,
        attribute,
    };
    let syntax = parse_expression(text).map_err(|cause| checker.error(cause))?;
    checker.check(&syntax)
}

/// Lowers a required attribute, which must be of the type `wanted`.
pub fn lower_expression<'a>(
    lowering: &mut Lowering<'a>,
    element: &Element,
    attribute: &str,
    wanted: Type,
    env: &Environment<'a>,
) -> Result<Expression> {
    let TypedExpression {
        expression,
        of_type,
    } = lower_any_expression(lowering, element, attribute, env)?;
    if of_type != wanted {
        return Err(element.wrong_value(attribute, format!("must be {wanted}, but is {of_type}")));
    }
    Ok(expression)
}

/// Calls [`lower_expression`], or returns `None` if the attribute is absent.
pub fn lower_optional_expression<'a>(
    lowering: &mut Lowering<'a>,
    element: &Element,
    attribute: &str,
    wanted: Type,
    env: &Environment<'a>,
) -> Result<Option<Expression>> {
    if element.get(attribute).is_none() {
        return Ok(None);
    }
    lower_expression(lowering, element, attribute, wanted, env).map(Some)
}

/// Resolves `name` to the innermost argument or local, or else to a property of the generator. If
/// the name is unknown, the error points at `site`.
pub fn resolve_variable<'a>(
    lowering: &mut Lowering<'a>,
    name: &str,
    site: &Element,
    env: &Environment<'a>,
) -> Result<VariableId> {
    if let Some(binding) = env.bindings.iter().rfind(|binding| &*binding.name == name) {
        return Ok(binding.variable);
    }
    if let Some(variable) = find_member(lowering, name, env)? {
        return Ok(variable);
    }

    let known = env
        .named_bindings()
        .map(|binding| &*binding.name)
        .chain(member_names(lowering, env))
        .chain(FRAME_EXTENTS);
    Err(site.error(format!(
        "`{name}` is not known here{}",
        suggest(name, known)
    )))
}

/// Turns the syntax of one attribute into a checked expression.
struct TypeChecker<'c, 'a> {
    lowering: &'c mut Lowering<'a>,
    env: &'c Environment<'a>,
    element: &'c Element,
    attribute: &'c str,
}

impl TypeChecker<'_, '_> {
    fn error(&self, cause: impl Display) -> Error {
        self.element
            .wrong_value(self.attribute, format!("is wrong: {cause}"))
    }

    fn check(&mut self, syntax: &Syntax<'_>) -> Result<TypedExpression> {
        match syntax {
            Syntax::Number(number) => Ok(typed(Expression::number(*number), Type::Number)),
            Syntax::Name(name) => self.name(name),
            Syntax::Material(name) => self.material(name),
            Syntax::Label(_) => {
                Err(self.error("a quoted label belongs in random('…') or vary('…')"))
            }
            Syntax::Operator {
                written,
                function,
                operands,
            } => {
                let operands = self.check_all(operands)?;
                self.apply(written, *function, operands)
            }
            Syntax::Call { name, arguments } => self.call(name, arguments),
            Syntax::List(items) => self.list(items),
            Syntax::Item { list, index } => self.item(list, index),
        }
    }

    fn check_all(&mut self, all: &[Syntax<'_>]) -> Result<Vec<TypedExpression>> {
        all.iter().map(|syntax| self.check(syntax)).collect()
    }

    fn name(&mut self, name: &str) -> Result<TypedExpression> {
        if let Some(axis) = FRAME_EXTENTS.iter().position(|extent| *extent == name) {
            return Ok(typed(Expression::frame_extent(axis), Type::Number));
        }

        Ok(match name {
            "true" => typed(Expression::number(1.0), Type::Boolean),
            "false" => typed(Expression::number(0.0), Type::Boolean),
            "size" => typed(Expression::FrameSize, Type::Vector),
            _ => {
                let variable = resolve_variable(self.lowering, name, self.element, self.env)?;
                typed(
                    Expression::Variable(variable),
                    self.lowering.symbols.type_of(variable),
                )
            }
        })
    }

    fn material(&self, name: &str) -> Result<TypedExpression> {
        let library = self.lowering.library;
        let Some(index) = library.material_index(name) else {
            let nearest = suggest(
                name,
                library.materials.iter().map(|material| &material.name),
            );
            return Err(self.error(format!("there is no material `{name}`{nearest}")));
        };
        Ok(typed(Expression::number(index as f32), Type::Material))
    }

    fn list(&mut self, items: &[Syntax<'_>]) -> Result<TypedExpression> {
        let items = self.check_all(items)?;
        if items.iter().any(|item| item.of_type != Type::Vector) {
            return Err(self.error("a list can hold only points, such as [(0, 0, 0), (4, 0, 0)]"));
        }

        let points = items.into_iter().map(|item| item.expression).collect();
        Ok(typed(Expression::List(points), Type::Points))
    }

    fn item(&mut self, list: &Syntax<'_>, index: &Syntax<'_>) -> Result<TypedExpression> {
        let list = self.check(list)?;
        let index = self.check(index)?;
        if list.of_type != Type::Points || index.of_type != Type::Number {
            return Err(self
                .error("in `list[index]`, `list` must be a list of points and `index` a number"));
        }

        let item = Expression::Item(Box::new([list.expression, index.expression]));
        Ok(typed(item, Type::Vector))
    }

    /// Checks the operand types, and builds the call. `written` is the source spelling, for errors.
    fn apply(
        &self,
        written: &str,
        function: Function,
        operands: Vec<TypedExpression>,
    ) -> Result<TypedExpression> {
        let types: Vec<Type> = operands.iter().map(|operand| operand.of_type).collect();
        let result_type = function
            .result_type(&types)
            .map_err(|takes| self.error(format!("`{written}` takes {takes}")))?;

        let operands = operands
            .into_iter()
            .map(|operand| operand.expression)
            .collect();
        Ok(typed(Expression::Apply(function, operands), result_type))
    }

    fn call(&mut self, name: &str, arguments: &[Syntax<'_>]) -> Result<TypedExpression> {
        match name {
            "random" => self.random(name, RandomPer::Instance, arguments),
            "vary" => self.random(name, RandomPer::Loop, arguments),
            "count" => self.count(arguments),
            "pick" => self.pick(arguments),
            _ => {
                let function = self.function_named(name)?;
                let operands = self.check_all(arguments)?;
                self.apply(name, function, operands)
            }
        }
    }

    fn function_named(&self, name: &str) -> Result<Function> {
        if let Some(&(_, function)) = Function::NAMED.iter().find(|(known, _)| *known == name) {
            return Ok(function);
        }
        let known = Function::NAMED
            .iter()
            .map(|(known, _)| *known)
            .chain(SPECIAL_FUNCTIONS);
        Err(self.error(format!(
            "there is no function `{name}`{}",
            suggest(name, known)
        )))
    }

    fn random(
        &self,
        name: &str,
        per: RandomPer,
        arguments: &[Syntax<'_>],
    ) -> Result<TypedExpression> {
        let [Syntax::Label(label)] = arguments else {
            return Err(self.error(format!(
                "`{name}` takes one quoted label, such as {name}('roof')"
            )));
        };
        Ok(typed(Expression::random(label, per), Type::Number))
    }

    fn count(&mut self, arguments: &[Syntax<'_>]) -> Result<TypedExpression> {
        match &self.check_all(arguments)?[..] {
            [list] if list.of_type == Type::Points => {
                let count = Expression::Count(Box::new(list.expression.clone()));
                Ok(typed(count, Type::Number))
            }
            _ => Err(self.error("`count` takes a list of points")),
        }
    }

    /// Lowers `pick(i, a, b, c)` to `i < 1 ? a : i < 2 ? b : c`.
    fn pick(&mut self, arguments: &[Syntax<'_>]) -> Result<TypedExpression> {
        let mut options = self.check_all(arguments)?;
        if !(2..=MAX_PICK_OPTIONS + 1).contains(&options.len())
            || options[0].of_type != Type::Number
        {
            return Err(self.error(format!(
                "`pick` takes a number and from 1 to {MAX_PICK_OPTIONS} options"
            )));
        }
        let index = options.remove(0).expression;

        // The index expression is copied for each option, and every copy counts towards the limit.
        let copied_nodes = index.node_count() * options.len();
        self.lowering
            .count_statements(copied_nodes / NODES_PER_STATEMENT, self.element)?;

        let mut picked = options.remove(options.len() - 1);
        for (position, option) in options.into_iter().enumerate().rev() {
            let next_position = Expression::number(position as f32 + 1.0);
            let is_picked = Expression::apply(Function::Less, [index.clone(), next_position]);
            let operands = vec![typed(is_picked, Type::Boolean), option, picked];
            picked = self
                .apply("pick", Function::Select, operands)
                .map_err(|_| {
                    self.error("the options of `pick` must all have one type, and cannot be lists")
                })?;
        }
        Ok(picked)
    }
}
