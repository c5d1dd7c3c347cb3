//! A 2D array of samples, with nearest and bilinear sampling and a flood fill.

use super::{Region, lerp};
use glam::{USizeVec2, Vec2};
use std::ops::{Index, IndexMut};

/// A row-major array of samples (also called cells), indexed by `(x, z)`. Row 0 is in the north.
///
/// The first and last sample of each axis lie on the edges of the area that it covers. So grids of
/// different sizes line up by `fraction`: (0, 0) is the north-west corner and (1, 1) the
/// south-east.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid<T> {
    width: usize,
    depth: usize,
    cells: Vec<T>,
}

/// A point between four samples of a grid.
#[derive(Debug, Clone, Copy)]
pub struct CellPoint {
    /// The column of the north-west sample.
    pub x: usize,
    /// The row of the north-west sample.
    pub z: usize,
    /// How far the point lies towards the south-east sample, from 0 to 1 along each axis.
    pub offset: Vec2,
}

impl<T: Copy> Grid<T> {
    /// Wraps row-major cells in a grid. Returns `None` unless there are `width` × `depth` cells,
    /// and at least two along each axis.
    pub fn from_cells(width: usize, depth: usize, cells: Vec<T>) -> Option<Self> {
        if width < 2 || depth < 2 || width.checked_mul(depth) != Some(cells.len()) {
            return None;
        }
        Some(Self {
            width,
            depth,
            cells,
        })
    }

    pub fn filled(width: usize, depth: usize, value: T) -> Self {
        Self {
            width,
            depth,
            cells: vec![value; width * depth],
        }
    }

    /// Calls `cell(x, z)` for each sample, row by row.
    pub fn from_fn(width: usize, depth: usize, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(width * depth);
        for z in 0..depth {
            cells.extend((0..width).map(|x| cell(x, z)));
        }
        Self {
            width,
            depth,
            cells,
        }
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
        &mut self.cells
    }

    pub fn into_cells(self) -> Vec<T> {
        self.cells
    }

    /// Returns a grid of the same size, with each sample converted.
    pub fn map<U: Copy>(&self, convert: impl FnMut(T) -> U) -> Grid<U> {
        Grid {
            width: self.width,
            depth: self.depth,
            cells: self.cells.iter().copied().map(convert).collect(),
        }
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
        Vec2::new(x as f32, z as f32) / self.steps()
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
        let x = (at.x as usize).min(self.width - 1);
        let z = (at.y as usize).min(self.depth - 1);
        (x, z)
    }

    /// Returns the sample nearest to a position that runs from 0 to 1 along each axis.
    #[inline]
    pub fn nearest(&self, fraction: Vec2) -> T {
        self[self.nearest_cell(fraction)]
    }

    /// Finds the four samples around a position, which is given in samples and clamped to the grid.
    #[inline(always)]
    pub fn cell_point(&self, at: Vec2) -> CellPoint {
        let at = at.max(Vec2::ZERO).min(self.steps());
        let cell = at.as_ivec2().min(self.size().as_ivec2() - 2);
        CellPoint {
            x: cell.x as usize,
            z: cell.y as usize,
            offset: at - cell.as_vec2(),
        }
    }

    /// Overwrites a region with values that go row by row.
    pub fn paste(&mut self, region: Region, values: &[T]) {
        let width = region.size().x;
        for (z, row) in (region.first.y..region.end.y).zip(values.chunks(width.max(1))) {
            self.cells[z * self.width + region.first.x..][..width].copy_from_slice(row);
        }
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
        let CellPoint { x, z, offset } = self.cell_point(fraction * self.steps());
        let north = lerp(value(self[(x, z)]), value(self[(x + 1, z)]), offset.x);
        let south = lerp(
            value(self[(x, z + 1)]),
            value(self[(x + 1, z + 1)]),
            offset.x,
        );
        lerp(north, south, offset.y)
    }
}

impl Grid<u8> {
    /// Interpolates bilinearly, and scales the result to run from 0 to 1.
    #[inline(always)]
    pub fn unit_at(&self, fraction: Vec2) -> f32 {
        self.bilinear(fraction, f32::from) / 255.0
    }
}

impl<const N: usize> Grid<[u8; N]> {
    /// Interpolates every channel bilinearly, and scales it to run from 0 to 1.
    #[inline(always)]
    pub fn channels(&self, fraction: Vec2) -> [f32; N] {
        let CellPoint { x, z, offset } = self.cell_point(fraction * self.steps());
        let north_west = self[(x, z)];
        let north_east = self[(x + 1, z)];
        let south_west = self[(x, z + 1)];
        let south_east = self[(x + 1, z + 1)];
        std::array::from_fn(|i| {
            let north = lerp(north_west[i].into(), north_east[i].into(), offset.x);
            let south = lerp(south_west[i].into(), south_east[i].into(), offset.x);
            lerp(north, south, offset.y) / 255.0
        })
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
