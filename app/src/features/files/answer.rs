//! What the designer can answer in a file dialog.

use std::path::PathBuf;

/// A way of leaving the open project, which waits until its work is saved or given up.
#[derive(Debug, Clone, PartialEq)]
pub enum Departure {
    /// With the name of a preset.
    New(&'static str),
    Open(PathBuf),
    Quit,
}

/// What the designer pressed.
pub enum Answer {
    Close,
    StartFrom(&'static str),
    /// The path prompt's main button. `overwrites` if that said "Replace it".
    UsePath {
        overwrites: bool,
    },
    UseHeightMap,
    SaveFirst,
    DiscardChanges,
    Recover,
    DiscardAutosave,
}
