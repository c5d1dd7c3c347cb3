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

    // The finest level is compared, since the stored world has boxes for a kit's coarse levels.
    let [ours, theirs] = [finest_mesh(&generated)?, finest_mesh(built)?];
    assert!(ours.positions == theirs.positions && ours.indices == theirs.indices);
    assert!(ours.normals == theirs.normals && ours.uvs == theirs.uvs);
    for (&our_material, &their_material) in ours.materials.iter().zip(&theirs.materials) {
        let our_colour = generated.materials()[usize::from(our_material)].srgb();
        let their_colour = built.materials()[usize::from(their_material)].srgb();
        assert_eq!(our_colour, their_colour);
    }
    Ok(())
}

/// Builds one mesh of all the world's instances, at the finest level of detail.
fn finest_mesh(world: &World) -> Result<Mesh> {
    let mut inflater = Inflater::default();
    let mut mesh = Mesh::default();
    for batch in 0..world.batch_count() {
        inflater.inflate(world, batch, 0, &mut mesh)?;
    }
    Ok(mesh)
}
