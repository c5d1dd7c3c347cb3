//! What keeps work safe beside saving: autosaves, and the locks that tell which belong to an editor that is still running.
//!
//! The system drops a lock when its process ends, however that comes about.

use super::worker::Queue;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use worldloom_authoring::Project;
use worldloom_authoring::store::{Replace, write_file};
use worldloom_runtime::geometry::Key;
use worldloom_runtime::{Error, Result};

const AUTOSAVE_AFTER_S: f64 = 10.0;
const AUTOSAVES: &str = "autosaves";
const LOCKS: &str = "locks";
const LOCK_FILE: &str = "lock";
/// Holds the path of the project's own folder, or nothing.
const ORIGIN_FILE: &str = "origin.txt";

/// `Ok(None)` where locks cannot be had at all, and `Err` where another holds this one.
fn lock(path: &Path) -> std::result::Result<Option<File>, ()> {
    let file = fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| File::options().append(true).create(true).open(path));
    match file.as_ref().map(File::try_lock) {
        Ok(Err(fs::TryLockError::WouldBlock)) => Err(()),
        _ => Ok(file.ok()),
    }
}

pub struct Autosave {
    pub folder: PathBuf,
    _lock: Option<File>,
}

impl Autosave {
    /// With the folder that the project was last saved in.
    pub fn open(folder: &Path) -> Result<(Project, Option<PathBuf>)> {
        let origin = fs::read_to_string(folder.join(ORIGIN_FILE))
            .ok()
            .filter(|text| !text.is_empty());
        Ok((Project::open(folder)?, origin.map(PathBuf::from)))
    }

    /// The world's name, and how long ago this was written.
    pub fn describe(&self) -> String {
        let file = self.folder.join(worldloom_authoring::project::PROJECT_FILE);
        let root = fs::read(&file)
            .ok()
            .and_then(|bytes| worldloom_runtime::xml::Document::from_bytes("", &bytes).ok());
        let age = fs::metadata(self.folder.join(ORIGIN_FILE))
            .ok()
            .and_then(|it| it.modified().ok()?.elapsed().ok());
        let age = match age.unwrap_or_default().as_secs() as usize / 60 {
            minutes @ ..120 => super::widgets::counted(minutes.max(1), "minute"),
            minutes @ ..2880 => super::widgets::counted(minutes / 60, "hour"),
            minutes => super::widgets::counted(minutes / 1440, "day"),
        };
        format!(
            "{}, as it was {age} ago",
            root.as_ref()
                .and_then(|it| it.root.get("name"))
                .unwrap_or("A world")
        )
    }

    fn remove(self) {
        let Self {
            folder,
            _lock: lock,
        } = self;
        drop(lock);
        _ = fs::remove_dir_all(folder);
    }
}

pub struct Safety {
    /// Where Worldloom keeps its own files. Without one, nothing is autosaved or locked.
    home: Option<PathBuf>,
    own: Option<Autosave>,
    /// Those of editors that have ended.
    pub abandoned: Vec<Autosave>,
    /// What the autosave holds, and when the next is due.
    written: Option<Project>,
    due_s: Option<f64>,
    writer: Queue<()>,
    claim: Option<File>,
}

impl Safety {
    pub fn new(context: &egui::Context, home: Option<PathBuf>) -> Self {
        let folders = home
            .iter()
            .filter_map(|home| fs::read_dir(home.join(AUTOSAVES)).ok())
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let free = folders.filter_map(|folder| {
            Some(Autosave {
                _lock: lock(&folder.join(LOCK_FILE)).ok()?,
                folder,
            })
        });
        let (abandoned, empty): (Vec<_>, Vec<_>) = free.partition(|it| {
            worldloom_runtime::world::Folder::of(&it.folder)
                .has(worldloom_authoring::project::PROJECT_FILE)
        });
        empty.into_iter().for_each(Autosave::remove);
        Self {
            home,
            own: None,
            abandoned,
            written: None,
            due_s: None,
            writer: Queue::new(context),
            claim: None,
        }
    }

    /// Takes a project's folder for this editor, in place of the last. Returns false if another editor has it open.
    pub fn claim(&mut self, folder: Option<&Path>) -> bool {
        self.claim = None;
        folder
            .and_then(|folder| self.lock_file_of(folder))
            .is_none_or(|path| lock(&path).map(|file| self.claim = file).is_ok())
    }

    pub fn is_free(&self, folder: &Path) -> bool {
        self.lock_file_of(folder)
            .is_none_or(|path| lock(&path).is_ok())
    }

    /// Not in the project, whose folder may be read-only or under version control.
    fn lock_file_of(&self, folder: &Path) -> Option<PathBuf> {
        let key = Key::default().bytes(folder.canonicalize().ok()?.as_os_str().as_encoded_bytes());
        Some(
            self.home
                .as_ref()?
                .join(LOCKS)
                .join(format!("{:016x}", key.0)),
        )
    }

    /// The recovered autosave becomes this editor's own, so it stays until the work is saved.
    pub fn take_over(&mut self, folder: &Path, project: &Project) {
        self.forget();
        self.own = self
            .abandoned
            .iter()
            .position(|it| it.folder == folder)
            .map(|index| self.abandoned.remove(index));
        self.written = Some(project.clone());
    }

    pub fn discard_abandoned(&mut self) {
        self.abandoned.pop().into_iter().for_each(Autosave::remove);
    }

    /// For when no work is unsaved, or the designer has given it up.
    pub fn forget(&mut self) {
        (self.written, self.due_s) = (None, None);
        if let Some(own) = self.own.take() {
            self.writer.push(|| {
                own.remove();
                Ok(())
            });
        }
    }

    /// Whether it is time to autosave some unsaved work. The window is woken once, when it will be.
    pub fn is_due(&mut self, context: &egui::Context, project: &Project) -> bool {
        if self.home.is_none() || self.written.as_ref() == Some(project) {
            return false;
        }
        let now_s = context.input(|input| input.time);
        let left_s = *self.due_s.get_or_insert(now_s + AUTOSAVE_AFTER_S) - now_s;
        (left_s > 0.0).then(|| context.request_repaint_after_secs(left_s as f32 + 0.05));
        left_s <= 0.0 && !self.writer.is_busy()
    }

    pub fn autosave(&mut self, project: Project, origin: Option<&Path>) {
        let Some(home) = &self.home else { return };
        let own = self.own.get_or_insert_with(|| {
            let since = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
            let folder =
                home.join(AUTOSAVES)
                    .join(format!("{}-{}", since.as_micros(), std::process::id()));
            Autosave {
                _lock: lock(&folder.join(LOCK_FILE)).unwrap_or_default(),
                folder,
            }
        });
        let (folder, origin) = (
            own.folder.clone(),
            origin.and_then(Path::to_str).unwrap_or_default().to_owned(),
        );
        (self.written, self.due_s) = (Some(project.clone()), None);
        self.writer.push(move || {
            write_file(
                &folder.join(ORIGIN_FILE),
                origin.as_bytes(),
                Replace::Anything,
            )?;
            project.write(&folder, Replace::Anything)
        });
    }

    pub fn failure(&mut self) -> Option<Error> {
        std::iter::from_fn(|| self.writer.poll())
            .filter_map(Result::err)
            .last()
    }

    pub fn is_busy(&self) -> bool {
        self.writer.is_busy()
    }

    pub fn finish(&mut self) {
        self.writer.finish();
    }
}
