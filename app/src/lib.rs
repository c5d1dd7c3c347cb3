//! The `worldloom` program. This library exists for its tests, and promises nothing.

#![doc(hidden)]

mod canvas;
mod cli;
pub mod editor;
mod source;
pub mod viewport;

pub use cli::run;
