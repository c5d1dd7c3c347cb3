//! Tests the tutorial in `docs/landmark.md`, and the `weave` command that it uses.

use crate::Shell;
use crate::shell::items;
use glam::Vec2;
use worldloom_authoring::{Project, generate};
use worldloom_runtime::world::layout::flat;
use worldloom_tests::tutorial;

#[test]
fn the_tutorial_ends_with_a_pagoda_on_the_central_square() {
    let shell = Shell::new();
    tutorial::follow(env!("CARGO_BIN_EXE_worldloom-under-test"), &shell.path(""));

    let world = generate::world(&Project::open(shell.path("temples")).unwrap()).unwrap();
    let town = world.parts.layout.town("d1").unwrap();
    let mut buildings = town.buildings.iter();
    let shrine = buildings
        .find(|building| building.function == "shrine")
        .unwrap();
    assert_eq!(shrine.blueprint, "Pagoda");
    assert!(flat(shrine.door).distance(Vec2::splat(2000.0)) < 25.0);
}

#[test]
fn weave_takes_settings_and_reports_sockets_and_the_physics_level() {
    let shell = Shell::new();
    shell.write("pagoda.xml", tutorial::listings("xml")[2]);
    let count = |options: &str, field: &str| {
        let report = shell.json(&format!("weave pagoda.xml {options}"));
        report[field].as_u64().unwrap()
    };

    assert!(count("--set Storeys=7", "triangles") > count("--set Storeys=3", "triangles"));
    assert!(count("--lod physics", "colliders") >= 5);
    assert!(count("--lod physics", "triangles") < count("--lod 0", "triangles"));

    let report = shell.json("weave pagoda.xml --set Depth=20");
    let door = &items(&report["sockets"])[0];
    assert_eq!(door["name"], "Door");
    assert_eq!(door["position"][2], 10.0);
    shell.refuses("weave pagoda.xml --set Floor=2", &["Floor"]);
}
