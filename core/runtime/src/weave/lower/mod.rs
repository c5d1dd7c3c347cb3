//! Lowers a mesh generator's source to a woven statement tree: resolves names, checks types, and
//! inlines method calls.
//!
//! Inlining is hygienic. Each call gets fresh variables, and lowered code refers to variables by
//! id, so an inlined method's locals never collide with its caller's.
//!
//! Each file has the functions for one part of the language. They all take the [`Lowering`] in
//! progress, and the [`Environment`] of names that are visible at the place being lowered.

mod checker;
mod context;
mod expression;
mod fragment;
mod mapping;
mod member;
mod placement;
mod records;
mod shape;
mod split;
mod statement;
mod step;

pub use context::{Environment, Lowering};
pub use fragment::{inline_fragment, lower_root_method, wrap_in_scope};
pub use member::{adopt_property, introduce_property};
