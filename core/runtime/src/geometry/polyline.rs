//! Lines of points on the map.

use glam::Vec2;

#[inline]
pub fn length(points: &[Vec2]) -> f32 {
    points
        .windows(2)
        .map(|pair| pair[0].distance(pair[1]))
        .sum()
}

/// The point at a distance along the line, and the direction there. `None` past either end.
#[inline]
pub fn point_along(points: &[Vec2], mut distance: f32) -> Option<(Vec2, Vec2)> {
    for pair in points.windows(2) {
        let (direction, length) = (pair[1] - pair[0]).normalize_and_length();
        if (0.0..=length).contains(&distance) {
            return Some((pair[0] + direction * distance, direction));
        }
        distance -= length;
    }
    None
}

#[inline]
pub fn nearest_on_segment(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    let run = to - from;
    from + run * ((point - from).dot(run) / run.length_squared().max(1e-12)).clamp(0.0, 1.0)
}

/// The line's nearest point to a place. `None` if it has no segment.
#[inline]
pub fn nearest(points: &[Vec2], point: Vec2) -> Option<Vec2> {
    let nearest = points
        .windows(2)
        .map(|pair| nearest_on_segment(pair[0], pair[1], point));
    nearest.min_by(|a, b| {
        a.distance_squared(point)
            .total_cmp(&b.distance_squared(point))
    })
}

/// The part of a line between two distances along it. Points that would crowd its ends are left out.
pub fn between(points: &[Vec2], from: f32, to: f32) -> Vec<Vec2> {
    let at = |distance: f32| {
        point_along(points, distance)
            .map(|(point, _)| point)
            .filter(|_| distance < length(points))
            .or(points.last().copied())
    };
    let distances = points.windows(2).scan(0.0, |sum, pair| {
        *sum += pair[0].distance(pair[1]);
        Some((*sum, pair[1]))
    });
    let inner = distances
        .filter(|(distance, _)| (from + 1.0..to - 1.0).contains(distance))
        .map(|(_, point)| point);
    at(from).into_iter().chain(inner).chain(at(to)).collect()
}

/// Cuts each segment evenly, so that none is longer than `longest`.
pub fn subdivided(points: &[Vec2], longest: f32) -> Vec<Vec2> {
    let cut = |pair: &[Vec2]| {
        let (from, to) = (pair[0], pair[1]);
        let steps = (from.distance(to) / longest).ceil();
        (0..steps as usize).map(move |step| from.lerp(to, step as f32 / steps))
    };
    points
        .windows(2)
        .flat_map(cut)
        .chain(points.last().copied())
        .collect()
}

/// Chaikin's corner cutting, once. The ends stay put.
pub fn rounded(points: &[Vec2]) -> Vec<Vec2> {
    let cut = |bend: &[Vec2]| [bend[1].lerp(bend[0], 0.25), bend[1].lerp(bend[2], 0.25)];
    points
        .first()
        .copied()
        .into_iter()
        .chain(points.windows(3).flat_map(cut))
        .chain(points.last().copied())
        .collect()
}

#[inline]
pub fn distance_to(points: &[Vec2], point: Vec2) -> f32 {
    points
        .windows(2)
        .map(|pair| nearest_on_segment(pair[0], pair[1], point).distance(point))
        .fold(f32::MAX, f32::min)
}

/// Averages each point with its neighbours, `passes` times. The ends of an open line stay put.
pub fn relax(points: &mut [Vec2], passes: usize) {
    let count = points.len();
    if count < 3 {
        return;
    }
    let closed = points[0] == points[count - 1];
    for _ in 0..passes {
        let seam = (points[count - 2] + points[0] * 2.0 + points[1]) / 4.0;
        let mut before = points[0];
        for i in 1..count - 1 {
            let relaxed = (before + points[i] * 2.0 + points[i + 1]) / 4.0;
            before = std::mem::replace(&mut points[i], relaxed);
        }
        if closed {
            (points[0], points[count - 1]) = (seam, seam);
        }
    }
}
