use crate::error::{Error, Result};
use std::path::{Path, PathBuf};

/// Holds the files of a save that is complete but was not yet moved into place. They take precedence.
pub const PENDING_FOLDER: &str = ".worldloom-pending";

/// Reads the files of a project or a built world.
#[derive(Debug, Clone)]
pub struct Folder(pub PathBuf);

impl Folder {
    /// `path` is the folder, or its main XML file.
    pub fn of(path: &Path) -> Self {
        let parent = path.parent().filter(|_| path.is_file());
        Self(
            parent
                .map_or(path, |parent| if parent.as_os_str().is_empty() { Path::new(".") } else { parent })
                .to_owned(),
        )
    }

    /// Whether a name stays inside its folder, on every system.
    pub fn is_safe_name(name: &str) -> bool {
        name.split('/').all(|part| !matches!(part, "" | "." | "..") && !part.contains(['\\', ':', '\0']))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.join(name).is_file() || self.0.join(PENDING_FOLDER).join(name).is_file()
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        if !Self::is_safe_name(name) {
            return Err(Error::invalid(name, "must be a path inside the folder, written with `/`"));
        }
        let path = self.0.join(name);
        let read = std::fs::read(self.0.join(PENDING_FOLDER).join(name)).or_else(|_| std::fs::read(&path));
        read.map_err(|cause| Error::io(&path, "read it", &cause))
    }

    /// Makes an error about one of the folder's files name that file's whole path.
    pub fn locate(&self, error: Error) -> Error {
        let whole = |name: String| if self.has(&name) { self.0.join(&name).display().to_string() } else { name };
        match error {
            Error::Text { file, line, message } => Error::Text { file: whole(file), line, message },
            Error::Invalid { subject, message } => Error::Invalid { subject: whole(subject), message },
            other => other,
        }
    }
}
