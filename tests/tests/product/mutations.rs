//! Every reader is given its files with seeded damage. It may refuse them, but it may not panic.

use crate::fixtures::fixture;
use crate::{Shell, files_in};
use std::collections::HashMap;
use worldloom_authoring::Project;
use worldloom_authoring::export::{Options, Target, estimate};
use worldloom_authoring::generate::{Pipeline, Sources};
use worldloom_authoring::import::{read_heights, read_model};
use worldloom_authoring::store::Replace;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::{Error, Inflater, Mesh, World};

const NUMBERS: [&str; 9] = [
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

/// In a text, a number becomes an extreme or a line goes or is doubled. Otherwise bytes change, or the end is lost.
fn mutated(bytes: &[u8], key: Key) -> Vec<u8> {
    // Often near the start, where headers are.
    let (mut bytes, reach) = (
        bytes.to_vec(),
        if key.with(1).below(3) == 0 {
            bytes.len().min(3000)
        } else {
            bytes.len()
        },
    );
    let at = key.with(2).below(reach);
    let run = |at: usize, is_in: fn(&u8) -> bool| {
        at - bytes[..at].iter().rev().take_while(|it| is_in(it)).count()
            ..at + bytes[at..].iter().take_while(|it| is_in(it)).count()
    };
    let digit = bytes[at..]
        .iter()
        .position(u8::is_ascii_digit)
        .map_or(at, |ahead| at + ahead);
    let (number, line) = (
        run(digit, |byte| byte.is_ascii_digit() || *byte == b'.'),
        run(at, |byte| *byte != b'\n'),
    );
    match (str::from_utf8(&bytes).is_ok(), key.with(3).below(10)) {
        (true, ..6) => _ = bytes.splice(number, NUMBERS[key.below(NUMBERS.len())].bytes()),
        (true, 6) => _ = bytes.drain(line),
        (true, 7) => _ = bytes.splice(line.start..line.start, bytes[line.clone()].to_vec()),
        (_, 8) => bytes.truncate(at),
        _ => bytes[at] = [0, 0x7f, 0xff, key.0 as u8][key.below(4)],
    }
    bytes
}

/// Returns how many were read all the same. `WORLDLOOM_MUTATIONS` multiplies the rounds.
fn try_many(
    what: &str,
    bytes: &[u8],
    rounds: u64,
    mut read: impl FnMut(Vec<u8>) -> Result<(), Error>,
) -> usize {
    let rounds =
        rounds * std::env::var("WORLDLOOM_MUTATIONS").map_or(1, |times| times.parse().unwrap());
    let attempt = |round: &u64| {
        let damaged = mutated(bytes, Key::new(*round).label(what));
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(damaged)));
        outcome
            .unwrap_or_else(|_| panic!("{what}, in round {round}"))
            .is_ok()
    };
    (0..rounds).filter(attempt).count()
}

#[test]
fn no_damage_to_a_built_world_makes_the_runtime_panic() {
    let (files, mut opened) = (HashMap::<_, _>::from_iter(files_in(&fixture("world"))), 0);
    for (damaged, bytes) in files
        .iter()
        .filter(|(name, _)| name.extension().unwrap() != "png" || name.ends_with("paint.png"))
    {
        opened += try_many(damaged.to_str().unwrap(), bytes, 20, |bytes| {
            let world = World::from_source(|name| {
                Ok(if damaged.ends_with(name) {
                    &bytes
                } else {
                    &files[std::path::Path::new(name)]
                }
                .clone())
            })?;
            _ = (
                world.ground_colour([9.0; 2]),
                world.community_at([500.0; 2]),
                world.water_mesh(),
                world.ground_mesh(3),
            );
            (0..world.batch_count()).try_for_each(|batch| {
                Inflater::default()
                    .inflate(&world, batch, 2, &mut Mesh::default())
                    .map(drop)
            })?;
            estimate(&world, &Options::to(Target::Gltf)).map(drop)
        });
    }
    assert!(opened > 10, "{opened}");
}

#[test]
fn no_damage_to_a_project_makes_opening_or_generating_panic() {
    let (shell, mut generator, mut opened) = (Shell::new(), Pipeline::default(), 0);
    let whole = Project::open(fixture("project")).unwrap();
    worldloom_authoring::generate::save_project(&whole, &shell.path("p"), Replace::Nothing)
        .unwrap();
    let frozen = format!(
        "towns/{}.json",
        whole
            .overrides
            .towns
            .iter()
            .find(|town| town.frozen.is_some())
            .unwrap()
            .id
    );
    for (name, rounds) in [
        ("project.xml", 90),
        (&*frozen, 40),
        ("styles/southern.xml", 20),
        ("kits/shrines.xml", 60),
        ("layers/sculpt.png", 10),
    ] {
        let (path, bytes) = (format!("p/{name}"), shell.read(&format!("p/{name}")));
        opened += try_many(name, &bytes, rounds, |damaged| {
            shell.write(&path, damaged);
            let project = Project::open(shell.path("p"))?;
            if name.starts_with("kits") {
                let nursery = Sources::nursery(&project, "shrines")?;
                return nursery
                    .grow(&project.breeding.brood.candidates[0])
                    .map(|model| _ = nursery.let_fall(&model, glam::Quat::IDENTITY));
            }
            generator.generate(&project, &|_| true).map(drop)
        });
        shell.write(&path, bytes);
    }
    assert!(opened > 20, "{opened}");
}

#[test]
fn no_damage_to_a_height_map_or_a_mesh_makes_its_reader_panic() {
    let samples = Vec::from_iter((0..121 * 121_u16).flat_map(u16::to_be_bytes));
    let grid = "ncols 3\nnrows 2\nxllcorner 5\nyllcorner 9\ncellsize 2.5\nNODATA_value -9999\n1 2 3\n4 -9999 6\n";
    let png = std::fs::read(fixture("project/imports/hills.png")).unwrap();
    for (name, bytes) in [
        ("a.asc", grid.as_bytes()),
        ("N43E007.hgt", &samples),
        ("a.raw", &samples),
        ("a.png", &png),
    ] {
        let read = try_many(name, bytes, 200, |bytes| {
            read_heights(name, &bytes, Default::default()).map(drop)
        });
        assert!(read > 0 || name == "a.png", "{name}");
    }
    let alone = |name: &str| Err(Error::invalid(name, "is missing"));
    let model = read_model("a.obj", crate::kits::PYLON.as_bytes(), &alone).unwrap();
    let glb =
        worldloom_authoring::export::mesh_glb("A", &model.mesh, crate::default_world().materials())
            .unwrap();
    for (name, bytes) in [("a.obj", crate::kits::PYLON.as_bytes()), ("a.glb", &glb)] {
        assert!(
            try_many(name, bytes, 20_000, |bytes| read_model(
                name, &bytes, &alone
            )
            .map(drop))
                > 0
        );
    }
}
