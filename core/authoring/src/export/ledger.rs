//! The ledger: a file that an export leaves in its folder, with the name and hash of each file that
//! it wrote.
//!
//! A later export reads it to tell which files it may overwrite, even in formats with no room for a
//! "made by Worldloom" stamp, and which files are stale and can be removed.

use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use worldloom_runtime::STAMP;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::Folder;

/// The sub-folder of an export's folder that holds its ledgers.
const LEDGER_FOLDER: &str = ".worldloom";
const HASH_BLOCK_BYTES: u64 = 1 << 20;

/// The files of one export.
pub struct Ledger {
    /// The name of the ledger's own file.
    pub name: String,
    pub entries: Vec<LedgerEntry>,
}

pub struct LedgerEntry {
    pub hash: String,
    /// Relative to the export's folder.
    pub file: String,
}

impl LedgerEntry {
    /// Returns whether the file in `folder` is still as it was exported.
    pub fn matches_file_in(&self, folder: &Path) -> bool {
        hash_if_present(&folder.join(&self.file)).as_ref() == Some(&self.hash)
    }
}

impl Ledger {
    /// Creates a ledger. Its name includes a hash of its entries, so that writing it never replaces
    /// a different ledger.
    pub fn new(prefix: &str, entries: Vec<LedgerEntry>) -> Self {
        let name = format!(
            "{prefix}{:016x}",
            Key::default().label(&to_text(&entries)).0
        );
        Self { name, entries }
    }

    /// Reads every ledger in `folder`, skipping any that is unreadable.
    pub fn read_all(folder: &Path) -> Vec<Self> {
        let Ok(files) = fs::read_dir(folder.join(LEDGER_FOLDER)) else {
            return Vec::new();
        };
        files
            .flatten()
            .filter_map(|file| Self::read(&file))
            .collect()
    }

    fn read(file: &DirEntry) -> Option<Self> {
        let text = fs::read_to_string(file.path()).ok()?;
        let entries = text
            .lines()
            .filter_map(|line| line.split_once('\t'))
            .filter(|(_, file)| Folder::is_safe_name(file))
            .map(|(hash, file)| LedgerEntry {
                hash: hash.into(),
                file: file.into(),
            })
            .collect();
        Some(Self {
            name: file.file_name().into_string().ok()?,
            entries,
        })
    }

    /// Returns the name of the format that was exported, with which the ledger's name starts.
    pub fn format(&self) -> &str {
        self.name.split('-').next().unwrap_or_default()
    }

    pub fn lists(&self, file: &str) -> bool {
        self.entries.iter().any(|entry| entry.file == file)
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        let path = ledger_path(folder, &self.name);
        if !path.is_file() {
            fs::create_dir_all(folder.join(LEDGER_FOLDER))?;
            fs::write(path, to_text(&self.entries))?;
        }
        Ok(())
    }

    pub fn remove(&self, folder: &Path) -> io::Result<()> {
        fs::remove_file(ledger_path(folder, &self.name))
    }
}

pub fn ledger_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(LEDGER_FOLDER).join(name)
}

fn to_text(entries: &[LedgerEntry]) -> String {
    let mut text = format!("{STAMP}\n");
    for LedgerEntry { hash, file } in entries {
        text += &format!("{hash}\t{file}\n");
    }
    text
}

/// Hashes a file a block at a time, since it may be larger than memory.
pub fn hash_file(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut block = Vec::new();
    let mut key = Key::default();
    while (&mut file).take(HASH_BLOCK_BYTES).read_to_end(&mut block)? > 0 {
        let (words, rest) = block.as_chunks();
        for &word in words {
            key = key.with(u64::from_le_bytes(word));
        }
        key = key.bytes(rest);
        block.clear();
    }
    Ok(format!("{:016x}", key.0))
}

/// Hashes the file at `path`. Returns `None` unless it is a regular, readable file.
pub fn hash_if_present(path: &Path) -> Option<String> {
    if path.is_file() {
        hash_file(path).ok()
    } else {
        None
    }
}
