//! The authoring library, with no user interface: projects, the edits that change them, world
//! generation, and import and export.
//!
//! This crate's API is not stable. Other programs should use `worldloom-core`.

pub mod breakdown;
pub mod breed;
pub mod census;
pub mod edit;
pub mod export;
pub mod generate;
pub mod import;
pub mod map;
mod preset;
pub mod project;
pub mod store;

pub use project::Project;
