//! glTF, OBJ and the map, and what exporting does to a folder.

use crate::samples::assert_valid_gltf;
use crate::{Shell, default_world, files_in};
use serde_json::{Value, json};
use std::cell::Cell;
use worldloom_authoring::Project;
use worldloom_authoring::export::{Engine, Host, Options, Target, estimate, export};
use worldloom_authoring::project::TownOverride;
use worldloom_authoring::store::Replace;
use worldloom_runtime::Error;
use worldloom_tests::editor::Driver;
use worldloom_tests::glb;

fn host(progress: &dyn Fn(f32) -> bool) -> Host<'_> {
    Host {
        replace: Replace::Own,
        progress,
        paint_map: |sheet| Ok(sheet.ground.clone()),
    }
}

fn total(report: &Value) -> usize {
    report["triangles"]
        .as_object()
        .unwrap()
        .values()
        .map(|count| count.as_u64().unwrap() as usize)
        .sum()
}

#[test]
fn a_town_has_named_buildings_shared_trees_and_colliders_and_its_obj_agrees() {
    let (shell, (mut project, mut generate)) = (Shell::new(), crate::island());
    let town = generate(&project)
        .world
        .parts
        .layout
        .towns
        .iter()
        .find(|town| !town.capital && town.buildings.len() > 30)
        .unwrap()
        .clone();
    project.overrides.set_town(TownOverride {
        name: Some("Cold$col-noimp".into()),
        ..TownOverride::of(&town.id)
    });
    worldloom_authoring::generate::save_project(&project, &shell.path("project"), Replace::Nothing)
        .unwrap();
    let run = |more: &str| {
        shell.json(&format!(
            "export project --town {} --out out {more}",
            town.id
        ))
    };
    let (count, drawn) = (
        total(&run("--to gltf")),
        glb::read(&shell.path("out/world.glb")),
    );
    for building in &town.buildings {
        let own = glb::named(
            &drawn,
            &format!(
                "Cold＄col-noimp ({})/{} ({})",
                town.id, building.function, building.id
            ),
        );
        assert!(
            own.as_flattened()
                .iter()
                .any(|corner| corner.distance(building.door.into()) < 2.5)
        );
    }
    let trees = Vec::from_iter(
        drawn
            .iter()
            .filter(|node| node.path.contains("/Broadleaf"))
            .map(|node| node.mesh),
    );
    assert!(trees.len() > 16 && std::collections::BTreeSet::from_iter(trees).len() <= 8);

    assert_eq!(total(&run("--to obj")), count);
    let read = shell.json("inspect out/world.obj");
    let bounds = worldloom_runtime::geometry::Bounds::around(
        drawn.iter().flat_map(|node| node.triangles.concat()),
    )
    .unwrap();
    let read_max: [f32; 3] = serde_json::from_value(read["bbox_max"].clone()).unwrap();
    assert!(
        read["triangles"] == count
            && read["warnings"] == json!([])
            && bounds.max.distance(read_max.into()) < 0.01,
        "{read}"
    );

    run("--to gltf --colliders");
    let solid = glb::read(&shell.path("out/world.glb"));
    assert!(
        solid
            .iter()
            .filter(|node| node.path.ends_with("-colonly"))
            .count()
            > town.buildings.len()
    );
    run("--to map --resolution 2048");
    let (svg, png) = (
        String::from_utf8(shell.read("out/map.svg")).unwrap(),
        image::open(shell.path("out/map.png")).unwrap(),
    );
    assert!(
        png.width() == 2048
            && svg.matches("<polygon").count() >= town.buildings.len()
            && svg.contains("-noimp</text>")
    );
}

#[test]
fn exporting_again_rewrites_what_changed_removes_what_is_stale_and_spares_the_rest() {
    let (shell, (mut project, mut generate)) = (Shell::new(), crate::island());
    project.communities.truncate(1);
    project.communities[0].growth.influence = 20.0;
    let (options, world) = (
        Options::to(Target::Engine(Engine::Unreal)),
        generate(&project).world,
    );
    let again = |world: &_| {
        export(world, &options, &shell.path("out"), &host(&|_| true))
            .map(|(delivered, _)| delivered)
    };
    let first = again(&world).unwrap();
    shell.write("out/meshes/mine.glb", "mine");
    assert_eq!(
        (first.rewritten, again(&world).unwrap().rewritten),
        (first.files.len(), 0)
    );

    let gone = &world
        .parts
        .layout
        .towns
        .iter()
        .find(|town| !town.capital)
        .unwrap()
        .id;
    project.overrides.set_town(TownOverride {
        is_deleted: true,
        ..TownOverride::of(gone)
    });
    let second = again(&generate(&project).world).unwrap();
    assert!(
        second.removed == 4 && (3..second.files.len() / 2).contains(&second.rewritten),
        "{second:?}"
    );
    assert!(
        !shell
            .path(&format!("out/meshes/town-{gone}_LOD0.glb"))
            .exists()
            && shell.read("out/meshes/mine.glb") == b"mine"
    );

    // Neither a stop nor a file of the designer's in the way changes anything.
    shell.write("out/terrain/heights.png", "retouched");
    let (before, last) = (files_in(&shell.path("")), Cell::new(0.0));
    assert!(
        again(&world)
            .unwrap_err()
            .to_string()
            .contains("heights.png")
    );
    let halfway = |share: f32| last.replace(share) <= share && share < 0.5;
    for folder in ["out", "new/folder"] {
        last.set(0.0);
        assert!(
            matches!(
                export(&world, &options, &shell.path(folder), &host(&halfway)),
                Err(Error::Cancelled)
            ) && last.get() >= 0.5
        );
    }
    assert!(files_in(&shell.path("")) == before);
}

#[test]
fn the_estimate_is_near_and_too_large_a_glb_is_refused_beforehand() {
    let (shell, town) = (
        Shell::new(),
        Some(
            default_world()
                .parts
                .layout
                .largest_town()
                .unwrap()
                .id
                .clone(),
        ),
    );
    for target in [Target::Gltf, Target::Obj, Target::Engine(Engine::Godot)] {
        let (options, folder) = (
            Options {
                town: town.clone(),
                ..Options::to(target)
            },
            shell.path(target.name()),
        );
        export(default_world(), &options, &folder, &host(&|_| true)).unwrap();
        let bytes: usize = files_in(&folder).iter().map(|(_, bytes)| bytes.len()).sum();
        let share = estimate(default_world(), &options).unwrap().bytes as f32 / bytes as f32;
        assert!((0.7..1.3).contains(&share), "{target:?}: {share}");
    }
    let domes =
        "<Aspect name='Domes' class='House, Cottage, Shop'><Stage name='Domes'><After><Pointcut expression='->.Window'>
        <ExtrudeMethod method='Heavy.Dome'/></Pointcut></After></Stage></Aspect>";
    let heavy = format!(
        "<Library version='1'><Class name='Heavy'><Method name='Dome'><Dome size='(1, 1, 1)' sides='64' rings='48'/></Method></Class>{domes}</Library>"
    );
    let (world, options) = (
        default_world().with_aspect(&heavy).unwrap(),
        Options {
            level: 0,
            ..Options::to(Target::Gltf)
        },
    );
    let refusal = export(
        &world,
        &options,
        &shell.path("large"),
        &host(&|_| panic!("it began")),
    )
    .unwrap_err()
    .to_string();
    assert!(
        refusal.contains("tiles") && !shell.path("large").exists(),
        "{refusal}"
    );
}

#[test]
fn the_dialog_exports_for_an_engine_with_an_estimate() {
    let (shell, mut editor) = (Shell::new(), Driver::start("blank"));
    ["Export…", "Unity"]
        .into_iter()
        .for_each(|label| editor.click(label));
    assert!(editor.shows(" MB"));
    editor.give_folder(&shell.path("out"));
    assert_eq!(shell.read("out/terrain/heights.raw").len(), 2 * 513 * 513);
}

#[test]
#[ignore = "needs the glTF validator"]
fn the_validator_passes_each_presets_largest_town_at_every_level_and_the_whole_default_world() {
    let shell = Shell::new();
    let check = |world: &_, options: Options| {
        export(world, &options, &shell.path("out"), &host(&|_| true)).unwrap();
        assert_valid_gltf(&shell.path("out/world.glb"));
    };
    for preset in ["isles", "valley", "highlands", "desert", "continent"] {
        let world =
            worldloom_authoring::generate::world(&Project::preset(preset).unwrap()).unwrap();
        let town = Some(world.parts.layout.largest_town().unwrap().id.clone());
        for level in 0..4 {
            check(
                &world,
                Options {
                    level,
                    town: town.clone(),
                    colliders: level == 2,
                    ..Options::to(Target::Gltf)
                },
            );
        }
    }
    check(
        default_world(),
        Options {
            level: 2,
            ..Options::to(Target::Gltf)
        },
    );
    check(
        default_world(),
        Options {
            level: 3,
            instancing: true,
            ..Options::to(Target::Gltf)
        },
    );
}
