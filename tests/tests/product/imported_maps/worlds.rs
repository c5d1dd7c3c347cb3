//! Tests that a world of Azgaar's becomes a project.

use super::made_up::{AWKWARD_NAME, AZGAAR_SIZE_PX, azgaar_world};
use crate::Shell;
use crate::shell::{items, warnings};
use glam::Vec2;
use serde_json::Value;
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Colour, polyline};
use worldloom_runtime::world::layout::{flat, flattened};

pub fn import(shell: &Shell, map: &Value, flags: &str) -> (World, String) {
    shell.write("map.json", map.to_string());
    let notes = warnings(&shell.json(&format!("new project --azgaar map.json {flags}")));
    shell.json("build project --out world");
    (World::open(shell.path("world")).unwrap(), notes)
}

/// Returns the land that a whole map and its world share, over the land that either has. A lake
/// counts as land, since it does not change the coast.
pub fn coast_overlap(map: &Value, size_px: Vec2, world: &World) -> f32 {
    let number = |value: &Value| value.as_f64().unwrap() as f32;
    let pack = &map["pack"];
    let cells = Vec::from_iter(items(&pack["cells"]).iter().map(|cell| {
        let is_lake = pack["features"][number(&cell["f"]) as usize]["type"] == "lake";
        (
            Vec2::new(number(&cell["p"][0]), number(&cell["p"][1])),
            number(&cell["h"]) >= 20.0 || is_lake,
        )
    }));
    let (mut both, mut either) = (0, 0);
    for index in 0..200 * 200 {
        let place = (Vec2::new((index % 200) as f32, (index / 200) as f32) + 0.5) / 200.0;
        let distance = |cell: &&(Vec2, bool)| cell.0.distance_squared(place * size_px) as u32;
        let was_land = cells.iter().min_by_key(distance).unwrap().1;
        let is_land =
            world.parts.ground.height_at(place * world.config.size_m) > world.config.sea_level_m;
        both += u32::from(was_land && is_land);
        either += u32::from(was_land || is_land);
    }
    both as f32 / either as f32
}

#[test]
fn a_map_gives_its_land_states_and_burgs() {
    let map = azgaar_world(false);
    let (world, notes) = import(&Shell::new(), &map, "--width 3000");
    let layout = &world.parts.layout;
    let town = |name| layout.town(name).unwrap();

    assert!(
        notes.contains("1200 km wide") && notes.contains("3.0 × 2.0 km"),
        "{notes}"
    );
    assert!(coast_overlap(&map, AZGAAR_SIZE_PX, &world) > 0.95);
    let states = Vec::from_iter(
        world
            .config
            .communities
            .iter()
            .map(|state| (state.name.as_str(), state.colour)),
    );
    assert_eq!(
        states,
        [
            ("Sandmark", Colour::hex(0xfc8d62)),
            (AWKWARD_NAME, Colour::hex(0x66c2a5))
        ]
    );
    assert_eq!(layout.towns.len(), 3);
    assert!(flat(town("Dunehold").centre).distance(Vec2::splat(950.0)) < 170.0);
    assert!(town("Dunehold").buildings.len() > 2 * town("Oakby").buildings.len());
    assert!(town("Dunehold").capital && !town("Haven").capital);
    assert_eq!(
        [
            &town("Dunehold").buildings[0].style,
            &town("Oakby").buildings[0].style
        ],
        ["Desert", "Timbered"]
    );
    assert!(
        town("Dunehold")
            .districts
            .iter()
            .any(|district| district.kind == "castle")
    );
    let has_gate = |name| {
        layout
            .gates
            .iter()
            .any(|gate| gate.town.as_ref() == Some(&town(name).id))
    };
    assert!(has_gate("Dunehold") && !has_gate("Oakby"));
    assert!(
        !layout.jetties.is_empty() || !layout.quays.is_empty(),
        "Haven is a port"
    );
    assert!(
        layout
            .rivers
            .iter()
            .any(|river| river.name.as_deref() == Some("Wend"))
    );
    assert!(
        layout
            .lakes
            .iter()
            .any(|lake| lake.name.as_deref() == Some("Still"))
    );
}

#[test]
fn a_newer_map_gives_its_biomes_and_routes() {
    let (world, _) = import(&Shell::new(), &azgaar_world(true), "--width 3000");
    let layout = &world.parts.layout;

    assert_eq!(
        layout.town("Dunehold").unwrap().buildings[0].style,
        "Desert"
    );
    let lines = layout.roads.iter().map(|road| flattened(&road.points));
    let nearest_m = lines
        .map(|line| polyline::distance_to(&line, Vec2::new(1500.0, 600.0)))
        .fold(f32::MAX, f32::min);
    assert!(nearest_m < 60.0, "{nearest_m}");
}

#[test]
fn a_region_takes_its_own_burgs_and_those_that_do_not_fit_are_named() {
    let (world, notes) = import(
        &Shell::new(),
        &azgaar_world(false),
        "--region 160,0,140,200 --width 2100",
    );
    assert!(
        world
            .config
            .size_m
            .abs_diff_eq(Vec2::new(2100.0, 3000.0), 6.0)
    );
    assert_eq!(
        [
            world.config.communities.len(),
            world.parts.layout.towns.len()
        ],
        [1, 2]
    );
    assert!(notes.contains("outside the region"), "{notes}");

    let mut crowded = azgaar_world(false);
    let burgs = crowded["pack"]["burgs"].as_array_mut().unwrap();
    burgs.extend((5..25).map(|number| serde_json::json!({"i": number, "name": format!("Suburb{number}."), "x": 95, "y": 96, "population": 1})));
    let (world, notes) = import(&Shell::new(), &crowded, "--width 3000");
    for name in (5..25).map(|number| format!("Suburb{number}.")) {
        assert_ne!(
            world.parts.layout.town(&name).is_ok(),
            notes.contains(&name),
            "{name}: {notes}"
        );
    }
    assert!(notes.contains("do not fit"), "{notes}");
}
