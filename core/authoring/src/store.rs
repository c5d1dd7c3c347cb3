//! Writing files so that a crash or a full disk leaves either the old ones or the new ones, whole.
//!
//! A folder's changed files are first written into a staging folder inside it. Renaming that to the pending folder is
//! the one step that commits them, since readers prefer what is pending. Then they are moved into place.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use worldloom_runtime::STAMP;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::{Folder, PENDING_FOLDER};

const STAGING_FOLDER: &str = ".worldloom-staging";
const STAMP_REACH: u64 = 256;

/// Which existing files may be replaced.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Replace {
    Nothing,
    /// Those that carry Worldloom's stamp, and empty ones.
    Own,
    Anything,
}

impl Replace {
    /// Refuses if `path` is in the way.
    pub fn check(self, path: &Path) -> Result<()> {
        if path.is_dir() {
            return Err(Error::invalid(
                path.display(),
                "is a folder, where a file is to be written",
            ));
        }
        if path.exists() && !path.is_file() {
            return Err(Error::invalid(path.display(), "is not an ordinary file"));
        }
        if let Some(blocker) = path.ancestors().skip(1).find(|parent| parent.is_file()) {
            return Err(Error::invalid(
                blocker.display(),
                "is a file, where a folder is needed",
            ));
        }
        let is_stamped = || {
            let mut start = Vec::new();
            File::open(path)
                .and_then(|file| file.take(STAMP_REACH).read_to_end(&mut start))
                .is_ok()
                && (start.is_empty()
                    || start
                        .windows(STAMP.len())
                        .any(|window| window == STAMP.as_bytes()))
        };
        let what = match self {
            Self::Nothing if path.exists() => "a file",
            Self::Own if path.exists() && !is_stamped() => "a file that Worldloom did not write",
            _ => return Ok(()),
        };
        Err(Error::WouldReplace {
            path: path.to_owned(),
            what,
        })
    }
}

pub fn write_file(path: &Path, bytes: &[u8], replace: Replace) -> Result<()> {
    replace.check(path)?;
    let folder = path
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    in_folder(folder, || {
        let mut temporary = tempfile::Builder::new()
            .prefix(".worldloom-")
            .make_in(folder, |path| File::create_new(path))?;
        temporary.write_all(bytes)?;
        temporary.as_file().sync_all()?;
        temporary
            .persist(path)
            .map(drop)
            .map_err(|failure| failure.error)
    })
    .map_err(|cause| Error::io(path, "write it", &cause))
}

/// Replaces all of `files` or none. A file whose bytes have not changed is not touched.
pub fn write_folder(folder: &Path, files: &[(String, Vec<u8>)], replace: Replace) -> Result<()> {
    let failed = |cause| Error::io(folder, "write to it", &cause);
    move_pending_into_place(folder).map_err(failed)?;
    files
        .iter()
        .try_for_each(|(name, _)| replace.check(&Folder(folder.into()).path_of(name)?))?;
    in_folder(folder, || commit(folder, files))
        .and_then(|()| move_pending_into_place(folder))
        .map_err(failed)
}

/// Writes a built world, and returns its files' paths.
pub fn save_world(
    world: &worldloom_runtime::World,
    folder: &Path,
    replace: Replace,
) -> Result<Vec<PathBuf>> {
    Folder(folder.into()).spare_newer(
        worldloom_runtime::world::WORLD_FILE,
        "World",
        worldloom_runtime::world::WORLD_VERSION,
    )?;
    let files = world.files()?;
    write_folder(folder, &files, replace)
        .map(|()| files.iter().map(|(name, _)| folder.join(name)).collect())
}

fn commit(folder: &Path, files: &[(String, Vec<u8>)]) -> io::Result<()> {
    let staging = folder.join(STAGING_FOLDER);
    let stage = || {
        if staging.exists() {
            fs::remove_dir_all(&staging)?;
        }
        fs::create_dir(&staging)?;
        for (name, bytes) in files
            .iter()
            .filter(|(name, bytes)| fs::read(folder.join(name)).ok().as_ref() != Some(bytes))
        {
            let path = staging.join(name);
            let parent = path.parent().unwrap_or(&staging);
            fs::create_dir_all(parent)?;
            let mut file = File::create(&path)?;
            file.write_all(bytes)?;
            file.sync_all()?;
            sync_folder(parent);
        }
        fs::rename(&staging, folder.join(PENDING_FOLDER))
    };
    stage()
        .inspect(|()| sync_folder(folder))
        .inspect_err(|_| _ = fs::remove_dir_all(&staging))
}

/// Not every system can sync a folder, so a failure is no error.
fn sync_folder(folder: &Path) {
    _ = File::open(folder).and_then(|folder| folder.sync_all());
}

fn move_pending_into_place(folder: &Path) -> io::Result<()> {
    fn move_all(from: &Path, to: &Path, root: &Path) -> io::Result<()> {
        fs::create_dir_all(to)?;
        if from.is_symlink()
            || to.is_symlink() && !to.canonicalize()?.starts_with(root.canonicalize()?)
        {
            return Err(io::Error::other("a link in it leads out of it"));
        }
        for entry in fs::read_dir(from)? {
            let entry = entry?;
            let target = to.join(entry.file_name());
            if entry.file_type()?.is_dir() {
                move_all(&entry.path(), &target, root)?
            } else {
                fs::rename(entry.path(), target)?
            }
        }
        sync_folder(to);
        fs::remove_dir(from)
    }
    let pending = folder.join(PENDING_FOLDER);
    if pending.is_dir() {
        move_all(&pending, folder, folder)
    } else {
        Ok(())
    }
}

/// Makes a folder for `work`, and takes away again what it made if that fails.
fn in_folder(folder: &Path, work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let missing = folder
        .ancestors()
        .take_while(|path| !path.exists() && !path.as_os_str().is_empty());
    let made: Vec<PathBuf> = missing.map(Path::to_owned).collect();
    fs::create_dir_all(folder)
        .and_then(|()| work())
        .inspect_err(|_| made.iter().for_each(|path| _ = fs::remove_dir(path)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(text: &str) -> Vec<(String, Vec<u8>)> {
        ["a.xml", "layers/b.png", "layers/c.png"]
            .map(|name| (name.to_owned(), format!("{STAMP} {text}").into_bytes()))
            .into()
    }

    fn holds(folder: &Path, text: &str) -> bool {
        files(text)
            .iter()
            .all(|(name, bytes)| Folder::of(folder).read(name).as_ref() == Ok(bytes))
    }

    #[test]
    fn a_save_stopped_at_any_step_reads_as_wholly_old_or_wholly_new() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        write_folder(folder, &files("old"), Replace::Nothing).unwrap();
        fs::create_dir(folder.join(STAGING_FOLDER)).unwrap();
        fs::write(folder.join(STAGING_FOLDER).join("a.xml"), "half writ").unwrap();
        assert!(holds(folder, "old"));

        commit(folder, &files("new")).unwrap();
        assert!(holds(folder, "new"));
        fs::rename(
            folder.join(PENDING_FOLDER).join("layers/b.png"),
            folder.join("layers/b.png"),
        )
        .unwrap();
        assert!(holds(folder, "new"));

        write_folder(folder, &files("newer"), Replace::Own).unwrap();
        assert!(holds(folder, "newer"));
        assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
    }

    #[test]
    fn a_write_that_fails_midway_leaves_nothing_behind() {
        let parent = tempfile::tempdir().unwrap();
        let mut files = files("new");
        files.push(("x".repeat(5000), Vec::new()));
        assert!(write_folder(&parent.path().join("deep/er"), &files, Replace::Own).is_err());
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
    }
}
