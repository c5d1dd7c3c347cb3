//! Tests that an export's tiles fit together.

use super::{SIZE_M, Terrain, build_asymmetric_world};
use crate::Shell;
use crate::shell::items;
use glam::Vec2;
use std::collections::BTreeSet;
use std::fs;
use worldloom_tests::glb;

/// Asserts that two neighbouring terrain tiles meet, in both position and height.
fn assert_tiles_meet(engine: &str, west: &Terrain, east: &Terrain) {
    // Terrain3D's regions lie one step apart. Unity's tiles repeat their shared edge.
    let gap_steps = if engine == "godot" { 1.0 } else { 0.0 };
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
        if engine == "unreal" {
            // Either tile's manifest describes the joined Landscape.
            assert_eq!(west.corner_m, east.corner_m);
        } else {
            assert_tiles_meet(engine, &west, &east);
        }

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
