//! Tests what the designer draws in a town, and regrowing and locking parts of it.

use super::workshop::{MIDDLE_M, TOWN, Workshop, lost, middle_of, rectangle};
use crate::invariants;
use crate::polygons::Shape;
use crate::worlds::{is_same_world, save_new, world_of};
use glam::Vec2;
use serde_json::json;
use worldloom_authoring::Project;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Building, flattened};

#[test]
fn a_bad_outline_gets_a_plain_reason() {
    let mut workshop = Workshop::with_sea(900.0);
    let crossed = [[300, 300], [600, 600], [600, 300], [300, 600]];
    let thin = [[300, 300], [600, 300], [600, 305], [300, 305]];
    let cases = [
        (json!(crossed), "crosses itself at 450, 450"),
        (json!(thin), "is nowhere more than 5 m wide"),
        (
            json!(rectangle([-100.0; 2], [100.0; 2]).corners),
            "lies in the sea",
        ),
        (json!([[300, 300], [600, 300]]), "has 2 corners"),
    ];
    for (outline, expected) in cases {
        let reason = workshop.refusal(json!({"do": "add-town", "outline": outline}));
        assert!(reason.contains(expected), "{reason}");
    }
    let reason = workshop.refusal(json!({"do": "add-town", "at": [400, 400], "pattern": "gird"}));
    assert!(reason.contains("grid"), "{reason}");
}

#[test]
fn a_wall_follows_a_drawn_outline_all_the_way_round_with_suburbs_outside() {
    let corners = [
        [-200.0, -130.0],
        [190.0, -150.0],
        [210.0, 20.0],
        [40.0, 40.0],
        [20.0, 170.0],
        [-180.0, 150.0],
    ];
    let outline = Shape {
        corners: corners.map(|corner| MIDDLE_M + Vec2::from(corner)).into(),
    };
    let mut workshop = Workshop::plain();
    workshop.edit(json!({"do": "add-town", "name": TOWN, "pattern": "organic", "wall": true, "outline": outline.corners}));
    let (layout, town) = (workshop.layout(), workshop.town());
    invariants::check_town(&workshop.generated.world, town);

    let walls = layout.walls.iter().map(|wall| flattened(&wall.points));
    let lines =
        Vec::from_iter(walls.chain(layout.gates.iter().map(|gate| flattened(&gate.points))));
    for at_m in outline.edge_points(5.0) {
        assert!(
            lines
                .iter()
                .any(|line| polyline::distance_to(line, at_m) < 3.0),
            "no wall at {at_m}"
        );
    }
    let outside = Vec::from_iter(
        town.buildings
            .iter()
            .filter(|building| !outline.contains(middle_of(building))),
    );
    assert!(outside.len() > 10);
    assert!(
        outside
            .iter()
            .all(|building| matches!(building.district.as_deref(), Some("suburb" | "slum")))
    );
}

#[test]
fn dragging_one_corner_of_an_outline_leaves_the_far_side_alone() {
    let mut workshop = Workshop::plain();
    let mut outline = rectangle([-200.0, -150.0], [200.0, 150.0]).corners;
    outline.insert(2, MIDDLE_M + Vec2::new(200.0, 0.0));
    workshop
        .edit(json!({"do": "add-town", "name": TOWN, "pattern": "organic", "outline": outline}));
    let before = workshop.town().clone();

    outline[2].x += 70.0;
    workshop.edit(json!({"do": "change-town", "town": TOWN, "outline": outline}));
    let in_the_west = lost(&before, workshop.layout())
        .into_iter()
        .filter(|building| middle_of(building).x < MIDDLE_M.x);
    assert!(in_the_west.count() * 50 < before.buildings.len());
    let is_new = |building: &&Building| {
        middle_of(building).x > MIDDLE_M.x + 205.0
            && polyline::encloses(&outline, middle_of(building))
    };
    assert!(workshop.town().buildings.iter().filter(is_new).count() > 10);
    invariants::check_town(&workshop.generated.world, workshop.town());
    workshop.assert_equals_a_fresh_world();
}

#[test]
fn a_drawn_district_has_its_own_grain_and_buildings_and_changes_nothing_far_off() {
    let mut workshop = Workshop::with_town("organic", 260.0);
    let before = workshop.town().clone();
    let area = rectangle([30.0, -60.0], [140.0, 60.0]);
    let inside = |workshop: &Workshop| {
        Vec::from_iter(
            workshop
                .town()
                .buildings
                .iter()
                .filter(|building| area.contains(middle_of(building)))
                .cloned(),
        )
    };

    workshop
        .edit(json!({"do": "add-district", "town": TOWN, "kind": "slum", "outline": area.corners}));
    let hovels = inside(&workshop);
    assert!(
        hovels
            .iter()
            .filter(|building| building.function == "hovel")
            .count()
            * 10
            > hovels.len() * 5
    );
    assert!(
        lost(&before, workshop.layout())
            .iter()
            .all(|building| middle_of(building).x > MIDDLE_M.x - 80.0)
    );

    workshop.edit(json!({"do": "change-district", "town": TOWN, "index": 0, "kind": "rich"}));
    assert!(inside(&workshop).len() * 2 < hovels.len());
    workshop.edit(json!({"do": "change-district", "town": TOWN, "index": 0, "kind": "castle"}));
    assert!(
        inside(&workshop)
            .iter()
            .any(|building| building.function == "castle")
    );
    invariants::check_town(&workshop.generated.world, workshop.town());
    workshop.assert_equals_a_fresh_world();

    workshop.edit(json!({"do": "remove-district", "town": TOWN, "index": 0}));
    assert!(
        inside(&workshop)
            .iter()
            .all(|building| building.function != "hovel")
    );
}

#[test]
fn blocks_follow_a_dragged_node() {
    let mut workshop = Workshop::with_town("grid", 260.0);
    let before = workshop.town().clone();
    let plan = workshop.generated.street_plan(&before.id).unwrap();
    let from_m = plan
        .nodes()
        .find(|node| (70.0..130.0).contains(&node.distance(MIDDLE_M)))
        .unwrap();
    let to_m = from_m + Vec2::new(9.0, 7.0);

    workshop.edit(json!({"do": "move-street-node", "town": TOWN, "from": from_m, "to": to_m}));
    let town = workshop.town();
    assert!(
        town.streets
            .iter()
            .any(|street| polyline::distance_to(&flattened(&street.points), to_m) < 0.5)
    );
    let lost = lost(&before, workshop.layout());
    assert!(
        lost.len() > 5
            && lost
                .iter()
                .all(|building| middle_of(building).distance(from_m) < 150.0)
    );
    invariants::check_town(&workshop.generated.world, town);

    let reason = workshop
        .refusal(json!({"do": "move-street-node", "town": TOWN, "from": [100, 100], "to": to_m}));
    assert!(
        reason.contains("none of the town's own streets"),
        "{reason}"
    );
}

#[test]
fn a_block_or_a_district_is_regrown_alone_and_a_locked_one_stays() {
    let mut workshop = Workshop::with_town("organic", 240.0);
    let before = workshop.town().clone();
    let in_district = |kind: &str| {
        middle_of(
            before
                .buildings
                .iter()
                .find(|building| building.district.as_deref() == Some(kind))
                .unwrap(),
        )
    };
    let at_m = in_district("rich");
    let block = Shape {
        corners: workshop
            .generated
            .block_at(&before.id, at_m)
            .unwrap()
            .into(),
    };

    workshop.edit(json!({"do": "regrow", "town": TOWN, "block": at_m}));
    let changed = lost(&before, workshop.layout());
    assert!(
        !changed.is_empty()
            && changed
                .iter()
                .all(|building| block.contains(middle_of(building)))
    );

    let regrown = workshop.town().clone();
    let district = Shape {
        corners: regrown
            .district_at(in_district("market"))
            .unwrap()
            .corners(),
    };
    workshop.edit(json!({"do": "regrow", "town": TOWN, "district": in_district("market")}));
    let changed = lost(&regrown, workshop.layout());
    assert!(changed.len() > 10);
    assert!(
        changed
            .iter()
            .map(|building| middle_of(building))
            .all(|at_m| district.contains(at_m) || district.distance_to_edge_m(at_m) < 40.0)
    );

    workshop.edit(json!({"do": "lock", "town": TOWN, "district": at_m}));
    assert!(
        workshop
            .refusal(json!({"do": "regrow", "town": TOWN, "block": at_m}))
            .contains("locked")
    );
    let locked = workshop.town().clone();
    workshop.edit(json!({"do": "regrow", "town": TOWN}));
    let changed = lost(&locked, workshop.layout());
    assert!(changed.len() * 2 > locked.buildings.len());
    let in_the_lock = Vec::from_iter(
        changed
            .iter()
            .filter(|building| block.contains(middle_of(building))),
    );
    let now = workshop
        .town()
        .buildings
        .iter()
        .find(|new| in_the_lock.first().is_some_and(|old| old.id == new.id));
    assert!(
        in_the_lock.is_empty(),
        "{} were lost, such as {:?}, which is now {now:?}",
        in_the_lock.len(),
        in_the_lock[0]
    );
    invariants::check_town(&workshop.generated.world, workshop.town());
    workshop.assert_equals_a_fresh_world();

    workshop.edit(json!({"do": "unlock", "town": TOWN}));
    workshop.edit(json!({"do": "regrow", "town": TOWN}));
    assert!(lost(&before, workshop.layout()).is_empty());
}

#[test]
fn a_town_beside_another_is_a_suburb() {
    let mut workshop = Workshop::with_town("organic", 200.0);
    let senior = workshop.town().clone();
    workshop.edit(json!({"do": "add-town", "name": "Newtown", "at": MIDDLE_M + Vec2::new(250.0, 0.0), "radius_m": 150}));
    assert!(workshop.generated.unapplied.is_empty());

    let suburb = workshop
        .layout()
        .towns
        .iter()
        .find(|town| town.name == "Newtown")
        .unwrap();
    assert_eq!(suburb.suburb_of.as_ref(), Some(&senior.id));
    assert!(suburb.buildings.len() > 40);
    assert!(lost(&senior, workshop.layout()).is_empty());
    for building in &suburb.buildings {
        let shape = Shape::of(&building.footprint);
        assert!(
            senior
                .buildings
                .iter()
                .all(|other| !shape.overlaps(&Shape::of(&other.footprint), 0.1)),
            "{}",
            building.id
        );
    }
}

#[test]
fn a_designed_town_and_a_frozen_one_are_saved_whole() {
    let mut workshop = Workshop::with_town("organic", 220.0);
    let at_m = middle_of(&workshop.town().buildings[0]);
    workshop.edit(json!({"do": "add-district", "town": TOWN, "kind": "slum", "outline": rectangle([30.0, -40.0], [110.0, 40.0]).corners}));
    workshop.edit(json!({"do": "regrow", "town": TOWN, "block": at_m}));
    workshop.edit(json!({"do": "lock", "town": TOWN, "block": at_m}));
    workshop.edit(json!({"do": "add-town", "name": "Icy", "pattern": "grid", "wall": true, "outline": rectangle([500.0, 0.0], [800.0, 250.0]).corners}));
    let before = workshop.generated.world.parts.layout.clone();
    workshop.edit(json!({"do": "freeze", "town": "Icy"}));
    assert!(workshop.layout().towns == before.towns);

    let folder = tempfile::tempdir().unwrap();
    save_new(&workshop.project, &folder.path().join("project"));
    let reopened = Project::open(folder.path().join("project")).unwrap();
    assert!(reopened.overrides == workshop.project.overrides);
    assert!(is_same_world(
        &world_of(&reopened),
        &workshop.generated.world
    ));
}

#[test]
fn a_town_that_is_redrawn_far_away_leaves_its_old_plan_behind_and_can_be_saved() {
    let mut workshop = Workshop::plain();
    workshop.edit(json!({"do": "add-town", "name": TOWN, "at": [600, 600], "radius_m": 400, "pattern": "grid"}));
    let house_m = middle_of(&workshop.town().buildings[0]);
    let node_m = workshop
        .generated
        .street_plan("d1")
        .unwrap()
        .nodes()
        .find(|node| node.distance(house_m) < 200.0)
        .unwrap();
    workshop.edit(json!({"do": "regrow", "town": TOWN, "block": house_m}));
    workshop
        .edit(json!({"do": "move-street-node", "town": TOWN, "from": node_m, "to": node_m + 3.0}));
    workshop.edit(json!({"do": "change-town", "town": TOWN, "outline": rectangle([1300.0; 2], [1420.0; 2]).corners}));
    workshop.edit(json!({"do": "freeze", "town": TOWN}));

    let folder = tempfile::tempdir().unwrap();
    save_new(&workshop.project, &folder.path().join("project"));
    assert!(
        Project::open(folder.path().join("project"))
            .unwrap()
            .overrides
            == workshop.project.overrides
    );
}

#[test]
fn a_town_and_its_suburb_are_both_frozen() {
    let mut workshop = Workshop::with_town("organic", 160.0);
    workshop.edit(json!({"do": "add-town", "name": "Newtown", "at": MIDDLE_M + Vec2::new(200.0, 0.0), "radius_m": 130}));
    let before = workshop.layout().towns.clone();
    workshop.edit(json!({"do": "freeze", "town": TOWN}));
    workshop.edit(json!({"do": "freeze", "town": "Newtown"}));
    assert!(
        before.len() == 2
            && before
                .iter()
                .all(|town| lost(town, workshop.layout()).is_empty())
    );
}

#[test]
fn moved_streets_outlast_regrowing_all_and_a_locked_town_refuses_change() {
    let mut workshop = Workshop::with_town("grid", 180.0);
    let node_m = workshop
        .generated
        .street_plan("d1")
        .unwrap()
        .nodes()
        .find(|node| node.distance(MIDDLE_M) < 110.0)
        .unwrap();
    workshop
        .edit(json!({"do": "move-street-node", "town": TOWN, "from": node_m, "to": node_m + 6.0}));
    let shaped = workshop.town().clone();
    workshop.edit(json!({"do": "regrow-all"}));
    assert!(*workshop.town() == shaped);

    workshop.edit(json!({"do": "lock", "town": TOWN}));
    let corners = rectangle([-90.0; 2], [90.0; 2]).corners;
    for edit in [
        json!({"do": "change-town", "town": TOWN, "outline": corners}),
        json!({"do": "add-district", "town": TOWN, "kind": "slum", "outline": corners}),
    ] {
        assert!(workshop.refusal(edit).contains("locked"));
    }
}
