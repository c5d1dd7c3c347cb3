//! A project and a built world as format version 1 wrote them. They are never remade: every release must open them.

use crate::{Shell, files_in};
use std::path::{Path, PathBuf};
use worldloom_authoring::Project;
use worldloom_authoring::store::Replace;
use worldloom_runtime::{Inflater, Mesh, World};

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("fixtures/version-1")
        .join(name)
}

#[test]
fn the_project_opens_whole_and_is_saved_again_unchanged() {
    let (shell, project) = (Shell::new(), Project::open(fixture("project")).unwrap());
    worldloom_authoring::generate::save_project(&project, &shell.path("again"), Replace::Nothing)
        .unwrap();
    let texts = |folder: &Path| {
        files_in(folder).into_iter().map(|(name, bytes)| {
            (
                name.extension()
                    .is_some_and(|it| it != "png")
                    .then_some(bytes),
                name,
            )
        })
    };
    assert!(
        texts(&shell.path("again")).eq(texts(&fixture("project")))
            && Project::open(shell.path("again")).unwrap() == project
    );

    let text = String::from_utf8(shell.read("again/project.xml")).unwrap();
    let features = "HeightMap KeptLand Sculpt GroundPaint GroundTexture DetailTexture ReferencePicture Spring DrySpring Community Line Town Frozen Building \
        Prop Marker Removed Trees Viewing Kit Picture Breeding Kept Gene Resting Generation TerritoryPaint ResourcePaint VegetationPaint ZonePaint Style Generators PartKit";
    features.split(' ').for_each(|name| {
        assert!(
            text.contains(&format!("<{name} ")) || text.contains(&format!("<{name}>")),
            "{name}"
        )
    });

    let (generated, built) = (
        worldloom_authoring::generate::world(&project).unwrap(),
        World::open(fixture("world")).unwrap(),
    );
    let frozen = &project
        .overrides
        .towns
        .iter()
        .find(|town| town.frozen.is_some())
        .unwrap()
        .id;
    assert!(
        project.current_land().is_some()
            && generated.parts.layout.town(frozen) == built.parts.layout.town(frozen)
    );
}

#[test]
fn the_built_world_opens_whole_and_gives_the_same_meshes() {
    let (world, mut inflater, mut mesh) = (
        World::open(fixture("world")).unwrap(),
        Inflater::default(),
        Mesh::default(),
    );
    let instances = world.instances_in([f32::MIN; 2], [f32::MAX; 2]);
    let triangles = [0, 1, 2, 3].map(|level| {
        mesh.clear();
        instances.iter().for_each(|it| {
            inflater
                .inflate_instance(it, level, [0.0; 3], &mut mesh)
                .unwrap()
        });
        mesh.triangle_count()
    });
    assert_eq!(
        (instances.len(), triangles),
        (1054, [872_481, 195_138, 91_031, 30_956])
    );
    for generator in [
        "KitPylon",
        "Shrine",
        "ShrineMonument",
        "LampWall",
        "TimberedHouse",
        "Street",
    ] {
        assert!(
            instances.iter().any(|it| it.generator == generator),
            "{generator}"
        );
    }
    assert!(
        world
            .materials()
            .iter()
            .any(|it| it.texture().is_some_and(|texture| texture.width == 8))
    );
    assert_eq!(
        world.files().unwrap().len(),
        files_in(&fixture("world")).len()
    );
}
