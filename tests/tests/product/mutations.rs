//! Fuzzes every file reader with seeded corruptions of valid files. A reader may return an error,
//! but must not panic.

use crate::edit_scripts::project_with_everything;
use crate::fixtures::fixture;
use crate::height_files::{height_fixture, terragen_hill, zipped};
use crate::kits::PYLON;
use crate::mesh_files::mesh_fixture;
use crate::worlds::save_new;
use crate::{Shell, default_world, files_in};
use serde_json::json;
use std::collections::HashMap;
use std::fs;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use worldloom_authoring::Project;
use worldloom_authoring::export::{ExportOptions, find_exporter, mesh_glb};
use worldloom_authoring::generate::{Pipeline, Sources};
use worldloom_authoring::import::{
    NamedBytes, read_classes, read_height_files, read_heights, read_model,
};
use worldloom_authoring::project::ImportedKit;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::{Error, Inflater, Mesh, World};
use worldloom_tests::card::Card;

const EXTREME_NUMBERS: [&str; 9] = [
    "0",
    "-1",
    "1",
    "1e30",
    "-1e30",
    "NaN",
    "4294967296",
    "0.0000001",
    "65535",
];

/// A third of all damage falls within this many bytes of the start, where headers are.
const HEADER_BYTES: usize = 3000;

/// Returns the range of consecutive matching bytes around the index `at`.
fn run_around(bytes: &[u8], at: usize, matches: fn(u8) -> bool) -> Range<usize> {
    let before = bytes[..at].iter().rev().take_while(|&&byte| matches(byte));
    let after = bytes[at..].iter().take_while(|&&byte| matches(byte));
    at - before.count()..at + after.count()
}

/// Returns a copy of a file with one corruption, chosen by the random seed `key`. In text, usually
/// a number becomes an extreme one, or a line is deleted or doubled. Otherwise the file is
/// truncated or one byte changes.
pub fn mutated(bytes: &[u8], key: Key) -> Vec<u8> {
    let reach = if key.with(1).below(3) == 0 {
        bytes.len().min(HEADER_BYTES)
    } else {
        bytes.len()
    };
    let at = key.with(2).below(reach);
    let next_digit = at + bytes[at..].iter().position(u8::is_ascii_digit).unwrap_or(0);
    let number = run_around(bytes, next_digit, |byte| {
        byte.is_ascii_digit() || byte == b'.'
    });
    let line = run_around(bytes, at, |byte| byte != b'\n');
    let is_text = str::from_utf8(bytes).is_ok();

    let replaced = |range: Range<usize>, with: &[u8]| {
        [&bytes[..range.start], with, &bytes[range.end..]].concat()
    };
    match key.with(3).below(10) {
        ..6 if is_text => {
            let extreme = EXTREME_NUMBERS[key.below(EXTREME_NUMBERS.len())];
            replaced(number, extreme.as_bytes())
        }
        6 if is_text => replaced(line, b""),
        7 if is_text => replaced(line.start..line.start, &bytes[line]),
        8 => bytes[..at].to_vec(),
        _ => {
            let random_byte = key.0 as u8;
            let new_byte = [0, 0x7f, 0xff, random_byte][key.below(4)];
            replaced(at..at + 1, &[new_byte])
        }
    }
}

/// Returns the environment variable `WORLDLOOM_MUTATIONS`, which multiplies the rounds of a test.
pub fn multiplier() -> usize {
    std::env::var("WORLDLOOM_MUTATIONS").map_or(1, |text| text.parse().unwrap())
}

/// Reads many damaged copies of a file, and returns how many were accepted.
pub fn count_accepted_mutations(
    name: &str,
    bytes: &[u8],
    rounds: u64,
    mut read: impl FnMut(Vec<u8>) -> Result<(), Error>,
) -> usize {
    let mut accepted = 0;
    for round in 0..rounds * multiplier() as u64 {
        let damaged = mutated(bytes, Key::new(round).label(name));
        match catch_unwind(AssertUnwindSafe(|| read(damaged))) {
            Ok(Ok(())) => accepted += 1,
            Ok(Err(_)) => {}
            Err(_) => panic!("{name}, in round {round}"),
        }
    }
    accepted
}

/// Queries and meshes a world, as a game or an exporter would.
pub fn exercise(world: &World) -> Result<(), Error> {
    let _ = world.ground_colour([9.0; 2]);
    let _ = world.community_at([500.0; 2]);
    let _ = world.water_mesh();
    let _ = world.ground_mesh(3);
    for batch in 0..world.batch_count() {
        Inflater::default().inflate(world, batch, 2, &mut Mesh::default())?;
    }
    find_exporter("gltf")
        .unwrap()
        .estimate(world, &ExportOptions::default())?;
    Ok(())
}

#[test]
fn no_damage_to_a_built_world_makes_the_runtime_panic() {
    let files: HashMap<_, _> = files_in(&fixture("world")).into_iter().collect();
    let mut opened = 0;
    for (target, bytes) in &files {
        // One PNG is enough, since they share a decoder.
        let is_png = target.extension().unwrap() == "png";
        if is_png && !target.ends_with("paint.png") {
            continue;
        }
        opened += count_accepted_mutations(target.to_str().unwrap(), bytes, 20, |damaged| {
            let world = World::from_source(|name| {
                if target.ends_with(name) {
                    Ok(damaged.clone())
                } else {
                    Ok(files[Path::new(name)].clone())
                }
            })?;
            exercise(&world)
        });
    }
    assert!(opened > 10, "{opened}");
}

#[test]
fn no_damage_to_a_project_makes_opening_or_generating_panic() {
    let shell = Shell::new();
    let mut pipeline = Pipeline::default();
    let mut opened = 0;
    let intact = Project::open(fixture("project")).unwrap();
    save_new(&intact, &shell.path("p"));
    let mut towns = intact.overrides.towns.iter();
    let frozen_town = towns.find(|town| town.frozen.is_some()).unwrap();
    let frozen_file = format!("towns/{}.json", frozen_town.id);
    for (name, rounds) in [
        ("project.xml", 90),
        (frozen_file.as_str(), 40),
        ("styles/southern.xml", 20),
        ("kits/shrines.xml", 60),
        ("layers/sculpt.png", 10),
    ] {
        let path = format!("p/{name}");
        let bytes = shell.read(&path);
        opened += count_accepted_mutations(name, &bytes, rounds, |damaged| {
            shell.write(&path, damaged);
            let project = Project::open(shell.path("p"))?;
            if name.starts_with("kits") {
                let builder = Sources::model_builder(&project, "shrines")?;
                let model = builder.grow(&project.breeding.population.candidates[0])?;
                let _ = builder.simulate_drop(&model, glam::Quat::IDENTITY);
                return Ok(());
            }
            pipeline.generate(&project, &|_| true).map(drop)
        });
        shell.write(&path, bytes);
    }
    assert!(opened > 20, "{opened}");
}

#[test]
fn no_damage_to_a_designed_town_makes_opening_or_generating_panic() {
    let shell = Shell::new();
    shell.json("new p --preset blank --samples 129");
    let script = r#"[
        {"do": "add-town", "name": "Kept", "outline": [[1900, 1950], [2100, 1950], [2100, 2100], [1900, 2100]]},
        {"do": "add-district", "town": "Kept", "kind": "slum", "outline": [[1910, 1960], [1960, 1960], [1930, 2010]]},
        {"do": "lock", "town": "Kept", "district": [1930, 1975]},
        {"do": "regrow", "town": "Kept"},
        {"do": "add-site", "kind": "camp", "at": [2400, 2000]},
        {"do": "add-town", "name": "Frozen", "at": [1000, 1000], "radius_m": 97, "pattern": "organic"},
        {"do": "freeze", "town": "Frozen"}
    ]"#;
    shell.write("script.json", script);
    shell.json("edit p --script script.json");

    let mut pipeline = Pipeline::default();
    let mut opened = 0;
    for name in ["project.xml", "towns/kept.plans.json", "towns/d2.json"] {
        let path = format!("p/{name}");
        let bytes = shell.read(&path);
        opened += count_accepted_mutations(name, &bytes, 40, |damaged| {
            shell.write(&path, damaged);
            let project = Project::open(shell.path("p"))?;
            pipeline.generate(&project, &|_| true).map(drop)
        });
        shell.write(&path, bytes);
    }
    assert!(opened > 5, "{opened}");
}

#[test]
fn no_damage_to_any_file_of_a_project_with_everything_makes_opening_or_generating_panic() {
    let shell = Shell::new();
    save_new(&project_with_everything(), &shell.path("p"));
    let mut pipeline = Pipeline::default();
    let mut opened = 0;

    for (file, bytes) in files_in(&shell.path("p")) {
        let name = file.to_str().unwrap();
        let rounds = match name {
            _ if shell.path("p").join(&file).is_dir() => continue,
            "project.xml" => 60,
            "catalogue.xml" => 15,
            _ if file.starts_with("towns") => 8,
            _ if file.starts_with("layers") => 2,
            // The other tests damage these kinds.
            _ => continue,
        };
        let path = format!("p/{name}");
        opened += count_accepted_mutations(name, &bytes, rounds, |damaged| {
            shell.write(&path, damaged);
            let project = Project::open(shell.path("p"))?;
            pipeline.generate(&project, &|_| true).map(drop)
        });
        shell.write(&path, bytes);
    }
    assert!(opened > 10, "{opened}");
}

#[test]
fn no_damage_to_a_survey_or_an_archive_makes_its_reader_panic() {
    let mut files = files_in(&height_fixture(""));
    files.retain(|(path, bytes)| !bytes.is_empty() && path.extension().unwrap() != "prj");
    let tiles =
        ["tiles/a.tif", "tiles/b.tif"].map(|name| (name, fs::read(height_fixture(name)).unwrap()));
    files.push(("tiles.zip".into(), zipped(&tiles)));
    files.push(("a.ter".into(), terragen_hill()));

    let mut accepted = 0;
    for (path, bytes) in files {
        let name = path.to_str().unwrap();
        accepted += count_accepted_mutations(name, &bytes, 60, |damaged| {
            _ = refusing_caught_panics(read_classes(name, &damaged));
            refusing_caught_panics(read_heights(name, &damaged, Default::default()))
        });
    }
    assert!(accepted > 100, "{accepted}");

    let grid = fs::read(height_fixture("web_mercator.asc")).unwrap();
    let prj = fs::read(height_fixture("web_mercator.prj")).unwrap();
    count_accepted_mutations("a.prj", &prj, 300, |damaged| {
        let files = [
            NamedBytes {
                name: "a.asc",
                bytes: &grid,
            },
            NamedBytes {
                name: "a.prj",
                bytes: &damaged,
            },
        ];
        refusing_caught_panics(read_height_files("a.asc", &files, Default::default()))
    });
}

/// The readers turn a panic into an error, as a last resort. Here it still counts as a panic.
fn refusing_caught_panics<T>(result: Result<T, Error>) -> Result<(), Error> {
    let error = result.err();
    assert!(!format!("{error:?}").contains("its decoder gave up"));
    error.map_or(Ok(()), Err)
}

#[test]
fn no_damage_to_a_height_map_or_a_mesh_makes_its_reader_panic() {
    let samples = Vec::from_iter((0..121 * 121_u16).flat_map(u16::to_be_bytes));
    let grid = "ncols 3\nnrows 2\nxllcorner 5\nyllcorner 9\ncellsize 2.5\nNODATA_value -9999\n1 2 3\n4 -9999 6\n";
    let png = fs::read(fixture("project/imports/hills.png")).unwrap();
    for (name, bytes) in [
        ("a.asc", grid.as_bytes()),
        ("N43E007.hgt", &samples),
        ("a.raw", &samples),
        ("a.png", &png),
    ] {
        let accepted = count_accepted_mutations(name, bytes, 200, |bytes| {
            read_heights(name, &bytes, Default::default()).map(drop)
        });
        assert!(accepted > 0 || name == "a.png", "{name}");
    }
    let no_other_files = |name: &str| Err(Error::invalid(name, "is missing"));
    let model = read_model("a.obj", PYLON.as_bytes(), &no_other_files).unwrap();
    let glb = mesh_glb("A", &model.mesh, default_world().materials()).unwrap();
    for (name, bytes) in [("a.obj", PYLON.as_bytes()), ("a.glb", &glb)] {
        let accepted = count_accepted_mutations(name, bytes, 20_000, |damaged| {
            read_model(name, &damaged, &no_other_files).map(drop)
        });
        assert!(accepted > 0, "{name}");
    }
}

#[test]
fn no_damage_to_a_compressed_mesh_or_a_material_makes_its_reader_panic() {
    let shell = Shell::new();
    shell.copy_in(&mesh_fixture(""), ".");
    let transform = json!({"KHR_texture_transform": {"scale": [2, 2], "rotation": 1}});
    let texture = json!({"index": 0, "extensions": transform});
    let material = json!({
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 1, 1], "baseColorTexture": texture},
        "normalTexture": {"index": 0, "scale": 0.5},
        "emissiveFactor": [1, 0, 0],
        "alphaMode": "MASK",
        "alphaCutoff": 0.5,
    });
    let picture = Some(image::RgbaImage::new(2, 2));
    Card {
        material,
        picture,
        vertex_colour: Some([0.5; 3]),
        ..Card::default()
    }
    .write(&shell.path(""), "card");
    shell.edit(
        "ball.mtl",
        "Kd 1 0 0",
        "Kd 0.5\nd 0.5\nNs 20\nKe 1 2 3\nmap_Kd -s 2 2 1 -o 1 1 card.png\n\
         map_d card.png\nbump -bm 2 card.png\nmap_Pr card.png",
    );

    for (mesh, damaged_file) in [
        ("quantised.glb", "quantised.glb"),
        ("meshopt.glb", "meshopt.glb"),
        ("meshopt_floats.glb", "meshopt_floats.glb"),
        ("draco.glb", "draco.glb"),
        ("card.gltf", "card.gltf"),
        ("card.gltf", "card.bin"),
        ("ball.obj", "ball.obj"),
        ("ball.obj", "ball.mtl"),
    ] {
        let intact = shell.read(damaged_file);
        let accepted = count_accepted_mutations(damaged_file, &intact, 1000, |damaged| {
            shell.write(damaged_file, damaged);
            let imported = ImportedKit::from_path(&shell.path(mesh));
            refusing_caught_panics(
                imported.map(|imported| _ = imported.kit.pieces[0].drawn_levels()),
            )
        });
        shell.write(damaged_file, intact);
        assert!(accepted > 0, "{damaged_file}");
    }
}
