//! The editor's open project and the state that depends on it: the undo history, the generated
//! world, the selection, and the files on disk. This module has no user interface.
//!
//! [`OpenProject`] gives only read access to the project. Every change is an `Edit`.

mod autosave;
mod background_edit;
mod disk;
mod generation;
mod generator_index;
pub mod generator_preview;
mod history;
mod locks;
mod losses;
mod messages;
mod open_project;
mod selection;
mod watcher;

pub use autosave::Recovered;
pub use background_edit::BackgroundEdit;
pub use disk::{Disk, SaveOutcome, Saved};
pub use locks::{LockFailure, ProjectLock};
pub use messages::Messages;
pub use open_project::OpenProject;
pub use selection::Selection;
