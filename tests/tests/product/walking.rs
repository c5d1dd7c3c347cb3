//! Tests that a town is walkable: the 3D tab's character controller follows the streets from the
//! main square to the doors of the main buildings.

use crate::default_world;
use crate::polygons::Shape;
use glam::{Vec2, Vec3Swizzles};
use std::collections::VecDeque;
use worldloom::features::preview::Walker;
use worldloom_runtime::World;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Building, Town, flat, flattened};

const MAIN_BLUEPRINTS: [&str; 3] = ["Hall", "Temple", "Keep"];

const SPEED_M_S: f32 = 4.0;
const STEPS_PER_SECOND: f32 = 15.0;
const ARRIVAL_DISTANCE_M: f32 = 0.4;
/// A step that is shorter than this has met an obstacle.
const BLOCKED_STEP_M: f32 = 0.08;
const SIDESTEP_S: f32 = 0.3;
/// The walker does not sidestep when it is nearer than this to its target.
const MIN_SIDESTEP_DISTANCE_M: f32 = 3.0;

const WAYPOINT_SPACING_M: f32 = 2.0;
/// Waypoints that are nearer than this are joined, which joins streets where they meet.
const MAX_LINK_M: f32 = 4.5;
/// The last link may be longer, since it leaves the street for a door.
const MAX_LAST_LINK_M: f32 = 7.0;
const SQUARE_MARGIN_M: f32 = 4.0;

/// Where one can walk in a town: along its streets, and anywhere across its squares.
struct StreetNetwork {
    waypoints: Vec<Vec2>,
    squares: Vec<Shape>,
}

impl StreetNetwork {
    fn of(town: &Town) -> Self {
        let mut waypoints = Vec::new();
        for street in &town.streets {
            let line = flattened(&street.points);
            let mut distance_m = 0.0;
            while let Some(point) = polyline::at_distance(&line, distance_m) {
                waypoints.push(point.position);
                distance_m += WAYPOINT_SPACING_M;
            }
        }
        let plazas = town.plazas.iter();
        let squares = plazas.map(|plaza| Shape::of(&plaza.outline)).collect();
        Self { waypoints, squares }
    }

    /// Finds the route with the fewest waypoints, both ends included, by breadth-first search.
    fn route(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let places = [&[from], &self.waypoints[..], &[to]].concat();

        let mut previous = vec![None; places.len()];
        let mut frontier = VecDeque::from([0]);
        while let Some(here) = frontier.pop_front() {
            for next in 1..places.len() {
                let max_link_m = if places[next] == to {
                    MAX_LAST_LINK_M
                } else {
                    MAX_LINK_M
                };
                if previous[next].is_none()
                    && self.are_joined(places[here], places[next], max_link_m)
                {
                    previous[next] = Some(here);
                    frontier.push_back(next);
                }
            }
        }

        let mut route = vec![to];
        let mut index = places.len() - 1;
        while index != 0 {
            index = previous[index]?;
            route.push(places[index]);
        }
        route.reverse();
        Some(route)
    }

    fn are_joined(&self, a: Vec2, b: Vec2, max_link_m: f32) -> bool {
        let is_on = |square: &Shape, at_m: Vec2| {
            square.contains(at_m) || square.distance_to_edge_m(at_m) < SQUARE_MARGIN_M
        };
        a.distance(b) < max_link_m
            || self
                .squares
                .iter()
                .any(|square| is_on(square, a) && is_on(square, b))
    }
}

/// Walks straight at a place, until the walker is there or the time is up.
fn walk_towards(walker: &mut Walker, world: &World, target: Vec2, max_seconds: f32) {
    for step in 0..(max_seconds * STEPS_PER_SECOND) as u32 {
        let offset = target - walker.feet.xz();
        if offset.length() < ARRIVAL_DISTANCE_M {
            return;
        }
        let before = walker.feet;
        let velocity = offset.normalize() * SPEED_M_S;
        walker
            .walk(world, velocity, 1.0 / STEPS_PER_SECOND)
            .unwrap();

        // Sidestep obstacles such as stalls and wells, as a person would.
        let is_blocked = step > 3 && before.distance(walker.feet) < BLOCKED_STEP_M;
        if is_blocked && offset.length() > MIN_SIDESTEP_DISTANCE_M {
            walker.walk(world, velocity.perp(), SIDESTEP_S).unwrap();
        }
    }
}

/// Walks from the main square to a door, and then on through it until something is in the way.
fn assert_walk_ends_at_door(world: &World, town: &Town, building: &Building) {
    let name = format!("the {} of {}", building.function, town.name);
    let network = StreetNetwork::of(town);
    let from_centre_m = |at_m: &&Vec2| at_m.distance(flat(town.centre)) as u32;
    let start = *network.waypoints.iter().min_by_key(from_centre_m).unwrap();
    let door = flat(building.door);
    let outwards = Vec2::from(building.facing);
    let Some(route) = network.route(start, door + outwards * 3.0) else {
        panic!("no street leads to {name}");
    };

    let mut walker = Walker::on(world, world.parts.ground.point_at(start)).unwrap();
    for waypoint in route {
        walk_towards(&mut walker, world, waypoint, 20.0);
    }
    walk_towards(&mut walker, world, door + outwards * 0.2, 4.0);
    let feet = walker.feet;
    let miss_m = feet.distance(building.door.into());
    assert!(miss_m < 0.7, "it stopped at {feet}, {miss_m} m from {name}");

    let depth_m = building.bounds().unwrap().size.y;
    for _ in 0..(depth_m / SPEED_M_S * STEPS_PER_SECOND) as usize {
        walker
            .walk(world, -outwards * SPEED_M_S, 1.0 / STEPS_PER_SECOND)
            .unwrap();
    }
    let inside_m = (door - walker.feet.xz()).dot(outwards);
    assert!(
        (1.0..depth_m).contains(&inside_m),
        "it walked {inside_m} m into {name}"
    );
}

#[test]
fn a_walk_from_each_capitals_square_goes_in_at_its_main_doors_and_not_out_through_the_walls() {
    let world = default_world();

    let mut door_count = 0;
    for town in world.parts.layout.towns.iter().filter(|town| town.capital) {
        for building in &town.buildings {
            if MAIN_BLUEPRINTS.contains(&building.blueprint.as_str()) {
                assert_walk_ends_at_door(world, town, building);
                door_count += 1;
            }
        }
    }
    assert!(door_count >= 8, "{door_count}");
}
