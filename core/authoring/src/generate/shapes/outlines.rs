//! Measures and smooths closed outlines.

use super::lines::simplified;
use glam::Vec2;
use std::f32::consts::TAU;
use worldloom_runtime::geometry::{OrientedRect, polyline};

/// Returns an outline's area, which is negative if it runs clockwise.
pub fn outline_area_m2(outline: &[Vec2]) -> f32 {
    let fan = outline
        .array_windows()
        .map(|&[from, to]| (from - outline[0]).perp_dot(to - outline[0]));
    fan.sum::<f32>() / 2.0
}

/// Returns an outline as a line that ends where it starts.
pub fn closed(outline: &[Vec2]) -> Vec<Vec2> {
    outline.iter().chain(outline.first()).copied().collect()
}

pub fn circle(centre_m: Vec2, radius_m: f32, corners: usize) -> Vec<Vec2> {
    let corner =
        |index| centre_m + Vec2::from_angle(index as f32 / corners as f32 * TAU) * radius_m;
    (0..corners).map(corner).collect()
}

pub fn simplified_outline(outline: &[Vec2], tolerance_m: f32) -> Vec<Vec2> {
    let mut corners = simplified(&closed(outline), tolerance_m);
    corners.pop();
    corners
}

/// Rounds an outline's corners, over a few times `step_m`.
pub fn smoothed_outline(outline: &[Vec2], step_m: f32, passes: usize) -> Vec<Vec2> {
    let mut points = polyline::subdivided(&closed(outline), step_m);
    polyline::relax(&mut points, passes);
    points.pop();
    points
}

/// Returns a small rectangle round an outline, which lies along one of its sides. It faces along
/// its own longer side.
pub fn smallest_rect(outline: &[Vec2]) -> Option<OrientedRect> {
    let sides = closed(outline);
    let rects = sides.array_windows().filter_map(|&[from, to]| {
        OrientedRect::around(outline.iter().copied(), (to - from).try_normalize()?)
    });
    let rect = rects.min_by(|a, b| {
        a.size
            .element_product()
            .total_cmp(&b.size.element_product())
    })?;
    if rect.size.y >= rect.size.x {
        return Some(rect);
    }
    OrientedRect::around(outline.iter().copied(), rect.right())
}

/// Returns the widest stretch of a row that lies inside an outline, as its least and greatest X.
fn widest_span(outline: &[Vec2], y: f32) -> Option<[f32; 2]> {
    let mut crossings = Vec::from_iter(polyline::row_crossings(outline, y));
    crossings.sort_by(f32::total_cmp);
    let spans = crossings.as_chunks::<2>().0.iter().copied();
    spans.max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))
}

/// Returns a point well inside an outline, even a concave one.
pub fn inner_point(outline: &[Vec2]) -> Vec2 {
    const ROWS: [f32; 7] = [0.5, 0.4, 0.6, 0.28, 0.72, 0.15, 0.85];
    let min = outline.iter().copied().fold(Vec2::MAX, Vec2::min);
    let max = outline.iter().copied().fold(Vec2::MIN, Vec2::max);
    let sides = closed(outline);

    let mut best = outline.first().copied().unwrap_or_default();
    let mut best_depth_m = 0.0;
    for row in ROWS {
        let y = min.lerp(max, row).y;
        if let Some([left, right]) = widest_span(outline, y) {
            let point = Vec2::new(left.midpoint(right), y);
            let depth_m = polyline::distance_to(&sides, point);
            if depth_m > best_depth_m {
                (best, best_depth_m) = (point, depth_m);
            }
        }
    }
    best
}

/// Returns about the largest rectangle with this facing that lies inside an outline. With `front`,
/// the rectangle's own front passes through that point.
pub fn inner_rect(outline: &[Vec2], facing: Vec2, front: Option<Vec2>) -> Option<OrientedRect> {
    const ROWS: usize = 16;
    /// The first and the last row lie this far inside, since a row along a side meets nothing.
    const MARGIN_M: f32 = 0.03;

    let bounds = OrientedRect::around(outline.iter().copied(), facing)?;
    let to_local = |at_m: Vec2| {
        Vec2::new(
            (at_m - bounds.centre).dot(bounds.right()),
            (at_m - bounds.centre).dot(facing),
        )
    };
    let local = Vec::from_iter(outline.iter().copied().map(to_local));
    let front_y = front.map_or(bounds.size.y / 2.0, |at_m| to_local(at_m).y) - MARGIN_M;
    let back_y = MARGIN_M - bounds.size.y / 2.0;
    let row_y = |row: usize| front_y + (back_y - front_y) * row as f32 / ROWS as f32;
    let spans = Vec::from_iter((0..=ROWS).map(|row| widest_span(&local, row_y(row))));

    let mut best: Option<OrientedRect> = None;
    let first_rows = if front.is_some() { 0..1 } else { 0..ROWS };
    for first in first_rows {
        let (mut left, mut right) = (f32::MIN, f32::MAX);
        for (last, span) in spans.iter().enumerate().skip(first) {
            let Some(span) = span else { break };
            left = left.max(span[0]);
            right = right.min(span[1]);
            let size = Vec2::new(right - left, row_y(first) - row_y(last));
            if size.min_element() > 0.0
                && best.is_none_or(|best| size.element_product() > best.size.element_product())
            {
                let middle = Vec2::new(left.midpoint(right), row_y(first).midpoint(row_y(last)));
                best = Some(OrientedRect {
                    centre: bounds.point(middle),
                    facing,
                    size,
                });
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_l_has_its_point_and_its_rectangle_inside() {
        let corners = [
            [0.0, 0.0],
            [16.0, 0.0],
            [16.0, 4.0],
            [6.0, 4.0],
            [6.0, 32.0],
            [0.0, 32.0],
        ];
        let outline = corners.map(Vec2::from);
        assert_eq!(outline_area_m2(&outline), 232.0);
        assert!(polyline::encloses(&outline, inner_point(&outline)));

        let rect = inner_rect(&outline, Vec2::Y, None).unwrap();
        assert!(rect.size.abs_diff_eq(Vec2::new(6.0, 32.0), 0.1), "{rect:?}");
    }
}
