//! `heights.bin`: the ground's width and depth in samples, then each height in metres, row by row.

use super::binary::{Reader, Writer};
use crate::error::Result;
use crate::geometry::Grid;

pub(super) const FILE: &str = "heights.bin";
const KIND: &str = "heights";
const VERSION: u16 = 1;

pub(super) fn encode(heights_m: &Grid<f32>) -> Vec<u8> {
    let mut writer = Writer::with_header(KIND, VERSION);
    writer.count(heights_m.width());
    writer.count(heights_m.depth());
    for &height_m in heights_m.cells() {
        writer.number(height_m);
    }
    writer.finish()
}

pub(super) fn decode(file: &str, bytes: &[u8]) -> Result<Grid<f32>> {
    let mut reader = Reader::open(file, bytes, KIND, VERSION)?;
    let width = reader.count()?;
    let depth = reader.count()?;

    let mut cells = Vec::new();
    for _ in 0..width.saturating_mul(depth) {
        cells.push(reader.number()?);
    }

    let heights_m = Grid::from_cells(width, depth, cells).ok_or_else(|| reader.damaged())?;
    reader.finish()?;
    Ok(heights_m)
}
