use crate::error::{Error, Result};
use crate::xml::Document;
use std::path::{Path, PathBuf};

/// Holds the files of a save that is complete but was not yet moved into place. They take precedence.
pub const PENDING_FOLDER: &str = ".worldloom-pending";

const MOST_FILE_BYTES: u64 = 1200 << 20;

/// Refuses what would never end, such as a pipe, and what is too large to hold.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let failed = |cause| Error::io(path, "read it", &cause);
    match std::fs::metadata(path).map_err(failed)? {
        about if about.is_dir() => Err(Error::invalid(
            path.display(),
            "is a folder, where a file is needed",
        )),
        about if !about.is_file() => Err(Error::invalid(path.display(), "is not an ordinary file")),
        about if about.len() > MOST_FILE_BYTES => Err(Error::invalid(
            path.display(),
            format!("is over the limit of {} MB", MOST_FILE_BYTES >> 20),
        )),
        _ => std::fs::read(path).map_err(failed),
    }
}

/// Reads the files of a project or a built world.
#[derive(Debug, Clone)]
pub struct Folder(pub PathBuf);

impl Folder {
    /// `path` is the folder, or its main XML file.
    pub fn of(path: &Path) -> Self {
        let parent = path.parent().filter(|_| path.is_file());
        Self(
            parent
                .map_or(path, |parent| {
                    if parent.as_os_str().is_empty() {
                        Path::new(".")
                    } else {
                        parent
                    }
                })
                .to_owned(),
        )
    }

    /// Whether a name stays inside its folder, on every system.
    pub fn is_safe_name(name: &str) -> bool {
        name.split('/')
            .all(|part| !matches!(part, "" | "." | "..") && !part.contains(['\\', ':', '\0']))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.join(name).is_file() || self.0.join(PENDING_FOLDER).join(name).is_file()
    }

    /// Refuses a name that leads out of the folder, by its spelling or by a link on the way.
    pub fn path_of(&self, name: &str) -> Result<PathBuf> {
        if !Self::is_safe_name(name) {
            return Err(Error::invalid(
                name,
                "must be a path inside the folder, written with `/`",
            ));
        }
        let (path, root) = (self.0.join(name), self.0.canonicalize().unwrap_or_default());
        let leads_out = |step: &&Path| {
            step.is_symlink()
                && !step
                    .canonicalize()
                    .is_ok_and(|real| real.starts_with(&root))
        };
        match path
            .ancestors()
            .take(name.split('/').count())
            .find(leads_out)
        {
            Some(link) => Err(Error::invalid(
                link.display(),
                "is a link that leads out of the folder; put a copy in its place",
            )),
            None => Ok(path),
        }
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        let (path, pending) = (
            self.path_of(name)?,
            self.path_of(&format!("{PENDING_FOLDER}/{name}"))?,
        );
        read_file(&pending).or_else(|_| read_file(&path))
    }

    /// Refuses to have a file of a later format written over.
    pub fn spare_newer(&self, name: &str, root: &str, version: u32) -> Result<()> {
        let document = self
            .read(name)
            .and_then(|bytes| Document::from_bytes(name, &bytes));
        match document
            .ok()
            .filter(|it| it.root.name == root && it.root.whole::<u32>("version").is_ok())
        {
            Some(document) => document
                .root
                .expect_format(root, version)
                .map_err(|error| self.locate(error)),
            None => Ok(()),
        }
    }

    /// Makes an error about one of the folder's files name that file's whole path.
    pub fn locate(&self, error: Error) -> Error {
        let whole = |name: String| {
            if self.has(&name) {
                self.0.join(&name).display().to_string()
            } else {
                name
            }
        };
        match error {
            Error::Text {
                file,
                line,
                message,
            } => Error::Text {
                file: whole(file),
                line,
                message,
            },
            Error::Invalid { subject, message } => Error::Invalid {
                subject: whole(subject),
                message,
            },
            other => other,
        }
    }
}
