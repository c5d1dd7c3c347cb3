//! All of authoring that needs no window: projects, the edits that change them, the worlds that
//! they generate, and other programs' formats.
//!
//! It promises nothing. Other programs use it through `worldloom-core`.

pub mod breakdown;
pub mod breed;
pub mod edit;
pub mod export;
pub mod generate;
pub mod import;
pub mod map;
pub mod project;
pub mod store;

pub use project::Project;
