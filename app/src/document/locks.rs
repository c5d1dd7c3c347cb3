//! File locks that tell which projects and autosaves belong to an editor that is still running.
//!
//! The operating system releases a lock when its process exits, even after a crash.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use worldloom_runtime::Error;
use worldloom_runtime::geometry::Key;

const LOCKS_FOLDER: &str = "locks";

/// An exclusive file lock, which is held until this value is dropped.
pub struct Lock {
    _file: File,
}

/// Why a lock was not acquired.
pub enum LockFailure {
    /// Another editor holds it.
    Held,
    /// Nothing is known, as on a file system that has no locks.
    Unavailable(Error),
}

impl Lock {
    /// Locks the file at `path`, which is created if necessary.
    pub fn acquire(path: &Path) -> Result<Self, LockFailure> {
        let unavailable = |cause| LockFailure::Unavailable(Error::io(path, "lock it", &cause));
        let file = open_or_create(path).map_err(unavailable)?;
        match file.try_lock() {
            Ok(()) => Ok(Self { _file: file }),
            Err(TryLockError::WouldBlock) => Err(LockFailure::Held),
            Err(TryLockError::Error(cause)) => Err(unavailable(cause)),
        }
    }
}

fn open_or_create(path: &Path) -> std::io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    // Windows locks only a file that is open for reading or for writing. Appending is not enough.
    File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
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

    /// Releases any previous folder and locks `folder`.
    pub fn claim(&mut self, folder: &Path) -> Result<(), LockFailure> {
        self.release();
        if let Some(path) = self.lock_file(folder) {
            self.held = Some(Lock::acquire(&path)?);
        }
        Ok(())
    }

    pub fn release(&mut self) {
        self.held = None;
    }

    /// Returns whether no editor, including this one, is known to have locked `folder`.
    pub fn is_free(&self, folder: &Path) -> bool {
        self.lock_file(folder)
            .is_none_or(|path| !matches!(Lock::acquire(&path), Err(LockFailure::Held)))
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

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Read;

    #[test]
    fn a_lock_is_held_until_it_is_dropped_and_a_failure_is_not_a_lock() {
        let folder =
            std::env::temp_dir().join(format!("worldloom-lock-test-{}", std::process::id()));
        let path = folder.join("lock");

        let first = Lock::acquire(&path).ok();
        assert!(first.is_some());
        assert!(matches!(Lock::acquire(&path), Err(LockFailure::Held)));
        drop(first);
        assert!(Lock::acquire(&path).is_ok());

        assert!(matches!(
            Lock::acquire(&path.join("under a file")),
            Err(LockFailure::Unavailable(_))
        ));
        let can_be_read = open_or_create(&path).unwrap().read(&mut [0]).is_ok();
        assert!(can_be_read, "Windows would refuse to lock it");
        fs::remove_dir_all(folder).unwrap();
    }
}
