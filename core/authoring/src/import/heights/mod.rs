//! Height map import: the [`Heights`] that every format's reader returns, and the steps that they
//! share. A void is a sample that has no height, such as a gap in a survey.

mod coordinate_system;
pub mod esri;
mod georeference;
pub mod geotiff;
mod misreading;
pub mod mosaic;
pub mod open_exr;
pub mod picture;
pub mod raw;
pub mod srtm;
mod summary;
mod survey;
pub mod terragen;
mod voids;
pub mod xyz;

pub use misreading::Misreading;
pub use picture::FEW_LEVELS_NOTE;
pub use raw::is_named_raw;
pub use summary::HeightSummary;

use super::input::{MAX_SIDE, ReadResult, check_memory};
use super::options::ReadOptions;
use super::turn::Turn;
use georeference::Georeference;
use glam::{DVec2, Vec2};
use worldloom_runtime::geometry::{Grid, ValueRange};

/// Lower samples are voids. Some tools mark voids with values such as -32768 without declaring it.
const MIN_HEIGHT_M: f32 = -12_000.0;
/// The peak memory use of reading a height map.
const PEAK_BYTES_PER_SAMPLE: usize = 9;
/// The value of white in 8 and in 16 bits.
const FULL_SCALE_8_BIT: f32 = 255.0;
const FULL_SCALE_16_BIT: f32 = 65_535.0;

/// A height map with north up: metres if its file says how to get them, and otherwise grey levels.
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
    /// The range of the samples after the voids were filled.
    pub range: ValueRange,
    /// The value of sea level, if the file shows where its sea is.
    pub sea_value: Option<f32>,
    /// What format 1 got wrong in this file. The samples keep those mistakes only if
    /// `options.as_format_1` is set.
    pub misreadings: Vec<Misreading>,
    /// How the stored grid was turned upright.
    pub turn: Turn,
    georeference: Option<Georeference>,
}

impl Heights {
    /// Returns the heights of the lowest and highest sample, given the heights of black and white.
    /// A file in metres has no black or white, so the arguments are returned unchanged.
    pub fn extremes_m(&self, [black_m, white_m]: [f32; 2]) -> [f32; 2] {
        let Some(full_scale) = self.full_scale else {
            return [black_m, white_m];
        };
        [self.range.low, self.range.high]
            .map(|value| black_m + (white_m - black_m) * value / full_scale)
    }

    /// Returns the longitude and the latitude of a place, from 0 to 1 across the samples, if the
    /// file says where it lies on the Earth.
    pub fn degrees_at(&self, fraction: DVec2) -> Option<DVec2> {
        let georeference = self.georeference.as_ref()?;
        let [x, z, ..] = self.options.crop.unwrap_or_default();
        let sample = DVec2::new(x as f64, z as f64) + fraction * self.samples.steps().as_dvec2();
        georeference
            .system
            .to_degrees(georeference.position(sample))
    }

    fn new(samples: Grid<f32>, options: ReadOptions, full_scale: Option<f32>) -> Self {
        Self {
            samples,
            options,
            full_scale,
            notes: Vec::new(),
            cell_m: None,
            stored: HeightSummary::default(),
            range: ValueRange {
                low: 0.0,
                high: 0.0,
            },
            sea_value: None,
            misreadings: Vec::new(),
            turn: Turn::default(),
            georeference: None,
        }
    }

    /// Records that format 1 misread this file, and returns whether to correct that.
    fn corrects(&mut self, misreading: Misreading) -> bool {
        if !self.misreadings.contains(&misreading) {
            self.misreadings.push(misreading);
        }
        !self.options.as_format_1
    }

    /// Turns the samples upright, and returns whether they changed.
    fn turn_upright(&mut self, turn: Turn) -> bool {
        if turn.is_none() || !self.corrects(Misreading::Orientation) {
            return false;
        }
        self.samples = turn.apply(&self.samples);
        self.turn = turn;
        true
    }

    /// Records where the samples lie, and mirrors them if they are not stored as on a map.
    fn locate(&mut self, mut georeference: Georeference) {
        let turn = georeference.turn_to_north_up();
        if self.turn_upright(turn) {
            georeference.mirror(turn, self.samples.size());
        }
        if let Some(angle_deg) = georeference.rotation_deg() {
            let direction = if angle_deg > 0.0 {
                "anticlockwise"
            } else {
                "clockwise"
            };
            self.notes.push(format!(
                "the file's grid is turned {:.1}° {direction} from north, and \
                 the world follows the grid",
                angle_deg.abs()
            ));
        }
        self.georeference = Some(georeference);
    }

    /// Makes a void of each sample whose index `is_hidden` accepts.
    fn hide(&mut self, is_hidden: impl Fn(usize) -> bool) {
        let cells = self.samples.cells();
        let hides_a_height =
            (0..cells.len()).any(|index| is_hidden(index) && !cells[index].is_nan());
        // A mask that hides everything is a channel that its program left empty.
        let hides_all = (0..cells.len()).all(&is_hidden);
        if !hides_a_height || hides_all || !self.corrects(Misreading::Voids) {
            return;
        }
        for (index, height) in self.samples.cells_mut().iter_mut().enumerate() {
            if is_hidden(index) {
                *height = f32::NAN;
            }
        }
    }

    /// Crops the samples, measures them and fills the voids. It runs after every reader.
    pub(super) fn finish(mut self, crop: Option<[usize; 4]>) -> ReadResult<Self> {
        self.options.crop = crop;
        let mut first = DVec2::ZERO;
        if let Some(crop) = crop {
            self.samples = cropped(&self.samples, crop)?;
            first = DVec2::new(crop[0] as f64, crop[1] as f64);
        }
        if let Some(georeference) = &self.georeference {
            let middle = first + self.samples.steps().as_dvec2() / 2.0;
            self.cell_m = Some(georeference.cell_m(middle));
        }
        self.cell_m = self
            .cell_m
            .filter(|cell_m| cell_m.is_finite() && cell_m.min_element() > 0.0);

        self.stored = HeightSummary::of(&self.samples);
        if self.stored.voids == self.samples.cells().len() {
            return Err("holds no heights".into());
        }
        if self.stored.voids > 0 {
            self.fill_voids();
        }
        self.range = self.samples.range();
        Ok(self)
    }

    fn fill_voids(&mut self) {
        let mut void_count = self.stored.voids;
        // Painters erase the sea around an island, while a survey's voids are gaps in its data.
        if self.full_scale.is_some()
            && !self.options.as_format_1
            && let Some(sea) = voids::flood_from_edges(&mut self.samples)
        {
            self.sea_value = Some(sea.level);
            void_count -= sea.sample_count;
            self.notes.push(format!(
                "{} transparent pixels around the land were made sea",
                sea.sample_count
            ));
        }
        if void_count > 0 {
            voids::fill(&mut self.samples);
            self.notes.push(format!(
                "{void_count} samples had no height, and were filled in from their neighbours"
            ));
        }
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
