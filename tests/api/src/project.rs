//! Checks opening a `Project` and generating its world, which need the feature `authoring`.

use crate::fixture;
use std::path::PathBuf;
use worldloom_core::{Inflater, Mesh, Project, Result, World};

/// `built` is the stored world that was built from the project.
pub fn check(built: &World) -> Result<()> {
    let open: fn(PathBuf) -> Result<Project> = Project::open;
    let generate: fn(&Project) -> Result<World> = Project::generate;

    let project = open(fixture("eroded-project"))?;
    assert!(project == open(fixture("eroded-project/project.xml"))?);
    assert!(project != open(fixture("project"))?);
    assert!(Project::open("no such project").is_err());

    let generated = generate(&project)?;
    assert!(generated.ground_mesh(3) == built.ground_mesh(3));
    assert!(coarsest_mesh(&generated)? == coarsest_mesh(built)?);
    Ok(())
}

/// Builds one mesh of all the world's instances, at the coarsest level of detail.
fn coarsest_mesh(world: &World) -> Result<Mesh> {
    let mut inflater = Inflater::default();
    let mut mesh = Mesh::default();
    for batch in 0..world.batch_count() {
        inflater.inflate(world, batch, world.level_count() - 1, &mut mesh)?;
    }
    Ok(mesh)
}
