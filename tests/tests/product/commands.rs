//! Tests the commands `new`, `build`, `export`, `render`, `weave` and `mesh`, and their errors for
//! bad input. `weave` assembles one mesh generator from its XML and runs it.

use crate::shell::{PROGRAM, items};
use crate::{Shell, files_in};
use serde_json::json;
use worldloom_runtime::World;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::picture;
use worldloom_tests::glb;

/// A generator of one box, which is deleted at level of detail 1.
const FENCE: &str = r#"<Library version="1">
  <Class name="Paling">
    <Method name="BuildMesh"><Scope name="Run"><Scope name="Post"><Box/></Scope><Scope name="Rails"/></Scope></Method>
  </Class>
  <Lod level="1"><Delete><Pointcut expression="->.Post"/></Delete></Lod>
</Library>"#;

#[test]
fn every_small_preset_builds_with_no_warning_and_to_the_same_bytes_on_any_number_of_threads() {
    let shell = Shell::new();
    let listed = shell.json("presets");
    assert_eq!(listed["presets"][0]["name"], "isles");

    for preset in items(&listed["presets"]) {
        let name = preset["name"].as_str().unwrap();
        if name == "continent" {
            continue;
        }
        let built = shell.json(&format!("build {name} --out one --threads 1"));
        shell.json(&format!("new {name}-project --preset {name}"));
        shell.json(&format!(
            "build {name}-project/project.xml --out many --threads 5"
        ));
        // A new project is named after its folder, which is the one expected difference.
        shell.edit(
            "many/world.xml",
            &format!("{name}-project"),
            &World::open(shell.path("one")).unwrap().config.name,
        );
        assert!(
            files_in(&shell.path("one")) == files_in(&shell.path("many")),
            "{name}"
        );
        assert_eq!(built["warnings"], json!([]));
        assert_eq!(
            built["instance_bytes"],
            shell.read("one/instances.bin").len()
        );
    }
}

#[test]
fn a_built_world_needs_no_project_and_its_exports_match_their_reports() {
    let shell = Shell::new();
    shell.json("new project --seed 11 --samples 257");
    let built = shell.json("build project --out world");
    std::fs::remove_dir_all(shell.path("project")).unwrap();
    let reported = shell.json("export world --to gltf --lod 2 --out out");
    let in_file: usize = glb::read(&shell.path("out/world.glb"))
        .iter()
        .map(|node| node.triangles.len())
        .sum();
    let counts = reported["triangles"].as_object().unwrap().values();
    let in_report: u64 = counts.map(|count| count.as_u64().unwrap()).sum();
    assert_eq!(in_report, in_file as u64);

    shell.json("export world/world.xml --to json --out out");
    let layout = shell.read_json("out/layout.json");
    assert_eq!(built["towns"], items(&layout["towns"]).len());
    let town = shell.json(&format!(
        "export world --to gltf --lod 2 --out town --town {}",
        layout["towns"][0]["id"].as_str().unwrap()
    ));
    let in_world = reported["triangles"]["buildings"].as_u64().unwrap();
    let in_town = town["triangles"]["buildings"].as_u64().unwrap();
    assert!((1..in_world).contains(&in_town));

    let from_memory =
        World::from_source(|name| std::fs::read(shell.path("world").join(name))).unwrap();
    assert!(from_memory.parts == World::open(shell.path("world")).unwrap().parts);

    shell.json("render world --view map --size 320x200 --out map.png");
    let map = picture::decode::<[u8; 3]>("map", &shell.read("map.png")).unwrap();
    assert!((map.width(), map.depth()) == (320, 200));
    assert!(map[(160, 100)] != map[(2, 2)]);
}

#[test]
fn an_imported_map_keeps_its_corners_its_proportions_and_a_stated_scale() {
    let shell = Shell::new();
    shell.write(
        "Höhe.PNG",
        picture::encode(&Grid::from_fn(301, 151, |x, z| (x * 10 + z * 100) as u16)).unwrap(),
    );
    shell.json(
        "new project --preset blank --heightmap Höhe.PNG --cell-size 10 --height-range=-100,555.35",
    );
    std::fs::remove_file(shell.path("Höhe.PNG")).unwrap();
    shell.json("build project --out world");
    let world = World::open(shell.path("world")).unwrap();
    assert_eq!(world.size_m(), [3000.0, 1500.0]);
    for (corner, height_m) in [
        ((0, 0), -100.0),
        ((300, 0), -70.0),
        ((0, 150), 50.0),
        ((300, 150), 80.0),
    ] {
        assert!(
            (world.parts.ground.heights_m[corner] - height_m).abs() < 0.01,
            "{corner:?}"
        );
    }
}

#[test]
fn weave_lists_pointcut_matches_writes_a_mesh_and_simplifies_at_each_lod() {
    let shell = Shell::new();
    shell.write("fence.xml", FENCE);
    let woven = shell.json("weave fence.xml --select ->.Post --mesh fence.glb");
    assert_eq!(
        woven["matches"],
        json!([["ClassScope(Paling).MethodScope(BuildMesh).Run.Post"]])
    );
    assert_eq!(woven["triangles"], 12);
    let nodes = glb::read(&shell.path("fence.glb"));
    assert_eq!(glb::named(&nodes, "Paling").len(), 12);

    assert_eq!(shell.json("weave fence.xml --lod 1")["triangles"], 0);

    for node in ["LampWall", "TimberedHouse"] {
        let counts = [0, 1, 2].map(|level| {
            shell.json(&format!("weave fence.xml --node {node} --lod {level}"))["triangles"]
                .as_u64()
                .unwrap()
        });
        assert!(counts[0] > 3 * counts[1], "{node}: {counts:?}");
        assert!(counts[1] > 2 * counts[2], "{node}: {counts:?}");
        assert!(counts[2] > 0, "{node}: {counts:?}");
    }
}

/// Makes a folder with a project, its built world, an invalid PNG and a generator that has a
/// misspelt name in it.
fn folder_with_bad_inputs() -> Shell {
    let shell = Shell::new();
    shell.write("notes.png", "not a picture");
    shell.write(
        "fence.xml",
        FENCE.replace("<Box/>", "<Box size='(1, Hight, 1)'/>"),
    );
    shell.json("new project --preset blank --samples 129");
    shell.json("build project --out world");
    shell
}

#[test]
fn bad_arguments_name_the_file_and_the_cause_and_write_nothing() {
    let shell = folder_with_bad_inputs();

    shell.refuses(
        "new other --heightmap notes.png",
        &["notes.png", "not a valid PNG file"],
    );
    shell.refuses(
        "new other --heightmap missing.png",
        &["missing.png", "cannot read"],
    );
    shell.refuses("new other --samples 5", &["--samples", "129"]);
    shell.refuses("new project", &["project", "--force"]);
    shell.refuses("build isls --out out", &["isls", "did you mean `isles`"]);
    shell.refuses("build world --out out", &["world", "is a built world"]);
    shell.refuses("build project --out notes.png", &["notes.png", "is a file"]);
    shell.refuses(
        "render world --view map --out notes.png",
        &["notes.png", "--force"],
    );
    shell.refuses(
        "render world --view town --out town.png",
        &["world", "no town"],
    );
    shell.refuses(
        "export world --to json --town Nowhere --out out",
        &["Nowhere", "no such town"],
    );
}

#[test]
fn damaged_files_are_named_with_the_cause_and_nothing_is_written() {
    let shell = folder_with_bad_inputs();

    shell.refuses(
        "weave fence.xml --mesh out.glb",
        &["fence.xml:3", "did you mean `height`"],
    );
    shell.write(
        "fence.xml",
        FENCE.replace("<Box/>", "<For times='1e9'><Box/></For>"),
    );
    shell.refuses(
        "weave fence.xml --mesh out.glb",
        &["fence.xml:2: Paling", "500000 triangles"],
    );
    shell.refuses("", &["no display", "build", "export", "render"]);

    shell.write("world/heights.bin", &shell.read("world/heights.bin")[..999]);
    shell.refuses(
        "export world --to gltf --out out",
        &["heights.bin", "cut short"],
    );

    shell.edit("project/generators/wall.xml", "->.Segment\"", "->.Segmnt\"");
    shell.refuses(
        "build project --out out",
        &[
            "wall.xml:",
            "stage Poles of LampWall",
            "did you mean `Segment`",
        ],
    );

    shell.edit("project/project.xml", "value=\"360\"", "value=\"12,5\"");
    shell.refuses(
        "build project --out out",
        &["project.xml:", "peak", "with a point"],
    );

    shell.edit(
        "project/project.xml",
        "<Project version=\"2\"",
        "<Project version=\"3\"",
    );
    shell.refuses(
        "build project --out out",
        &["project.xml:", "newer Worldloom"],
    );
    assert_eq!(
        shell.run("export world --to clay --out out").status.code(),
        Some(2)
    );
    shell.json("render blank --view map --size 64x64 --out notes.png --force");
}

#[test]
fn mesh_respects_its_error_or_triangle_limit_and_keeps_the_maps_extent() {
    let shell = Shell::new();
    let heights: Vec<String> = (0..65 * 65)
        .map(|index| ((index % 65 - 20) * (index / 65 - 30) / 10).to_string())
        .collect();
    shell.write(
        "saddle.asc",
        format!("ncols 65\nnrows 65\ncellsize 30\n{}", heights.join(" ")),
    );

    let triangle_count = |limit: &str| {
        let report = shell.json(&format!("mesh saddle.asc {limit} --out ground.glb"));
        report["triangles"].as_u64().unwrap()
    };
    let fine = triangle_count("--max-error 0");
    let coarse = triangle_count("--max-error 5");
    let capped = triangle_count("--triangles 300");
    assert!(fine > 10 * coarse, "{fine} {coarse} {capped}");
    assert!((200..=300).contains(&capped), "{fine} {coarse} {capped}");
    let corners = glb::named(&glb::read(&shell.path("ground.glb")), "Ground").concat();
    assert!(corners.len() as u64 == 3 * capped);
    assert!(corners.contains(&glam::vec3(1920.0, 149.0, 1920.0)));
    shell.refuses(
        "mesh saddle.asc --triangles 1 --out other.glb",
        &["saddle.asc", "at least 2"],
    );
    assert_eq!(
        shell.run("mesh saddle.asc --out other.glb").status.code(),
        Some(2)
    );
}

#[test]
#[ignore = "needs util-linux's script, for a terminal"]
fn a_terminal_is_told_what_a_command_is_doing_and_a_pipe_is_not() {
    let shell = Shell::new();
    let build = "build isles --out world";
    let in_terminal = std::process::Command::new("script")
        .args(["--quiet", "--return", "--command"])
        .arg(format!("stty cols 100 rows 30; '{PROGRAM}' {build}"))
        .arg("/dev/null")
        .env("TERM", "xterm")
        .current_dir(shell.path(""))
        .output()
        .unwrap();
    let shown = String::from_utf8_lossy(&in_terminal.stdout);
    assert!(in_terminal.status.success(), "{shown}");
    assert!(shown.contains("Shaping the land: step 1 of 8"), "{shown}");
    let erase_line = "\x1b[2K";
    let left_on_screen = shown.rsplit(erase_line).next().unwrap();
    assert!(left_on_screen.starts_with("Built world"), "{shown}");

    let piped = shell.run(build);
    assert!(piped.status.success() && piped.stderr.is_empty());
}
