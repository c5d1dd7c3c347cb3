//! A smooth curve through points on the map: a cubic Hermite spline whose tangents are kept short,
//! so that it never loops or swings far from the straight line between two points.

use glam::Vec2;

/// A curve strays from its polyline by at most a quarter of its longest tangent. An outline may
/// stray farther, since few points must make it round.
const MAX_LINE_TANGENT_M: f32 = 200.0;
const MAX_OUTLINE_TANGENT_M: f32 = 800.0;

/// A point on a spline.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SplinePoint {
    pub at_m: Vec2,
    /// The index of the last given point that the curve passed, plus the fraction of the way to the
    /// next.
    pub along: f32,
}

/// Samples the curve from the first point to the last, about `step_m` apart.
pub fn open(points: &[Vec2], step_m: f32) -> Vec<SplinePoint> {
    let (Some(&first), Some(&last)) = (points.first(), points.last()) else {
        return Vec::new();
    };
    let mut curve = sample(
        &[&[first], points, &[last]].concat(),
        step_m,
        MAX_LINE_TANGENT_M,
    );
    curve.push(SplinePoint {
        at_m: last,
        along: (points.len() - 1) as f32,
    });
    curve
}

/// Samples the loop through the points. The result ends where it starts.
pub fn closed(points: &[Vec2], step_m: f32) -> Vec<Vec2> {
    let [first, second, .., last] = *points else {
        return points.to_vec();
    };
    let curve = sample(
        &[&[last], points, &[first, second]].concat(),
        step_m,
        MAX_OUTLINE_TANGENT_M,
    );
    let positions = curve.iter().map(|point| point.at_m);
    positions.chain([first]).collect()
}

/// Samples every span between the second point and the last but one, without its end.
fn sample(padded: &[Vec2], step_m: f32, max_tangent_m: f32) -> Vec<SplinePoint> {
    let mut curve = Vec::new();
    for (index, &[before, from, to, after]) in padded.array_windows().enumerate() {
        let length_m = from.distance(to);
        let tangent_m = length_m.min(max_tangent_m);
        let leaving = bisector(before, from, to) * tangent_m;
        let arriving = bisector(from, to, after) * tangent_m;

        let controls = [from, from + leaving / 3.0, to - arriving / 3.0, to];

        // With short tangents, the middle of a span is passed one and a half times as fast.
        let steps = (1.5 * length_m / step_m).ceil() as usize;
        for step in 0..steps {
            let t = step as f32 / steps as f32;
            curve.push(SplinePoint {
                at_m: bezier(controls, t),
                along: index as f32 + t,
            });
        }
    }
    curve
}

/// Returns the direction halfway between those that arrive at a corner and leave it.
fn bisector(before: Vec2, corner: Vec2, after: Vec2) -> Vec2 {
    ((corner - before).normalize_or_zero() + (after - corner).normalize_or_zero())
        .normalize_or_zero()
}

fn bezier([a, b, c, d]: [Vec2; 4], t: f32) -> Vec2 {
    let [ab, bc, cd] = [a.lerp(b, t), b.lerp(c, t), c.lerp(d, t)];
    ab.lerp(bc, t).lerp(bc.lerp(cd, t), t)
}
