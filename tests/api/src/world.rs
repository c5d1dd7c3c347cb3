//! Checks opening a `World`, querying positions and instances, and adding an aspect: XML that
//! modifies the world's mesh generators at load time.

use crate::{first_instance, fixture};
use std::fs;
use worldloom_core::{Inflater, Instance, Mesh, Result, World};

/// The middle of the town of Holcombe.
const HOLCOMBE: [f32; 2] = [1055.0, 1785.0];

const FLAGS_ON_ROOFS: &str = r#"
    <Aspect name="Feast" class="House"><Stage name="Flags"><After>
        <Pointcut expression="->.Roof"><ExtrudeMethod method="Ornaments.Flag"/></Pointcut>
    </After></Stage></Aspect>"#;

pub fn check(world: &World) -> Result<()> {
    check_dimensions(world);
    check_position_queries(world);
    check_instances(world);
    check_from_source(world)?;
    check_aspect(world)
}

fn check_dimensions(world: &World) {
    assert_eq!(world.size_m(), [2560.0, 2560.0]);
    assert_eq!(world.sea_level_m(), 0.0);
    assert_eq!(world.batch_count(), 110);
    assert_eq!(world.level_count(), 4);

    let levels = [200.0, 50.0, 20.0, 1.0].map(|size_px| world.level_for(size_px));
    assert_eq!(levels, [0, 1, 2, 3]);
}

fn check_position_queries(world: &World) {
    assert_eq!(world.ground_height_m(HOLCOMBE), 17.738869);
    assert_eq!(world.ground_colour(HOLCOMBE), [154, 144, 102]);
    assert_eq!(world.community_at(HOLCOMBE), Some(("c1", "Aldermark")));
    assert_eq!(world.community_at([0.0, 0.0]), None);
}

fn check_instances(world: &World) {
    let all = world.instances_in([0.0, 0.0], [2560.0, 2560.0]);
    let west = world.instances_in([0.0, 0.0], [1280.0, 2560.0]);
    let east = world.instances_in([1280.0, 0.0], [2560.0, 2560.0]);
    assert_eq!(all.len(), 4310);
    assert_eq!(west.len() + east.len(), all.len());

    let keep: Instance<'_> = first_instance(world, "TimberedKeep");
    let generator: &str = keep.generator;
    let town: Option<&str> = keep.town;
    let position: [f32; 3] = keep.position;
    let scale: f32 = keep.scale;
    assert_eq!(scale, 1.0);
    let heading: f32 = keep.heading;
    assert_eq!(generator, "TimberedKeep");
    assert_eq!(town, Some("t8-13"));
    assert_eq!(position, [1092.6455, 18.756836, 1671.7959]);
    assert_eq!(heading, 1.4312041);
}

/// Checks that `World::from_source` accepts a closure that borrows mutably.
fn check_from_source(world: &World) -> Result<()> {
    let folder = fixture("eroded-world");
    let mut names: Vec<String> = Vec::new();
    let from_archive = World::from_source(|name| {
        names.push(name.to_owned());
        fs::read(folder.join(name))
    })?;

    assert!(names.iter().any(|name| name == "world.xml"));
    assert_eq!(from_archive.batch_count(), world.batch_count());
    assert!(from_archive.materials() == world.materials());
    Ok(())
}

fn check_aspect(world: &World) -> Result<()> {
    let with_flags = world.with_aspect(FLAGS_ON_ROOFS)?;

    assert_eq!(with_flags.batch_count(), world.batch_count());
    assert!(house_triangles(&with_flags)? > house_triangles(world)?);
    Ok(())
}

fn house_triangles(world: &World) -> Result<usize> {
    let house = first_instance(world, "TimberedHouse");
    let mut mesh = Mesh::default();
    Inflater::default().inflate_instance(&house, 0, house.position, &mut mesh)?;
    Ok(mesh.triangle_count())
}
