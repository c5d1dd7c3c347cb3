//! Finds a block's frontages: the stretches of its edge that houses may face, from corner to
//! corner.

use super::Surroundings;
use crate::generate::shapes::closed;
use crate::project::StreetRole;
use glam::Vec2;
use worldloom_runtime::geometry::polyline;

/// An edge lies on a street if the paving is this near, beyond the setback, and this nearly
/// parallel.
const PROBE_M: f32 = 0.4;
const PARALLEL_COSINE: f32 = 0.8;
/// A frontage ends where the edge turns by more than about 35 degrees.
const CORNER_COSINE: f32 = 0.82;
/// A square counts as a street of this width, so that its houses take the corners.
const SQUARE_WIDTH_M: f32 = 100.0;
/// The inward direction at a point is taken over this distance to either side.
const SMOOTHING_M: f32 = 3.0;

pub struct Frontage {
    /// The block lies to the side that `perp()` points to.
    pub points: Vec<Vec2>,
    pub length_m: f32,
    /// Of the widest street that it lies on.
    pub street_width_m: f32,
    /// Whether it starts, and whether it ends, at an outer corner of the block.
    pub has_corner: [bool; 2],
}

impl Frontage {
    pub fn is_on_a_square(&self) -> bool {
        self.street_width_m == SQUARE_WIDTH_M
    }

    /// Returns the point at a distance along it, which is clamped to its length.
    pub fn point_at(&self, along_m: f32) -> Vec2 {
        let point = polyline::at_distance(&self.points, along_m.max(0.0));
        point.map_or(self.points[self.points.len() - 1], |point| point.position)
    }

    pub fn inward_at(&self, along_m: f32) -> Vec2 {
        (self.point_at(along_m + SMOOTHING_M) - self.point_at(along_m - SMOOTHING_M))
            .normalize_or(Vec2::X)
            .perp()
    }

    /// Returns the straight line between two distances along it, moved in until it is off the
    /// street.
    pub fn chord(&self, from_m: f32, to_m: f32) -> [Vec2; 2] {
        let ends = [from_m, to_m].map(|along_m| self.point_at(along_m));
        let inward = (ends[1] - ends[0]).normalize_or(Vec2::X).perp();
        let mut bulge_m: f32 = 0.0;
        let mut along_m = 0.0;
        for &[before, corner] in self.points.array_windows() {
            along_m += before.distance(corner);
            if (from_m..to_m).contains(&along_m) {
                bulge_m = bulge_m.max((corner - ends[0]).dot(inward));
            }
        }
        ends.map(|end| end + inward * bulge_m)
    }
}

/// Returns the width of the street that an edge of a block lies on, if houses may face it.
pub fn street_width_m([from, to]: [Vec2; 2], town: &Surroundings<'_>) -> Option<f32> {
    let direction = (to - from).try_normalize()?;
    let probe = from.midpoint(to) - direction.perp() * (town.setback_m + PROBE_M);
    if town
        .plan
        .squares
        .iter()
        .any(|square| polyline::encloses(square, probe))
    {
        return Some(SQUARE_WIDTH_M);
    }
    let faced = town.index.near(probe, 0.0).filter(|segment| {
        let cosine = segment.direction().dot(direction);
        match town.role_of(segment.way) {
            StreetRole::Passage => false,
            // The block on a quay's landward side runs the same way as the quay.
            StreetRole::Quay => cosine > PARALLEL_COSINE,
            _ => cosine.abs() > PARALLEL_COSINE,
        }
    });
    faced
        .map(|segment| 2.0 * segment.half_width_m)
        .reduce(f32::max)
}

/// Returns the frontages of one ring of a block.
pub fn all_of(ring: &[Vec2], town: &Surroundings<'_>) -> Vec<Frontage> {
    let edges = Vec::from_iter(closed(ring).array_windows::<2>().copied());
    let widths_m = Vec::from_iter(edges.iter().map(|&edge| street_width_m(edge, town)));
    let count = edges.len();
    let direction =
        |edge: usize| (edges[edge % count][1] - edges[edge % count][0]).normalize_or_zero();
    let turns_into = |edge: usize| direction(edge + count - 1).dot(direction(edge)) < CORNER_COSINE;
    let has_outer_corner = |edge: usize| {
        turns_into(edge) && direction(edge + count - 1).perp_dot(direction(edge)) > 0.0
    };
    let starts_one =
        |edge: usize| turns_into(edge) || widths_m[(edge + count - 1) % count].is_none();

    let first = (0..count).find(|&edge| starts_one(edge)).unwrap_or(0);
    let mut frontages: Vec<Frontage> = Vec::new();
    for edge in first..first + count {
        let Some(width_m) = widths_m[edge % count] else {
            continue;
        };
        let [from, to] = edges[edge % count];
        if starts_one(edge) || frontages.is_empty() {
            frontages.push(Frontage {
                points: vec![from],
                length_m: 0.0,
                street_width_m: 0.0,
                has_corner: [has_outer_corner(edge), false],
            });
        }
        if let Some(frontage) = frontages.last_mut() {
            frontage.points.push(to);
            frontage.length_m += from.distance(to);
            frontage.street_width_m = frontage.street_width_m.max(width_m);
            frontage.has_corner[1] = has_outer_corner(edge + 1);
        }
    }
    frontages
}
