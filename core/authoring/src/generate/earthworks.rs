//! Cutting and filling. The designer's heights stay untouched; only the built world gets these.

use crate::project::Way;
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::{HeightField, OrientedRect, Region, lerp, smoothstep};

const TILE: usize = 32;
/// A coarser grid cannot hold a street, which then lies on the land as it is.
const COARSEST_CELL_M: f32 = 32.0;
/// How far along a way its bumps are evened out.
const EVENING_PASSES: usize = 8;

/// What the works near a sample ask of it.
#[derive(Clone, Copy, Default)]
struct Demand {
    weight: f32,
    weighted_m: f32,
    pull: f32,
}

/// Gathers level strips, and then moves each sample towards the mean of those near it.
pub struct Earthworks<'a> {
    field: &'a mut HeightField,
    origin_m: Vec2,
    tiles: Vec<Vec<Demand>>,
}

impl<'a> Earthworks<'a> {
    /// `origin_m` is where the field's first sample lies in the world.
    pub fn new(field: &'a mut HeightField, origin_m: Vec2) -> Self {
        let tiles = (field.heights_m.size() + TILE - 1) / TILE;
        Self {
            field,
            origin_m,
            tiles: vec![Vec::new(); tiles.element_product()],
        }
    }

    fn point_at(&self, at_m: Vec2) -> Vec3 {
        self.field.point_at(at_m - self.origin_m)
    }

    /// Level from side to side, and even along its length. Its ends stay at their heights.
    pub fn way(&mut self, way: &Way) {
        let line = worldloom_runtime::geometry::polyline::subdivided(
            &way.points,
            self.field.cell_m().x.max(7.5),
        );
        let mut points: Vec<Vec3> = line.into_iter().map(|at_m| self.point_at(at_m)).collect();
        for _ in 0..EVENING_PASSES {
            let evened: Vec<f32> = points
                .windows(3)
                .map(|bend| {
                    let (before_m, after_m) = (
                        bend[0].xz().distance(bend[1].xz()),
                        bend[1].xz().distance(bend[2].xz()),
                    );
                    bend[1].y.midpoint(lerp(
                        bend[0].y,
                        bend[2].y,
                        before_m / (before_m + after_m).max(1e-3),
                    ))
                })
                .collect();
            points
                .iter_mut()
                .skip(1)
                .zip(evened)
                .for_each(|(point, height_m)| point.y = height_m);
        }
        for pair in points.windows(2).filter(|_| way.water_m.is_none()) {
            self.strip([pair[0], pair[1]], way.width_m / 2.0, 1.0);
        }
    }

    /// A building's site, at the height of its door. It gives way to the streets around it.
    pub fn site(&mut self, footprint: &OrientedRect) {
        self.pad(footprint, footprint.front(), 0.2);
    }

    pub fn square(&mut self, square: &OrientedRect) {
        self.pad(square, square.centre, 6.0);
    }

    fn pad(&mut self, rect: &OrientedRect, level_with_m: Vec2, priority: f32) {
        let (height_m, half_m) = (self.point_at(level_with_m).y, rect.size.min_element() / 2.0);
        let spine = rect.size / 2.0 - half_m * 0.8;
        self.strip(
            [-spine, spine].map(|end| self.point_at(rect.point(end)).with_y(height_m)),
            half_m,
            priority,
        );
    }

    fn strip(&mut self, [from, to]: [Vec3; 2], half_width_m: f32, priority: f32) {
        let (size, cell_m) = (self.field.heights_m.size(), self.field.cell_m());
        if cell_m.x > COARSEST_CELL_M {
            return;
        }
        let (level_m, run) = (half_width_m + 0.4 * cell_m.x, (to - from).xz());
        let reach_m = level_m + 6.0 + 0.7 * cell_m.x;
        let corners = [
            from.xz().min(to.xz()) - reach_m,
            from.xz().max(to.xz()) + reach_m,
        ];
        for (x, z) in
            Region::between(corners.map(|corner| corner / self.field.size_m), size).samples()
        {
            let at_m = Vec2::new(x as f32, z as f32) * cell_m;
            let nearest = from.lerp(
                to,
                ((at_m - from.xz()).dot(run) / run.length_squared().max(1e-6)).clamp(0.0, 1.0),
            );
            let pull = smoothstep(reach_m, level_m, nearest.xz().distance(at_m));
            if pull > 0.0 {
                let tile = &mut self.tiles[z / TILE * size.x.div_ceil(TILE) + x / TILE];
                tile.resize(TILE * TILE, Demand::default());
                let (demand, weight) = (
                    &mut tile[z % TILE * TILE + x % TILE],
                    priority * pull * pull * pull + 1e-9,
                );
                demand.weight += weight;
                demand.weighted_m += weight * (nearest.y - self.field.heights_m[(x, z)]);
                demand.pull = demand.pull.max(pull);
            }
        }
    }

    /// `freedom` says how much of its move a sample may make, given its place and its height.
    pub fn finish(self, freedom: impl Fn(Vec2, f32) -> f32) {
        let (across, cell_m) = (
            self.field.heights_m.width().div_ceil(TILE),
            self.field.cell_m(),
        );
        for (tile, demands) in self.tiles.iter().enumerate() {
            for (index, demand) in demands
                .iter()
                .enumerate()
                .filter(|(_, demand)| demand.pull > 0.0)
            {
                let (x, z) = (
                    tile % across * TILE + index % TILE,
                    tile / across * TILE + index / TILE,
                );
                let height_m = &mut self.field.heights_m[(x, z)];
                let share = demand.pull
                    * freedom(
                        self.origin_m + Vec2::new(x as f32, z as f32) * cell_m,
                        *height_m,
                    );
                *height_m += share * demand.weighted_m / demand.weight;
            }
        }
    }
}
