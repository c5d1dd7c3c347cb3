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

    for level in 0..built.level_count() {
        assert_same_meshes(&generated, built, level)?;
    }
    Ok(())
}

fn assert_same_meshes(generated: &World, built: &World, level: u8) -> Result<()> {
    let ours = comparable_mesh(generated, level)?;
    let theirs = comparable_mesh(built, level)?;
    assert!(theirs.triangle_count() > 1000);
    assert!(ours.positions == theirs.positions && ours.indices == theirs.indices);
    assert!(ours.normals == theirs.normals && ours.uvs == theirs.uvs);
    for (&our_material, &their_material) in ours.materials.iter().zip(&theirs.materials) {
        let our_colour = generated.materials()[usize::from(our_material)].srgb();
        let their_colour = built.materials()[usize::from(their_material)].srgb();
        assert_eq!(our_colour, their_colour);
    }
    Ok(())
}

/// Builds one mesh of the world's instances. Past level 0 it leaves out the generators that use the
/// kit, for which the stored world has boxes.
fn comparable_mesh(world: &World, level: u8) -> Result<Mesh> {
    let mut inflater = Inflater::default();
    let mut mesh = Mesh::default();
    for instance in world.instances_in([f32::MIN; 2], [f32::MAX; 2]) {
        let generator = instance.generator;
        let uses_kit = generator.starts_with("Kit") || generator.starts_with("Timbered2");
        if level == 0 || !uses_kit {
            inflater.inflate_instance(&instance, level, [0.0; 3], &mut mesh)?;
        }
    }
    Ok(mesh)
}
