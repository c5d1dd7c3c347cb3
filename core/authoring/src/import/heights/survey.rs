//! Converts the numbers that a survey stores into metres, with north up and its voids marked.

use super::coordinate_system::{CoordinateSystem, Plane};
use super::georeference::Georeference;
use super::{Heights, MIN_HEIGHT_M, Misreading};
use crate::import::input::ReadResult;
use crate::import::{Encoding, HeightUnit, ReadOptions};
use std::ops::Range;
use worldloom_runtime::geometry::Grid;

/// Some tools mark voids with the largest number that they can store.
const POSSIBLE_HEIGHTS_M: Range<f32> = MIN_HEIGHT_M..1e9;
/// The values with which files mark voids without declaring it.
const CUSTOMARY_VOIDS: [f32; 3] = [-9999.0, -32_767.0, -32_768.0];
/// How far a unit may be from a foot and still be some country's foot.
const FOOT_TOLERANCE_M: f64 = 0.001;

/// Measured heights as a file stores them, and what it says about them.
pub struct Survey {
    pub samples: Grid<f32>,
    /// The stored value that marks a void.
    pub nodata: Option<f32>,
    /// A height is `scale` × the stored value + `offset`, in the unit of heights.
    pub scale: f64,
    pub offset: f64,
    /// The unit of heights, if the format or the file's band states it.
    pub unit_m: Option<f64>,
    /// The unit that format 1 read this file in.
    pub format_1_unit_m: f32,
    pub notes: Vec<String>,
}

impl Survey {
    /// Wraps rows of samples about which nothing else is known yet.
    pub fn new(width: usize, depth: usize, cells: Vec<f32>) -> ReadResult<Self> {
        Ok(Self {
            samples: Grid::from_cells(width, depth, cells)
                .ok_or("has fewer samples than its size needs")?,
            nodata: None,
            scale: 1.0,
            offset: 0.0,
            unit_m: None,
            format_1_unit_m: 1.0,
            notes: Vec::new(),
        })
    }

    /// Converts the samples to metres, and places them on the Earth.
    pub fn into_heights_at(self, georeference: Georeference, options: ReadOptions) -> Heights {
        let mut heights = self.into_metres(Some(&georeference.system), options);
        heights.locate(georeference);
        heights
    }

    /// Converts the samples to metres. `system` is that of the file's coordinates, if it has any.
    pub fn into_metres(
        mut self,
        system: Option<&CoordinateSystem>,
        options: ReadOptions,
    ) -> Heights {
        let unit_m = self.choose_unit_m(system, options);
        let factor = (self.scale * unit_m) as f32;
        let offset_m = (self.offset * unit_m) as f32;
        let to_metres = |value: f32| {
            let height_m = value * factor + offset_m;
            let is_void = match self.nodata {
                Some(nodata) => value == nodata,
                None => CUSTOMARY_VOIDS.contains(&value),
            };
            if is_void || !POSSIBLE_HEIGHTS_M.contains(&height_m) {
                f32::NAN
            } else {
                height_m
            }
        };
        let as_format_1 = |value: f32| {
            let is_void = Some(value) == self.nodata || !POSSIBLE_HEIGHTS_M.contains(&value);
            if is_void {
                f32::NAN
            } else {
                value * self.format_1_unit_m
            }
        };

        let is_rescaled =
            (factor / self.format_1_unit_m - 1.0).abs() > f32::EPSILON || offset_m != 0.0;
        let mut values = self.samples.cells().iter();
        let has_other_voids =
            values.any(|&value| to_metres(value).is_nan() != as_format_1(value).is_nan());

        let options = ReadOptions {
            encoding: Some(Encoding::Grey),
            raw_size: None,
            ..options
        };
        let mut heights = Heights::new(self.samples, options, None);
        heights.notes = self.notes;
        let corrects_scale = is_rescaled && heights.corrects(Misreading::Unit);
        let corrects_voids = has_other_voids && heights.corrects(Misreading::Voids);
        for value in heights.samples.cells_mut() {
            *value = if corrects_scale || corrects_voids {
                to_metres(*value)
            } else {
                as_format_1(*value)
            };
        }
        heights
    }

    /// Returns the unit of heights, and notes any unit that had to be assumed.
    fn choose_unit_m(&mut self, system: Option<&CoordinateSystem>, options: ReadOptions) -> f64 {
        let given = options
            .height_unit
            .map(HeightUnit::in_metres)
            .or(self.unit_m);
        let Some(system) = system else {
            return given.unwrap_or(1.0);
        };
        if system.plane == Plane::Unstated {
            self.notes
                .push("the file states no unit for its cell size, so metres were assumed".into());
        }
        if let Some(unit_m) = given.or(system.height_unit_m) {
            return unit_m;
        }

        let is_grid_in_feet =
            (system.unit_m() - HeightUnit::Feet.in_metres()).abs() < FOOT_TOLERANCE_M;
        let (unit_m, assumed) = if is_grid_in_feet {
            (system.unit_m(), "feet were assumed, as in its grid")
        } else {
            (1.0, "metres were assumed")
        };
        self.notes.push(format!(
            "the file states no unit for its heights, so {assumed}"
        ));
        unit_m
    }
}
