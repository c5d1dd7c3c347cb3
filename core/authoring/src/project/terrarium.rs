//! Heights in a project's PNG files, packed as in Terrarium tiles: red × 256 + green + blue ÷ 256 − 32,768 metres.

use super::{SourceFile, Terrain};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::picture;

pub const STEPS_PER_METRE: f32 = 256.0;
const ZERO: i32 = 1 << 23;

/// The nearest that the files can hold.
#[inline]
pub fn steps(height_m: f32) -> i32 {
    ((height_m * STEPS_PER_METRE + 0.5_f32.copysign(height_m)) as i32).clamp(-ZERO, ZERO - 1)
}

pub fn encode(heights_m: &Grid<f32>, source: &str) -> Result<Vec<u8>> {
    let pack = |height_m| {
        let [_, red, green, blue] = (steps(height_m) + ZERO).to_be_bytes();
        [red, green, blue]
    };
    picture::encode_from(&heights_m.map(pack), Some(source))
}

pub fn decode_pixels<const N: usize>(file: &SourceFile) -> Result<Grid<[u8; N]>> {
    let (pixels, most) = (
        picture::decode(&file.name, &file.bytes)?,
        *Terrain::SAMPLES.range.end(),
    );
    if pixels.size().max_element() > most as usize {
        return Err(Error::invalid(
            &file.name,
            format!("must be at most {most} pixels a side"),
        ));
    }
    Ok(pixels)
}

pub fn decode(file: &SourceFile) -> Result<Grid<f32>> {
    let metres = |[red, green, blue]: [u8; 3]| {
        (i32::from_be_bytes([0, red, green, blue]) - ZERO) as f32 / STEPS_PER_METRE
    };
    Ok(decode_pixels(file)?.map(metres))
}
