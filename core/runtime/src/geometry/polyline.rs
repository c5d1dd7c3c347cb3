//! Polylines on the map: measuring, searching, cutting and smoothing them.

use glam::Vec2;

/// Keeps a segment of no length from causing a division by zero.
const MIN_LENGTH_SQUARED: f32 = 1e-12;
/// When a line is cut, points nearer than this to a new end are left out.
const END_CLEARANCE_M: f32 = 1.0;

/// A point on a line, with the line's direction there.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LinePoint {
    pub position: Vec2,
    /// A unit vector.
    pub direction: Vec2,
}

#[inline]
pub fn length(points: &[Vec2]) -> f32 {
    points
        .windows(2)
        .map(|pair| pair[0].distance(pair[1]))
        .sum()
}

/// Returns the point at a distance along the line, or `None` if the distance is beyond either end.
#[inline]
pub fn at_distance(points: &[Vec2], mut distance: f32) -> Option<LinePoint> {
    for pair in points.windows(2) {
        let (direction, length) = (pair[1] - pair[0]).normalize_and_length();
        if (0.0..=length).contains(&distance) {
            let position = pair[0] + direction * distance;
            return Some(LinePoint {
                position,
                direction,
            });
        }
        distance -= length;
    }
    None
}

/// Returns the point of a segment that is nearest to `point`.
#[inline]
pub fn nearest_on_segment(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    let run = to - from;
    let fraction = (point - from).dot(run) / run.length_squared().max(MIN_LENGTH_SQUARED);
    from + run * fraction.clamp(0.0, 1.0)
}

/// Returns the point of the line that is nearest to `point`, or `None` if the line has no segment.
#[inline]
pub fn nearest(points: &[Vec2], point: Vec2) -> Option<Vec2> {
    points
        .windows(2)
        .map(|pair| nearest_on_segment(pair[0], pair[1], point))
        .min_by(|a, b| {
            a.distance_squared(point)
                .total_cmp(&b.distance_squared(point))
        })
}

/// Returns the distance from `point` to the line, or `f32::MAX` if the line has no segment.
#[inline]
pub fn distance_to(points: &[Vec2], point: Vec2) -> f32 {
    points
        .windows(2)
        .map(|pair| nearest_on_segment(pair[0], pair[1], point).distance(point))
        .fold(f32::MAX, f32::min)
}

/// Returns the part of a line between two distances along it.
pub fn between(points: &[Vec2], from: f32, to: f32) -> Vec<Vec2> {
    let Some(&last) = points.last() else {
        return Vec::new();
    };
    let whole_length = length(points);
    let cut_at = |distance: f32| match at_distance(points, distance) {
        Some(point) if distance < whole_length => point.position,
        _ => last,
    };

    let interior = from + END_CLEARANCE_M..to - END_CLEARANCE_M;
    let mut part = vec![cut_at(from)];
    let mut distance = 0.0;
    for pair in points.windows(2) {
        distance += pair[0].distance(pair[1]);
        if interior.contains(&distance) {
            part.push(pair[1]);
        }
    }
    part.push(cut_at(to));
    part
}

/// Divides each segment evenly, so that none is longer than `max_length`.
pub fn subdivided(points: &[Vec2], max_length: f32) -> Vec<Vec2> {
    let mut divided = Vec::new();
    for &[from, to] in points.array_windows() {
        let steps = (from.distance(to) / max_length).ceil();
        for step in 0..steps as usize {
            divided.push(from.lerp(to, step as f32 / steps));
        }
    }
    if let Some(&last) = points.last() {
        divided.push(last);
    }
    divided
}

/// Applies one pass of Chaikin's corner cutting. The ends do not move.
pub fn rounded(points: &[Vec2]) -> Vec<Vec2> {
    let Some(&first) = points.first() else {
        return Vec::new();
    };

    let mut rounded = Vec::with_capacity(2 * points.len());
    rounded.push(first);
    for &[before, corner, after] in points.array_windows() {
        rounded.push(corner.lerp(before, 0.25));
        rounded.push(corner.lerp(after, 0.25));
    }
    rounded.push(points[points.len() - 1]);
    rounded
}

/// Averages each point with its neighbours, `passes` times. The ends of an open line do not move.
pub fn relax(points: &mut [Vec2], passes: usize) {
    if points.len() < 3 {
        return;
    }
    let last = points.len() - 1;
    let is_closed = points[0] == points[last];
    let average = |before: Vec2, point: Vec2, after: Vec2| (before + point * 2.0 + after) / 4.0;

    for _ in 0..passes {
        let seam = average(points[last - 1], points[0], points[1]);
        let mut before = points[0];
        for index in 1..last {
            let point = points[index];
            points[index] = average(before, point, points[index + 1]);
            before = point;
        }
        if is_closed {
            points[0] = seam;
            points[last] = seam;
        }
    }
}

/// Returns whether a point lies inside an outline, whose last corner joins its first.
pub fn encloses(outline: &[Vec2], point: Vec2) -> bool {
    let crossings = row_crossings(outline, point.y);
    crossings.filter(|&x| x > point.x).count() % 2 == 1
}

/// Returns the X of each place where an outline crosses a row, in no order.
pub fn row_crossings(outline: &[Vec2], y: f32) -> impl Iterator<Item = f32> {
    let next_corners = outline.iter().cycle().skip(1);
    let sides = outline.iter().zip(next_corners);
    sides
        .filter(move |(from, to)| (from.y > y) != (to.y > y))
        .map(move |(from, to)| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y))
}

/// Returns a point at which a line crosses or touches itself. The ends of a closed line do not
/// count.
pub fn self_crossing(points: &[Vec2]) -> Option<Vec2> {
    let segments = Vec::from_iter(points.array_windows::<2>());
    let is_closed = points.first() == points.last();

    for (index, &first) in segments.iter().enumerate() {
        let end = segments.len() - usize::from(is_closed && index == 0);
        for &second in segments.get(index + 2..end).unwrap_or_default() {
            if let Some(point) = intersection(*first, *second) {
                return Some(point);
            }
        }
    }
    None
}

fn intersection([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Option<Vec2> {
    // Parallel segments divide by zero, and so fail both tests.
    let denominator = (b - a).perp_dot(d - c);
    let along_first = (c - a).perp_dot(d - c) / denominator;
    let along_second = (c - a).perp_dot(b - a) / denominator;

    let meets = (0.0..=1.0).contains(&along_first) && (0.0..=1.0).contains(&along_second);
    meets.then(|| a.lerp(b, along_first))
}
