//! Tests the exports for Unity, Unreal and Godot, by reading each back with that engine's own axes,
//! units and height encoding.

mod formulas;
mod godot_project;
mod terrain;
mod tiles;

use crate::Shell;
use crate::shell::items;
use crate::worlds::{save_new, world_of};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use serde_json::Value;
use std::fs;
use terrain::Terrain;
use worldloom_authoring::Project;
use worldloom_authoring::store::{Replace, write_folder};
use worldloom_runtime::World;
use worldloom_runtime::world::encode_files;
use worldloom_tests::glb;

const SIZE_M: Vec2 = Vec2::new(1024.0, 768.0);

const MARKER_SCRIPT: &str = r#"[{"do": "add-marker", "type": "spawn", "at": [400, 300]}]"#;

const CM_PER_M: f32 = 100.0;
/// How far a door or a tree may be above or below an engine's terrain.
const MAX_CLEARANCE_M: f32 = 0.5;

/// Builds a world into the folder `world`. It is wider than it is deep and higher in the west, so
/// that a swapped or mirrored axis fails the tests.
pub fn build_asymmetric_world(shell: &Shell) -> World {
    build(shell, &asymmetric_project())
}

/// Does the same, with a spawn marker near the middle.
pub fn build_world_with_marker(shell: &Shell) -> World {
    save_new(&asymmetric_project(), &shell.path("project"));
    shell.write("marker.json", MARKER_SCRIPT);
    shell.json("edit project --script marker.json");
    shell.json("build project --out world");
    World::open(shell.path("world")).unwrap()
}

fn asymmetric_project() -> Project {
    let mut project = Project::preset("valley").unwrap();
    let terrain = &mut project.terrain;
    terrain.width_m = SIZE_M.x;
    terrain.depth_m = SIZE_M.y;
    terrain.samples = 513.0;
    terrain.peak_m = 110.0;
    for community in &mut project.communities {
        community.growth.influence = 24.0;
    }
    project
}

fn build(shell: &Shell, project: &Project) -> World {
    let world = world_of(project);
    assert!(world.parts.ground.cell_m() == Vec2::splat(2.0));
    assert!(world.parts.layout.building_count() > 100);
    write_folder(
        &shell.path("world"),
        &encode_files(&world.parts).unwrap(),
        Replace::Nothing,
    )
    .unwrap();
    world
}

fn numbers<const N: usize>(list: &Value) -> [f32; N] {
    std::array::from_fn(|index| list[index].as_f64().unwrap() as f32)
}

/// Reads an exported file that a manifest names.
fn read(shell: &Shell, name: &Value) -> Vec<u8> {
    shell.read(&format!("out/{}", name.as_str().unwrap()))
}

/// Converts a world position to an engine's axes. Unity's +Z is north. Unreal swaps Y and Z, but
/// these tests swap them back on reading.
fn in_engine(engine: &str, at: Vec3, world_depth_m: f32) -> Vec3 {
    match engine {
        "unity" => at.with_z(world_depth_m - at.z),
        _ => at,
    }
}

#[test]
fn every_door_and_tree_stands_on_each_engines_ground() {
    let shell = Shell::new();
    let world = build_asymmetric_world(&shell);

    for engine in ["unity", "unreal", "godot"] {
        shell.json(&format!("export world --to {engine} --out out"));

        let manifest = shell.read_json("out/manifest.json");
        let terrain = Terrain::of(&shell, engine, &manifest["terrain"]);
        let corners = finest_mesh_corners(&shell, engine, &manifest);
        assert_doors_are_placed(engine, &world, &terrain, &corners);
        assert_trees_are_placed(
            engine,
            &world,
            &terrain,
            &read_trees(&shell, engine, &manifest),
        );
        assert_weights_sum_to_one(&shell, engine, &manifest);
        fs::remove_dir_all(shell.path("out")).unwrap();
    }
    shell.refuses(
        "export world --to unity --resolution 1000 --out out",
        &["--resolution", "1025"],
    );
}

/// Returns the vertices of the most detailed meshes, as the engine imports them.
fn finest_mesh_corners(shell: &Shell, engine: &str, manifest: &Value) -> Vec<Vec3> {
    let mut corners = Vec::new();
    for group in items(&manifest["meshes"]) {
        let file = shell.path("out").join(group["levels"][0].as_str().unwrap());
        for node in glb::read(&file) {
            corners.extend(node.triangles.concat());
        }
    }
    if engine == "unity" {
        // Unity's importer negates X.
        for corner in &mut corners {
            corner.x = -corner.x;
        }
    }
    corners
}

fn assert_doors_are_placed(engine: &str, world: &World, terrain: &Terrain, corners: &[Vec3]) {
    for (index, building) in world.parts.layout.all_buildings().enumerate() {
        let id = &building.id;
        let door = in_engine(engine, building.door.into(), SIZE_M.y);
        let clearance_m = terrain.clearance_m(door);
        // An enterable building's floor is raised over the highest ground under it.
        assert!(
            building.enterable || clearance_m < MAX_CLEARANCE_M,
            "{engine}: {id} by {clearance_m}"
        );

        // Searching the vertices is slow, so only every tenth door is looked for.
        if index.is_multiple_of(10) {
            let has_mesh = corners.iter().any(|corner| corner.distance(door) < 2.0);
            assert!(has_mesh, "{engine}: no mesh at {id}");
        }
    }
}

/// An exported broadleaf tree, in metres with Y up.
struct Tree {
    position: Vec3,
    front: Vec3,
}

fn read_trees(shell: &Shell, engine: &str, manifest: &Value) -> Vec<Tree> {
    let instances: Value = serde_json::from_slice(&read(shell, &manifest["instances"])).unwrap();
    let mut trees = Vec::new();
    for list in items(&instances["lists"]) {
        if !list["asset"].as_str().unwrap().starts_with("Broadleaf") {
            continue;
        }
        for file in items(&list["levels"]) {
            assert!(!read(shell, file).is_empty());
        }
        for transform in items(&list["transforms"]) {
            // A position, a quaternion and a scale.
            let [x, y, z, i, j, k, w, ..] = numbers::<10>(transform);
            let position = Vec3::new(x, y, z);
            let rotation = Quat::from_xyzw(i, j, k, w);
            trees.push(match engine {
                "unreal" => Tree {
                    position: position.xzy() / CM_PER_M,
                    front: (rotation * Vec3::Y).xzy(),
                },
                _ => Tree {
                    position,
                    front: rotation * Vec3::Z,
                },
            });
        }
    }
    trees
}

fn assert_trees_are_placed(engine: &str, world: &World, terrain: &Terrain, trees: &[Tree]) {
    let instances = world.instances_in([0.0; 2], SIZE_M.into());
    let broadleaves = instances
        .iter()
        .filter(|instance| instance.generator == "Broadleaf");
    assert!(trees.len() > 100);
    assert_eq!(trees.len(), broadleaves.count());

    for tree in trees {
        let original = instances
            .iter()
            .find(|instance| {
                in_engine(engine, instance.position.into(), SIZE_M.y).distance(tree.position) < 0.01
            })
            .unwrap();
        let front = Quat::from_rotation_y(original.heading) * Vec3::Z;
        let ahead = in_engine(engine, Vec3::from(original.position) + front, SIZE_M.y);
        assert!(
            ahead.distance(tree.position + tree.front) < 0.02,
            "{engine}"
        );
    }

    // A few trees stand on crags that fall between the engine's samples.
    let off_ground = trees
        .iter()
        .filter(|tree| terrain.clearance_m(tree.position) > MAX_CLEARANCE_M)
        .count();
    assert!(off_ground <= trees.len() / 50, "{engine}: {off_ground}");
}

fn assert_weights_sum_to_one(shell: &Shell, engine: &str, manifest: &Value) {
    let channels = if engine == "unity" { 4 } else { 1 };
    let maps: Vec<_> = items(&manifest["terrain"]["weights"])
        .iter()
        .map(|file| image::load_from_memory(&read(shell, file)).unwrap())
        .collect();

    for pixel in 0..maps[0].as_bytes().len() / channels {
        let weights = maps
            .iter()
            .flat_map(|map| &map.as_bytes()[pixel * channels..][..channels]);
        let sum: u32 = weights.copied().map(u32::from).sum();
        assert_eq!(sum, 255, "{engine}");
    }
}
