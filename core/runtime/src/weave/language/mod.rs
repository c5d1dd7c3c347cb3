//! The building blocks of the language that mesh generators are written in: values, expressions and
//! names.

mod choice;
mod expression;
mod form;
mod function;
mod names;
mod parser;
mod syntax;
mod value;

pub use choice::{Choice, FaceKind, OpeningForm, RoofForm};
pub use expression::{Expression, Query, RandomPer, list_item};
pub use form::{Form, Habit};
pub use function::Function;
pub use names::{BUILD_METHOD, CONSTRUCTOR, ScopeId, VariableId, is_identifier, is_variable_name};
pub use parser::parse_expression;
pub use syntax::Syntax;
pub use value::{RecordId, Type, Value};
