//! Opens the path given to a command or to the editor: an editable project, a built world (the
//! output that a game loads), or the name of a preset.

use std::path::{Path, PathBuf};
use worldloom_authoring::Project;
use worldloom_authoring::project::PROJECT_FILE;
use worldloom_presets::WORLDS;
use worldloom_runtime::error::suggest;
use worldloom_runtime::world::{Folder, PACK_FILE, WORLD_FILE, pack_at, read_file};
use worldloom_runtime::xml::Document;
use worldloom_runtime::{Error, Result};

/// A project that was read from disk, or made from a preset.
pub struct OpenedProject {
    pub project: Project,
    /// The folder to save to. `None` for a preset, or for a project file not named `project.xml`.
    pub folder: Option<Folder>,
}

/// Where a world comes from: a project to generate, or a world that is already built.
pub enum Source {
    Project(Box<OpenedProject>),
    /// The folder of a built world, which has not been read yet.
    Built(Folder),
    /// The same in one file.
    Packed(PathBuf),
}

impl Source {
    /// Opens `path`. If it holds no world or project, it is taken as a preset's name.
    pub fn open(path: &Path) -> Result<Self> {
        let folder = Folder::of(path);
        if let Some(file) = pack_at(path).filter(|file| file == path || !folder.has(PROJECT_FILE)) {
            return Ok(Self::Packed(file));
        }
        if is_built_world(path, &folder) {
            return Ok(Self::Built(folder));
        }

        let opened = if path.is_file() || folder.has(PROJECT_FILE) {
            // A copy under another name must not be saved over the project.xml beside it.
            let is_copy = path.is_file() && !path.ends_with(PROJECT_FILE);
            OpenedProject {
                project: Project::open(path)?,
                folder: if is_copy { None } else { Some(folder) },
            }
        } else {
            OpenedProject {
                project: Project::preset(&path.to_string_lossy()).map_err(|_| not_found(path))?,
                folder: None,
            }
        };
        Ok(Self::Project(opened.into()))
    }
}

/// Opens a project or a preset, and refuses a built world.
pub fn open_project(path: &Path) -> Result<OpenedProject> {
    match Source::open(path)? {
        Source::Project(opened) => Ok(*opened),
        Source::Built(_) | Source::Packed(_) => Err(Error::invalid(
            path.display(),
            "is a built world; give the project that it was built from",
        )),
    }
}

/// Returns whether `path` is a built world. A file is identified by its root element, and a folder
/// that holds both a world and a project counts as a project.
fn is_built_world(path: &Path, folder: &Folder) -> bool {
    if path.is_file() {
        let bytes = read_file(path).unwrap_or_default();
        Document::from_bytes(&path.to_string_lossy(), &bytes)
            .is_ok_and(|document| document.root.name == "World")
    } else {
        !folder.has(PROJECT_FILE) && folder.has(WORLD_FILE)
    }
}

fn not_found(path: &Path) -> Error {
    let name = path.to_string_lossy();
    if path.is_dir() {
        return Error::invalid(
            &name,
            format!("holds neither a {PROJECT_FILE} nor a {WORLD_FILE} nor a {PACK_FILE}"),
        );
    }
    let suggestion = suggest(&name, WORLDS.iter().map(|preset| preset.name));
    Error::invalid(
        &name,
        format!("there is no such folder, file or preset{suggestion}"),
    )
}
