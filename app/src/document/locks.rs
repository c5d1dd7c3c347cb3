//! File locks that tell which projects and autosaves belong to an editor that is still running.
//!
//! The operating system releases a lock when its process exits, even after a crash.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use worldloom_runtime::geometry::Key;

const LOCKS_FOLDER: &str = "locks";

/// An exclusive file lock, which is held until this value is dropped.
pub struct Lock {
    /// `None` if the lock file could not be opened, in which case the editor runs unlocked.
    _file: Option<File>,
}

impl Lock {
    /// Locks the file at `path`. Returns `None` if another editor holds the lock.
    pub fn acquire(path: &Path) -> Option<Self> {
        let Ok(file) = open_or_create(path) else {
            return Some(Self { _file: None });
        };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            // Any other error means that locking is unavailable, which must not block the editor.
            _ => Some(Self { _file: Some(file) }),
        }
    }
}

fn open_or_create(path: &Path) -> std::io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    File::options().append(true).create(true).open(path)
}

/// This editor's lock on the folder of its open project.
pub struct ProjectLock {
    /// The folder for Worldloom's own files. `None` disables locking.
    home: Option<PathBuf>,
    held: Option<Lock>,
}

impl ProjectLock {
    pub fn new(home: Option<PathBuf>) -> Self {
        Self { home, held: None }
    }

    /// Releases any previous folder and locks `folder`. Returns false if another editor has it
    /// open.
    pub fn claim(&mut self, folder: &Path) -> bool {
        self.release();
        let Some(path) = self.lock_file(folder) else {
            return true;
        };
        self.held = Lock::acquire(&path);
        self.held.is_some()
    }

    pub fn release(&mut self) {
        self.held = None;
    }

    /// Returns whether no editor, including this one, has locked `folder`.
    pub fn is_free(&self, folder: &Path) -> bool {
        self.lock_file(folder)
            .is_none_or(|path| Lock::acquire(&path).is_some())
    }

    /// Returns the path of the lock file for `folder`. It lies outside the project, whose folder
    /// may be read-only or under version control.
    fn lock_file(&self, folder: &Path) -> Option<PathBuf> {
        let folder = folder.canonicalize().ok()?;
        let key = Key::default().bytes(folder.as_os_str().as_encoded_bytes());
        let name = format!("{:016x}", key.0);
        Some(self.home.as_ref()?.join(LOCKS_FOLDER).join(name))
    }
}
