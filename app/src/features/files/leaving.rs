//! Saves the open project, and guards New, Open and Quit (the departures) against losing unsaved
//! work.

use super::answer::ClosingAction;
use super::dialog::Dialog;
use super::jobs::{self, Outcome};
use super::path_prompt::PathPrompt;
use super::state::{Files, suggested_prompt};
use crate::document::OpenProject;
use crate::features::FileDialog;
use std::path::PathBuf;
use worldloom_authoring::store::Replace;

/// Closes the project for a New, Open or Quit. If there is unsaved work, asks about it first.
pub fn leave(files: &mut Files, departure: ClosingAction, document: &OpenProject) {
    if document.has_unsaved_work() {
        files.dialog = Some(Dialog::Unsaved(departure));
    } else {
        leave_now(files, departure);
    }
}

/// Carries out a New, Open or Quit without checking for unsaved work.
pub fn leave_now(files: &mut Files, departure: ClosingAction) {
    match departure {
        ClosingAction::New(preset) => {
            files.dialog = Some(Dialog::Waiting);
            files.jobs.push(move || jobs::open_preset(preset));
        }
        ClosingAction::Open(path) => {
            files.show_prompt(PathPrompt::new(FileDialog::Open, &path));
            files.jobs.push(move || jobs::open_project(&path));
        }
        ClosingAction::Quit => {
            files.may_close = true;
            files.window.send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }
}

/// Saves to the project's folder, or asks for a folder if it has none. Any `departure` follows once
/// the save has succeeded.
pub fn save_then(files: &mut Files, departure: Option<ClosingAction>, document: &mut OpenProject) {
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

/// Starts a job that saves to `folder`. Any `departure` follows once the save has succeeded.
pub fn save_to(
    files: &mut Files,
    folder: PathBuf,
    replace: Replace,
    departure: Option<ClosingAction>,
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
