//! Cuts and fills the terrain so that streets, roads, squares and buildings lie level. Only the
//! built world gets these changes; the project's heights stay untouched.
//!
//! Everything is levelled as strips: line segments with a width and a target height. A way is a
//! street or a road.

use crate::project::Roadway;
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::{HeightField, OrientedRect, Region, lerp, polyline, smoothstep};

/// Height targets are stored in square tiles of this many samples a side, allocated on demand.
const TILE: usize = 32;
/// A grid with larger cells cannot resolve a street, so it is not levelled at all.
const MAX_CELL_M: f32 = 32.0;

/// A way is levelled in segments as long as a cell, or as this if that is longer.
const MIN_SEGMENT_M: f32 = 7.5;
/// How many times a way's heights are averaged with their neighbours, to even out its bumps.
const SMOOTHING_PASSES: usize = 8;

// Where strips overlap, their heights are averaged with these weights.
const WAY_PRIORITY: f32 = 1.0;
const BUILDING_PRIORITY: f32 = 0.2;
const SQUARE_PRIORITY: f32 = 6.0;

/// A rectangle is levelled as a strip along its diagonal, whose ends stop short of the corners by
/// this fraction of the strip's half width.
const PAD_INSET: f32 = 0.8;
/// The ground is level for this fraction of a cell beyond a strip's edge.
const SHOULDER_CELLS: f32 = 0.4;
/// Beyond that shoulder lies the bank, where the ground blends into the land. Its width is this
/// distance plus this fraction of a cell.
const BANK_M: f32 = 6.0;
const BANK_CELLS: f32 = 0.7;

// These keep divisors above zero.
const MIN_BEND_M: f32 = 1e-3;
const MIN_RUN_M2: f32 = 1e-6;
const MIN_WEIGHT: f32 = 1e-9;

/// The height change that the nearby strips ask of one sample, as a weighted sum.
#[derive(Clone, Copy, Default)]
struct HeightTarget {
    total_weight: f32,
    /// The sum of the lift that each strip asks for, times its weight.
    weighted_lift_m: f32,
    /// The fraction of the mean lift that the sample gets: 1 under a strip, and 0 past its bank.
    blend: f32,
}

/// How far the levelling of a strip reaches, with a margin of some cells.
#[derive(Clone, Copy)]
pub struct LevellingReach {
    /// From its middle to the last ground that it moves.
    pub sideways_m: f32,
    /// Along a way, to the farthest ground that affects the way's height.
    pub along_m: f32,
}

impl LevellingReach {
    pub fn of(width_m: f32, field: &HeightField) -> Self {
        let cell_m = field.cell_m().max_element();
        Self {
            sideways_m: width_m / 2.0 + BANK_M + (SHOULDER_CELLS + BANK_CELLS + 2.0) * cell_m,
            along_m: (SMOOTHING_PASSES + 2) as f32 * cell_m.max(MIN_SEGMENT_M),
        }
    }
}

/// Collects the strips of ground to level, and then moves each sample towards the weighted mean
/// height of the strips near it.
pub struct Earthworks<'a> {
    field: &'a mut HeightField,
    origin_m: Vec2,
    /// The tiles, row by row. A tile is empty until a strip touches it.
    tiles: Vec<Vec<HeightTarget>>,
}

impl<'a> Earthworks<'a> {
    /// Starts with no strips. `origin_m` is the world position of the field's first sample.
    pub fn new(field: &'a mut HeightField, origin_m: Vec2) -> Self {
        let tiles = (field.heights_m.size() + TILE - 1) / TILE;
        Self {
            field,
            origin_m,
            tiles: vec![Vec::new(); tiles.element_product()],
        }
    }

    /// Makes a street or road level from side to side, and smooth along its length. Its ends keep
    /// their heights. A bridge changes nothing.
    pub fn add_way(&mut self, way: &Roadway) {
        self.add_way_where(way, |_| true);
    }

    /// Does the same, but only along the segments whose ends pass a test.
    pub fn add_way_where(&mut self, way: &Roadway, is_wanted: impl Fn([Vec2; 2]) -> bool) {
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
            if is_wanted([pair[0], pair[1]].map(|end| self.origin_m + end.xz())) {
                self.add_strip([pair[0], pair[1]], way.width_m / 2.0, WAY_PRIORITY);
            }
        }
    }

    /// Levels a building's site at the height of its door. The streets around it take priority.
    pub fn add_building(&mut self, footprint: &OrientedRect) {
        self.add_pad(footprint, footprint.front(), BUILDING_PRIORITY);
    }

    /// Levels a square at the height of its centre.
    pub fn add_square(&mut self, square: &OrientedRect) {
        self.add_pad(square, square.centre, SQUARE_PRIORITY);
    }

    /// Applies the changes. `freedom` takes a sample's world position and height, and returns the
    /// fraction of its change to apply.
    pub fn finish(self, freedom: impl Fn(Vec2, f32) -> f32) {
        let tiles_across = self.field.heights_m.width().div_ceil(TILE);
        let cell_m = self.field.cell_m();

        for (tile, targets) in self.tiles.iter().enumerate() {
            for (index, target) in targets.iter().enumerate() {
                if target.blend > 0.0 {
                    let x = tile % tiles_across * TILE + index % TILE;
                    let z = tile / tiles_across * TILE + index / TILE;
                    let at_m = self.origin_m + Vec2::new(x as f32, z as f32) * cell_m;
                    let height_m = &mut self.field.heights_m[(x, z)];
                    let fraction = target.blend * freedom(at_m, *height_m);
                    *height_m += fraction * target.weighted_lift_m / target.total_weight;
                }
            }
        }
    }

    /// Returns the point of the ground at a position in the world, in the field's own coordinates.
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
            let blend = smoothstep(reach_m, level_m, nearest.xz().distance(at_m));
            if blend > 0.0 {
                let tile = &mut self.tiles[z / TILE * size.x.div_ceil(TILE) + x / TILE];
                tile.resize(TILE * TILE, HeightTarget::default());
                let target = &mut tile[z % TILE * TILE + x % TILE];

                let weight = priority * blend * blend * blend + MIN_WEIGHT;
                target.total_weight += weight;
                target.weighted_lift_m += weight * (nearest.y - self.field.heights_m[(x, z)]);
                target.blend = target.blend.max(blend);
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
        let fraction = before_m / (before_m + after_m).max(MIN_BEND_M);
        smoothed_m.push(bend[1].y.midpoint(lerp(bend[0].y, bend[2].y, fraction)));
    }

    for (point, height_m) in points.iter_mut().skip(1).zip(smoothed_m) {
        point.y = height_m;
    }
}
