//! The editor's panels and tools, in a folder for each subject. Each feature has its own state.
//!
//! No feature imports another. To reach another, a feature sends a [`Request`] to the shell (the
//! window, its menus and its tabs), which passes it on.

pub mod catalogue;
mod choices;
pub mod communities;
mod context;
pub mod files;
pub mod generators;
pub mod preview;
pub mod props;
mod request;
pub mod resources;
pub mod styles;
pub mod terrain;
pub mod towns;

pub use context::{Context, Snapshot};
pub use request::{FileDialog, Request};
