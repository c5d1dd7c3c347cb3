//! Tests overrides, the designer's manual changes to generated towns, buildings and streets. A
//! `Piece` is a building, prop or marker that was placed or changed by hand, and a frozen town is
//! one whose plan is stored in the project.

use crate::edits::{add_town, brush, freeze, paint_at};
use crate::shell::items;
use crate::worlds::{BLANK_SIDE_M, generate_fresh, save_new, world_of};
use crate::{Shell, empty_land, invariants, island};
use glam::{Vec2, Vec3};
use serde_json::json;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{self, Brush, Paint, WorldSource};
use worldloom_authoring::generate::{Generated, changed_towns};
use worldloom_authoring::project::{Line, Piece, PieceKind, TownOverride};
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Building, Layout, Road, StreetKind, flat, flattened};

/// How far a door can be from the middle of its street.
const DOOR_TO_STREET_M: f32 = 7.0;

fn layout(generated: &Generated) -> &Layout {
    &generated.world.parts.layout
}

fn deleted_town(id: &str) -> TownOverride {
    TownOverride {
        is_deleted: true,
        ..TownOverride::blank(id)
    }
}

fn middle_of(points: &[[f32; 3]]) -> Vec2 {
    flat(points[points.len() / 2])
}

fn place_building(project: &mut Project, id: &str, blueprint: &str, at_m: Vec2) {
    let piece = Piece::new(
        id.into(),
        PieceKind::Building,
        blueprint,
        project.fraction_of(at_m),
    );
    project.overrides.set_piece(piece);
}

/// Freezes the first town, deletes the second, changes the third and two buildings of the fourth,
/// and adds a prop and a marker.
pub fn add_one_override_of_each_kind(project: &mut Project) {
    let generated = generate_fresh(project);
    let towns = &layout(&generated).towns;

    freeze(project, &generated, &towns[0].id);
    project.overrides.set_town(deleted_town(&towns[1].id));
    project.overrides.set_town(TownOverride {
        name: Some("R&D <\"Ørn\">/..".into()),
        style: Some("Southern".into()),
        plan_seed: 2,
        radius_m: Some(60.0),
        place: Some(project.fraction_of(flat(towns[2].centre))),
        ..TownOverride::blank(&towns[2].id)
    });

    let replacement = Piece::replacing(&towns[3].buildings[5].id, layout(&generated)).unwrap();
    project.overrides.set_piece(replacement);
    project.overrides.remove(&towns[3].buildings[6].id);
    for (kind, name) in [(PieceKind::Prop, "Signpost"), (PieceKind::Marker, "Ambush")] {
        let id = project.overrides.unused_piece_id();
        let piece = Piece::new(id, kind, name, Vec2::splat(0.5));
        project.overrides.set_piece(piece);
    }
}

#[test]
fn every_override_is_saved_and_diff_names_what_it_changed() {
    let shell = Shell::new();
    let (mut project, _) = island();
    save_new(&project, &shell.path("a"));
    add_one_override_of_each_kind(&mut project);
    project.communities[3].name = "Elsewhere".into();
    save_new(&project, &shell.path("b"));

    let reopened = Project::open(shell.path("b")).unwrap();
    assert!(reopened.overrides == project.overrides);
    assert!(world_of(&reopened).parts == world_of(&project).parts);

    let diff = shell.json("diff a b");
    let [frozen, deleted, renamed] = [0, 1, 2].map(|index| &*project.overrides.towns[index].id);
    let changes_to = |id: &str| {
        let town = items(&diff["towns"]).iter().find(|town| town["id"] == id)?;
        Some(&town["changes"])
    };
    assert_eq!(changes_to(frozen), None);
    assert_eq!(changes_to(deleted), Some(&json!(["removed"])));
    assert!(changes_to(renamed).unwrap().to_string().contains("name"));
    assert!(items(&diff["towns"]).len() <= 4, "{diff}");
    let new_name = json!({"name": "Community c4/name", "a": "Merrowen", "b": "Elsewhere"});
    assert!(items(&diff["settings"]).contains(&new_name));
    let frozen_file = format!("towns/{frozen}.json");
    assert_eq!(diff["layers"], json!([frozen_file]));
    assert_eq!(shell.run("diff b b").stdout, b"The projects are the same\n");

    shell.edit(
        &format!("b/{frozen_file}"),
        r#""width_m":"#,
        r#""width_m":999"#,
    );
    shell.refuses("build b --out world", &[frozen, "plan"]);
}

#[test]
fn a_frozen_town_survives_a_new_seed_and_new_paint() {
    let (mut project, mut generate) = island();
    let before = generate(&project);
    let town = layout(&before).largest_town().unwrap();

    freeze(&mut project, &before, &town.id);
    assert!(
        generate(&project).world.parts == before.world.parts,
        "freezing alone changes nothing"
    );

    paint_at(
        &mut project,
        Brush::default(),
        Paint::Territory(4),
        flat(town.centre),
    );
    for seed in 1..=4 {
        project.seed = seed;
        let after = generate(&project);
        let [old, new] = [town, layout(&after).town(&town.id).unwrap()].map(|town| json!(town));
        for (field, value) in old.as_object().unwrap() {
            let mut pairs = value
                .as_array()
                .into_iter()
                .flatten()
                .zip(new[field].as_array().into_iter().flatten());
            assert!(
                new[field] == *value,
                "seed {seed}: {field}: {:?}",
                pairs.find(|(old, new)| old != new)
            );
        }
        invariants::check_town(&after.world, town);
    }
}

#[test]
fn a_town_is_added_moved_and_deleted_without_disturbing_far_ones() {
    let (mut project, mut generate) = island();
    let before = generate(&project);
    let towns = &layout(&before).towns;
    let moved = towns.iter().find(|town| !town.capital).unwrap();
    let deleted = towns.iter().find(|town| town.capital).unwrap();

    // An edit stores the towns first. Otherwise a far one could take up the name that comes free.
    let edit = json!({"do": "remove-town", "town": deleted.id});
    let shown = WorldSource::Shown {
        generated: Some(&before),
        is_current: true,
    };
    edit::apply(&serde_json::from_value(edit).unwrap(), &mut project, shown).unwrap();
    project.overrides.set_town(TownOverride {
        place: Some(project.fraction_of(flat(deleted.centre))),
        ..TownOverride::blank(&moved.id)
    });
    let added = add_town(&mut project, flat(moved.centre), 40.0);
    let after = generate(&project);

    for town in changed_towns(layout(&before), layout(&after)) {
        let was_edited = [&moved.id, &deleted.id, &added].contains(&&town.id);
        assert!(was_edited || town.changes == ["rank"], "{town:?}");
    }
    let moved_to = flat(layout(&after).town(&moved.id).unwrap().centre);
    assert!(moved_to.distance(flat(deleted.centre)) < 1.0);
    assert!(layout(&after).town(&added).is_ok());
    assert!(layout(&after).town(&deleted.id).is_err());
    invariants::check(&after.world);
}

#[test]
fn changing_single_buildings_and_roads_leaves_the_rest_of_the_town_unchanged() {
    let (mut project, mut generate) = island();
    let before = generate(&project);
    let old_town = layout(&before).largest_town().unwrap();
    let raised = &old_town.buildings[40];
    let removed = &old_town.buildings[90];
    // The keep will stand in the middle of this road, so no other may share that.
    let roads = &layout(&before).roads;
    let is_alone = |road: &&Road| {
        let others = roads.iter().filter(|other| other.id != road.id);
        let mut points = others.flat_map(|other| &other.points);
        points.all(|&point| flat(point).distance(middle_of(&road.points)) > 60.0)
    };
    let road = roads.iter().find(is_alone).unwrap();

    project.overrides.set_piece(Piece {
        storeys: 7.0,
        ..Piece::replacing(&raised.id, layout(&before)).unwrap()
    });
    project.overrides.remove(&removed.id);
    project.overrides.remove(&road.id);
    place_building(&mut project, "p1", "Keep", middle_of(&road.points));
    let after = generate(&project);

    let new_town = layout(&after).town(&old_town.id).unwrap();
    assert!(new_town.streets == old_town.streets);
    let old_others = old_town
        .buildings
        .iter()
        .filter(|building| ![raised, removed].contains(building));
    let (new_raised, new_others): (Vec<_>, Vec<_>) = new_town
        .buildings
        .iter()
        .partition(|building| building.id == raised.id);
    for (old, new) in old_others.zip(&new_others) {
        assert_eq!(old, *new);
    }
    assert_eq!(new_others.len(), old_town.buildings.len() - 2);
    assert_eq!(new_raised[0].storeys, 7);
    assert!(Vec3::from(new_raised[0].door).distance(raised.door.into()) < 0.05);
    assert_eq!(layout(&after).roads.len(), layout(&before).roads.len() - 1);
    assert_eq!(&*layout(&after).buildings[0].function, "keep");
    assert_eq!(after.unapplied, []);
}

#[test]
fn a_drawn_street_gets_houses_and_a_gate_and_a_deleted_one_loses_its_houses() {
    let mut project = empty_land("blank", 257.0);
    let id = add_town(&mut project, Vec2::splat(BLANK_SIDE_M / 2.0), 170.0);
    let before = world_of(&project).parts.layout.clone();
    let old_town = &before.towns[0];

    let line = [Vec2::new(2100.0, 2080.0), Vec2::new(2700.0, 2400.0)];
    project.lines.push(Line {
        id: 1,
        name: None,
        class: None,
        generator: "Road".into(),
        points: line.map(|at_m| at_m / BLANK_SIDE_M).into(),
    });
    let with_road = world_of(&project);

    let after = &with_road.parts.layout;
    invariants::check_town(&with_road, &after.towns[0]);
    assert_eq!(after.gates.len(), before.gates.len() + 1);
    let ends_there = |road: &&Road| flat(*road.points.last().unwrap()).distance(line[1]) < 1.0;
    let road = after.roads.iter().find(ends_there).unwrap();
    assert_eq!([&road.from, &road.to], [&id, ""]);
    let is_new = |new: &&Building| old_town.buildings.iter().all(|old| old.door != new.door);
    let mut new_houses = after.towns[0].buildings.iter().filter(is_new);
    assert!(new_houses.any(|house| is_beside(&line, house)));

    let street = old_town
        .streets
        .iter()
        .find(|street| street.kind == StreetKind::Secondary)
        .unwrap();
    project.lines.clear();
    project.overrides.remove(&street.id);
    let without_street = world_of(&project);

    let left = &without_street.parts.layout.towns[0].buildings;
    let gone: Vec<_> = old_town
        .buildings
        .iter()
        .filter(|old| !left.contains(old))
        .collect();
    assert!(!gone.is_empty());
    for house in gone {
        assert!(is_beside(&flattened(&street.points), house), "{}", house.id);
    }
}

fn is_beside(street: &[Vec2], building: &Building) -> bool {
    polyline::distance_to(street, flat(building.door)) < DOOR_TO_STREET_M
}

#[test]
fn nothing_is_built_in_a_forbidden_zone() {
    const ZONE_DIAMETER_M: f32 = 120.0;
    const CLEAR_RADIUS_M: f32 = 50.0;
    let (mut project, mut generate) = island();
    let before = generate(&project);
    let town = layout(&before).largest_town().unwrap();
    let road = &layout(&before).roads[3];
    let zones = [flat(town.centre) + 100.0, middle_of(&road.points)];

    for at_m in zones {
        paint_at(
            &mut project,
            brush(ZONE_DIAMETER_M),
            Paint::ForbidBuilding,
            at_m,
        );
    }
    let after = generate(&project);

    let after = layout(&after);
    let street_points = after.ways().flat_map(|(_, points)| flattened(points));
    let doors = after.all_buildings().map(|building| flat(building.door));
    for at_m in street_points.chain(doors) {
        assert!(
            zones
                .iter()
                .all(|zone| zone.distance(at_m) > CLEAR_RADIUS_M),
            "{at_m}"
        );
    }
    assert!(after.town(&town.id).unwrap().buildings.len() > town.buildings.len() / 2);
}

#[test]
fn an_override_that_cannot_apply_is_listed_until_it_can() {
    let (mut project, mut generate) = island();
    let town = layout(&generate(&project)).largest_town().unwrap().clone();
    project.overrides.set_town(TownOverride {
        name: Some("Mine".into()),
        ..TownOverride::blank(&town.id)
    });
    project.overrides.remove(&town.buildings[9].id);
    place_building(&mut project, "p1", "House", flat(town.centre));

    project.terrain.sea_level_m = 200.0;
    let flooded = generate(&project);
    let listed: Vec<String> = flooded.unapplied.into_iter().map(|edit| edit.id).collect();
    assert_eq!(listed, [&town.id, "p1", &town.buildings[9].id]);

    project.terrain.sea_level_m = 0.0;
    let dry = generate(&project);
    assert!(dry.unapplied.is_empty());
    assert!(layout(&dry).town("Mine").is_ok());
}
