//! The flags that say how to read a height map, which `new`, `inspect` and `mesh` share.

use super::value_parsers::{metres, whole_numbers};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use glam::Vec2;
use std::ops::Range;
use std::path::Path;
use worldloom_authoring::import::{Encoding, HeightUnit, Heights, ReadOptions};
use worldloom_authoring::project::HeightSource;

const CELL_SIZES_M: Range<f32> = 1e-3..1e6;

#[derive(Args)]
pub struct HeightFlags {
    /// How the height map stores its heights [default: detected]
    #[arg(long, value_parser = encoding_parser())]
    encoding: Option<Encoding>,
    /// The heights that black and white pixels stand for, in metres
    #[arg(long, value_name = "MIN,MAX", allow_hyphen_values = true, value_parser = parse_range)]
    pub height_range: Option<[f32; 2]>,
    /// The unit of a survey's heights [default: the file's own]
    #[arg(long, value_name = "UNIT", value_parser = height_unit_parser())]
    height_unit: Option<HeightUnit>,
    /// The distance between samples, in metres
    #[arg(long, value_name = "M", value_parser = parse_cell_size)]
    pub cell_size: Option<f32>,
    /// The size of a RAW file, in samples
    #[arg(long, value_name = "WxH", value_parser = whole_numbers::<2>)]
    raw_size: Option<[usize; 2]>,
    /// The part of the height map to keep, in samples
    #[arg(long, value_name = "X,Y,W,H", value_parser = whole_numbers::<4>)]
    crop: Option<[usize; 4]>,
    /// The height of the sea, in metres
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = metres)]
    pub sea_level: Option<f32>,
}

impl HeightFlags {
    /// The flags that require a height map to be given.
    pub const NEEDING_A_FILE: [&str; 6] = [
        "encoding",
        "height_range",
        "height_unit",
        "cell_size",
        "raw_size",
        "crop",
    ];

    pub fn read_options(&self) -> ReadOptions {
        ReadOptions {
            encoding: self.encoding,
            raw_size: self.raw_size,
            crop: self.crop,
            height_unit: self.height_unit,
            as_format_1: false,
        }
    }

    /// Reads a height map. `--cell-size` overrides what the file states.
    pub fn read(&self, path: &Path) -> worldloom_runtime::Result<Heights> {
        let source = HeightSource::import(path)?;
        let mut heights = source.read(&path.display().to_string(), self.read_options())?;
        if let Some(cell_m) = self.cell_size {
            heights.cell_m = Some(Vec2::splat(cell_m));
        }
        Ok(heights)
    }
}

fn encoding_parser() -> impl TypedValueParser<Value = Encoding> {
    let names = Encoding::NAMES.iter().map(|(name, _)| name);
    PossibleValuesParser::new(names).try_map(|name| Encoding::from_name(&name).ok_or("unknown"))
}

fn height_unit_parser() -> impl TypedValueParser<Value = HeightUnit> {
    let names = HeightUnit::NAMES.iter().map(|(name, _)| name);
    PossibleValuesParser::new(names).try_map(|name| HeightUnit::from_name(&name).ok_or("unknown"))
}

fn parse_range(text: &str) -> Result<[f32; 2], &'static str> {
    let (min, max) = text
        .split_once(',')
        .ok_or("expected two numbers, such as -10,40")?;
    let min_m = metres(min)?;
    let max_m = metres(max)?;
    if min_m >= max_m {
        return Err("the minimum must be below the maximum");
    }
    Ok([min_m, max_m])
}

fn parse_cell_size(text: &str) -> Result<f32, &'static str> {
    let cell_m = metres(text)?;
    if !CELL_SIZES_M.contains(&cell_m) {
        return Err("the cell size must be at least 0.001 m, and less than 1000000 m");
    }
    Ok(cell_m)
}
