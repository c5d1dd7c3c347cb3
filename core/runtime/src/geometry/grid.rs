use super::lerp;
use glam::{USizeVec2, Vec2};
use std::ops::{Index, IndexMut};

/// Samples in rows, row 0 in the north. The first and last sample of each axis lie on the edges of what it covers, so
/// grids of different sizes line up by `fraction`: (0, 0) is the north-west corner and (1, 1) the south-east.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid<T> {
    width: usize,
    depth: usize,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// `None` unless there are `width` × `depth` cells, and at least two each way.
    pub fn from_cells(width: usize, depth: usize, cells: Vec<T>) -> Option<Self> {
        (width >= 2 && depth >= 2 && width.checked_mul(depth) == Some(cells.len())).then_some(
            Self {
                width,
                depth,
                cells,
            },
        )
    }

    pub fn filled(width: usize, depth: usize, value: T) -> Self {
        Self {
            width,
            depth,
            cells: vec![value; width * depth],
        }
    }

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

    /// Like [`Self::from_fn`], on every core.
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
        grid.cells
            .par_chunks_mut(width)
            .enumerate()
            .for_each(|(z, row)| {
                for (x, value) in row.iter_mut().enumerate() {
                    *value = cell(x, z);
                }
            });
        grid
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn depth(&self) -> usize {
        self.depth
    }

    #[inline]
    pub fn size(&self) -> USizeVec2 {
        USizeVec2::new(self.width, self.depth)
    }

    #[inline]
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn into_cells(self) -> Vec<T> {
        self.cells
    }

    #[inline]
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub fn map<U: Copy>(&self, change: impl FnMut(T) -> U) -> Grid<U> {
        Grid {
            width: self.width,
            depth: self.depth,
            cells: self.cells.iter().copied().map(change).collect(),
        }
    }

    /// The number of steps between the first and last sample of each axis.
    #[inline]
    pub fn steps(&self) -> Vec2 {
        // By way of signed numbers, here and in `locate`, since converting unsigned ones takes branches.
        Vec2::new(
            (self.width as i32 - 1) as f32,
            (self.depth as i32 - 1) as f32,
        )
    }

    #[inline]
    pub fn fraction_of(&self, x: usize, z: usize) -> Vec2 {
        Vec2::new(x as f32, z as f32) / self.steps()
    }

    #[inline]
    pub fn is_on_edge(&self, x: usize, z: usize) -> bool {
        x == 0 || z == 0 || x == self.width - 1 || z == self.depth - 1
    }

    /// The sample at a place, or at the nearest edge.
    #[inline]
    pub fn clamped(&self, x: isize, z: isize) -> T {
        self[(
            (x.max(0) as usize).min(self.width - 1),
            (z.max(0) as usize).min(self.depth - 1),
        )]
    }

    #[inline]
    pub fn nearest_cell(&self, fraction: Vec2) -> (usize, usize) {
        let at = fraction * self.steps() + 0.5;
        (
            (at.x as usize).min(self.width - 1),
            (at.y as usize).min(self.depth - 1),
        )
    }

    #[inline]
    pub fn nearest(&self, fraction: Vec2) -> T {
        self[self.nearest_cell(fraction)]
    }

    /// The north-west sample of the cell that holds a place given in samples, and how far into the cell it lies.
    #[inline(always)]
    pub fn locate(&self, at: Vec2) -> (usize, usize, Vec2) {
        let at = at.max(Vec2::ZERO).min(self.steps());
        let cell = at.as_ivec2().min(self.size().as_ivec2() - 2);
        (cell.x as usize, cell.y as usize, at - cell.as_vec2())
    }

    /// Marks the samples that can be reached from one by steps along the axes, over samples that are open.
    pub fn flood(
        &self,
        start: (usize, usize),
        mut is_open: impl FnMut((usize, usize)) -> bool,
    ) -> Grid<bool> {
        let (mut reached, mut frontier) = (self.map(|_| false), vec![start]);
        while let Some((x, z)) = frontier.pop() {
            if x < self.width && z < self.depth && !reached[(x, z)] && is_open((x, z)) {
                reached[(x, z)] = true;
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

    /// Interpolates one number that `value` takes from each sample.
    #[inline]
    pub fn bilinear(&self, fraction: Vec2, value: impl Fn(T) -> f32) -> f32 {
        let (x, z, t) = self.locate(fraction * self.steps());
        let row = |z| lerp(value(self[(x, z)]), value(self[(x + 1, z)]), t.x);
        lerp(row(z), row(z + 1), t.y)
    }
}

impl<const N: usize> Grid<[u8; N]> {
    /// Interpolates every channel, as numbers from 0 to 1.
    #[inline(always)]
    pub fn channels(&self, fraction: Vec2) -> [f32; N] {
        let (x, z, t) = self.locate(fraction * self.steps());
        let [nw, ne, sw, se] = [
            self[(x, z)],
            self[(x + 1, z)],
            self[(x, z + 1)],
            self[(x + 1, z + 1)],
        ];
        std::array::from_fn(|i| {
            lerp(
                lerp(nw[i].into(), ne[i].into(), t.x),
                lerp(sw[i].into(), se[i].into(), t.x),
                t.y,
            ) / 255.0
        })
    }
}

impl Grid<f32> {
    pub fn range(&self) -> (f32, f32) {
        self.cells
            .iter()
            .fold((f32::MAX, f32::MIN), |(low, high), &value| {
                (low.min(value), high.max(value))
            })
    }

    /// Catmull-Rom interpolation, which leaves no creases when a coarse grid is enlarged.
    #[inline]
    pub fn bicubic(&self, fraction: Vec2) -> f32 {
        let spline = |[a, b, c, d]: [f32; 4], t: f32| {
            b + 0.5
                * t
                * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        };
        let (x, z, t) = self.locate(fraction * self.steps());
        let (west, east) = (x.saturating_sub(1), (x + 2).min(self.width - 1));
        let row = |z: usize| {
            spline(
                [
                    self[(west, z)],
                    self[(x, z)],
                    self[(x + 1, z)],
                    self[(east, z)],
                ],
                t.x,
            )
        };
        spline(
            [
                row(z.saturating_sub(1)),
                row(z),
                row(z + 1),
                row((z + 2).min(self.depth - 1)),
            ],
            t.y,
        )
    }

    /// The same surface on a grid of another size. Averaging first keeps a fine grid from aliasing on a coarse one.
    #[cfg(feature = "parallel")]
    #[must_use]
    pub fn resampled(&self, size: USizeVec2) -> Self {
        if size == self.size() {
            return self.clone();
        }
        let radius = (self.size() / size / 2).max_element();
        let (averaged, steps) = (
            (radius > 0).then(|| self.blurred(radius)),
            (size - 1).as_vec2(),
        );
        let source = averaged.as_ref().unwrap_or(self);
        Self::from_fn_parallel(size.x, size.y, |x, z| {
            source.bicubic(Vec2::new(x as f32, z as f32) / steps)
        })
    }

    /// Lowers each sample to what any other holds, plus the way from there: a chamfer distance transform.
    pub fn spread_distances(&mut self, cell: Vec2) {
        let behind = [(-1, 0), (0, -1), (-1, -1), (1, -1)]
            .map(|(x, z)| (x, z, (Vec2::new(x as f32, z as f32) * cell).length()));
        // One sweep from the north-west, and one back.
        for _ in 0..2 {
            for (x, z) in super::Region::whole(self.size()).samples() {
                let by_way_of = |&(east, south, step)| {
                    self.clamped(x as isize + east, z as isize + south) + step
                };
                self[(x, z)] = behind.iter().map(by_way_of).fold(self[(x, z)], f32::min);
            }
            self.cells.reverse();
        }
    }

    /// The mean of the square that reaches `radius` samples each way. Its cost does not grow with the radius.
    #[must_use]
    pub fn blurred(&self, radius: usize) -> Self {
        self.blur_rows_and_transpose(radius)
            .blur_rows_and_transpose(radius)
    }

    fn blur_rows_and_transpose(&self, radius: usize) -> Self {
        let mut out = Self::filled(self.depth, self.width, 0.0);
        let radius = radius as isize;
        for z in 0..self.depth {
            let at = |x: isize| f64::from(self.clamped(x, z as isize));
            let mut sum: f64 = (-radius..=radius).map(at).sum();
            for x in 0..self.width as isize {
                out[(z, x as usize)] = (sum / (2 * radius + 1) as f64) as f32;
                sum += at(x + radius + 1) - at(x - radius);
            }
        }
        out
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
    fn corners_stay_put_under_every_sampler() {
        let grid = Grid::from_cells(3, 2, vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0]).unwrap();
        for (corner, value) in [
            (Vec2::ZERO, 1.0),
            (Vec2::X, 3.0),
            (Vec2::Y, 4.0),
            (Vec2::ONE, 6.0),
        ] {
            assert_eq!(
                [
                    grid.nearest(corner),
                    grid.bilinear(corner, |v| v),
                    grid.bicubic(corner)
                ],
                [value; 3]
            );
        }
    }

    #[test]
    fn a_blur_spreads_a_spike_evenly() {
        let blurred =
            Grid::from_fn(7, 5, |x, z| if (x, z) == (4, 2) { 9.0 } else { 0.0 }).blurred(1);
        assert_eq!(
            [blurred[(3, 1)], blurred[(5, 3)], blurred[(2, 2)]],
            [1.0, 1.0, 0.0]
        );
    }
}
