//! New, open, save, import and export, with their dialogs.
//!
//! One dialog is open at a time, and nothing can be edited behind it. The disk work is queued on a
//! worker, and the open project changes only once that has succeeded.

mod actions;
mod answer;
mod dialog;
mod export_form;
mod height_map_crop;
mod height_map_dialog;
mod height_map_preview;
mod height_map_rows;
mod jobs;
mod leaving;
mod map_controls;
mod map_dialog;
mod map_preview;
mod new_world;
mod outcomes;
mod path_field;
mod path_prompt;
mod questions;
mod state;
mod thumbnail;

pub use export_form::ExportChoice;
pub use state::Files;
