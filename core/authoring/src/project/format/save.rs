//! Saves a project into a folder, removes the files that it no longer uses, and hashes the saved
//! files to detect changes by other programs.

use super::{PROJECT_FILE, PROJECT_VERSION, write};
use crate::project::Project;
use crate::store::{Replace, file_names, write_folder};
use std::fs;
use std::path::Path;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::Folder;
use worldloom_runtime::xml::Document;

/// The folders whose files only Worldloom writes. Users also write styles and generators, so those
/// are never deleted.
const MANAGED_FOLDERS: [&str; 3] = ["layers/", "imports/", "towns/"];

/// Writes a project's files atomically, then deletes the managed files that it no longer uses.
pub(super) fn save(project: &Project, path: &Path, replace: Replace) -> Result<()> {
    let folder = Folder(path.to_owned());
    folder.refuse_newer_format(PROJECT_FILE, "Project", PROJECT_VERSION)?;
    if replace != Replace::Anything && folder.has(PROJECT_FILE) {
        return Err(Error::WouldReplace {
            path: path.to_owned(),
            what: "a project",
        });
    }

    let files = write::project_files(project)?;
    let old_names = managed_files(&folder);
    write_folder(path, &files, replace)?;

    // Names that differ only in case are one file on some systems.
    let new_names: Vec<String> = files.iter().map(|file| file.name.to_lowercase()).collect();
    for old_name in old_names {
        if !new_names.contains(&old_name.to_lowercase())
            && let Ok(stale_path) = folder.path_of(&old_name)
        {
            // The save is complete already: a file that cannot be removed is merely unused.
            _ = fs::remove_file(stale_path);
        }
    }
    Ok(())
}

/// Returns a hash of `project.xml` and of the managed files that it names.
pub(super) fn fingerprint(path: &Path) -> Option<Key> {
    let folder = Folder(path.to_owned());
    let mut key = Key::default().bytes(&folder.read(PROJECT_FILE).ok()?);
    for name in managed_files(&folder) {
        if let Ok(bytes) = folder.read(&name) {
            key = key.bytes(&bytes);
        }
    }
    Some(key)
}

/// Returns the files in the managed folders that the `project.xml` on disk names.
fn managed_files(folder: &Folder) -> Vec<String> {
    let Ok(xml) = folder.read(PROJECT_FILE) else {
        return Vec::new();
    };
    let Ok(document) = Document::from_bytes(PROJECT_FILE, &xml) else {
        return Vec::new();
    };

    let names = file_names(&document.root).into_iter();
    names
        .filter(|name| is_managed(name))
        .map(str::to_owned)
        .collect()
}

fn is_managed(name: &str) -> bool {
    Folder::is_safe_name(name)
        && MANAGED_FOLDERS
            .iter()
            .any(|folder| name.starts_with(folder))
}
