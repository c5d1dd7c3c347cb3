//! A 2D array of samples, with nearest and bilinear sampling and a flood fill.

use super::grid_versions::Tracking;
use super::{Region, lerp, whole_part};
use glam::{USizeVec2, Vec2};
use std::ops::{Index, IndexMut};

/// A row-major array of samples (also called cells), indexed by `(x, z)`. Row 0 is in the north.
///
/// The first and last sample of each axis lie on the edges of the area that it covers. So grids of
/// different sizes line up by `fraction`: (0, 0) is the north-west corner and (1, 1) the
/// south-east.
#[derive(Debug)]
pub struct Grid<T> {
    pub(super) width: usize,
    pub(super) depth: usize,
    pub(super) cells: Vec<T>,
    pub(super) tracking: Option<Box<Tracking<T>>>,
}

impl<T> Grid<T> {
    pub(super) fn untracked(width: usize, depth: usize, cells: Vec<T>) -> Self {
        Self {
            width,
            depth,
            cells,
            tracking: None,
        }
    }
}

/// A point between four samples of a grid.
#[derive(Debug, Clone, Copy, Default)]
pub struct CellPoint {
    /// The column of the north-west sample.
    pub x: usize,
    /// The row of the north-west sample.
    pub z: usize,
    /// How far the point lies towards the south-east sample, from 0 to 1 along each axis.
    pub offset: Vec2,
}

impl CellPoint {
    /// Interpolates bilinearly between values at the four [`Grid::corners`].
    #[inline(always)]
    fn blend(self, [north_west, north_east, south_west, south_east]: [f32; 4]) -> f32 {
        let north = lerp(north_west, north_east, self.offset.x);
        let south = lerp(south_west, south_east, self.offset.x);
        lerp(north, south, self.offset.y)
    }
}

impl<T: Copy> Grid<T> {
    /// Wraps row-major cells in a grid. Returns `None` unless there are `width` × `depth` cells,
    /// and at least two along each axis.
    pub fn from_cells(width: usize, depth: usize, cells: Vec<T>) -> Option<Self> {
        if width < 2 || depth < 2 || width.checked_mul(depth) != Some(cells.len()) {
            return None;
        }
        Some(Self::untracked(width, depth, cells))
    }

    pub fn filled(width: usize, depth: usize, value: T) -> Self {
        Self::untracked(width, depth, vec![value; width * depth])
    }

    /// Calls `cell(x, z)` for each sample, row by row.
    pub fn from_fn(width: usize, depth: usize, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(width * depth);
        for z in 0..depth {
            cells.extend((0..width).map(|x| cell(x, z)));
        }
        Self::untracked(width, depth, cells)
    }

    /// Builds a grid as [`Self::from_fn`] does, with the rows computed in parallel.
    #[cfg(feature = "parallel")]
    pub fn from_fn_parallel(
        width: usize,
        depth: usize,
        cell: impl Fn(usize, usize) -> T + Sync,
    ) -> Self
    where
        T: Send + Default,
    {
        use rayon::prelude::*;

        let mut grid = Self::filled(width, depth, T::default());
        let rows = grid.cells.par_chunks_mut(width).enumerate();
        rows.for_each(|(z, row)| {
            for (x, value) in row.iter_mut().enumerate() {
                *value = cell(x, z);
            }
        });
        grid
    }

    /// Returns the number of samples from west to east.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Returns the number of samples from north to south.
    #[inline]
    pub fn depth(&self) -> usize {
        self.depth
    }

    #[inline]
    pub fn size(&self) -> USizeVec2 {
        USizeVec2::new(self.width, self.depth)
    }

    /// Returns every sample, row by row.
    #[inline]
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    #[inline]
    pub fn cells_mut(&mut self) -> &mut [T] {
        self.tracking = None;
        &mut self.cells
    }

    pub fn into_cells(mut self) -> Vec<T> {
        self.tracking = None;
        std::mem::take(&mut self.cells)
    }

    /// Returns a grid of the same size, with each sample converted.
    pub fn map<U: Copy>(&self, convert: impl FnMut(T) -> U) -> Grid<U> {
        let cells = self.cells.iter().copied().map(convert).collect();
        Grid::untracked(self.width, self.depth, cells)
    }

    /// Returns the samples of one row that lie in a region's columns.
    #[inline]
    pub fn row_within(&self, region: Region, z: usize) -> &[T] {
        &self.cells[z * self.width..][region.first.x..region.end.x]
    }

    /// Returns a copy of a region.
    pub fn part(&self, region: Region) -> Self {
        let size = region.size();
        let mut cells = Vec::with_capacity(size.element_product());
        for z in region.first.y..region.end.y {
            cells.extend_from_slice(self.row_within(region, z));
        }
        Self::untracked(size.x, size.y, cells)
    }

    /// Returns the number of steps between the first and last sample of each axis.
    #[inline]
    pub fn steps(&self) -> Vec2 {
        // Casts through signed integers, as `cell_point` does: converting an unsigned integer to a
        // float needs a branch.
        Vec2::new(
            (self.width as i32 - 1) as f32,
            (self.depth as i32 - 1) as f32,
        )
    }

    /// Returns where a sample lies, from 0 to 1 along each axis.
    #[inline]
    pub fn fraction_of(&self, x: usize, z: usize) -> Vec2 {
        Vec2::new(x as i32 as f32, z as i32 as f32) / self.steps()
    }

    #[inline]
    pub fn is_on_edge(&self, x: usize, z: usize) -> bool {
        x == 0 || z == 0 || x == self.width - 1 || z == self.depth - 1
    }

    /// Returns the sample at `(x, z)`, or the nearest on the edge if that is outside the grid.
    #[inline]
    pub fn clamped(&self, x: isize, z: isize) -> T {
        let x = (x.max(0) as usize).min(self.width - 1);
        let z = (z.max(0) as usize).min(self.depth - 1);
        self[(x, z)]
    }

    /// Returns the index of the sample nearest to a position that runs from 0 to 1 along each axis.
    #[inline]
    pub fn nearest_cell(&self, fraction: Vec2) -> (usize, usize) {
        let at = fraction * self.steps() + 0.5;
        let last = self.steps();
        (
            whole_part(at.x, last.x) as usize,
            whole_part(at.y, last.y) as usize,
        )
    }

    /// Returns the sample nearest to a position that runs from 0 to 1 along each axis.
    #[inline]
    pub fn nearest(&self, fraction: Vec2) -> T {
        self[self.nearest_cell(fraction)]
    }

    /// Finds the four samples around a position, which is given in samples and clamped to the grid.
    #[inline(always)]
    pub fn cell_point(&self, at: Vec2) -> CellPoint {
        let steps = self.steps();
        let at = at.max(Vec2::ZERO).min(steps);
        let x = whole_part(at.x, steps.x - 1.0);
        let z = whole_part(at.y, steps.y - 1.0);
        CellPoint {
            x: x as usize,
            z: z as usize,
            offset: at - Vec2::new(x as i32 as f32, z as i32 as f32),
        }
    }

    /// Overwrites a region with values that go row by row.
    pub fn paste(&mut self, region: Region, values: &[T]) {
        if let Some(tracking) = &mut self.tracking {
            tracking.mark_region(region);
        }
        let width = region.size().x;
        for (z, row) in (region.first.y..region.end.y).zip(values.chunks(width.max(1))) {
            self.cells[z * self.width + region.first.x..][..width].copy_from_slice(row);
        }
    }

    /// Overwrites a region with that of another grid of the same size.
    pub fn copy_region(&mut self, source: &Self, region: Region) {
        self.paste(region, source.part(region).cells());
    }

    /// Flood-fills from `start` through 4-connected samples for which `is_open` is true. Returns a
    /// mask of the samples reached.
    pub fn flood(
        &self,
        start: (usize, usize),
        mut is_open: impl FnMut((usize, usize)) -> bool,
    ) -> Grid<bool> {
        let mut reached = Grid::filled(self.width, self.depth, false);
        let mut frontier = vec![start];
        while let Some((x, z)) = frontier.pop() {
            let is_on_grid = x < self.width && z < self.depth;
            if is_on_grid && !reached[(x, z)] && is_open((x, z)) {
                reached[(x, z)] = true;
                // Below 0 the index wraps to `usize::MAX`, which fails the bounds test above.
                frontier.extend([
                    (x + 1, z),
                    (x.wrapping_sub(1), z),
                    (x, z + 1),
                    (x, z.wrapping_sub(1)),
                ]);
            }
        }
        reached
    }

    /// Interpolates bilinearly the number that `value` extracts from each sample.
    #[inline(always)]
    pub fn bilinear(&self, fraction: Vec2, value: impl Fn(T) -> f32) -> f32 {
        let point = self.cell_point(fraction * self.steps());
        let [north_west, north_east, south_west, south_east] = self.corners(point);
        point.blend([
            value(north_west),
            value(north_east),
            value(south_west),
            value(south_east),
        ])
    }

    /// Returns the samples round a point: north-west, north-east, south-west and south-east.
    #[inline(always)]
    pub fn corners(&self, point: CellPoint) -> [T; 4] {
        let both_rows = &self.cells[point.z * self.width + point.x..][..self.width + 2];
        let (north, south) = both_rows.split_at(self.width);
        [north[0], north[1], south[0], south[1]]
    }
}

impl Grid<u8> {
    /// Interpolates bilinearly, and scales the result to run from 0 to 1.
    #[inline(always)]
    pub fn unit_at(&self, fraction: Vec2) -> f32 {
        self.unit_at_point(self.cell_point(fraction * self.steps()))
    }

    #[inline(always)]
    fn unit_at_point(&self, point: CellPoint) -> f32 {
        match self.corners(point) {
            // Most of any map of weights is empty.
            [0, 0, 0, 0] => 0.0,
            [a, b, c, d] => point.blend([a.into(), b.into(), c.into(), d.into()]) / 255.0,
        }
    }
}

/// Reads several maps at one position, which it locates only once in a run of maps of one size.
pub struct MapReader {
    fraction: Vec2,
    size: USizeVec2,
    point: CellPoint,
}

impl MapReader {
    #[inline(always)]
    pub fn at(fraction: Vec2) -> Self {
        Self {
            fraction,
            size: USizeVec2::ZERO,
            point: CellPoint::default(),
        }
    }

    /// Returns what [`Grid::unit_at`] does.
    #[inline(always)]
    pub fn unit(&mut self, map: &Grid<u8>) -> f32 {
        if map.cells == [0; 4] {
            return 0.0;
        }
        if map.size() != self.size {
            self.size = map.size();
            self.point = map.cell_point(self.fraction * map.steps());
        }
        map.unit_at_point(self.point)
    }
}

impl<const N: usize> Grid<[u8; N]> {
    /// Interpolates every channel bilinearly, and scales it to run from 0 to 1.
    #[inline(always)]
    pub fn channels(&self, fraction: Vec2) -> [f32; N] {
        let point = self.cell_point(fraction * self.steps());
        let [a, b, c, d] = self.corners(point);
        let mut channels = [0.0; N];
        for (i, channel) in channels.iter_mut().enumerate() {
            *channel = point.blend([a[i].into(), b[i].into(), c[i].into(), d[i].into()]) / 255.0;
        }
        channels
    }
}

impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, (x, z): (usize, usize)) -> &T {
        &self.cells[z * self.width + x]
    }
}

impl<T> IndexMut<(usize, usize)> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, (x, z): (usize, usize)) -> &mut T {
        if let Some(tracking) = &mut self.tracking {
            tracking.mark_sample(x, z);
        }
        &mut self.cells[z * self.width + x]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sampler_gives_the_corners_exactly() {
        let grid = Grid::from_cells(3, 2, vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0]).unwrap();
        for (corner, expected) in [
            (Vec2::ZERO, 1.0),
            (Vec2::X, 3.0),
            (Vec2::Y, 4.0),
            (Vec2::ONE, 6.0),
        ] {
            assert_eq!(grid.nearest(corner), expected);
            assert_eq!(grid.bilinear(corner, |value| value), expected);
            assert_eq!(grid.bicubic(corner), expected);
        }
    }
}
