//! The state of the file dialogs and their background jobs, and the methods that the shell calls to
//! open, save, import and export.

use super::answer::{ClosingAction, Overwrite};
use super::dialog::Dialog;
use super::export_form::{ExportChoice, ExportForm};
use super::jobs::Outcome;
use super::new_world::NewWorldDialog;
use super::path_prompt::{PathPrompt, suggested_path};
use super::{actions, leaving, outcomes};
use crate::document::OpenProject;
use crate::features::{FileDialog, Request};
use crate::worker::Queue;
use std::path::{Path, PathBuf};
use worldloom_authoring::Project;
use worldloom_authoring::edit::PaintedMap;
use worldloom_authoring::import::is_mesh;
use worldloom_authoring::import::maps::is_map_name;
use worldloom_authoring::project::{HeightSource, PROJECT_FILE};
use worldloom_runtime::Error;
use worldloom_runtime::world::{Folder, WORLD_FILE};

const MAX_RECENT: usize = 8;

pub struct Files {
    /// The folders of recent projects, the newest first.
    pub recent: Vec<PathBuf>,
    /// The last export's format and options, which the export dialog opens with.
    pub last_export: ExportChoice,
    pub(super) last_export_folder: Option<PathBuf>,
    pub(super) dialog: Option<Dialog>,
    /// The background jobs, which run one at a time in the order that they were queued.
    pub(super) jobs: Queue<Outcome>,
    /// Requests to the shell, which collects them with [`Self::poll`].
    pub(super) requests: Vec<Request>,
    /// Whether the designer has agreed to quit.
    pub(super) may_close: bool,
    pub(super) window: egui::Context,
}

impl Files {
    pub fn new(window: &egui::Context) -> Self {
        Self {
            recent: Vec::new(),
            last_export: ExportChoice::default(),
            last_export_folder: None,
            dialog: None,
            jobs: Queue::new(window),
            requests: Vec::new(),
            may_close: false,
            window: window.clone(),
        }
    }

    /// Opens the editor's first project, and offers to recover any autosave from an earlier run.
    pub fn start(&mut self, project: Project, folder: Option<PathBuf>, document: &mut OpenProject) {
        outcomes::adopt(self, project, folder, document);
        self.offer_recovery(document);
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub fn is_job_running(&self) -> bool {
        self.jobs.is_busy()
    }

    /// Returns whether a job is running, or the dialog is waiting for a preview or an estimate.
    pub fn is_busy(&self) -> bool {
        self.jobs.is_busy() || self.dialog.as_ref().is_some_and(Dialog::is_busy)
    }

    pub fn may_close(&self) -> bool {
        self.may_close
    }

    /// Waits for the jobs that are under way, such as a last save.
    pub fn finish_jobs(&mut self) {
        self.jobs.finish();
    }

    /// Opens the dialog for `purpose`.
    pub fn ask(&mut self, purpose: FileDialog, document: &OpenProject) {
        if purpose == FileDialog::New {
            self.dialog = Some(Dialog::New(NewWorldDialog::new(&self.window)));
            return;
        }
        let mut prompt = suggested_prompt(purpose, document);
        if prompt.purpose == FileDialog::Export {
            if let Some(folder) = &self.last_export_folder {
                prompt = PathPrompt::new(FileDialog::Export, folder);
            }
            prompt.export = Some(ExportForm::new(&self.window, self.last_export.clone()));
        }
        self.show_prompt(prompt);
    }

    /// Opens a project, after offering to save any unsaved changes.
    pub fn open(&mut self, path: PathBuf, document: &OpenProject) {
        leaving::leave(self, ClosingAction::Open(path), document);
    }

    /// Quits, after offering to save any unsaved changes.
    pub fn quit(&mut self, document: &OpenProject) {
        leaving::leave(self, ClosingAction::Quit, document);
    }

    pub fn save(&mut self, document: &mut OpenProject) {
        leaving::save_then(self, None, document);
    }

    /// Opens or imports a file that was dropped on the window. An image is imported as `map`, the
    /// map that the open tab paints, or as a height map if that is `None`.
    pub fn take_dropped(
        &mut self,
        path: PathBuf,
        map: Option<PaintedMap>,
        document: &mut OpenProject,
    ) {
        if self.jobs.is_busy() {
            return;
        }
        let is_xml = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("xml"));
        if is_mesh(&path.to_string_lossy(), &[]) {
            self.show_prompt(PathPrompt::new(FileDialog::ImportKit, &path));
            actions::use_path(self, Overwrite::NotConfirmed, document);
        } else if is_map_name(&path) {
            self.show_prompt(PathPrompt::new(FileDialog::ImportTownOrWorld, &path));
            actions::use_path(self, Overwrite::NotConfirmed, document);
        } else if is_xml || (path.is_dir() && !is_folder_of_tiles(&path)) {
            self.open(path, document);
        } else if let Some(map) = map.filter(|_| path.is_file()) {
            // The import would replace all of the paint, so the designer must confirm it.
            self.show_prompt(PathPrompt::new(FileDialog::ImportMap(map), &path));
        } else {
            self.show_prompt(PathPrompt::new(FileDialog::ImportHeightMap, &path));
            actions::use_path(self, Overwrite::NotConfirmed, document);
        }
    }

    pub fn show_dialog(&mut self, document: &mut OpenProject) {
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        if let Some(answer) = dialog.show(&self.window, document, self.jobs.is_busy()) {
            actions::act_on(self, answer, document);
            self.window.request_repaint();
        }
    }

    /// Applies the results of finished jobs, and returns the resulting requests to the shell.
    pub fn poll(&mut self, document: &mut OpenProject) -> Vec<Request> {
        while let Some(result) = self.jobs.poll() {
            match result {
                Ok(outcome) => outcomes::finish(self, outcome, document),
                Err(error) => self.report(error, document),
            }
        }
        std::mem::take(&mut self.requests)
    }

    pub(super) fn show_prompt(&mut self, prompt: PathPrompt) {
        self.dialog = Some(Dialog::Path(prompt.into()));
    }

    /// Opens the recovery dialog if there is an autosave to recover, and otherwise closes any
    /// dialog.
    pub(super) fn offer_recovery(&mut self, document: &OpenProject) {
        let autosave = document.autosaver.on_offer();
        self.dialog = autosave.map(|autosave| Dialog::Recover(autosave.describe()));
    }

    pub(super) fn add_to_recent(&mut self, folder: &Path) {
        // The preferences are stored as text, so a path that is not UTF-8 is skipped.
        if folder.to_str().is_some() {
            self.recent.retain(|other| other != folder);
            self.recent.insert(0, folder.to_owned());
            self.recent.truncate(MAX_RECENT);
        }
    }

    /// Shows an error in the path prompt if that is open, and otherwise in the window.
    pub(super) fn report(&mut self, error: Error, document: &mut OpenProject) {
        if error == Error::Cancelled {
            document.messages.notify("Stopped. Nothing was written.");
        } else if let Some(Dialog::Path(prompt)) = &mut self.dialog {
            prompt.error = Some(error);
        } else {
            if matches!(self.dialog, Some(Dialog::Waiting)) {
                self.dialog = None;
            }
            document.messages.failure = Some(error.to_string());
        }
    }
}

pub(super) fn suggested_prompt(purpose: FileDialog, document: &OpenProject) -> PathPrompt {
    let path = suggested_path(&purpose, &document.project().name, document.disk.folder());
    PathPrompt::new(purpose, &path)
}

/// Returns whether a folder holds height maps, and is neither a project nor a built world.
fn is_folder_of_tiles(path: &Path) -> bool {
    let folder = Folder(path.to_owned());
    !folder.has(PROJECT_FILE)
        && !folder.has(WORLD_FILE)
        && HeightSource::files_in(path).is_ok_and(|files| !files.is_empty())
}
