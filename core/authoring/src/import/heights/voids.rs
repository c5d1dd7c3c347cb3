//! Fills a height map's voids: the samples that hold no height, which the readers mark as NaN.

use glam::Vec2;
use std::collections::VecDeque;
use worldloom_runtime::geometry::{Grid, ValueRange, smoothstep};

const SMOOTHING_PASSES: usize = 24;
/// How far sea level lies under the lowest land, and the open sea's bed under sea level, as
/// fractions of the land's relief.
const SHORE_HEIGHT: f32 = 0.005;
const SEA_DEPTH: f32 = 0.1;
/// The sea reaches its full depth this fraction of the map's longer side from the shore.
const SHELF_WIDTH: f32 = 0.04;

/// The sea that [`flood_from_edges`] made.
pub struct Sea {
    /// The value of sea level.
    pub level: f32,
    pub sample_count: usize,
}

/// Turns the voids that are connected to the map's edge into a sea bed, which shelves away from the
/// shore. Returns `None` if there are none.
pub fn flood_from_edges(samples: &mut Grid<f32>) -> Option<Sea> {
    // A frame of voids joins all the edges, so that one flood reaches them all.
    let framed = Grid::from_fn(samples.width() + 2, samples.depth() + 2, |x, z| {
        let is_frame = x == 0 || z == 0 || x > samples.width() || z > samples.depth();
        is_frame || samples[(x - 1, z - 1)].is_nan()
    });
    let is_sea = framed.flood((0, 0), |sample| framed[sample]);
    let mut shore_distances = Grid::from_fn(samples.width(), samples.depth(), |x, z| {
        if is_sea[(x + 1, z + 1)] {
            f32::MAX
        } else {
            0.0
        }
    });
    shore_distances.distance_transform(Vec2::ONE);

    let ValueRange { low, high } = samples.range();
    let relief = (high - low).max(1.0);
    let level = low - SHORE_HEIGHT * relief;
    let shelf_width = SHELF_WIDTH * samples.size().max_element() as f32;
    let mut sample_count = 0;
    for (height, &distance) in samples.cells_mut().iter_mut().zip(shore_distances.cells()) {
        if distance > 0.0 {
            *height = level
                - relief * (SHORE_HEIGHT + SEA_DEPTH * smoothstep(0.0, shelf_width, distance));
            sample_count += 1;
        }
    }
    (sample_count > 0).then_some(Sea {
        level,
        sample_count,
    })
}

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
