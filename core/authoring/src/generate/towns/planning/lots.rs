//! Validates and adds a town's lots (building sites). A lot needs free and firm ground, an
//! unblocked door, and a floor that is level with its street.

use super::draft::{IdKind, NearSegment, TownDraft};
use crate::generate::towns::foundation::Foundation;
use crate::generate::ways::WayIndex;
use crate::project::Lot;
use glam::Vec2;
use std::mem;
use worldloom_runtime::geometry::OrientedRect;
use worldloom_runtime::geometry::{Ramp, polyline};
use worldloom_runtime::world::layout::StreetKind;

/// The gap from the edge of the street to the front wall, which leaves room for doorsteps.
pub const SETBACK_M: f32 = 1.1;
/// The street id of a lot that faces a square.
pub const ON_A_SQUARE: &str = "";
/// The id suffix of the access path to a building that the designer placed.
pub const PLACED_ACCESS_SUFFIX: &str = "-way";

/// The minimum gap between a lot and anything else.
const MIN_GAP_M: f32 = 0.02;
const MAX_SLOPE: f32 = 0.75;
/// The strip in front of a door that nothing solid may block.
const DOORWAY_LENGTH_M: f32 = 3.5;
const DOORWAY_WIDTH_M: f32 = 0.4;
/// A lot's centrality is the product of these smoothsteps, so it is 1 only in the middle of a large
/// town. Outwardness is the distance from the town's centre, scaled to be 1 at its edge.
const CENTRALITY_BY_OUTWARDNESS: Ramp = Ramp::new(1.0, 0.15);
const CENTRALITY_BY_RADIUS_M: Ramp = Ramp::new(30.0, 200.0);

/// The maximum height of a normal flight of doorsteps.
const MAX_DOORSTEPS_M: f32 = 1.15;
/// How far a floor may lie above the ground at its door, and above or below its street's paving.
const MAX_ABOVE_DOOR_M: f32 = MAX_DOORSTEPS_M + 0.2;
const MAX_FROM_PAVING_M: f32 = MAX_DOORSTEPS_M + 0.1;
/// About how far paving lies above the ground.
const PAVING_LIFT_M: f32 = 0.15;
/// How far the ground may stand above a floor at the front and at the back, and how far below the
/// floor the walls may reach.
const MAX_FRONT_BURIED_M: f32 = 0.7;
const MAX_BACK_BURIED_M: f32 = 2.4;
const MAX_FOOTING_M: f32 = 5.5;
/// The extra tolerance on the three limits above: before the ground is levelled, and for a
/// landmark.
const UNLEVELLED_SLACK_M: f32 = 1.5;
const LANDMARK_SLACK_M: f32 = 2.0;
/// In a town of blocks: for a house, whose neighbours hide its sides, and for a district's
/// landmark.
const TERRACED_SLACK_M: f32 = 1.0;
const DISTRICT_LANDMARK_SLACK_M: f32 = 9.0;
/// The door of such a lot must see paving within this many steps.
const SIGHT_STEPS: u8 = 26;
const SIGHT_STEP_M: f32 = 0.5;

/// A door opens onto a street whose edge is within `DOOR_TO_KERB_M`. Such streets are searched for
/// within `DOOR_SEARCH_M`.
const DOOR_TO_KERB_M: f32 = 3.6;
const DOOR_SEARCH_M: f32 = 8.0;
/// A segment has to be this much nearer than another to count as nearer.
const NEARER_BY_M: f32 = 0.05;

/// Adds a lot if it fits, and returns whether it did. `street` is the id of the street that it
/// faces. For a landmark, `landmark` is its index among a style's landmarks.
pub fn try_add(
    draft: &mut TownDraft,
    footprint: OrientedRect,
    street: &str,
    landmark: Option<u8>,
) -> bool {
    let fits = has_room(draft, &footprint)
        && (landmark.is_some() || fits_ground(draft, &footprint, UNLEVELLED_SLACK_M));
    if !fits {
        return false;
    }

    let centrality = CENTRALITY_BY_OUTWARDNESS.at(draft.outwardness(footprint.centre))
        * CENTRALITY_BY_RADIUS_M.at(draft.plot.radius_m);
    draft.add_lot(Lot {
        id: draft.id_at(IdKind::Building, footprint.centre),
        street: street.into(),
        footprint,
        centrality,
        landmark,
        kept: None,
        traced: None,
        outline: None,
        district: None,
        function: None,
    });
    true
}

fn has_room(draft: &TownDraft, footprint: &OrientedRect) -> bool {
    if draft.occupied.overlaps(&footprint.grown(MIN_GAP_M)) {
        return false;
    }

    let mut probes = footprint.corners().into_iter().chain([footprint.centre]);
    let door = footprint.front();
    let outside = door + footprint.facing * DOORWAY_LENGTH_M;
    let doorway = OrientedRect::along(door, outside, DOORWAY_WIDTH_M);
    probes.all(|at_m| draft.is_buildable(at_m, MAX_SLOPE)) && !draft.solid.overlaps(&doorway)
}

/// Returns whether a building is neither buried nor too high above the ground, and can be entered
/// from each street at its door. `slack_m` is how much deeper than usual it may lie in a hillside.
pub fn fits_ground(draft: &TownDraft, footprint: &OrientedRect, slack_m: f32) -> bool {
    let foundation = Foundation::of(footprint, |at_m| draft.height_m(at_m));
    let door = footprint.front();
    is_seated(&foundation, slack_m)
        && !draft
            .segments_near(door, DOOR_SEARCH_M)
            .any(|near| is_unreachable_from(draft, door, foundation.floor_m, &near))
}

/// Returns whether a door opens onto a segment that is a bridge, or is too far above or below the
/// floor.
fn is_unreachable_from(
    draft: &TownDraft,
    door: Vec2,
    floor_m: f32,
    near: &NearSegment<'_>,
) -> bool {
    let segment = near.segment;
    let is_at_door =
        segment.street.is_some() && near.distance_m() < segment.half_width_m + DOOR_TO_KERB_M;
    if !is_at_door {
        return false;
    }

    let above_paving_m = floor_m - draft.height_m(near.point) - PAVING_LIFT_M;
    if !segment.is_bridge && above_paving_m.abs() < MAX_FROM_PAVING_M {
        return false;
    }

    // Of each street, only the segment that is nearest to the door counts.
    let mut nearer = draft.segments_near(door, near.distance_m() - NEARER_BY_M);
    nearer.all(|other| other.segment.street != segment.street)
}

/// Returns whether a lot of a block suits the ground, and its door leads to a square or to a street
/// at its own level.
fn stands_in_its_block(draft: &TownDraft, lot: &Lot, paving: &WayIndex) -> bool {
    let door = lot.door_m();
    let foundation = Foundation::with_door(&lot.footprint, door, |at_m| draft.height_m(at_m));
    let slack_m = if lot.is_landmark() {
        DISTRICT_LANDMARK_SLACK_M
    } else {
        TERRACED_SLACK_M
    };
    if !is_seated(&foundation, slack_m) {
        return false;
    }
    for step in 1..=SIGHT_STEPS {
        let at_m = door + lot.footprint.facing * f32::from(step) * SIGHT_STEP_M;
        let mut streets = paving.near(at_m, 0.0).peekable();
        if streets.peek().is_some() {
            return streets.all(|segment| {
                let street = &draft.plan.streets[segment.way];
                let nearest = polyline::nearest(&street.points, door).unwrap_or(at_m);
                let above_paving_m = foundation.floor_m - draft.height_m(nearest) - PAVING_LIFT_M;
                street.water_m.is_none() && above_paving_m.abs() < MAX_FROM_PAVING_M
            });
        }
        if draft.is_in_a_square(at_m) {
            return true;
        }
    }
    false
}

fn is_seated(foundation: &Foundation, slack_m: f32) -> bool {
    foundation.steps_m <= MAX_ABOVE_DOOR_M
        && foundation.footing_m < MAX_FOOTING_M + slack_m
        && foundation.front_buried_m < MAX_FRONT_BURIED_M + slack_m
        && foundation.back_buried_m < MAX_BACK_BURIED_M + slack_m
}

/// Removes the lots that levelling the town's ground left buried or too high, and the access paths
/// to those lots.
pub fn drop_unfit(draft: &mut TownDraft) {
    let mut lots = mem::take(&mut draft.plan.lots);
    let paving = WayIndex::of(&draft.plan.streets, 2.0 * draft.plan.rim_m());
    lots.retain(|lot| {
        if lot.traced.is_some() {
            return true;
        }
        if lot.district.is_some() {
            return stands_in_its_block(draft, lot, &paving);
        }
        let slack_m = match lot.landmark {
            Some(_) => LANDMARK_SLACK_M,
            None => 0.0,
        };
        fits_ground(draft, &lot.footprint, slack_m)
    });

    draft.plan.streets.retain(|street| {
        street.kind != StreetKind::Access
            || street.id.ends_with(PLACED_ACCESS_SUFFIX)
            || lots.iter().any(|lot| lot.street == street.id)
    });
    draft.plan.lots = lots;
}
