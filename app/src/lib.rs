//! The `worldloom` program. This library exists for its tests, and promises nothing.

#![doc(hidden)]

mod canvas;
mod cli;
pub mod editor;
pub mod render;
mod source;

pub use cli::run;
