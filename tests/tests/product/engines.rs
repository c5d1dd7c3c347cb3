//! Tests the exports for Unity, Unreal and Godot, by reading each back with that engine's own axes,
//! units and height encoding.

use crate::Shell;
use crate::shell::items;
use crate::worlds::world_of;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;
use worldloom_authoring::Project;
use worldloom_authoring::store::{Replace, write_folder};
use worldloom_runtime::World;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::encode_files;
use worldloom_tests::glb;

const SIZE_M: Vec2 = Vec2::new(1024.0, 768.0);

const CM_PER_M: f32 = 100.0;
/// How far a door or a tree may be above or below an engine's terrain.
const MAX_CLEARANCE_M: f32 = 0.5;

/// Builds a world into the folder `world`. It is wider than it is deep and higher in the west, so
/// that a swapped or mirrored axis fails the tests.
fn build_asymmetric_world(shell: &Shell) -> World {
    let mut project = Project::preset("valley").unwrap();
    let terrain = &mut project.terrain;
    terrain.width_m = SIZE_M.x;
    terrain.depth_m = SIZE_M.y;
    terrain.samples = 513.0;
    terrain.peak_m = 110.0;
    for community in &mut project.communities {
        community.growth.influence = 15.0;
    }

    let world = world_of(&project);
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

/// A terrain in metres, with Y up. Its other axes are the engine's own.
struct Terrain {
    heights_m: Grid<f32>,
    corner_m: Vec2,
    step_m: Vec2,
}

impl Terrain {
    /// Reads the terrain that a manifest's `terrain` entry describes.
    fn of(shell: &Shell, engine: &str, entry: &Value) -> Self {
        match engine {
            "unity" => Self::from_unity(shell, entry),
            "unreal" => Self::from_unreal(shell, entry),
            _ => Self::from_godot(shell, entry),
        }
    }

    /// Reads a square of raw 16-bit samples, each a fraction of the terrain's height.
    fn from_unity(shell: &Shell, entry: &Value) -> Self {
        let bytes = read(shell, &entry["heights"]);
        let side = entry["resolution"].as_u64().unwrap() as usize;
        let size = Vec3::from(numbers(&entry["size"]));
        let position = Vec3::from(numbers(&entry["position"]));
        assert!((side - 1).is_power_of_two());
        assert_eq!(bytes.len(), 2 * side * side);

        let heights_m = Grid::from_fn(side, side, |x, z| {
            let sample = u16::from_le_bytes(bytes.as_chunks().0[z * side + x]);
            position.y + f32::from(sample) / f32::from(u16::MAX) * size.y
        });
        Self {
            heights_m,
            corner_m: position.xz(),
            step_m: size.xz() / (side - 1) as f32,
        }
    }

    /// Reads a 16-bit image that is placed in centimetres, with Z up.
    fn from_unreal(shell: &Shell, entry: &Value) -> Self {
        const ZERO_SAMPLE: f32 = 32768.0;
        const SAMPLES_PER_UNIT: f32 = 128.0;
        let image = image::load_from_memory(&read(shell, &entry["heights"])).unwrap();
        let image = image.as_luma16().unwrap();
        let scale = Vec3::from(numbers(&entry["scale"]));
        let location = Vec3::from(numbers(&entry["location"]));
        let quads = entry["section_size"].as_f64().unwrap()
            * entry["sections_per_component"].as_f64().unwrap();
        let size = numbers(&entry["components"]).map(|count| count as u32 * quads as u32 + 1);
        assert_eq!(size, [image.width(), image.height()]);

        let heights_m = Grid::from_fn(size[0] as usize, size[1] as usize, |x, y| {
            let sample = f32::from(image[(x as u32, y as u32)][0]);
            (location.z + (sample - ZERO_SAMPLE) * scale.z / SAMPLES_PER_UNIT) / CM_PER_M
        });
        Self {
            heights_m,
            corner_m: location.xy() / CM_PER_M,
            step_m: scale.xy() / CM_PER_M,
        }
    }

    /// Reads an EXR image with metres in its red channel.
    fn from_godot(shell: &Shell, entry: &Value) -> Self {
        let path = shell.path("out").join(entry["heights"].as_str().unwrap());
        let layer = exr::prelude::read_first_flat_layer_from_file(path)
            .unwrap()
            .layer_data;
        let channels = &layer.channel_data.list;
        let names: Vec<_> = channels
            .iter()
            .map(|channel| channel.name.to_string())
            .collect();
        assert_eq!(names, ["B", "G", "R"]);

        let red = channels[2].sample_data.values_as_f32().collect();
        Self {
            heights_m: Grid::from_cells(layer.size.0, layer.size.1, red).unwrap(),
            corner_m: Vec3::from(numbers(&entry["position"])).xz(),
            step_m: Vec2::splat(entry["vertex_spacing"].as_f64().unwrap() as f32),
        }
    }

    /// Returns the vertical distance from a point to the bilinearly interpolated terrain.
    fn clearance_m(&self, at: Vec3) -> f32 {
        let place = (at.xz() - self.corner_m) / self.step_m;
        let height = |east: isize, south: isize| {
            self.heights_m
                .clamped(place.x as isize + east, place.y as isize + south)
        };
        let row =
            |south| height(0, south) + (height(1, south) - height(0, south)) * place.x.fract();
        (at.y - row(0) - (row(1) - row(0)) * place.y.fract()).abs()
    }
}

/// Converts a world position to an engine's axes. Unity's +Z is north. Unreal swaps Y and Z, but
/// these tests swap them back on reading.
fn in_engine(engine: &str, at: Vec3) -> Vec3 {
    match engine {
        "unity" => at.with_z(SIZE_M.y - at.z),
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
        if engine == "godot" {
            assert_godot_scene_is_consistent(&shell);
        }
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
        let door = in_engine(engine, building.door.into());
        let clearance_m = terrain.clearance_m(door);
        assert!(
            clearance_m < MAX_CLEARANCE_M,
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
                in_engine(engine, instance.position.into()).distance(tree.position) < 0.01
            })
            .unwrap();
        let front = Quat::from_rotation_y(original.heading) * Vec3::Z;
        let ahead = in_engine(engine, Vec3::from(original.position) + front);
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

/// Returns each part of `text` that follows `start`, up to the next `end`.
fn between<'a>(text: &'a str, start: &str, end: char) -> Vec<&'a str> {
    let rests = text.split(start).skip(1);
    rests.map(|rest| rest.split(end).next().unwrap()).collect()
}

/// Asserts that every file and node that the scene names exists, and that each multimesh has one
/// transform for each of its instances.
fn assert_godot_scene_is_consistent(shell: &Shell) {
    const NUMBERS_PER_TRANSFORM: usize = 12;
    let scene = shell.read_text("out/world.tscn");

    for file in between(&scene, "\" path=\"", '"') {
        assert!(shell.path("out").join(file).is_file(), "{file}");
    }

    let expected_lengths: Vec<usize> = between(&scene, "instance_count = ", '\n')
        .iter()
        .map(|count| NUMBERS_PER_TRANSFORM * count.parse::<usize>().unwrap())
        .collect();
    let buffer_lengths: Vec<usize> = between(&scene, "PackedFloat32Array(", ')')
        .iter()
        .map(|buffer| buffer.split(',').count())
        .collect();
    assert!(expected_lengths.len() > 20);
    assert_eq!(buffer_lengths, expected_lengths);

    for parent in between(&scene, "[editable path=\"", '"') {
        let mesh_file = format!("out/meshes/{}.glb", parent.replace('/', "_"));
        for node in glb::read(&shell.path(&mesh_file)) {
            let name = node.path;
            let entry = format!("[node name=\"{name}\" parent=\"{parent}\"]\nvisibility_range_");
            assert!(scene.contains(&entry), "{parent}");
        }
    }
}

/// Asserts that two neighbouring terrain tiles meet, in both position and height.
fn assert_tiles_meet(engine: &str, west: &Terrain, east: &Terrain) {
    // Unreal's tiles lie one step apart. The other engines' tiles repeat their shared edge.
    let gap_steps = if engine == "unreal" { 1.0 } else { 0.0 };
    let max_height_difference_m = 3.0 * gap_steps;
    let last_column = west.heights_m.width() - 1;

    let expected_corner_m =
        west.corner_m + Vec2::X * west.step_m * (last_column as f32 + gap_steps);
    assert!(expected_corner_m.distance(east.corner_m) < 1e-3, "{engine}");
    for z in 0..west.heights_m.depth() {
        let difference_m = (west.heights_m[(last_column, z)] - east.heights_m[(0, z)]).abs();
        assert!(difference_m <= max_height_difference_m, "{engine}: row {z}");
    }
}

#[test]
fn terrain_tiles_meet_and_a_tile_exported_alone_has_the_same_bytes() {
    let shell = Shell::new();
    build_asymmetric_world(&shell);

    for (engine, tile_names) in [
        ("unity", ["0_1", "1_1"]),
        ("unreal", ["x0_y0", "x1_y0"]),
        ("godot", ["0_0", "1_0"]),
    ] {
        shell.json(&format!("export world --to {engine} --tiles 2 --out out"));
        let [west, east] = tile_names.map(|tile| {
            let manifest = shell.read_json(&format!("out/manifest_{tile}.json"));
            Terrain::of(&shell, engine, &manifest["terrain"])
        });
        assert_tiles_meet(engine, &west, &east);

        let report = shell.json(&format!(
            "export world --to {engine} --tiles 2 --tile 1,0 --out alone --threads 1"
        ));
        for file in items(&report["files"]) {
            let file = file.as_str().unwrap();
            let in_full_export = file.replacen("alone", "out", 1);
            assert!(shell.read(file) == shell.read(&in_full_export), "{file}");
        }
        for folder in ["out", "alone"] {
            fs::remove_dir_all(shell.path(folder)).unwrap();
        }
    }
}

/// Returns the exact bits of a glTF tile's ground vertices on the world's north-south centre line.
fn seam_vertices(shell: &Shell, tile: &str) -> BTreeSet<[u32; 3]> {
    let nodes = glb::read(&shell.path(&format!("out/world_{tile}.glb")));
    let vertices = glb::named(&nodes, "Ground").into_iter().flatten();
    vertices
        .filter(|vertex| vertex.x == SIZE_M.x / 2.0)
        .map(|vertex| vertex.to_array().map(f32::to_bits))
        .collect()
}

#[test]
fn gltf_tiles_hold_every_building_and_share_their_edge_vertices() {
    let shell = Shell::new();
    build_asymmetric_world(&shell);

    let whole = shell.json("export world --to gltf --lod 2 --out out");
    let tiled = shell.json("export world --to gltf --lod 2 --out out --tiles 2");

    assert_eq!(
        whole["triangles"]["buildings"],
        tiled["triangles"]["buildings"]
    );
    let west = seam_vertices(&shell, "0_1");
    assert!(west == seam_vertices(&shell, "1_1"));
    assert!(west.len() > 5);
    shell.refuses(
        "export world --to gltf --tiles 2 --tile 2,0 --out out",
        &["--tile", "0 to 1"],
    );
}
