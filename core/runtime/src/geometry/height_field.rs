//! The ground's heights in world metres: sampling, slopes, draping lines and casting rays.

use super::{CellPoint, Grid, lerp};
use glam::{USizeVec2, Vec2, Vec3, Vec3Swizzles};

/// The limits on the number of steps at which a draped segment is compared with the ground.
const MIN_DRAPE_CHECKS: f32 = 4.0;
const MAX_DRAPE_CHECKS: f32 = 64.0;

/// A ray advances by this fraction of its height above the ground at each step.
const RAY_STEP_FRACTION: f32 = 0.3;
const MAX_RAY_STEPS: f32 = 20_000.0;
/// How many times the step on which a ray went underground is halved.
const RAY_BISECTIONS: usize = 16;

/// Heights in metres over a rectangle whose north-west sample is the origin.
#[derive(Debug, Clone, PartialEq)]
pub struct HeightField {
    pub heights_m: Grid<f32>,
    /// The distance from the first sample to the last: west to east, and north to south.
    pub size_m: Vec2,
}

impl HeightField {
    /// Returns the distance between neighbouring samples, along each axis.
    #[inline]
    pub fn cell_m(&self) -> Vec2 {
        self.size_m / self.heights_m.steps()
    }

    /// Returns the size of a grid with square cells and `samples` samples along its longer side.
    pub fn grid_size(size_m: Vec2, samples: usize) -> USizeVec2 {
        let steps = size_m / size_m.max_element() * (samples - 1) as f32;
        steps.round().max(Vec2::ONE).as_usizevec2() + 1
    }

    #[inline]
    pub fn contains(&self, at_m: Vec2) -> bool {
        at_m.cmpge(Vec2::ZERO).all() && at_m.cmple(self.size_m).all()
    }

    /// Returns the world position of a sample.
    #[inline]
    pub fn sample_point(&self, x: usize, z: usize) -> Vec3 {
        let at_m = self.heights_m.fraction_of(x, z) * self.size_m;
        Vec3::new(at_m.x, self.heights_m[(x, z)], at_m.y)
    }

    /// Returns the height at a position. It is interpolated on the triangles of the finest ground
    /// mesh, whose diagonals alternate from cell to cell.
    #[inline]
    pub fn height_at(&self, at_m: Vec2) -> f32 {
        self.interpolate(at_m / self.size_m * self.heights_m.steps())
    }

    /// Returns the 3D point on the ground at a map position.
    #[inline]
    pub fn point_at(&self, at_m: Vec2) -> Vec3 {
        Vec3::new(at_m.x, self.height_at(at_m), at_m.y)
    }

    /// Returns [`Self::height_at`] and [`Self::gradient`] together, which is faster for per-pixel
    /// use.
    #[inline(always)]
    pub fn height_and_gradient(&self, at_m: Vec2, reach_m: f32) -> (f32, Vec2) {
        let samples_per_m = self.heights_m.steps() / self.size_m;
        let at = at_m * samples_per_m;
        let east = Vec2::X * samples_per_m * reach_m;
        let south = Vec2::Y * samples_per_m * reach_m;

        let difference = |step: Vec2| self.interpolate(at + step) - self.interpolate(at - step);
        let gradient = Vec2::new(difference(east), difference(south)) / (2.0 * reach_m);
        (self.interpolate(at), gradient)
    }

    /// Returns the height on the triangle that holds a position, which is given in samples.
    #[inline(always)]
    fn interpolate(&self, at: Vec2) -> f32 {
        let point = self.heights_m.cell_point(at);
        let CellPoint { x, z, offset } = point;
        let corners = self.heights_m.corners(point);

        // Mirroring every other cell makes its diagonal run from a northern corner to a southern
        // one, with `u` and `v` growing along it. Indices choose, since a branch would be a guess.
        let mirrored = (x + z) % 2;
        let u = [offset.x, 1.0 - offset.x][mirrored];
        let v = offset.y;
        let is_north = usize::from(u > v);

        let start = corners[mirrored];
        let end = corners[3 - mirrored];
        let corner = corners[(2 - is_north) ^ mirrored];
        let (to_corner, from_corner) = ([v, u][is_north], [u, v][is_north]);
        start + (corner - start) * to_corner + (end - corner) * from_corner
    }

    /// Returns the slope (rise over run) towards the east and the south, by central differences
    /// `reach_m` to either side.
    #[inline]
    pub fn gradient(&self, at_m: Vec2, reach_m: f32) -> Vec2 {
        let difference = |axis: Vec2| {
            self.height_at(at_m + axis * reach_m) - self.height_at(at_m - axis * reach_m)
        };
        Vec2::new(difference(Vec2::X), difference(Vec2::Y)) / (2.0 * reach_m)
    }

    /// Returns the slope (rise over run) at a sample, by central differences of its neighbours.
    #[inline]
    pub fn sample_gradient(&self, x: usize, z: usize) -> Vec2 {
        let grid = &self.heights_m;
        let west = x.saturating_sub(1);
        let east = (x + 1).min(grid.width() - 1);
        let north = z.saturating_sub(1);
        let south = (z + 1).min(grid.depth() - 1);

        let rise = Vec2::new(
            grid[(east, z)] - grid[(west, z)],
            grid[(x, south)] - grid[(x, north)],
        );
        let run = self.cell_m() * Vec2::new((east - west) as f32, (south - north) as f32);
        rise / run
    }

    /// Returns the unit normal at a position, from the slope over a cell to either side.
    pub fn normal_at(&self, at_m: Vec2) -> Vec3 {
        let slope = self.gradient(at_m, self.cell_m().min_element());
        Vec3::new(-slope.x, 1.0, -slope.y).normalize()
    }

    /// Returns the unit normal at a sample.
    #[inline]
    pub fn sample_normal(&self, x: usize, z: usize) -> Vec3 {
        let gradient = self.sample_gradient(x, z);
        Vec3::new(-gradient.x, 1.0, -gradient.y).normalize()
    }

    /// Projects a polyline onto the ground, adding points where the ground bends.
    ///
    /// A segment longer than `min_length_m` is halved while the ground `half_width_m` to either
    /// side of it deviates from a straight line by more than `tolerance_m`.
    pub fn drape(
        &self,
        line: &[Vec2],
        half_width_m: f32,
        tolerance_m: f32,
        min_length_m: f32,
    ) -> Vec<Vec3> {
        let mut draped: Vec<Vec3> = Vec::new();
        // A stack, with the next point on top.
        let mut pending: Vec<Vec2> = line.iter().rev().copied().collect();

        while let Some(&to) = pending.last() {
            let from = draped.last().map_or(to, |point| point.xz());
            let to_side = (to - from).normalize_or_zero().perp() * half_width_m;
            let must_halve = from.distance(to) > min_length_m
                && (self.deviates_from_line(from, to, -to_side, tolerance_m)
                    || self.deviates_from_line(from, to, to_side, tolerance_m));
            if must_halve {
                pending.push(from.midpoint(to));
            } else {
                draped.push(self.point_at(to));
                pending.pop();
            }
        }
        draped
    }

    /// Returns whether the ground under a segment, moved by `offset`, deviates from a straight line
    /// by more than `tolerance_m`.
    fn deviates_from_line(&self, from: Vec2, to: Vec2, offset: Vec2, tolerance_m: f32) -> bool {
        let height_m = |fraction: f32| self.height_at(from.lerp(to, fraction) + offset);
        let start_m = height_m(0.0);
        let end_m = height_m(1.0);

        let half_cells = 2.0 * from.distance(to) / self.cell_m().x;
        let steps = half_cells.clamp(MIN_DRAPE_CHECKS, MAX_DRAPE_CHECKS) as u8;
        (1..steps).any(|step| {
            let fraction = f32::from(step) / f32::from(steps);
            (height_m(fraction) - lerp(start_m, end_m, fraction)).abs() > tolerance_m
        })
    }

    /// Returns where a ray first hits the ground, which counts as no lower than `floor_m`. Returns
    /// `None` if there is no hit within the field.
    pub fn hit(&self, from: Vec3, direction: Vec3, floor_m: f32) -> Option<Vec3> {
        let clearance_m = |distance_m: f32| {
            let point = from + direction * distance_m;
            point.y - self.height_at(point.xz()).max(floor_m)
        };
        let max_distance_m =
            from.xz().distance(self.size_m / 2.0) + self.size_m.length() + from.y.abs();
        let min_step_m = (self.cell_m().min_element() / 2.0).max(max_distance_m / MAX_RAY_STEPS);

        // March until the ray is underground.
        let mut before_m = 0.0;
        let mut after_m = 0.0;
        while clearance_m(after_m) > 0.0 {
            before_m = after_m;
            after_m += (clearance_m(after_m) * RAY_STEP_FRACTION).max(min_step_m);
            if after_m > max_distance_m {
                return None;
            }
        }

        for _ in 0..RAY_BISECTIONS {
            let middle_m = (before_m + after_m) / 2.0;
            if clearance_m(middle_m) > 0.0 {
                before_m = middle_m;
            } else {
                after_m = middle_m;
            }
        }

        let point = from + direction * after_m;
        self.contains(point.xz()).then_some(point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tilted_plane_is_sampled_and_hit_exactly() {
        let field = HeightField {
            heights_m: Grid::from_fn(5, 4, |x, z| x as f32 + 3.0 * z as f32),
            size_m: Vec2::new(40.0, 30.0),
        };
        for (x, z) in [(3.0, 8.0), (18.0, 1.0), (11.0, 2.0), (40.0, 30.0)] {
            let expected_m = 0.1 * x + 0.3 * z;
            assert!((field.height_at(Vec2::new(x, z)) - expected_m).abs() < 1e-5);
        }

        let above = Vec3::new(20.0, 100.0, 10.0);
        let hit = field.hit(above, Vec3::NEG_Y, 0.0).unwrap();
        assert!((hit.y - 5.0).abs() < 0.01);
        assert_eq!(field.hit(above, Vec3::Y, 0.0), None);
    }
}
