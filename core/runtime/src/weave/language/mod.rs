//! The building blocks of the language that mesh generators are written in: values, expressions and
//! names.

mod expression;
mod function;
mod names;
mod syntax;
mod value;

pub use expression::{Expression, RandomPer, list_item};
pub use function::Function;
pub use names::{BUILD_METHOD, CONSTRUCTOR, ScopeId, VariableId, is_identifier, is_variable_name};
pub use syntax::{Syntax, parse_expression};
pub use value::{Type, Value};
