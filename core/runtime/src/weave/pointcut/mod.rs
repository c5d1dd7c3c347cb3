//! Pointcuts: path patterns, such as `->.Wall.Window*`, that select the scopes (named blocks) of a
//! mesh generator where an edit to its code applies.
//!
//! A [`Pointcut`] is parsed from text, and matched against an [`ScopeTree`], the tree of scopes.

mod explain;
mod glob;
mod groups;
mod scope_tree;
mod search;
mod syntax;

pub use glob::glob_matches;
pub use scope_tree::ScopeTree;
pub use search::Match;
pub use syntax::Pointcut;
