//! Computes the ground that each part of a town's plan occupies, as rectangles for overlap tests.

use crate::generate::ways::strips;
use crate::project::{Roadway, TownPlan};
use glam::Vec2;
use worldloom_runtime::geometry::OrientedRect;

/// The width that a wall and its towers occupy.
const WALL_WIDTH_M: f32 = 6.4;
/// The width of a street's kerbs, both together.
const KERBS_M: f32 = 0.4;
/// The path that is kept open in front of a door.
const DOOR_PATH_LENGTH_M: f32 = 4.0;
const DOOR_PATH_WIDTH_M: f32 = 1.0;

/// Returns the rectangles under a plan's squares, lots, streets, jetty and walls.
pub fn footprints(plan: &TownPlan) -> impl Iterator<Item = OrientedRect> {
    let squares = plan.squares.iter().copied();
    let lots = plan.lots.iter().flat_map(|lot| of_building(lot.footprint));
    let ways = plan.streets.iter().chain(&plan.jetty).flat_map(of_way);
    let walls = plan.walls.iter().flat_map(|wall| of_wall(wall));
    squares.chain(lots).chain(ways).chain(walls)
}

/// Returns a building's own footprint, and the path from its door to the street.
pub fn of_building(footprint: OrientedRect) -> [OrientedRect; 2] {
    let door = footprint.front();
    let end = door + footprint.facing * DOOR_PATH_LENGTH_M;
    [footprint, OrientedRect::along(door, end, DOOR_PATH_WIDTH_M)]
}

pub fn of_way(way: &Roadway) -> impl Iterator<Item = OrientedRect> {
    strips(&way.points, way.width_m + KERBS_M)
}

pub fn of_wall(wall: &[Vec2]) -> impl Iterator<Item = OrientedRect> {
    strips(wall, WALL_WIDTH_M)
}
