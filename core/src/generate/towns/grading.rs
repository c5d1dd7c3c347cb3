//! Evens out the ground under a town. The designer's heights stay untouched; only the built world gets these.

use super::{Plan, Plot};
use crate::generate::cache::Same;
use crate::generate::land::Land;
use crate::geometry::{Grid, HeightField, smoothstep};
use glam::Vec2;

const SMOOTHING_M: f32 = 22.0;
const MOST_LEVELLING_M: f32 = 3.0;

/// A piece of the world's grid, graded.
pub struct Patch {
    first_sample: (usize, usize),
    origin_m: Vec2,
    field: HeightField,
}

impl Patch {
    pub fn graded(land: &Land, plot: Plot) -> Self {
        let (whole, cell_m) = (&land.field.heights_m, land.field.cell_m());
        let corner = |way: f32| whole.locate((plot.centre_m + way * plot.reach_m()) / cell_m);
        let ((west, north, _), (east, south, _)) = (corner(-1.0), corner(1.0));
        // An even start keeps the diagonals of the world's cells.
        let (west, north) = (west & !1, north & !1);
        let origin_m = Vec2::new(west as f32, north as f32) * cell_m;
        let natural = Grid::from_fn(east + 2 - west, south + 2 - north, |x, z| whole[(west + x, north + z)]);
        let radius = (SMOOTHING_M / cell_m.x).round() as usize;
        let smooth = natural.map(|height_m| height_m.max(land.sea_level_m)).blurred(radius).blurred(radius);
        let centre_height_m = land.field.height_at(plot.centre_m);
        let heights_m = Grid::from_fn(natural.width(), natural.depth(), |x, z| {
            let at_m = origin_m + Vec2::new(x as f32, z as f32) * cell_m;
            let distance_m = at_m.distance(plot.centre_m);
            let (was_m, smooth_m) = (natural[(x, z)], smooth[(x, z)]);
            let levelling_m = (0.3 * (centre_height_m - smooth_m)).clamp(-MOST_LEVELLING_M, MOST_LEVELLING_M);
            // Shores and banks stay where they are, and so do hillsides too rugged to build on.
            let weight = smoothstep(plot.reach_m(), plot.radius_m * 0.95, distance_m)
                * smoothstep(0.0, 4.0, was_m - land.sea_level_m)
                * smoothstep(0.0, 2.0 * cell_m.x + 16.0, land.waters.distance_m(at_m) - cell_m.x)
                * smoothstep(14.0, 5.0, (was_m - smooth_m).abs());
            was_m + (smooth_m + levelling_m - was_m) * weight
        });
        Self {
            first_sample: (west, north),
            origin_m,
            field: HeightField { size_m: heights_m.steps() * cell_m, heights_m },
        }
    }

    /// With room for half a street.
    pub fn contains(&self, at_m: Vec2) -> bool {
        self.field.contains(at_m - self.origin_m - 6.0) && self.field.contains(at_m - self.origin_m + 6.0)
    }

    pub fn height_at(&self, at_m: Vec2) -> f32 {
        self.field.height_at(at_m - self.origin_m)
    }

    pub fn slope(&self, at_m: Vec2) -> f32 {
        self.field.gradient(at_m - self.origin_m, 4.0).length()
    }
}

/// Towns keep each other beyond their reach, so no two change the same sample.
pub fn graded_ground(natural: &HeightField, plans: &[Same<Plan>]) -> HeightField {
    let mut ground = natural.clone();
    for Patch { first_sample: (west, north), field, .. } in plans.iter().map(|plan| &plan.ground) {
        for (index, &height_m) in field.heights_m.cells().iter().enumerate() {
            let sample = (west + index % field.heights_m.width(), north + index / field.heights_m.width());
            if height_m != natural.heights_m[sample] {
                ground.heights_m[sample] = height_m;
            }
        }
    }
    ground
}
