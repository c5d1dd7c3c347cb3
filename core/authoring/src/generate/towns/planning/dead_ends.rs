//! Reduces the dead ends in a town's streets: links them to another street where possible, and cuts
//! back most of the rest.

use super::draft::TownDraft;
use super::street_rules::{self, PAVING_REACH_M, STEP_M};
use crate::project::Roadway;
use glam::Vec2;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::StreetKind;

/// A town with a smaller radius keeps its dead ends.
const MIN_RADIUS_M: f32 = 80.0;
/// A street that ends this near an exit (where a road leaves town) is no dead end.
const EXIT_REACH_M: f32 = 1.0;

const MAX_LINK_M: f32 = 62.0;
/// The minimum cosine between a street and its link, which may turn a little over a right angle.
const MIN_LINK_COSINE: f32 = -0.2;

/// The fraction of all the streets' ends that may be dead ends or exits.
const MAX_DEAD_END_FRACTION: f32 = 0.16;
/// A street whose end is this near another makes a junction on it.
const JUNCTION_REACH_M: f32 = 3.0;
/// A cut that would remove no more than this is not made.
const MIN_CUT_M: f32 = 0.5;
/// A street that would be left shorter than this is removed.
const MIN_KEPT_M: f32 = 4.0;

/// Links or cuts back dead ends. Cutting may remove whole streets, which changes street indices.
pub fn resolve(draft: &mut TownDraft) {
    if draft.plot.radius_m < MIN_RADIUS_M {
        return;
    }

    for street in 0..draft.plan.streets.len() {
        link_if_dead_end(draft, street);
    }

    while let Some(cut) = shortest_cut(draft) {
        let streets = &mut draft.plan.streets;
        if cut.kept_m < MIN_KEPT_M {
            streets.remove(cut.street);
        } else {
            let street = &mut streets[cut.street];
            street.points = polyline::between(&street.points, 0.0, cut.kept_m);
        }
        draft.reindex();
    }
}

/// Returns a street's last point, if that meets nothing. Streets grow from a junction, so the first
/// point is never a dead end.
fn dead_end(draft: &TownDraft, street: usize) -> Option<Vec2> {
    let end = *draft.plan.streets[street].points.last()?;
    let meets_a_street = draft.segments_near(end, PAVING_REACH_M).any(|near| {
        near.segment.street != Some(street) && near.distance_m() <= near.segment.half_width_m
    });
    let mut exits = draft.plan.exits.iter();
    let leaves_town = exits.any(|exit| exit.distance(end) < EXIT_REACH_M);

    let is_dead = !meets_a_street && !leaves_town && !draft.is_in_a_square(end);
    is_dead.then_some(end)
}

/// Adds a link from a dead end to the nearest street that does not lie behind it.
fn link_if_dead_end(draft: &mut TownDraft, street: usize) {
    let Some(end) = dead_end(draft, street) else {
        return;
    };
    let streets = &draft.plan.streets;
    let Roadway { id, points, .. } = &streets[street];
    let heading = (end - points[points.len() - 2]).normalize_or_zero();

    let nearest = draft.nearest_segment(end, MAX_LINK_M, |near| {
        // The parts of a street on either side of a bridge share its id.
        let other = near.segment.street;
        let is_another = other.is_none_or(|other| streets[other].id != *id);
        is_another
            && !near.segment.is_bridge
            && (near.point - end).normalize_or_zero().dot(heading) > MIN_LINK_COSINE
    });
    if let Some(goal) = nearest.map(|near| near.point)
        && street_rules::is_passable(draft, StreetKind::Link, end, goal)
    {
        let width_m = street_rules::width_m(draft, StreetKind::Link);
        let points = polyline::subdivided(&[end, goal], STEP_M);
        draft.add_street(StreetKind::Link, width_m, points);
    }
}

/// A way to shorten a dead-end street to its last junction.
struct StreetCut {
    street: usize,
    kept_m: f32,
    lost_m: f32,
}

/// Returns the cut that removes the least length, if any cut is still needed. A dead-end bridge is
/// always cut, a minor street only while there are too many dead ends, and a main street never.
fn shortest_cut(draft: &TownDraft) -> Option<StreetCut> {
    let streets = &draft.plan.streets;
    let dead: Vec<usize> = (0..streets.len())
        .filter(|&street| dead_end(draft, street).is_some())
        .collect();
    let allowed =
        MAX_DEAD_END_FRACTION * 2.0 * streets.len() as f32 - draft.plan.exits.len() as f32;
    let has_too_many = dead.len() as f32 > allowed;

    dead.into_iter()
        .filter(|&street| {
            let Roadway { kind, water_m, .. } = streets[street];
            let is_bridge = water_m.is_some();
            is_bridge || (has_too_many && kind != StreetKind::Main)
        })
        .map(|street| cut_to_last_junction(streets, street))
        .filter(|cut| cut.lost_m > MIN_CUT_M)
        .min_by(|a, b| a.lost_m.total_cmp(&b.lost_m))
}

fn cut_to_last_junction(streets: &[Roadway], street: usize) -> StreetCut {
    let points = &streets[street].points;
    let mut kept_m: f32 = 0.0;
    for (index, other) in streets.iter().enumerate() {
        if index == street {
            continue;
        }
        for end in [other.points[0], other.points[other.points.len() - 1]] {
            let meets = |segment: &[Vec2]| polyline::distance_to(segment, end) < JUNCTION_REACH_M;
            if let Some(segment) = points.windows(2).rposition(meets) {
                let along_m = polyline::length(&points[..=segment]) + points[segment].distance(end);
                kept_m = kept_m.max(along_m);
            }
        }
    }

    StreetCut {
        street,
        kept_m,
        lost_m: polyline::length(points) - kept_m,
    }
}
