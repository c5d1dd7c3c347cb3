//! Fills a height map's voids: the samples that hold no height, which the readers mark as NaN.

use std::collections::VecDeque;
use worldloom_runtime::geometry::Grid;

const SMOOTHING_PASSES: usize = 24;

/// Spreads the nearest known heights into each void, then smooths the seams. It only copies and
/// averages, so it cannot make a spike.
pub fn fill(samples: &mut Grid<f32>) {
    let width = samples.width();
    let cells = samples.cells_mut();
    let filled = spread_nearest(cells, width);

    for _ in 0..SMOOTHING_PASSES {
        for &index in &filled {
            let around = neighbours(index, width, cells.len());
            cells[index] = around.iter().map(|&next| cells[next]).sum::<f32>() / 4.0;
        }
    }
}

/// Floods the voids breadth first from their edges, and returns their indices in that order.
fn spread_nearest(cells: &mut [f32], width: usize) -> Vec<usize> {
    let count = cells.len();
    let borders_a_void = |&index: &usize| {
        !cells[index].is_nan()
            && neighbours(index, width, count)
                .iter()
                .any(|&next| cells[next].is_nan())
    };
    let mut frontier: VecDeque<usize> = (0..count).filter(borders_a_void).collect();

    let mut filled = Vec::new();
    while let Some(index) = frontier.pop_front() {
        for next in neighbours(index, width, count) {
            if cells[next].is_nan() {
                cells[next] = cells[index];
                frontier.push_back(next);
                filled.push(next);
            }
        }
    }
    filled
}

/// Returns the indices of a sample's four neighbours, clamped to the grid's edges.
#[inline]
fn neighbours(index: usize, width: usize, count: usize) -> [usize; 4] {
    let x = index % width;
    let west = if x > 0 { index - 1 } else { index };
    let east = if x + 1 < width { index + 1 } else { index };
    let north = if index >= width { index - width } else { index };
    let south = if index + width < count {
        index + width
    } else {
        index
    };
    [west, east, north, south]
}
