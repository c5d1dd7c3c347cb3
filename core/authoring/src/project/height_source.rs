//! The files of an imported height map: one file, perhaps with sidecars such as its `.prj`, or a folder of tiles.

use super::SourceFile;
use crate::import::{
    Heights, NamedBytes, ReadOptions, may_belong_to_height_map, read_height_files, sidecar_names,
};
use std::fs;
use std::path::{Path, PathBuf};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::find_ignoring_case;

const IMPORTS_FOLDER: &str = "imports";
/// A folder of tiles is stored as `imports/tiles/NAME`.
const TILES_FOLDER: &str = "imports/tiles/";

/// A height map's files, untouched.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HeightSource {
    pub file: SourceFile,
    /// The other tiles, and any sidecars.
    pub companions: Vec<SourceFile>,
}

impl HeightSource {
    /// Copies a file or a folder of tiles from disk without decoding it, and gives its files names
    /// in the project's `imports` folder.
    pub fn import(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Self::import_folder(path);
        }
        let file = SourceFile::import(path, IMPORTS_FOLDER)?;

        let mut companions = Vec::new();
        for name in sidecar_names(&path.file_name().unwrap_or_default().to_string_lossy()) {
            let exact = path.with_file_name(name);
            let found = if exact.is_file() {
                Some(exact)
            } else {
                find_ignoring_case(&exact)
            };
            if let Some(sidecar) = found.filter(|sidecar| sidecar != path) {
                companions.push(SourceFile::import(&sidecar, IMPORTS_FOLDER)?);
            }
        }
        Ok(Self { file, companions })
    }

    fn import_folder(folder: &Path) -> Result<Self> {
        let real_folder = folder.canonicalize().unwrap_or(folder.into());
        let stored_folder = format!("{TILES_FOLDER}{}", SourceFile::portable_name(&real_folder));
        let mut files = Vec::new();
        for path in Self::files_in(folder)? {
            files.push(SourceFile::import(&path, &stored_folder)?);
        }
        if files.is_empty() {
            return Err(Error::invalid(
                folder.display(),
                "is a folder with no height map in it",
            ));
        }
        Ok(Self {
            file: files.remove(0),
            companions: files,
        })
    }

    /// Lists the files in a folder that may be parts of a height map, sorted.
    pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
        let entries = fs::read_dir(folder).map_err(|cause| Error::io(folder, "list it", &cause))?;
        let mut paths = Vec::new();
        for entry in entries.flatten() {
            if entry.path().is_file()
                && may_belong_to_height_map(&entry.file_name().to_string_lossy())
            {
                paths.push(entry.path());
            }
        }
        paths.sort();
        Ok(paths)
    }

    /// Returns the name of the file, or of the folder of tiles.
    pub fn name(&self) -> &str {
        let in_tiles = self.file.name.strip_prefix(TILES_FOLDER);
        match in_tiles.and_then(|path| path.split_once('/')) {
            Some((folder, _)) => folder,
            None => self.file.short_name(),
        }
    }

    /// Decodes the files. Error messages refer to them as `shown_name`.
    pub fn read(&self, shown_name: &str, options: ReadOptions) -> Result<Heights> {
        let files = self.files().map(|file| NamedBytes {
            name: file.short_name(),
            bytes: &file.bytes,
        });
        read_height_files(shown_name, &Vec::from_iter(files), options)
    }

    /// Hashes the files' contents.
    pub(super) fn checksum(&self) -> Key {
        self.files()
            .fold(Key::default(), |key, file| key.bytes(&file.bytes))
    }

    fn files(&self) -> impl Iterator<Item = &SourceFile> {
        [&self.file].into_iter().chain(&self.companions)
    }
}
