//! A coarse map of where two versions of a world differ, so that what follows from them is made
//! again only there.

use super::{Grid, Region};
use crate::parallel;
use glam::{USizeVec2, Vec2};
use std::sync::Arc;

/// Changes are marked in squares of this side, or larger ones if there would be too many.
const MIN_SQUARE_M: f32 = 32.0;
const MAX_SQUARES_ACROSS: f32 = 512.0;
/// A sample affects what is interpolated within one cell of it. The rest allows for rounding.
const SAMPLE_REACH_CELLS: f32 = 1.25;

/// The north-west and the south-east corner of a rectangle, in metres.
pub type Corners = [Vec2; 2];

/// Returns the rectangle round some points, with a margin.
pub fn bounds_of(points: impl IntoIterator<Item = Vec2>, margin_m: f32) -> Corners {
    let (mut north_west, mut south_east) = (Vec2::MAX, Vec2::MIN);
    for point in points {
        north_west = north_west.min(point);
        south_east = south_east.max(point);
    }
    [north_west - margin_m, south_east + margin_m]
}

#[derive(Debug, Clone)]
pub struct Changes {
    size_m: Vec2,
    square_m: f32,
    is_marked: Grid<bool>,
    is_everywhere: bool,
}

impl Changes {
    /// Starts with no change, in a world of this size.
    pub fn nowhere(size_m: Vec2) -> Self {
        let square_m = (size_m.max_element() / MAX_SQUARES_ACROSS).max(MIN_SQUARE_M);
        let squares = (size_m / square_m).as_usizevec2() + 1;
        Self {
            size_m,
            square_m,
            is_marked: Grid::filled(squares.x, squares.y, false),
            is_everywhere: false,
        }
    }

    pub fn everywhere(size_m: Vec2) -> Self {
        Self {
            is_everywhere: true,
            ..Self::nowhere(size_m)
        }
    }

    /// Returns where two grids over a world of this size may give different values.
    pub fn between<T: Copy + PartialEq>(before: &Grid<T>, after: &Grid<T>, size_m: Vec2) -> Self {
        let mut changes = Self::nowhere(size_m);
        changes.add_differences(before, after);
        changes
    }

    pub fn is_everywhere(&self) -> bool {
        self.is_everywhere
    }

    pub fn add_rectangle(&mut self, corners_m: Corners) {
        for square in self.squares_under(corners_m).samples() {
            self.is_marked[square] = true;
        }
    }

    /// Adds another map of the same world.
    pub fn add(&mut self, other: &Self) {
        self.is_everywhere |= other.is_everywhere || self.size_m != other.size_m;
        let squares = self.is_marked.cells_mut().iter_mut();
        for (is_marked, other) in squares.zip(other.is_marked.cells()) {
            *is_marked |= other;
        }
    }

    /// Adds every place where two grids over the whole world may give different values.
    pub fn add_differences<T: Copy + PartialEq>(&mut self, before: &Grid<T>, after: &Grid<T>) {
        self.is_everywhere |= before.size() != after.size();
        if self.is_everywhere || std::ptr::eq(before, after) {
            return;
        }
        let cell_m = self.size_m / after.steps();
        let run = (self.square_m / cell_m.x).max(1.0) as usize;

        for region in after.may_differ_from(before) {
            for z in region.first.y..region.end.y {
                let (old, new) = (before.row_within(region, z), after.row_within(region, z));
                if !differ(old, new) {
                    continue;
                }
                for (index, (old, new)) in old.chunks(run).zip(new.chunks(run)).enumerate() {
                    if differ(old, new) {
                        let first = Vec2::new((region.first.x + index * run) as f32, z as f32);
                        let last = first + Vec2::X * (new.len() - 1) as f32;
                        self.add_rectangle([
                            (first - SAMPLE_REACH_CELLS) * cell_m,
                            (last + SAMPLE_REACH_CELLS) * cell_m,
                        ]);
                    }
                }
            }
        }
    }

    /// Does the same for each grid of two lists.
    pub fn add_all_differences(&mut self, before: &[Arc<Grid<u8>>], after: &[Arc<Grid<u8>>]) {
        self.is_everywhere |= before.len() != after.len();
        for (old, new) in before.iter().zip(after) {
            self.add_differences(old, new);
        }
    }

    /// Returns the places that are within a distance of a change, along each axis.
    #[must_use]
    pub fn grown(&self, reach_m: f32) -> Self {
        let mut grown = self.clone();
        for [north_west, south_east] in self.strips_m() {
            grown.add_rectangle([north_west - reach_m, south_east + reach_m]);
        }
        grown
    }

    /// A rectangle that is beyond the world's edge counts as lying on it.
    pub fn touches(&self, corners_m: Corners) -> bool {
        let squares = self.squares_under(corners_m);
        let is_marked = |z| self.is_marked.row_within(squares, z).contains(&true);
        self.is_everywhere || (squares.first.y..squares.end.y).any(is_marked)
    }

    /// Returns rectangles that cover the changes closely, and do not overlap.
    pub fn strips_m(&self) -> Vec<Corners> {
        if self.is_everywhere {
            return vec![[Vec2::ZERO, self.size_m]];
        }
        let mut strips = Vec::new();
        let rows = self.is_marked.cells().chunks(self.is_marked.width());
        for (z, row) in rows.enumerate() {
            if !row.iter().fold(false, |any, is_marked| any | is_marked) {
                continue;
            }
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if run[0] {
                    let corners = [USizeVec2::new(x, z), USizeVec2::new(x + run.len(), z + 1)];
                    let in_metres = |corner: USizeVec2| corner.as_vec2() * self.square_m;
                    strips.push(corners.map(|corner| in_metres(corner).min(self.size_m)));
                }
                x += run.len();
            }
        }
        strips
    }

    /// Returns a rectangle round each cluster of changes. They do not overlap.
    pub fn clusters_m(&self) -> Vec<Corners> {
        let mut clusters: Vec<Corners> = Vec::new();
        for mut cluster in self.strips_m() {
            while let Some(index) = clusters.iter().position(|other| meet(cluster, *other)) {
                let other = clusters.swap_remove(index);
                cluster = [cluster[0].min(other[0]), cluster[1].max(other[1])];
            }
            clusters.push(cluster);
        }
        clusters
    }

    /// Returns regions that hold every changed sample of a grid over the world.
    pub fn regions(&self, size: USizeVec2) -> Vec<Region> {
        let in_samples = |strip_m: Corners| {
            Region::between(strip_m.map(|corner_m| corner_m / self.size_m), size)
        };
        self.strips_m().into_iter().map(in_samples).collect()
    }

    /// Returns stretches of single rows that hold every changed sample of a grid over the world.
    pub fn rows(&self, size: USizeVec2) -> Vec<Region> {
        let mut rows = Vec::new();
        for region in self.regions(size) {
            rows.extend((region.first.y..region.end.y).map(|z| Region {
                first: region.first.with_y(z),
                end: region.end.with_y(z + 1),
            }));
        }
        rows
    }

    /// Returns a grid over the world whose samples are `sample(x, z)`. Where nothing has changed,
    /// they are copied from `earlier` if that has the same size.
    pub fn refreshed<T: Copy + Default + Send>(
        &self,
        earlier: Option<&Grid<T>>,
        size: USizeVec2,
        sample: impl Fn(usize, usize) -> T + Sync,
    ) -> Grid<T> {
        let Some(earlier) = earlier.filter(|grid| grid.size() == size && !self.is_everywhere)
        else {
            let mut grid = Grid::filled(size.x, size.y, T::default());
            parallel::for_each_chunk(grid.cells_mut(), size.x, |z, row| {
                for (x, value) in row.iter_mut().enumerate() {
                    *value = sample(x, z);
                }
            });
            grid.track();
            return grid;
        };

        let rows = self.rows(size);
        let values = parallel::map(&rows, |row| {
            Vec::from_iter(row.samples().map(|(x, z)| sample(x, z)))
        });
        let mut grid = earlier.clone();
        for (row, values) in rows.iter().zip(values) {
            grid.paste(*row, &values);
        }
        grid.track();
        grid
    }

    fn squares_under(&self, corners_m: Corners) -> Region {
        let last = self.is_marked.size() - 1;
        let [first, last] =
            corners_m.map(|corner_m| (corner_m / self.square_m).as_usizevec2().min(last));
        Region {
            first,
            end: (last + 1).max(first),
        }
    }
}

/// Unlike `!=`, this never stops early, and so compares many samples at once.
fn differ<T: PartialEq>(before: &[T], after: &[T]) -> bool {
    let pairs = before.iter().zip(after);
    pairs.fold(false, |differ, (old, new)| differ | (old != new))
}

/// Returns whether two rectangles overlap or touch.
pub fn meet(a: Corners, b: Corners) -> bool {
    a[0].cmple(b[1]).all() && b[0].cmple(a[1]).all()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Key;

    #[test]
    fn a_map_that_is_refreshed_where_its_source_changed_equals_a_new_one() {
        const REACH_M: f32 = 50.0;
        for seed in 0..60 {
            let key = Key::new(seed);
            let size_m = 400.0 + key.label("world").unit_pair() * 3000.0;
            let side = |purpose| 40 + key.label(purpose).below(150);
            let before = Grid::from_fn(side("width"), side("depth"), |x, z| (x * z) as f32);
            let mut after = before.clone();
            for spot in 0..3 {
                after[before.nearest_cell(key.with(spot).unit_pair() * 1.2 - 0.1)] += 1000.0;
            }

            let shape = Grid::filled(side("columns"), side("rows"), ());
            let shifted = |source: &Grid<f32>, x, z| {
                source.bilinear(shape.fraction_of(x, z) + REACH_M / size_m, |value| value)
            };
            let everywhere = Changes::everywhere(size_m);
            let old = everywhere.refreshed(None, shape.size(), |x, z| shifted(&before, x, z));
            let new = everywhere.refreshed(None, shape.size(), |x, z| shifted(&after, x, z));

            let mut changes = Changes::nowhere(size_m);
            changes.add_differences(&before, &after);
            assert!((1..=3).contains(&changes.clusters_m().len()), "{seed}");
            let refreshed = changes
                .grown(REACH_M)
                .refreshed(Some(&old), shape.size(), |x, z| shifted(&after, x, z));
            assert!(refreshed == new, "{seed}");
        }
    }

    #[test]
    fn a_change_touches_only_what_is_near_it() {
        let mut changes = Changes::nowhere(Vec2::splat(4000.0));
        changes.add_rectangle([Vec2::splat(1000.0), Vec2::splat(1010.0)]);

        assert!(changes.touches([Vec2::splat(-50.0), Vec2::splat(1000.0)]));
        assert!(!changes.touches([Vec2::splat(1100.0), Vec2::splat(9000.0)]));
        assert!(changes.rows(USizeVec2::splat(401)).len() < 10);
    }
}
