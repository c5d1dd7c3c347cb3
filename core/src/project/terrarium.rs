//! Heights in a project's PNG files, packed as in Terrarium tiles: red × 256 + green + blue ÷ 256 − 32,768 metres.

use super::{SourceFile, Terrain};
use crate::error::{Error, Result};
use crate::geometry::Grid;
use crate::world::picture;

pub const STEPS_PER_METRE: f32 = 256.0;
const ZERO: i32 = 1 << 23;

/// The nearest that the files can hold.
#[inline]
pub fn steps(height_m: f32) -> i32 {
    ((height_m * STEPS_PER_METRE + 0.5_f32.copysign(height_m)) as i32).clamp(-ZERO, ZERO - 1)
}

pub fn encode(heights_m: &Grid<f32>, source: Option<&str>) -> Result<Vec<u8>> {
    let pack = |height_m| {
        let [_, red, green, blue] = (steps(height_m) + ZERO).to_be_bytes();
        [red, green, blue]
    };
    picture::encode_from(&heights_m.map(pack), source)
}

pub fn decode(file: &SourceFile) -> Result<Grid<f32>> {
    let (packed, most) = (picture::decode::<[u8; 3]>(&file.name, &file.bytes)?, *Terrain::SAMPLES.range.end());
    if packed.size().max_element() > most as usize {
        return Err(Error::invalid(&file.name, format!("must be at most {most} pixels a side")));
    }
    Ok(packed.map(|[red, green, blue]| (i32::from_be_bytes([0, red, green, blue]) - ZERO) as f32 / STEPS_PER_METRE))
}
