//! Computes the ground that each part of a town's plan occupies, as rectangles for overlap tests.

use crate::generate::shapes::{Area, simplified_outline};
use crate::generate::ways::strips;
use crate::project::{Roadway, TownPlan};
use glam::Vec2;
use worldloom_runtime::geometry::{OrientedRect, polyline};

/// The width that a wall and its towers occupy.
const WALL_WIDTH_M: f32 = 6.4;
/// The width of a street's kerbs, both together.
const KERBS_M: f32 = 0.4;
/// The ground that a town claims has this margin, and no gap narrower than twice the second.
const CLAIM_MARGIN_M: f32 = 4.0;
const CLOSING_M: f32 = 10.0;
/// The path that is kept open in front of a door.
const DOOR_PATH_LENGTH_M: f32 = 4.0;
const DOOR_PATH_WIDTH_M: f32 = 1.0;

/// Returns the rectangles under a plan's squares, lots, streets, jetty and walls.
pub fn footprints(plan: &TownPlan) -> impl Iterator<Item = OrientedRect> {
    let squares = plan
        .squares
        .iter()
        .copied()
        .chain(plan.plazas.iter().flat_map(|plaza| covering(plaza)));
    let lots = plan.lots.iter().flat_map(|lot| of_building(lot.footprint));
    let ways = plan.streets.iter().chain(plan.landings()).flat_map(of_way);
    let walls = plan.walls.iter().flat_map(|wall| of_wall(wall));
    squares.chain(lots).chain(ways).chain(walls)
}

/// Returns the rectangles under a plan's lots and walls, which no street may run through.
pub fn solid(plan: &TownPlan) -> impl Iterator<Item = OrientedRect> {
    let lots = plan.lots.iter().map(|lot| lot.footprint);
    lots.chain(plan.yards.iter().map(|yard| yard.room))
        .chain(plan.walls.iter().flat_map(|wall| of_wall(wall)))
}

/// Returns rectangles that together cover an outline.
pub fn covering(outline: &[Vec2]) -> Vec<OrientedRect> {
    OrientedRect::covering(&Vec::from_iter(outline.iter().map(Vec2::to_array)))
}

/// Returns the outlines of the ground that a town has built on, with a margin.
pub fn claimed_ground(plan: &TownPlan) -> Vec<Vec<Vec2>> {
    let is_outside = |rect: &OrientedRect| !polyline::encloses(&plan.outline, rect.centre);
    let outside = solid(plan)
        .chain(plan.streets.iter().flat_map(of_way))
        .filter(is_outside);
    let outlines = outside
        .map(|rect| rect.corners().into())
        .chain([plan.outline.clone()]);
    let ground = Area::of_all(outlines.collect::<Vec<Vec<Vec2>>>())
        .grown(CLOSING_M)
        .grown(CLAIM_MARGIN_M - CLOSING_M);
    ground
        .outlines()
        .map(|outline| simplified_outline(&outline, 1.0))
        .collect()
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
