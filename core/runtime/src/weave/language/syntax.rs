//! An expression as it is written, before its names and types are checked. The parser makes one
//! from text; a style or a kit builds one directly, and writes it out.

use super::Function;
use glam::Vec3;
use std::fmt;
use std::ops::{Div, Mul};

/// An expression's syntax tree.
#[derive(Debug, Clone, PartialEq)]
pub enum Syntax {
    Number(f32),
    Name(String),
    /// `@Name`
    Material(String),
    /// `'label'`, which names a random choice, as in `random('label')`.
    Label(String),
    Operator {
        /// The operator's spelling, for error messages.
        written: &'static str,
        function: Function,
        operands: Vec<Syntax>,
    },
    /// `name(arguments)`
    Call {
        name: String,
        arguments: Vec<Syntax>,
    },
    /// `Name(field: value, …)`
    Record {
        name: String,
        fields: Vec<(String, Syntax)>,
    },
    /// `owner.name`: a component of a vector, a field of a record, or an option of a choice.
    Field {
        owner: Box<Syntax>,
        name: String,
    },
    /// `[a, b, c]`
    List(Vec<Syntax>),
    /// `list[index]`
    Item {
        list: Box<Syntax>,
        index: Box<Syntax>,
    },
}

impl Syntax {
    pub fn name(name: &str) -> Self {
        Self::Name(name.into())
    }

    pub fn call(name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::Call {
            name: name.into(),
            arguments: arguments.into_iter().collect(),
        }
    }

    /// `random('label')`
    pub fn random(label: &str) -> Self {
        Self::call("random", [Self::Label(label.into())])
    }

    /// `pick(index, options…)`, or the one option if they are all alike.
    pub fn pick(index: Self, mut options: Vec<Self>) -> Self {
        if !options.is_empty() && options.iter().all(|option| *option == options[0]) {
            return options.swap_remove(0);
        }
        Self::call("pick", [index].into_iter().chain(options))
    }

    pub fn vector(components: [Self; 3]) -> Self {
        Self::apply(Function::Vector, components)
    }

    /// Applies an operator.
    pub fn apply<const COUNT: usize>(function: Function, operands: [Self; COUNT]) -> Self {
        Self::Operator {
            written: spelling(function),
            function,
            operands: operands.into(),
        }
    }

    /// Joins conditions with `and` or `or`. Returns `None` if there are none.
    pub fn joined(function: Function, conditions: impl IntoIterator<Item = Self>) -> Option<Self> {
        conditions
            .into_iter()
            .reduce(|earlier, next| Self::apply(function, [earlier, next]))
    }
}

impl From<f32> for Syntax {
    fn from(number: f32) -> Self {
        Self::Number(number)
    }
}

impl From<Vec3> for Syntax {
    fn from(vector: Vec3) -> Self {
        Self::vector(vector.to_array().map(Self::Number))
    }
}

impl Mul for Syntax {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::apply(Function::Multiply, [self, other])
    }
}

impl Div for Syntax {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::apply(Function::Divide, [self, other])
    }
}

fn spelling(function: Function) -> &'static str {
    match function {
        Function::Add => "+",
        Function::Subtract | Function::Negate => "-",
        Function::Multiply => "*",
        Function::Divide => "/",
        Function::Remainder => "%",
        Function::Less => "below",
        Function::LessOrEqual => "at most",
        Function::Equal => "is",
        Function::And => "and",
        Function::Or => "or",
        Function::Not => "not",
        _ => "?",
    }
}

/// Writes an expression where an operator applies to it, in brackets if it has its own.
struct Operand<'a>(&'a Syntax);

impl fmt::Display for Operand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Syntax::Operator { function, .. } if *function != Function::Vector => {
                write!(f, "({})", self.0)
            }
            _ => self.0.fmt(f),
        }
    }
}

fn listed(items: &[Syntax]) -> String {
    Vec::from_iter(items.iter().map(Syntax::to_string)).join(", ")
}

fn write_operator(
    f: &mut fmt::Formatter<'_>,
    function: Function,
    operands: &[Syntax],
) -> fmt::Result {
    let word = spelling(function);
    match operands {
        _ if function == Function::Vector => write!(f, "({})", listed(operands)),
        [only] => write!(f, "{word} {}", Operand(only)),
        // A chain of one operator needs no brackets.
        [left @ Syntax::Operator { function: same, .. }, right]
            if *same == function && matches!(function, Function::And | Function::Or) =>
        {
            write!(f, "{left} {word} {}", Operand(right))
        }
        [left, right] => write!(f, "{} {word} {}", Operand(left), Operand(right)),
        [test, yes, no] => write!(f, "{} ? {yes} : {no}", Operand(test)),
        _ => Ok(()),
    }
}

/// Writes text that parses to the same meaning.
impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Name(name) => f.write_str(name),
            Self::Material(name) => write!(f, "@{name}"),
            Self::Label(label) => write!(f, "'{label}'"),
            Self::Operator {
                function, operands, ..
            } => write_operator(f, *function, operands),
            Self::Call { name, arguments } => write!(f, "{name}({})", listed(arguments)),
            Self::Record { name, fields } => {
                let fields = fields
                    .iter()
                    .map(|(field, value)| format!("{field}: {value}"));
                write!(f, "{name}({})", Vec::from_iter(fields).join(", "))
            }
            Self::Field { owner, name } => write!(f, "{}.{name}", Operand(owner)),
            Self::List(items) => write!(f, "[{}]", listed(items)),
            Self::Item { list, index } => write!(f, "{}[{index}]", Operand(list)),
        }
    }
}
