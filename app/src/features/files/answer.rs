//! The results that a file dialog can return, and the actions that close the open project.

use std::path::PathBuf;

/// An action that closes the open project. It waits until unsaved work is saved or discarded.
#[derive(Debug, Clone, PartialEq)]
pub enum ClosingAction {
    /// Starts a new project from the preset with this name.
    New(&'static str),
    Open(PathBuf),
    Quit,
}

/// The button that the designer pressed in a dialog.
pub enum Answer {
    Dismiss,
    /// A preset in the New dialog, by name.
    StartFrom(&'static str),
    /// Accepts the path that was entered.
    UsePath(Overwrite),
    UseHeightMap,
    /// Accepts a town or a world from another program.
    UseMap,
    SaveFirst,
    DiscardChanges,
    Recover,
    DiscardAutosave,
}

/// Whether the designer has agreed, with the "Replace it" button, to overwrite what is at a path.
#[derive(Clone, Copy)]
pub enum Overwrite {
    Confirmed,
    NotConfirmed,
}
