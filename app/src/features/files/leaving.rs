//! Saving the open project, and leaving it only when that loses nothing.

use super::answer::Departure;
use super::dialog::Dialog;
use super::jobs::{self, Outcome};
use super::path_prompt::PathPrompt;
use super::state::{Files, suggested_prompt};
use crate::document::OpenProject;
use crate::features::FileDialog;
use std::path::PathBuf;
use worldloom_authoring::store::Replace;

/// Asks first, if work would be lost.
pub fn leave(files: &mut Files, departure: Departure, document: &OpenProject) {
    if document.has_unsaved_work() {
        files.dialog = Some(Dialog::Unsaved(departure));
    } else {
        leave_now(files, departure);
    }
}

pub fn leave_now(files: &mut Files, departure: Departure) {
    match departure {
        Departure::New(preset) => {
            files.dialog = Some(Dialog::Waiting);
            files.jobs.push(move || jobs::open_preset(preset));
        }
        Departure::Open(path) => {
            files.show_prompt(PathPrompt::new(FileDialog::Open, &path));
            files.jobs.push(move || jobs::open_project(&path));
        }
        Departure::Quit => {
            files.may_close = true;
            files.window.send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }
}

/// Saves to the project's own folder, or asks for one.
pub fn save_then(files: &mut Files, departure: Option<Departure>, document: &mut OpenProject) {
    match document.disk.folder() {
        Some(folder) => save_to(
            files,
            folder.to_owned(),
            Replace::Nothing,
            departure,
            document,
        ),
        None => files.show_prompt(PathPrompt {
            departure,
            ..suggested_prompt(FileDialog::SaveAs, document)
        }),
    }
}

pub fn save_to(
    files: &mut Files,
    folder: PathBuf,
    replace: Replace,
    departure: Option<Departure>,
    document: &mut OpenProject,
) {
    match document.disk.save_job(document.snapshot(), folder, replace) {
        Ok(save) => files.jobs.push(|| {
            Ok(Outcome::Saved {
                outcome: save()?,
                departure,
            })
        }),
        Err(error) => files.report(error, document),
    }
}
