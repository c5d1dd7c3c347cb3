//! Tests the form of towns: their patterns, their lots, their waterfronts and their paving.

use super::workshop::{MIDDLE_M, TOWN, Workshop, middle_of};
use crate::invariants;
use crate::polygons::{Shape, ShapeIndex};
use crate::worlds::{default_world, world_of};
use glam::{Vec2, Vec3Swizzles};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::FRAC_PI_2;
use worldloom_authoring::Project;
use worldloom_authoring::generate::PATTERNS;
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Mesh, polyline};
use worldloom_runtime::world::Inflater;
use worldloom_runtime::world::layout::{StreetKind, Town, flat, flattened};

/// Returns the share of a town's buildings that have 3 m of wall against a neighbour.
fn terraced_share(town: &Town) -> f32 {
    const STEP_M: f32 = 0.5;
    let shapes = || {
        town.buildings
            .iter()
            .map(|building| (Shape::of(&building.footprint), &building.id))
    };
    let index = ShapeIndex::of(shapes());
    let is_terraced = |(shape, id): &(Shape, &String)| {
        let shared = shape
            .edge_points(STEP_M)
            .filter(|&at_m| index.at(at_m, 0.25).any(|other| other != id));
        shared.count() as f32 * STEP_M >= 3.5
    };
    shapes().filter(is_terraced).count() as f32 / town.buildings.len() as f32
}

/// Returns the share of a town's street length that is within `slack_deg` of a pair of axes.
fn share_along(town: &Town, slack_deg: f32, axis_at: impl Fn(Vec2) -> f32) -> f32 {
    let (mut along_m, mut total_m) = (0.0, 0.0);
    for pair in town
        .streets
        .iter()
        .flat_map(|street| street.points.windows(2))
    {
        let (from, to) = (flat(pair[0]), flat(pair[1]));
        let off = ((to - from).to_angle() - axis_at(from.midpoint(to))).rem_euclid(FRAC_PI_2);
        total_m += from.distance(to);
        if off.min(FRAC_PI_2 - off).to_degrees() < slack_deg {
            along_m += from.distance(to);
        }
    }
    along_m / total_m
}

fn grid_share(town: &Town) -> f32 {
    (0..90)
        .map(|degrees| share_along(town, 10.0, |_| (degrees as f32).to_radians()))
        .fold(0.0, f32::max)
}

fn web_share(town: &Town) -> f32 {
    share_along(town, 15.0, |at_m| (at_m - flat(town.centre)).to_angle())
}

#[test]
fn organic_capitals_have_terraces_crooked_lots_and_a_few_large_buildings() {
    let towns = &default_world().parts.layout.towns;
    let capitals = Vec::from_iter(
        towns
            .iter()
            .filter(|town| town.capital && town.pattern == "organic"),
    );
    assert!(capitals.len() >= 2);
    for town in &capitals {
        let shapes = Vec::from_iter(
            town.buildings
                .iter()
                .map(|building| Shape::of(&building.footprint)),
        );
        let irregular = shapes
            .iter()
            .filter(|shape| shape.area_m2() < 0.95 * shape.boxed_m2());
        let mut areas_m2 = Vec::from_iter(shapes.iter().map(Shape::area_m2));
        areas_m2.sort_by(f32::total_cmp);
        let at_percent = |percent: usize| areas_m2[(areas_m2.len() - 1) * percent / 100];

        assert!(terraced_share(town) > 0.6, "{}", town.name);
        assert!(irregular.count() * 10 > shapes.len() * 4, "{}", town.name);
        assert!(at_percent(90) > 3.0 * at_percent(10), "{}", town.name);
        assert!(at_percent(100) > 8.0 * at_percent(50), "{}", town.name);
        assert!(town.yards.len() > 20, "{}", town.name);
    }
    let web = capitals.iter().map(|town| web_share(town)).sum::<f32>() / capitals.len() as f32;
    assert!(web < 0.5, "{web}");
}

#[test]
fn the_default_preset_shows_three_patterns_and_a_harbour_city() {
    let world = world_of(&Project::preset("isles").unwrap());
    let layout = &world.parts.layout;
    assert!(BTreeSet::from_iter(layout.towns.iter().map(|town| &town.pattern)).len() >= 3);

    let is_a_harbour_city = |town: &&Town| {
        let own = Some(&town.id);
        let has_prop = |name: &str| {
            layout
                .props
                .iter()
                .any(|prop| prop.town.as_ref() == own && prop.generator.contains(name))
        };
        town.capital
            && layout.quays.iter().any(|quay| quay.town == town.id)
            && layout
                .jetties
                .iter()
                .filter(|pier| pier.town.as_ref() == own)
                .count()
                >= 3
            && town
                .buildings
                .iter()
                .any(|building| building.function == "warehouse")
            && has_prop("Crane")
            && has_prop("Ship")
    };
    assert!(layout.towns.iter().any(|town| is_a_harbour_city(&town)));
    assert!(!layout.ferries.is_empty());
}

#[test]
fn every_pattern_makes_a_town_that_can_be_lived_in() {
    for pattern in PATTERNS.iter().filter(|pattern| pattern.has_own_streets) {
        let workshop = Workshop::with_town(pattern.name, 200.0);
        let town = workshop.town();
        assert_eq!(town.pattern, pattern.name);
        assert!(town.buildings.len() > 40, "{}", pattern.name);
        invariants::check_town(&workshop.generated.world, town);

        assert_eq!(
            grid_share(town) > 0.8,
            pattern.name == "grid",
            "{}",
            pattern.name
        );
        let main_streets = town
            .streets
            .iter()
            .filter(|street| street.kind == StreetKind::Main);
        assert_eq!(
            main_streets.count() == 1,
            pattern.name == "linear",
            "{}",
            pattern.name
        );
    }
}

#[test]
fn a_hill_town_has_terraces_and_stairs_and_its_castle_is_on_top() {
    let mut workshop = Workshop::plain();
    let summit_m = MIDDLE_M + Vec2::new(0.0, -90.0);
    workshop.edit(json!({"do": "sculpt", "brush": "raise", "points": [summit_m], "diameter_m": 700, "height_m": 65}));
    workshop.edit(
        json!({"do": "add-town", "name": TOWN, "at": MIDDLE_M, "radius_m": 220, "pattern": "hill"}),
    );
    let town = workshop.town();
    invariants::check_town(&workshop.generated.world, town);

    // By chance, a third would run along the contours or straight up them.
    let with_the_hill = share_along(town, 15.0, |at_m| (at_m - summit_m).to_angle());
    assert!(with_the_hill > 0.38, "{with_the_hill}");
    assert!(
        town.streets
            .iter()
            .any(|street| street.kind == StreetKind::Stairs)
    );
    let castle = town
        .buildings
        .iter()
        .find(|building| building.function == "castle")
        .unwrap();
    let higher = town
        .buildings
        .iter()
        .filter(|building| building.door[1] > castle.door[1]);
    assert!(higher.count() * 4 < town.buildings.len());
}

#[test]
fn a_drawn_town_has_the_designers_streets_and_no_others() {
    let mut workshop = Workshop::with_town("drawn", 150.0);
    assert!(
        workshop.generated.unapplied[0]
            .to_string()
            .contains("only the streets that you draw")
    );

    let lines = [Vec2::X, Vec2::Y].map(|axis| [MIDDLE_M - axis * 90.0, MIDDLE_M + axis * 90.0]);
    for line in lines {
        workshop.edit(json!({"do": "add-line", "generator": "Street", "points": line}));
    }
    let town = workshop.town();
    assert!(town.buildings.len() > 40);
    for &point in town.streets.iter().flat_map(|street| &street.points) {
        assert!(
            lines
                .iter()
                .any(|line| polyline::distance_to(line, flat(point)) < 0.5)
        );
    }
}

#[test]
fn a_river_through_a_town_has_embankments_and_several_bridges() {
    let mut workshop = Workshop::plain();
    workshop.edit(json!({"do": "add-river", "points": [[1300, 2130], [2048, 2100], [2800, 2140]], "width_m": 16}));
    workshop.edit(json!({"do": "add-town", "name": TOWN, "pattern": "organic", "outline": [[1820, 1900], [2280, 1900], [2280, 2280], [1820, 2280]]}));
    let (layout, town) = (workshop.layout(), workshop.town());
    invariants::check_town(&workshop.generated.world, town);

    assert!(
        layout
            .bridges
            .iter()
            .filter(|bridge| bridge.town.as_ref() == Some(&town.id))
            .count()
            >= 3
    );
    for is_north in [true, false] {
        let bank = layout
            .quays
            .iter()
            .filter(|quay| (quay.points[0][2] < 2110.0) == is_north);
        assert!(
            bank.map(|quay| polyline::length(&flattened(&quay.points)))
                .sum::<f32>()
                > 200.0
        );
        assert!(
            town.buildings
                .iter()
                .filter(|building| (middle_of(building).y < 2110.0) == is_north)
                .count()
                > 80
        );
    }
}

#[test]
fn a_modern_city_is_two_kilometres_across_with_avenues_parks_and_a_skyline() {
    let world = world_of(&Project::preset("metropolis").unwrap());
    let layout = &world.parts.layout;
    let city = layout.largest_town().unwrap();
    invariants::check_town(&world, city);

    let places_m = Vec::from_iter(city.buildings.iter().map(middle_of));
    let farthest_from = |from_m: Vec2| {
        *places_m
            .iter()
            .max_by(|a, b| a.distance(from_m).total_cmp(&b.distance(from_m)))
            .unwrap()
    };
    let one_end_m = farthest_from(flat(city.centre));
    assert!(one_end_m.distance(farthest_from(one_end_m)) > 2000.0);
    assert!(
        city.streets
            .iter()
            .filter(|street| street.width_m >= 12.0)
            .count()
            > 4
    );
    assert!(
        city.districts
            .iter()
            .any(|district| district.kind == "park")
    );
    assert!(
        city.buildings
            .iter()
            .filter(|building| building.storeys >= 20)
            .count()
            > 10
    );
    assert!(
        world
            .parts
            .batches
            .iter()
            .any(|batch| batch.header.generator == "Pavement")
    );
    assert!(
        layout.walls.iter().all(|wall| wall.town.is_none())
            && layout.gates.is_empty()
            && layout.fields.is_empty()
    );
}

#[test]
fn what_a_style_lacks_is_not_in_its_towns() {
    let mut workshop = Workshop::with_town("organic", 200.0);
    let has = |workshop: &Workshop| {
        let has_castle = workshop
            .town()
            .districts
            .iter()
            .any(|district| district.kind == "castle");
        [
            !workshop.layout().gates.is_empty(),
            !workshop.layout().fields.is_empty(),
            has_castle,
        ]
    };
    assert_eq!(has(&workshop), [true; 3]);

    let style = workshop.town().buildings[0].style.clone();
    let table = workshop
        .project
        .read_styles()
        .unwrap()
        .into_iter()
        .find(|read| read.name == style)
        .unwrap()
        .table;
    let row = table
        .elements()
        .position(|row| row.name == "Towns")
        .unwrap();
    for (attribute, value) in [
        ("walls", "false"),
        ("fields", "false"),
        ("districts", "market, craft"),
        ("lane", "5.5"),
        ("sites", ""),
    ] {
        workshop.edit(json!({"do": "change-style-row", "style": style, "row": row, "attribute": attribute, "value": value}));
    }
    assert_eq!(has(&workshop), [false; 3]);
    assert!(
        workshop
            .town()
            .streets
            .iter()
            .any(|street| street.width_m == 5.5)
    );
}

/// Returns the share of the paved ground of a town that is paved more than once.
fn doubly_paved_share(world: &World, town: &Town) -> f32 {
    const CELL_M: f32 = 0.5;
    const PAVING: [&str; 3] = ["Street", "Paving", "Square"];
    let mut layers: BTreeMap<[i32; 2], u32> = BTreeMap::new();
    for (index, batch) in world.parts.batches.iter().enumerate() {
        if batch.header.town != town.id || !PAVING.contains(&batch.header.generator.as_str()) {
            continue;
        }
        let mut mesh = Mesh::default();
        Inflater::default()
            .inflate(world, index, 1, &mut mesh)
            .unwrap();
        for [a, b, c] in mesh
            .triangles()
            .filter(|[a, b, c]| (b - a).cross(c - a).normalize_or_zero().y > 0.95)
        {
            let corners = [a, b, c].map(|corner| (corner + batch.origin).xz() / CELL_M);
            let min = corners
                .into_iter()
                .fold(Vec2::MAX, Vec2::min)
                .floor()
                .as_ivec2();
            let max = corners
                .into_iter()
                .fold(Vec2::MIN, Vec2::max)
                .ceil()
                .as_ivec2();
            for cell in (min.x..=max.x).flat_map(|x| (min.y..=max.y).map(move |z| [x, z])) {
                if polyline::encloses(
                    &corners,
                    Vec2::new(cell[0] as f32 + 0.37, cell[1] as f32 + 0.41),
                ) {
                    *layers.entry(cell).or_default() += 1;
                }
            }
        }
    }
    assert!(layers.len() > 10_000);
    layers.values().filter(|&&count| count > 1).count() as f32 / layers.len() as f32
}

#[test]
fn no_paving_lies_on_other_paving() {
    for pattern in ["organic", "grid", "rings"] {
        let mut workshop = Workshop::with_town(pattern, 200.0);
        let share = doubly_paved_share(&workshop.generated.world, workshop.town());
        assert!(share < 0.002, "{pattern}: {share}");

        // A project from format 1 keeps its streets as they were, which shows that this can fail.
        if pattern == "rings" {
            workshop.project.has_format_1_plans = true;
            workshop.regenerate();
            assert!(doubly_paved_share(&workshop.generated.world, workshop.town()) > 0.02);
        }
    }
}

#[test]
fn bunting_reaches_across_its_street() {
    let world = default_world();
    let towns = &world.parts.layout.towns;
    let streets = Vec::from_iter(towns.iter().flat_map(|town| &town.streets));
    let mut instances = world.instances_in([0.0; 2], [f32::MAX; 2]);
    instances.retain(|instance| instance.generator == "Bunting");
    assert!(instances.len() > 5);

    for instance in instances {
        let mut mesh = Mesh::default();
        Inflater::default()
            .inflate_instance(&instance, 0, instance.position, &mut mesh)
            .unwrap();
        let reaches_m = mesh.positions.iter().map(|&point| flat(point).length());
        let reach_m = reaches_m.fold(0.0, f32::max);

        let distance_m =
            |points| polyline::distance_to(&flattened(points), flat(instance.position));
        let street = streets
            .iter()
            .min_by(|a, b| distance_m(&a.points).total_cmp(&distance_m(&b.points)))
            .unwrap();
        assert!(
            (0.0..0.5).contains(&(reach_m - street.width_m)),
            "{reach_m} m across {} m",
            street.width_m
        );
    }
}

#[test]
fn no_quay_covers_a_narrow_stream() {
    for width_m in [5, 10] {
        let mut workshop = Workshop::plain();
        let course = [[1300, 2130], [2048, 2100], [2800, 2140]];
        workshop.edit(json!({"do": "add-river", "points": course, "width_m": width_m}));
        let outline = [[1820, 1900], [2280, 1900], [2280, 2280], [1820, 2280]];
        workshop.edit(
            json!({"do": "add-town", "name": TOWN, "pattern": "organic", "outline": outline}),
        );

        let layout = workshop.layout();
        assert_eq!(layout.quays.is_empty(), width_m == 5);
        let points = layout.rivers.iter().flat_map(|river| &river.points);
        for at_m in points.map(|&point| flat(point)) {
            for quay in &layout.quays {
                let distance_m = polyline::distance_to(&flattened(&quay.points), at_m);
                assert!(distance_m > quay.width_m / 2.0 + 1.0, "{at_m}");
            }
        }
    }
}
