//! Image processing on a grid of floats: resampling, blurring and the distance transform.

use super::{CellPoint, Grid, Region};
use crate::parallel;
use glam::Vec2;

/// The lowest and the highest of some values.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct ValueRange {
    pub low: f32,
    pub high: f32,
}

impl Grid<f32> {
    /// Returns the lowest and the highest sample.
    pub fn range(&self) -> ValueRange {
        const LANES: usize = 16;
        let (blocks, rest) = self.cells().as_chunks::<LANES>();
        let mut lows = [f32::MAX; LANES];
        let mut highs = [f32::MIN; LANES];
        for block in blocks {
            for (lane, &value) in block.iter().enumerate() {
                // Not `min` and `max`, whose handling of NaN is several times slower.
                lows[lane] = if value < lows[lane] {
                    value
                } else {
                    lows[lane]
                };
                highs[lane] = if value > highs[lane] {
                    value
                } else {
                    highs[lane]
                };
            }
        }
        ValueRange {
            low: lows.iter().chain(rest).copied().fold(f32::MAX, f32::min),
            high: highs.iter().chain(rest).copied().fold(f32::MIN, f32::max),
        }
    }

    /// Samples with Catmull-Rom interpolation, which leaves no creases when a coarse grid is
    /// enlarged. `fraction` runs from 0 to 1 across the grid.
    #[inline]
    pub fn bicubic(&self, fraction: Vec2) -> f32 {
        let CellPoint { x, z, offset } = self.cell_point(fraction * self.steps());
        let west = x.saturating_sub(1);
        let east = (x + 2).min(self.width() - 1);
        let north = z.saturating_sub(1);
        let south = (z + 2).min(self.depth() - 1);

        let row = |z: usize| {
            let samples = [
                self[(west, z)],
                self[(x, z)],
                self[(x + 1, z)],
                self[(east, z)],
            ];
            catmull_rom(samples, offset.x)
        };
        catmull_rom([row(north), row(z), row(z + 1), row(south)], offset.y)
    }

    /// Resamples the grid to another size, with bicubic interpolation.
    #[cfg(feature = "parallel")]
    #[must_use]
    pub fn resampled(&self, size: glam::USizeVec2) -> Self {
        if size == self.size() {
            return self.clone();
        }

        // Blurring first keeps a fine grid from aliasing on a coarse one.
        let radius = (self.size() / size / 2).max_element();
        let source = if radius > 0 {
            &self.blurred(radius)
        } else {
            self
        };

        let steps = (size - 1).as_vec2();
        Self::from_fn_parallel(size.x, size.y, |x, z| {
            source.bicubic(Vec2::new(x as f32, z as f32) / steps)
        })
    }

    /// Applies a chamfer distance transform, which lowers each sample to the value of any other
    /// plus the distance between them. `cell_size` is the distance between neighbours along each
    /// axis.
    pub fn distance_transform(&mut self, cell_size: Vec2) {
        // Reversing the cells rotates the grid by 180°, so the second sweep runs the other way.
        for _ in 0..2 {
            self.sweep_from_north_west(cell_size);
            self.cells_mut().reverse();
        }
    }

    fn sweep_from_north_west(&mut self, cell_size: Vec2) {
        const EARLIER_NEIGHBOURS: [(isize, isize); 4] = [(-1, 0), (0, -1), (-1, -1), (1, -1)];
        let distances = EARLIER_NEIGHBOURS
            .map(|(dx, dz)| (Vec2::new(dx as f32, dz as f32) * cell_size).length());

        for (x, z) in Region::whole(self.size()).samples() {
            let mut lowest = self[(x, z)];
            for (&(dx, dz), distance) in EARLIER_NEIGHBOURS.iter().zip(&distances) {
                lowest = lowest.min(self.clamped(x as isize + dx, z as isize + dz) + distance);
            }
            self[(x, z)] = lowest;
        }
    }

    /// Applies a box blur that reaches `radius` samples in each direction. Its cost does not grow
    /// with the radius.
    #[must_use]
    pub fn blurred(&self, radius: usize) -> Self {
        self.blurred_along_rows(radius)
            .blurred_along_columns(radius)
    }

    fn blurred_along_rows(&self, radius: usize) -> Self {
        let width = self.width();
        let window = (2 * radius + 1) as f64;
        let mut blurred = Self::filled(width, self.depth(), 0.0);
        parallel::for_each_chunk(blurred.cells_mut(), width, |z, out| {
            let row = &self.cells()[z * width..][..width];
            let sample = |x: usize| f64::from(row[x.min(width - 1)]);
            let mut sum: f64 = (0..=2 * radius)
                .map(|x| sample(x.saturating_sub(radius)))
                .sum();
            for (x, mean) in out.iter_mut().enumerate() {
                *mean = (sum / window) as f32;
                sum += sample(x + radius + 1) - sample(x.saturating_sub(radius));
            }
        });
        blurred
    }

    /// Slides a window down every column at once, so that memory is read in order.
    fn blurred_along_columns(&self, radius: usize) -> Self {
        let width = self.width();
        let window = (2 * radius + 1) as f64;
        let row = |z: usize| &self.cells()[z.min(self.depth() - 1) * width..][..width];

        let mut sums = vec![-0.0_f64; width];
        for z in 0..=2 * radius {
            for (sum, &value) in sums.iter_mut().zip(row(z.saturating_sub(radius))) {
                *sum += f64::from(value);
            }
        }
        let mut blurred = Self::filled(width, self.depth(), 0.0);
        for (z, out) in blurred.cells_mut().chunks_mut(width).enumerate() {
            let ends = row(z + radius + 1)
                .iter()
                .zip(row(z.saturating_sub(radius)));
            for ((mean, sum), (&entering, &leaving)) in out.iter_mut().zip(&mut sums).zip(ends) {
                *mean = (*sum / window) as f32;
                *sum += f64::from(entering) - f64::from(leaving);
            }
        }
        blurred
    }
}

/// Evaluates the Catmull-Rom spline through four evenly spaced values, at `t` of the way from `b`
/// to `c`.
#[inline]
fn catmull_rom([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blur_spreads_a_spike_evenly() {
        let mut spike = Grid::filled(7, 5, 0.0);
        spike[(4, 2)] = 9.0;

        let blurred = spike.blurred(1);
        assert_eq!(blurred[(3, 1)], 1.0);
        assert_eq!(blurred[(5, 3)], 1.0);
        assert_eq!(blurred[(2, 2)], 0.0);
    }
}
