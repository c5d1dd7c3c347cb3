//! Puts an export's files into their folder: only those that changed, and none unless all could be made.
//!
//! A ledger in the folder lists what was written, with hashes. It tells Worldloom's files from the designer's where a
//! format has no room for the stamp, and says which have gone stale.

use crate::store::Replace;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::Folder;

const STAGING: &str = ".worldloom-export-";
const LEDGERS: &str = ".worldloom";

pub struct Delivery {
    folder: PathBuf,
    staging: tempfile::TempDir,
    names: BTreeSet<String>,
    _made: MadeFolders,
}

/// Takes them away again if they are left empty.
struct MadeFolders(Vec<PathBuf>);

impl Drop for MadeFolders {
    fn drop(&mut self) {
        self.0.iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Delivered {
    pub files: Vec<PathBuf>,
    pub rewritten: usize,
    pub removed: usize,
}

fn hash_of(path: &Path) -> io::Result<String> {
    let (mut file, mut block, mut key) = (File::open(path)?, Vec::new(), Key::default());
    while (&mut file).take(1 << 20).read_to_end(&mut block)? > 0 {
        let (words, rest) = block.as_chunks();
        key = words
            .iter()
            .fold(key, |key, &word| key.with(u64::from_le_bytes(word)))
            .bytes(rest);
        block.clear();
    }
    Ok(format!("{:016x}", key.0))
}

/// Each ledger's name, with its hashes and file names.
fn ledgers(folder: &Path) -> Vec<(String, Vec<(String, String)>)> {
    let read = |entry: fs::DirEntry| {
        let text = fs::read_to_string(entry.path()).ok()?;
        let lines = text
            .lines()
            .filter_map(|line| line.split_once('\t'))
            .filter(|(_, name)| Folder::is_safe_name(name));
        Some((
            entry.file_name().into_string().ok()?,
            lines
                .map(|(hash, name)| (hash.into(), name.into()))
                .collect(),
        ))
    };
    fs::read_dir(folder.join(LEDGERS))
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(read)
        .collect()
}

impl Delivery {
    pub fn to(folder: &Path) -> Result<Self> {
        Replace::Anything.check(&folder.join(LEDGERS).join("ledger"))?;
        let missing = folder
            .ancestors()
            .take_while(|path| !path.exists() && !path.as_os_str().is_empty());
        let made = MadeFolders(missing.map(Path::to_owned).collect());
        // What a killed export left. A newer one may be another machine's, at work on its tile.
        let is_abandoned = |entry: &fs::DirEntry| {
            let age = entry
                .metadata()
                .and_then(|it| it.modified())
                .ok()
                .and_then(|time| time.elapsed().ok());
            entry.file_name().to_string_lossy().starts_with(STAGING)
                && age.is_some_and(|age| age.as_secs() > 24 * 3600)
        };
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter(is_abandoned)
            .for_each(|it| _ = fs::remove_dir_all(it.path()));
        let staging = fs::create_dir_all(folder)
            .and_then(|()| tempfile::Builder::new().prefix(STAGING).tempdir_in(folder));
        let staging = staging.map_err(|cause| Error::io(folder, "write to it", &cause))?;
        Ok(Self {
            folder: folder.into(),
            staging,
            names: BTreeSet::new(),
            _made: made,
        })
    }

    /// For files that are needed only meanwhile.
    pub fn scratch(&self) -> &Path {
        self.staging.path()
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn create(&mut self, name: &str) -> Result<Stream> {
        let (path, shown) = (self.scratch().join(name), self.folder.join(name));
        let file = fs::create_dir_all(path.parent().unwrap_or(self.scratch()))
            .and_then(|()| File::create(&path));
        self.names.insert(name.into());
        Ok(Stream {
            file: BufWriter::new(file.map_err(|cause| Error::io(&shown, "write it", &cause))?),
            shown,
        })
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.create(name)?.end(|file| file.write_all(bytes))
    }

    /// This export takes the place of those whose ledgers' names start with its own.
    pub fn finish(self, ledger: &str, replace: Replace) -> Result<Delivered> {
        let (folder, failed) = (&self.folder, |cause| {
            Error::io(&self.folder, "write to it", &cause)
        });
        let (earlier, mut changed, mut text) = (
            ledgers(folder),
            Vec::new(),
            format!("{}\n", worldloom_runtime::STAMP),
        );
        for name in &self.names {
            let (path, hash) = (
                folder.join(name),
                hash_of(&self.scratch().join(name)).map_err(failed)?,
            );
            let present = path.is_file().then(|| hash_of(&path).ok()).flatten();
            if present.as_ref() != Some(&hash) {
                let is_own = earlier
                    .iter()
                    .flat_map(|(_, lines)| lines)
                    .any(|line| Some(&line.0) == present.as_ref() && line.1 == *name);
                if is_own { Replace::Anything } else { replace }.check(&path)?;
                changed.push(name);
            }
            text += &format!("{hash}\t{name}\n");
        }
        let (superseded, kept): (Vec<_>, Vec<_>) = earlier
            .iter()
            .partition(|(name, _)| name.starts_with(ledger));
        let is_wanted = |name: &String| {
            self.has(name)
                || kept
                    .iter()
                    .flat_map(|(_, lines)| lines)
                    .any(|line| line.1 == *name)
        };
        let is_stale = |(hash, name): &&(String, String)| {
            !is_wanted(name)
                && folder.join(name).is_file()
                && hash_of(&folder.join(name)).is_ok_and(|now| now == *hash)
        };
        let stale = BTreeSet::from_iter(
            superseded
                .iter()
                .flat_map(|(_, lines)| lines)
                .filter(is_stale)
                .map(|(_, name)| folder.join(name)),
        );
        // Named by its content and written first, so that an export that is cut short still knows all its files.
        let own = format!("{ledger}{:016x}", Key::default().label(&text).0);
        let deliver = || {
            if !folder.join(LEDGERS).join(&own).is_file() {
                fs::create_dir_all(folder.join(LEDGERS))
                    .and_then(|()| fs::write(folder.join(LEDGERS).join(&own), &text))?;
            }
            for name in &changed {
                fs::create_dir_all(folder.join(name).parent().unwrap_or(folder))?;
                fs::rename(self.scratch().join(name), folder.join(name))?;
            }
            for path in &stale {
                fs::remove_file(path)?;
                _ = path.parent().map(fs::remove_dir);
            }
            superseded
                .iter()
                .filter(|(name, _)| *name != own)
                .try_for_each(|(name, _)| fs::remove_file(folder.join(LEDGERS).join(name)))
        };
        deliver().map_err(failed)?;
        Ok(Delivered {
            files: self.names.iter().map(|name| folder.join(name)).collect(),
            rewritten: changed.len(),
            removed: stale.len(),
        })
    }
}

/// A file that is written bit by bit.
pub struct Stream {
    file: BufWriter<File>,
    shown: PathBuf,
}

impl Stream {
    pub fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<()> {
        write(&mut self.file).map_err(|cause| Error::io(&self.shown, "write it", &cause))
    }

    pub fn end(mut self, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<()> {
        self.write(|file| write(file).and_then(|()| file.flush()))
    }
}
