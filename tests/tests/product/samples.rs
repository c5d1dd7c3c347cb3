//! Tests real height maps and painted maps from the `shared` folder beside the checkout, and checks
//! the results against independent programs. `.ci/run` shows what these tests need.

use crate::shell::items;
use crate::{Shell, invariants};
use serde_json::Value;
use std::path::{Path, PathBuf};
use worldloom_authoring::Project;
use worldloom_runtime::World;
use worldloom_runtime::world::picture;

/// Returns the path of a file in the `shared` folder beside the checkout.
pub fn shared(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../shared")
        .join(name)
}

/// Asserts that the Khronos glTF validator finds no error or warning in a file.
pub fn assert_valid_gltf(file: &Path) {
    let script = "const read = file => new Uint8Array(require('fs').readFileSync(file));
        const beside = async uri => read(require('path').join(process.argv[1], '..', decodeURI(uri)));
        require('gltf-validator').validateBytes(read(process.argv[1]), {externalResourceFunction: beside})
        .then(report => console.log(JSON.stringify(report.issues)))";
    let output = std::process::Command::new("node")
        .args(["-e", script])
        .arg(file)
        .output()
        .expect("Node.js is needed");
    let issues: Value =
        serde_json::from_slice(&output.stdout).expect("gltf-validator must be on NODE_PATH");
    assert!(issues["numErrors"] == 0, "{issues}");
    assert!(issues["numWarnings"] == 0, "{issues}");
}

/// A built world and a rendering of it.
struct Rendered {
    world: World,
    pixels: Vec<[u8; 3]>,
}

/// Builds, exports and renders a project or a preset, and checks each result.
fn build_export_and_render(shell: &Shell, source: &str) -> Rendered {
    let built = shell.json(&format!("build {source} --out world"));
    assert!(built["towns"].as_u64() >= Some(8), "{built}");
    assert!(built["buildings"].as_u64() >= Some(1000), "{built}");
    shell.json("export world --to gltf --lod 1 --out gltf");
    assert_valid_gltf(&shell.path("gltf/world.glb"));
    shell.json("render world --view overview --size 800x500 --out overview.png");
    let pixels = picture::decode::<[u8; 3]>("overview", &shell.read("overview.png"))
        .unwrap()
        .cells()
        .to_vec();
    let count = |fits: fn([i32; 3]) -> bool| {
        pixels
            .iter()
            .filter(|pixel| fits(pixel.map(i32::from)))
            .count()
    };
    assert!(
        count(|[r, g, b]| g > r && g > b + 10) > 40_000,
        "no green land"
    );
    assert!(count(|[r, g, _]| r > g + 30) > 500, "no red roofs");
    let world = World::open(shell.path("world")).unwrap();
    invariants::check(&world);
    Rendered { world, pixels }
}

fn from_sample(name: &str) -> Rendered {
    let shell = Shell::new();
    shell.write(
        name,
        std::fs::read(shared("samples/heightmaps").join(name)).unwrap(),
    );
    shell.json(&format!("new project --heightmap {name}"));
    build_export_and_render(&shell, "project")
}

#[test]
#[ignore = "needs the samples, OpenGL and the glTF validator"]
fn fuji_has_its_peak_in_place_with_snow_on_top_and_towns_on_the_lowland() {
    let Rendered { world, pixels } = from_sample("fuji_terrain_rgb.png");
    let heights_m = &world.parts.ground.heights_m;
    assert_eq!(heights_m[(308, 178)], heights_m.range().high);
    let foot_m = heights_m.range().low;
    let top_m = heights_m.range().high;
    for town in &world.parts.layout.towns {
        let above_foot_m = town.centre[1] - foot_m;
        assert!(above_foot_m < (top_m - foot_m) * 0.45, "{}", town.name);
    }
    let white_pixels = pixels
        .iter()
        .filter(|pixel| pixel.iter().all(|&channel| channel > 232));
    assert!(white_pixels.count() > 100, "no snow");
}

#[test]
#[ignore = "needs the samples, OpenGL and the glTF validator"]
fn london_keeps_its_resolution() {
    let Rendered { world, .. } = from_sample("london_grey16.png");
    assert_eq!(world.parts.ground.heights_m.width(), 1280);
}

#[test]
#[ignore = "needs OpenGL and the glTF validator"]
fn a_preset_is_built_exported_and_rendered_by_its_name() {
    let Rendered { world, .. } = build_export_and_render(&Shell::new(), "isles");
    assert!(world.is_island());
}

/// Asserts that numbers in two JSON values agree, or are both absent. Each pair holds a JSON
/// pointer into `found` and one into `expected`.
fn assert_fields_agree(name: &str, found: &Value, expected: &Value, pointers: &[(&str, &str)]) {
    for (ours, theirs) in pointers {
        let ours = found.pointer(ours).and_then(Value::as_f64);
        let theirs = expected.pointer(theirs).and_then(Value::as_f64);
        let agree = match (ours, theirs) {
            (Some(ours), Some(theirs)) => (ours - theirs).abs() < 0.01,
            _ => ours == theirs,
        };
        assert!(agree, "{name}: {ours:?} is not {theirs:?}");
    }
}

#[test]
#[ignore = "needs the samples"]
fn inspect_reads_every_sample_as_independent_readers_do() {
    let truth: Value =
        serde_json::from_slice(&std::fs::read(shared("samples/truth.json")).unwrap()).unwrap();
    let shell = Shell::new();
    let inspect = |name: &str| {
        let file = name.rsplit('/').next().unwrap();
        shell.write(file, std::fs::read(shared("samples").join(name)).unwrap());
        shell.json(&format!("inspect {file}"))
    };

    let size = [("/width", "/width"), ("/height", "/height")];
    let values = [
        ("/min", "/min"),
        ("/max", "/max"),
        ("/mean", "/mean"),
        ("/nodata_cells", "/nodata_cells"),
        ("/cell_size_m/0", "/cell_size_m/x"),
        ("/cell_size_m/1", "/cell_size_m/y"),
        ("/corners/0", "/samples/top_left"),
        ("/corners/1", "/samples/top_right"),
        ("/corners/2", "/samples/bottom_left"),
        ("/corners/3", "/samples/bottom_right"),
    ];
    for (name, expected) in truth["heightmaps"].as_object().unwrap() {
        assert_fields_agree(
            name,
            &inspect(name),
            expected,
            &[&size[..], &values].concat(),
        );
    }
    for (name, expected) in truth["pngsuite"].as_object().unwrap() {
        let found = inspect(name);
        assert_fields_agree(name, &found, expected, &size);
        if name.ends_with("g08.png") || name.ends_with("g16.png") {
            let min_max_and_mean = &values[..3];
            assert_fields_agree(name, &found, &expected["first_channel"], min_max_and_mean);
        }
    }
}

#[test]
#[ignore = "needs the samples"]
fn a_crop_of_the_riviera_keeps_its_true_scale_and_has_its_sea_to_the_south() {
    let shell = Shell::new();
    shell.write(
        "N43E007.hgt",
        std::fs::read(shared("samples/heightmaps/N43E007.hgt")).unwrap(),
    );
    shell.json("new project --heightmap N43E007.hgt --crop 250,320,101,101");
    shell.json("build project --out world");
    let world = World::open(shell.path("world")).unwrap();
    let ground = &world.parts.ground;
    let cell_m = world.parts.ground.cell_m();
    assert!(ground.size_m.distance(glam::Vec2::new(6718.4, 9258.9)) < 1.0);
    assert!((cell_m.x / cell_m.y - 1.0).abs() < 0.01);
    assert!(ground.height_at(glam::Vec2::new(3000.0, 100.0)) > 5.0);
    assert!(ground.height_at(ground.size_m) < -20.0);
}

#[test]
#[ignore = "needs the samples"]
fn painted_samples_keep_their_classes_even_as_a_jpeg() {
    let shell = Shell::new();
    let soft = shared("samples/maps/painted_terrain_antialiased.png");
    image::open(&soft)
        .unwrap()
        .into_rgb8()
        .save(shell.path("soft.jpg"))
        .unwrap();
    shell.write("soft.png", std::fs::read(soft).unwrap());
    shell.write(
        "flat.png",
        std::fs::read(shared("samples/maps/territories_flat.png")).unwrap(),
    );
    for (file, classes, is_antialiased) in [
        ("soft.png", 8, true),
        ("soft.jpg", 8, true),
        ("flat.png", 258, false),
    ] {
        let read = shell.json(&format!("inspect {file} --as colours"));
        assert_eq!(items(&read["classes"]).len(), classes, "{file}");
        assert_eq!(read["snapped_pixels"] != 0, is_antialiased, "{file}");
    }
    shell.json("new project --samples 129 --community-map flat.png");
    let project = Project::open(shell.path("project")).unwrap();
    assert_eq!(project.communities.len(), 258);
}
