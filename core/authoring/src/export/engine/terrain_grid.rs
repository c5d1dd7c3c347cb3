//! Chooses the resolution of the height map that is exported to a game engine, and locates each of
//! its samples in the world.

use super::game_engine::GameEngine;
use crate::export::region::ExportRegion;
use glam::{USizeVec2, Vec2};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Grid;

const MAX_SAMPLES: usize = 8193;
/// Subtracted before rounding up, so that float error does not add a cell to an exact count.
const ROUNDING_SLACK_CELLS: f32 = 1e-3;

/// The ideal size of a terrain, before it is rounded to a size that the engine allows.
pub struct WantedCells {
    /// The number of cells along the longer side.
    pub longer_side: usize,
    /// The number of samples along that side, if the user gave `--resolution`.
    pub resolution: Option<usize>,
    extent_m: Vec2,
}

impl WantedCells {
    /// Returns the number of cells along both sides, keeping the export's aspect ratio.
    pub fn in_proportion(&self) -> USizeVec2 {
        let cells = self.extent_m / self.extent_m.max_element() * self.longer_side as f32;
        (cells - ROUNDING_SLACK_CELLS)
            .ceil()
            .max(Vec2::ONE)
            .as_usizevec2()
    }
}

/// The sample positions of one tile's terrain. They are computed from the corner of the whole
/// export, so that two tiles get bit-identical samples on a shared border.
#[derive(Clone, Copy)]
pub struct TerrainGrid {
    origin_m: Vec2,
    /// How many samples lie between the origin and this tile's first sample.
    first_sample: USizeVec2,
    /// The distance between samples.
    pub step_m: Vec2,
    /// The number of samples along each side.
    pub size: USizeVec2,
}

impl TerrainGrid {
    /// Chooses the grid for `region`. Without a `resolution`, uses the smallest size that the
    /// engine allows and that loses no detail.
    pub fn new(
        engine: &dyn GameEngine,
        region: &ExportRegion<'_>,
        resolution: Option<usize>,
    ) -> Result<Self> {
        let [origin_m, end_m] = region.export_bounds_m;
        let extent_m = end_m - origin_m;

        let longer_side = match resolution {
            Some(samples) => samples.saturating_sub(1),
            None => {
                let cells = extent_m / region.tiles as f32 / region.world.parts.ground.cell_m();
                (cells - ROUNDING_SLACK_CELLS).ceil().max_element() as usize
            }
        };
        if !(1..MAX_SAMPLES).contains(&longer_side) {
            return Err(Error::invalid(
                "--resolution",
                format!("must be from 2 to {MAX_SAMPLES}"),
            ));
        }

        let size = engine.terrain_cells(&WantedCells {
            longer_side,
            resolution,
            extent_m,
        }) + 1;
        let samples = size.max_element();
        if resolution.is_some_and(|asked| asked != samples) {
            let name = engine.name();
            let reason =
                format!("{name} does not support this size; the nearest valid size is {samples}");
            return Err(Error::invalid("--resolution", reason));
        }

        let tile_stride = if engine.tiles_share_borders() {
            size - 1
        } else {
            size
        };
        let total_cells = tile_stride * (region.tiles - 1) + size - 1;
        let mut step_m = extent_m / total_cells.as_vec2();
        if engine.needs_square_cells() {
            step_m = Vec2::splat(step_m.max_element());
        }
        Ok(Self {
            origin_m,
            first_sample: region.tile * tile_stride,
            step_m,
            size,
        })
    }

    /// Returns a grid over the same ground with one sample fewer along each side. `self` must be
    /// square.
    pub fn with_one_sample_fewer(&self) -> Self {
        let cells = self.size.x - 1;
        Self {
            origin_m: self.position_m(0, 0),
            first_sample: USizeVec2::ZERO,
            step_m: self.step_m * cells as f32 / (cells - 1) as f32,
            size: self.size - 1,
        }
    }

    /// Returns where a sample lies in the world.
    pub fn position_m(&self, x: usize, z: usize) -> Vec2 {
        self.origin_m + (self.first_sample + USizeVec2::new(x, z)).as_vec2() * self.step_m
    }

    /// Evaluates a function of position at every sample.
    pub fn sample<T: Copy + Send + Sync + Default>(
        &self,
        value_at: impl Fn(Vec2) -> T + Sync,
    ) -> Grid<T> {
        Grid::from_fn_parallel(self.size.x, self.size.y, |x, z| {
            value_at(self.position_m(x, z))
        })
    }
}
