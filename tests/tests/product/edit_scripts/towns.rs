//! Tests scripted edits to communities, towns, placed buildings and drawn lines. Towns that are
//! added by hand get the ids `d1`, `d2` and so on.

use super::{Session, assert_reopens_equal};
use glam::vec2;
use serde_json::json;
use worldloom_authoring::edit::{self, Created, Freeze, WorldSource};
use worldloom_runtime::geometry::OrientedRect;
use worldloom_runtime::world::layout::flat;

/// Counts each community's towns, in the project's order of communities.
fn town_counts(session: &mut Session) -> Vec<usize> {
    let world = session.generate().world;
    let towns = &world.parts.layout.towns;
    let communities = session.project.communities.iter();
    communities
        .map(|community| {
            towns
                .iter()
                .filter(|town| town.community == community.id)
                .count()
        })
        .collect()
}

#[test]
fn each_community_has_the_number_of_towns_asked_for_when_the_script_ends() {
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "add-community", "name": "Empty", "at": [2000, 3300], "towns": 0},
        {"do": "add-community", "name": "West", "at": [900, 1200], "towns": 3},
        {"do": "add-community", "name": "East", "at": [3200, 1200], "towns": 1},
        {"do": "paint", "layer": "community", "value": "east", "points": [[2000, 3300]],
         "diameter_m": 700},
    ]));
    assert_eq!(town_counts(&mut session), [0, 3, 1]);
    assert!(session.generate().unapplied.is_empty());
}

#[test]
fn a_community_with_no_towns_of_its_own_has_only_those_that_are_added() {
    let mut session = Session::new("blank");
    session.apply(json!([{"do": "add-community", "name": "Vale", "at": [2000, 2000], "towns": 0}]));
    assert_eq!(town_counts(&mut session), [0]);

    let reports = session.apply(json!([
        {"do": "add-town", "name": "Ashford", "at": [1500, 1800], "radius_m": 70,
         "style": "Northern"},
    ]));
    assert_eq!(reports[0].created, Some(Created::Town("d1".into())));
    assert_eq!(town_counts(&mut session), [1]);

    let town = session.town("Ashford");
    assert_eq!(flat(town.centre), vec2(1500.0, 1800.0));
    assert_eq!(town.radius_m, 70.0);
    assert!(town.capital && !town.buildings.is_empty());
    assert!(
        town.buildings
            .iter()
            .all(|building| building.style == "Northern")
    );
}

#[test]
fn asking_for_more_towns_than_fit_gives_a_warning() {
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "set", "name": "width", "value": 800},
        {"do": "set", "name": "depth", "value": 800},
        {"do": "add-community", "at": [400, 400], "towns": 50},
    ]));
    let count = town_counts(&mut session)[0];
    let warnings = session.generate().warning_texts().join(" ");
    assert!(
        warnings.contains(&format!("has room for {count} of")),
        "{warnings}"
    );
}

#[test]
fn names_are_case_insensitive_and_ambiguous_or_unknown_ones_are_errors() {
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "add-town", "name": "Ashford", "at": [1000, 1000], "radius_m": 40},
        {"do": "add-town", "name": "Birch", "at": [3000, 1000], "radius_m": 40},
        {"do": "add-town", "name": "Cold Harbour", "at": [2000, 3000], "radius_m": 40},
        {"do": "change-town", "town": "BIRCH", "name": "Ashford", "make_capital": true},
    ]));
    assert!(session.town("d2").capital && !session.town("d1").capital);

    session.refuses(
        json!({"do": "freeze", "town": "ashford"}),
        &["more than one", "d1, d2"],
    );
    session.refuses(
        json!({"do": "freeze", "town": "Cold Harbor"}),
        &["did you mean `Cold Harbour`"],
    );
    session.refuses(
        json!({"do": "remove-community", "community": "Comunity 1"}),
        &["`Community 1`"],
    );
    session.refuses(
        json!({"do": "add-town", "at": [5000, 10]}),
        &["outside the world", "4096"],
    );
    session.refuses(
        json!({"do": "add-town", "at": [9, 9], "radius_m": 9}),
        &["35 to 1500 m"],
    );
    session.refuses(
        json!({"do": "add-town", "at": [9, 9], "style": "Nothern"}),
        &["`Northern`"],
    );
    session.refuses(
        json!({"do": "add-building", "at": [9, 9], "blueprint": "Hose"}),
        &["`House`"],
    );
    session.refuses(
        json!({"do": "add-prop", "at": [9, 9], "generator": "Wel"}),
        &["`Well`"],
    );
}

#[test]
fn a_frozen_town_keeps_its_buildings_until_it_regrows() {
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "add-town", "name": "Ashford", "at": [2000, 2000], "radius_m": 80},
        {"do": "freeze", "town": "Ashford"},
    ]));
    let frozen = session.town("Ashford");

    session.apply(json!([{"do": "set", "name": "seed", "value": 99}]));
    assert_eq!(session.town("Ashford").buildings, frozen.buildings);
    session.refuses(
        json!({"do": "change-town", "town": "Ashford", "at": [900, 900]}),
        &["frozen"],
    );
    assert_reopens_equal(&session.project, "with a frozen town");

    session.apply(json!([{"do": "regrow", "town": "Ashford"}]));
    assert_ne!(session.town("Ashford").buildings, frozen.buildings);
}

#[test]
fn a_town_is_not_frozen_from_a_world_that_is_out_of_date() {
    let mut session = Session::new("blank");
    session.apply(json!([{"do": "add-town", "at": [2000, 2000], "radius_m": 40}]));
    let generated = session.generate();
    let world = WorldSource::Shown {
        generated: Some(&generated),
        is_current: false,
    };
    let freeze = Freeze { town: "d1".into() }.into();
    let error = edit::apply(&freeze, &mut session.project, world).unwrap_err();
    assert!(error.to_string().contains("still being generated"));
}

#[test]
fn a_placed_building_has_its_size_turn_and_name() {
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "add-building", "blueprint": "Inn", "at": [700, 900], "size_m": [12, 16],
         "turn": 270, "name": "The Ram"},
    ]));

    let world = session.generate().world;
    let building = world.parts.layout.all_buildings().next().unwrap();
    let footprint = OrientedRect::from_corners(&building.footprint).unwrap();
    assert_eq!(building.function, "The Ram");
    assert!(footprint.centre.abs_diff_eq(vec2(700.0, 900.0), 0.05));
    assert!(footprint.size.abs_diff_eq(vec2(12.0, 16.0), 0.05));
    assert!(footprint.facing.abs_diff_eq(vec2(-1.0, 0.0), 0.01));
}

#[test]
fn editing_a_generated_building_pins_its_town_and_can_be_forgotten() {
    let mut session = Session::new("island");
    let town = session
        .generate()
        .world
        .parts
        .layout
        .largest_town()
        .unwrap()
        .clone();
    let changed = &town.buildings[5].id;
    let removed = &town.buildings[9].id;
    session.apply(json!([
        {"do": "change-piece", "piece": changed, "storeys": 7},
        {"do": "remove-piece", "piece": removed},
    ]));

    let pinned = session.project.overrides.town(&town.id).unwrap();
    assert_eq!(pinned.name.as_ref(), Some(&town.name));
    let buildings = session.town(&town.id).buildings;
    assert!(
        buildings
            .iter()
            .any(|building| building.id == *changed && building.storeys == 7)
    );
    assert!(buildings.iter().all(|building| building.id != *removed));

    session.apply(json!([{"do": "forget", "id": changed}, {"do": "forget", "id": removed}]));
    assert_eq!(session.town(&town.id).buildings, town.buildings);
}

#[test]
fn the_ends_of_a_closed_line_move_together() {
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "add-line", "generator": "Fence",
         "points": [[0, 0], [1024, 0], [1024, 1024]], "close": true},
        {"do": "move-line-point", "line": 1, "index": 0, "at": [0, 2048]},
    ]));
    let start = vec2(0.0, 0.5);
    assert_eq!(
        session.project.lines[0].points,
        [start, vec2(0.25, 0.0), vec2(0.25, 0.25), start]
    );
    session.refuses(
        json!({"do": "remove-line-point", "line": 1, "index": 4}),
        &["0 to 3"],
    );
}
