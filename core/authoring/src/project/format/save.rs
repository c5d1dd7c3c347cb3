//! Saves a project into a folder, removes the files that it no longer uses, and hashes the saved
//! files to detect changes by other programs.

use super::{PROJECT_FILE, PROJECT_VERSION, write};
use crate::project::Project;
use crate::store::{Replace, file_names, write_file, write_folder};
use std::fs;
use std::path::Path;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::{Folder, NamedFile};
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
    if folder.has(PROJECT_FILE) {
        keep_unlisted_files(&folder, &files)?;
    }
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

/// Makes a copy of each file that is about to be overwritten, but is not the saved project's. Someone
/// put it in the folder, and it may be their only copy.
fn keep_unlisted_files(folder: &Folder, files: &[NamedFile]) -> Result<()> {
    let listed = listed_files(folder);
    for NamedFile { name, bytes } in files {
        if name == PROJECT_FILE || listed.contains(name) {
            continue;
        }
        let Some(present) = folder.read(name).ok().filter(|present| present != bytes) else {
            continue;
        };
        let mut copies = (1..).map(|number| format!("{name}.kept-{number}"));
        let copy = copies.find(|copy| !folder.has(copy)).unwrap_or_default();
        write_file(&folder.path_of(&copy)?, &present, Replace::Nothing)?;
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
    let mut names = listed_files(folder);
    names.retain(|name| is_managed(name));
    names
}

/// Returns every file that the `project.xml` on disk names.
fn listed_files(folder: &Folder) -> Vec<String> {
    let Ok(xml) = folder.read(PROJECT_FILE) else {
        return Vec::new();
    };
    let Ok(document) = Document::from_bytes(PROJECT_FILE, &xml) else {
        return Vec::new();
    };

    let names = file_names(&document.root).into_iter();
    names.map(str::to_owned).collect()
}

fn is_managed(name: &str) -> bool {
    Folder::is_safe_name(name)
        && MANAGED_FOLDERS
            .iter()
            .any(|folder| name.starts_with(folder))
}
