//! Encodes and decodes the PNG files that hold heights: the cached base terrain, and the sculpting.
//!
//! Both pack a height as Terrarium elevation tiles do: red × 256 + green + blue ÷ 256 − 32,768
//! metres. For sculpting, that is the height added (the lift), and alpha is the fraction of the
//! base terrain's height that remains.

use super::layers;
use crate::project::height_steps::{self, MIN_STEPS};
use crate::project::{BaseLand, Sculpt, SourceFile};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::picture;

/// XOR with this converts a packed sculpt sample to its RGBA pixel, and back. A sample has a signed
/// 24-bit lift above 8 bits for the fraction of the base height removed. Flipping the sign bit adds
/// Terrarium's offset, and flipping the low byte gives the fraction that remains.
const SCULPT_FLIPPED_BITS: i32 = i32::MIN | 0xff;

/// Encodes the base terrain's heights, or reuses the PNG that is cached in `land`. The file's
/// metadata holds a hash of the settings that generated them, to detect a stale cache.
pub(super) fn encode_land(land: &BaseLand) -> Result<Vec<u8>> {
    if let Some(bytes) = land.encoded.get() {
        return Ok(bytes.to_vec());
    }

    let inputs_hash = format!("{:016x}", land.inputs_hash.0);
    let bytes =
        picture::encode_with_source(&land.heights_m.map(height_to_rgb), Some(&inputs_hash))?;
    Ok(land.encoded.get_or_init(|| bytes.into()).to_vec())
}

pub(super) fn decode_land(file: SourceFile) -> Result<BaseLand> {
    // Land with no readable hash matches no settings, so it will be regenerated.
    let inputs_hash = picture::source(&file.bytes)
        .and_then(|digits| u64::from_str_radix(&digits, 16).ok())
        .unwrap_or(0);
    Ok(BaseLand {
        inputs_hash: Key(inputs_hash),
        heights_m: layers::decode(&file)?.map(rgb_to_height),
        encoded: file.bytes.into(),
    })
}

pub(super) fn encode_sculpt(sculpt: &Sculpt) -> Result<Vec<u8>> {
    let samples = sculpt.layer().to_grid();
    picture::encode(&samples.map(|packed| (packed ^ SCULPT_FLIPPED_BITS).to_be_bytes()))
}

pub(super) fn decode_sculpt(file: &SourceFile) -> Result<Sculpt> {
    let samples = layers::decode(file)?.map(|rgba| i32::from_be_bytes(rgba) ^ SCULPT_FLIPPED_BITS);
    Ok(Sculpt::from_packed(&samples))
}

fn height_to_rgb(height_m: f32) -> [u8; 3] {
    let [_, red, green, blue] = (height_steps::from_metres(height_m) - MIN_STEPS).to_be_bytes();
    [red, green, blue]
}

fn rgb_to_height([red, green, blue]: [u8; 3]) -> f32 {
    height_steps::to_metres(i32::from_be_bytes([0, red, green, blue]) + MIN_STEPS)
}
