//! Assertions that hold for every generated world: buildings do not overlap and each faces a
//! street, streets connect, and roads reach their towns on dry land.

use crate::polygons::{Shape, ShapeIndex};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::BTreeSet;
use worldloom_runtime::World;
use worldloom_runtime::geometry::{OrientedRect, polyline};
use worldloom_runtime::world::layout::{Building, Layout, StreetKind, Town, flat, flattened};

/// How far buildings may overlap each other or a street, since they are meant to touch.
const BUILDING_TOLERANCE_M: f32 = 0.1;
const STREET_TOLERANCE_M: f32 = 0.1;
const MAX_DOOR_OFF_WALL_M: f32 = 0.02;
const MAX_DOOR_ABOVE_GROUND_M: f32 = 2.0;
const MAX_DOOR_OFF_STREET_LEVEL_M: f32 = 1.5;
const MAX_PLINTH_M: f32 = 2.5;
/// Stepping straight out from a door must reach a street within this many steps.
const SIGHT_STEPS: u32 = 60;
const SIGHT_STEP_M: f32 = 0.25;
/// Smaller towns have too few streets for their statistics to mean anything.
const MIN_BUILDINGS_FOR_STATISTICS: usize = 100;
const MAX_DEAD_END_PERCENT: usize = 30;
const STEEP_GRADIENT: f32 = 0.25;
const MAX_STEEP_FRACTION: f32 = 0.05;
const DENSITY_CELL_M: f32 = 15.0;
const MIN_BUILT_FRACTION: f32 = 0.25;

/// Asserts every invariant of a whole world.
pub fn check(world: &World) {
    let layout = &world.parts.layout;
    assert!(layout.towns.len() >= 5);
    assert!(layout.building_count() >= 500);
    let ids: BTreeSet<_> = layout
        .all_buildings()
        .map(|building| &building.id)
        .collect();
    assert_eq!(ids.len(), layout.building_count(), "ids are unique");

    for town in &layout.towns {
        check_town(world, town);
        let capitals = layout
            .towns
            .iter()
            .filter(|other| other.community == town.community && other.capital);
        assert_eq!(capitals.count(), 1);
        let same_name = layout.towns.iter().filter(|other| other.name == town.name);
        assert_eq!(same_name.count(), 1);
    }
    check_roads(world);
}

/// Asserts the invariants of one town's buildings and streets.
pub fn check_town(world: &World, town: &Town) {
    let paving = paving_around(world, town);
    let footprints = ShapeIndex::of(
        town.buildings
            .iter()
            .map(|building| (Shape::of(&building.footprint), building)),
    );
    for building in &town.buildings {
        let plot = Shape::of(&building.footprint);
        for (shape, other) in footprints.near(plot.bounds()) {
            assert!(
                other.id <= building.id || !plot.overlaps(shape, BUILDING_TOLERANCE_M),
                "{} overlaps {}",
                building.id,
                other.id
            );
        }
        check_door(world, building);
        check_street_access(building, &footprints, &paving);
    }

    check_streets_connect(town, &paving);
    if town.buildings.len() >= MIN_BUILDINGS_FOR_STATISTICS {
        check_dead_ends(town, &paving);
        check_gradients(town);
        check_density(town);
    }
}

/// Returns the rectangle round a building.
pub fn footprint(building: &Building) -> OrientedRect {
    building.bounds().unwrap()
}

/// Returns whether a position is within half a river's width of one of the river's points.
pub fn is_in_a_river(layout: &Layout, at_m: Vec2) -> bool {
    let mut points = layout
        .rivers
        .iter()
        .flat_map(|river| river.points.iter().zip(&river.widths_m));
    points.any(|(&point, width_m)| flat(point).distance(at_m) <= width_m / 2.0)
}

/// A square, or one segment of a street or a road.
#[derive(Clone, Copy)]
struct Paved<'a> {
    /// `None` for a square.
    centre_line: Option<&'a [[f32; 3]]>,
    /// Identifies the square, street or road. The town's squares are numbered first, then its
    /// streets, then the world's roads.
    index: usize,
}

type Paving<'a> = ShapeIndex<Paved<'a>>;

/// Builds a spatial index of a town's squares and streets, and of the roads near it.
fn paving_around<'a>(world: &'a World, town: &'a Town) -> Paving<'a> {
    let mut paving = Vec::new();
    for (index, plaza) in town.plazas.iter().enumerate() {
        paving.push((
            Shape::of(&plaza.outline),
            Paved {
                centre_line: None,
                index,
            },
        ));
    }

    let reach_m = 2.0 * town.radius_m + 100.0;
    let streets = town
        .streets
        .iter()
        .map(|street| (&street.points, street.width_m));
    let roads = world
        .parts
        .layout
        .roads
        .iter()
        .map(|road| (&road.points, road.width_m));
    for ((points, width_m), index) in streets.chain(roads).zip(town.plazas.len()..) {
        for pair in points.windows(2) {
            let rect = OrientedRect::along(flat(pair[0]), flat(pair[1]), width_m);
            if rect.centre.distance(flat(town.centre)) < reach_m {
                paving.push((
                    rect.into(),
                    Paved {
                        centre_line: Some(points),
                        index,
                    },
                ));
            }
        }
    }
    ShapeIndex::of(paving)
}

/// Returns the height of a polyline at its nearest point to `at_m`.
fn height_beside(line: &[[f32; 3]], at_m: Vec2) -> f32 {
    let nearest_on_segment = |pair: &[[f32; 3]]| {
        let from = Vec3::from(pair[0]);
        let to = Vec3::from(pair[1]);
        let along_m = polyline::nearest_on_segment(from.xz(), to.xz(), at_m).distance(from.xz());
        from.lerp(to, along_m / from.xz().distance(to.xz()).max(1e-3))
    };
    let candidates = line.windows(2).map(nearest_on_segment);
    let nearest = candidates.min_by(|a, b| a.xz().distance(at_m).total_cmp(&b.xz().distance(at_m)));
    nearest.unwrap().y
}

fn check_door(world: &World, building: &Building) {
    let id = &building.id;
    let plot = Shape::of(&building.footprint);
    let door = flat(building.door);
    assert!(
        plot.distance_to_edge_m(door) < MAX_DOOR_OFF_WALL_M,
        "{id} has its door elsewhere"
    );
    let step = Vec2::from(building.facing) * SIGHT_STEP_M;
    assert!(
        plot.contains(door - step) && !plot.contains(door + step),
        "{id} faces elsewhere"
    );

    let ground_m = world.parts.ground.height_at(door);
    let above_ground_m = building.door[1] - ground_m;
    assert!(
        (0.0..MAX_DOOR_ABOVE_GROUND_M + max_plinth_m(building)).contains(&above_ground_m),
        "{id} has its door {above_ground_m} m above the ground"
    );
    assert!(
        ground_m > world.water_level_m(door),
        "{id} has its door under water"
    );
    assert!(
        !is_in_a_river(&world.parts.layout, door),
        "{id} has its door in a river"
    );
}

/// An enterable building's floor is raised over the highest ground under it.
fn max_plinth_m(building: &Building) -> f32 {
    if building.enterable {
        MAX_PLINTH_M
    } else {
        0.0
    }
}

fn check_street_access(
    building: &Building,
    footprints: &ShapeIndex<&Building>,
    paving: &Paving<'_>,
) {
    let id = &building.id;
    let plot = Shape::of(&building.footprint);
    let door = flat(building.door);
    for (shape, paved) in paving.near(plot.bounds()) {
        assert!(
            !plot.overlaps(shape, STREET_TOLERANCE_M),
            "{id} stands on street {} at {shape:?}",
            paved.index
        );
    }

    let faced = (1..SIGHT_STEPS)
        .map(|step| door + Vec2::from(building.facing) * step as f32 * SIGHT_STEP_M)
        .take_while(|&spot| footprints.at(spot, 0.0).next().is_none())
        .find_map(|spot| paving.at(spot, SIGHT_STEP_M).next());
    let Some(faced) = faced else {
        panic!("{id} faces no street");
    };
    if let Some(line) = faced.centre_line {
        let plinth_m = max_plinth_m(building);
        let rise_m = building.door[1] - height_beside(line, door);
        assert!(
            (-MAX_DOOR_OFF_STREET_LEVEL_M..=MAX_DOOR_OFF_STREET_LEVEL_M + plinth_m)
                .contains(&rise_m),
            "{id} is off its street's level"
        );
    }
}

/// Asserts that every square and street can be reached from the first one, by a flood fill.
fn check_streets_connect(town: &Town, paving: &Paving<'_>) {
    let mut junctions = BTreeSet::new();
    for (street, index) in town.streets.iter().zip(town.plazas.len()..) {
        for at_m in polyline::subdivided(&flattened(&street.points), street.width_m) {
            for other in paving.at(at_m, street.width_m / 2.0 + 0.5) {
                junctions.extend([(index, other.index), (other.index, index)]);
            }
        }
    }

    let mut reached = BTreeSet::from([0]);
    while let Some(&(_, next)) = junctions
        .iter()
        .find(|(from, to)| reached.contains(from) && !reached.contains(to))
    {
        reached.insert(next);
        junctions.retain(|(_, to)| *to != next);
    }
    for index in 0..town.plazas.len() + town.streets.len() {
        assert!(reached.contains(&index), "{} is disconnected", town.name);
    }
}

fn check_dead_ends(town: &Town, paving: &Paving<'_>) {
    let mut ends = 0;
    let mut dead_ends = 0;
    for (street, index) in town.streets.iter().zip(town.plazas.len()..) {
        if street.kind == StreetKind::Access {
            continue;
        }
        for end in [street.points[0], *street.points.last().unwrap()] {
            ends += 1;
            if paving.at(flat(end), 0.5).all(|paved| paved.index == index) {
                dead_ends += 1;
            }
        }
    }
    assert!(
        dead_ends * 100 <= ends * MAX_DEAD_END_PERCENT,
        "{} has too many dead ends",
        town.name
    );
}

fn check_gradients(town: &Town) {
    let mut total_m = 0.0;
    let mut steep_m = 0.0;
    let streets = town
        .streets
        .iter()
        .filter(|street| street.kind != StreetKind::Stairs);
    for pair in streets.flat_map(|street| street.points.windows(2)) {
        let run_m = flat(pair[0]).distance(flat(pair[1]));
        let climb_m = (pair[1][1] - pair[0][1]).abs();
        total_m += run_m;
        if climb_m > run_m * STEEP_GRADIENT {
            steep_m += run_m;
        }
    }
    assert!(
        steep_m <= MAX_STEEP_FRACTION * total_m,
        "{} is too steep",
        town.name
    );
}

/// Asserts that the half of the buildings nearest the centre cover enough of the grid cells that
/// they stand in.
fn check_density(town: &Town) {
    let from_centre_m = |plot: &Shape| plot.bounds().centre.distance(flat(town.centre));
    let mut plots: Vec<_> = town
        .buildings
        .iter()
        .map(|building| Shape::of(&building.footprint))
        .collect();
    plots.sort_by(|a, b| from_centre_m(a).total_cmp(&from_centre_m(b)));
    plots.truncate(plots.len() / 2);

    let cells: BTreeSet<_> = plots
        .iter()
        .map(|plot| {
            (plot.bounds().centre / DENSITY_CELL_M)
                .as_ivec2()
                .to_array()
        })
        .collect();
    let cells_m2 = DENSITY_CELL_M * DENSITY_CELL_M * cells.len() as f32;
    let built_m2: f32 = plots.iter().map(Shape::area_m2).sum();
    assert!(
        built_m2 > MIN_BUILT_FRACTION * cells_m2,
        "{} is sparse",
        town.name
    );
}

fn check_roads(world: &World) {
    let layout = &world.parts.layout;
    let mut towns_on_a_road = 0;
    for town in &layout.towns {
        let ends = road_ends_at(layout, town);
        for &end in &ends {
            let meets_a_street = town
                .streets
                .iter()
                .any(|street| polyline::distance_to(&flattened(&street.points), end) < 1.0);
            assert!(meets_a_street, "a road misses {}", town.name);
        }
        if !ends.is_empty() {
            towns_on_a_road += 1;
        }
    }
    assert!(2 * towns_on_a_road >= layout.towns.len());

    for point in layout.roads.iter().flat_map(|road| &road.points) {
        let water_m = world.water_level_m(flat(*point));
        assert!(point[1] > water_m, "a road is under water at {point:?}");
    }
}

fn road_ends_at(layout: &Layout, town: &Town) -> Vec<Vec2> {
    let mut ends = Vec::new();
    for road in &layout.roads {
        if road.from == town.id {
            ends.push(flat(road.points[0]));
        }
        if road.to == town.id {
            ends.push(flat(*road.points.last().unwrap()));
        }
    }
    ends
}
