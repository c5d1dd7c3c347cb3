//! Collects an export's files in a temporary folder, and moves those that changed into the
//! destination once all have been written. Each export leaves a ledger, a list of its files and
//! their hashes, so that the next can tell which files it may replace or remove.

use super::ledger::{Ledger, LedgerEntry, hash_file, hash_if_present, ledger_path};
use super::names::texture_file;
use crate::store::Replace;
use std::collections::BTreeSet;
use std::fs::{self, DirEntry, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use worldloom_runtime::NamedImage;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::layout::Layout;
use worldloom_runtime::world::{Folder, WORLD_FILE, picture};

const TEMPORARY_PREFIX: &str = ".worldloom-export-";
/// A temporary folder older than this was left by an export that was killed. A newer folder may
/// belong to another machine that is still exporting its tile.
const ABANDONED_AFTER_S: u64 = 24 * 3600;

/// What an export did to its folder.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FolderChanges {
    /// All of the export's files, whether or not they changed.
    pub files: Vec<PathBuf>,
    /// How many of them were new or different.
    pub rewritten: usize,
    /// How many files of earlier exports were removed as stale.
    pub removed: usize,
}

/// The files of an export that is not finished. Dropping it leaves the destination as it was.
pub struct Staging {
    destination: PathBuf,
    /// This folder is inside the destination, so that its files can be renamed into place.
    temporary: TempDir,
    /// The staged files' paths, relative to either folder.
    names: BTreeSet<String>,
    /// Declared after `temporary`, so that it is dropped after it.
    _new_folders: NewFolders,
}

/// The folders that were made for an export, innermost first. Dropping this removes the empty ones.
struct NewFolders(Vec<PathBuf>);

impl Drop for NewFolders {
    fn drop(&mut self) {
        for folder in &self.0 {
            _ = fs::remove_dir(folder);
        }
    }
}

impl Staging {
    pub fn new(destination: &Path) -> Result<Self> {
        // Fail early if a ledger could not be written there.
        Replace::Anything.check(&ledger_path(destination, "ledger"))?;
        remove_abandoned(destination);

        let missing = destination
            .ancestors()
            .take_while(|path| !path.exists() && !path.as_os_str().is_empty());
        let new_folders = NewFolders(missing.map(Path::to_owned).collect());
        let failed = |cause| Error::io(destination, "write to it", &cause);
        fs::create_dir_all(destination).map_err(failed)?;
        let temporary = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .tempdir_in(destination)
            .map_err(failed)?;

        Ok(Self {
            destination: destination.into(),
            temporary,
            names: BTreeSet::new(),
            _new_folders: new_folders,
        })
    }

    /// Returns a folder for files that are needed only during the export.
    pub fn scratch_folder(&self) -> &Path {
        self.temporary.path()
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Starts a file that will be written piece by piece.
    pub fn create(&mut self, name: &str) -> Result<StagedFile> {
        let path = self.temporary.path().join(name);
        let final_path = self.destination.join(name);
        let file = create_parent(&path)
            .and_then(|()| File::create(&path))
            .map_err(|cause| Error::io(&final_path, "write it", &cause))?;

        self.names.insert(name.into());
        Ok(StagedFile {
            writer: BufWriter::new(file),
            final_path,
        })
    }

    /// Adds a whole file.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut file = self.create(name)?;
        file.write(|writer| writer.write_all(bytes))?;
        file.close()
    }

    /// Adds an image to `textures/`, unless it is there already, and returns its path.
    pub fn add_texture(&mut self, image: &NamedImage) -> Result<String> {
        let file = texture_file(&image.name);
        if !self.has(&file) {
            self.add(&file, &picture::encode(&image.pixels)?)?;
        }
        Ok(file)
    }

    /// Moves the files into the destination. They supersede the earlier exports whose ledgers'
    /// names start with `ledger_prefix`.
    pub fn commit(self, ledger_prefix: &str, replace: Replace) -> Result<FolderChanges> {
        let failed = |cause| Error::io(&self.destination, "write to it", &cause);
        let ledger = Ledger::new(ledger_prefix, self.hash_files().map_err(failed)?);
        let earlier = Ledger::read_all(&self.destination);
        let changed = self.changed_files(&ledger, &earlier, replace)?;
        let broken_formats =
            self.formats_broken_by(&changed, ledger.format(), &earlier, replace)?;
        let (superseded, others): (Vec<_>, Vec<_>) = earlier.into_iter().partition(|old| {
            old.name.starts_with(ledger_prefix) || broken_formats.contains(old.format())
        });
        let stale = self.stale_files(&superseded, &others);

        // Write the ledger first, so that an interrupted export's files are still recognised later.
        ledger.write(&self.destination).map_err(failed)?;
        for name in &changed {
            self.move_into_place(name).map_err(failed)?;
        }
        for path in &stale {
            remove_with_empty_parent(path).map_err(failed)?;
        }
        for old in superseded.iter().filter(|old| old.name != ledger.name) {
            old.remove(&self.destination).map_err(failed)?;
        }

        Ok(FolderChanges {
            files: self
                .names
                .iter()
                .map(|name| self.destination.join(name))
                .collect(),
            rewritten: changed.len(),
            removed: stale.len(),
        })
    }

    fn hash_files(&self) -> io::Result<Vec<LedgerEntry>> {
        let mut entries = Vec::new();
        for name in &self.names {
            let hash = hash_file(&self.temporary.path().join(name))?;
            entries.push(LedgerEntry {
                hash,
                file: name.clone(),
            });
        }
        Ok(entries)
    }

    /// Returns the staged files that differ from the destination's. Fails if `replace` forbids
    /// overwriting a file, though an earlier export's unedited file may always be overwritten.
    fn changed_files<'a>(
        &self,
        staged: &'a Ledger,
        earlier: &[Ledger],
        replace: Replace,
    ) -> Result<Vec<&'a str>> {
        let mut changed = Vec::new();
        for entry in &staged.entries {
            let path = self.destination.join(&entry.file);
            let present_hash = hash_if_present(&path);
            if present_hash.as_ref() == Some(&entry.hash) {
                continue;
            }

            let was_exported = earlier
                .iter()
                .flat_map(|ledger| &ledger.entries)
                .any(|old| old.file == entry.file && Some(&old.hash) == present_hash.as_ref());
            // An edited file still has the stamp, which would let it be replaced.
            let was_edited = !was_exported
                && present_hash.is_some()
                && earlier.iter().any(|ledger| ledger.lists(&entry.file));
            if was_edited && replace != Replace::Anything {
                return Err(Error::WouldReplace {
                    path,
                    what: "a file that was edited after its export",
                });
            }
            let permission = if was_exported {
                Replace::Anything
            } else {
                replace
            };
            permission.check(&path)?;
            changed.push(entry.file.as_str());
        }
        Ok(changed)
    }

    /// Returns the other formats whose exports in the destination would lose a file to this one.
    /// Half an export is worse than none, so they must go whole, and that needs `Replace::Anything`.
    fn formats_broken_by(
        &self,
        changed: &[&str],
        format: &str,
        earlier: &[Ledger],
        replace: Replace,
    ) -> Result<BTreeSet<String>> {
        let layout_path = self.destination.join(Layout::FILE);
        if changed.contains(&Layout::FILE) && Folder(self.destination.clone()).has(WORLD_FILE) {
            return Err(Error::invalid(
                layout_path.display(),
                "is part of a built world; export to another folder",
            ));
        }

        let mut formats = BTreeSet::new();
        for other in earlier.iter().filter(|other| other.format() != format) {
            // Every format that has a layout has the same one.
            let is_lost = |file: &&str| {
                *file != Layout::FILE && other.lists(file) && self.destination.join(file).exists()
            };
            if changed.iter().any(is_lost) {
                formats.insert(other.format().to_owned());
            }
        }
        if !formats.is_empty() && replace != Replace::Anything {
            return Err(Error::WouldReplace {
                path: self.destination.clone(),
                what: "an export for another engine",
            });
        }
        Ok(formats)
    }

    /// Returns the files of superseded exports that no export lists any longer, and that nobody has
    /// edited.
    fn stale_files(&self, superseded: &[Ledger], others: &[Ledger]) -> BTreeSet<PathBuf> {
        let is_wanted =
            |file: &str| self.has(file) || others.iter().any(|ledger| ledger.lists(file));
        superseded
            .iter()
            .flat_map(|ledger| &ledger.entries)
            .filter(|entry| !is_wanted(&entry.file) && entry.matches_file_in(&self.destination))
            .map(|entry| self.destination.join(&entry.file))
            // A project may have been saved here since, and have taken the file in.
            .filter(|path| Replace::Anything.check(path).is_ok())
            .collect()
    }

    fn move_into_place(&self, name: &str) -> io::Result<()> {
        let path = self.destination.join(name);
        create_parent(&path)?;
        fs::rename(self.temporary.path().join(name), path)
    }
}

/// A staged file that is open for writing.
pub struct StagedFile {
    writer: BufWriter<File>,
    /// The file's final path, for error messages.
    final_path: PathBuf,
}

impl StagedFile {
    /// Runs `write`, and names this file in its error.
    pub fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<()> {
        write(&mut self.writer).map_err(|cause| Error::io(&self.final_path, "write it", &cause))
    }

    pub fn close(mut self) -> Result<()> {
        self.write(BufWriter::flush)
    }
}

fn create_parent(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(parent) => fs::create_dir_all(parent),
        None => Ok(()),
    }
}

fn remove_with_empty_parent(path: &Path) -> io::Result<()> {
    fs::remove_file(path)?;
    if let Some(parent) = path.parent() {
        // This fails, as it should, if anything else is in the folder.
        _ = fs::remove_dir(parent);
    }
    Ok(())
}

/// Removes the temporary folders of exports that were killed.
fn remove_abandoned(destination: &Path) {
    let Ok(entries) = fs::read_dir(destination) else {
        return;
    };
    for entry in entries.flatten() {
        let is_temporary = entry
            .file_name()
            .to_string_lossy()
            .starts_with(TEMPORARY_PREFIX);
        if is_temporary && age_s(&entry).is_some_and(|age_s| age_s > ABANDONED_AFTER_S) {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}

fn age_s(entry: &DirEntry) -> Option<u64> {
    let modified = entry.metadata().ok()?.modified().ok()?;
    Some(modified.elapsed().ok()?.as_secs())
}
