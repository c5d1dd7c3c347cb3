//! Samples that hold no height, which the readers mark as not a number.

use std::collections::VecDeque;
use worldloom_runtime::geometry::Grid;

const SMOOTHING_PASSES: usize = 24;

/// What a file holds, with its voids left out.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Summary {
    pub min: f32,
    pub max: f32,
    pub mean: f64,
    pub voids: usize,
    /// North-west, north-east, south-west, south-east.
    pub corners: [Option<f32>; 4],
}

impl Summary {
    pub(super) fn of(samples: &Grid<f32>) -> Self {
        let known = || samples.cells().iter().filter(|height| !height.is_nan());
        let ((min, max), count) = (samples.range(), known().count());
        let (east, south) = (samples.width() - 1, samples.depth() - 1);
        let corners = [(0, 0), (east, 0), (0, south), (east, south)]
            .map(|corner| Some(samples[corner]).filter(|height| !height.is_nan()));
        Self {
            min,
            max,
            mean: known().map(|&height| f64::from(height)).sum::<f64>() / count as f64,
            voids: samples.cells().len() - count,
            corners,
        }
    }
}

/// Spreads the nearest known heights into each void, then smooths the seams. Averages cannot make a spike.
pub(super) fn fill(samples: &mut Grid<f32>) {
    let (width, cells) = (samples.width(), samples.cells_mut());
    let count = cells.len();
    let neighbours = |index: usize| {
        let (west, east) = (
            index - usize::from(!index.is_multiple_of(width)),
            index + usize::from(index % width + 1 < width),
        );
        [
            west,
            east,
            index.checked_sub(width).unwrap_or(index),
            if index + width < count {
                index + width
            } else {
                index
            },
        ]
    };
    let borders_a_void = |&index: &usize| {
        !cells[index].is_nan() && neighbours(index).iter().any(|&next| cells[next].is_nan())
    };
    let (mut shore, mut filled): (VecDeque<usize>, _) =
        ((0..count).filter(borders_a_void).collect(), Vec::new());
    while let Some(index) = shore.pop_front() {
        for next in neighbours(index) {
            if cells[next].is_nan() {
                cells[next] = cells[index];
                shore.push_back(next);
                filled.push(next);
            }
        }
    }
    for &index in (0..SMOOTHING_PASSES).flat_map(|_| &filled) {
        cells[index] = neighbours(index)
            .iter()
            .map(|&next| cells[next])
            .sum::<f32>()
            / 4.0;
    }
}
