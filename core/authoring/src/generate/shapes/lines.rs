//! Measures, cuts and simplifies open lines.

use glam::Vec2;
use worldloom_runtime::geometry::polyline::{self, nearest_on_segment};

/// A mitre moves a corner by at most this many times the offset.
pub(super) const MAX_MITRE: f32 = 2.0;

/// Returns how far along the first segment, from 0 to 1, it crosses the second.
pub fn crossing([from, to]: [Vec2; 2], [start, end]: [Vec2; 2]) -> Option<f32> {
    // Parallel segments divide by zero, and so fail both tests.
    let denominator = (to - from).perp_dot(end - start);
    let along_first = (start - from).perp_dot(end - start) / denominator;
    let along_second = (start - from).perp_dot(to - from) / denominator;
    ((0.0..=1.0).contains(&along_first) && (0.0..=1.0).contains(&along_second))
        .then_some(along_first)
}

pub fn segment_distance(first: [Vec2; 2], second: [Vec2; 2]) -> f32 {
    if crossing(first, second).is_some() {
        return 0.0;
    }
    let from_ends = |ends: [Vec2; 2], other: [Vec2; 2]| {
        polyline::distance_to(&other, ends[0]).min(polyline::distance_to(&other, ends[1]))
    };
    from_ends(first, second).min(from_ends(second, first))
}

/// Returns how far along a line its nearest point to a position lies.
pub fn distance_along(line: &[Vec2], at_m: Vec2) -> f32 {
    let (mut nearest_m, mut best_along_m, mut start_m) = (f32::MAX, 0.0, 0.0);
    for &[from, to] in line.array_windows() {
        let foot = nearest_on_segment(from, to, at_m);
        if foot.distance(at_m) < nearest_m {
            nearest_m = foot.distance(at_m);
            best_along_m = start_m + from.distance(foot);
        }
        start_m += from.distance(to);
    }
    best_along_m
}

/// Returns the offset of a corner for each metre that its two sides move towards `perp()`.
pub(super) fn mitre(before: Vec2, after: Vec2) -> Vec2 {
    const MIN_DIVISOR: f32 = 1e-3;
    ((before + after).perp() / (1.0 + before.dot(after)).max(MIN_DIVISOR))
        .clamp_length_max(MAX_MITRE)
}

/// Moves a line sideways, towards `perp()` of its direction.
pub fn offset_line(line: &[Vec2], distance_m: f32) -> Vec<Vec2> {
    let direction = |segment: usize| (line[segment + 1] - line[segment]).normalize_or_zero();
    let mut moved = Vec::new();
    for (index, &point) in line.iter().enumerate() {
        let before = direction(index.saturating_sub(1));
        let after = direction(index.min(line.len() - 2));
        moved.push(point + mitre(before, after) * distance_m);
    }
    moved
}

/// Returns the stretches of a line on which a test passes. It is tried every `step_m`.
pub fn runs_where(line: &[Vec2], step_m: f32, is_kept: impl Fn(Vec2) -> bool) -> Vec<Vec<Vec2>> {
    let fine = polyline::subdivided(line, step_m);
    let mut runs = Vec::new();
    for run in fine.split(|&at_m| !is_kept(at_m)) {
        if let [first, inner @ .., last] = run {
            let own_corners = inner.iter().filter(|point| line.contains(point));
            runs.push(
                [first]
                    .into_iter()
                    .chain(own_corners)
                    .chain([last])
                    .copied()
                    .collect(),
            );
        }
    }
    runs
}

/// Drops the points that a line can do without, by Douglas and Peucker's method.
pub fn simplified(line: &[Vec2], tolerance_m: f32) -> Vec<Vec2> {
    let [first, inner @ .., last] = line else {
        return line.to_vec();
    };
    let deviations = inner
        .iter()
        .map(|&point| polyline::distance_to(&[*first, *last], point));
    match deviations.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((index, deviation_m)) if deviation_m > tolerance_m => {
            let mut kept = simplified(&line[..=index + 1], tolerance_m);
            kept.pop();
            kept.extend(simplified(&line[index + 1..], tolerance_m));
            kept
        }
        _ => vec![*first, *last],
    }
}

/// Returns the stretches of a line that lie in a circle, however far off the rest runs.
pub fn within_circle(line: &[Vec2], centre_m: Vec2, radius_m: f32) -> Vec<Vec<Vec2>> {
    let mut runs: Vec<Vec<Vec2>> = Vec::new();
    for &[from, to] in line.array_windows() {
        let (direction, length_m) = (to - from).normalize_and_length();
        let nearest_m = direction.dot(centre_m - from);
        let aside_m = direction.perp_dot(centre_m - from);
        let half_chord_m = (radius_m * radius_m - aside_m * aside_m).max(0.0).sqrt();
        let (enters_m, leaves_m) = (nearest_m - half_chord_m, nearest_m + half_chord_m);
        if enters_m.max(0.0) >= leaves_m.min(length_m) {
            continue;
        }
        let start = if enters_m > 0.0 {
            from + direction * enters_m
        } else {
            from
        };
        let end = if leaves_m < length_m {
            from + direction * leaves_m
        } else {
            to
        };
        match runs.last_mut() {
            Some(run) if run.last() == Some(&start) => run.push(end),
            _ => runs.push(vec![start, end]),
        }
    }
    runs
}
