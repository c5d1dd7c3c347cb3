//! The editor's window: its menus, tabs and shortcuts. It ties together the modules in `features`,
//! which implement the tabs, and is the only module that lists them all.

mod command;
mod editor;
mod help;
mod icon;
mod inspector;
mod launch;
mod menu_bar;
mod palette;
mod photo_view;
mod preferences;
mod problems;
mod problems_panel;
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
