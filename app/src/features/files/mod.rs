//! New, open, save, import and export, with their dialogs.
//!
//! One dialog is open at a time, and nothing can be edited behind it. The disk work is queued on a
//! worker, and the open project changes only once that has succeeded.

mod answer;
mod dialog;
mod export_form;
mod height_map_crop;
mod height_map_dialog;
mod height_map_preview;
mod jobs;
mod new_world;
mod path_field;
mod path_prompt;
mod questions;
mod thumbnail;
mod workflow;

pub use export_form::ExportChoice;
pub use workflow::Files;
