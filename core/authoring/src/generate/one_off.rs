//! Entry points for callers that generate only once, and so need no [`Pipeline`] to cache the
//! steps.

use super::cache::ByAddress;
use super::environment::EnvironmentSteps;
use super::land::Land;
use super::land_steps::LandSteps;
use super::pipeline::Pipeline;
use super::progress::Progress;
use super::{terrain, towns};
use crate::project::{BaseCache, BaseLand, Project};
use crate::store::Replace;
use std::path::Path;
use std::sync::Arc;
use worldloom_runtime::error::Result;
use worldloom_runtime::world::{Plane, World, assemble};

const NEVER_CANCEL: Progress<'static> = &|_step| true;

/// Generates the world that `worldloom build` would write. The same project always gives the same
/// world.
pub fn world(project: &Project) -> Result<World> {
    let generated = Pipeline::default().generate(project, NEVER_CANCEL)?;
    // The pipeline has been dropped, so the world is normally unshared and needs no copy.
    match Arc::try_unwrap(generated.world) {
        Ok(world) => Ok(world),
        Err(shared) => assemble(shared.parts.clone(), Some(&shared)),
    }
}

/// Returns the eroded base terrain, and the sculpted land with its water, before anything is built.
pub fn bare_land(project: &Project) -> Result<(Arc<BaseLand>, Arc<Land>)> {
    let mut steps = LandSteps::default();
    let base = steps.base_terrain(project, NEVER_CANCEL)?;
    let shaped_base = steps.shaped_base(project, &base);
    let land = steps.land(project, &project.read_catalogue()?, &shaped_base);
    Ok((base, land.0))
}

/// Returns the density of each resource before the designer's paint, on land from [`bare_land`].
pub fn natural_resources(
    project: &Project,
    base: &Arc<BaseLand>,
    land: &Arc<Land>,
) -> Result<Vec<Plane>> {
    let land = ByAddress(land.clone());
    let environment =
        EnvironmentSteps::default().run(project, &project.read_catalogue()?, base, &land);
    Ok(environment.natural_resources.to_vec())
}

/// Moves each community whose centre cannot hold a town to a suitable position nearby. This
/// generates the terrain, and caches it in the project. On failure, nothing changes.
pub fn settle_communities(project: &mut Project) {
    if let Ok((base, land)) = bare_land(project) {
        towns::move_unfit_centres(&land, &mut project.communities);
        project.base_cache = BaseCache(Some(base));
    }
}

/// Writes a project, first eroding its base terrain if the stored one is out of date.
///
/// Fails if the folder holds another project, unless `replace` allows anything to be replaced.
pub fn save_project(project: &Project, path: &Path, replace: Replace) -> Result<()> {
    // There is nothing to erode if the project saves no terrain, or its terrain is up to date.
    if !project.keeps_land() || project.cached_base().is_some() {
        return project.write(path, replace);
    }

    let never_cancel = || true;
    let base = terrain::eroded_base(project, &never_cancel)?;
    let refreshed = Project {
        base_cache: BaseCache(Some(base.into())),
        ..project.clone()
    };
    refreshed.write(path, replace)
}
