//! Image processing on a grid of floats: resampling, blurring and the distance transform.

use super::{CellPoint, Grid, Region};
use crate::parallel;
use glam::{USizeVec2, Vec2};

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

    /// Returns [`Self::range`], given that of an earlier version. It seldom reads more than what
    /// has changed.
    pub fn range_since(&self, earlier: &Self, known: ValueRange) -> ValueRange {
        if self.size() != earlier.size() {
            return self.range();
        }
        let changed = self.may_differ_from(earlier);
        if changed == [Region::whole(self.size())] {
            return self.range();
        }
        let mut range = known;
        for region in changed {
            let [old, new] = [earlier, self].map(|grid| grid.part(region).range());
            let may_have_shrunk = (old.low == known.low && new.low > old.low)
                || (old.high == known.high && new.high < old.high);
            if may_have_shrunk {
                return self.range();
            }
            range.low = range.low.min(new.low);
            range.high = range.high.max(new.high);
        }
        range
    }

    /// Samples with Catmull-Rom interpolation, which leaves no creases when a coarse grid is
    /// enlarged. `fraction` runs from 0 to 1 across the grid.
    #[inline]
    pub fn bicubic(&self, fraction: Vec2) -> f32 {
        let point = self.cell_point(fraction * self.steps());
        self.bicubic_of(point, |x, z| self[(x, z)])
    }

    #[inline(always)]
    fn bicubic_of(&self, point: CellPoint, sample: impl Fn(usize, usize) -> f32) -> f32 {
        let CellPoint { x, z, offset } = point;
        let west = x.saturating_sub(1);
        let east = (x + 2).min(self.width() - 1);
        let north = z.saturating_sub(1);
        let south = (z + 2).min(self.depth() - 1);

        let row = |z: usize| {
            let samples = [
                sample(west, z),
                sample(x, z),
                sample(x + 1, z),
                sample(east, z),
            ];
            catmull_rom(samples, offset.x)
        };
        catmull_rom([row(north), row(z), row(z + 1), row(south)], offset.y)
    }

    /// Resamples the grid to another size, with bicubic interpolation.
    #[cfg(feature = "parallel")]
    #[must_use]
    pub fn resampled(&self, size: USizeVec2) -> Self {
        if size == self.size() {
            return self.clone();
        }

        Self::from_fn_parallel(size.x, size.y, |x, z| self.resampled_at(size, x, z))
    }

    /// Returns one sample of the grid as it is resampled to `size`. That depends on no sample
    /// farther away than two of its own cells and one of the other's.
    #[inline]
    pub fn resampled_at(&self, size: USizeVec2, x: usize, z: usize) -> f32 {
        if size == self.size() {
            return self[(x, z)];
        }
        let fraction = Vec2::new(x as f32, z as f32) / (size - 1).as_vec2();
        // Blurring first keeps a fine grid from aliasing on a coarse one.
        let radius = (self.size() / size / 2).max_element();
        if radius == 0 {
            return self.bicubic(fraction);
        }
        let point = self.cell_point(fraction * self.steps());
        if point.offset == Vec2::ZERO {
            return self.blurred_at(point.x, point.z, radius);
        }
        self.bicubic_of(point, |x, z| self.blurred_at(x, z, radius))
    }

    /// Returns one sample of [`Self::blurred`].
    pub fn blurred_at(&self, x: usize, z: usize, radius: usize) -> f32 {
        let window = (2 * radius + 1) as f64;
        let near = |middle: usize, count: usize| {
            (middle..=middle + 2 * radius).map(move |at| at.saturating_sub(radius).min(count - 1))
        };
        let mut sum = -0.0;
        for z in near(z, self.depth()) {
            let row = &self.cells()[z * self.width()..];
            let along_row: f64 = near(x, self.width()).map(|x| f64::from(row[x])).sum();
            sum += f64::from((along_row / window) as f32);
        }
        (sum / window) as f32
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
        let diagonal = cell_size.length();
        let [across, down] = [Vec2::X, Vec2::Y].map(|axis| (axis * cell_size).length());
        let lower = |value: &mut f32, other: f32| {
            *value = if other < *value { other } else { *value };
        };

        let width = self.width();
        let mut north: &[f32] = &[];
        for row in self.cells_mut().chunks_mut(width) {
            // Each neighbour has a loop of its own, so that several samples are done at once.
            for (value, above) in row.iter_mut().zip(north) {
                lower(value, above + down);
            }
            for (value, above) in row[1..].iter_mut().zip(north) {
                lower(value, above + diagonal);
            }
            for (value, above) in row.iter_mut().zip(north.get(1..).unwrap_or_default()) {
                lower(value, above + diagonal);
            }
            if north.is_empty() {
                // Beyond the edge lies the first row again.
                for x in 1..width {
                    let east = row[x];
                    lower(&mut row[x - 1], east + diagonal);
                }
            }
            let mut west = f32::INFINITY;
            for value in row.iter_mut() {
                lower(value, west + across);
                west = *value;
            }
            north = row;
        }
    }

    /// Applies a box blur that reaches `radius` samples in each direction. Its cost does not grow
    /// with the radius.
    #[must_use]
    pub fn blurred(&self, radius: usize) -> Self {
        self.blurred_along_rows(radius)
            .blurred_along_columns(radius)
    }

    /// Does the same, given an earlier version of this grid and its blur of the same radius.
    #[must_use]
    pub fn blurred_since(&self, radius: usize, earlier: Option<(&Self, &Self)>) -> Self {
        let size = self.size();
        let Some((source, known)) = earlier.filter(|(source, _)| source.size() == size) else {
            let mut blurred = self.blurred(radius);
            blurred.track();
            return blurred;
        };
        let mut blurred = known.clone();
        for changed in self.may_differ_from(source) {
            let affected = changed.grown(radius, size);
            let read = affected.grown(radius, size);
            let within_read = Region {
                first: affected.first - read.first,
                end: affected.end - read.first,
            };
            let part = self.part(read).blurred(radius).part(within_read);
            blurred.paste(affected, part.cells());
        }
        blurred.track();
        blurred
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
