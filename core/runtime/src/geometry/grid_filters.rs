//! Image processing on a grid of floats: resampling, blurring and the distance transform.

use super::{CellPoint, Grid, Region};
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
        let mut low = f32::MAX;
        let mut high = f32::MIN;
        for &value in self.cells() {
            low = low.min(value);
            high = high.max(value);
        }
        ValueRange { low, high }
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
        self.blur_rows_and_transpose(radius)
            .blur_rows_and_transpose(radius)
    }

    fn blur_rows_and_transpose(&self, radius: usize) -> Self {
        let mut transposed = Self::filled(self.depth(), self.width(), 0.0);
        let radius = radius as isize;
        for z in 0..self.depth() {
            let sample = |x: isize| f64::from(self.clamped(x, z as isize));
            let mut window_sum: f64 = (-radius..=radius).map(sample).sum();
            for x in 0..self.width() as isize {
                transposed[(z, x as usize)] = (window_sum / (2 * radius + 1) as f64) as f32;
                window_sum += sample(x + radius + 1) - sample(x - radius);
            }
        }
        transposed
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
