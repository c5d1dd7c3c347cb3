//! The ground that a line of some width covers.

use super::lines::mitre;
use glam::Vec2;

/// A round end is drawn with this many sides.
const CAP_SIDES: u8 = 4;

/// Whether each end of a stroke is round. If not, it is cut square.
#[derive(Clone, Copy)]
pub struct Caps {
    pub start: bool,
    pub end: bool,
}

impl Caps {
    pub const ROUND: Self = Self {
        start: true,
        end: true,
    };
    pub const SQUARE: Self = Self {
        start: false,
        end: false,
    };
}

/// Returns convex outlines whose union is the stroke: one for each segment, bend and round end.
pub fn stroke(line: &[Vec2], half_width_m: f32, caps: Caps) -> Vec<Vec<Vec2>> {
    let mut points = line.to_vec();
    points.dedup();
    let side = |from: Vec2, to: Vec2| (to - from).normalize_or_zero().perp() * half_width_m;

    // Each piece has the line's own points as corners, so that rounding opens no crack between two.
    let mut pieces = Vec::new();
    for &[from, to] in points.array_windows() {
        let side = side(from, to);
        pieces.push(vec![
            from,
            from - side,
            to - side,
            to,
            to + side,
            from + side,
        ]);
    }
    for &[before, corner, after] in points.array_windows() {
        let outside = -(corner - before).perp_dot(after - corner).signum();
        let [into, out_of] = [corner - before, after - corner].map(Vec2::normalize_or_zero);
        let tip = corner + mitre(into, out_of) * half_width_m * outside;
        pieces.push(vec![
            corner,
            corner + side(before, corner) * outside,
            tip,
            corner + side(corner, after) * outside,
        ]);
    }
    if let [first, second, ..] = points[..]
        && caps.start
    {
        pieces.push(cap(first, side(first, second)));
    }
    if let [.., before, last] = points[..]
        && caps.end
    {
        pieces.push(cap(last, -side(before, last)));
    }
    pieces
}

/// Returns the half disc that runs anticlockwise from one side of an end to the other.
fn cap(end: Vec2, side: Vec2) -> Vec<Vec2> {
    let mut corners = vec![end, end + side];
    for step in 1..CAP_SIDES {
        let turn = Vec2::from_angle(std::f32::consts::PI * f32::from(step) / f32::from(CAP_SIDES));
        corners.push(end + turn.rotate(side));
    }
    corners.push(end - side);
    corners
}
