//! Files that a project holds byte for byte: its styles and generators, and every imported file.

use std::path::Path;
use std::sync::Arc;
use worldloom_runtime::error::Result;
use worldloom_runtime::world::read_file;
use worldloom_runtime::xml::Document;

/// Characters that Windows does not allow in a file's name.
const FORBIDDEN_IN_NAMES: &str = r#"\:*?"<>|"#;

/// A file that the project keeps byte for byte.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceFile {
    /// Its path from the project's folder, written with `/`.
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl SourceFile {
    pub fn of_preset(file: &worldloom_presets::File) -> Self {
        Self {
            name: file.name.to_owned(),
            bytes: file.text.as_bytes().into(),
        }
    }

    /// Copies a file from disk, and gives it a name in `folder`.
    pub(super) fn import(path: &Path, folder: &str) -> Result<Self> {
        let bytes = read_file(path)?;
        let name = Self::portable_name(path);
        Ok(Self {
            name: format!("{folder}/{name}"),
            bytes: bytes.into(),
        })
    }

    /// Returns the last part of a path, without the characters that Windows forbids.
    pub(super) fn portable_name(path: &Path) -> String {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.replace(is_forbidden_in_names, "_")
    }

    /// Returns the file's name, without its folder.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// Parses the file as XML.
    pub fn document(&self) -> Result<Document> {
        Document::from_bytes(&self.name, &self.bytes)
    }
}

fn is_forbidden_in_names(character: char) -> bool {
    character.is_control() || FORBIDDEN_IN_NAMES.contains(character)
}
