//! The grid on which a game engine's terrain samples the world.

use crate::export::region::ExportRegion;
use glam::{IVec2, USizeVec2, Vec2};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Grid;

const MAX_SAMPLES: usize = 8193;
/// Subtracted before rounding up, so that float error does not add a cell to an exact count.
const ROUNDING_SLACK_CELLS: f32 = 1e-3;

/// Rounds lengths in cells up to whole cells, of which there is at least one.
pub fn whole_cells(cells: Vec2) -> USizeVec2 {
    (cells - ROUNDING_SLACK_CELLS)
        .ceil()
        .max(Vec2::ONE)
        .as_usizevec2()
}

/// The ideal terrain for one tile, before it is rounded to a size that the engine allows.
pub struct WantedTerrain<'a> {
    pub region: &'a ExportRegion<'a>,
    /// The number of cells along the tile's longer side.
    pub longer_side: usize,
    /// The number of samples along that side, if the user gave `--resolution`.
    pub resolution: Option<usize>,
}

impl<'a> WantedTerrain<'a> {
    /// Without a `resolution`, it wants the fewest cells that lose no detail.
    pub fn new(region: &'a ExportRegion<'a>, resolution: Option<usize>) -> Result<Self> {
        let longer_side = match resolution {
            Some(samples) => samples.saturating_sub(1),
            None => {
                let tile_m = region.export_size_m() / region.tiles as f32;
                whole_cells(tile_m / region.world.parts.ground.cell_m()).max_element()
            }
        };
        if !(1..MAX_SAMPLES).contains(&longer_side) {
            return Err(Error::invalid(
                "--resolution",
                format!("must be from 2 to {MAX_SAMPLES}"),
            ));
        }
        Ok(Self {
            region,
            longer_side,
            resolution,
        })
    }

    /// Returns the number of cells along both sides of the tile, keeping its proportions.
    pub fn in_proportion(&self) -> USizeVec2 {
        let size_m = self.region.export_size_m();
        whole_cells(size_m / size_m.max_element() * self.longer_side as f32)
    }

    /// Fails if the user gave a resolution other than the `samples` that the engine allows.
    pub fn require_resolution(&self, samples: USizeVec2, engine: &str) -> Result<()> {
        let allowed = samples.max_element();
        if self.resolution.is_some_and(|asked| asked != allowed) {
            let reason =
                format!("{engine} does not support this size; the nearest valid size is {allowed}");
            return Err(Error::invalid("--resolution", reason));
        }
        Ok(())
    }
}

/// The sample positions of one tile's terrain. They are computed from one origin for the whole
/// export, so that two tiles get bit-identical samples on a shared border.
#[derive(Clone, Copy)]
pub struct TerrainGrid {
    pub origin_m: Vec2,
    /// How many samples lie between the origin and this tile's first sample.
    pub first_sample: IVec2,
    /// The distance between samples.
    pub step_m: Vec2,
    /// The number of samples along each side.
    pub size: USizeVec2,
}

impl TerrainGrid {
    /// Returns a tile's grid of `size` samples, such that all the tiles together span the export.
    /// `overlap` is the number of rows that neighbouring tiles share.
    pub fn spanning(region: &ExportRegion<'_>, size: USizeVec2, overlap: usize) -> Self {
        let stride = size - overlap;
        let total_cells = stride * (region.tiles - 1) + size - 1;
        Self {
            origin_m: region.export_bounds_m[0],
            first_sample: (region.tile * stride).as_ivec2(),
            step_m: region.export_size_m() / total_cells.as_vec2(),
            size,
        }
    }

    /// Returns a grid over the same ground with one sample fewer along each side. `self` must be
    /// square.
    pub fn with_one_sample_fewer(&self) -> Self {
        let cells = self.size.x - 1;
        Self {
            origin_m: self.position_m(0, 0),
            first_sample: IVec2::ZERO,
            step_m: self.step_m * cells as f32 / (cells - 1) as f32,
            size: self.size - 1,
        }
    }

    /// Returns where one of this tile's samples lies in the world.
    pub fn position_m(&self, x: usize, z: usize) -> Vec2 {
        self.position_from_origin_m(self.first_sample + USizeVec2::new(x, z).as_ivec2())
    }

    /// Returns where a sample lies that is counted from the origin. It may be another tile's.
    pub fn position_from_origin_m(&self, sample: IVec2) -> Vec2 {
        self.origin_m + sample.as_vec2() * self.step_m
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
