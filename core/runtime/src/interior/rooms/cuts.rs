//! Says where a straight inner wall may cross a part of a floor, and cuts it there.

use super::cells::{Outline, PARTITION_M, SharedWall, WallKind, extent, main_axis};
use crate::geometry::OrientedRect;
use crate::interior::floor::{Entry, Floor};
use crate::interior::walking::{crosses, outline_of};
use glam::Vec2;

/// An inner wall's middle keeps this far from a window's jamb, and from a fixture.
const WINDOW_MARGIN_M: f32 = 0.2;
const FIXTURE_MARGIN_M: f32 = PARTITION_M / 2.0 + 0.01;
/// No inner wall runs nearer than this to a wall beside it.
const MIN_ROOM_WIDTH_M: f32 = 1.8;
/// Shorter walls, and those whose angle to the cut has a lesser cosine, are not beside it.
const MIN_WALL_M: f32 = 0.5;
const BESIDE_COSINE: f32 = 0.9;
/// Corners that are nearer than this to a straight wall are dropped after a cut.
const STRAIGHT_ENOUGH_M: f32 = 0.004;

/// A floor that can be reached, with what no inner wall may touch.
pub struct Constraints<'a> {
    pub floor: &'a Floor,
    pub entry: Entry,
    /// The direction of the floor's longest wall.
    axis: Vec2,
    pub obstacles: Vec<OrientedRect>,
    /// The obstacles, and the floor that is kept free.
    pub kept: Vec<OrientedRect>,
    windows: Vec<OrientedRect>,
}

/// The offsets along one direction at which a wall may not cross, in order and apart.
pub struct Forbidden(Vec<[f32; 2]>);

impl<'a> Constraints<'a> {
    pub fn of(floor: &'a Floor) -> Option<Self> {
        let obstacles = floor.obstacles();
        Some(Self {
            floor,
            entry: floor.entry()?,
            axis: main_axis(&floor.outline.relabelled(|_, ()| WallKind::Outer)),
            kept: [obstacles.clone(), floor.clearings()].concat(),
            obstacles,
            windows: floor.windows.iter().map(Floor::before_window).collect(),
        })
    }

    /// Returns the direction that a region's inner walls follow or cross. It is the floor's, so that
    /// they meet squarely, unless the region is a wing at an angle of its own.
    pub fn axis_for(&self, region: &Outline) -> Vec2 {
        let own = main_axis(region);
        let nearest = if own.dot(self.axis).abs() > own.perp_dot(self.axis).abs() {
            self.axis
        } else {
            self.axis.perp()
        };
        if own.dot(nearest).abs() > BESIDE_COSINE {
            nearest
        } else {
            own
        }
    }

    /// Returns where a wall across `normal` may not cross a region.
    pub fn forbidden(&self, region: &Outline, normal: Vec2) -> Forbidden {
        self.forbidden_by(&self.kept, region, normal)
    }

    /// The same, for a wall that can meet only some of the fixtures.
    pub fn forbidden_by(&self, kept: &[OrientedRect], region: &Outline, normal: Vec2) -> Forbidden {
        let mut spans = Vec::new();
        for (rectangles, margin_m) in [(kept, FIXTURE_MARGIN_M), (&self.windows, WINDOW_MARGIN_M)] {
            for rectangle in rectangles
                .iter()
                .filter(|inner| region.contains(inner.centre))
            {
                let middle = rectangle.centre.dot(normal);
                let reach_m = rectangle.reach(normal) + margin_m;
                spans.push([middle - reach_m, middle + reach_m]);
            }
        }
        // A wall may pass just outside another, which parts a wing from the body at its corner.
        for wall in region.edges().filter(|wall| wall.length() > MIN_WALL_M) {
            let [least, greatest] = extent([wall.from, wall.to], normal);
            let alignment = wall.outward().dot(normal);
            if alignment > BESIDE_COSINE {
                spans.push([least - MIN_ROOM_WIDTH_M, greatest + FIXTURE_MARGIN_M]);
            } else if alignment < -BESIDE_COSINE {
                spans.push([least - FIXTURE_MARGIN_M, greatest + MIN_ROOM_WIDTH_M]);
            }
        }

        spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
        spans.dedup_by(|next, merged| {
            let touches = next[0] <= merged[1];
            if touches {
                merged[1] = merged[1].max(next[1]);
            }
            touches
        });
        Forbidden(spans)
    }

    /// Returns whether a wall misses every window and every fixture.
    pub fn allows(&self, wall: &SharedWall) -> bool {
        let mut rectangles = self.kept.iter().chain(&self.windows);
        rectangles.all(|rectangle| !crosses(wall.from, wall.to, rectangle))
    }
}

impl Forbidden {
    pub fn allows(&self, offset: f32) -> bool {
        self.round(offset) == [offset; 2]
    }

    /// Returns the nearest allowed offsets at or below one, and at or above it.
    pub fn round(&self, offset: f32) -> [f32; 2] {
        let around = self
            .0
            .iter()
            .find(|[low, high]| *low < offset && offset < *high);
        around.copied().unwrap_or([offset; 2])
    }
}

/// Returns a rectangle that covers all of a region between two offsets along `normal`.
pub fn strip(region: &Outline, normal: Vec2, [low, high]: [f32; 2]) -> OrientedRect {
    const BEYOND_M: f32 = 1.0;
    let [least, greatest] = extent(region.points(), normal);
    let [left, right] = extent(region.points(), normal.perp());
    let [low, high] = [low.max(least - BEYOND_M), high.min(greatest + BEYOND_M)];
    OrientedRect {
        centre: normal * low.midpoint(high) + normal.perp() * left.midpoint(right),
        facing: normal,
        size: Vec2::new(right - left + 2.0 * BEYOND_M, (high - low).max(0.0)),
    }
}

/// Returns the pieces of a region whose offset along `normal` is less than `offset`.
pub fn pieces_below(region: &Outline, normal: Vec2, offset: f32) -> Vec<Outline> {
    if region.is_convex() {
        let mut piece = region.clipped(normal, offset, WallKind::Partition);
        piece.simplify(STRAIGHT_ENOUGH_M);
        return piece.parts();
    }
    let window = outline_of(&strip(region, normal, [f32::MIN, offset]));
    region.intersection(&window, WallKind::Partition).parts()
}
