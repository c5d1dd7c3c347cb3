//! Autosaves the open project in the background, so that unsaved work can be recovered after a
//! crash.
//!
//! Each running editor writes to its own autosave folder, and holds a lock on that folder. An
//! unlocked autosave was therefore abandoned by an editor that has exited.

use super::locks::{Lock, LockFailure};
use crate::ui::counted;
use crate::worker::Queue;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};
use worldloom_authoring::Project;
use worldloom_authoring::project::PROJECT_FILE;
use worldloom_authoring::store::{Replace, write_file};
use worldloom_runtime::world::Folder;
use worldloom_runtime::xml::Document;
use worldloom_runtime::{Error, Result};

/// How long work may be unsaved before it is autosaved.
const DELAY_S: f64 = 10.0;
/// Added to the repaint delay, so that the window never wakes just before the autosave is due.
const WAKE_MARGIN_S: f32 = 0.05;

const AUTOSAVES_FOLDER: &str = "autosaves";
const LOCK_FILE: &str = "lock";
/// This file holds the path of the project's folder. It is empty if the project was never saved.
const ORIGIN_FILE: &str = "origin.txt";

/// A project that was read back from an autosave.
pub struct Recovered {
    pub(super) project: Project,
    /// The folder that the project was last saved in.
    pub(super) origin: Option<PathBuf>,
    autosave_folder: PathBuf,
}

impl Recovered {
    pub fn read(autosave_folder: PathBuf) -> Result<Self> {
        let origin = match fs::read_to_string(autosave_folder.join(ORIGIN_FILE)) {
            Ok(path) if !path.is_empty() => Some(path.into()),
            _ => None,
        };
        Ok(Self {
            project: Project::open(&autosave_folder)?,
            origin,
            autosave_folder,
        })
    }
}

/// One autosave's folder, locked by this editor.
pub struct Autosave {
    pub folder: PathBuf,
    lock: Option<Lock>,
}

impl Autosave {
    fn create(home: &Path) -> Self {
        let now = UNIX_EPOCH.elapsed().unwrap_or_default();
        let name = format!("{}-{}", now.as_micros(), std::process::id());
        let folder = home.join(AUTOSAVES_FOLDER).join(name);
        Self {
            lock: Lock::acquire(&folder.join(LOCK_FILE)).ok(),
            folder,
        }
    }

    /// Returns the world's name and the autosave's age, for the recovery dialog.
    pub fn describe(&self) -> String {
        let name = self.world_name().unwrap_or("A world".into());
        let minutes = self.age().unwrap_or_default().as_secs() as usize / 60;
        let hours = minutes / 60;
        let age = match hours {
            0..2 => counted(minutes.max(1), "minute"),
            2..48 => counted(hours, "hour"),
            _ => counted(hours / 24, "day"),
        };
        format!("{name}, as it was {age} ago")
    }

    fn world_name(&self) -> Option<String> {
        let bytes = fs::read(self.folder.join(PROJECT_FILE)).ok()?;
        let document = Document::from_bytes(PROJECT_FILE, &bytes).ok()?;
        document.root.get("name").map(str::to_owned)
    }

    fn age(&self) -> Option<Duration> {
        let metadata = fs::metadata(self.folder.join(ORIGIN_FILE)).ok()?;
        metadata.modified().ok()?.elapsed().ok()
    }

    fn remove(self) {
        // Some systems cannot delete a file that is open.
        drop(self.lock);
        // If this fails, the only harm is that the autosave is offered again.
        _ = fs::remove_dir_all(self.folder);
    }
}

/// Locks and returns the autosaves of editors that have exited. Removes any that hold no project.
fn claim_abandoned(home: &Path) -> Vec<Autosave> {
    let Ok(entries) = fs::read_dir(home.join(AUTOSAVES_FOLDER)) else {
        return Vec::new();
    };
    let mut abandoned = Vec::new();
    for entry in entries.flatten() {
        let folder = entry.path();
        let lock = match Lock::acquire(&folder.join(LOCK_FILE)) {
            Ok(lock) => Some(lock),
            Err(LockFailure::Held) => continue,
            // It is offered, since it may be all that is left of someone's work.
            Err(LockFailure::Unavailable(_)) => None,
        };
        let autosave = Autosave { folder, lock };
        if Folder::of(&autosave.folder).has(PROJECT_FILE) {
            abandoned.push(autosave);
        } else if autosave.lock.is_some() {
            autosave.remove();
        }
    }
    abandoned
}

/// Writes this editor's autosave, and holds the abandoned autosaves that were found at start-up.
pub struct Autosaver {
    /// The folder for Worldloom's own files. `None` disables autosaving.
    home: Option<PathBuf>,
    /// This editor's autosave, once it has one.
    own: Option<Autosave>,
    abandoned: Vec<Autosave>,
    /// The project that was last written to the `own` autosave.
    written: Option<Arc<Project>>,
    /// When the next autosave is due, in egui's time.
    due_s: Option<f64>,
    writer: Queue<()>,
}

impl Autosaver {
    pub(super) fn new(context: &egui::Context, home: Option<PathBuf>) -> Self {
        Self {
            abandoned: home.as_deref().map(claim_abandoned).unwrap_or_default(),
            home,
            own: None,
            written: None,
            due_s: None,
            writer: Queue::new(context),
        }
    }

    /// Returns the next abandoned autosave to offer for recovery.
    pub fn on_offer(&self) -> Option<&Autosave> {
        self.abandoned.last()
    }

    /// Deletes the autosave that [`Self::on_offer`] returns from the disk. One that could not be
    /// locked may be another editor's, so it is only passed over.
    pub fn discard_offer(&mut self) {
        if let Some(autosave) = self
            .abandoned
            .pop()
            .filter(|autosave| autosave.lock.is_some())
        {
            autosave.remove();
        }
    }

    /// Adopts a recovered autosave as this editor's own, so that it stays on disk until the work is
    /// saved.
    pub(super) fn take_over(&mut self, recovered: &Recovered) {
        self.clear();
        let is_source = |autosave: &Autosave| autosave.folder == recovered.autosave_folder;
        if let Some(index) = self.abandoned.iter().position(is_source) {
            // One that could not be locked may still be in use, so it is left alone.
            self.own =
                Some(self.abandoned.remove(index)).filter(|autosave| autosave.lock.is_some());
        }
        self.written = self.own.as_ref().map(|_| recovered.project.clone().into());
    }

    /// Removes this editor's autosave, once the work has been saved or discarded.
    pub(super) fn clear(&mut self) {
        self.written = None;
        self.due_s = None;
        if let Some(own) = self.own.take() {
            self.writer.push(|| {
                own.remove();
                Ok(())
            });
        }
    }

    /// Returns whether it is time to autosave `project`. If it is too early, schedules a repaint
    /// for the due time.
    pub(super) fn is_due(&mut self, context: &egui::Context, project: &Project) -> bool {
        if self.home.is_none() || self.written.as_deref() == Some(project) {
            return false;
        }
        let now_s = context.input(|input| input.time);
        let remaining_s = *self.due_s.get_or_insert(now_s + DELAY_S) - now_s;
        if remaining_s > 0.0 {
            context.request_repaint_after_secs(remaining_s as f32 + WAKE_MARGIN_S);
            return false;
        }
        !self.writer.is_busy()
    }

    /// Starts to write an autosave. `origin` is the project's own folder.
    pub(super) fn write(&mut self, project: Project, origin: Option<&Path>) {
        let Some(home) = &self.home else { return };
        let folder = self
            .own
            .get_or_insert_with(|| Autosave::create(home))
            .folder
            .clone();
        let origin = origin.and_then(Path::to_str).unwrap_or_default().to_owned();
        let project = Arc::new(project);
        self.written = Some(project.clone());
        self.due_s = None;

        self.writer.push(move || {
            write_file(
                &folder.join(ORIGIN_FILE),
                origin.as_bytes(),
                Replace::Anything,
            )?;
            project.write(&folder, Replace::Anything)
        });
    }

    /// Returns the latest write error since the previous call.
    pub(super) fn take_error(&mut self) -> Option<Error> {
        let mut last_error = None;
        while let Some(result) = self.writer.poll() {
            if let Err(error) = result {
                last_error = Some(error);
            }
        }
        last_error
    }

    pub(super) fn is_busy(&self) -> bool {
        self.writer.is_busy()
    }

    /// Waits for the pending writes to finish.
    pub(super) fn finish(&mut self) {
        self.writer.finish();
    }
}
