//! The jobs that read and write files for the dialogs, on a worker thread, and their results.

use super::answer::ClosingAction;
use super::dialog::Dialog;
use super::export_form::{ExportChoice, ExportProgress};
use crate::document::generator_preview::generator_glb;
use crate::document::{BackgroundEdit, Recovered, SaveOutcome};
use crate::render::{FrameInputs, Shot, map_picture};
use crate::source::{self, OpenedProject};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Edit, PaintedMap};
use worldloom_authoring::export::ExportContext;
use worldloom_authoring::generate::{self, Pipeline};
use worldloom_authoring::store::{Replace, write_file};
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::picture;
use worldloom_runtime::{Error, Result, World};

/// The result of a job, which the UI thread applies to the open project.
pub enum Outcome {
    Opened {
        project: Box<Project>,
        folder: Option<PathBuf>,
    },
    /// An autosave was read.
    Recovered(Box<Recovered>),
    Saved {
        outcome: SaveOutcome,
        /// The action that was waiting for the save: New, Open or Quit.
        departure: Option<ClosingAction>,
    },
    Exported {
        path: PathBuf,
        /// What the format could not keep, or had to change.
        warnings: Vec<String>,
    },
    /// A photograph's scene was built. Only the UI thread can draw it.
    PhotoPrepared(Box<PreparedPhoto>),
    /// A map was read, and this dialog previews it.
    MapRead(Dialog),
    /// An import edit, and the project that results from it.
    Imported {
        edit: Box<Edit>,
        result: Box<BackgroundEdit>,
    },
    /// There is nothing to report.
    Done,
}

pub fn open_preset(name: &str) -> Result<Outcome> {
    Ok(Outcome::Opened {
        project: Project::preset(name)?.into(),
        folder: None,
    })
}

pub fn open_project(path: &Path) -> Result<Outcome> {
    // Otherwise a mistyped folder would be taken for a preset's name.
    if !path.exists() {
        return Err(Error::invalid(path.display(), "there is no such folder"));
    }
    let OpenedProject { project, folder } = source::open_project(path)?;
    Ok(Outcome::Opened {
        project: project.into(),
        folder: folder.map(|folder| folder.0),
    })
}

pub fn import(edit: Edit, project: Project) -> Result<Outcome> {
    let result = BackgroundEdit::apply(&edit, project)?;
    Ok(Outcome::Imported {
        edit: edit.into(),
        result: result.into(),
    })
}

/// Adds the extension unless the name has it. Any other dot is part of the name.
fn ending_in(path: &Path, extension: &str) -> PathBuf {
    match path.extension() {
        Some(given) if given.eq_ignore_ascii_case(extension) => path.to_owned(),
        _ => path.with_added_extension(extension),
    }
}

pub fn export_painted_map(
    project: &Project,
    map: PaintedMap,
    path: &Path,
    replace: Replace,
) -> Result<Outcome> {
    let path = ending_in(path, "png");
    let world = generate::world(project)?;
    write_file(&path, &map.encode(&world)?, replace)?;
    Ok(Outcome::Exported {
        path,
        warnings: Vec::new(),
    })
}

pub fn export_model(
    project: &Project,
    generator: &str,
    path: &Path,
    replace: Replace,
) -> Result<Outcome> {
    let path = ending_in(path, "glb");
    write_file(&path, &generator_glb(project, generator)?, replace)?;
    Ok(Outcome::Exported {
        path,
        warnings: Vec::new(),
    })
}

pub struct PreparedPhoto {
    pub frame: FrameInputs,
    path: PathBuf,
    replace: Replace,
}

/// `world` is the project's, if that is up to date. With `None` the job generates it.
pub fn prepare_photo(
    project: &Project,
    world: Option<Arc<World>>,
    shot: Shot,
    path: &Path,
    replace: Replace,
) -> Result<Outcome> {
    let path = ending_in(path, "png");
    replace.check(&path)?;
    let world = match world {
        Some(world) => world,
        None => generate::world(project)?.into(),
    };
    let frame = shot.frame(&world)?;
    Ok(Outcome::PhotoPrepared(
        PreparedPhoto {
            frame,
            path,
            replace,
        }
        .into(),
    ))
}

impl PreparedPhoto {
    pub fn write(self, pixels: &Grid<[u8; 3]>) -> Result<Outcome> {
        write_file(&self.path, &picture::encode(pixels)?, self.replace)?;
        Ok(Outcome::Exported {
            path: self.path,
            warnings: Vec::new(),
        })
    }
}

/// An export of the whole world.
pub struct WorldExport {
    pub project: Project,
    /// The generated world, if it is up to date. With `None` the job generates it.
    pub world: Option<Arc<World>>,
    pub choice: ExportChoice,
    pub folder: PathBuf,
    /// Whether existing files may be overwritten.
    pub replace: Replace,
    pub progress: Arc<ExportProgress>,
}

impl WorldExport {
    pub fn run(self) -> Result<Outcome> {
        let progress = &self.progress;
        let world = match self.world {
            Some(world) => world,
            None => {
                Pipeline::default()
                    .generate(&self.project, &|_| progress.report(0.0))?
                    .world
            }
        };
        let context = ExportContext {
            replace: self.replace,
            progress: &|fraction| progress.report(fraction),
            paint_map: map_picture,
        };
        let exported =
            self.choice
                .exporter
                .export(&world, &self.choice.options, &self.folder, &context)?;
        Ok(Outcome::Exported {
            path: self.folder,
            warnings: exported.warnings.into_iter().collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_in_a_name_is_kept() {
        for (typed, saved) in [
            ("dusk 18.30", "dusk 18.30.png"),
            ("dusk", "dusk.png"),
            ("dusk.PNG", "dusk.PNG"),
        ] {
            assert_eq!(ending_in(Path::new(typed), "png"), Path::new(saved));
        }
    }
}
