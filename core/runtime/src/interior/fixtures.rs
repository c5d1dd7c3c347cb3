//! Places what the outside of a building decides: a hearth under each chimney, and an arcade under
//! each wall that would otherwise hang in the air.

use super::floor::{Bay, Floor};
use super::shell::{LEVEL_M, Shell};
use super::walking::{Walkable, holds, standing_before, steps_along};
use crate::geometry::OrientedRect;
use crate::geometry::polygon::Edge;
use glam::Vec2;

const HEARTH_M: Vec2 = Vec2::new(1.6, 0.8);
const FLUE_M: Vec2 = Vec2::new(1.0, 0.7);
/// A hearth or a flue reaches back to a wall that is no farther than this from its chimney.
const MAX_BACKING_M: f32 = 1.3;
/// It keeps this far off that wall, so that it counts as inside the room.
const WALL_GAP_M: f32 = 0.01;

const BAY_M: f32 = 4.6;
const MIN_ARCADE_M: f32 = 2.6;
const ARCADE_STEP_M: f32 = 0.25;
/// A wall has an arcade where there is this much air behind it.
const MIN_AISLE_M: f32 = 0.6;

/// Adds a hearth under each chimney over a ground floor, or a flue through an upper one.
pub fn add_hearths(floor: &mut Floor, chimneys: &[Vec2]) {
    for &chimney in chimneys {
        let size = if floor.storey == 0 { HEARTH_M } else { FLUE_M };
        let Some(place) = place_under(chimney, size, floor) else {
            continue;
        };
        if floor.storey == 0 {
            floor.hearths.push(place);
        } else {
            floor.flues.push(place);
        }
    }
}

/// Returns a rectangle round a chimney's middle, with its back to the nearest wall that suits.
fn place_under(chimney: Vec2, size: Vec2, floor: &Floor) -> Option<OrientedRect> {
    if !floor.outline.contains(chimney) {
        return None;
    }
    let mut walls = Vec::from_iter(floor.outline.edges());
    walls.sort_by(|a, b| a.distance_to(chimney).total_cmp(&b.distance_to(chimney)));

    let against_walls = walls.iter().filter_map(|wall| {
        let inward = -wall.outward();
        let behind_m = inward.dot(chimney - wall.from) - WALL_GAP_M;
        let depth_m = (behind_m + size.y / 2.0).max(size.y);
        let place = standing_before(chimney - inward * behind_m, inward, size.with_y(depth_m));
        (0.0..MAX_BACKING_M).contains(&behind_m).then_some(place)
    });
    // Otherwise it stands free, square to the longest wall, and facing the front if it can.
    let longest = walls
        .iter()
        .max_by(|a, b| a.length().total_cmp(&b.length()))?
        .direction();
    let to_front = floor
        .entry()
        .map_or(Vec2::NEG_Y, |entry| entry.at - chimney);
    let mut facings = [longest, longest.perp(), -longest, -longest.perp()];
    facings.sort_by(|a, b| b.dot(to_front).total_cmp(&a.dot(to_front)));
    let free = facings.map(|facing| OrientedRect {
        centre: chimney,
        facing,
        size,
    });

    let taken = [floor.obstacles(), floor.clearings()].concat();
    let mut places = against_walls.chain(free);
    places.find(|place| {
        holds(&floor.outline, place)
            && taken.iter().all(|other| !other.overlaps(place))
            && leaves_a_way_past(place, floor)
    })
}

/// Returns whether one can walk from the front door to the front of a hearth.
fn leaves_a_way_past(place: &OrientedRect, floor: &Floor) -> bool {
    const STANDING_M: f32 = 0.5;
    floor.entry().is_none_or(|entry| {
        let fireside = place.front() + place.facing * STANDING_M;
        Walkable::new(&floor.outline, &[*place])
            .way(entry.at, fireside)
            .is_some()
    })
}

/// Adds arcades where the lowest part of a floor's ceiling steps up, as an aisle's does to a nave.
pub fn add_arcades(floor: &mut Floor, shell: &Shell) {
    let layer = &shell.layers[floor.layer];
    let Some(above) = shell.layers.get(floor.layer + 1) else {
        return;
    };
    let mut hollows = shell.hollows.iter();
    let is_next_storey = hollows
        .any(|hollow| hollow.unit == layer.unit && (hollow.floor_m - layer.top_m).abs() < LEVEL_M);
    if above.is_lowest || is_next_storey {
        return;
    }

    let clearings = floor.clearings();
    for wall in above.air.edges() {
        for [start_m, end_m] in hanging_stretches(&wall, layer.thickness_m, floor) {
            let count = ((end_m - start_m) / BAY_M).round().max(1.0);
            let span_m = (end_m - start_m) / count;
            for index in 0..count as usize {
                let middle =
                    wall.from + wall.direction() * (start_m + span_m * (index as f32 + 0.5));
                let bay = Bay {
                    place: OrientedRect {
                        centre: middle + wall.outward() * layer.thickness_m / 2.0,
                        facing: -wall.outward(),
                        size: Vec2::new(span_m, layer.thickness_m),
                    },
                    height_m: layer.top_m - layer.bottom_m,
                };
                if clearings
                    .iter()
                    .all(|clearing| !clearing.overlaps(&bay.place))
                {
                    floor.arcade.push(bay);
                }
            }
        }
    }
}

/// Returns the stretches of an upper wall that have the floor behind them, in metres along it.
fn hanging_stretches(wall: &Edge<()>, thickness_m: f32, floor: &Floor) -> Vec<[f32; 2]> {
    let behind = wall.from + wall.outward() * (thickness_m + MIN_AISLE_M);
    let mut stretches: Vec<[f32; 2]> = Vec::new();
    let mut was_hanging = false;
    for along_m in steps_along(wall.length(), 0.0, ARCADE_STEP_M) {
        let is_hanging = floor.outline.contains(behind + wall.direction() * along_m);
        let end_m = (along_m + ARCADE_STEP_M).min(wall.length());
        match stretches.last_mut() {
            Some([_, end]) if is_hanging && was_hanging => *end = end_m,
            _ if is_hanging => stretches.push([(along_m - ARCADE_STEP_M).max(0.0), end_m]),
            _ => {}
        }
        was_hanging = is_hanging;
    }
    stretches.retain(|[start_m, end_m]| end_m - start_m > MIN_ARCADE_M);
    stretches
}
