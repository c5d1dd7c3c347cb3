//! Multi-resolution erosion: erodes a whole world on a series of ever finer grids, called levels.
//!
//! Each level hands the next the height change that erosion has made so far. A level does not
//! depend on any finer one, so a world keeps its valleys when its resolution is raised.

use super::flood_plains;
use super::params::ErosionParams;
use super::simulation::step;
use crate::generate::terrain::roughness::Roughness;
use glam::{USizeVec2, Vec2};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Grid, HeightField, Key, noise};

/// Each level's samples per side, number of steps and strength.
const LEVELS: [ErosionLevel; 7] = [
    ErosionLevel::new(65, 40, 1.6),
    ErosionLevel::new(129, 30, 0.9),
    ErosionLevel::new(257, 16, 0.8),
    ErosionLevel::new(513, 8, 0.7),
    ErosionLevel::new(1025, 6, 0.5),
    ErosionLevel::new(2049, 4, 0.4),
    ErosionLevel::new(4097, 2, 0.3),
];

/// The noise added before each level: its largest wavelength, and its amount at full strength.
const ROUGHNESS_CELLS: f32 = 5.0;
const ROUGHNESS_PERCENT: f32 = 60.0;
/// The noise that displaces a coarser level's valleys, in cells of the finer level.
const WARP_WAVELENGTH_CELLS: f32 = 7.0;
const WARP_AMPLITUDE_CELLS: f32 = 3.0;

/// A callback that is polled during long work. It returns false to cancel the work.
pub type KeepGoing<'a> = &'a (dyn Fn() -> bool + Sync);

/// One grid of the series, and how much erosion is done on it.
#[derive(Clone, Copy)]
pub struct ErosionLevel {
    /// The number of samples along the longer side.
    pub side: usize,
    pub steps: u64,
    /// The strength of all its steps together, as a multiple of the project's setting.
    pub strength: f32,
}

impl ErosionLevel {
    const fn new(side: usize, steps: u64, strength: f32) -> Self {
        Self {
            side,
            steps,
            strength,
        }
    }
}

/// Returns the levels for a grid with `samples` along its longer side, coarsest first. A level is
/// skipped if the grid has less than three quarters of that level's resolution.
pub fn levels(samples: usize) -> impl Iterator<Item = ErosionLevel> {
    LEVELS
        .into_iter()
        .filter(move |level| level.side * 3 / 4 <= samples)
}

/// Returns the eroded heights on a grid of `final_size`. `base_at` gives the uneroded heights on a
/// grid of any size. Fails only if it is cancelled.
pub fn coarse_to_fine(
    base_at: impl Fn(USizeVec2) -> Grid<f32>,
    final_size: USizeVec2,
    size_m: Vec2,
    params: ErosionParams,
    keep_going: KeepGoing<'_>,
) -> Result<Grid<f32>> {
    let final_side = final_size.max_element();
    let mut change_m = Grid::filled(2, 2, 0.0);

    for level in levels(final_side) {
        stop_if_cancelled(keep_going)?;
        let size = if level.side >= final_side {
            final_size
        } else {
            HeightField::grid_size(size_m, level.side)
        };
        change_m = erode_level(level, &base_at(size), &change_m, size_m, params, keep_going)?;
    }
    stop_if_cancelled(keep_going)?;

    let heights_m = sum(change_m.resampled(final_size), &base_at(final_size));
    let land = HeightField { heights_m, size_m };
    Ok(flood_plains::smoothed(&land, params.strength))
}

/// Returns the change that erosion makes to a patch of new land. It runs only the two finest
/// levels, which cut gullies and leave the broad shape.
pub fn patch_change_m(heights_m: &Grid<f32>, size_m: Vec2, params: ErosionParams) -> Grid<f32> {
    /// A larger patch is eroded on a coarser grid, and so gets larger gullies.
    const MAX_SIDE: usize = 385;

    let side = heights_m.size().max_element().min(MAX_SIDE);
    let mut change_m = Grid::filled(2, 2, 0.0);
    for level in [
        ErosionLevel::new(side / 2 + 1, 10, 0.9),
        ErosionLevel::new(side, 6, 0.7),
    ] {
        let base_m = heights_m.resampled(HeightField::grid_size(size_m, level.side));
        if let Ok(finer_m) = erode_level(level, &base_m, &change_m, size_m, params, &|| true) {
            change_m = finer_m;
        }
    }
    change_m.resampled(heights_m.size())
}

/// Runs the steps of one level. Returns the total change from `base_m`, including the change made
/// by the coarser levels.
fn erode_level(
    level: ErosionLevel,
    base_m: &Grid<f32>,
    coarse_change_m: &Grid<f32>,
    size_m: Vec2,
    params: ErosionParams,
    keep_going: KeepGoing<'_>,
) -> Result<Grid<f32>> {
    let key = params.key.with(level.side as u64);
    let cell_m = size_m / base_m.steps();
    let smooth_m = sum(upsampled(coarse_change_m, base_m.size(), key), base_m);

    // On a smooth slope all streams would run side by side, and none would capture another.
    let roughness = Roughness {
        key,
        largest_m: ROUGHNESS_CELLS * cell_m.x,
        percent: ROUGHNESS_PERCENT * params.strength,
    };
    let mut heights_m = roughness.applied_to(&smooth_m, size_m);

    for index in 0..level.steps {
        stop_if_cancelled(keep_going)?;
        let step_params = ErosionParams {
            key: key.with(index),
            strength: params.strength * level.strength / level.steps as f32,
            ..params
        };
        step(&mut heights_m, cell_m, step_params);
    }

    Ok(difference(heights_m, base_m))
}

/// Upsamples a coarse level's change, warped a little so that valleys do not follow the grid's
/// axes.
fn upsampled(change_m: &Grid<f32>, size: USizeVec2, key: Key) -> Grid<f32> {
    let steps = (size - 1).as_vec2();
    Grid::from_fn_parallel(size.x, size.y, |x, z| {
        let at = Vec2::new(x as f32, z as f32);
        let warp = [1, 2].map(|axis| noise::gradient(key.with(axis), at / WARP_WAVELENGTH_CELLS));
        change_m.bicubic((at + Vec2::from(warp) * WARP_AMPLITUDE_CELLS) / steps)
    })
}

fn sum(mut heights_m: Grid<f32>, others_m: &Grid<f32>) -> Grid<f32> {
    for (height_m, other_m) in heights_m.cells_mut().iter_mut().zip(others_m.cells()) {
        *height_m += other_m;
    }
    heights_m
}

fn difference(mut heights_m: Grid<f32>, others_m: &Grid<f32>) -> Grid<f32> {
    for (height_m, other_m) in heights_m.cells_mut().iter_mut().zip(others_m.cells()) {
        *height_m -= other_m;
    }
    heights_m
}

fn stop_if_cancelled(keep_going: KeepGoing<'_>) -> Result<()> {
    if keep_going() {
        Ok(())
    } else {
        Err(Error::Cancelled)
    }
}
