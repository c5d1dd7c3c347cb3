//! Gets the world that a command works on, by generating a project or by opening a built world.

use super::progress;
use crate::source::{OpenedProject, Source};
use rayon::prelude::*;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use worldloom_authoring::generate::{Generated, Pipeline, townless_warning};
use worldloom_runtime::world::{mismatched_files, plants, with_plants_as_batches};
use worldloom_runtime::{Inflater, Result, World};

pub struct LoadedWorld {
    pub world: Arc<World>,
    /// The warnings from generating the world. A built world has none.
    pub warnings: Vec<String>,
    /// Whether its generators are known to be the built-in ones.
    pub has_built_in_generators: bool,
}

/// Loads a project, a built world or a preset.
pub fn load_world(path: &Path) -> Result<LoadedWorld> {
    let world = match Source::open(path)? {
        Source::Project(opened) => {
            let generated = generate(&opened)?;
            return Ok(LoadedWorld {
                warnings: generated.warning_texts(),
                world: generated.world,
                has_built_in_generators: opened.project.has_built_in_generators(),
            });
        }
        Source::Built(folder) => {
            let world = World::open(&folder.0)?;
            if let Some(error) = mismatched_files(&world).into_iter().next() {
                return Err(folder.locate(error));
            }
            world
        }
        Source::Packed(file) => World::open(file)?,
    };
    Ok(LoadedWorld {
        world: world.into(),
        warnings: Vec::new(),
        has_built_in_generators: false,
    })
}

/// Generates a project's world. The problems that the editor would show in its panels are added to
/// the warnings.
pub fn generate(opened: &OpenedProject) -> Result<Generated> {
    let OpenedProject { project, folder } = opened;
    let mut generated = Pipeline::default()
        .generate(project, &progress::generating)
        .map_err(|error| match folder {
            Some(folder) => folder.locate(error),
            None => error,
        })?;

    generated
        .warnings
        .extend(townless_warning(project, &generated.townless).map(Into::into));
    for edit in &generated.unapplied {
        generated
            .warnings
            .push(format!("the manual change to {} has no effect. {edit}", edit.id).into());
    }
    Ok(generated)
}

/// Runs every instance at every level of detail, so that a generator that exceeds its limits fails
/// here and not in the game. Returns the error of the first failing batch (a group of instances of
/// one generator), whatever the number of threads.
pub fn run_every_instance(world: &World) -> Result<()> {
    let specimens = plants::pack(world, &plants::specimens(world)).into_iter();
    let world = &with_plants_as_batches(world, specimens.map(Arc::new).collect())?;
    let started = AtomicUsize::new(0);
    (0..world.batch_count())
        .into_par_iter()
        .map(|batch| {
            let fraction =
                started.fetch_add(1, Ordering::Relaxed) as f32 / world.batch_count() as f32;
            progress::percent("Trying every instance", fraction);
            Inflater::default().try_batch(world, batch)
        })
        .find_first(Result::is_err)
        .unwrap_or(Ok(()))
}
