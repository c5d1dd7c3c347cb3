//! One step of hydraulic and thermal erosion on a height grid.
//!
//! Water cuts valleys by the stream power law, solved implicitly (Braun and Willett, 2013), and
//! deposits silt where it slows. Slopes steeper than the scree angle (the angle of repose) crumble,
//! and all soil creeps downhill. A sample's catchment is the number of cells that drain through it.

use super::params::ErosionParams;
use crate::generate::terrain::water::drainage::{Drainage, neighbours};
use glam::Vec2;
use worldloom_runtime::geometry::Grid;

/// Rivers cut down to this height whatever the sea level is, so moving the sea does not change the
/// land.
const BASE_LEVEL_M: f32 = 0.0;

/// How fast water cuts.
const ERODIBILITY: f32 = 2.4;
/// Catchments are clamped to this size, so that large rivers do not dig slot canyons.
const MAX_CATCHMENT_CELLS: f32 = 1500.0;
/// Subtracted from the square root of the catchment. A crest drains only itself, so it stays sharp.
const CUTTING_THRESHOLD: f32 = 0.9;
/// Water cuts nothing on a gentler slope than this.
const MIN_SLOPE: f32 = 0.01;
/// A cell's side divided by its diagonal.
const DIAGONAL_WEIGHT: f32 = 0.707;

/// The fraction of its surplus load that a stream drops in each cell.
const DEPOSITION_RATE: f32 = 0.1;
/// How much more silt a hollow takes for each metre of its depth.
const HOLLOW_FILL_RATE: f32 = 6.0;
/// Silt is shared between a sample and its eight neighbours.
const SILT_SPREAD_SAMPLES: f32 = 9.0;

/// How fast scree slides, and the cap per step that keeps the simulation stable.
const CRUMBLING_RATE: f32 = 12.0;
const MAX_CRUMBLING: f32 = 0.09;
/// How fast soil creeps, and its cap per step.
const CREEP_RATE: f32 = 0.25;
const MAX_CREEP: f32 = 0.02;

/// Erodes the heights once.
pub fn step(heights_m: &mut Grid<f32>, cell_m: Vec2, params: ErosionParams) {
    let before_m = heights_m.clone();

    let drainage = Drainage::new(heights_m, cell_m, BASE_LEVEL_M, params.key);
    let mut catchments = vec![1.0; drainage.order.len()];
    drainage.accumulate(&mut catchments);
    let streams = Streams {
        drainage: &drainage,
        catchments: &catchments,
        grid_width: heights_m.width(),
        cell_m: cell_m.x,
        strength: params.strength,
    };

    let mut silt_m = heights_m.map(|_| 0.0);
    streams.cut(heights_m.cells_mut(), silt_m.cells_mut());
    streams.deposit(heights_m.cells(), silt_m.cells_mut());

    *heights_m = diffused(heights_m, &silt_m, cell_m, params);
    erode_edge(heights_m, &before_m);
}

/// The flow of water during one step.
#[derive(Clone, Copy)]
struct Streams<'a> {
    drainage: &'a Drainage,
    /// For each sample, the number of cells that drain through it.
    catchments: &'a [f32],
    grid_width: usize,
    cell_m: f32,
    strength: f32,
}

impl Streams<'_> {
    /// Lowers each sample towards its receiver (the neighbour that it drains to), and records the
    /// depth removed in `silt_m`.
    fn cut(self, heights_m: &mut [f32], silt_m: &mut [f32]) {
        let min_fall_m = MIN_SLOPE * self.cell_m;
        let rate = ERODIBILITY * self.strength;

        // The implicit solution needs the receiver's new height, so this works upstream.
        for (sample, receiver) in self.drainage.links().rev() {
            let fall_m = heights_m[sample] - heights_m[receiver].max(BASE_LEVEL_M) - min_fall_m;
            let flow = self.catchments[sample].min(MAX_CATCHMENT_CELLS).sqrt();
            let power = rate * (flow - CUTTING_THRESHOLD) * self.inverse_distance(sample, receiver);

            silt_m[sample] = fall_m.max(0.0) * power / (1.0 + power);
            heights_m[sample] -= silt_m[sample];
        }
    }

    /// Carries the silt downstream, and leaves in `silt_m` the depth dropped at each sample.
    fn deposit(self, heights_m: &[f32], silt_m: &mut [f32]) {
        let rate = ERODIBILITY * self.strength;

        for (sample, receiver) in self.drainage.links() {
            let fall_m = (heights_m[sample] - heights_m[receiver]).max(0.0)
                * self.inverse_distance(sample, receiver);
            let capacity_m = fall_m * self.catchments[sample] * rate;
            let surplus_m = silt_m[sample] - capacity_m;

            let hollow_depth_m = (self.drainage.spill_m(sample) - heights_m[sample]).max(0.0);
            let room_m = self.strength * (self.cell_m + HOLLOW_FILL_RATE * hollow_depth_m);
            let dropped_m = if receiver == sample {
                0.0
            } else {
                (surplus_m * DEPOSITION_RATE).min(room_m).max(0.0)
            };

            silt_m[receiver] += silt_m[sample] - dropped_m;
            silt_m[sample] = dropped_m;
        }
    }

    /// Returns the reciprocal of the distance in cells between two neighbouring samples.
    #[inline]
    fn inverse_distance(self, from: usize, to: usize) -> f32 {
        let offset = from.abs_diff(to);
        if offset == 1 || offset == self.grid_width {
            1.0
        } else {
            DIAGONAL_WEIGHT
        }
    }
}

/// Returns the heights after the silt has been spread, scree has slid and soil has crept.
fn diffused(
    heights_m: &Grid<f32>,
    silt_m: &Grid<f32>,
    cell_m: Vec2,
    params: ErosionParams,
) -> Grid<f32> {
    let width = heights_m.width();
    let cells_m = heights_m.cells();
    let silt_m = silt_m.cells();

    let neighbours = neighbours(width, cell_m);
    let stable_differences_m =
        neighbours.map(|neighbour| neighbour.distance_m * params.scree_slope);
    let crumbling = (params.strength * CRUMBLING_RATE).min(MAX_CRUMBLING);
    let creep = (params.strength * CREEP_RATE).min(MAX_CREEP);

    Grid::from_fn_parallel(width, heights_m.depth(), |x, z| {
        let sample = z * width + x;
        if heights_m.is_on_edge(x, z) {
            return cells_m[sample];
        }

        let around = neighbours.iter().zip(&stable_differences_m);
        let gains_m = around.map(|(neighbour, &stable_difference_m)| {
            let other = sample.wrapping_add_signed(neighbour.offset);
            let difference_m = cells_m[other] - cells_m[sample];
            let excess_m = difference_m
                - difference_m
                    .min(stable_difference_m)
                    .max(-stable_difference_m);
            excess_m * crumbling + difference_m * creep + silt_m[other] / SILT_SPREAD_SAMPLES
        });
        cells_m[sample] + silt_m[sample] / SILT_SPREAD_SAMPLES + gains_m.sum::<f32>()
    })
}

/// Erodes the map's edge along with the samples just inside it, as if the land went on beyond.
fn erode_edge(heights_m: &mut Grid<f32>, before_m: &Grid<f32>) {
    let last = heights_m.size() - 1;
    let north_and_south = (0..=last.x).flat_map(|x| [(x, 0), (x, last.y)]);
    let west_and_east = (1..last.y).flat_map(|z| [(0, z), (last.x, z)]);

    for (x, z) in north_and_south.chain(west_and_east) {
        let inside = (x.min(last.x - 1).max(1), z.min(last.y - 1).max(1));
        let edge_m = heights_m[(x, z)];
        let change_m = heights_m[inside] - before_m[inside];

        // The mouth of a valley gets half the change, or the mouth and the valley would lower each
        // other without limit.
        let fraction = if edge_m < before_m[inside] { 0.5 } else { 1.0 };
        heights_m[(x, z)] = (edge_m + change_m * fraction).max(edge_m.min(BASE_LEVEL_M));
    }
}
