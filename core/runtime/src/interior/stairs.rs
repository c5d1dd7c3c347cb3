//! Finds a place for stairs from one floor to the next.

use super::floor::{Floor, Stairs};
use super::walking::{Walkable, holds, standing_before, steps_along};
use crate::geometry::polygon::Polygon;
use crate::geometry::{Key, OrientedRect};
use glam::Vec2;

/// The length of each flight, for a metre of the storey's height. That is a slope of 40°.
const RUN_PER_RISE: f32 = 0.6;
/// Stairs go on above the last, unless the run would fall to this, which is 45°.
const MIN_RUN_PER_RISE: f32 = 0.5;
const WALL_GAP_M: f32 = 0.02;
/// Places are tried this far apart along the walls, or farther if there would be more than this
/// many.
const MIN_STEP_M: f32 = 0.6;
const MAX_PLACES: f32 = 60.0;
/// This many places that fit are searched for a way to them, before the search gives up.
const MAX_WALKS: usize = 24;

// The costs that choose among places.
const COST_PER_WINDOW: f32 = 1.2;
const COST_PER_METRE: f32 = 0.25;
const COST_OUT_OF_CORNER: f32 = 1.5;
const COST_FREE_STANDING: f32 = 8.0;
const COST_ACROSS_ROOMS: f32 = 6.0;
const COST_JITTER: f32 = 1.5;
/// On a floor that is larger than this, stairs should have their back to a wall, so that a corridor
/// can pass before them.
const LARGE_FLOOR_M2: f32 = 120.0;
const COST_SIDEWAYS: f32 = 4.0;

struct Candidate {
    place: OrientedRect,
    cost: f32,
}

/// Returns stairs that can be reached on the lower floor, and stepped off on the upper one.
/// `straddles` says whether a rectangle would lie across rooms that the designer has fixed.
pub fn find_stairs(
    floors: &[Floor],
    [lower, upper]: [usize; 2],
    key: Key,
    straddles: impl Fn(&OrientedRect) -> bool,
) -> Option<Stairs> {
    let (below, above) = (&floors[lower], &floors[upper]);
    let entry = below.entry()?;
    let rise_m = above.floor_m - below.floor_m;
    let stairs_at = |place| Stairs {
        place,
        lower,
        upper,
    };

    if let Some(last) = &below.arrival
        && last.place.size.y >= Stairs::LANDING_M + MIN_RUN_PER_RISE * rise_m
        && fits_on(above, last, &above.obstacles(), &[])
    {
        return Some(stairs_at(last.place));
    }

    let size = Vec2::new(Stairs::WIDTH_M, Stairs::LANDING_M + RUN_PER_RISE * rise_m);
    let mut candidates = candidates_in(&above.outline, size);
    if below.outline != above.outline {
        candidates.extend(candidates_in(&below.outline, size));
    }
    let windows = below.windows.iter().chain(&above.windows);
    let windows = Vec::from_iter(windows.map(Floor::before_window));
    for (index, Candidate { place, cost }) in candidates.iter_mut().enumerate() {
        let covered = windows
            .iter()
            .filter(|window| window.overlaps(place))
            .count();
        *cost += COST_PER_WINDOW * covered as f32
            + COST_PER_METRE * place.front().distance(entry.at)
            + COST_ACROSS_ROOMS * f32::from(straddles(&stairs_at(*place).envelope()))
            + COST_JITTER * key.with(index as u64).unit();
    }
    candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));

    let (obstacles, clearings) = (below.obstacles(), below.clearings());
    let obstacles_above = above.obstacles();
    let all = candidates
        .iter()
        .map(|candidate| stairs_at(candidate.place));
    let fitting = all.filter(|stairs| {
        fits_on(below, stairs, &obstacles, &clearings)
            && fits_on(above, stairs, &obstacles_above, &[])
    });
    fitting.take(MAX_WALKS).find(|stairs| {
        let walkable = Walkable::new(&below.outline, &[&obstacles[..], &[stairs.place]].concat());
        walkable.way(entry.at, stairs.foot()).is_some()
    })
}

fn fits_on(
    floor: &Floor,
    stairs: &Stairs,
    obstacles: &[OrientedRect],
    clearings: &[OrientedRect],
) -> bool {
    let envelope = stairs.envelope();
    holds(&floor.outline, &envelope)
        && obstacles
            .iter()
            .all(|obstacle| !obstacle.overlaps(&envelope))
        && clearings
            .iter()
            .all(|clearing| !clearing.overlaps(&stairs.place))
}

/// Returns places along every wall, and in the middle for a round tower. Some will not fit.
fn candidates_in(outline: &Polygon<()>, size: Vec2) -> Vec<Candidate> {
    let girth_m: f32 = outline.edges().map(|wall| wall.length()).sum();
    let step_m = (girth_m / MAX_PLACES).max(MIN_STEP_M);
    let sideways_cost = COST_SIDEWAYS * f32::from(outline.area() > LARGE_FLOOR_M2);

    let mut candidates = Vec::new();
    for wall in outline.edges() {
        let (inward, along) = (-wall.outward(), wall.direction());
        let turns = [
            (inward, size, 0.0),
            (along, Vec2::new(size.y, size.x), sideways_cost),
            (-along, Vec2::new(size.y, size.x), sideways_cost),
        ];
        for (facing, extent, cost) in turns {
            let margin_m = extent.x / 2.0 + WALL_GAP_M;
            for along_m in steps_along(wall.length(), margin_m, step_m) {
                let is_in_corner = along_m.min(wall.length() - along_m) < margin_m + WALL_GAP_M;
                let foot = wall.from + along * along_m + inward * WALL_GAP_M;
                candidates.push(Candidate {
                    place: OrientedRect {
                        centre: standing_before(foot, inward, extent).centre,
                        facing,
                        size,
                    },
                    cost: cost + COST_OUT_OF_CORNER * f32::from(!is_in_corner),
                });
            }
        }
    }

    let [min, max] = outline.bounds();
    for facing in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        candidates.push(Candidate {
            place: OrientedRect {
                centre: min.midpoint(max) - facing * Stairs::LANDING_M / 2.0,
                facing,
                size,
            },
            cost: COST_FREE_STANDING,
        });
    }
    candidates
}
