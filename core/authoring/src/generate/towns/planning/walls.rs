//! Plans a large town's wall. It follows the edge of the town's dense part, and has gaps at water,
//! at cliffs and wherever a street passes. A wall is a polyline with a tower at each point.

use super::draft::TownDraft;
use super::lots::ON_A_SQUARE;
use crate::generate::towns::footprints;
use crate::generate::ways::merge_close_points;
use crate::project::TownPlan;
use glam::Vec2;
use std::f32::consts::FRAC_PI_4;
use worldloom_runtime::geometry::{Buckets, polyline};
use worldloom_runtime::world::layout::StreetKind;

/// A town needs this radius and this many buildings to get a wall.
const MIN_RADIUS_M: f32 = 150.0;
const MIN_BUILDINGS: usize = 130;

/// The open ground between the houses and the wall, and between the wall and the town's rim (its
/// enclosing circle).
const INNER_MARGIN_M: f32 = 8.0;
const OUTER_MARGIN_M: f32 = 8.0;
/// The limits on the distance between two towers.
const MIN_SIDE_M: f32 = 24.0;
const MAX_SIDE_M: f32 = 58.0;
/// The middle of a side that is too long is moved in by up to this fraction of its length.
const MAX_BEND_FRACTION: f32 = 0.22;
/// Keeps `add_side` from dividing by zero at the ends of a side.
const MIN_LEVERAGE: f32 = 0.01;

const MAX_SLOPE: f32 = 1.0;
/// How far a wall keeps from the edge of a street, and from the line of a jetty.
pub const STREET_CLEARANCE_M: f32 = 2.9;
const JETTY_CLEARANCE_M: f32 = 6.0;
const STREET_SEARCH_M: f32 = 8.0;
/// The spacing of the ground tests along a wall.
const STEP_M: f32 = 0.5;
/// A cut wall keeps no stretch shorter than this, and no tower this near a new end.
const MIN_STRETCH_M: f32 = 9.0;
const BUCKET_M: f32 = 24.0;

/// Walls the town if it is large enough, and removes the lots that are in the wall's way.
pub fn add(draft: &mut TownDraft) {
    if draft.plot.radius_m < MIN_RADIUS_M || draft.plan.lots.len() < MIN_BUILDINGS {
        return;
    }
    let Some(ring) = ring_around(&dense_part(&draft.plan), &draft.plan) else {
        return;
    };
    draft.plan.walls = cut(&[ring], |at_m| has_room(draft, at_m));

    let mut walled = Buckets::new(BUCKET_M, 2.0 * draft.plan.rim_m());
    for wall in &draft.plan.walls {
        for strip in footprints::of_wall(wall) {
            walled.add(strip);
        }
    }
    draft.plan.lots.retain(|lot| {
        let rects = footprints::of_building(lot.footprint);
        !rects.iter().any(|rect| walled.overlaps(rect))
    });
    draft.reindex();
}

/// Returns the points that the wall must enclose: the lanes (all but the main streets), and the
/// houses on them and on the squares. The houses along the main streets straggle out too far.
fn dense_part(plan: &TownPlan) -> Vec<Vec2> {
    let mut lanes = Vec::from_iter(&plan.streets);
    lanes.retain(|street| street.kind != StreetKind::Main);

    let mut points = Vec::new();
    for lot in &plan.lots {
        if lot.street == ON_A_SQUARE || lanes.iter().any(|lane| lane.id == lot.street) {
            points.extend(lot.footprint.corners());
        }
    }
    for lane in lanes {
        points.extend(&lane.points);
    }
    points
}

/// Returns a closed line of towers around some points, inside the plan's rim.
fn ring_around(inside: &[Vec2], plan: &TownPlan) -> Option<Vec<Vec2>> {
    // The hull is grown by putting an octagon on each of its corners.
    let mut octagons = Vec::new();
    for corner in convex_hull(inside.to_vec()) {
        for eighth in 0..8 {
            octagons.push(corner + Vec2::from_angle(eighth as f32 * FRAC_PI_4) * INNER_MARGIN_M);
        }
    }

    let mut corners = convex_hull(octagons);
    merge_close_points(&mut corners, MIN_SIDE_M);
    let first = *corners.first()?;
    corners.pop_if(|last| last.distance(first) < MIN_SIDE_M);
    corners.push(first);

    let max_radius_m = plan.rim_m() - OUTER_MARGIN_M;
    for corner in &mut corners {
        *corner = plan.centre_m + (*corner - plan.centre_m).clamp_length_max(max_radius_m);
    }

    let mut ring = vec![corners[0]];
    for side in corners.windows(2) {
        add_side(side[0], side[1], inside, &mut ring);
    }
    Some(ring)
}

/// Computes the convex hull by Andrew's monotone chain. Each side's `perp()` points inwards.
fn convex_hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull = half_hull(&points);
    points.reverse();
    hull.extend(half_hull(&points));
    hull
}

/// Returns half of the hull of some sorted points, from the first point up to but excluding the
/// last.
fn half_hull(points: &[Vec2]) -> Vec<Vec2> {
    let mut chain: Vec<Vec2> = Vec::new();
    for &point in points {
        while let [.., a, b] = chain[..]
            && (b - a).perp_dot(point - b) <= 0.0
        {
            chain.pop();
        }
        chain.push(point);
    }
    chain.pop();
    chain
}

/// Adds the towers after `from`, up to `to`. A long side is split recursively by a tower in its
/// middle, moved inwards as far as the points `inside` allow.
fn add_side(from: Vec2, to: Vec2, inside: &[Vec2], ring: &mut Vec<Vec2>) {
    let (direction, length_m) = (to - from).normalize_and_length();
    if length_m < MAX_SIDE_M {
        ring.push(to);
        return;
    }

    let inward = direction.perp();
    let mut bend_m = MAX_BEND_FRACTION * length_m;
    for &point in inside {
        let along = (point - from).dot(direction) / length_m;
        let depth_m = (point - from).dot(inward);
        if (0.0..1.0).contains(&along) && depth_m > 0.0 {
            // How far the wall beside this point moves for each metre that the middle tower moves.
            let leverage = (2.0 * along.min(1.0 - along)).max(MIN_LEVERAGE);
            bend_m = bend_m.min((depth_m - INNER_MARGIN_M).max(0.0) / leverage);
        }
    }

    let middle = from.midpoint(to) + inward * bend_m;
    add_side(from, middle, inside, ring);
    add_side(middle, to, inside, ring);
}

fn has_room(draft: &TownDraft, at_m: Vec2) -> bool {
    if let Some(jetty) = &draft.plan.jetty
        && polyline::distance_to(&jetty.points, at_m) < JETTY_CLEARANCE_M
    {
        return false;
    }
    let mut streets = draft.segments_near(at_m, STREET_SEARCH_M);
    draft.is_buildable(at_m, MAX_SLOPE)
        && !streets.any(|near| near.distance_m() < near.segment.half_width_m + STREET_CLEARANCE_M)
}

/// Cuts gaps in walls wherever `may_stand` is false, and returns the stretches that remain.
pub fn cut(walls: &[Vec<Vec2>], may_stand: impl Fn(Vec2) -> bool) -> Vec<Vec<Vec2>> {
    let mut stretches = Vec::new();
    for wall in walls {
        let mut points = polyline::subdivided(wall, STEP_M);
        let Some(first_gap) = points.iter().position(|&at_m| !may_stand(at_m)) else {
            stretches.push(wall.clone());
            continue;
        };

        // A ring is made to start in a gap, so that no stretch is split where the ring closes.
        if wall.first() == wall.last() {
            points.pop();
            points.rotate_left(first_gap);
        }
        for run in points.split(|&at_m| !may_stand(at_m)) {
            if run.len() as f32 * STEP_M > MIN_STRETCH_M {
                stretches.push(towers_along(run, wall));
            }
        }
    }
    stretches
}

/// Returns the towers of a stretch of wall: its two ends, and the old towers on it that are not too
/// near an end.
fn towers_along(run: &[Vec2], old_towers: &[Vec2]) -> Vec<Vec2> {
    let first = run[0];
    let last = run[run.len() - 1];

    let mut towers = vec![first];
    for point in run {
        let from_end_m = point.distance(first).min(point.distance(last));
        if from_end_m > MIN_STRETCH_M && old_towers.contains(point) {
            towers.push(*point);
        }
    }
    towers.push(last);
    towers
}
