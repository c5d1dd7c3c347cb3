//! Reads files from the folder of a project or a built world. The folder is untrusted, so paths
//! that leave it and oversized files are rejected.

use super::{PACK_FILE, WORLD_FILE};
use crate::error::{Error, Result};
use crate::xml::Document;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The sub-folder for the files of a save that is fully written, but not yet moved into place. A
/// file here takes precedence over the file of the same name in the main folder.
pub const PENDING_FOLDER: &str = ".worldloom-pending";

/// The size limit of any file that is read.
pub const MAX_FILE_BYTES: u64 = 1200 << 20;
/// The start of the small text file that Git LFS leaves in place of a file that it has not fetched.
const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";

/// Reads a whole file. Rejects special files such as pipes, and files that exceed the size limit.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let io_error = |cause| Error::io(path, "read it", &cause);
    let refuse = |message: &str| Err(Error::invalid(path.display(), message));

    let metadata = fs::metadata(path).map_err(|cause| cannot_find(path, &cause))?;
    if metadata.is_dir() {
        return refuse("is a folder, where a file is needed");
    }
    if !metadata.is_file() {
        return refuse("is not an ordinary file");
    }
    if metadata.len() > MAX_FILE_BYTES {
        return refuse(&format!("is over the limit of {} MB", MAX_FILE_BYTES >> 20));
    }
    let bytes = fs::read(path).map_err(io_error)?;
    if bytes.starts_with(LFS_POINTER) {
        return refuse("is a Git LFS pointer, not the file itself; run `git lfs pull`");
    }
    Ok(bytes)
}

/// Returns the packed world that a path stands for: a `.loom` file, or a folder that has one and no
/// loose world.
pub fn pack_at(path: &Path) -> Option<PathBuf> {
    if path.is_dir() {
        let is_loose = Folder(path.into()).has(WORLD_FILE);
        return Some(path.join(PACK_FILE)).filter(|file| file.is_file() && !is_loose);
    }
    let is_pack = path.extension()?.eq_ignore_ascii_case("loom");
    is_pack.then(|| path.into())
}

/// Reads a file that another one names. Windows ignores case in such names, so artists' files do too.
pub fn read_file_ignoring_case(path: &Path) -> Result<Vec<u8>> {
    match find_ignoring_case(path) {
        Some(namesake) if !path.exists() => read_file(&namesake),
        _ => read_file(path),
    }
}

/// Builds the error for a missing file, and points out one whose name differs only in case.
fn cannot_find(path: &Path, cause: &io::Error) -> Error {
    let mut error = Error::io(path, "read it", cause);
    if let Some(namesake) = find_ignoring_case(path)
        && let Error::Io { cause, .. } = &mut error
    {
        *cause = format!(
            "it is spelled {} on disk, and upper and lower case differ on this system; rename it",
            namesake.display()
        );
    }
    error
}

/// For a path that does not exist, finds one that differs from it only in upper and lower case.
pub fn find_ignoring_case(path: &Path) -> Option<PathBuf> {
    let wanted = path.file_name()?.to_string_lossy().to_lowercase();
    let parent = path.parent()?;
    let is_relative_root = parent.as_os_str().is_empty();
    let folder = if is_relative_root || parent.exists() {
        parent.to_owned()
    } else {
        find_ignoring_case(parent)?
    };

    let listed = if is_relative_root {
        Path::new(".")
    } else {
        &folder
    };
    let names = fs::read_dir(listed)
        .ok()?
        .flatten()
        .map(|entry| entry.file_name());
    let name = names
        .filter(|name| name.to_string_lossy().to_lowercase() == wanted)
        .min()?;
    Some(folder.join(name)).filter(|found| found != path)
}

/// The folder of a project or a built world. Its files are named by relative paths written with
/// `/`, and no name can lead outside it.
#[derive(Debug, Clone)]
pub struct Folder(pub PathBuf);

impl Folder {
    /// Returns the folder for a path that names either the folder or its main XML file.
    pub fn of(path: &Path) -> Self {
        let folder = match path.parent() {
            Some(parent) if path.is_file() => {
                if parent.as_os_str().is_empty() {
                    Path::new(".")
                } else {
                    parent
                }
            }
            _ => path,
        };
        Self(folder.to_owned())
    }

    /// Returns whether a name's spelling keeps it inside its folder, on every operating system.
    pub fn is_safe_name(name: &str) -> bool {
        name.split('/')
            .all(|part| !matches!(part, "" | "." | "..") && !part.contains(['\\', ':', '\0']))
    }

    /// Returns whether a file exists, either in the folder or in its [`PENDING_FOLDER`].
    pub fn has(&self, name: &str) -> bool {
        self.0.join(name).is_file() || self.0.join(PENDING_FOLDER).join(name).is_file()
    }

    /// Returns the path of a file. Refuses a name that leads out of the folder, by its spelling or
    /// through a symbolic link.
    pub fn path_of(&self, name: &str) -> Result<PathBuf> {
        if !Self::is_safe_name(name) {
            return Err(Error::invalid(
                name,
                "must be a path inside the folder, written with `/`",
            ));
        }

        let path = self.0.join(name);
        let root = self.0.canonicalize().unwrap_or_default();
        let is_inside = |link: &Path| {
            link.canonicalize()
                .is_ok_and(|real| real.starts_with(&root))
        };
        for ancestor in path.ancestors().take(name.split('/').count()) {
            if ancestor.is_symlink() && !is_inside(ancestor) {
                let message = "is a link that leads out of the folder; put a copy in its place";
                return Err(Error::invalid(ancestor.display(), message));
            }
        }
        Ok(path)
    }

    /// Reads a file, or its pending version if there is one.
    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.path_of(name)?;
        let pending_path = self.path_of(&format!("{PENDING_FOLDER}/{name}"))?;
        read_file(&pending_path).or_else(|_| read_file(&path))
    }

    /// Fails if the XML file `name` has the root `root_name` and a format newer than `version`, so
    /// that it is not overwritten. Succeeds if the file is missing, unreadable or of another kind.
    pub fn refuse_newer_format(&self, name: &str, root_name: &str, version: u32) -> Result<()> {
        let document = self
            .read(name)
            .and_then(|bytes| Document::from_bytes(name, &bytes));
        let Ok(Document { root, .. }) = document else {
            return Ok(());
        };
        if root.name != root_name || root.integer::<u32>("version").is_err() {
            return Ok(());
        }
        root.expect_format(root_name, version)
            .map_err(|error| self.locate(error))
    }

    /// Replaces the file name in an error by its full path, if the file is in this folder.
    pub fn locate(&self, mut error: Error) -> Error {
        if let Error::Text { file: name, .. } | Error::Invalid { subject: name, .. } = &mut error
            && self.has(name)
        {
            *name = self.0.join(&name).display().to_string();
        }
        error
    }
}
