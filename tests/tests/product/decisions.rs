//! The designer's edits to single towns and things.

use crate::{Shell, island, livable};
use glam::Vec2;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Brush, Paint, Stroke};
use worldloom_authoring::generate::{Generated, Pipeline, changed_towns};
use worldloom_authoring::project::{Line, Piece, PieceKind, TownOverride};
use worldloom_authoring::store::Replace;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Layout, StreetKind, flat, flattened};

fn layout(generated: &Generated) -> &Layout {
    &generated.world.parts.layout
}

pub fn decide_one_of_each(project: &mut Project) {
    let generated = Pipeline::default().generate(project, &|_| true).unwrap();
    let towns = &layout(&generated).towns;
    project
        .overrides
        .set_town(generated.frozen(&towns[0].id, project).unwrap());
    project.overrides.set_town(TownOverride {
        is_deleted: true,
        ..TownOverride::of(&towns[1].id)
    });
    let (name, style) = (Some("R&D <\"Ørn\">/..".into()), Some("Southern".into()));
    project.overrides.set_town(TownOverride {
        name,
        style,
        roll: 2,
        radius_m: Some(60.0),
        place: Some(project.share_of(flat(towns[2].centre))),
        ..TownOverride::of(&towns[2].id)
    });
    project
        .overrides
        .set_piece(Piece::taking_over(&towns[3].buildings[5].id, layout(&generated)).unwrap());
    project.overrides.remove(&towns[3].buildings[6].id);
    for (kind, what) in [(PieceKind::Prop, "Signpost"), (PieceKind::Marker, "Ambush")] {
        project.overrides.set_piece(Piece::new(
            project.overrides.unused_piece_id(),
            kind,
            what,
            Vec2::splat(0.5),
        ));
    }
}

#[test]
fn every_decision_is_saved_and_diff_names_what_it_changed() {
    let (shell, (mut project, _)) = (Shell::new(), island());
    worldloom_authoring::generate::save_project(&project, &shell.path("a"), Replace::Nothing)
        .unwrap();
    decide_one_of_each(&mut project);
    project.communities[3].name = "Elsewhere".into();
    worldloom_authoring::generate::save_project(&project, &shell.path("b"), Replace::Nothing)
        .unwrap();
    let reopened = Project::open(shell.path("b")).unwrap();
    assert!(
        reopened.overrides == project.overrides
            && worldloom_authoring::generate::world(&reopened)
                .unwrap()
                .parts
                == worldloom_authoring::generate::world(&project)
                    .unwrap()
                    .parts
    );

    let (diff, ids) = (
        shell.json("diff a b"),
        Vec::from_iter(project.overrides.towns.iter().map(|town| &town.id)),
    );
    let changes = |id: &String| {
        diff["towns"]
            .as_array()
            .unwrap()
            .iter()
            .find(|town| town["id"] == **id)
            .map(|town| town["changes"].to_string())
    };
    assert_eq!(
        (changes(ids[0]), changes(ids[1])),
        (None, Some(r#"["removed"]"#.into()))
    );
    assert!(
        changes(ids[2]).unwrap().contains("name") && diff["towns"].as_array().unwrap().len() <= 4,
        "{diff}"
    );
    assert!(diff["settings"].as_array().unwrap().contains(
        &serde_json::json!({"name": "Community c4/name", "a": "Merrowen", "b": "Elsewhere"})
    ));
    assert_eq!(
        diff["layers"],
        serde_json::json!([format!("towns/{}.json", ids[0])])
    );
    assert_eq!(shell.run("diff b b").stdout, b"They are the same\n");

    shell.edit(
        &format!("b/towns/{}.json", ids[0]),
        r#""width_m":"#,
        r#""width_m":999"#,
    );
    shell.refuses("build b --out world", &[ids[0], "plan"]);
}

#[test]
fn a_frozen_town_outlives_a_new_seed_and_new_paint() {
    let (mut project, mut generate) = island();
    let before = generate(&project);
    let town = layout(&before).largest_town().unwrap();
    project
        .overrides
        .set_town(before.frozen(&town.id, &project).unwrap());
    assert!(
        generate(&project).world.parts == before.world.parts,
        "freezing alone changes nothing"
    );
    Stroke::new(&project, Brush::default(), Paint::Territory(4))
        .extend(&mut project, flat(town.centre));
    for seed in 1..=4 {
        project.seed = seed;
        let after = generate(&project);
        assert!(
            layout(&after).town(&town.id).unwrap() == town,
            "seed {seed}"
        );
        livable::check_town(&after.world, town);
    }
}

#[test]
fn a_town_is_added_moved_and_deleted_without_disturbing_far_ones() {
    let (mut project, mut generate) = island();
    let before = generate(&project);
    let [moved, deleted] = [false, true].map(|capital| {
        layout(&before)
            .towns
            .iter()
            .find(|town| town.capital == capital)
            .unwrap()
    });
    project.overrides.set_town(TownOverride {
        is_deleted: true,
        ..TownOverride::of(&deleted.id)
    });
    project.overrides.set_town(TownOverride {
        place: Some(project.share_of(flat(deleted.centre))),
        ..TownOverride::of(&moved.id)
    });
    let added = project.found_town(flat(moved.centre), 40.0);
    let after = generate(&project);
    let changed = changed_towns(layout(&before), layout(&after));
    assert!(
        changed
            .iter()
            .all(|town| [&moved.id, &deleted.id, &added].contains(&&town.id)
                || town.changes == ["rank"]),
        "{changed:?}"
    );
    assert!(
        flat(layout(&after).town(&moved.id).unwrap().centre).distance(flat(deleted.centre)) < 1.0
    );
    assert!(layout(&after).town(&added).is_ok() && layout(&after).town(&deleted.id).is_err());
    livable::check(&after.world);
}

#[test]
fn single_things_are_changed_and_the_rest_of_the_town_stays() {
    let (mut project, mut generate) = island();
    let before = generate(&project);
    let town = layout(&before).largest_town().unwrap();
    let (kept, removed) = (&town.buildings[40], &town.buildings[90]);
    project.overrides.set_piece(Piece {
        storeys: 7.0,
        ..Piece::taking_over(&kept.id, layout(&before)).unwrap()
    });
    project.overrides.remove(&removed.id);
    let road = &layout(&before).roads[0];
    project.overrides.remove(&road.id);
    let lonely = Piece::new(
        "p1".into(),
        PieceKind::Building,
        "Keep",
        project.share_of(flat(road.points[road.points.len() / 2])),
    );
    project.overrides.set_piece(lonely);
    let after = generate(&project);
    let now = layout(&after).town(&town.id).unwrap();
    let others = |building: &&_| ![kept, removed].contains(building);
    assert!(
        now.streets == town.streets
            && now
                .buildings
                .iter()
                .filter(|it| it.id != kept.id)
                .eq(town.buildings.iter().filter(others))
    );
    let raised = now
        .buildings
        .iter()
        .find(|building| building.id == kept.id)
        .unwrap();
    assert!(raised.storeys == 7 && glam::Vec3::from(raised.door).distance(kept.door.into()) < 0.05);
    assert_eq!(
        (
            layout(&after).roads.len() + 1,
            &*layout(&after).buildings[0].function
        ),
        (layout(&before).roads.len(), "keep")
    );
    assert_eq!(after.unapplied, []);
}

#[test]
fn a_drawn_street_gets_houses_and_a_gate_and_a_deleted_one_takes_its_houses() {
    let mut project = crate::empty_land("blank", 257.0);
    let id = project.found_town(Vec2::splat(2048.0), 170.0);
    let before = worldloom_authoring::generate::world(&project)
        .unwrap()
        .parts
        .layout
        .clone();
    let line = [Vec2::new(2100.0, 2080.0), Vec2::new(2700.0, 2400.0)];
    project.lines.push(Line {
        id: 1,
        generator: "Road".into(),
        points: line.map(|at_m| at_m / 4096.0).into(),
    });
    let drawn = worldloom_authoring::generate::world(&project).unwrap();
    let (after, town) = (&drawn.parts.layout, &drawn.parts.layout.towns[0]);
    livable::check_town(&drawn, town);
    assert!(
        after.gates.len() == before.gates.len() + 1
            && (&after.roads[0].from, &*after.roads[0].to) == (&id, "")
    );
    let is_new = |door| before.towns[0].buildings.iter().all(|old| old.door != door);
    assert!(
        town.buildings
            .iter()
            .any(|it| is_new(it.door) && polyline::distance_to(&line, flat(it.door)) < 7.0)
    );

    project.lines.clear();
    let street = before.towns[0]
        .streets
        .iter()
        .find(|street| street.kind == StreetKind::Secondary)
        .unwrap();
    project.overrides.remove(&street.id);
    let after = worldloom_authoring::generate::world(&project)
        .unwrap()
        .parts
        .layout
        .clone();
    let gone: Vec<_> = before.towns[0]
        .buildings
        .iter()
        .filter(|old| !after.towns[0].buildings.contains(old))
        .collect();
    assert!(
        !gone.is_empty()
            && gone
                .iter()
                .all(|old| polyline::distance_to(&flattened(&street.points), flat(old.door)) < 7.0)
    );
}

#[test]
fn nothing_is_built_in_a_zone() {
    let (mut project, mut generate) = island();
    let before = generate(&project);
    let (town, road) = (
        layout(&before).largest_town().unwrap(),
        &layout(&before).roads[3],
    );
    let zones = [
        flat(town.centre) + 100.0,
        flat(road.points[road.points.len() / 2]),
    ];
    for at_m in zones {
        Stroke::new(
            &project,
            Brush {
                diameter_m: 120.0,
                ..Brush::default()
            },
            Paint::Zone(true),
        )
        .extend(&mut project, at_m);
    }
    let after = generate(&project);
    let places = layout(&after)
        .ways()
        .flat_map(|(_, points)| flattened(points))
        .chain(layout(&after).all_buildings().map(|it| flat(it.door)));
    assert!(
        places
            .into_iter()
            .all(|at_m| zones.iter().all(|zone| zone.distance(at_m) > 50.0))
    );
    assert!(layout(&after).town(&town.id).unwrap().buildings.len() > town.buildings.len() / 2);
}

#[test]
fn an_edit_that_no_longer_applies_is_listed_and_comes_back() {
    let (mut project, mut generate) = island();
    let town = layout(&generate(&project)).largest_town().unwrap().clone();
    project.overrides.set_town(TownOverride {
        name: Some("Mine".into()),
        ..TownOverride::of(&town.id)
    });
    project.overrides.remove(&town.buildings[9].id);
    project.overrides.set_piece(Piece::new(
        "p1".into(),
        PieceKind::Building,
        "House",
        project.share_of(flat(town.centre)),
    ));
    project.terrain.sea_level_m = 200.0;
    let listed: Vec<String> = generate(&project)
        .unapplied
        .into_iter()
        .map(|edit| edit.id)
        .collect();
    assert_eq!(listed, [&town.id, "p1", &town.buildings[9].id]);
    project.terrain.sea_level_m = 0.0;
    let back = generate(&project);
    assert!(back.unapplied.is_empty() && layout(&back).town("Mine").is_ok());
}
