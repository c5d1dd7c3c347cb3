//! File locks that tell which projects and autosaves belong to an editor that is still running.
//!
//! The system drops a lock when its process ends, however that comes about.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use worldloom_runtime::geometry::Key;

const LOCKS_FOLDER: &str = "locks";

/// Held until it is dropped.
pub struct Lock {
    /// `None` where the system gives no locks. Work goes on without one.
    _file: Option<File>,
}

impl Lock {
    /// `None` if another editor holds it.
    pub fn acquire(path: &Path) -> Option<Self> {
        let Ok(file) = open_or_create(path) else {
            return Some(Self { _file: None });
        };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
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

/// This editor's hold on the folder of the project that it has open.
pub struct ProjectLock {
    /// Where Worldloom keeps its own files. Without one, nothing is locked.
    home: Option<PathBuf>,
    held: Option<Lock>,
}

impl ProjectLock {
    pub fn new(home: Option<PathBuf>) -> Self {
        Self { home, held: None }
    }

    /// Takes a folder in place of the last. Returns false if another editor has it open.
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

    /// Whether no editor, not even this one, has a folder open.
    pub fn is_free(&self, folder: &Path) -> bool {
        self.lock_file(folder)
            .is_none_or(|path| Lock::acquire(&path).is_some())
    }

    /// It is not in the project, whose folder may be read-only or under version control.
    fn lock_file(&self, folder: &Path) -> Option<PathBuf> {
        let folder = folder.canonicalize().ok()?;
        let key = Key::default().bytes(folder.as_os_str().as_encoded_bytes());
        let name = format!("{:016x}", key.0);
        Some(self.home.as_ref()?.join(LOCKS_FOLDER).join(name))
    }
}
