//! Places a quay and a jetty in a town that has a shore. A jetty has two points: the first on the
//! quay, and the second over the water.

use super::draft::{IdKind, TownDraft};
use crate::generate::ways::strips;
use crate::project::Roadway;
use glam::Vec2;
use std::f32::consts::TAU;
use worldloom_runtime::geometry::OrientedRect;
use worldloom_runtime::world::layout::StreetKind;

/// The shore is searched for in this many directions from the centre, in steps of this length.
const DIRECTIONS: u8 = 48;
const STEP_M: f32 = 2.0;
/// The farthest that a quay may be from the water.
const MAX_BEACH_M: f32 = 50.0;
/// A metre of jetty costs as much as this many metres of distance from the centre.
const JETTY_COST: f32 = 3.0;

const QUAY_SIZE_M: Vec2 = Vec2::new(16.0, 10.0);
/// How far the middle of the quay lies inland of the jetty's start.
const QUAY_INSET_M: f32 = 4.0;
/// The ground must be buildable at these distances inland of the jetty's start.
const QUAY_PROBES_M: [f32; 2] = [0.0, 6.0];
const MAX_QUAY_SLOPE: f32 = 0.35;
const MAX_QUAY_HEIGHT_M: f32 = 5.0;
/// The side of the free square that a quay needs.
const QUAY_CLEARANCE_M: f32 = 22.0;

const JETTY_WIDTH_M: f32 = 3.2;
/// The extra width that is kept free beside a jetty, split between its two sides.
const JETTY_CLEARANCE_M: f32 = 2.0;
/// A jetty's length over the water is this plus the town's radius, capped at `MAX_JETTY_RADIUS_M`,
/// divided by `RADIUS_PER_JETTY_LENGTH`.
const JETTY_BASE_LENGTH_M: f32 = 14.0;
const RADIUS_PER_JETTY_LENGTH: f32 = 10.0;
const MAX_JETTY_RADIUS_M: f32 = 300.0;
/// There must be open water at these fractions of that length, so that boats can reach the end.
const WATER_PROBES: [f32; 4] = [0.3, 0.6, 1.0, 1.6];

/// Returns a jetty from the nearest shore that is neither a cliff nor a marsh, out into open water.
pub fn find_jetty(draft: &TownDraft) -> Option<Roadway> {
    let cost = |jetty: &Roadway| {
        let quay = jetty.points[0];
        quay.distance(draft.plot.centre_m) + JETTY_COST * quay.distance(jetty.points[1])
    };
    (0..DIRECTIONS)
        .map(|step| Vec2::from_angle(f32::from(step) / f32::from(DIRECTIONS) * TAU))
        .filter_map(|direction| jetty_towards(draft, direction))
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

/// Adds a jetty, and a quay at its start.
pub fn add(draft: &mut TownDraft, jetty: Roadway) {
    for strip in strips(&jetty.points, jetty.width_m + JETTY_CLEARANCE_M) {
        draft.occupied.add(strip);
    }

    let start = jetty.points[0];
    let facing = (jetty.points[1] - start).normalize();
    draft.add_square(OrientedRect {
        centre: start - facing * QUAY_INSET_M,
        facing,
        size: QUAY_SIZE_M,
    });
    draft.plan.jetty = Some(jetty);
}

/// Returns the jetty that points straight out from the centre in a direction, if one fits there.
fn jetty_towards(draft: &TownDraft, direction: Vec2) -> Option<Roadway> {
    let land = draft.land();
    let steps = ((draft.plan.rim_m() + MAX_BEACH_M) / STEP_M) as usize;
    let shore = (0..steps)
        .map(|step| draft.plot.centre_m + direction * step as f32 * STEP_M)
        .find(|&at_m| land.is_in_still_water(at_m))?;
    let quay = find_quay(draft, shore, direction)?;

    let over_water_m =
        JETTY_BASE_LENGTH_M + draft.plot.radius_m.min(MAX_JETTY_RADIUS_M) / RADIUS_PER_JETTY_LENGTH;
    let end = shore + direction * over_water_m;
    let water_m = land.water_level_m(shore);
    let has_open_water = WATER_PROBES
        .into_iter()
        .all(|fraction| land.is_in_still_water(shore + direction * over_water_m * fraction));
    let room = OrientedRect::square(quay, QUAY_CLEARANCE_M);
    let fits = has_open_water
        && land.field.contains(end)
        && !draft.buildable.is_forbidden(end)
        && draft.height_m(quay) - water_m < MAX_QUAY_HEIGHT_M
        && !draft.occupied.overlaps(&room);
    if !fits {
        return None;
    }

    Some(Roadway {
        id: draft.id_at(IdKind::Jetty, quay),
        kind: StreetKind::Access,
        width_m: JETTY_WIDTH_M,
        points: vec![quay, end],
        water_m: Some(water_m),
    })
}

/// Returns the first firm ground inland of the shore, unless a zone forbids building on the beach
/// between.
fn find_quay(draft: &TownDraft, shore: Vec2, seaward: Vec2) -> Option<Vec2> {
    for step in 1..=(MAX_BEACH_M / STEP_M) as usize {
        let at_m = shore - seaward * step as f32 * STEP_M;
        let is_firm = QUAY_PROBES_M
            .into_iter()
            .all(|inland_m| draft.is_buildable(at_m - seaward * inland_m, MAX_QUAY_SLOPE));
        if is_firm {
            return Some(at_m);
        }
        if draft.buildable.is_forbidden(at_m) {
            return None;
        }
    }
    None
}
