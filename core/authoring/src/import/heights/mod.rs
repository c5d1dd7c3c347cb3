//! Height map import: the [`Heights`] that every format's reader returns, and the steps that they
//! share. A void is a sample that has no height, such as a gap in a survey.

mod degrees;
pub mod esri;
pub mod geotiff;
pub mod open_exr;
pub mod picture;
pub mod raw;
pub mod srtm;
mod summary;
mod voids;

pub use picture::FEW_LEVELS_NOTE;
pub use raw::is_named_raw;
pub use summary::HeightSummary;

use super::input::{MAX_SIDE, ReadResult, check_memory};
use super::options::{Encoding, ReadOptions};
use glam::Vec2;
use worldloom_runtime::geometry::Grid;

/// Lower samples are voids. Some tools mark voids with values such as -32768 without declaring it.
const MIN_HEIGHT_M: f32 = -12_000.0;
/// Higher samples are voids. Some tools mark voids with the largest number that they can store.
const MAX_SAMPLE_VALUE: f32 = 1e9;
/// The peak memory use of reading a height map.
const PEAK_BYTES_PER_SAMPLE: usize = 9;
/// The value of white in 8 and in 16 bits.
const FULL_SCALE_8_BIT: f32 = 255.0;
const FULL_SCALE_16_BIT: f32 = 65_535.0;

/// A height map as its file stores it, before any scaling.
#[derive(Debug, Clone, PartialEq)]
pub struct Heights {
    /// Readers mark voids as NaN, and `finish` fills them, so callers never see a NaN.
    pub samples: Grid<f32>,
    /// The given options plus the detected ones, so that the file can be read the same way again.
    pub options: ReadOptions,
    /// The largest value that the format can hold, or `None` if the samples are metres.
    pub full_scale: Option<f32>,
    /// What had to be assumed or repaired, for the user.
    pub notes: Vec<String>,
    /// The distance between samples eastwards and southwards, if the file states it.
    pub cell_m: Option<Vec2>,
    /// The samples' statistics from before the voids were filled.
    pub stored: HeightSummary,
}

impl Heights {
    /// Returns the heights of the lowest and highest sample, given the heights of black and white.
    /// A file in metres has no black or white, so the arguments are returned unchanged.
    pub fn extremes_m(&self, [black_m, white_m]: [f32; 2]) -> [f32; 2] {
        let Some(full_scale) = self.full_scale else {
            return [black_m, white_m];
        };
        [self.stored.min, self.stored.max]
            .map(|value| black_m + (white_m - black_m) * value / full_scale)
    }

    fn new(samples: Grid<f32>, options: ReadOptions, full_scale: Option<f32>) -> Self {
        Self {
            samples,
            options,
            full_scale,
            notes: Vec::new(),
            cell_m: None,
            stored: HeightSummary::default(),
        }
    }

    /// Builds heights from samples in metres. `nodata` and impossible heights become voids.
    fn in_metres(
        width: usize,
        depth: usize,
        mut cells: Vec<f32>,
        nodata: Option<f32>,
    ) -> ReadResult<Self> {
        for height in &mut cells {
            if Some(*height) == nodata || !(MIN_HEIGHT_M..MAX_SAMPLE_VALUE).contains(height) {
                *height = f32::NAN;
            }
        }

        let samples =
            Grid::from_cells(width, depth, cells).ok_or("has fewer samples than its size needs")?;
        let options = ReadOptions {
            encoding: Some(Encoding::Grey),
            ..ReadOptions::default()
        };
        Ok(Self::new(samples, options, None))
    }

    /// Crops the samples, records their statistics and fills the voids. It runs after every reader.
    pub(super) fn finish(mut self, crop: Option<[usize; 4]>) -> ReadResult<Self> {
        self.options.crop = crop;
        if let Some(crop) = crop {
            self.samples = cropped(&self.samples, crop)?;
        }
        self.cell_m = self
            .cell_m
            .filter(|cell_m| cell_m.is_finite() && cell_m.min_element() > 0.0);
        self.stored = HeightSummary::of(&self.samples);

        let void_count = self.stored.voids;
        if void_count == self.samples.cells().len() {
            return Err("holds no heights".into());
        }
        if void_count > 0 {
            voids::fill(&mut self.samples);
            self.notes.push(format!(
                "{void_count} samples had no height, and were filled in from their neighbours"
            ));
        }
        Ok(self)
    }
}

/// Fails for a size that is out of range or would not fit in memory. Readers call it before
/// decoding.
fn check_size(width: usize, depth: usize) -> ReadResult<()> {
    if width.min(depth) < 2 || width.max(depth) > MAX_SIDE {
        return Err(format!(
            "is {width} × {depth} samples; each side of a height map must be from 2 to {MAX_SIDE}"
        ));
    }
    check_memory(width, depth, PEAK_BYTES_PER_SAMPLE)
}

fn cropped(whole: &Grid<f32>, [x, z, width, depth]: [usize; 4]) -> ReadResult<Grid<f32>> {
    let is_inside =
        x.saturating_add(width) <= whole.width() && z.saturating_add(depth) <= whole.depth();
    if width.min(depth) < 2 || !is_inside {
        let size = format!("{} × {}", whole.width(), whole.depth());
        return Err(format!(
            "the crop {x},{z},{width},{depth} must be at least 2 × 2 and lie inside the map's \
             {size} samples"
        ));
    }
    Ok(Grid::from_fn(width, depth, |column, row| {
        whole[(x + column, z + row)]
    }))
}
