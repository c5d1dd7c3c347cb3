//! Tests generated towns: what they contain, and how they respond to changes in the project.

mod countryside;
mod design;
mod form;
mod in_editor;
mod locality;
mod workshop;

use crate::edits::{add_community, add_town, brush, only, paint_at};
use crate::territories::{EASTERN, WESTERN, two_neighbours};
use crate::worlds::{generate_fresh, world_of};
use crate::{default_world, empty_land, invariants, island};
use glam::Vec2;
use std::collections::BTreeSet;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Paint, SculptMode, SculptStroke};
use worldloom_authoring::generate::{changed_towns, settle_communities};
use worldloom_authoring::project::WeightedStyle;
use worldloom_runtime::geometry::{HeightField, Key, polyline};
use worldloom_runtime::world::layout::{Layout, Rank, StreetKind, flat, flattened};

#[test]
fn towns_keep_the_invariants_on_any_seed() {
    for seed in [7, 21, 22, 23, 24] {
        for preset in ["island", "highlands"] {
            let mut project = Project::preset(preset).unwrap();
            project.seed = seed;
            project.terrain.samples = 257.0;
            settle_communities(&mut project);

            invariants::check(&world_of(&project));
        }
    }
}

#[test]
fn the_default_world_has_every_kind_of_town_street_and_structure() {
    invariants::check(default_world());

    let layout = &default_world().parts.layout;
    let towns = &layout.towns;
    assert!(towns.len() >= 12);
    assert!(towns.iter().filter(|town| town.capital).count() >= 4);
    assert!(layout.building_count() >= 2000);
    for rank in [Rank::Hamlet, Rank::Village, Rank::Town] {
        assert!(towns.iter().any(|town| town.rank == rank), "{rank:?}");
    }
    for kind in [
        StreetKind::Main,
        StreetKind::Secondary,
        StreetKind::Link,
        StreetKind::Stairs,
    ] {
        let mut streets = towns.iter().flat_map(|town| &town.streets);
        assert!(streets.any(|street| street.kind == kind), "{kind:?}");
    }
    assert!(layout.gates.len() > 3);
    assert!(layout.jetties.len() > 3);
    assert!(layout.fields.len() > 3);
    assert!(layout.borders.len() > 3);

    let buildings = &layout.largest_town().unwrap().buildings;
    let functions: BTreeSet<_> = buildings
        .iter()
        .map(|building| &building.function)
        .collect();
    assert!(buildings.len() >= 400);
    assert!(functions.len() >= 4);
}

#[test]
fn every_river_crossing_has_a_bridge() {
    // Only saves time: a street or road that starts farther away is not measured.
    const SEARCH_RADIUS_M: f32 = 2500.0;
    let layout = &default_world().parts.layout;
    let routes: Vec<_> = layout.ways().map(|(_, points)| flattened(points)).collect();
    let is_on_a_route = |&at_m: &Vec2| {
        routes.iter().any(|route| {
            route[0].distance(at_m) < SEARCH_RADIUS_M && polyline::distance_to(route, at_m) < 1.0
        })
    };

    let river_points = layout
        .rivers
        .iter()
        .flat_map(|river| polyline::subdivided(&flattened(&river.points), 2.0));
    let crossings: Vec<Vec2> = river_points.filter(is_on_a_route).collect();

    assert!(crossings.len() > 5);
    for at_m in crossings {
        let is_bridged = layout
            .bridges
            .iter()
            .any(|bridge| polyline::distance_to(&flattened(&bridge.points), at_m) < bridge.width_m);
        assert!(is_bridged, "no bridge at {at_m}");
    }
}

#[test]
fn some_roads_share_a_stretch() {
    let roads = &default_world().parts.layout.roads;
    let shared_points =
        |a: &[[f32; 3]], b: &[[f32; 3]]| a.iter().filter(|point| b.contains(point)).count();

    let mut pairs = roads.iter().flat_map(|a| roads.iter().map(move |b| (a, b)));
    assert!(pairs.any(|(a, b)| a.id != b.id && shared_points(&a.points, &b.points) > 5));
}

/// Sums the ground's sideways gradient over every segment of a layout's streets and roads.
fn total_cross_slope(layout: &Layout, ground: &HeightField) -> f32 {
    let mut total = 0.0;
    for pair in layout.ways().flat_map(|(_, points)| points.windows(2)) {
        let across = (flat(pair[1]) - flat(pair[0])).normalize().perp();
        total += ground.gradient(flat(pair[0]), 2.0).dot(across).abs();
    }
    total
}

#[test]
fn streets_are_cut_level_into_a_hillside() {
    let (mut project, mut generate) = island();
    project.terrain.samples = 513.0;

    let built = generate(&project).world;
    let bare = generate(&empty_land("island", 513.0)).world;

    let graded = total_cross_slope(&built.parts.layout, &built.parts.ground);
    let natural = total_cross_slope(&built.parts.layout, &bare.parts.ground);
    assert!(graded < 0.6 * natural, "{graded} against {natural}");
}

/// Returns the distance to the nearest point of a border, in whole metres.
fn border_distance_m(layout: &Layout, at_m: Vec2) -> Option<u32> {
    let points = layout.borders.iter().flat_map(|border| &border.points);
    points
        .map(|&point| at_m.distance(point.into()) as u32)
        .min()
}

#[test]
fn a_stroke_deep_inside_one_community_leaves_the_others_towns_identical() {
    let (project, mut generate) = island();
    let before = generate(&project);
    let layout = &before.world.parts.layout;
    let brush = brush(160.0);

    for community in &project.communities {
        let id = community.id;
        let towns = layout.towns.iter().filter(|town| town.community == id);
        let innermost = towns
            .map(|town| flat(town.centre))
            .max_by_key(|&at_m| border_distance_m(layout, at_m))
            .unwrap();

        let mut painted = project.clone();
        paint_at(&mut painted, brush, only("iron"), innermost);
        paint_at(&mut painted, brush, Paint::Territory(id.cell()), innermost);
        let mut sculpted = project.clone();
        SculptStroke::start(
            &mut sculpted,
            before.base.clone(),
            brush,
            SculptMode::Raise,
            innermost,
        );

        for (stroke, edited) in [("paint", painted), ("sculpt", sculpted)] {
            let after = generate(&edited).world.parts.layout.clone();
            let changes = changed_towns(layout, &after);
            assert!(!changes.is_empty(), "{stroke} in {id}");
            for change in changes {
                let town = layout.town(&change.id).or_else(|_| after.town(&change.id));
                assert!(
                    town.unwrap().community == id,
                    "{stroke} in {id}: {change:?}"
                );
            }
        }
    }
}

#[test]
fn a_new_style_or_material_keeps_every_street_and_id() {
    let (mut project, mut generate) = island();
    let before = generate(&project).world.parts.layout.clone();
    let capital = before
        .towns
        .iter()
        .find(|town| town.community.cell() == 1 && town.capital)
        .unwrap();

    project.communities[0].growth.styles = vec![
        WeightedStyle::new("Southern", 75.0),
        WeightedStyle::new("Northern", 25.0),
    ];
    paint_at(
        &mut project,
        brush(900.0),
        only("stone"),
        flat(capital.centre),
    );
    let after = generate(&project).world.parts.layout.clone();

    for old in before.towns.iter().filter(|town| town.capital) {
        let new = after.town(&old.id).unwrap();
        let old_ids = old.buildings.iter().map(|building| &building.id);
        let new_ids = new.buildings.iter().map(|building| &building.id);
        assert!(old.streets == new.streets);
        assert!(old_ids.eq(new_ids));
    }
    let buildings = &after.town(&capital.id).unwrap().buildings;
    let fraction_in_style = |style| {
        let in_style = buildings.iter().filter(|building| building.style == style);
        in_style.count() as f32 / buildings.len() as f32
    };
    assert!((0.55..0.9).contains(&fraction_in_style("Southern")));
    assert!(fraction_in_style("Northern") > 0.1);
    for building in buildings {
        assert!(building.resource == "stone", "{}", building.id);
    }
}

#[test]
fn a_town_under_two_communities_mixes_their_styles_and_a_style_can_rule_out_a_resource() {
    let mut project = two_neighbours();
    for (paint, x_m) in [
        (Paint::Territory(WESTERN), 1648.0),
        (Paint::Territory(EASTERN), 2568.0),
        (only("stone"), 2048.0),
    ] {
        paint_at(&mut project, brush(1000.0), paint, Vec2::new(x_m, 2048.0));
    }
    let wood_only = String::from_utf8_lossy(&project.styles[1].bytes)
        .replace(r#"iron="1" stone="0.8""#, r#"iron="0" stone="0""#);
    project.styles[1].bytes = wood_only.as_bytes().into();

    let id = add_town(&mut project, Vec2::splat(2048.0), 150.0);
    let world = world_of(&project);

    let buildings = &world.parts.layout.town(&id).unwrap().buildings;
    let kinds: BTreeSet<_> = buildings
        .iter()
        .map(|building| (&*building.style, &*building.resource))
        .collect();
    assert_eq!(
        kinds,
        BTreeSet::from([("Northern", "wood"), ("Timbered", "stone")])
    );
}

#[test]
fn communities_on_sea_or_cliffs_are_reported_as_townless() {
    let (mut sea, _) = island();
    sea.terrain.samples = 129.0;
    let mut cliffs = sea.clone();
    sea.terrain.sea_level_m = 1000.0;
    cliffs.terrain.peak_m = 9000.0;
    cliffs.terrain.flattening = 1.0;
    cliffs.terrain.erosion = 0.0;

    // Even such mountains have a ledge on which one hamlet fits.
    for (project, most_towns) in [(sea, 0), (cliffs, 1)] {
        let generated = generate_fresh(&project);
        let town_count = generated.world.parts.layout.towns.len();
        assert!(town_count <= most_towns);
        assert_eq!(generated.townless.len(), 4 - town_count);
    }
}

#[test]
fn in_a_crowded_world_each_community_has_a_capital_or_is_reported_as_townless() {
    const COMMUNITIES: usize = 200;
    let mut project = empty_land("island", 129.0);
    let empty = generate_fresh(&project).world;
    assert!(empty.parts.layout.towns.is_empty());

    for index in 0..COMMUNITIES {
        let at_m = Key::new(index as u64).unit_pair() * Vec2::from(empty.size_m());
        add_community(&mut project, at_m);
    }
    let crowded = generate_fresh(&project);

    let towns = &crowded.world.parts.layout.towns;
    let capitals = towns.iter().filter(|town| town.capital).count();
    assert!(capitals > 8);
    assert_eq!(capitals + crowded.townless.len(), COMMUNITIES);
}
