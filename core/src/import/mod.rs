//! Reads height maps as they are stored, before any scaling, and says what it had to assume.

mod picture;
mod raw;
#[cfg(test)]
mod tests;

use crate::error::{Error, Result};
use crate::geometry::Grid;
use std::collections::VecDeque;

const MAX_SIDE: usize = 16_385;
pub const EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "bmp", "tga", "raw", "r16", "r32"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Grey,
    TerrainRgb,
    Terrarium,
    U8,
    U16Le,
    U16Be,
    F32Le,
}

impl Encoding {
    pub const NAMES: &[(&str, Self)] = &[
        ("grey", Self::Grey),
        ("terrain-rgb", Self::TerrainRgb),
        ("terrarium", Self::Terrarium),
        ("u8", Self::U8),
        ("u16le", Self::U16Le),
        ("u16be", Self::U16Be),
        ("f32le", Self::F32Le),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    fn is_raw(self) -> bool {
        !matches!(self, Self::Grey | Self::TerrainRgb | Self::Terrarium)
    }
}

/// What is not given is detected.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct ReadOptions {
    pub encoding: Option<Encoding>,
    pub raw_size: Option<[usize; 2]>,
    /// X, Y, width, height, in samples.
    pub crop: Option<[usize; 4]>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Heights {
    pub samples: Grid<f32>,
    /// With everything that was detected filled in, so that they read the file the same way again.
    pub options: ReadOptions,
    /// The largest value that the format can hold, or `None` if the samples are metres.
    pub full_scale: Option<f32>,
    pub notes: Vec<String>,
}

pub fn read_heights(file: &str, bytes: &[u8], options: ReadOptions) -> Result<Heights> {
    let extension = file.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase());
    let looks_raw = !picture::is_picture(bytes) && ["raw", "r16", "r32"].contains(&extension.as_str());
    let read = match bytes {
        [] => Err("is empty".to_owned()),
        _ if options.encoding.map_or(looks_raw || options.raw_size.is_some(), Encoding::is_raw) => {
            raw::read(bytes, &extension, options)
        }
        _ => picture::read(bytes, &extension, options),
    };
    read.and_then(crop).and_then(fill_voids).map_err(|cause| Error::invalid(file, cause))
}

fn check_size(width: usize, depth: usize) -> std::result::Result<(), String> {
    match (width.min(depth), width.max(depth)) {
        (2.., ..=MAX_SIDE) => Ok(()),
        _ => Err(format!("is {width} × {depth} samples; a height map has from 2 to {MAX_SIDE} a side")),
    }
}

fn crop(mut heights: Heights) -> std::result::Result<Heights, String> {
    let Some([x, z, width, depth]) = heights.options.crop else { return Ok(heights) };
    let whole = &heights.samples;
    if width.min(depth) < 2 || x.saturating_add(width) > whole.width() || z.saturating_add(depth) > whole.depth() {
        let size = format!("{} × {}", whole.width(), whole.depth());
        return Err(format!("the crop {x},{z},{width},{depth} must be at least 2 × 2 and inside its {size} samples"));
    }
    heights.samples = Grid::from_fn(width, depth, |column, row| whole[(x + column, z + row)]);
    Ok(heights)
}

/// Gives each sample that is not a number the height of the nearest that is.
fn fill_voids(mut heights: Heights) -> std::result::Result<Heights, String> {
    let (width, cells) = (heights.samples.width(), heights.samples.cells_mut());
    let voids = cells.iter().filter(|height| height.is_nan()).count();
    if voids == cells.len() {
        return Err("holds no heights".into());
    }
    if voids > 0 {
        let mut known: VecDeque<usize> = (0..cells.len()).filter(|&index| !cells[index].is_nan()).collect();
        while let Some(index) = known.pop_front() {
            let (west, east) = (index - usize::from(index % width > 0), index + usize::from(index % width + 1 < width));
            for next in [west, east, index.wrapping_sub(width), index + width] {
                if cells.get(next).is_some_and(|height| height.is_nan()) {
                    cells[next] = cells[index];
                    known.push_back(next);
                }
            }
        }
        heights.notes.push(format!("{voids} samples held no height, and took that of their nearest neighbour"));
    }
    Ok(heights)
}
