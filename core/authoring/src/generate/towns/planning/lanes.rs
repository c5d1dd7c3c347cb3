//! Decides where a town's lanes (its minor streets) branch off. Secondary streets leave the main
//! streets at right angles and curve around the centre, and links cut across the blocks between.

use super::draft::TownDraft;
use super::growth;
use glam::Vec2;
use std::ops::Range;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::StreetKind;

const SECONDARY_SPACING_M: Range<f32> = 35.0..46.0;
const LINK_SPACING_M: Range<f32> = 50.0..78.0;
/// How far along its parent the first branch is: on a main street, on a lane, and past a bridge.
const FIRST_ON_MAIN_M: f32 = 27.0;
const FIRST_ON_LANE_M: f32 = 36.0;
const FIRST_PAST_BRIDGE_M: f32 = 14.0;
/// A street that starts within this distance of a bridge counts as the bridge's continuation.
const BRIDGE_END_M: f32 = 1.0;

/// One generation of lanes, which branch from the streets of the generation before.
struct LaneRound {
    kind: StreetKind,
    /// The distance along a parent to its first branch, and between the later ones.
    first_m: f32,
    spacing_m: Range<f32>,
}

const LINKS: LaneRound = LaneRound {
    kind: StreetKind::Link,
    first_m: FIRST_ON_LANE_M,
    spacing_m: LINK_SPACING_M,
};

const ROUNDS: [LaneRound; 4] = [
    LaneRound {
        kind: StreetKind::Secondary,
        first_m: FIRST_ON_MAIN_M,
        spacing_m: SECONDARY_SPACING_M,
    },
    LINKS,
    LaneRound {
        kind: StreetKind::Secondary,
        first_m: FIRST_ON_LANE_M,
        spacing_m: SECONDARY_SPACING_M,
    },
    LINKS,
];

/// Where a lane leaves its parent.
struct LaneStart {
    at_m: Vec2,
    heading: Vec2,
}

/// Grows every round of lanes, each from the centre outwards.
pub fn lay(draft: &mut TownDraft) {
    let mut first_parent = 0;
    for round in &ROUNDS {
        let mut starts = starts(draft, first_parent, round);
        first_parent = draft.plan.streets.len();

        let outwardness = |start: &LaneStart| draft.outwardness(start.at_m);
        starts.sort_by(|a, b| outwardness(a).total_cmp(&outwardness(b)));
        for start in starts {
            growth::grow_street(draft, round.kind, start.at_m, start.heading);
        }
    }
}

/// Returns the lane starts on both sides of each street from index `first_parent` on, except
/// bridges.
fn starts(draft: &TownDraft, first_parent: usize, round: &LaneRound) -> Vec<LaneStart> {
    let mut starts = Vec::new();
    for parent in &draft.plan.streets[first_parent..] {
        // Only a bridge has a water height.
        if parent.water_m.is_some() {
            continue;
        }
        let key = draft.plot.key.label(&parent.id);
        let mut along_m = if growth::is_near_a_bridge(draft, parent.points[0], BRIDGE_END_M) {
            FIRST_PAST_BRIDGE_M
        } else {
            round.first_m
        };

        while let Some(point) = polyline::at_distance(&parent.points, along_m) {
            let at_m = point.position;
            let across = point.direction.perp();
            for heading in [across, -across] {
                starts.push(LaneStart { at_m, heading });
            }
            let key = key.with(along_m as u64);
            along_m += key.between(round.spacing_m.start, round.spacing_m.end);
        }
    }
    starts
}
