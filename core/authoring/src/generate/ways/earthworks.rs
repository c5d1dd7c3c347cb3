//! Cuts and fills the ground so that ways, squares and buildings lie level. The designer's heights
//! stay untouched: only the built world gets these changes.

use crate::project::Roadway;
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::{HeightField, OrientedRect, Region, lerp, polyline, smoothstep};

/// Demands are stored in square tiles of this many samples a side, made only where needed.
const TILE: usize = 32;
/// A coarser grid cannot hold a street, which then lies on the land as it is.
const MAX_CELL_M: f32 = 32.0;

/// A way is levelled in segments as long as a cell, or as this if that is longer.
const MIN_SEGMENT_M: f32 = 7.5;
/// How many times a way's heights are averaged with their neighbours, to even out its bumps.
const SMOOTHING_PASSES: usize = 8;

// Where strips overlap, each counts in proportion to its priority.
const WAY_PRIORITY: f32 = 1.0;
const BUILDING_PRIORITY: f32 = 0.2;
const SQUARE_PRIORITY: f32 = 6.0;

/// A rectangle is levelled as a strip along its diagonal, whose ends stop short of the corners by
/// this share of the strip's half width.
const PAD_INSET: f32 = 0.8;
/// The ground is level for this share of a cell beyond a strip's edge.
const SHOULDER_CELLS: f32 = 0.4;
/// Beyond that it blends into the land, over this distance and this share of a cell.
const BANK_M: f32 = 6.0;
const BANK_CELLS: f32 = 0.7;

// These keep divisors above zero.
const MIN_BEND_M: f32 = 1e-3;
const MIN_RUN_M2: f32 = 1e-6;
const MIN_WEIGHT: f32 = 1e-9;

/// What the strips near a sample ask of it.
#[derive(Clone, Copy, Default)]
struct Demand {
    total_weight: f32,
    /// The sum of the lift that each strip asks for, times its weight.
    weighted_lift_m: f32,
    /// The share of the mean lift that the sample gets: 1 under a strip, and 0 past its bank.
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

    /// Makes a way level from side to side, and smooth along its length. Its ends stay at their
    /// heights, and a bridge leaves the ground alone.
    pub fn add_way(&mut self, way: &Roadway) {
        if way.water_m.is_some() {
            return;
        }

        let segment_m = self.field.cell_m().x.max(MIN_SEGMENT_M);
        let line = polyline::subdivided(&way.points, segment_m);
        let mut points: Vec<Vec3> = line.into_iter().map(|at_m| self.point_at(at_m)).collect();
        for _ in 0..SMOOTHING_PASSES {
            smooth_heights(&mut points);
        }

        for pair in points.windows(2) {
            self.add_strip([pair[0], pair[1]], way.width_m / 2.0, WAY_PRIORITY);
        }
    }

    /// Levels a building's site at the height of its door. It gives way to the streets around it.
    pub fn add_building(&mut self, footprint: &OrientedRect) {
        self.add_pad(footprint, footprint.front(), BUILDING_PRIORITY);
    }

    /// Levels a square at the height of its centre.
    pub fn add_square(&mut self, square: &OrientedRect) {
        self.add_pad(square, square.centre, SQUARE_PRIORITY);
    }

    /// Moves the ground. `freedom` says what share of its move a sample may make, given its place
    /// in the world and its height.
    pub fn finish(self, freedom: impl Fn(Vec2, f32) -> f32) {
        let tiles_across = self.field.heights_m.width().div_ceil(TILE);
        let cell_m = self.field.cell_m();

        for (tile, demands) in self.tiles.iter().enumerate() {
            for (index, demand) in demands.iter().enumerate() {
                if demand.pull > 0.0 {
                    let x = tile % tiles_across * TILE + index % TILE;
                    let z = tile / tiles_across * TILE + index / TILE;
                    let at_m = self.origin_m + Vec2::new(x as f32, z as f32) * cell_m;
                    let height_m = &mut self.field.heights_m[(x, z)];
                    let share = demand.pull * freedom(at_m, *height_m);
                    *height_m += share * demand.weighted_lift_m / demand.total_weight;
                }
            }
        }
    }

    /// The point of the ground at a place in the world, in the field's own coordinates.
    fn point_at(&self, at_m: Vec2) -> Vec3 {
        self.field.point_at(at_m - self.origin_m)
    }

    /// Levels a rectangle at the height that the ground has at `level_with_m`.
    fn add_pad(&mut self, rect: &OrientedRect, level_with_m: Vec2, priority: f32) {
        let height_m = self.point_at(level_with_m).y;
        let half_width_m = rect.size.min_element() / 2.0;
        let corner = rect.size / 2.0 - half_width_m * PAD_INSET;
        let ends = [-corner, corner].map(|end| self.point_at(rect.point(end)).with_y(height_m));
        self.add_strip(ends, half_width_m, priority);
    }

    /// Asks each sample near a segment to take the height of the segment's nearest point.
    fn add_strip(&mut self, [from, to]: [Vec3; 2], half_width_m: f32, priority: f32) {
        let size = self.field.heights_m.size();
        let cell_m = self.field.cell_m();
        if cell_m.x > MAX_CELL_M {
            return;
        }

        let run = (to - from).xz();
        let level_m = half_width_m + SHOULDER_CELLS * cell_m.x;
        let reach_m = level_m + BANK_M + BANK_CELLS * cell_m.x;
        let corners = [
            (from.xz().min(to.xz()) - reach_m) / self.field.size_m,
            (from.xz().max(to.xz()) + reach_m) / self.field.size_m,
        ];

        for (x, z) in Region::between(corners, size).samples() {
            let at_m = Vec2::new(x as f32, z as f32) * cell_m;
            let along = (at_m - from.xz()).dot(run) / run.length_squared().max(MIN_RUN_M2);
            let nearest = from.lerp(to, along.clamp(0.0, 1.0));
            let pull = smoothstep(reach_m, level_m, nearest.xz().distance(at_m));
            if pull > 0.0 {
                let tile = &mut self.tiles[z / TILE * size.x.div_ceil(TILE) + x / TILE];
                tile.resize(TILE * TILE, Demand::default());
                let demand = &mut tile[z % TILE * TILE + x % TILE];

                let weight = priority * pull * pull * pull + MIN_WEIGHT;
                demand.total_weight += weight;
                demand.weighted_lift_m += weight * (nearest.y - self.field.heights_m[(x, z)]);
                demand.pull = demand.pull.max(pull);
            }
        }
    }
}

/// Moves each inner point half way, up or down, to the straight grade between its neighbours.
fn smooth_heights(points: &mut [Vec3]) {
    let mut smoothed_m = Vec::with_capacity(points.len());
    for bend in points.windows(3) {
        let before_m = bend[0].xz().distance(bend[1].xz());
        let after_m = bend[1].xz().distance(bend[2].xz());
        let share = before_m / (before_m + after_m).max(MIN_BEND_M);
        smoothed_m.push(bend[1].y.midpoint(lerp(bend[0].y, bend[2].y, share)));
    }

    for (point, height_m) in points.iter_mut().skip(1).zip(smoothed_m) {
        point.y = height_m;
    }
}
