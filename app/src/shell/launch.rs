//! Opens the editor's window.

use super::editor::Editor;
use super::icon;
use crate::source::{OpenedProject, open_project};
use std::path::{Path, PathBuf};
use worldloom_runtime::{Error, Result};

const APP_ID: &str = "worldloom";
const WINDOW_SIZE: [f32; 2] = [1440.0, 900.0];
/// A screen of 1280 by 720 pixels at 200 %.
const MIN_WINDOW_SIZE: [f32; 2] = [640.0, 360.0];

/// Returns the folder for Worldloom's own files: preferences, autosaves and locks.
pub fn home_folder() -> Option<PathBuf> {
    eframe::storage_dir(APP_ID)
}

/// Runs the editor on a project or a preset, or else on the last project, until it is closed.
pub fn launch(source: Option<&Path>) -> Result<()> {
    let opened = source.map(open_project).transpose()?;
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_icon(icon::draw().unwrap_or_default())
        .with_inner_size(WINDOW_SIZE)
        .with_min_inner_size(MIN_WINDOW_SIZE);
    let options = eframe::NativeOptions {
        viewport,
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            use winit::platform::macos::EventLoopBuilderExtMacOS;
            // The default menu's Quit ends the program without asking about unsaved work. Without
            // that menu, Cmd+Q is the editor's own shortcut.
            builder.with_default_menu(false);
        })),
        ..Default::default()
    };
    let home = home_folder();

    eframe::run_native(
        "Worldloom",
        options,
        Box::new(|creation| {
            Ok(Box::new(match opened {
                Some(OpenedProject { project, folder }) => {
                    Editor::new(creation, project, folder.map(|folder| folder.0), home)
                }
                None => Editor::resume(creation, home)?,
            }))
        }),
    )
    .map_err(launch_error)
}

fn launch_error(error: eframe::Error) -> Error {
    let cause = match error {
        eframe::Error::WinitEventLoop(_) => "there is no display".into(),
        other => other.to_string(),
    };
    Error::invalid(
        "cannot open the editor",
        format!("{cause}; the `build`, `export` and `render` commands need no window"),
    )
}
