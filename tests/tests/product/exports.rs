//! Tests exporting as glTF, OBJ and a map, and which files a repeated export rewrites or removes.

use crate::samples::assert_valid_gltf;
use crate::{Shell, default_world, files_in, island};
use serde_json::{Value, json};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::path::Path;
use worldloom_authoring::export::{
    Encoding, ExportContext, ExportOptions, FolderChanges, find_exporter,
};
use worldloom_authoring::generate::save_project;
use worldloom_authoring::project::TownOverride;
use worldloom_authoring::store::Replace;
use worldloom_authoring::{Project, generate};
use worldloom_runtime::geometry::Bounds;
use worldloom_runtime::world::layout::Town;
use worldloom_runtime::{Error, Result, World};
use worldloom_tests::editor::Driver;
use worldloom_tests::glb::{self, MeshNode};

/// A town name that needs escaping: Godot reads `$col` and `-noimp` in a node's name as import
/// hints.
const AWKWARD_NAME: &str = "Cold$col-noimp";

/// Exports through the library. `progress` cancels the export by returning false.
fn export_with_progress(
    world: &World,
    format: &str,
    options: &ExportOptions,
    folder: &Path,
    progress: &dyn Fn(f32) -> bool,
) -> Result<FolderChanges> {
    let context = ExportContext {
        replace: Replace::Own,
        progress,
        paint_map: |sheet| Ok(sheet.ground.clone()),
    };
    let exporter = find_exporter(format).unwrap();
    Ok(exporter.export(world, options, folder, &context)?.changes)
}

fn export(
    world: &World,
    format: &str,
    options: &ExportOptions,
    folder: &Path,
) -> Result<FolderChanges> {
    export_with_progress(world, format, options, folder, &|_| true)
}

/// Sums the triangles of all categories in the report of `worldloom export`.
fn triangle_total(report: &Value) -> u64 {
    let counts = report["triangles"].as_object().unwrap().values();
    counts.map(|count| count.as_u64().unwrap()).sum()
}

/// Saves a small island as `project`, with one town given the awkward name. Returns that town.
fn save_island_with_renamed_town(shell: &Shell) -> Town {
    let (mut project, mut generate) = island();
    let world = generate(&project).world;
    let mut towns = world.parts.layout.towns.iter();
    let town = towns
        .find(|town| !town.capital && town.buildings.len() > 30)
        .unwrap();

    project.overrides.set_town(TownOverride {
        name: Some(AWKWARD_NAME.into()),
        ..TownOverride::blank(&town.id)
    });
    save_project(&project, &shell.path("project"), Replace::Nothing).unwrap();
    town.clone()
}

fn assert_each_building_has_a_named_node(nodes: &[MeshNode], town: &Town) {
    let safe_name = AWKWARD_NAME.replace('$', "＄");
    for building in &town.buildings {
        let path = format!(
            "{safe_name} ({})/{} ({})",
            town.id, building.function, building.id
        );
        let triangles = glb::named(nodes, &path);
        let mut corners = triangles.iter().flatten();
        assert!(
            corners.any(|corner| corner.distance(building.door.into()) < 2.5),
            "{path}"
        );
    }
}

fn assert_trees_share_meshes(nodes: &[MeshNode]) {
    let trees: Vec<&MeshNode> = nodes
        .iter()
        .filter(|node| node.path.contains("/Broadleaf"))
        .collect();
    let meshes: BTreeSet<usize> = trees.iter().map(|node| node.mesh).collect();
    assert!(trees.len() > 16);
    assert!(meshes.len() <= 8);
}

#[test]
fn a_town_has_named_buildings_shared_trees_and_colliders_and_its_obj_and_map_agree() {
    let shell = Shell::new();
    let town = save_island_with_renamed_town(&shell);
    let export_town = format!("export project --town {} --out out", town.id);

    let gltf_report = shell.json(&format!("{export_town} --to gltf"));
    let nodes = glb::read(&shell.path("out/world.glb"));
    assert_each_building_has_a_named_node(&nodes, &town);
    assert_trees_share_meshes(&nodes);

    let obj_report = shell.json(&format!("{export_town} --to obj"));
    let obj = shell.json("inspect out/world.obj");
    let obj_max: [f32; 3] = serde_json::from_value(obj["bbox_max"].clone()).unwrap();
    let gltf_bounds =
        Bounds::around(nodes.iter().flat_map(|node| node.triangles.concat())).unwrap();
    assert_eq!(triangle_total(&obj_report), triangle_total(&gltf_report));
    assert_eq!(obj["triangles"], triangle_total(&gltf_report));
    assert_eq!(obj["warnings"], json!([]));
    assert!(gltf_bounds.max.distance(obj_max.into()) < 0.01, "{obj}");

    shell.json(&format!("{export_town} --to gltf --colliders"));
    let nodes = glb::read(&shell.path("out/world.glb"));
    let colliders = nodes.iter().filter(|node| node.path.ends_with("-colonly"));
    assert!(colliders.count() > town.buildings.len());

    shell.json(&format!("{export_town} --to map --resolution 2048"));
    let svg = String::from_utf8(shell.read("out/map.svg")).unwrap();
    assert_eq!(
        image::open(shell.path("out/map.png")).unwrap().width(),
        2048
    );
    assert!(svg.matches("<polygon").count() >= town.buildings.len());
    assert!(svg.contains("-noimp</text>"));
}

/// Cancels an export for Unreal halfway, and checks that its progress never decreased.
fn cancel_export_halfway(world: &World, folder: &Path) {
    let last_fraction = Cell::new(0.0);
    let progress = |fraction: f32| {
        let has_risen = last_fraction.replace(fraction) <= fraction;
        has_risen && fraction < 0.5
    };

    let result = export_with_progress(
        world,
        "unreal",
        &ExportOptions::default(),
        folder,
        &progress,
    );

    assert!(matches!(result, Err(Error::Cancelled)));
    assert!(last_fraction.get() >= 0.5);
}

#[test]
fn exporting_again_rewrites_changed_files_removes_stale_ones_and_keeps_the_rest() {
    let shell = Shell::new();
    let (mut project, mut generate) = island();
    project.communities.truncate(1);
    project.communities[0].growth.influence = 20.0;
    let world = generate(&project).world;
    let export_to_out = |world: &World| {
        export(
            world,
            "unreal",
            &ExportOptions::default(),
            &shell.path("out"),
        )
    };

    let first = export_to_out(&world).unwrap();
    assert_eq!(first.rewritten, first.files.len());
    shell.write("out/meshes/mine.glb", "mine");
    assert_eq!(export_to_out(&world).unwrap().rewritten, 0);

    let mut towns = world.parts.layout.towns.iter();
    let deleted_id = &towns.find(|town| !town.capital).unwrap().id;
    project.overrides.set_town(TownOverride {
        is_deleted: true,
        ..TownOverride::blank(deleted_id)
    });
    let second = export_to_out(&generate(&project).world).unwrap();
    // Its four levels, its proxy, and its interiors.
    assert_eq!(second.removed, 6, "{second:?}");
    assert!(
        (3..second.files.len() / 2).contains(&second.rewritten),
        "{second:?}"
    );
    assert!(
        !shell
            .path(&format!("out/meshes/town-{deleted_id}_LOD0.glb"))
            .exists()
    );
    assert_eq!(shell.read("out/meshes/mine.glb"), b"mine");

    // An export changes nothing if it meets a file that the designer edited, or is cancelled.
    shell.write("out/terrain/heights.png", "retouched");
    let before = files_in(&shell.path(""));
    let message = export_to_out(&world).unwrap_err().to_string();
    assert!(message.contains("heights.png"), "{message}");
    cancel_export_halfway(&world, &shell.path("out"));
    cancel_export_halfway(&world, &shell.path("new/folder"));
    assert!(files_in(&shell.path("")) == before);
}

fn largest_town_only(world: &World) -> ExportOptions {
    ExportOptions {
        town: Some(world.parts.layout.largest_town().unwrap().id.clone()),
        ..ExportOptions::default()
    }
}

fn at_level(level: u8) -> ExportOptions {
    ExportOptions {
        level,
        ..ExportOptions::default()
    }
}

#[test]
fn the_estimate_is_near_the_size_that_is_written() {
    let shell = Shell::new();
    let world = default_world();
    let plain = largest_town_only(world);
    let merged = ExportOptions {
        merge: true,
        colliders: true,
        ..plain.clone()
    };
    let packed = ExportOptions {
        encoding: Encoding::Meshopt,
        lightmap_uvs: true,
        ..merged.clone()
    };

    for (format, options) in [
        ("gltf", &plain),
        ("gltf", &merged),
        ("gltf", &packed),
        ("obj", &plain),
        ("godot", &plain),
    ] {
        let estimate = find_exporter(format)
            .unwrap()
            .estimate(world, options)
            .unwrap();
        export(world, format, options, &shell.path(format)).unwrap();

        let files = files_in(&shell.path(format));
        let written_bytes: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
        let ratio = estimate.bytes as f32 / written_bytes as f32;

        assert!((0.7..1.3).contains(&ratio), "{format}: {ratio}");
    }
}

#[test]
fn too_large_a_glb_is_refused_before_anything_is_written() {
    let shell = Shell::new();
    let dome_on_every_window = "
        <Library version='1'>
          <Class name='Heavy'>
            <Method name='Dome'><Dome size='(1, 1, 1)' sides='64' rings='48'/></Method>
          </Class>
          <Aspect name='Domes' class='House, Cottage, Shop'>
            <Stage name='Domes'>
              <After>
                <Pointcut expression='->.Window'><ExtrudeMethod method='Heavy.Dome'/></Pointcut>
              </After>
            </Stage>
          </Aspect>
        </Library>";
    let world = default_world().with_aspect(dome_on_every_window).unwrap();
    let folder = shell.path("large");

    let result = export_with_progress(&world, "gltf", &at_level(0), &folder, &|_| {
        panic!("the export began")
    });

    let message = result.unwrap_err().to_string();
    assert!(message.contains("tiles"), "{message}");
    assert!(!folder.exists());
}

#[test]
fn the_dialog_exports_for_an_engine_with_an_estimate() {
    let shell = Shell::new();
    let mut editor = Driver::start("blank");

    editor.click_each(&["Export…", "Unity"]);
    assert!(editor.shows(" MB"));
    editor.give_folder(&shell.path("out"));

    assert_eq!(shell.read("out/terrain/heights.raw").len(), 2 * 513 * 513);
}

fn assert_exports_valid_gltf(world: &World, options: &ExportOptions) {
    let shell = Shell::new();
    export(world, "gltf", options, &shell.path("out")).unwrap();
    assert_valid_gltf(&shell.path("out/world.glb"));
}

#[test]
#[ignore = "needs the glTF validator"]
fn the_validator_passes_each_presets_largest_town_at_every_level_and_the_whole_default_world() {
    for preset in ["isles", "valley", "highlands", "desert", "continent"] {
        let world = generate::world(&Project::preset(preset).unwrap()).unwrap();
        for level in 0..4 {
            let options = ExportOptions {
                level,
                colliders: level == 2,
                ..largest_town_only(&world)
            };
            assert_exports_valid_gltf(&world, &options);
        }
    }

    assert_exports_valid_gltf(default_world(), &at_level(2));
    let instanced = ExportOptions {
        instancing: true,
        ..at_level(3)
    };
    assert_exports_valid_gltf(default_world(), &instanced);
}
