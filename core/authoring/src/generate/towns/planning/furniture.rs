//! Finds the places of a town's street furniture, such as a well, market stalls and lamps. The
//! catalogue's roles say what stands in each.

use super::draft::{IdKind, TownDraft};
use super::street_rules::PAVING_REACH_M;
use crate::project::{PlannedProp, Roadway};
use glam::Vec2;
use worldloom_runtime::catalogue::Place;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::StreetKind;

/// Only a square wider than this has a market.
const MIN_MARKET_WIDTH_M: f32 = 28.0;
/// Where the stalls stand, in fractions of the square's size to its right and front.
const STALLS: [Vec2; 6] = [
    Vec2::new(-0.3, 0.28),
    Vec2::new(-0.15, 0.28),
    Vec2::new(0.3, 0.28),
    Vec2::new(0.3, -0.02),
    Vec2::new(-0.3, -0.05),
    Vec2::new(-0.18, -0.25),
];

/// Only a town with a larger radius has lamps.
const MIN_LIT_RADIUS_M: f32 = 90.0;
/// How far out the lamps go, from 0 at the town's centre to 1 at its edge.
const MAX_LIT_OUTWARDNESS: f32 = 0.9;
const FIRST_LAMP_M: f32 = 9.0;
const LAMP_SPACING_M: f32 = 24.0;
/// How far a lamp stands from the edge of its street, and at least from any paving and any door.
const LAMP_SETBACK_M: f32 = 0.3;
const PAVING_CLEARANCE_M: f32 = 0.1;
const DOOR_CLEARANCE_M: f32 = 1.8;

/// Puts a well in the central square, and market stalls if there is room for them.
pub fn furnish_square(draft: &mut TownDraft) {
    add_in_square(draft, Place::Square, Vec2::ZERO);
    if draft.central_square().size.x > MIN_MARKET_WIDTH_M {
        for fraction in STALLS {
            add_in_square(draft, Place::Market, fraction);
        }
    }
}

/// Adds a prop that faces the middle of the central square. `fraction` is its offset from the
/// middle, in fractions of the square's size.
fn add_in_square(draft: &mut TownDraft, place: Place, fraction: Vec2) {
    let square = draft.central_square();
    let facing = if fraction.y > 0.0 {
        -square.facing
    } else {
        square.facing
    };
    let prop = furniture(draft, place, square.point(fraction * square.size), facing);
    draft.plan.props.push(prop);
}

/// Puts lamps along the kerbs of the main streets, except on bridges, which have a `water_m`.
pub fn light_streets(draft: &mut TownDraft) {
    if draft.plot.radius_m <= MIN_LIT_RADIUS_M {
        return;
    }

    let mut lamps = Vec::new();
    for street in &draft.plan.streets {
        if street.kind == StreetKind::Main && street.water_m.is_none() {
            lamps.extend(lamps_along(draft, street));
        }
    }
    draft.plan.props.extend(lamps);
}

/// Returns lamps on alternate sides of a street, each facing across it.
fn lamps_along(draft: &TownDraft, street: &Roadway) -> Vec<PlannedProp> {
    let mut lamps = Vec::new();
    let mut along_m = FIRST_LAMP_M;
    let mut side_sign = 1.0;
    while let Some(on_street) = polyline::at_distance(&street.points, along_m) {
        let facing = on_street.direction.perp() * side_sign;
        let at_m = on_street.position - facing * (street.width_m / 2.0 + LAMP_SETBACK_M);
        if draft.outwardness(at_m) < MAX_LIT_OUTWARDNESS && !is_in_the_way(draft, at_m) {
            lamps.push(furniture(draft, Place::Kerb, at_m, facing));
        }
        along_m += LAMP_SPACING_M;
        side_sign = -side_sign;
    }
    lamps
}

/// Returns whether a lamp would block a street or a door.
fn is_in_the_way(draft: &TownDraft, at_m: Vec2) -> bool {
    let mut streets = draft.segments_near(at_m, PAVING_REACH_M);
    let mut doors = draft.plan.lots.iter().map(|lot| lot.footprint.front());
    streets.any(|near| near.distance_m() < near.segment.half_width_m + PAVING_CLEARANCE_M)
        || doors.any(|door| door.distance(at_m) <= DOOR_CLEARANCE_M)
}

fn furniture(draft: &TownDraft, place: Place, at_m: Vec2, facing: Vec2) -> PlannedProp {
    PlannedProp {
        id: draft.id_at(IdKind::Furniture, at_m),
        generator: place.name().into(),
        at_m,
        facing,
        height_m: None,
    }
}
