//! Gets the world that a command works on, by generating a project or by opening a built world.

use crate::source::{OpenedProject, Source};
use rayon::prelude::*;
use std::path::Path;
use std::sync::Arc;
use worldloom_authoring::generate::{Generated, Pipeline, townless_warning};
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::{mismatched_files, plants, with_plants_as_batches};
use worldloom_runtime::{Inflater, Result, World};

/// A world whose every instance (a placed building, tree and so on) has been meshed without error,
/// at every level of detail.
pub struct LoadedWorld {
    pub world: Arc<World>,
    /// The warnings from generating the world. A built world has none.
    pub warnings: Vec<String>,
}

/// Loads a project, a built world or a preset.
pub fn load_world(path: &Path) -> Result<LoadedWorld> {
    match Source::open(path)? {
        Source::Project(opened) => {
            let generated = generate(&opened)?;
            Ok(LoadedWorld {
                warnings: generated.warning_texts(),
                world: generated.world,
            })
        }
        Source::Built(folder) => {
            let world = World::open(&folder.0)?;
            if let Some(error) = mismatched_files(&world).into_iter().next() {
                return Err(folder.locate(error));
            }
            checked(world)
        }
        Source::Packed(file) => checked(World::open(file)?),
    }
}

fn checked(world: World) -> Result<LoadedWorld> {
    run_every_instance(&world)?;
    Ok(LoadedWorld {
        world: world.into(),
        warnings: Vec::new(),
    })
}

/// Generates a project's world, and checks that every instance can be meshed. The problems that the
/// editor would show in its panels are added to the warnings.
pub fn generate(opened: &OpenedProject) -> Result<Generated> {
    let OpenedProject { project, folder } = opened;
    let never_cancel = |_| true;
    let mut generated = Pipeline::default()
        .generate(project, &never_cancel)
        .map_err(|error| match folder {
            Some(folder) => folder.locate(error),
            None => error,
        })?;
    run_every_instance(&generated.world)?;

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
fn run_every_instance(world: &World) -> Result<()> {
    let specimens = plants::pack(world, &plants::specimens(world)).into_iter();
    let world = &with_plants_as_batches(world, specimens.map(Arc::new).collect())?;
    (0..world.batch_count())
        .into_par_iter()
        .map(|batch| run_batch(world, batch))
        .find_first(Result::is_err)
        .unwrap_or(Ok(()))
}

fn run_batch(world: &World, batch: usize) -> Result<()> {
    for level in 0..world.level_count() {
        // The `()` sink discards the geometry.
        Inflater::default().run(world, batch, Level::Detail(level), &mut ())?;
    }
    Ok(())
}
