//! Tests what a designer does in and round a harbour town: markers, names, camps and districts.

use super::{Session, assert_reopens_equal};
use crate::Shell;
use glam::Vec2;
use serde_json::json;
use worldloom_authoring::store::Replace;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Span, Street, flat, flattened};

/// Returns a plain with a bay in its south, and the walled town `d1` drawn down to the water.
fn harbour_town() -> Session {
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "sculpt", "brush": "lower", "points": [[1000, 3400], [3000, 3400]], "diameter_m": 1400, "height_m": 40},
        {"do": "add-town", "name": "Gullhaven", "wall": true,
         "outline": [[1850, 2500], [2150, 2480], [2260, 2650], [2240, 2900], [1800, 2900], [1770, 2650]]},
    ]));
    session
}

#[test]
fn a_marker_stands_on_a_pier_or_at_its_own_height_and_is_flagged_beside_the_pier() {
    let mut session = harbour_town();
    let world = session.generate().world;
    let [foot, tip] = world.parts.layout.jetties[0].points;
    let on_deck_m = flat(foot).lerp(flat(tip), 0.9);
    let beside_m = on_deck_m + (flat(tip) - flat(foot)).normalize().perp() * 6.0;
    session.apply(json!([
        {"do": "add-marker", "name": "Deck", "at": on_deck_m},
        {"do": "add-marker", "name": "Diver", "at": beside_m},
        {"do": "add-marker", "name": "Gull", "at": beside_m},
        {"do": "change-piece", "piece": "Gull", "height_m": 30},
    ]));
    let generated = session.generate();
    let [deck_m, diver_m, gull_m] =
        [0, 1, 2].map(|index| generated.world.markers()[index].position[1]);
    assert!((deck_m - tip[1]).abs() < 0.3 && (gull_m - diver_m - 30.0).abs() < 0.02);
    let warnings = Vec::from_iter(generated.warnings.iter().map(ToString::to_string));
    assert_eq!(warnings, ["The marker “Diver” is under water"]);
    assert_reopens_equal(&session.project, "with a raised marker");
}

#[test]
fn naming_and_restyling_any_building_changes_no_other_and_keeps_its_function() {
    let mut session = harbour_town();
    let before = session.town("d1");
    let castle = before
        .buildings
        .iter()
        .find(|building| building.function == "castle")
        .unwrap();
    let mut script = vec![json!({"do": "rename", "object": castle.id, "name": "Gull Keep"})];
    for building in before.buildings.iter().step_by(20) {
        script.push(json!({"do": "change-piece", "piece": building.id, "resource": "stone"}));
    }
    session.apply(script.into());
    let after = session.town("d1");
    for building in &before.buildings {
        let same = after.buildings.iter().find(|other| other.id == building.id);
        assert_eq!(
            same.map(|same| &same.function),
            Some(&building.function),
            "{}",
            building.id
        );
    }
    assert!(
        after
            .buildings
            .iter()
            .any(|building| building.title() == "Gull Keep")
    );
    assert_reopens_equal(&session.project, "with a named building");
}

#[test]
fn a_camp_just_outside_the_wall_is_built_and_gets_a_track() {
    let mut session = harbour_town();
    let centre_m = flat(session.town("d1").centre);
    let mut built_count = 0;
    for step in 0..6 {
        let at_m = Vec2::new(2000.0 + 45.0 * step as f32, 2420.0 - 8.0 * step as f32);
        session.apply(json!([{"do": "add-site", "kind": "camp", "at": at_m}]));
        let generated = session.generate();
        if generated.unapplied.is_empty() {
            assert!(generated.warnings.is_empty(), "{:?}", generated.warnings);
            let layout = &generated.world.parts.layout;
            let camp = layout
                .sites
                .iter()
                .find(|site| flat(site.position).distance(at_m) < 2.0)
                .unwrap();
            let track = layout
                .roads
                .iter()
                .find(|road| road.from == camp.id)
                .unwrap();
            assert!(flat(track.points[1]).distance(flat(track.points[0])) < 25.0);
            assert!(flat(track.points[0]).distance(at_m) < 45.0);
            built_count += usize::from(at_m.distance(centre_m) < 320.0);
        }
        let id = session.project.overrides.sites[0].id.clone();
        session.apply(json!([{"do": "delete", "objects": [id]}]));
    }
    assert!(built_count >= 2, "{built_count}");
}

#[test]
fn a_town_that_is_nudged_keeps_its_streets_and_takes_its_markers_along() {
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "add-town", "at": [1000, 1000], "radius_m": 130},
        {"do": "add-marker", "at": [1000, 1000]},
        {"do": "add-marker", "at": [1400, 1000]},
    ]));
    let before = session.town("d1");
    session.apply(json!([{"do": "transform", "objects": ["d1"], "by": [60, 0]}]));
    let after = session.town("d1");
    let start_m = |street: &Street| flat(street.points[0]);
    let has_moved = |old: &&Street| {
        let mut starts_m = after.streets.iter().map(start_m);
        starts_m.any(|at_m| at_m.distance(start_m(old) + Vec2::X * 60.0) < 0.5)
    };
    assert!(before.streets.iter().filter(has_moved).count() * 10 >= before.streets.len() * 9);
    let world = session.generate().world;
    let easts_m = Vec::from_iter(
        world
            .markers()
            .iter()
            .map(|marker| marker.position[0].round()),
    );
    assert_eq!(easts_m, [1060.0, 1400.0]);
}

#[test]
fn godots_scene_has_each_marker_in_the_groups_of_its_type_and_tags() {
    let shell = Shell::new();
    shell.json("new p --preset blank --samples 129");
    let script = json!([
        {"do": "add-marker", "name": "St. \"Mo\"", "type": "spawn", "at": [900, 900], "turn": 90},
        {"do": "set-game-data", "objects": ["p1"], "tags": ["red"]},
    ]);
    shell.write("script.json", script.to_string());
    shell.json("edit p --script script.json");
    shell.json("export p --to godot --tiles 16 --tile 3,3 --out out");
    let scene = std::fs::read_to_string(shell.path("out/world_3_3.tscn")).unwrap();
    let node =
        r#"[node name="St_ _Mo_ (p1)" type="Marker3D" parent="Gameplay" groups=["spawn","red"]]"#;
    // Facing east, its -Z is the world's +X.
    assert!(scene.contains(node) && scene.contains("rotation = Vector3(0, -1.5708"));
}

#[test]
fn an_export_of_one_town_has_the_camp_outside_it_and_a_marker_in_a_stall_is_flagged() {
    let shell = Shell::new();
    let mut session = harbour_town();
    let world = session.generate().world;
    let stall = world
        .parts
        .layout
        .props
        .iter()
        .find(|prop| prop.generator == "Stall")
        .unwrap();
    session.apply(json!([
        {"do": "add-site", "kind": "camp", "name": "Outlaws", "at": [2135, 2200]},
        {"do": "add-marker", "name": "Thief", "at": flat(stall.position) + 0.4},
    ]));
    let warning = session.generate().warnings[0].to_string();
    assert_eq!(warning, "The marker “Thief” is inside a prop (stall)");

    session
        .project
        .write(&shell.path("p"), Replace::Anything)
        .unwrap();
    shell.json("export p --to json --town Gullhaven --out json");
    assert!(
        std::fs::read_to_string(shell.path("json/layout.json"))
            .unwrap()
            .contains("Outlaws")
    );
    shell.json("export p --to gltf --lod 3 --town Gullhaven --out out");
    let camp_id = &session.project.overrides.sites[0].id;
    let nodes = worldloom_tests::glb::read(&shell.path("out/world.glb"));
    assert!(
        nodes
            .iter()
            .any(|node| node.path.contains(&format!("({camp_id}-")))
    );
}

#[test]
fn a_district_that_is_drawn_anywhere_in_a_town_leaves_no_hole_without_lanes() {
    let mut session = harbour_town();
    let start = session.project.clone();
    for corner_m in [
        [1850.0, 2660.0],
        [2060.0, 2660.0],
        [1900.0, 2540.0],
        [2050.0, 2530.0],
    ]
    .map(Vec2::from)
    {
        session.project = start.clone();
        let outline = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|step| corner_m + step * 110.0);
        session.apply(
            json!([{"do": "add-district", "town": "d1", "kind": "docks", "outline": outline}]),
        );
        let streets = session.town("d1").streets;
        let distances_m = streets
            .iter()
            .map(|street| polyline::distance_to(&flattened(&street.points), corner_m + 55.0));
        let nearest_m = distances_m.fold(f32::MAX, f32::min);
        assert!(nearest_m < 38.0, "{corner_m}: {nearest_m}");
    }
}

#[test]
fn a_moved_ship_floats_crates_stand_on_a_pier_and_no_ship_lies_across_one() {
    let mut session = harbour_town();
    // A berth is dredged only where the cells are small enough.
    session.apply(json!([{"do": "set", "name": "samples", "value": 513}]));
    let world = session.generate().world;
    let layout = &world.parts.layout;
    let ships = Vec::from_iter(layout.props.iter().filter(|prop| prop.generator == "Ship"));
    for ship in &ships {
        for along_m in [-7.0, 0.0, 7.0] {
            let hull_m = flat(ship.position) + Vec2::from(ship.facing) * along_m;
            let is_clear = |pier: &Span| {
                polyline::distance_to(&flattened(&pier.points), hull_m) > pier.width_m / 2.0
            };
            assert!(layout.jetties.iter().all(is_clear), "{}", ship.id);
        }
    }
    let [foot, tip] = layout.jetties[0].points;
    session.apply(json!([
        {"do": "transform", "objects": [ships[0].id], "by": [0, 150]},
        {"do": "add-prop", "generator": "Crates", "at": flat(foot).lerp(flat(tip), 0.9)},
    ]));
    let after = session.generate().world;
    let height_m = |id: &str| {
        after
            .parts
            .layout
            .props
            .iter()
            .find(|prop| prop.id == id)
            .unwrap()
            .position[1]
    };
    assert_eq!(height_m(&ships[0].id), after.sea_level_m());
    assert!((height_m("p1") - tip[1]).abs() < 0.3);
}

#[test]
fn a_road_bends_round_a_camp_that_is_put_on_it_and_keeps_its_course() {
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "add-town", "at": [1000, 1000], "radius_m": 80},
        {"do": "add-town", "at": [2400, 1300], "radius_m": 80},
    ]));
    let road_of = |session: &mut Session| {
        let world = session.generate().world;
        let mut roads = world.parts.layout.roads.iter();
        flattened(
            &roads
                .find(|road| road.from == "d1" && road.to == "d2")
                .unwrap()
                .points,
        )
    };
    let before = road_of(&mut session);
    let camp_m = polyline::nearest(&before, Vec2::new(1960.0, 1200.0)).unwrap() + 3.0;
    session.apply(json!([{"do": "add-site", "kind": "camp", "at": camp_m}]));
    let after = road_of(&mut session);
    assert!(polyline::distance_to(&after, camp_m) > 15.0);
    for at_m in after
        .into_iter()
        .filter(|at_m| at_m.distance(camp_m) > 120.0)
    {
        assert!(polyline::distance_to(&before, at_m) < 8.0, "{at_m}");
    }
}
