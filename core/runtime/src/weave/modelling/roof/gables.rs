//! Decides which walls rise into gables. A slope comes down to each of the others.

use crate::geometry::OrientedRect;
use crate::geometry::polygon::{Edge, Polygon};
use crate::weave::language::FaceKind;
use std::ops::Range;

/// The turn at each corner of the end of a wing.
const SQUARISH_TURN_RAD: Range<f32> = 0.9..2.25;
/// A wider wall is hipped, since its gable would dwarf the building.
const MAX_END_M: f32 = 18.0;
/// Lengths that differ by less are equal, so that rounding never turns a ridge.
const LENGTH_STEP_M: f32 = 0.02;
/// A wall runs back from the street if the cosine of their angle is under this.
const MAX_SIDE_COSINE: f32 = 0.6;
/// A side may bend inwards by this much and still be one gable.
const MAX_INWARD_TURN_RAD: f32 = 0.3;

const MIN_BROADSIDE_FILL: f32 = 0.72;
/// The place behind an end that must be inside the wing, and how far from any wall, as shares of
/// the end's length.
const PROBE_SHARE: f32 = 0.4;
const CLEARANCE_SHARE: f32 = 0.3;

/// Returns, for each edge, whether it is the end of a wing: short, and between two outer corners.
/// `may_be_gable` says which kinds of wall qualify.
pub fn ends(polygon: &Polygon<FaceKind>, may_be_gable: impl Fn(FaceKind) -> bool) -> Vec<bool> {
    let steps = |edge: &Edge<FaceKind>| (edge.length() / LENGTH_STEP_M).round() as u32;
    let mut candidates = Vec::new();
    for (index, [before, edge, after]) in polygon.edges_with_neighbours().enumerate() {
        let is_end = SQUARISH_TURN_RAD.contains(&before.turn_into(&edge))
            && SQUARISH_TURN_RAD.contains(&edge.turn_into(&after))
            && steps(&edge) <= steps(&before).max(steps(&after))
            && edge.length() <= MAX_END_M
            && is_solid_behind(polygon, &edge);
        if is_end && may_be_gable(edge.label) {
            candidates.push((index, edge));
        }
    }
    candidates.sort_by_key(|(_, edge)| (steps(edge), edge.label != FaceKind::Street));

    let mut is_gable = vec![false; polygon.corner_count()];
    let mut gables: Vec<Edge<FaceKind>> = Vec::new();
    for (index, edge) in candidates {
        if gables
            .iter()
            .all(|gable| gable.from != edge.to && gable.to != edge.from)
        {
            is_gable[index] = true;
            gables.push(edge);
        }
    }
    is_gable
}

/// Returns whether a wall has a wing behind it. The flank of a range has a court there.
fn is_solid_behind(polygon: &Polygon<FaceKind>, wall: &Edge<FaceKind>) -> bool {
    let probe = wall.middle() - wall.outward() * wall.length() * PROBE_SHARE;
    let is_clear = |edge: Edge<FaceKind>| edge.distance_to(probe) > wall.length() * CLEARANCE_SHARE;
    polygon.contains(probe) && polygon.edges().all(is_clear)
}

/// Returns, for each edge, whether it runs back from the longest wall on the street. Returns `None`
/// for a plan that no ridge along the street suits.
pub fn sides(
    polygon: &Polygon<FaceKind>,
    may_be_gable: impl Fn(FaceKind) -> bool,
) -> Option<Vec<bool>> {
    let streets = polygon
        .edges()
        .filter(|edge| edge.label == FaceKind::Street);
    let front = streets.max_by(|a, b| a.length().total_cmp(&b.length()))?;
    // One ridge can span only a house that nearly fills the rectangle round it.
    let around = OrientedRect::around(polygon.points(), front.outward())?;
    if polygon.rings.len() > 1
        || polygon.area() < MIN_BROADSIDE_FILL * around.size.element_product()
    {
        return None;
    }

    let is_side = |[before, edge, after]: [Edge<FaceKind>; 3]| {
        edge.label != FaceKind::Street
            && may_be_gable(edge.label)
            && edge.direction().dot(front.direction()).abs() < MAX_SIDE_COSINE
            && before.turn_into(&edge).min(edge.turn_into(&after)) > -MAX_INWARD_TURN_RAD
    };
    Some(polygon.edges_with_neighbours().map(is_side).collect())
}
