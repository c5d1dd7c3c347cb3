//! The rules for a town's generated streets: how wide each kind is, and what ground it may cross.

use super::draft::TownDraft;
use glam::Vec2;
use worldloom_runtime::geometry::{OrientedRect, polyline};
use worldloom_runtime::world::layout::StreetKind;

/// The usual length of a segment of a street.
pub const STEP_M: f32 = 7.0;
/// A search radius greater than any street's half width, so it finds every street that covers a
/// point.
pub const PAVING_REACH_M: f32 = 4.0;

const SECONDARY_WIDTH_M: f32 = 4.5;
/// A link is a narrow lane that cuts across the block between two streets.
const LINK_WIDTH_M: f32 = 3.5;
/// An access way leads to a single building.
pub const ACCESS_WIDTH_M: f32 = 2.6;
/// A main street's width is the base plus the town's radius divided by `RADIUS_PER_MAIN_WIDTH`.
const MAIN_BASE_WIDTH_M: f32 = 4.0;
const RADIUS_PER_MAIN_WIDTH: f32 = 100.0;
const MAX_MAIN_WIDTH_M: f32 = 7.0;

/// The steepest grade along a street that carts use, and along one that may become stairs.
const MAX_CART_GRADE: f32 = 0.22;
const MAX_STAIRS_GRADE: f32 = 0.6;
/// The steepest hillside that a street may cross.
const MAX_HILLSIDE_SLOPE: f32 = 0.6;
/// The extra width that a street keeps clear of buildings, split between its two sides.
const CLEARANCE_M: f32 = 1.5;
/// A little over a step, so that one step is tested as one segment.
const TESTED_SEGMENT_M: f32 = STEP_M + 0.1;

/// Returns the width of a generated street.
pub fn width_m(draft: &TownDraft, kind: StreetKind) -> f32 {
    match kind {
        StreetKind::Main => {
            (MAIN_BASE_WIDTH_M + draft.plot.radius_m / RADIUS_PER_MAIN_WIDTH).min(MAX_MAIN_WIDTH_M)
        }
        StreetKind::Secondary => SECONDARY_WIDTH_M,
        StreetKind::Link | StreetKind::Stairs => LINK_WIDTH_M,
        StreetKind::Access => ACCESS_WIDTH_M,
    }
}

/// Returns whether a street may run straight between two positions: over buildable ground, at a
/// grade that its kind allows, and through nothing solid.
pub fn is_passable(draft: &TownDraft, kind: StreetKind, from: Vec2, to: Vec2) -> bool {
    let max_grade = match kind {
        StreetKind::Link | StreetKind::Access => MAX_STAIRS_GRADE,
        _ => MAX_CART_GRADE,
    };
    let points = polyline::subdivided(&[from, to], TESTED_SEGMENT_M);
    let is_ground_fit = points.windows(2).all(|segment| {
        let climb_m = (draft.height_m(segment[1]) - draft.height_m(segment[0])).abs();
        climb_m <= max_grade * segment[0].distance(segment[1])
            && draft.is_buildable(segment[1], MAX_HILLSIDE_SLOPE)
            && draft.is_buildable(segment[0].midpoint(segment[1]), MAX_HILLSIDE_SLOPE)
    });

    // All kinds but secondary streets are tested at the width of a link, whatever their own width.
    let room_m = match kind {
        StreetKind::Secondary => SECONDARY_WIDTH_M + CLEARANCE_M,
        _ => LINK_WIDTH_M + CLEARANCE_M,
    };
    is_ground_fit && !draft.solid.overlaps(&OrientedRect::along(from, to, room_m))
}
