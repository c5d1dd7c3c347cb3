//! Lines a town's squares and streets with lots (building sites) that face the street. They stand
//! wall to wall in the middle of the town, and are spaced more loosely towards its edge.

use super::draft::TownDraft;
use super::lots::{self, ON_A_SQUARE, SETBACK_M};
use glam::Vec2;
use std::ops::Range;
use worldloom_runtime::geometry::Ramp;
use worldloom_runtime::geometry::polyline::{self, LinePoint};
use worldloom_runtime::geometry::{Key, OrientedRect, smoothstep};
use worldloom_runtime::world::layout::StreetKind;

const WIDTH_M: Range<f32> = 6.2..10.4;
const DEPTH_M: Range<f32> = 8.0..12.0;
/// A house that does not fit is tried at this width, and then at this depth too.
const MIN_SIZE_M: Vec2 = Vec2::new(5.6, 6.5);
/// Where no house fits, the next attempt is this far along the street.
const RETRY_STEP_M: f32 = 0.7;
const MIN_GAP_M: f32 = 0.1;
/// A house's random key comes from its distance along the street, in tenths of a metre.
const KEY_STEPS_PER_M: f32 = 10.0;

/// At their loosest, houses are this much shallower, and up to this much farther back and apart.
const LOOSE_DEPTH_LOSS_M: f32 = 2.0;
const LOOSE_SETBACK_M: f32 = 2.0;
const LOOSE_GAP_M: f32 = 24.0;
/// Looseness goes from 0 to 1 between these distances from the centre, where the town's edge is 1.
const LOOSENING_FROM: f32 = 0.62;
const LOOSENING_TO: f32 = 1.2;
/// In the smallest towns, the loosening starts this much nearer the centre.
const RURAL_LOOSENING: f32 = 0.9;
/// How rural a town is: 0 at the first radius, rising to 1 at the second.
const RURAL_BY_RADIUS_M: Ramp = Ramp::new(150.0, 40.0);

/// The side of a street, for someone who travels along it. Its value is the sign of that side.
#[derive(Clone, Copy)]
enum StreetSide {
    Right = 1,
    Left = -1,
}

/// One side of a street, or one edge of a square.
struct Frontage<'a> {
    points: &'a [Vec2],
    side: StreetSide,
    /// The distance from `points`, the centre line, to the edge of the paving.
    half_width_m: f32,
    street_id: &'a str,
    key: Key,
}

/// Adds houses along every edge of every square.
pub fn line_squares(draft: &mut TownDraft) {
    for square in 0..draft.plan.squares.len() {
        let ring = draft.plan.squares[square].ring();
        for (edge, points) in ring.windows(2).enumerate() {
            let frontage = Frontage {
                points,
                side: StreetSide::Right,
                half_width_m: 0.0,
                street_id: ON_A_SQUARE,
                key: draft.plot.key.cell(square as i32, edge as i32),
            };
            add_houses_along(draft, &frontage);
        }
    }
}

/// Adds houses along both sides of the streets from index `first_street` on, except bridges and
/// access ways.
pub fn add_along_streets(draft: &mut TownDraft, first_street: usize) {
    for index in first_street..draft.plan.streets.len() {
        let street = draft.plan.streets[index].clone();
        if street.water_m.is_some() || street.kind == StreetKind::Access {
            continue;
        }

        let key = draft.plot.key.label(&street.id);
        for side in [StreetSide::Right, StreetSide::Left] {
            let frontage = Frontage {
                points: &street.points,
                side,
                half_width_m: street.width_m / 2.0,
                street_id: &street.id,
                key: key.cell(side as i32, street.points[0].x as i32),
            };
            add_houses_along(draft, &frontage);
        }
    }
}

fn add_houses_along(draft: &mut TownDraft, frontage: &Frontage<'_>) {
    let mut along_m = 0.0;
    while let Some(start) = polyline::at_distance(frontage.points, along_m) {
        along_m += try_house(draft, frontage, along_m, start.position).unwrap_or(RETRY_STEP_M);
    }
}

/// Tries to add a house whose front begins at `start`, which is `along_m` along the frontage.
/// Returns the length that it takes up, with the gap after it.
fn try_house(
    draft: &mut TownDraft,
    frontage: &Frontage<'_>,
    along_m: f32,
    start: Vec2,
) -> Option<f32> {
    let key = frontage.key.with((along_m * KEY_STEPS_PER_M) as u64);
    let looseness = looseness(draft, start);
    let width_m = key.label("width").between(WIDTH_M.start, WIDTH_M.end);
    let depth_m =
        key.label("depth").between(DEPTH_M.start, DEPTH_M.end) - LOOSE_DEPTH_LOSS_M * looseness;
    let setback_m = frontage.half_width_m
        + SETBACK_M
        + LOOSE_SETBACK_M * looseness * key.label("setback").unit();

    let wanted = Vec2::new(width_m, depth_m);
    for size in [wanted, wanted.with_x(MIN_SIZE_M.x), MIN_SIZE_M] {
        let Some(LinePoint { position: end, .. }) =
            polyline::at_distance(frontage.points, along_m + size.x)
        else {
            continue;
        };
        let facing = (start - end).normalize_or(Vec2::X).perp() * f32::from(frontage.side as i8);
        let footprint = OrientedRect {
            centre: start.midpoint(end) - facing * (setback_m + size.y / 2.0),
            facing,
            size,
        };
        if lots::try_add(draft, footprint, frontage.street_id, None) {
            return Some(size.x + MIN_GAP_M + LOOSE_GAP_M * looseness * key.label("gap").unit());
        }
    }
    None
}

/// Returns how loosely houses are spaced: from 0 for wall to wall, to 1 among the fields.
fn looseness(draft: &TownDraft, at_m: Vec2) -> f32 {
    let from = LOOSENING_FROM - RURAL_LOOSENING * RURAL_BY_RADIUS_M.at(draft.plot.radius_m);
    smoothstep(from, LOOSENING_TO, draft.outwardness(at_m))
}
