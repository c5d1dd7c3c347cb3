//! Assertions that hold for every generated world: buildings do not overlap and each faces a
//! street, streets connect, and roads reach their towns on dry land.

use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::BTreeSet;
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Buckets, OrientedRect, polyline};
use worldloom_runtime::world::layout::{Building, Layout, StreetKind, Town, flat, flattened};

/// The cell size and the extent of the spatial indices.
const BUCKET_M: f32 = 16.0;
const BUCKETED_SIDE_M: f32 = 2048.0;
/// How far buildings may overlap each other or a street, since they are meant to touch.
const BUILDING_TOLERANCE_M: f32 = 0.03;
const STREET_TOLERANCE_M: f32 = 0.05;
const MAX_DOOR_ABOVE_GROUND_M: f32 = 2.0;
const MAX_DOOR_OFF_STREET_LEVEL_M: f32 = 1.5;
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
    let mut footprints = Buckets::new(BUCKET_M, BUCKETED_SIDE_M);
    for building in &town.buildings {
        let inside = footprint(building).grown(-BUILDING_TOLERANCE_M);
        assert!(
            !footprints.overlaps(&inside),
            "{} overlaps another",
            building.id
        );
        footprints.add(footprint(building));
    }
    for building in &town.buildings {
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

pub fn footprint(building: &Building) -> OrientedRect {
    OrientedRect::from_corners(&building.footprint).unwrap()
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
    rect: OrientedRect,
    /// `None` for a square.
    centre_line: Option<&'a [[f32; 3]]>,
    /// Identifies the square, street or road. The town's squares are numbered first, then its
    /// streets, then the world's roads.
    index: usize,
}

type Paving<'a> = Buckets<Paved<'a>>;

/// Builds a spatial index of a town's squares and streets, and of the roads near it.
fn paving_around<'a>(world: &'a World, town: &'a Town) -> Paving<'a> {
    let mut paving = Buckets::new(BUCKET_M, BUCKETED_SIDE_M);
    for (index, plaza) in town.plazas.iter().enumerate() {
        let rect = OrientedRect::from_corners(&plaza.outline).unwrap();
        let paved = Paved {
            rect,
            centre_line: None,
            index,
        };
        paving.insert(rect.centre, rect.half_extent(), paved);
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
                let paved = Paved {
                    rect,
                    centre_line: Some(points),
                    index,
                };
                paving.insert(rect.centre, rect.half_extent(), paved);
            }
        }
    }
    paving
}

fn paving_under<'a, 'b>(
    paving: &'b Paving<'a>,
    rect: OrientedRect,
) -> impl Iterator<Item = &'b Paved<'a>> {
    paving
        .near(rect.centre, rect.half_extent())
        .filter(move |paved| paved.rect.overlaps(&rect))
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
    let plot = footprint(building);
    let door = flat(building.door);
    assert!(
        door.distance(plot.front()) < 0.01,
        "{id} has its door elsewhere"
    );
    assert!(
        plot.facing.distance(building.facing.into()) < 0.01,
        "{id} faces elsewhere"
    );

    let ground_m = world.parts.ground.height_at(door);
    let above_ground_m = building.door[1] - ground_m;
    assert!(
        (0.0..MAX_DOOR_ABOVE_GROUND_M).contains(&above_ground_m),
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

fn check_street_access(
    building: &Building,
    footprints: &Buckets<OrientedRect>,
    paving: &Paving<'_>,
) {
    let id = &building.id;
    let plot = footprint(building);
    let door = flat(building.door);
    if let Some(paved) = paving_under(paving, plot.grown(-STREET_TOLERANCE_M)).next() {
        panic!("{id} stands on street {} at {:?}", paved.index, paved.rect);
    }

    let faced = (1..SIGHT_STEPS)
        .map(|step| OrientedRect::square(door + plot.facing * step as f32 * SIGHT_STEP_M, 0.05))
        .take_while(|spot| !footprints.overlaps(spot))
        .find_map(|spot| paving_under(paving, spot).next());
    let Some(faced) = faced else {
        panic!("{id} faces no street");
    };
    if let Some(line) = faced.centre_line {
        let step_m = (height_beside(line, door) - building.door[1]).abs();
        assert!(
            step_m <= MAX_DOOR_OFF_STREET_LEVEL_M,
            "{id} is off its street's level"
        );
    }
}

/// Asserts that every square and street can be reached from the first one, by a flood fill.
fn check_streets_connect(town: &Town, paving: &Paving<'_>) {
    let mut junctions = Vec::new();
    for (street, index) in town.streets.iter().zip(town.plazas.len()..) {
        for pair in street.points.windows(2) {
            let strip = OrientedRect::along(flat(pair[0]), flat(pair[1]), street.width_m);
            for other in paving_under(paving, strip.grown(0.5)) {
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
            let spot = OrientedRect::square(flat(end), 0.7);
            if paving_under(paving, spot).all(|paved| paved.index == index) {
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
    let from_centre_m = |plot: &OrientedRect| plot.centre.distance(flat(town.centre));
    let mut plots: Vec<_> = town.buildings.iter().map(footprint).collect();
    plots.sort_by(|a, b| from_centre_m(a).total_cmp(&from_centre_m(b)));
    plots.truncate(plots.len() / 2);

    let cells: BTreeSet<_> = plots
        .iter()
        .map(|plot| (plot.centre / DENSITY_CELL_M).as_ivec2().to_array())
        .collect();
    let cells_m2 = DENSITY_CELL_M * DENSITY_CELL_M * cells.len() as f32;
    let built_m2: f32 = plots.iter().map(|plot| plot.size.element_product()).sum();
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
