//! The editor's panels and tools, in a folder for each subject. Each feature has its own state.
//!
//! No feature imports another. To reach another, a feature sends a [`Request`] to the shell (the
//! window, its menus and its tabs), which passes it on.

mod area_drawing;
pub mod catalogue;
mod choices;
pub mod communities;
mod context;
mod drag_start;
pub mod files;
pub mod flights;
pub mod gameplay;
pub mod generators;
mod heading;
pub mod interiors;
pub mod library;
mod light_rows;
pub mod outliner;
pub mod photo;
pub mod preview;
mod property_rows;
pub mod props;
mod request;
pub mod resources;
mod selected;
pub mod selection;
pub mod selection_menu;
pub mod styles;
pub mod terrain;
mod tool_list;
pub mod towns;

pub use context::{Context, Snapshot};
pub use request::{FileDialog, Request, SelectionAction, Thing, WalkStart};
