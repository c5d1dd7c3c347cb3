//! The editor's window: its menus, tabs and shortcuts. This is the only module that lists the
//! features.

mod command;
mod editor;
mod help;
mod icon;
mod launch;
mod menu_bar;
mod preferences;
mod problems;
mod shortcuts;
mod status_bar;
mod tab;
mod tabs;
mod toolbar;
mod workspace;

pub use command::Command;
pub use editor::Editor;
pub use launch::{home_folder, launch};
pub use tab::Tab;
