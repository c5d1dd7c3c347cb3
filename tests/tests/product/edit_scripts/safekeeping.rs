//! Tests that moving, deleting, copying and erasing objects lose nothing that was not meant to go.

use super::{Session, assert_reopens_equal};
use crate::Shell;
use glam::Vec2;
use serde_json::json;
use worldloom_authoring::store::Replace;
use worldloom_runtime::world::layout::flat;

/// Returns a plain with the town `d1`, and the id of its one building that has the type "shop".
fn town_with_a_shop() -> (Session, String) {
    let mut session = Session::new("blank");
    session
        .apply(json!([{"do": "add-town", "name": "Ashford", "at": [1000, 1000], "radius_m": 90}]));
    let shop = session.town("d1").buildings[5].id.clone();
    session.apply(json!([{"do": "set-game-data", "objects": [shop], "type": "shop"}]));
    (session, shop)
}

fn tagged_doors_m(session: &mut Session) -> Vec<Vec2> {
    let world = session.generate().world;
    let tagged = world.tagged_objects();
    tagged.iter().map(|object| flat(object.position)).collect()
}

#[test]
fn a_building_with_game_data_moves_with_its_town() {
    let (mut session, _) = town_with_a_shop();
    let before_m = tagged_doors_m(&mut session)[0];
    session.apply(json!([{"do": "transform", "objects": ["d1"], "by": [300, 10]}]));
    let moved_m = tagged_doors_m(&mut session)[0] - before_m;
    assert!(moved_m.distance(Vec2::new(300.0, 10.0)) < 2.0, "{moved_m}");
}

#[test]
fn a_generated_building_keeps_its_data_when_it_is_restored_and_a_new_town_inherits_none() {
    let (mut session, shop) = town_with_a_shop();
    for edit in [
        json!({"do": "delete", "objects": [shop]}),
        json!({"do": "transform", "objects": [shop], "by": [1, 0]}),
    ] {
        session.apply(json!([edit]));
        assert!(session.generate().unapplied.is_empty());
        session.apply(json!([{"do": "forget", "id": shop}]));
        assert_eq!(tagged_doors_m(&mut session).len(), 1, "{edit}");
    }
    session.apply(json!([
        {"do": "set-flags", "objects": [shop], "hidden": true},
        {"do": "delete", "objects": ["d1"]},
        {"do": "add-town", "at": [1000, 1000], "radius_m": 90},
    ]));
    assert!(tagged_doors_m(&mut session).is_empty() && session.project.hidden.is_empty());
}

#[test]
fn what_is_locked_does_not_go_with_its_owner_and_a_stale_lock_can_be_cleared() {
    let (mut session, shop) = town_with_a_shop();
    let door_m = tagged_doors_m(&mut session)[0];
    for locked in ["d1", &shop] {
        session.apply(json!([{"do": "set-flags", "objects": [locked], "locked": true}]));
        for edit in [
            json!({"do": "forget", "id": "d1"}),
            json!({"do": "delete", "objects": ["d1"]}),
            json!({"do": "transform", "objects": ["d1"], "by": [9, 9]}),
            json!({"do": "remove-community", "community": "c1"}),
        ] {
            session.refuses(edit, &["is locked"]);
        }
        session.apply(json!([{"do": "set-flags", "objects": [locked], "locked": false}]));
    }
    session.apply(json!([
        {"do": "set-flags", "objects": [shop], "locked": true},
        {"do": "add-building", "blueprint": "Hall", "at": door_m},
        {"do": "set-flags", "objects": [shop], "locked": false},
    ]));
    assert!(session.project.locked.is_empty());
}

#[test]
fn a_prefab_of_a_frozen_town_in_a_resized_world_can_be_read_again() {
    let (mut session, _) = town_with_a_shop();
    session.apply(json!([
        {"do": "freeze", "town": "d1"},
        {"do": "set", "name": "width", "value": 6000},
        {"do": "save-prefab", "objects": ["d1"]},
    ]));
    assert_reopens_equal(&session.project, "with a prefab of a frozen town");
}

#[test]
fn a_project_too_long_to_be_read_is_not_saved_over_the_last() {
    let shell = Shell::new();
    let mut session = Session::new("blank");
    session
        .project
        .write(&shell.path("p"), Replace::Anything)
        .unwrap();
    let saved = std::fs::read(shell.path("p/project.xml")).unwrap();
    session.apply(json!([
        {"do": "add-marker", "at": [900, 900]},
        {"do": "set-game-data", "objects": ["p1"], "type": "story"},
    ]));
    let data = session.project.gameplay.data.get_mut("p1").unwrap();
    data.kind = "x".repeat(worldloom_runtime::xml::MAX_BYTES);
    let error = session
        .project
        .write(&shell.path("p"), Replace::Anything)
        .unwrap_err();
    assert!(error.to_string().contains("limit of 16 MB"), "{error}");
    assert!(std::fs::read(shell.path("p/project.xml")).unwrap() == saved);
}

#[test]
fn scattered_houses_stand_apart_and_erasing_them_spares_what_was_placed_by_hand() {
    let mut session = Session::new("blank");
    let stroke = |erase| {
        json!({"do": "scatter", "prefab": "Hut", "points": [[2000, 2000]], "diameter_m": 120,
        "spacing_m": 12, "variation": 20, "erase": erase})
    };
    session.apply(json!([
        {"do": "add-building", "blueprint": "House", "at": [1000, 1000], "size_m": [4.5, 16]},
        {"do": "add-marker", "at": [1005, 1000], "type": "loot"},
        {"do": "save-prefab", "name": "Hut", "objects": ["p1", "p2"]},
        {"do": "add-marker", "at": [2000, 2000], "type": "spawn"},
        {"do": "add-building", "blueprint": "House", "at": [2030, 2000]},
        stroke(false),
    ]));
    let world = session.generate().world;
    let houses = Vec::from_iter(
        world
            .parts
            .layout
            .all_buildings()
            .filter_map(|house| house.bounds()),
    );
    assert!(houses.len() > 12);
    for (index, house) in houses.iter().enumerate() {
        assert!(!houses[..index].iter().any(|other| other.overlaps(house)));
    }
    session.apply(json!([stroke(true)]));
    assert_eq!(session.project.overrides.pieces.len(), 4);
}

#[test]
fn two_props_in_one_place_are_exported_under_their_own_names() {
    let shell = Shell::new();
    shell.json("new p --preset blank --samples 129");
    let script = json!([
        {"do": "add-prop", "generator": "Well", "at": [900, 900]},
        {"do": "add-prop", "generator": "Crates", "at": [900, 900]},
        {"do": "rename", "object": "p2", "name": "Loot"},
    ]);
    shell.write("script.json", script.to_string());
    shell.json("edit p --script script.json");
    shell.json("export p --to gltf --lod 0 --tiles 16 --tile 3,3 --out out");
    let nodes = worldloom_tests::glb::read(&shell.path("out/world_3_3.glb"));
    for name in ["Well (p1)", "Loot (p2)"] {
        assert!(nodes.iter().any(|node| node.path.ends_with(name)), "{name}");
    }
}
