//! Tests C, C#, WebAssembly and the Unreal script against Rust. `tests/integrations/run` builds a
//! probe in each of the first three, and then runs these.
//!
//! Every probe takes two commands:
//! - `open FILE…` prints a line for each file: `0`, or a status and a message.
//! - `dump WORLD OUT WEST NORTH EAST SOUTH` writes what [`dump`] does.

use crate::engines::build_world_with_marker;
use crate::mutations::mutated;
use crate::shell::items;
use crate::{PROGRAM, Shell, default_world};
use std::path::{Path, PathBuf};
use std::process::Command;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::encode_pack;
use worldloom_runtime::{Atlas, Inflater, Mesh, World};

const LANGUAGES: [&str; 3] = ["C", "C#", "WebAssembly"];
const BAD_WORLD: &str = "4 ";
const VALGRIND: &str = "--quiet --error-exitcode=1 --leak-check=full --show-leak-kinds=definite \
    --errors-for-leak-kinds=definite";

fn built(name: &str) -> PathBuf {
    Path::new(PROGRAM).with_file_name("probes").join(name)
}

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)
}

fn probe(language: &str) -> Command {
    match language {
        "C" => Command::new(built("probe")),
        "C#" => run_by("mono", &built("probe.exe")),
        _ => run_by("node", &source("integrations/web/dist/test/probe.js")),
    }
}

fn run_by(runner: &str, program: &Path) -> Command {
    let mut words = runner.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words).arg(program);
    command
}

/// Runs a command that must succeed, and returns what it prints.
fn printed(shell: &Shell, command: Command, arguments: &str) -> String {
    let output = shell.run_command(command, arguments);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn append_bytes(mesh: &Mesh, bytes: &mut Vec<u8>) {
    let floats = [
        mesh.positions.as_flattened(),
        mesh.normals.as_flattened(),
        mesh.uvs.as_flattened(),
    ];
    bytes.extend(floats.concat().iter().flat_map(|float| float.to_le_bytes()));
    bytes.extend((0..mesh.positions.len()).flat_map(|vertex| mesh.vertex_colour(vertex)));
    bytes.extend(
        mesh.materials
            .iter()
            .flat_map(|material| material.to_le_bytes()),
    );
    bytes.extend(mesh.indices.iter().flat_map(|index| index.to_le_bytes()));
}

/// For each instance: its id, its mesh at each level, its interior, its colliders, and level 1
/// merged.
fn dump(world: &World, [west, north, east, south]: [f32; 4]) -> Vec<u8> {
    let atlas = Atlas::new(world.materials());
    let mut inflater = Inflater::default();
    let mut bytes = Vec::new();
    for instance in world.instances_in([west, north], [east, south]) {
        let origin = instance.position;
        let mut meshes = vec![Mesh::default(); world.level_count().into()];
        for (level, mesh) in (0..).zip(&mut meshes) {
            inflater
                .inflate_instance(&instance, level, origin, mesh)
                .unwrap();
        }
        let (mut interior, mut colliders) = (Mesh::default(), Mesh::default());
        inflater
            .inflate_interior(&instance, .., origin, &mut interior)
            .unwrap();
        inflater
            .collider_mesh(&instance, origin, &mut colliders)
            .unwrap();
        let merged = atlas.merge(&meshes[1]).mesh;

        bytes.extend(instance.id().bytes());
        for mesh in meshes.iter().chain([&interior, &colliders, &merged]) {
            append_bytes(mesh, &mut bytes);
        }
    }
    bytes
}

#[test]
#[ignore = "needs the probes"]
fn every_language_gives_the_same_bytes_for_a_towns_middle_and_for_a_wood() {
    let shell = Shell::new();
    let world = default_world();
    shell.write("world.loom", encode_pack(&world.parts).unwrap());
    let instances = world.instances_in([0.0; 2], world.size_m());
    let tree = instances
        .iter()
        .rfind(|it| it.generator == "Broadleaf")
        .unwrap();

    for [x, _, z] in [
        world.parts.layout.largest_town().unwrap().centre,
        tree.position,
    ] {
        let edges = [x - 70.0, z - 70.0, x + 70.0, z + 70.0].map(f32::round);
        let expected = dump(world, edges);
        assert!(expected.len() > 1_000_000);
        for language in LANGUAGES {
            let edges = edges.map(|edge| edge.to_string()).join(" ");
            printed(
                &shell,
                probe(language),
                &format!("dump world.loom out {edges}"),
            );
            let found = shell.read("out");
            let first = found.iter().zip(&expected).position(|(a, b)| a != b);
            assert_eq!((found.len(), first), (expected.len(), None), "{language}");
        }
    }
}

#[test]
#[ignore = "needs the probes"]
fn every_language_gives_the_same_clear_error_for_a_cut_or_damaged_file() {
    let shell = Shell::new();
    let whole = encode_pack(&default_world().parts).unwrap();
    let mut files = Vec::from_iter((0..150).map(|round| mutated(&whole, Key::new(round))));
    files.extend((0..50).map(|length| whole[..length].to_vec()));
    files.retain(|bytes| *bytes != whole);

    let mut arguments = "open whole".to_owned();
    let mut expected = "0\n".to_owned();
    shell.write("whole", &whole);
    for (index, bytes) in files.iter().enumerate() {
        shell.write(&index.to_string(), bytes);
        arguments += &format!(" {index}");
        let message = World::from_pack(bytes).err().unwrap().to_string();
        let causes = ["cut short", "damaged", "packed world", "version"];
        assert!(
            causes.iter().any(|cause| message.contains(cause)),
            "{message}"
        );
        expected += &format!("{BAD_WORLD}{message}\n");
    }

    for language in LANGUAGES {
        assert_eq!(
            printed(&shell, probe(language), &arguments),
            expected,
            "{language}"
        );
    }
}

#[test]
#[ignore = "needs the probes and valgrind"]
fn the_c_example_runs_and_every_misuse_is_an_error_under_valgrind() {
    let shell = Shell::new();
    build_world_with_marker(&shell);
    shell.json("build project --pack --out .");
    let checked = |program: &str| run_by(&format!("valgrind {VALGRIND}"), &built(program));

    printed(&shell, checked("probe"), "misuse world.loom");
    let report = printed(&shell, checked("stream"), "world.loom");

    assert!(report.contains("draw calls"), "{report}");
}

#[test]
#[ignore = "needs the probes"]
fn the_unity_package_streams_a_world_and_plans_a_prefab_of_its_export() {
    let shell = Shell::new();
    let world = build_world_with_marker(&shell);
    shell.json("build project --pack --out .");
    shell.json("export world --to unity --tiles 2 --colliders --out out");
    // Unity would decode these.
    for tile in items(&shell.read_json("out/manifest.json")["tiles"]) {
        let manifest = shell.read_json(&format!("out/{}", tile.as_str().unwrap()));
        for file in items(&manifest["terrain"]["weights"])
            .iter()
            .flat_map(|it| it.as_str())
        {
            let splat = image::open(shell.path("out").join(file)).unwrap().flipv();
            shell.write(&format!("out/{file}.rgba"), splat.to_rgba8().as_raw());
        }
    }

    printed(&shell, probe("C#"), "check world.loom out");
    let report = printed(&shell, run_by("mono", &built("example.exe")), "world.loom");

    assert!(
        world
            .buildings()
            .iter()
            .any(|building| report.contains(building.id)),
        "{report}"
    );
}

#[test]
#[ignore = "needs Python"]
fn the_unreal_script_places_every_mesh_plant_and_marker_in_a_mock_editor() {
    let shell = Shell::new();
    build_world_with_marker(&shell);
    shell.json("export world --to unreal --tiles 2 --colliders --out out");

    let check = source("integrations/unreal/test/run_in_mock.py");
    let report = printed(&shell, run_by("python3 -B", &check), "out");

    assert!(report.contains("1 markers"), "{report}");
}
