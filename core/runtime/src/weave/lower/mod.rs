//! Lowers XML to the statement tree: resolves names, checks types, and inlines fragments.
//!
//! Every inlining makes fresh variables, and code that is already woven holds no names. So a
//! fragment can neither capture its host's locals nor be captured by them.
//!
//! Each file has the functions for one part of the language. They all take the [`Lowering`] in
//! progress, and the [`Environment`] of names that are visible at the place being lowered.

mod context;
mod expression;
mod fragment;
mod mapping;
mod member;
mod placement;
mod shape;
mod split;
mod statement;

pub use context::{Environment, Lowering};
pub use fragment::{inline_fragment, lower_root_method, wrap_in_scope};
pub use member::{adopt_property, introduce_property};
