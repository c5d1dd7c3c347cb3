//! Atomic writes: a crash or a full disk leaves either all the old files or all the new ones.
//!
//! A single file is written under a temporary name, and then renamed. A folder takes three steps:
//!
//! 1. Its changed files are written into a staging folder inside it, which readers ignore.
//! 2. The staging folder is renamed to the pending folder. Readers prefer what is pending, so this
//!    one step commits all the files.
//! 3. The pending files are moved into place. If that is interrupted, the next write finishes it.

mod owners;

pub use owners::{PROJECT_FILE, file_names};

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::{
    Folder, NamedFile, PACK_FILE, PENDING_FOLDER, WORLD_FILE, WORLD_VERSION, encode_files,
    encode_pack,
};
use worldloom_runtime::{STAMP, World};

const STAGING_FOLDER: &str = ".worldloom-staging";
const TEMPORARY_FILE_PREFIX: &str = ".worldloom-";
/// How far into a file to look for the stamp, the text that marks a file as written by Worldloom.
const STAMP_SEARCH_BYTES: u64 = 256;

/// Which existing files may be replaced.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Replace {
    Nothing,
    /// Files that Worldloom wrote, which carry its stamp, and empty files.
    Own,
    Anything,
}

impl Replace {
    /// Fails if a file cannot be written at `path`, if a project uses the file that is there, or if
    /// this policy forbids replacing it.
    pub fn check(self, path: &Path) -> Result<()> {
        owners::refuse_project_file(path, None)?;
        self.check_policy(path)
    }

    fn check_policy(self, path: &Path) -> Result<()> {
        check_can_be_file(path)?;
        if !path.exists() {
            return Ok(());
        }

        let what = match self {
            Self::Nothing => "a file",
            Self::Own if !is_stamped_or_empty(path) => "a file that Worldloom did not write",
            Self::Own | Self::Anything => return Ok(()),
        };
        Err(Error::WouldReplace {
            path: path.to_owned(),
            what,
        })
    }
}

fn check_can_be_file(path: &Path) -> Result<()> {
    // Until the missing folder is created, there is no telling what is at such a path.
    if path
        .ancestors()
        .any(|ancestor| ancestor.ends_with("..") && !ancestor.exists())
    {
        return Err(Error::invalid(
            path.display(),
            "has `..` after a folder that does not exist",
        ));
    }
    if path.is_dir() {
        return Err(Error::invalid(
            path.display(),
            "is a folder, where a file is to be written",
        ));
    }
    if path.exists() && !path.is_file() {
        return Err(Error::invalid(path.display(), "is not an ordinary file"));
    }
    if let Some(ancestor) = path.ancestors().skip(1).find(|ancestor| ancestor.is_file()) {
        return Err(Error::invalid(
            ancestor.display(),
            "is a file, where a folder is needed",
        ));
    }
    Ok(())
}

/// Returns whether a file is empty or starts with Worldloom's stamp. An unreadable file is neither.
fn is_stamped_or_empty(path: &Path) -> bool {
    let Ok(file) = File::open(path) else {
        return false;
    };
    let mut start = Vec::new();
    if file
        .take(STAMP_SEARCH_BYTES)
        .read_to_end(&mut start)
        .is_err()
    {
        return false;
    }

    let stamp = STAMP.as_bytes();
    start.is_empty() || start.windows(stamp.len()).any(|window| window == stamp)
}

/// Writes one file atomically, and creates its folder if necessary.
pub fn write_file(path: &Path, bytes: &[u8], replace: Replace) -> Result<()> {
    replace.check(path)?;

    let folder = match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    };
    with_folder_created(folder, || write_and_rename(folder, path, bytes))
        .map_err(|cause| Error::io(path, "write it", &cause))
}

fn write_and_rename(folder: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut temporary = tempfile::Builder::new()
        .prefix(TEMPORARY_FILE_PREFIX)
        .make_in(folder, |path| File::create_new(path))?;
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Writes all of `files` or none. A file whose bytes have not changed is not touched.
pub fn write_folder(folder: &Path, files: &[NamedFile], replace: Replace) -> Result<()> {
    let write_error = |cause| Error::io(folder, "write to it", &cause);

    // An earlier write may have been interrupted after it was committed.
    move_pending_into_place(folder).map_err(write_error)?;

    let destination = Folder(folder.into());
    let is_a_project = files.iter().any(|file| file.name == PROJECT_FILE);
    for file in files {
        let path = destination.path_of(&file.name)?;
        owners::refuse_project_file(&path, is_a_project.then_some(folder))?;
        replace.check_policy(&path)?;
    }
    with_folder_created(folder, || commit(folder, files)).map_err(write_error)?;
    move_pending_into_place(folder).map_err(write_error)
}

/// Writes a built world, and returns the paths of its files.
pub fn save_world(world: &World, folder: &Path, replace: Replace) -> Result<Vec<PathBuf>> {
    Folder(folder.into()).refuse_newer_format(WORLD_FILE, "World", WORLD_VERSION)?;
    let files = encode_files(&world.parts)?;
    write_folder(folder, &files, replace)?;
    Ok(files.iter().map(|file| folder.join(&file.name)).collect())
}

/// Writes a built world as one compressed file in a folder, and returns that file's path.
pub fn save_pack(world: &World, folder: &Path, replace: Replace) -> Result<PathBuf> {
    let path = folder.join(PACK_FILE);
    write_file(&path, &encode_pack(&world.parts)?, replace)?;
    Ok(path)
}

/// Stages the changed files and makes them pending. A failure leaves nothing behind.
fn commit(folder: &Path, files: &[NamedFile]) -> io::Result<()> {
    let staging = folder.join(STAGING_FOLDER);
    let result = stage_changed_files(folder, &staging, files)
        .and_then(|()| fs::rename(&staging, folder.join(PENDING_FOLDER)));

    if result.is_ok() {
        sync_folder(folder);
    } else {
        _ = fs::remove_dir_all(&staging);
    }
    result
}

fn stage_changed_files(folder: &Path, staging: &Path, files: &[NamedFile]) -> io::Result<()> {
    if staging.exists() {
        fs::remove_dir_all(staging)?;
    }
    fs::create_dir(staging)?;

    for NamedFile { name, bytes } in files {
        let is_unchanged = fs::read(folder.join(name)).is_ok_and(|old| old == *bytes);
        if is_unchanged {
            continue;
        }

        let path = staging.join(name);
        let parent = path.parent().unwrap_or(staging);
        fs::create_dir_all(parent)?;
        let mut file = File::create(&path)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        sync_folder(parent);
    }
    Ok(())
}

fn move_pending_into_place(folder: &Path) -> io::Result<()> {
    let pending = folder.join(PENDING_FOLDER);
    if pending.is_dir() {
        move_contents(&pending, folder, folder)?;
    }
    Ok(())
}

/// Moves the contents of `from` into `to`, and removes `from`. Fails if a symbolic link would lead
/// outside `root`.
fn move_contents(from: &Path, to: &Path, root: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    if from.is_symlink() || is_link_out_of(root, to)? {
        return Err(io::Error::other("a symbolic link leads out of this folder"));
    }

    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            move_contents(&entry.path(), &target, root)?;
        } else {
            fs::rename(entry.path(), target)?;
        }
    }
    sync_folder(to);
    fs::remove_dir(from)
}

fn is_link_out_of(root: &Path, path: &Path) -> io::Result<bool> {
    Ok(path.is_symlink() && !path.canonicalize()?.starts_with(root.canonicalize()?))
}

/// Flushes a folder's entries to disk. Not every system supports this, so a failure is ignored.
fn sync_folder(folder: &Path) {
    if let Ok(folder) = File::open(folder) {
        _ = folder.sync_all();
    }
}

/// Makes sure that a folder exists, and runs `work`. If that fails, the folders that this call
/// created are removed.
fn with_folder_created(folder: &Path, work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let missing_folders: Vec<&Path> = folder
        .ancestors()
        .take_while(|path| !path.exists() && !path.as_os_str().is_empty())
        .collect();

    let result = fs::create_dir_all(folder).and_then(|()| work());
    if result.is_err() {
        for path in missing_folders {
            _ = fs::remove_dir(path);
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns three stamped files that all hold `text`.
    fn files(text: &str) -> Vec<NamedFile> {
        ["a.xml", "layers/b.png", "layers/c.png"]
            .map(|name| NamedFile::new(name, format!("{STAMP} {text}").into_bytes()))
            .into()
    }

    #[track_caller]
    fn assert_reads_as(folder: &Path, text: &str) {
        for NamedFile { name, bytes } in files(text) {
            assert_eq!(Folder::of(folder).read(&name), Ok(bytes), "{name}");
        }
    }

    #[test]
    fn a_save_stopped_at_any_step_reads_as_wholly_old_or_wholly_new() {
        let temporary = tempfile::tempdir().unwrap();
        let folder = temporary.path();
        write_folder(folder, &files("old"), Replace::Nothing).unwrap();

        // Stopped while staging.
        let staging = folder.join(STAGING_FOLDER);
        fs::create_dir(&staging).unwrap();
        fs::write(staging.join("a.xml"), "half written").unwrap();
        assert_reads_as(folder, "old");

        // Stopped just after the commit.
        commit(folder, &files("new")).unwrap();
        assert_reads_as(folder, "new");

        // Stopped while moving the files into place.
        let pending = folder.join(PENDING_FOLDER);
        fs::rename(pending.join("layers/b.png"), folder.join("layers/b.png")).unwrap();
        assert_reads_as(folder, "new");

        // The next save leaves only `a.xml` and `layers`.
        write_folder(folder, &files("newer"), Replace::Own).unwrap();
        assert_reads_as(folder, "newer");
        assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
    }

    #[test]
    fn a_write_that_fails_midway_leaves_nothing_behind() {
        let parent = tempfile::tempdir().unwrap();
        let mut files = files("new");
        let overlong_name = "x".repeat(5000);
        files.push(NamedFile::new(overlong_name, Vec::new()));

        let result = write_folder(&parent.path().join("outer/inner"), &files, Replace::Own);

        assert!(result.is_err());
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
    }
}
