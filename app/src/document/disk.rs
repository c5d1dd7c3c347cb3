//! Tracks the open project's folder: it locks the folder, remembers the saved state, and saves
//! without overwriting another program's changes unasked.

use super::locks::{LockFailure, ProjectLock};
use super::watcher::{FileChange, WatchList};
use egui::mutex::Mutex;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::generate::save_project;
use worldloom_authoring::project::SourceFile;
use worldloom_authoring::store::Replace;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::{Error, Result};

pub enum SaveOutcome {
    Saved(Box<Saved>),
    /// Nothing was written, since another program has changed the project's own folder.
    ChangedOnDisk(PathBuf),
}

/// A completed save.
pub struct Saved {
    project: Project,
    pub folder: PathBuf,
}

pub struct Disk {
    /// `None` until the project is first saved.
    folder: Option<PathBuf>,
    /// The project as last loaded or saved, or as first created if it has no folder.
    saved: Arc<Project>,
    /// Set for a project recovered from an autosave, which counts as unsaved even with no edits.
    is_recovered: bool,
    /// A hash of the folder when it was last read or written. Only the background file jobs use it.
    /// They run in order, so a queued save sees the hash that the previous save left.
    fingerprint: Arc<Mutex<Option<Key>>>,
    lock: ProjectLock,
}

impl Disk {
    /// `data_folder` holds Worldloom's own files, including its locks. `None` disables locking.
    pub(super) fn new(project: Arc<Project>, data_folder: Option<PathBuf>) -> Self {
        Self {
            folder: None,
            saved: project,
            is_recovered: false,
            fingerprint: Arc::default(),
            lock: ProjectLock::new(data_folder),
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Starts tracking a new project, which has no folder yet.
    pub(super) fn reset(&mut self, project: Arc<Project>) {
        self.lock.release();
        self.folder = None;
        self.saved = project;
        self.is_recovered = false;
    }

    /// Locks `folder` and makes it the project's folder, unless another editor has it open. If
    /// locking is unavailable, it becomes the project's folder all the same.
    pub(super) fn claim(&mut self, folder: PathBuf) -> std::result::Result<(), LockFailure> {
        let claimed = self.lock.claim(&folder);
        self.folder = (!matches!(claimed, Err(LockFailure::Held))).then_some(folder);
        claimed
    }

    pub(super) fn mark_recovered(&mut self) {
        self.is_recovered = true;
    }

    pub(super) fn mark_saved(&mut self, saved: Saved) -> std::result::Result<(), LockFailure> {
        self.saved = saved.project.into();
        self.is_recovered = false;
        // Locking again would leave a moment in which another editor could take the folder.
        if self.folder() == Some(&saved.folder) {
            return Ok(());
        }
        self.claim(saved.folder)
    }

    pub(super) fn differs_from(&self, project: &Project) -> bool {
        self.is_recovered || *project != *self.saved
    }

    /// Returns a job that hashes the folder, so that a later save can detect outside changes.
    pub fn fingerprint_job(&self) -> impl FnOnce() + Send + use<> {
        let fingerprint = self.fingerprint.clone();
        let folder = self.folder.clone();
        move || *fingerprint.lock() = folder.as_deref().and_then(Project::fingerprint_on_disk)
    }

    /// Returns a job that saves `project`. The project's own folder is overwritten without asking,
    /// unless another program has changed it meanwhile.
    pub fn save_job(
        &self,
        project: Project,
        folder: PathBuf,
        replace: Replace,
    ) -> Result<impl FnOnce() -> Result<SaveOutcome> + Send + use<>> {
        let is_own_folder = self.folder() == Some(&folder);
        if !is_own_folder && folder.exists() && !self.lock.is_free(&folder) {
            let message = "is open in another window; close that window, or choose another folder";
            return Err(Error::invalid(folder.display(), message));
        }

        let fingerprint = self.fingerprint.clone();
        Ok(move || {
            if is_own_folder && replace != Replace::Anything {
                let on_disk = Project::fingerprint_on_disk(&folder);
                if on_disk.is_some() && on_disk != *fingerprint.lock() {
                    return Ok(SaveOutcome::ChangedOnDisk(folder));
                }
            }
            let replace = if is_own_folder {
                Replace::Anything
            } else {
                replace
            };
            save_project(&project, &folder, replace)?;
            *fingerprint.lock() = Project::fingerprint_on_disk(&folder);
            Ok(SaveOutcome::Saved(Box::new(Saved { project, folder })))
        })
    }

    /// Returns the files to watch for outside edits, with their contents as last read or written.
    pub(super) fn watch_list(&self) -> Option<WatchList> {
        // Recovered files are newer than those in the folder, and must not be reloaded from there.
        if self.is_recovered {
            return None;
        }
        Some(WatchList {
            folder: self.folder.clone()?,
            files: hand_edited_files(&self.saved).cloned().collect(),
        })
    }

    /// Records another program's change in the saved state. Returns false if the change is stale,
    /// because the file no longer has its `before` contents.
    pub(super) fn note_change(&mut self, change: &FileChange) -> bool {
        let saved = Arc::make_mut(&mut self.saved);
        for files in [
            &mut saved.generators,
            &mut saved.styles,
            &mut saved.part_kits,
        ] {
            if let Some(file) = files.iter_mut().find(|file| **file == change.before) {
                *file = change.after.clone();
                return true;
            }
        }
        false
    }
}

/// Returns the XML files that people may edit in a text editor: generators, styles and part kits.
pub(super) fn hand_edited_files(project: &Project) -> impl Iterator<Item = &SourceFile> {
    project
        .generators
        .iter()
        .chain(&project.styles)
        .chain(&project.part_kits)
        .chain([&project.catalogue])
}
