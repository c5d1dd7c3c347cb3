//! Saving, autosaving and recovering, and leaving a project only when that loses nothing.

use super::Editor;
use super::command::Command;
use super::dialogs::{Dialog, PathPrompt, Purpose};
use super::files::Outcome;
use super::safety::Autosave;
use crate::source::Source;
use std::path::PathBuf;
use worldloom_authoring::Project;
use worldloom_authoring::store::Replace;
use worldloom_runtime::Error;

impl Editor {
    /// Asks first, if work would be lost.
    pub(super) fn leave_project(&mut self, command: Command) {
        if self.has_unsaved_work() {
            self.dialog = Some(Dialog::Unsaved(command))
        } else {
            self.leave_now(command)
        }
    }

    pub(super) fn answer_unsaved(&mut self, saves: bool) {
        match self.dialog.take() {
            Some(Dialog::Unsaved(waiting)) if saves => self.save_in_place(Some(waiting)),
            Some(Dialog::Unsaved(waiting)) => self.leave_now(waiting),
            other => self.dialog = other,
        }
    }

    fn leave_now(&mut self, command: Command) {
        match command {
            Command::New(preset) => {
                self.dialog = Some(Dialog::Waiting);
                self.jobs
                    .push(move || Ok(Outcome::Opened(Project::preset(preset)?.into(), None)));
            }
            Command::Open(path) => {
                // A dialog stays up meanwhile, so that nothing is painted that the opening would then discard.
                self.dialog = Some(Dialog::Path(PathPrompt::new(
                    Purpose::Open,
                    path.display().to_string(),
                )));
                self.jobs.push(move || {
                    if !path.exists() {
                        return Err(Error::invalid(path.display(), "there is no such folder"));
                    }
                    Source::open_project(&path).map(|(project, folder)| {
                        Outcome::Opened(project.into(), folder.map(|folder| folder.0))
                    })
                });
            }
            _ => {
                self.may_close = true;
                self.context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    pub(super) fn save_in_place(&mut self, waiting: Option<Command>) {
        match self.document.folder() {
            Some(folder) => self.queue_save(folder.to_owned(), Replace::Nothing, waiting),
            None => self.dialog = Some(self.prompt(Purpose::SaveAs(waiting))),
        }
    }

    pub(super) fn save_to(&mut self, folder: PathBuf, replace: Replace) {
        let waiting = match &self.dialog {
            Some(Dialog::Path(PathPrompt {
                purpose: Purpose::SaveAs(waiting),
                ..
            })) => waiting.clone(),
            _ => None,
        };
        self.queue_save(folder, replace, waiting);
    }

    /// The project's own folder is written without asking, unless another program has changed it meanwhile.
    fn queue_save(&mut self, folder: PathBuf, replace: Replace, waiting: Option<Command>) {
        let (project, on_disk, is_own) = (
            self.snapshot(),
            self.on_disk.clone(),
            self.document.folder() == Some(&folder),
        );
        if !is_own && folder.exists() && !self.safety.is_free(&folder) {
            let refusal = Error::invalid(
                folder.display(),
                "is open in another window; close that, or choose another folder",
            );
            return self.finish_job(Err(refusal));
        }
        self.jobs.push(move || {
            let is_changed = Project::fingerprint_on_disk(&folder)
                .is_some_and(|now| Some(now) != *on_disk.lock());
            if is_own && is_changed && replace != Replace::Anything {
                return Ok(Outcome::ChangedOnDisk(folder, waiting));
            }
            worldloom_authoring::generate::save_project(
                &project,
                &folder,
                if is_own { Replace::Anything } else { replace },
            )?;
            *on_disk.lock() = Project::fingerprint_on_disk(&folder);
            Ok(Outcome::Saved(project.into(), folder, waiting))
        });
    }

    /// Returns the folder, unless another editor has it open. Then this one works on a copy.
    pub(super) fn take_folder(&mut self, folder: Option<PathBuf>) -> Option<PathBuf> {
        if !self.safety.claim(folder.as_deref()) {
            self.failure = Some(
                "This project is open in another window, so this is a copy. Saving will ask for a new folder.".into(),
            );
            self.safety.claim(None);
            return None;
        }
        let (on_disk, own) = (self.on_disk.clone(), folder.clone());
        self.jobs.push(move || {
            *on_disk.lock() = own.and_then(|folder| Project::fingerprint_on_disk(&folder));
            Ok(Outcome::Nothing)
        });
        folder
    }

    pub(super) fn keep_safe(&mut self) {
        if let Some(error) = self.safety.failure() {
            self.failure = Some(format!(
                "Autosaving failed, so save your work soon. {error}"
            ));
        }
        if !self.has_unsaved_work() {
            self.safety.forget();
        } else if self.safety.is_due(&self.context, self.document.project()) {
            self.safety
                .autosave(self.snapshot(), self.document.folder());
        }
    }

    /// An end that the designer did not agree to, such as a logout, leaves their work to be recovered.
    pub(super) fn leave_safely(&mut self) {
        if self.has_unsaved_work() && !self.may_close {
            self.safety
                .autosave(self.snapshot(), self.document.folder());
        } else {
            self.safety.forget();
        }
        self.safety.finish();
    }

    pub(super) fn offer_recovery(&mut self) {
        self.dialog = self
            .safety
            .abandoned
            .last()
            .map(|autosave| Dialog::Recover(autosave.describe()));
    }

    pub(super) fn answer_recovery(&mut self, recovers: bool) {
        let Some(folder) = self
            .safety
            .abandoned
            .last()
            .map(|autosave| autosave.folder.clone())
        else {
            return;
        };
        if recovers {
            self.dialog = Some(Dialog::Waiting);
            self.jobs.push(|| {
                Autosave::open(&folder)
                    .map(|(project, origin)| Outcome::Recovered(project.into(), origin, folder))
            });
        } else {
            self.safety.discard_abandoned();
            self.offer_recovery();
        }
    }
}
