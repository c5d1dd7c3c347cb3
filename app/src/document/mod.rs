//! The open project, and all that follows it: its undo history, its world, the selection, and its
//! files on disk. It knows no panel.
//!
//! [`OpenProject`] lends the project out only to be read. Every change is an `Edit`.

mod autosave;
mod background_edit;
mod catalogue;
mod disk;
mod generation;
mod history;
mod locks;
mod messages;
mod open_project;
mod selection;
pub mod study;
mod watcher;

pub use autosave::Recovered;
pub use background_edit::BackgroundEdit;
pub use disk::{Disk, SaveOutcome, Saved};
pub use locks::ProjectLock;
pub use messages::Messages;
pub use open_project::OpenProject;
pub use selection::{Selected, Selection};
