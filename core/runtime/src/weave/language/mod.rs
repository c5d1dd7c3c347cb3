//! The building blocks of the generator language: values, the expressions that compute them, and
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
