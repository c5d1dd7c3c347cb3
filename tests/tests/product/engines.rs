//! Reads each engine's folder back by that engine's own formulas.

use crate::Shell;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use serde_json::Value;
use worldloom_authoring::Project;
use worldloom_authoring::store::{Replace, write_folder};
use worldloom_runtime::World;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::encode_files;
use worldloom_tests::glb;

const SIZE_M: Vec2 = Vec2::new(1024.0, 768.0);

/// Longer than it is deep, higher in the west, and with cells of 2 m.
fn lopsided(shell: &Shell) -> World {
    let mut project = Project::preset("valley").unwrap();
    let terrain = &mut project.terrain;
    terrain.width_m = SIZE_M.x;
    terrain.depth_m = SIZE_M.y;
    terrain.samples = 513.0;
    terrain.peak_m = 110.0;
    project
        .communities
        .iter_mut()
        .for_each(|community| community.growth.influence = 15.0);
    let world = worldloom_authoring::generate::world(&project).unwrap();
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
    fn of(shell: &Shell, engine: &str, terrain: &Value) -> Self {
        let bytes = read(shell, &terrain["heights"]);
        match engine {
            "unity" => {
                let side = terrain["resolution"].as_u64().unwrap() as usize;
                let size = Vec3::from(numbers(&terrain["size"]));
                let position = Vec3::from(numbers(&terrain["position"]));
                assert!((side - 1).is_power_of_two());
                assert!(bytes.len() == 2 * side * side);
                let height = |x, z| {
                    position.y
                        + f32::from(u16::from_le_bytes(bytes.as_chunks().0[z * side + x])) / 65535.0
                            * size.y
                };
                Self {
                    heights_m: Grid::from_fn(side, side, height),
                    corner_m: position.xz(),
                    step_m: size.xz() / (side - 1) as f32,
                }
            }
            "unreal" => {
                let picture = image::load_from_memory(&bytes).unwrap();
                let scale = Vec3::from(numbers(&terrain["scale"]));
                let location = Vec3::from(numbers(&terrain["location"]));
                let picture = picture.as_luma16().unwrap();
                let quads = terrain["section_size"].as_f64().unwrap()
                    * terrain["sections_per_component"].as_f64().unwrap();
                assert_eq!(
                    numbers(&terrain["components"]).map(|count| count as u32 * quads as u32 + 1),
                    [picture.width(), picture.height()]
                );
                let height = |x, y| {
                    (location.z
                        + (f32::from(picture[(x as u32, y as u32)][0]) - 32768.0) * scale.z / 128.0)
                        / 100.0
                };
                Self {
                    heights_m: Grid::from_fn(
                        picture.width() as usize,
                        picture.height() as usize,
                        height,
                    ),
                    corner_m: location.xy() / 100.0,
                    step_m: scale.xy() / 100.0,
                }
            }
            _ => {
                let file = exr::prelude::read_first_flat_layer_from_file(
                    shell.path("out").join(terrain["heights"].as_str().unwrap()),
                )
                .unwrap()
                .layer_data;
                assert_eq!(
                    Vec::from_iter(file.channel_data.list.iter().map(|it| it.name.to_string())),
                    ["B", "G", "R"]
                );
                let heights_m = Grid::from_cells(
                    file.size.0,
                    file.size.1,
                    file.channel_data.list[2]
                        .sample_data
                        .values_as_f32()
                        .collect(),
                )
                .unwrap();
                Self {
                    heights_m,
                    corner_m: Vec3::from(numbers(&terrain["position"])).xz(),
                    step_m: Vec2::splat(terrain["vertex_spacing"].as_f64().unwrap() as f32),
                }
            }
        }
    }

    fn clearance_m(&self, at: Vec3) -> f32 {
        let place = (at.xz() - self.corner_m) / self.step_m;
        let height = |east: isize, south: isize| {
            self.heights_m
                .clamped(place.x as isize + east, place.y as isize + south)
        };
        let row =
            |south| height(0, south) + (height(1, south) - height(0, south)) * place.x.fract();
        at.y - row(0) - (row(1) - row(0)) * place.y.fract()
    }
}

#[test]
fn every_door_and_tree_stands_on_each_engines_ground() {
    let shell = Shell::new();
    let world = lopsided(&shell);
    for engine in ["unity", "unreal", "godot"] {
        shell.json(&format!("export world --to {engine} --out out"));
        let manifest: Value = serde_json::from_slice(&shell.read("out/manifest.json")).unwrap();
        let terrain = Terrain::of(&shell, engine, &manifest["terrain"]);
        // Unity's importer negates X, and its +Z is north. Unreal's swaps Y and Z, which `Terrain` swaps back.
        let imported = |at: Vec3| {
            if engine == "unity" {
                at.with_x(-at.x)
            } else {
                at
            }
        };
        let from_layout = |at: Vec3| {
            if engine == "unity" {
                at.with_z(SIZE_M.y - at.z)
            } else {
                at
            }
        };
        let finest = manifest["meshes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|group| shell.path("out").join(group["levels"][0].as_str().unwrap()));
        let corners = Vec::from_iter(
            finest
                .flat_map(|file| glb::read(&file))
                .flat_map(|node| node.triangles)
                .flatten()
                .map(imported),
        );
        for (number, building) in world.parts.layout.all_buildings().enumerate() {
            let door = from_layout(building.door.into());
            assert!(
                terrain.clearance_m(door).abs() < 0.5,
                "{engine}: {} by {}",
                building.id,
                terrain.clearance_m(door)
            );
            assert!(
                number % 10 > 0 || corners.iter().any(|corner| corner.distance(door) < 2.0),
                "{engine}: no mesh at {}",
                building.id
            );
        }

        let lists: Value = serde_json::from_slice(&read(&shell, &manifest["instances"])).unwrap();
        let mut trees = Vec::new();
        let all = world.instances_in([0.0; 2], SIZE_M.into());
        for list in lists["lists"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|list| list["asset"].as_str().unwrap().starts_with("Broadleaf"))
        {
            assert!(
                list["levels"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .all(|file| !read(&shell, file).is_empty())
            );
            for [x, y, z, i, j, k, w, ..] in list["transforms"]
                .as_array()
                .unwrap()
                .iter()
                .map(numbers::<10>)
            {
                let at = Vec3::new(x, y, z);
                let turn = Quat::from_xyzw(i, j, k, w);
                let (at, front) = if engine == "unreal" {
                    (at.xzy() / 100.0, (turn * Vec3::Y).xzy())
                } else {
                    (at, turn * Vec3::Z)
                };
                let own = all
                    .iter()
                    .find(|it| from_layout(it.position.into()).distance(at) < 0.01)
                    .unwrap();
                assert!(
                    from_layout(
                        Vec3::from(own.position) + Quat::from_rotation_y(own.heading) * Vec3::Z
                    )
                    .distance(at + front)
                        < 0.02,
                    "{engine}"
                );
                trees.push(terrain.clearance_m(at).abs());
            }
        }
        assert!(trees.len() > 100);
        assert!(trees.len() == all.iter().filter(|it| it.generator == "Broadleaf").count());
        // A few stand on crags that fall between the engine's samples.
        assert!(
            trees.iter().filter(|&&off_m| off_m > 0.5).count() <= trees.len() / 50,
            "{engine}: {trees:?}"
        );

        let weights = manifest["terrain"]["weights"]
            .as_array()
            .unwrap()
            .iter()
            .map(|file| image::load_from_memory(&read(&shell, file)).unwrap());
        let weights = Vec::from_iter(weights);
        let pixel_bytes = if engine == "unity" { 4 } else { 1 };
        let sum = |pixel: usize| {
            weights
                .iter()
                .flat_map(|map| &map.as_bytes()[pixel * pixel_bytes..][..pixel_bytes])
                .map(|&it| u32::from(it))
                .sum::<u32>()
        };
        assert!(
            (0..weights[0].as_bytes().len() / pixel_bytes).all(|pixel| sum(pixel) == 255),
            "{engine}"
        );
        if engine == "godot" {
            assert_scene_is_whole(&shell);
        }
        std::fs::remove_dir_all(shell.path("out")).unwrap();
    }
    shell.refuses(
        "export world --to unity --resolution 1000 --out out",
        &["--resolution", "1025"],
    );
}

/// Every file and node that it names exists, and each multimesh has twelve numbers for a copy.
fn assert_scene_is_whole(shell: &Shell) {
    let scene = String::from_utf8(shell.read("out/world.tscn")).unwrap();
    let after = |start: &'static str, end: char| {
        scene
            .split(start)
            .skip(1)
            .map(move |rest| rest.split(end).next().unwrap())
    };
    assert!(after("\" path=\"", '"').all(|file| shell.path("out").join(file).is_file()));
    let counts = Vec::from_iter(
        after("instance_count = ", '\n').map(|count| 12 * count.parse::<usize>().unwrap()),
    );
    assert!(
        counts.len() > 20
            && counts
                == Vec::from_iter(
                    after("PackedFloat32Array(", ')').map(|buffer| buffer.split(',').count())
                )
    );
    for place in after("[editable path=\"", '"') {
        for node in glb::read(&shell.path(&format!("out/meshes/{}.glb", place.replace('/', "_")))) {
            assert!(
                scene.contains(&format!(
                    "[node name=\"{}\" parent=\"{place}\"]\nvisibility_range_",
                    node.path
                )),
                "{place}"
            );
        }
    }
}

#[test]
fn tiles_share_their_edges_and_one_alone_has_the_same_bytes() {
    let shell = Shell::new();
    lopsided(&shell);
    for (engine, [west, east]) in [
        ("unity", ["0_1", "1_1"]),
        ("unreal", ["x0_y0", "x1_y0"]),
        ("godot", ["0_0", "1_0"]),
    ] {
        shell.json(&format!("export world --to {engine} --tiles 2 --out out"));
        let [west, east] = [west, east].map(|tile| {
            let manifest: Value =
                serde_json::from_slice(&shell.read(&format!("out/manifest_{tile}.json"))).unwrap();
            Terrain::of(&shell, engine, &manifest["terrain"])
        });
        let last = west.heights_m.width() - 1;
        let abut = f32::from(engine == "unreal");
        assert!(
            (west.corner_m + Vec2::X * west.step_m * (last as f32 + abut)).distance(east.corner_m)
                < 1e-3,
            "{engine}"
        );
        assert!(
            (0..west.heights_m.depth())
                .all(|z| (west.heights_m[(last, z)] - east.heights_m[(0, z)]).abs() <= 3.0 * abut)
        );
        let alone = shell.json(&format!(
            "export world --to {engine} --tiles 2 --tile 1,0 --out alone --threads 1"
        ));
        for file in alone["files"]
            .as_array()
            .unwrap()
            .iter()
            .map(|file| file.as_str().unwrap())
        {
            assert!(
                shell.read(file) == shell.read(&file.replacen("alone", "out", 1)),
                "{file}"
            );
        }
        ["out", "alone"]
            .into_iter()
            .for_each(|folder| std::fs::remove_dir_all(shell.path(folder)).unwrap());
    }

    let [whole, tiled] = ["", "--tiles 2"].map(|more| {
        shell.json(&format!("export world --to gltf --lod 2 --out out {more}"))["triangles"]["buildings"].clone()
    });
    let [west, east] = ["0_1", "1_1"].map(|tile| {
        let ground = glb::named(
            &glb::read(&shell.path(&format!("out/world_{tile}.glb"))),
            "Ground",
        );
        let on_edge = ground
            .into_iter()
            .flatten()
            .filter(|at| at.x == SIZE_M.x / 2.0);
        std::collections::BTreeSet::from_iter(on_edge.map(|at| at.to_array().map(f32::to_bits)))
    });
    assert!(whole == tiled);
    assert!(west == east);
    assert!(west.len() > 5);
    shell.refuses(
        "export world --to gltf --tiles 2 --tile 2,0 --out out",
        &["--tile", "0 to 1"],
    );
}
