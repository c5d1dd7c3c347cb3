//! Tests that an edit changes only what it touches, over random edits of each kind.

use super::workshop::{MIDDLE_M, TOWN, Workshop, lost, middle_of};
use crate::invariants;
use crate::polygons::Shape;
use crate::worlds::{is_same_world, island, save_new, world_of};
use glam::Vec2;
use serde_json::{Value, json};
use std::f32::consts::TAU;
use worldloom_authoring::Project;
use worldloom_runtime::geometry::{Key, polyline};
use worldloom_runtime::world::layout::{Layout, Town, flat, flattened};

const ROUNDS: u64 = 4;
/// Of the buildings that are farther than this from an edit, this share must stay as they are.
const REACH_M: f32 = 60.0;
const MIN_KEPT_SHARE: f32 = 0.98;
const BRUSH_M: f32 = 60.0;
const MIN_BUILDINGS: usize = 100;

/// Where a random edit falls.
struct Spot {
    town: Town,
    at_m: Vec2,
    heading: Vec2,
}

impl Spot {
    fn random(layout: &Layout, key: Key) -> Self {
        let large = Vec::from_iter(
            layout
                .towns
                .iter()
                .filter(|town| town.buildings.len() >= MIN_BUILDINGS),
        );
        let town = large[key.label("town").below(large.len())].clone();
        let at_m = middle_of(&town.buildings[key.label("building").below(town.buildings.len())]);
        Self {
            town,
            at_m,
            heading: Vec2::from_angle(TAU * key.label("heading").unit()),
        }
    }
}

/// The buildings that were far from an edit in a town that it touched, and how many of them it
/// lost.
#[derive(Default)]
struct Tally {
    distant: usize,
    lost: usize,
}

impl Tally {
    fn add(&mut self, other: &Self) {
        self.distant += other.distant;
        self.lost += other.lost;
    }

    fn assert_is_local(&self) {
        println!(
            "{} of {} distant buildings were lost",
            self.lost, self.distant
        );
        assert!(self.distant > MIN_BUILDINGS);
        assert!(self.lost as f32 <= (1.0 - MIN_KEPT_SHARE) * self.distant as f32);
    }
}

/// Applies an edit that lies along some lines. Asserts that no town far from them loses a building.
fn apply(workshop: &mut Workshop, edit: &Value, lines: &[Vec<Vec2>]) -> Tally {
    let before = workshop.generated.world.parts.layout.clone();
    workshop.edit(edit.clone());
    workshop.assert_equals_a_fresh_world();

    let gap_m = |at_m: Vec2| {
        let to_line_m = |line: &Vec<Vec2>| {
            if line.len() == 1 {
                line[0].distance(at_m)
            } else {
                polyline::distance_to(line, at_m)
            }
        };
        lines.iter().map(to_line_m).fold(f32::MAX, f32::min)
    };
    let mut tally = Tally::default();
    for town in &before.towns {
        let far = town
            .buildings
            .iter()
            .filter(|building| gap_m(middle_of(building)) > REACH_M)
            .count();
        let lost = lost(town, workshop.layout());
        let far_and_lost = lost
            .iter()
            .filter(|building| gap_m(middle_of(building)) > REACH_M)
            .count();
        if far == town.buildings.len() {
            assert_eq!(far_and_lost, 0, "{} is far from {edit}", town.name);
        } else {
            tally.add(&Tally {
                distant: far,
                lost: far_and_lost,
            });
        }
    }
    tally
}

fn for_random_spots(name: &str, mut test: impl FnMut(&mut Workshop, &Spot) -> Tally) {
    let mut workshop = Workshop::of(island().0);
    let mut tally = Tally::default();
    for round in 0..ROUNDS {
        let spot = Spot::random(workshop.layout(), Key::new(round).label(name));
        tally.add(&test(&mut workshop, &spot));
    }
    tally.assert_is_local();
}

#[test]
fn a_bump_stays_local() {
    for_random_spots("bump", |workshop, spot| {
        let height_before_m = workshop.generated.world.parts.ground.height_at(spot.at_m);
        let bump = json!({"do": "sculpt", "brush": "raise", "points": [spot.at_m], "diameter_m": BRUSH_M, "height_m": 6});
        let tally = apply(workshop, &bump, &[vec![spot.at_m]]);
        assert!(workshop.generated.world.parts.ground.height_at(spot.at_m) > height_before_m + 1.0);
        tally
    });
}

#[test]
fn a_zone_clears_what_it_covers_and_stays_local() {
    for_random_spots("zone", |workshop, spot| {
        let zone = json!({"do": "paint", "layer": "zone", "value": "forbid", "points": [spot.at_m], "diameter_m": BRUSH_M});
        let tally = apply(workshop, &zone, &[vec![spot.at_m]]);
        assert!(
            workshop
                .layout()
                .all_buildings()
                .all(|building| middle_of(building).distance(spot.at_m) > BRUSH_M / 3.0)
        );
        tally
    });
}

#[test]
fn streets_go_round_a_placed_keep_and_it_stays_local() {
    for_random_spots("keep", |workshop, spot| {
        let streets = spot
            .town
            .streets
            .iter()
            .flat_map(|street| flattened(&street.points));
        let on_street_m = streets
            .min_by(|a, b| a.distance(spot.at_m).total_cmp(&b.distance(spot.at_m)))
            .unwrap();
        let keep = json!({"do": "add-building", "blueprint": "Keep", "at": on_street_m, "size_m": [18, 18], "turn": spot.heading.to_angle().to_degrees()});
        let tally = apply(workshop, &keep, &[vec![on_street_m]]);

        let layout = workshop.layout();
        let keep = layout
            .all_buildings()
            .find(|building| middle_of(building).distance(on_street_m) < 0.1)
            .unwrap();
        let walls = Shape::of(&keep.footprint);
        for (id, points) in layout.ways() {
            assert!(
                !polyline::subdivided(&flattened(points), 1.0)
                    .into_iter()
                    .any(|at_m| walls.contains(at_m)),
                "{id} runs through {}",
                keep.id
            );
        }
        tally
    });
}

#[test]
fn a_moved_river_stays_local() {
    let mut tally = Tally::default();
    for round in 0..ROUNDS {
        let key = Key::new(round).label("river");
        let mut workshop = Workshop::with_town(["organic", "grid"][round as usize % 2], 260.0);
        let heading = Vec2::from_angle(TAU * key.unit());
        let course = |aside_m: f32| {
            Vec::from_iter(
                [-600.0, 0.0, 600.0]
                    .map(|along_m| MIDDLE_M + heading * along_m + heading.perp() * aside_m),
            )
        };
        let (first, second) = (
            course(key.with(1).between(40.0, 90.0)),
            course(key.with(2).between(-90.0, 130.0)),
        );
        workshop.edit(
            json!({"do": "add-town", "at": MIDDLE_M + heading.perp() * 800.0, "radius_m": 140}),
        );
        workshop.edit(json!({"do": "add-river", "name": "Wend", "points": first, "width_m": 10}));
        workshop.edit(json!({"do": "regrow-all"}));

        let before = workshop.town().clone();
        let moved = json!({"do": "change-landform", "landform": "Wend", "points": second});
        tally.add(&apply(&mut workshop, &moved, &[first, second]));
        assert!(!lost(&before, workshop.layout()).is_empty());
    }
    tally.assert_is_local();
}

#[test]
fn a_river_that_is_drawn_through_a_town_of_the_island_stays_local() {
    for_random_spots("drawn river", |workshop, spot| {
        let rivers_before = workshop.layout().rivers.clone();
        let course =
            Vec::from_iter([-90.0, 0.0, 90.0].map(|along_m| spot.at_m + spot.heading * along_m));
        let river = json!({"do": "add-river", "points": course, "width_m": 8});

        // It runs on downhill from its last point, so the edit reaches wherever a river is new.
        let mut trial = Workshop::of(workshop.project.clone());
        trial.edit(river.clone());
        let changed = trial
            .layout()
            .rivers
            .iter()
            .filter(|river| !rivers_before.contains(river));
        let lines = Vec::from_iter(
            changed
                .map(|river| flattened(&river.points))
                .chain([course]),
        );
        apply(workshop, &river, &lines)
    });
}

#[test]
fn a_painted_border_conquers_a_town_and_stays_local() {
    for_random_spots("border", |workshop, spot| {
        let town = &spot.town;
        let rival = workshop
            .project
            .communities
            .iter()
            .map(|community| community.id)
            .find(|&id| id != town.community)
            .unwrap();
        let line = vec![spot.at_m, flat(town.centre)];
        let paint = json!({"do": "paint", "layer": "community", "value": rival.to_string(), "points": line, "diameter_m": 2.0 * BRUSH_M});
        let tally = apply(workshop, &paint, &[line]);

        let conquered = workshop.layout().town(&town.id).unwrap();
        assert_eq!((conquered.community, &conquered.name), (rival, &town.name));
        assert!(lost(town, workshop.layout()).is_empty());
        tally
    });
}

#[test]
fn kept_towns_are_saved_and_a_new_seed_regrows_all_but_the_locked() {
    let mut workshop = Workshop::with_town("organic", 180.0);
    workshop
        .edit(json!({"do": "add-town", "name": "Other", "at": MIDDLE_M + 700.0, "radius_m": 150}));
    workshop.edit(json!({"do": "lock", "town": TOWN}));
    let before = workshop.generated.world.parts.layout.clone();

    let folder = tempfile::tempdir().unwrap();
    save_new(&workshop.project, &folder.path().join("project"));
    let reopened = Project::open(folder.path().join("project")).unwrap();
    assert!(reopened.kept_towns == workshop.project.kept_towns);
    assert!(is_same_world(
        &world_of(&reopened),
        &workshop.generated.world
    ));

    workshop.edit(json!({"do": "set", "name": "seed", "value": 99}));
    for town in &before.towns {
        let lost_share = lost(town, workshop.layout()).len() as f32 / town.buildings.len() as f32;
        assert_eq!(
            lost_share < 0.05,
            town.name == TOWN,
            "{} lost {lost_share}",
            town.name
        );
    }
    invariants::check_town(&workshop.generated.world, workshop.town());
}
