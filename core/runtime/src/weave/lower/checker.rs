//! Turns an expression's syntax into an expression tree: resolves its names and checks its types.

use super::expression::{find_variable, resolve_variable};
use super::{Environment, Lowering, records};
use crate::error::{Error, Result, suggest};
use crate::weave::language::{
    Choice, Expression, FaceKind, Function, Query, RandomPer, RecordId, Syntax, Type,
};
use crate::xml::Element;
use std::fmt::Display;
use std::sync::Arc;

/// The names of the size of the frame (the box being drawn in) along each axis.
pub const FRAME_EXTENTS: [&str; 3] = ["width", "height", "depth"];
const COMPONENTS: [&str; 3] = ["x", "y", "z"];
/// The functions that are lowered here, and have no [`Function`] of their own.
const SPECIAL_FUNCTIONS: [&str; 5] = ["random", "vary", "count", "pick", "colour"];
const MAX_PICK_OPTIONS: usize = 64;
/// How many copied nodes of an expression count as one statement towards the size limit.
const NODES_PER_STATEMENT: usize = 8;
/// `covered()` looks this far in front of the frame.
const COVERED_REACH_M: f32 = 0.35;

/// An expression with the type of its value.
pub struct TypedExpression {
    pub expression: Expression,
    pub of_type: Type,
    /// The choice whose option it is, if it is one.
    pub choice: Option<Arc<Choice>>,
}

pub fn typed(expression: Expression, of_type: Type) -> TypedExpression {
    TypedExpression {
        expression,
        of_type,
        choice: None,
    }
}

fn option_of(choice: &Arc<Choice>, option: &str) -> Option<TypedExpression> {
    let number = Expression::number(choice.number_of(option)?);
    Some(TypedExpression {
        choice: Some(choice.clone()),
        ..typed(number, Type::Number)
    })
}

/// Turns the syntax of one attribute into a checked expression.
pub struct TypeChecker<'c, 'a> {
    pub lowering: &'c mut Lowering<'a>,
    pub env: &'c Environment<'a>,
    pub element: &'c Element,
    pub attribute: &'c str,
}

impl TypeChecker<'_, '_> {
    pub fn error(&self, cause: impl Display) -> Error {
        self.element
            .wrong_value(self.attribute, format!("is wrong: {cause}"))
    }

    /// Counts the copies of an expression towards the generator's size.
    pub fn count_copies(&mut self, expression: &Expression, copies: usize) -> Result<()> {
        self.lowering.count_statements(
            expression.node_count() * copies / NODES_PER_STATEMENT,
            self.element,
        )
    }

    /// Checks an expression where an option of `choice` is expected, so that its name will do.
    pub fn check_option_or_value(
        &mut self,
        syntax: &Syntax,
        choice: Option<&Arc<Choice>>,
    ) -> Result<TypedExpression> {
        let Some(choice) = choice else {
            return self.check(syntax);
        };
        match syntax {
            Syntax::Name(name)
                if find_variable(self.lowering, name, self.env)?.is_none()
                    && !FRAME_EXTENTS.contains(&&**name) =>
            {
                self.option(choice, name)
            }
            Syntax::Operator {
                written,
                function: Function::Select,
                operands,
            } => {
                let test = self.check(&operands[0])?;
                let yes = self.check_option_or_value(&operands[1], Some(choice))?;
                let no = self.check_option_or_value(&operands[2], Some(choice))?;
                self.apply(written, Function::Select, vec![test, yes, no])
            }
            _ => {
                let found = self.check(syntax)?;
                match &found.choice {
                    Some(other) if other.name != choice.name => Err(self.error(format!(
                        "this is an option of {}, and not of {}",
                        other.name, choice.name
                    ))),
                    _ => Ok(found),
                }
            }
        }
    }

    fn option(&self, choice: &Arc<Choice>, name: &str) -> Result<TypedExpression> {
        option_of(choice, name).ok_or_else(|| {
            self.error(format!(
                "`{name}` is not one of {}'s options: {}",
                choice.name,
                choice.options.join(", ")
            ))
        })
    }

    pub fn check(&mut self, syntax: &Syntax) -> Result<TypedExpression> {
        match syntax {
            Syntax::Number(number) => Ok(typed(Expression::number(*number), Type::Number)),
            Syntax::Name(name) => self.name(name),
            Syntax::Material(name) => self.material(name),
            Syntax::Label(_) => {
                Err(self.error("a quoted label belongs in random('…') or vary('…')"))
            }
            Syntax::Operator {
                written,
                function: Function::Equal,
                operands,
            } => {
                let left = self.check(&operands[0])?;
                let right = self.check_option_or_value(&operands[1], left.choice.as_ref())?;
                self.apply(written, Function::Equal, vec![left, right])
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
            Syntax::Record { name, fields } => records::construct(self, name, fields),
            Syntax::Field { owner, name } => self.field(owner, name),
            Syntax::List(items) => self.list(items),
            Syntax::Item { list, index } => self.item(list, index),
        }
    }

    fn check_all(&mut self, all: &[Syntax]) -> Result<Vec<TypedExpression>> {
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
            _ => self.variable(name)?,
        })
    }

    fn variable(&mut self, name: &str) -> Result<TypedExpression> {
        let library = self.lowering.library;
        // The kinds of edge can be written anywhere, so that an outline reads well.
        if FaceKind::EDGES.iter().any(|(kind, _)| *kind == name)
            && find_variable(self.lowering, name, self.env)?.is_none()
            && let Some(kinds) = library.choice(FaceKind::CHOICE)
        {
            return self.option(kinds, name);
        }

        let variable = resolve_variable(self.lowering, name, self.element, self.env)?;
        let symbols = &self.lowering.symbols;
        let of_type = symbols.type_of(variable);
        // A number that is named after a choice holds its options.
        let namesake = library.choice(name).filter(|_| of_type == Type::Number);
        let choice = symbols.choices.get(&variable).or(namesake).cloned();
        Ok(TypedExpression {
            expression: Expression::Variable(variable),
            of_type,
            choice,
        })
    }

    fn field(&mut self, owner: &Syntax, name: &str) -> Result<TypedExpression> {
        let axis = COMPONENTS.iter().position(|component| *component == name);
        if let Syntax::Name(owner) = owner
            && let Some(choice) = self.lowering.library.choice(owner)
            && (choice.number_of(name).is_some()
                || find_variable(self.lowering, owner, self.env)?.is_none())
        {
            return self.option(choice, name);
        }

        let owner = self.check(owner)?;
        match (owner.of_type, axis) {
            (Type::Record(record), _) => records::field(self, record, owner.expression, name),
            (_, Some(axis)) => self.apply(name, Function::AXES[axis], vec![owner]),
            (other, None) => Err(self.error(format!(
                "expected x, y or z; only a record has `{name}`, and this is {other}"
            ))),
        }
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

    fn list(&mut self, items: &[Syntax]) -> Result<TypedExpression> {
        let items = self.check_all(items)?;
        if let Some(&TypedExpression {
            of_type: Type::Record(record),
            ..
        }) = items.first()
        {
            return records::table(self, record, items);
        }
        if items.iter().any(|item| item.of_type != Type::Vector) {
            return Err(self.error(
                "a list can hold only points, such as [(0, 0, 0), (4, 0, 0)], or only records",
            ));
        }

        let points = items.into_iter().map(|item| item.expression).collect();
        Ok(typed(Expression::List(points), Type::Points))
    }

    fn item(&mut self, list: &Syntax, index: &Syntax) -> Result<TypedExpression> {
        let list = self.check(list)?;
        let index = self.check(index)?;
        if let (Type::Records(record), Type::Number) = (list.of_type, index.of_type) {
            return records::row(self, record, &list.expression, index.expression);
        }
        if list.of_type != Type::Points || index.of_type != Type::Number {
            return Err(self
                .error("in `list[index]`, `list` must be a list of points and `index` a number"));
        }

        let item = Expression::Item(Arc::new([list.expression, index.expression]));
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

    fn call(&mut self, name: &str, arguments: &[Syntax]) -> Result<TypedExpression> {
        match name {
            "random" => self.random(name, RandomPer::Instance, arguments),
            "vary" => self.random(name, RandomPer::Loop, arguments),
            "count" => self.count(arguments),
            "pick" => self.pick(arguments),
            "colour" => self.colour(arguments),
            "covered" if arguments.is_empty() => Ok(typed(front_is_covered(), Type::Boolean)),
            _ if arguments.is_empty()
                && self.lowering.library.record(RecordId::of(name)).is_some() =>
            {
                records::construct(self, name, &[])
            }
            _ => {
                if let Some(&(_, query)) = Query::NAMED.iter().find(|(known, _)| *known == name) {
                    return self.query(name, query, arguments);
                }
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
            .chain(Query::NAMED.iter().map(|(known, _)| *known))
            .chain(SPECIAL_FUNCTIONS);
        Err(self.error(format!(
            "there is no function `{name}`{}",
            suggest(name, known)
        )))
    }

    fn random(&self, name: &str, per: RandomPer, arguments: &[Syntax]) -> Result<TypedExpression> {
        let [Syntax::Label(label)] = arguments else {
            return Err(self.error(format!(
                "`{name}` takes one quoted label, such as {name}('roof')"
            )));
        };
        Ok(typed(Expression::random(label, per), Type::Number))
    }

    fn count(&mut self, arguments: &[Syntax]) -> Result<TypedExpression> {
        match &self.check_all(arguments)?[..] {
            [list] if list.of_type == Type::Points => {
                let count = Expression::Count(Arc::new(list.expression.clone()));
                Ok(typed(count, Type::Number))
            }
            [
                TypedExpression {
                    expression,
                    of_type: Type::Records(record),
                    ..
                },
            ] => Ok(typed(
                records::count(self, *record, expression)?,
                Type::Number,
            )),
            _ => Err(self.error("`count` takes a list of points or of records")),
        }
    }

    fn query(&mut self, name: &str, query: Query, arguments: &[Syntax]) -> Result<TypedExpression> {
        let point = match &self.check_all(arguments)?[..] {
            [] if query != Query::Local => Expression::number(0.0),
            [point] if query.takes_point() && point.of_type == Type::Vector => {
                point.expression.clone()
            }
            _ if query.takes_point() => return Err(self.error(format!("`{name}` takes one point"))),
            _ => return Err(self.error(format!("`{name}` takes nothing"))),
        };
        let choice = self
            .lowering
            .library
            .choice(FaceKind::CHOICE)
            .filter(|_| query == Query::Face);
        Ok(TypedExpression {
            choice: choice.cloned(),
            ..typed(
                Expression::Query(query, Arc::new(point)),
                query.result_type(),
            )
        })
    }

    /// Lowers `colour(material)` to a lookup in a list of every material's colour.
    fn colour(&mut self, arguments: &[Syntax]) -> Result<TypedExpression> {
        let material = match &self.check_all(arguments)?[..] {
            [material] if material.of_type == Type::Material => material.expression.clone(),
            _ => return Err(self.error("`colour` takes a material")),
        };
        let colours = self.lowering.library.mean_colours();

        let lookup = Expression::Item(Arc::new([Expression::ConstantList(colours), material]));
        Ok(typed(lookup, Type::Vector))
    }

    /// Lowers `pick(i, a, b, c)` to `i < 1 ? a : i < 2 ? b : c`.
    fn pick(&mut self, arguments: &[Syntax]) -> Result<TypedExpression> {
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
        self.count_copies(&index, options.len())?;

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

/// Builds the test of whether a mass stands before either bottom corner of the frame.
fn front_is_covered() -> Expression {
    let corners = [-0.5, 0.5].map(|share| {
        let across = Expression::apply(
            Function::Multiply,
            [Expression::frame_extent(0), Expression::number(share)],
        );
        let point = Expression::apply(
            Function::Vector,
            [
                across,
                Expression::number(0.0),
                Expression::number(COVERED_REACH_M),
            ],
        );
        Expression::Query(Query::Covered, Arc::new(point))
    });
    Expression::apply(Function::Or, corners)
}
