//! Entry points for callers that generate once, and so keep no [`Pipeline`] of their own.

use super::land::Land;
use super::pipeline::Pipeline;
use super::{terrain, towns};
use crate::project::{BaseLand, KeptLand, Project};
use crate::store::Replace;
use std::path::Path;
use std::sync::Arc;
use worldloom_runtime::error::Result;
use worldloom_runtime::world::{World, assemble};

/// Generates the world that `worldloom build` would write. The same project always gives the same
/// world.
pub fn world(project: &Project) -> Result<World> {
    let generated = Pipeline::default().generate(project, &|_| true)?;
    match Arc::try_unwrap(generated.world) {
        Ok(world) => Ok(world),
        Err(shared) => assemble(shared.parts.clone(), Some(&shared)),
    }
}

/// The eroded base, and the land as it is before anything is built on it.
pub fn bare_land(project: &Project) -> Result<(Arc<BaseLand>, Arc<Land>)> {
    let mut pipeline = Pipeline::default();
    let base = pipeline.base_terrain(project, &|_| true)?;
    let land = pipeline.land(project, &base);
    Ok((base, land.0))
}

/// Moves each community whose centre is no place for a town to the nearest place that is.
pub fn settle_communities(project: &mut Project) {
    if let Ok((base, land)) = bare_land(project) {
        towns::move_unfit_centres(&land, &mut project.communities);
        project.kept_land = KeptLand(Some(base));
    }
}

/// Writes a project, first eroding its base terrain if the stored one is out of date.
///
/// Another project in the folder is an error, unless anything may be replaced.
pub fn save_project(project: &Project, path: &Path, replace: Replace) -> Result<()> {
    if !project.keeps_land() || project.current_land().is_some() {
        return project.write(path, replace);
    }

    let base = terrain::eroded_base(project, &|| true)?;
    let refreshed = Project {
        kept_land: KeptLand(Some(base.into())),
        ..project.clone()
    };
    refreshed.write(path, replace)
}
