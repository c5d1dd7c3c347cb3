//! Tests what an interior adds to a world's recipe, to glTF and to an engine's folder.

use super::*;
use crate::samples::assert_valid_gltf;
use crate::shell::items;
use crate::worlds::{save_new, world_of};
use crate::{Shell, files_in};
use worldloom_authoring::export::{ExportContext, ExportOptions, find_exporter};
use worldloom_authoring::store::Replace;
use worldloom_tests::glb;

fn recipe_bytes(world: &World) -> usize {
    let shell = Shell::new();
    let context = ExportContext {
        replace: Replace::Nothing,
        progress: &|_| true,
        paint_map: |sheet| Ok(sheet.ground.clone()),
    };
    let exporter = find_exporter("config").unwrap();
    exporter
        .export(
            world,
            &ExportOptions::default(),
            &shell.path("recipe"),
            &context,
        )
        .unwrap();
    files_in(&shell.path("recipe"))
        .iter()
        .map(|(_, bytes)| bytes.len())
        .sum()
}

fn shell_with_inn() -> Shell {
    let shell = Shell::new();
    save_new(&plain_with("Inn", [12.0, 14.0], 2), &shell.path("project"));
    shell
}

const AROUND_INN: &str = "--tiles 15 --tile 7,7";

#[test]
fn opening_every_building_adds_under_5_percent_to_the_recipe() {
    let mut project = Project::preset("isles").unwrap();
    apply(
        &mut project,
        edit(json!({"do": "set-enterable", "enterable": false})),
    );
    let (closed, open) = (
        recipe_bytes(&world_of(&project)),
        recipe_bytes(open_world()),
    );
    assert!(
        closed < open && open * 100 < closed * 105,
        "{closed} {open}"
    );
}

#[test]
fn gltf_has_the_interior_only_when_asked() {
    let shell = shell_with_inn();
    let storeys = |flags: &str| {
        shell.json(&format!(
            "export project --to gltf --out out {AROUND_INN} {flags}"
        ));
        let nodes = glb::read(&shell.path("out/world_7_7.glb"));
        nodes
            .iter()
            .filter(|node| node.path.contains("/Interior/") && node.triangles.len() > 500)
            .count()
    };
    assert_eq!((storeys(""), storeys("--interiors")), (0, 2));
    shell.refuses(
        "export project --to gltf --out out --interiors --lod 2",
        &["level"],
    );
}

#[test]
fn an_engines_folder_lists_the_rooms_and_names_the_nodes_that_hold_them() {
    let shell = shell_with_inn();
    shell.json(&format!("export project --to godot --out out {AROUND_INN}"));
    let (listing, _) = files_in(&shell.path("out"))
        .into_iter()
        .find(|(path, _)| {
            path.file_name()
                .unwrap()
                .to_string_lossy()
                .starts_with("interiors")
        })
        .unwrap();
    let listing = shell.read_json(&format!(
        "out/{}",
        listing.file_name().unwrap().to_string_lossy()
    ));
    let inn = &listing["interiors"][0];
    assert_eq!(
        (&inn["id"], &inn["rooms"][0]["kind"]),
        (&json!("p1"), &json!("taproom"))
    );
    for list in ["doors", "stairs", "lights", "sockets"] {
        assert!(!items(&inn[list]).is_empty(), "{list}");
    }
    let nodes = glb::read(&shell.path(&format!("out/{}", inn["file"].as_str().unwrap())));
    assert!(
        nodes
            .iter()
            .any(|node| node.path.contains(inn["node"].as_str().unwrap()))
    );
}

#[test]
#[ignore = "needs the glTF validator"]
fn an_exported_interior_is_valid_gltf() {
    let shell = shell_with_inn();
    shell.json(&format!(
        "export project --to gltf --out out --interiors {AROUND_INN}"
    ));
    assert_valid_gltf(&shell.path("out/world_7_7.glb"));
}
