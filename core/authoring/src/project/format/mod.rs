//! How a project is stored: a folder with `project.xml`, and the files that it refers to.
//!
//! `read` and `write` handle the whole of `project.xml`, and delegate each kind of element to a
//! module of its own. `open` and `save` deal with the folder on disk. Released projects must always
//! open, so no name or meaning here may change without a new version of the format.

mod breeding;
mod community;
mod difference;
mod files;
mod floor_plan;
mod frozen_town;
mod gameplay;
mod height_map;
mod image;
mod interiors;
mod kept_towns;
mod kit;
mod landform;
mod layers;
mod limits;
mod line;
mod open;
mod overrides;
mod piece;
mod prefab;
mod read;
mod records;
mod save;
mod settings;
mod style;
mod terrarium;
mod town_design;
mod tracing;
mod values;
mod version_1;
mod views;
mod write;

pub use crate::store::PROJECT_FILE;
pub use difference::{Differences, SettingDifference};
pub use open::PartialProject;
pub use values::is_valid_id;

use super::{Project, Style};
use crate::breed::PartKit;
use crate::store::Replace;
use std::path::Path;
use worldloom_runtime::catalogue::Catalogue;
use worldloom_runtime::error::{Error, Result, suggest};
use worldloom_runtime::geometry::Key;

const PROJECT_VERSION: u32 = 2;

/// A kit of parts, and where its file is in [`Project::part_kits`].
pub struct FoundPartKit {
    pub index: usize,
    pub kit: PartKit,
}

/// Reading and writing a project's files.
impl Project {
    /// Opens a project's folder, or its `project.xml`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        open::open(path.as_ref())
    }

    /// Opens the valid parts of a project, and lists every error in its files.
    pub fn open_partially(path: &Path) -> PartialProject {
        open::open_partially(path)
    }

    /// Reads a `project.xml` that lists no files, and gives it the built-in styles and generators.
    pub(crate) fn with_built_in_files(name: &str, xml: &str) -> Result<Self> {
        open::with_built_in_files(name, xml)
    }

    /// Writes the project's files into a folder, atomically. The base terrain is included only if
    /// it is already cached: `generate::save_project` generates it first.
    pub fn write(&self, path: &Path, replace: Replace) -> Result<()> {
        save::save(self, path, replace)
    }

    /// Hashes the files in a project's folder that only Worldloom writes, to detect changes by
    /// another program. Returns `None` if the folder holds no project.
    pub fn fingerprint_on_disk(path: &Path) -> Option<Key> {
        save::fingerprint(path)
    }

    /// Lists the differences between two projects, as they would be saved.
    pub fn compare(&self, other: &Self) -> Result<Differences> {
        difference::compare(self, other)
    }

    /// Parses the project's catalogue.
    pub fn read_catalogue(&self) -> Result<Catalogue> {
        Catalogue::read(&self.catalogue.document()?.root)
    }

    /// Parses the project's style files.
    pub fn read_styles(&self) -> Result<Vec<Style>> {
        self.styles.iter().map(style::read).collect()
    }

    /// Parses the project's kits of parts.
    pub fn read_part_kits(&self) -> Result<Vec<PartKit>> {
        self.part_kits
            .iter()
            .map(|file| PartKit::read(&file.document()?.root))
            .collect()
    }

    /// Parses the kit of parts with this name, ignoring case.
    pub fn find_part_kit(&self, name: &str) -> Result<FoundPartKit> {
        let mut kits = self.read_part_kits()?;
        let Some(index) = kits
            .iter()
            .position(|kit| kit.name.eq_ignore_ascii_case(name))
        else {
            let suggestion = suggest(name, kits.iter().map(|kit| &kit.name));
            return Err(Error::invalid(
                name,
                format!("there is no such kit of parts{suggestion}"),
            ));
        };
        let kit = kits.swap_remove(index);
        Ok(FoundPartKit { index, kit })
    }
}
