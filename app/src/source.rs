//! What a command or the editor is pointed at: a project, a built world, or a preset's name.

use std::path::Path;
use worldloom_authoring::Project;
use worldloom_authoring::project::PROJECT_FILE;
use worldloom_runtime::error::suggest;
use worldloom_runtime::world::{Folder, WORLD_FILE};
use worldloom_runtime::xml::Document;
use worldloom_runtime::{Error, Result};

pub enum Source {
    /// With the folder that it is saved in, if it has one.
    Project(Box<Project>, Option<Folder>),
    Built(Folder),
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let (folder, name) = (Folder::of(path), path.to_string_lossy());
        let is_world_file = || {
            let bytes = worldloom_runtime::world::read_file(path).unwrap_or_default();
            Document::from_bytes(&name, &bytes).is_ok_and(|document| document.root.name == "World")
        };
        if path.is_file() && is_world_file()
            || !path.is_file() && !folder.has(PROJECT_FILE) && folder.has(WORLD_FILE)
        {
            return Ok(Self::Built(folder));
        }
        if path.is_file() || folder.has(PROJECT_FILE) {
            // A copy under another name must not be saved over the project.xml beside it.
            let is_copy = path.is_file() && !path.ends_with(PROJECT_FILE);
            return Ok(Self::Project(
                Project::open(path)?.into(),
                (!is_copy).then_some(folder),
            ));
        }
        Project::preset(&name)
            .map(|project| Self::Project(project.into(), None))
            .map_err(|_| {
                if path.is_dir() {
                    return Error::invalid(
                        &name,
                        format!("holds neither a {PROJECT_FILE} nor a {WORLD_FILE}"),
                    );
                }
                let nearest = suggest(
                    &name,
                    worldloom_presets::WORLDS.iter().map(|preset| preset.name),
                );
                Error::invalid(
                    &name,
                    format!("there is no such folder, file or preset{nearest}"),
                )
            })
    }

    pub fn open_project(path: &Path) -> Result<(Project, Option<Folder>)> {
        match Self::open(path)? {
            Self::Project(project, folder) => Ok((*project, folder)),
            Self::Built(_) => Err(Error::invalid(
                path.display(),
                "is a built world; give the project that it was built from",
            )),
        }
    }
}
