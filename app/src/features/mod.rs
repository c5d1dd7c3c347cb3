//! What the editor can do, a folder a subject. Each has its own state, panels and tools.
//!
//! No feature imports another. One that wants something of another sends a [`Request`], and the
//! shell, which alone lists them, passes it on.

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
