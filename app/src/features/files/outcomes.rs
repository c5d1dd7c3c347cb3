//! Applies the result of a finished file job (open, save, import or export) to the open project.

use super::answer::ClosingAction;
use super::dialog::Dialog;
use super::jobs::Outcome;
use super::leaving;
use super::path_prompt::PathPrompt;
use super::state::Files;
use crate::canvas::photograph;
use crate::document::{OpenProject, SaveOutcome};
use crate::features::{FileDialog, Request};
use std::path::PathBuf;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Applied, Created, Edit};
use worldloom_runtime::Error;

/// An import or export may warn about each of its files. This many warnings are shown, and the rest
/// counted.
const MAX_WARNINGS: usize = 4;

pub fn finish(files: &mut Files, outcome: Outcome, document: &mut OpenProject) {
    match outcome {
        Outcome::Opened { project, folder } => adopt(files, *project, folder, document),
        Outcome::Recovered(recovered) => {
            document.recover(*recovered);
            reset_for_new_project(files, document);
        }
        Outcome::Saved { outcome, departure } => finish_save(files, outcome, departure, document),
        Outcome::Exported { path, warnings } => {
            files.dialog = None;
            document
                .messages
                .notify(format!("Exported to {}", path.display()));
            show_warnings(&warnings, document);
        }
        Outcome::PhotoPrepared(photo) => {
            let pixels = photograph(&photo.frame);
            files.jobs.push(move || photo.write(&pixels?));
        }
        Outcome::MapRead(dialog) => files.dialog = Some(dialog),
        Outcome::Imported { edit, result } => {
            files.dialog = None;
            let applied = document.finish_background_edit(*result);
            report_import(&edit, &applied, document);
            if let Some(Created::KitPiece(name)) = applied.created {
                files.requests.push(Request::ShowKitPiece(name));
            }
        }
        Outcome::Done => {}
    }
}

/// Makes `project` the open project. `folder` is where it is saved, if it has been.
pub fn adopt(
    files: &mut Files,
    project: Project,
    folder: Option<PathBuf>,
    document: &mut OpenProject,
) {
    let folder = folder.map(|folder| std::path::absolute(&folder).unwrap_or(folder));
    document.replace(project, folder);
    reset_for_new_project(files, document);
}

/// Updates the recent list, closes the dialog, and tells the shell that the project was replaced.
fn reset_for_new_project(files: &mut Files, document: &OpenProject) {
    if let Some(folder) = document.disk.folder() {
        files.add_to_recent(folder);
    }
    files.dialog = None;
    files.last_export_folder = None;
    files.requests.push(Request::ProjectReplaced);

    // The fingerprint lets a later save detect that the folder has changed on disk.
    let record_fingerprint = document.disk.fingerprint_job();
    files.jobs.push(|| {
        record_fingerprint();
        Ok(Outcome::Done)
    });
}

/// Records a successful save, and then carries out `departure`: the New, Open or Quit that was
/// waiting for it. If the folder changed on disk, asks before overwriting it.
fn finish_save(
    files: &mut Files,
    outcome: SaveOutcome,
    departure: Option<ClosingAction>,
    document: &mut OpenProject,
) {
    match outcome {
        SaveOutcome::Saved(saved) => {
            if let Some(Dialog::Path(prompt)) = &files.dialog
                && prompt.purpose == FileDialog::SaveAs
            {
                files.dialog = None;
            }
            files.add_to_recent(&saved.folder);
            document.mark_saved(*saved);
            if let Some(departure) = departure {
                leaving::leave(files, departure, document);
            }
        }
        SaveOutcome::ChangedOnDisk(folder) => {
            let mut prompt = PathPrompt::new(FileDialog::SaveAs, &folder);
            prompt.departure = departure;
            prompt.error = Some(Error::WouldReplace {
                path: folder,
                what: "a newer version, changed on disk,",
            });
            files.show_prompt(prompt);
        }
    }
}

/// Shows an import's notes: as information for a territory or resource map, and as warnings for
/// anything else.
fn report_import(edit: &Edit, applied: &Applied, document: &mut OpenProject) {
    if let Edit::ImportMap(import) = edit {
        let mut parts = vec![format!("Imported the {}", import.map.name())];
        parts.extend(applied.notes.iter().cloned());
        document.messages.notify(parts.join(" · "));
        return;
    }

    show_warnings(&applied.notes, document);
}

fn show_warnings(warnings: &[String], document: &mut OpenProject) {
    let mut lines: Vec<String> = warnings.iter().take(MAX_WARNINGS).cloned().collect();
    if warnings.len() > MAX_WARNINGS {
        lines.push(format!("And {} more.", warnings.len() - MAX_WARNINGS));
    }
    document.messages.failure = if lines.is_empty() {
        None
    } else {
        Some(lines.join("\n"))
    };
}
