//! Smooths a road that was routed on a grid, and keeps it outside each town's rim, the circle that
//! encloses the town.

use super::stop::RoadStop;
use crate::generate::ways::merge_close_points;
use glam::Vec2;
use worldloom_runtime::geometry::polyline;

/// A road leaves a town radially for this fraction of its first segment, up to the maximum length.
const STRAIGHT_EXIT_FRACTION: f32 = 0.6;
const MAX_STRAIGHT_EXIT_M: f32 = 20.0;
/// A line whose points are still farther apart than this is rounded a second time.
const MAX_MEAN_SEGMENT_M: f32 = 12.0;
/// How far inside a town's rim a road may pass.
const RIM_TOLERANCE_M: f32 = 0.5;
/// The length of a segment where a road detours along a rim.
const RIM_SEGMENT_M: f32 = 6.0;
const MIN_SEGMENT_M: f32 = 0.1;

/// Returns a smooth line with the same ends as `corners`. `stops` are the towns to keep out of.
pub fn smoothed(mut corners: Vec<Vec2>, stops: &[RoadStop]) -> Vec<Vec2> {
    // Once for each end.
    for _ in 0..2 {
        start_straight(&mut corners, stops);
        corners.reverse();
    }

    let inner = 1..corners.len() - 1;
    polyline::relax(&mut corners[inner], 1);
    let mut points = polyline::rounded(&corners);
    if polyline::length(&points) > MAX_MEAN_SEGMENT_M * points.len() as f32 {
        points = polyline::rounded(&points);
    }

    // Smoothing, and a coarse routing grid, may both cut across a town.
    let mut length_m = polyline::length(&points);
    for stop in stops {
        let is_in_reach = points[0].distance(stop.centre_m) < length_m + stop.rim_m;
        // The track of a site that stands within a rim must cross it.
        let ends = [points[0], points[points.len() - 1]];
        let ends_inside = ends.iter().any(|&end| intrudes(&[end, end], stop));
        if is_in_reach && !ends_inside && points.windows(2).any(|segment| intrudes(segment, stop)) {
            points = detoured(&points, stop);
            length_m = polyline::length(&points);
        }
    }
    merge_close_points(&mut points, MIN_SEGMENT_M);
    points
}

/// If a line starts at a town's exit, makes it leave as the main street does, straight out.
fn start_straight(corners: &mut Vec<Vec2>, stops: &[RoadStop]) {
    let start = corners[0];
    if let Some(stop) = stops.iter().find(|stop| stop.exits.contains(&start)) {
        let outward = (start - stop.centre_m).normalize();
        let straight_m = STRAIGHT_EXIT_FRACTION * start.distance(corners[1]);
        corners.insert(1, start + outward * straight_m.min(MAX_STRAIGHT_EXIT_M));
    }
}

fn intrudes(segment: &[Vec2], stop: &RoadStop) -> bool {
    polyline::distance_to(segment, stop.centre_m) < stop.rim_m - RIM_TOLERANCE_M
}

/// Pushes each segment that enters a town out onto the town's rim.
fn detoured(points: &[Vec2], stop: &RoadStop) -> Vec<Vec2> {
    let mut outside = vec![points[0]];
    for segment in points.windows(2) {
        if !intrudes(segment, stop) {
            outside.push(segment[1]);
            continue;
        }
        let finer = polyline::subdivided(segment, RIM_SEGMENT_M);
        for at_m in finer.into_iter().skip(1) {
            outside.push(stop.centre_m + (at_m - stop.centre_m).clamp_length_min(stop.rim_m));
        }
    }
    outside
}
