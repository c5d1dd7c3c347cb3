//! Divides a floor into a corridor that leads from the stairs, and rooms along it.

use super::cells::{Cell, Outline, WallKind};
use super::cuts::{Constraints, strip};
use super::programme::Wanted;
use super::splitting::Splitter;
use crate::geometry::polygon::Polygon;
use crate::geometry::{Key, OrientedRect};
use crate::interior::walking::outline_of;
use glam::Vec2;

const CORRIDOR_M: f32 = 1.4;

/// Returns divisions whose corridor runs on from the stairs, passes beside them, or crosses before
/// them. The first room is the corridor.
pub fn divisions(
    floor: &Outline,
    rooms: &[Wanted],
    constraints: &Constraints<'_>,
    key: Key,
) -> Vec<Vec<Cell>> {
    let Some(stairs) = constraints.floor.stairs().next() else {
        return Vec::new();
    };
    let envelope = stairs.envelope();
    let (facing, across) = (envelope.facing, envelope.facing.perp());
    let round_stairs = |normal: Vec2| {
        constraints
            .forbidden(floor, normal)
            .round(envelope.centre.dot(normal))
    };
    let divide = |passages: &[OrientedRect], along: Vec2| {
        divide_round(passages, along, floor, rooms, constraints, key)
    };
    let mut divisions = Vec::from_iter(divide(
        &[strip(floor, across, round_stairs(across))],
        facing,
    ));

    let middle = floor.bounds()[0].midpoint(floor.bounds()[1]);
    let inward = across * (middle - envelope.centre).dot(across).signum();
    for (away, edge_m) in [
        (facing, stairs.place.front().dot(facing)),
        (inward, envelope.centre.dot(inward) + envelope.reach(inward)),
    ] {
        let start_m = edge_m.max(middle.dot(away) - CORRIDOR_M / 2.0);
        let span = corridor_span(start_m, away, &envelope, floor, constraints);
        // The stairs stand in a bay, which reaches from the wall behind them to the corridor.
        let along = away.perp();
        let sides = round_stairs(along);
        let reach = strip(floor, away, [f32::MIN, span[1]]);
        let bay = OrientedRect {
            centre: away * reach.centre.dot(away) + along * sides[0].midpoint(sides[1]),
            facing: away,
            size: reach.size.with_x(sides[1] - sides[0]),
        };
        divisions.extend(divide(&[bay, strip(floor, away, span)], along));
    }
    divisions
}

/// Returns the offsets along `normal` of the two walls of a corridor that is wanted from `start_m`
/// on. It widens to take in a window or a chimney, rather than meet one.
fn corridor_span(
    start_m: f32,
    normal: Vec2,
    stairs: &OrientedRect,
    floor: &Outline,
    constraints: &Constraints<'_>,
) -> [f32; 2] {
    let mut others = constraints.kept.clone();
    others.retain(|kept| !stairs.contains(kept.centre));
    let forbidden = constraints.forbidden_by(&others, floor, normal);
    let nearer = |wanted_m: f32| {
        let [below, above] = forbidden.round(wanted_m);
        if wanted_m - below < above - wanted_m {
            below
        } else {
            above
        }
    };
    let near_m = nearer(start_m);
    let [_, far_m] = forbidden.round(near_m.max(start_m - CORRIDOR_M / 4.0) + CORRIDOR_M);
    [near_m, far_m]
}

fn divide_round(
    passages: &[OrientedRect],
    along: Vec2,
    floor: &Outline,
    rooms: &[Wanted],
    constraints: &Constraints<'_>,
    key: Key,
) -> Option<Vec<Cell>> {
    let window = Polygon {
        rings: passages
            .iter()
            .flat_map(|passage| outline_of(passage).rings)
            .collect(),
    };
    let mut pieces = floor.intersection(&window, WallKind::Partition).parts();
    let own = pieces
        .iter()
        .position(|piece| piece.contains(constraints.entry.at))?;

    let mut splitter = Splitter::new(constraints, Some(along));
    splitter.cells.push(Cell {
        outline: pieces.remove(own),
        kind: rooms[0].kind,
    });
    pieces.extend(floor.difference(&window, WallKind::Partition).parts());
    splitter.share_out(pieces, &rooms[1..], key.label("corridor"));
    Some(splitter.cells)
}
