//! Opens the editor's window.

use super::editor::Editor;
use super::icon;
use crate::source::{OpenedProject, open_project};
use std::path::{Path, PathBuf};
use worldloom_authoring::Project;
use worldloom_runtime::{Error, Result};

const APP_ID: &str = "worldloom";
const WINDOW_SIZE: [f32; 2] = [1440.0, 900.0];
const MIN_WINDOW_SIZE: [f32; 2] = [960.0, 600.0];

/// Returns the folder for Worldloom's own files: preferences, autosaves and locks.
pub fn home_folder() -> Option<PathBuf> {
    eframe::storage_dir(APP_ID)
}

/// Runs the editor on a project or a preset, or else on the default world, until it is closed.
pub fn launch(source: Option<&Path>) -> Result<()> {
    let OpenedProject { project, folder } = match source {
        Some(path) => open_project(path)?,
        None => OpenedProject {
            project: Project::preset(worldloom_presets::WORLDS[0].name)?,
            folder: None,
        },
    };
    let folder = folder.map(|folder| folder.0);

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
        Box::new(|creation| Ok(Box::new(Editor::new(creation, project, folder, home)))),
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
