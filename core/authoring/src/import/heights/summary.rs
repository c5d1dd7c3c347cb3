//! The statistics of a height map's samples, which `worldloom inspect` prints.

use worldloom_runtime::geometry::Grid;

/// Statistics of a height map's samples, excluding voids (samples with no height).
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct HeightSummary {
    pub min: f32,
    pub max: f32,
    pub mean: f64,
    /// How many samples hold no height.
    pub voids: usize,
    /// North-west, north-east, south-west and south-east, each `None` if it is a void.
    pub corners: [Option<f32>; 4],
}

impl HeightSummary {
    pub(super) fn of(samples: &Grid<f32>) -> Self {
        let heights = || samples.cells().iter().filter(|height| !height.is_nan());
        let count = heights().count();
        let sum: f64 = heights().map(|&height| f64::from(height)).sum();
        let range = samples.range();

        let east = samples.width() - 1;
        let south = samples.depth() - 1;
        let corners = [(0, 0), (east, 0), (0, south), (east, south)]
            .map(|corner| Some(samples[corner]).filter(|height| !height.is_nan()));

        Self {
            min: range.low,
            max: range.high,
            mean: sum / count as f64,
            voids: samples.cells().len() - count,
            corners,
        }
    }
}
