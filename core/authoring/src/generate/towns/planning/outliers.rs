//! Places a town's outliers: a few extra buildings on open ground away from the streets. Each gets
//! an access way, a narrow lane from its door to the nearest street.

use super::draft::{IdKind, TownDraft};
use super::lots::{self, SETBACK_M};
use super::street_rules::{ACCESS_WIDTH_M, STEP_M, is_passable};
use crate::project::Roadway;
use glam::Vec2;
use std::f32::consts::PI;
use worldloom_runtime::geometry::{OrientedRect, polyline};
use worldloom_runtime::world::layout::StreetKind;

/// The area that a town needs for each building, including streets and yards.
const GROUND_PER_BUILDING_M2: f32 = 240.0;
/// A town may have one outlier, plus its radius divided by this.
const RADIUS_PER_OUTLIER_M: f32 = 25.0;
const ATTEMPTS_PER_OUTLIER: u64 = 30;
/// How far past the town's radius positions are tried.
const SEARCH_MARGIN_M: f32 = 10.0;
/// An outlier's width and depth are the minimum plus a random part of the spread.
const MIN_SIZE_M: Vec2 = Vec2::new(8.0, 7.0);
const SIZE_SPREAD_M: f32 = 4.0;
/// The free ground that an outlier needs on every side.
const YARD_M: f32 = 3.0;

const MAX_STREET_DISTANCE_M: f32 = 55.0;
/// An access way starts this far from the door.
const DOORSTEP_M: f32 = SETBACK_M + 0.5;
/// An access way needs a free strip at least this long, which ends `KERB_MARGIN_M` from the street.
const MIN_ACCESS_M: f32 = 6.0;
const KERB_MARGIN_M: f32 = 1.0;
/// The width of that strip.
const ACCESS_STRIP_WIDTH_M: f32 = ACCESS_WIDTH_M + 0.4;

/// Adds outliers at random positions, if the town has fewer lots than its area could hold.
pub fn place(draft: &mut TownDraft) {
    let radius_m = draft.plot.radius_m;
    let capacity = PI * radius_m * radius_m / GROUND_PER_BUILDING_M2;
    let shortfall = capacity - draft.plan.lots.len() as f32;
    let wanted = shortfall.clamp(0.0, 1.0 + radius_m / RADIUS_PER_OUTLIER_M) as u64;

    let mut placed = 0;
    for attempt in 0..ATTEMPTS_PER_OUTLIER * wanted {
        let key = draft.plot.key.label("outlier").with(attempt);
        let offset_m = (key.unit_pair() * 2.0 - 1.0) * (radius_m + SEARCH_MARGIN_M);
        let size = MIN_SIZE_M + key.with(1).unit_pair() * SIZE_SPREAD_M;
        if try_add_with_access(draft, draft.plot.centre_m + offset_m, size, None) {
            placed += 1;
        }
        if placed == wanted {
            break;
        }
    }
}

/// Adds a lot that faces the nearest street, and an access way to that street, if both fit. Returns
/// whether they were added. For a main building, `landmark` is its index among a style's landmarks.
pub fn try_add_with_access(
    draft: &mut TownDraft,
    centre: Vec2,
    size: Vec2,
    landmark: Option<u8>,
) -> bool {
    let streets = &draft.plan.streets;
    let nearest = draft.nearest_segment(centre, MAX_STREET_DISTANCE_M, |near| {
        let street = near.segment.street;
        !near.segment.is_bridge
            && street.is_some_and(|street| streets[street].kind != StreetKind::Access)
    });
    let Some(nearest) = nearest else {
        return false;
    };

    let junction = nearest.point;
    let facing = (junction - centre).normalize_or(Vec2::X);
    let footprint = OrientedRect {
        centre,
        facing,
        size,
    };
    let doorstep = footprint.front() + facing * DOORSTEP_M;
    let kerb = junction - facing * (nearest.segment.half_width_m + KERB_MARGIN_M);
    let access_strip = OrientedRect::along(doorstep, kerb, ACCESS_STRIP_WIDTH_M);
    let has_access = (kerb - doorstep).dot(facing) > MIN_ACCESS_M
        && !draft.occupied.overlaps(&access_strip)
        && !draft.occupied.overlaps(&footprint.grown(YARD_M))
        && is_passable(draft, StreetKind::Access, doorstep, junction);

    let id = draft.id_at(IdKind::AccessWay, centre);
    if !has_access || !lots::try_add(draft, footprint, &id, landmark) {
        return false;
    }
    add_access_way(draft, id, &[junction, doorstep]);
    true
}

/// Adds an access way through some corners, from a street to a door.
pub fn add_access_way(draft: &mut TownDraft, id: String, corners: &[Vec2]) {
    draft.add_way(&Roadway {
        id,
        kind: StreetKind::Access,
        width_m: ACCESS_WIDTH_M,
        points: polyline::subdivided(corners, STEP_M),
        water_m: None,
    });
}
