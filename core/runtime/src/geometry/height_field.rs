use super::Grid;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Heights in metres over a rectangle whose north-west sample is the origin.
#[derive(Debug, Clone, PartialEq)]
pub struct HeightField {
    pub heights_m: Grid<f32>,
    pub size_m: Vec2,
}

impl HeightField {
    #[inline]
    pub fn cell_m(&self) -> Vec2 {
        self.size_m / self.heights_m.steps()
    }

    /// The size of a grid with square cells and that many samples along its longer side.
    pub fn grid_size(size_m: Vec2, samples: usize) -> glam::USizeVec2 {
        (size_m / size_m.max_element() * (samples - 1) as f32)
            .round()
            .max(Vec2::ONE)
            .as_usizevec2()
            + 1
    }

    #[inline]
    pub fn contains(&self, at_m: Vec2) -> bool {
        at_m.cmpge(Vec2::ZERO).all() && at_m.cmple(self.size_m).all()
    }

    #[inline]
    pub fn sample_point(&self, x: usize, z: usize) -> Vec3 {
        let at = self.heights_m.fraction_of(x, z) * self.size_m;
        Vec3::new(at.x, self.heights_m[(x, z)], at.y)
    }

    /// The height of the finest ground mesh, whose diagonals alternate from cell to cell.
    #[inline]
    pub fn height_at(&self, at_m: Vec2) -> f32 {
        self.height_among_samples(at_m / self.size_m * self.heights_m.steps())
    }

    /// [`Self::height_at`] and [`Self::gradient`] together, for what is drawn pixel by pixel.
    #[inline(always)]
    pub fn height_and_gradient(&self, at_m: Vec2, reach_m: f32) -> (f32, Vec2) {
        let per_metre = self.heights_m.steps() / self.size_m;
        let (at, [east, south]) = (
            at_m * per_metre,
            Vec2::AXES.map(|way| way * per_metre * reach_m),
        );
        let rise =
            |way: Vec2| self.height_among_samples(at + way) - self.height_among_samples(at - way);
        (
            self.height_among_samples(at),
            Vec2::new(rise(east), rise(south)) / (2.0 * reach_m),
        )
    }

    #[inline(always)]
    fn height_among_samples(&self, at: Vec2) -> f32 {
        let grid = &self.heights_m;
        let (x, z, t) = grid.locate(at);
        // Mirroring every other cell makes its diagonal run from `near` to `far`.
        let (from, to, u) = if (x + z) % 2 == 0 {
            (x, x + 1, t.x)
        } else {
            (x + 1, x, 1.0 - t.x)
        };
        let (near, far) = (grid[(from, z)], grid[(to, z + 1)]);
        if u > t.y {
            near + (grid[(to, z)] - near) * u + (far - grid[(to, z)]) * t.y
        } else {
            near + (grid[(from, z + 1)] - near) * t.y + (far - grid[(from, z + 1)]) * u
        }
    }

    #[inline]
    pub fn point_at(&self, at_m: Vec2) -> Vec3 {
        Vec3::new(at_m.x, self.height_at(at_m), at_m.y)
    }

    /// A line laid on the ground. A segment longer than `shortest_m` is halved while the ground under it, or `aside_m`
    /// to either side, strays from a straight line by more than `sag_m`.
    pub fn drape(&self, line: &[Vec2], aside_m: f32, sag_m: f32, shortest_m: f32) -> Vec<Vec3> {
        let (mut points, mut ahead) = (
            Vec::<Vec3>::new(),
            Vec::from_iter(line.iter().rev().copied()),
        );
        while let Some(&to) = ahead.last() {
            let from = points.last().map_or(to, |point| point.xz());
            let sags = |side: f32| {
                let aside = (to - from).normalize_or_zero().perp() * aside_m * side;
                let height_m = |share: f32| self.height_at(from.lerp(to, share) + aside);
                let (start_m, end_m) = (height_m(0.0), height_m(1.0));
                let steps = (2.0 * from.distance(to) / self.cell_m().x).clamp(4.0, 64.0) as u8;
                (1..steps)
                    .map(|step| f32::from(step) / f32::from(steps))
                    .any(|share| {
                        (height_m(share) - super::lerp(start_m, end_m, share)).abs() > sag_m
                    })
            };
            if from.distance(to) > shortest_m && (sags(-1.0) || sags(1.0)) {
                ahead.push(from.midpoint(to));
            } else {
                points.push(self.point_at(to));
                ahead.pop();
            }
        }
        points
    }

    /// Rise over run towards the east and the south, measured `reach_m` each way.
    #[inline]
    pub fn gradient(&self, at_m: Vec2, reach_m: f32) -> Vec2 {
        let rise =
            |way: Vec2| self.height_at(at_m + way * reach_m) - self.height_at(at_m - way * reach_m);
        Vec2::new(rise(Vec2::X), rise(Vec2::Y)) / (2.0 * reach_m)
    }

    /// Rise over run at a sample, from its neighbours.
    #[inline]
    pub fn sample_gradient(&self, x: usize, z: usize) -> Vec2 {
        let grid = &self.heights_m;
        let (west, east) = (x.saturating_sub(1), (x + 1).min(grid.width() - 1));
        let (north, south) = (z.saturating_sub(1), (z + 1).min(grid.depth() - 1));
        let rise = Vec2::new(
            grid[(east, z)] - grid[(west, z)],
            grid[(x, south)] - grid[(x, north)],
        );
        rise / (self.cell_m() * Vec2::new((east - west) as f32, (south - north) as f32))
    }

    #[inline]
    pub fn sample_normal(&self, x: usize, z: usize) -> Vec3 {
        let gradient = self.sample_gradient(x, z);
        Vec3::new(-gradient.x, 1.0, -gradient.y).normalize()
    }

    /// Where a ray first meets the ground, or the level `floor_m` where that is higher.
    pub fn hit(&self, from: Vec3, direction: Vec3, floor_m: f32) -> Option<Vec3> {
        let clearance = |t: f32| {
            let point = from + direction * t;
            point.y - self.height_at(point.xz()).max(floor_m)
        };
        let reach = from.xz().distance(self.size_m / 2.0) + self.size_m.length() + from.y.abs();
        let least_step = (self.cell_m().min_element() / 2.0).max(reach / 20_000.0);
        let (mut before, mut after) = (0.0, 0.0);
        while clearance(after) > 0.0 {
            before = after;
            after += (clearance(after) * 0.3).max(least_step);
            if after > reach {
                return None;
            }
        }
        for _ in 0..16 {
            let middle = (before + after) / 2.0;
            *(if clearance(middle) > 0.0 {
                &mut before
            } else {
                &mut after
            }) = middle;
        }
        Some(from + direction * after).filter(|point| self.contains(point.xz()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tilted_plane_is_sampled_and_hit_exactly() {
        let heights_m = Grid::from_fn(5, 4, |x, z| x as f32 + 3.0 * z as f32);
        let field = HeightField {
            heights_m,
            size_m: Vec2::new(40.0, 30.0),
        };
        for at in [
            Vec2::new(3.0, 8.0),
            Vec2::new(18.0, 1.0),
            Vec2::new(11.0, 2.0),
            Vec2::new(40.0, 30.0),
        ] {
            assert!((field.height_at(at) - (0.1 * at.x + 0.3 * at.y)).abs() < 1e-5);
        }
        let hit = field
            .hit(Vec3::new(20.0, 100.0, 10.0), Vec3::NEG_Y, 0.0)
            .unwrap();
        assert!((hit.y - 5.0).abs() < 0.01);
        assert_eq!(field.hit(Vec3::new(20.0, 100.0, 10.0), Vec3::Y, 0.0), None);
    }
}
