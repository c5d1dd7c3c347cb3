//! Pointcuts: paths that select scopes of a woven generator, such as `->.Wall.Window*`.
//!
//! A [`Pointcut`] is parsed from text, and is then searched for in the generator's [`Outline`].

mod explain;
mod glob;
mod groups;
mod outline;
mod search;
mod syntax;

pub use glob::glob_matches;
pub use outline::Outline;
pub use search::Match;
pub use syntax::Pointcut;
