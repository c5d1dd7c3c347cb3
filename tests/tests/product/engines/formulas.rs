//! Applies the engines' own formulas to the numbers in their manifests.

use super::{MAX_CLEARANCE_M, SIZE_M, Terrain, build_asymmetric_world, in_engine, numbers};
use crate::Shell;
use crate::shell::{items, warnings};
use glam::{Vec2, Vec3, Vec3Swizzles};
use gltf::Gltf;
use gltf::material::AlphaMode;
use serde_json::Value;
use std::fs;
use worldloom_runtime::World;
use worldloom_tests::glb;

/// Terrain3D has this many regions on each side of the origin.
const REGIONS_FROM_ORIGIN: f32 = 16.0;

/// Exports into a fresh folder `out`, and returns one of the manifests there.
fn export(shell: &Shell, arguments: &str, manifest: &str) -> Value {
    _ = fs::remove_dir_all(shell.path("out"));
    shell.json(&format!("export world --out out --to {arguments}"));
    shell.read_json(&format!("out/{manifest}.json"))
}

/// Asserts that there are doors on a terrain, and that they stand on it.
fn assert_doors_stand_on(terrain: &Terrain, world: &World, case: &str) {
    let cells = Vec2::new(
        terrain.heights_m.width() as f32,
        terrain.heights_m.depth() as f32,
    ) - 1.0;
    let far_corner_m = terrain.corner_m + cells * terrain.step_m;
    let mut doors = Vec::from_iter(
        world
            .parts
            .layout
            .all_buildings()
            .filter(|building| !building.enterable)
            .map(|building| Vec3::from(building.door)),
    );
    doors.retain(|door| door.xz().clamp(terrain.corner_m, far_corner_m) == door.xz());

    assert!(doors.len() > 10, "{case}");
    for door in doors {
        let clearance_m = terrain.clearance_m(door);
        assert!(
            clearance_m < MAX_CLEARANCE_M,
            "{case}: {door} by {clearance_m}"
        );
    }
}

#[test]
fn unreal_joins_any_number_of_tiles_into_whole_components_over_the_whole_world() {
    let shell = Shell::new();
    let world = build_asymmetric_world(&shell);

    for tiles in [2, 3, 4] {
        let manifest = export(&shell, &format!("unreal --tiles {tiles}"), "manifest_x0_y0");

        let terrain = Terrain::of(&shell, "unreal", &manifest["terrain"]);
        assert!(terrain.corner_m.length() < 0.01, "{}", terrain.corner_m);
        let width_m = terrain.step_m.x * (terrain.heights_m.width() - 1) as f32;
        assert!((width_m - SIZE_M.x).abs() < 0.01, "{width_m}");
        assert_doors_stand_on(&terrain, &world, &format!("{tiles} tiles"));
    }
}

/// Asserts that heights are whole regions that Terrain3D has, and that a position in metres snaps to
/// the same place as the position in samples.
fn assert_whole_regions(entry: &Value) {
    let side = entry["region_size"].as_f64().unwrap() as f32;
    let region_m = side * entry["vertex_spacing"].as_f64().unwrap() as f32;
    let first_region = Vec2::from(numbers(&entry["import_position"])) / side;
    let regions = Vec2::from(numbers(&entry["resolution"])) / side;

    assert_eq!(
        [first_region.fract(), regions.fract()],
        [Vec2::ZERO; 2],
        "{entry}"
    );
    assert!(
        (first_region + regions).max_element() <= REGIONS_FROM_ORIGIN,
        "{entry}"
    );
    let snapped = (Vec2::from(numbers(&entry["import_position_m"])) / region_m).floor();
    assert_eq!(snapped, first_region, "{entry}");
}

#[test]
fn terrain3d_gets_whole_regions_in_the_right_place_for_a_world_a_town_and_a_tile() {
    let shell = Shell::new();
    let world = build_asymmetric_world(&shell);
    let town = world.parts.layout.largest_town().unwrap();
    let tile = (Vec3::from(town.centre).xz() / SIZE_M.x * 2.0).as_uvec2();

    for (flags, manifest) in [
        (String::new(), "manifest".to_owned()),
        (format!("--town {}", town.id), "manifest".into()),
        (
            "--tiles 2".into(),
            format!("manifest_{}_{}", tile.x, tile.y),
        ),
        ("--resolution 4097".into(), "manifest".into()),
    ] {
        let entry = &export(&shell, &format!("godot {flags}"), &manifest)["terrain"];

        assert_whole_regions(entry);
        assert_doors_stand_on(&Terrain::of(&shell, "godot", entry), &world, &flags);
    }
}

#[test]
fn unitys_lod_groups_switch_at_the_designers_distances_and_its_prefabs_stay_in_place() {
    let shell = Shell::new();
    build_asymmetric_world(&shell);
    let manifest = export(&shell, "unity", "manifest");
    let half_view = (manifest["field_of_view_deg"].as_f64().unwrap().to_radians() / 2.0).tan();

    for group in items(&manifest["meshes"]) {
        let file = shell.path("out").join(group["levels"][0].as_str().unwrap());
        let nodes = glb::read(&file);
        assert_eq!(items(&group["cells"]).len(), nodes.len());

        for cell in items(&group["cells"]) {
            let size_m = cell["size_m"].as_f64().unwrap();
            for (height, wanted_m) in items(&cell["switch_screen_heights"])
                .iter()
                .zip(items(&group["switch_m"]))
            {
                let height = height.as_f64().unwrap();
                let distance_m = size_m / 2.0 / (height * half_view);
                assert!(
                    height < 1.0 && (distance_m - wanted_m.as_f64().unwrap()).abs() < 0.5,
                    "{cell}"
                );
            }
        }
    }
    assert!(
        items(&manifest["meshes"])
            .iter()
            .any(|group| group["switch_m"][0] == 207.0)
    );

    // A prefab's root loses its transform when it is put at the origin.
    for entry in fs::read_dir(shell.path("out/meshes")).unwrap().flatten() {
        let file = Gltf::open(entry.path()).unwrap();
        let roots = Vec::from_iter(file.default_scene().unwrap().nodes());
        let is_plain = roots[0].transform().matrix() == glam::Mat4::IDENTITY.to_cols_array_2d();
        assert!(roots.len() > 1 || is_plain, "{entry:?}");
    }
}

#[test]
fn colliders_are_invisible_where_godots_suffix_means_nothing() {
    let shell = Shell::new();
    build_asymmetric_world(&shell);

    for engine in ["unity", "unreal"] {
        let manifest = export(&shell, &format!("{engine} --colliders"), "manifest");

        let name = manifest["other_meshes"]["colliders"].as_str().unwrap();
        let file = Gltf::open(shell.path("out").join(name)).unwrap();
        assert!(file.meshes().count() > 0);
        assert!(
            file.nodes()
                .all(|node| !node.name().unwrap().contains("-col"))
        );
        for primitive in file.meshes().flat_map(|mesh| mesh.primitives()) {
            let material = primitive.material();
            assert_ne!(material.alpha_mode(), AlphaMode::Opaque);
            assert_eq!(
                material.pbr_metallic_roughness().base_color_factor()[3],
                0.0
            );
        }
    }
}

/// Returns points across the surface of every road and street, about a metre apart, as they lie on
/// Worldloom's own ground.
fn road_points(world: &World) -> Vec<Vec3> {
    let layout = &world.parts.layout;
    let roads = layout.roads.iter().map(|road| (&road.points, road.width_m));
    let streets = layout.towns.iter().flat_map(|town| &town.streets);
    let mut points = Vec::new();
    for (line, width_m) in roads.chain(streets.map(|street| (&street.points, street.width_m))) {
        for pair in line.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(Vec3::from);
            let across = (to - from).xz().normalize_or_zero().perp() * width_m;
            let steps = from.distance(to).ceil();
            for step in 0..steps as usize {
                let middle = from.lerp(to, (step as f32 + 0.37) / steps);
                for side in [-0.45, -0.2, 0.0, 0.2, 0.45] {
                    let at_m = middle.xz() + across * side;
                    let ground_m = world.parts.ground.height_at(at_m);
                    let is_on_bridge = middle.y > ground_m + 0.9;
                    if !is_on_bridge {
                        points.push(Vec3::new(at_m.x, ground_m, at_m.y));
                    }
                }
            }
        }
    }
    points
}

#[test]
fn no_road_is_buried_whichever_diagonal_an_engine_uses() {
    /// The lowest paving lies this far above the ground.
    const PAVING_LIFT_M: f32 = 0.11;
    let shell = Shell::new();
    shell.json("new p --samples 257");
    shell.json("build p --out world");
    let world = World::open(shell.path("world")).unwrap();
    let points = road_points(&world);

    for engine in ["unity", "unreal", "godot"] {
        let manifest = export(&shell, engine, "manifest");
        let terrain = Terrain::of(&shell, engine, &manifest["terrain"]);

        let mut depths_m = Vec::new();
        for &point in &points {
            let point = in_engine(engine, point, world.config.size_m.y);
            depths_m.extend(
                terrain
                    .heights_by_diagonal_m(point.xz())
                    .map(|height_m| height_m - point.y),
            );
        }
        depths_m.sort_by(f32::total_cmp);
        let buried = depths_m
            .iter()
            .filter(|&&depth_m| depth_m > PAVING_LIFT_M)
            .count();
        let gap_m = -depths_m[depths_m.len() / 100];
        println!(
            "{engine}: {buried} of {} buried, deepest {:?}; 99 % float by under {gap_m} m",
            depths_m.len(),
            depths_m.last()
        );
        assert!(buried <= depths_m.len() / 10_000, "{engine}: {buried}");
        assert!(gap_m < terrain.step_m.x / 10.0, "{engine}: {gap_m}");
    }
}

#[test]
fn heights_that_terrain3d_cannot_reach_get_a_warning() {
    let shell = Shell::new();
    shell.json("new p --preset blank --samples 129");

    let report =
        shell.json("export p --to godot --out out --tiles 16 --tile 15,15 --resolution 1025");

    assert!(
        warnings(&report).contains("beyond Terrain3D's regions"),
        "{report}"
    );
}
