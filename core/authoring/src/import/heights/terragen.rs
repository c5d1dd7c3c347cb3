//! Reads Terragen's `.ter` files: a signature, then chunks that each start with a four-letter name.
//! Numbers are little-endian, and the rows run from south to north.

use super::survey::Survey;
use super::{Heights, check_size};
use crate::import::Turn;
use crate::import::input::{InputFile, ReadResult};
use glam::Vec3;

const SIGNATURE: &[u8] = b"TERRAGENTERRAIN ";
/// The size of Terragen's unit along each axis, in a file with no `SCAL` chunk.
const DEFAULT_SCALE_M: Vec3 = Vec3::splat(30.0);
/// A sample is this many times the height above the base, divided by the file's height scale.
const SAMPLE_STEPS: f64 = 65_536.0;

pub fn recognises(file: &InputFile<'_>) -> bool {
    file.bytes.starts_with(SIGNATURE)
}

pub fn read(file: &InputFile<'_>) -> ReadResult<Heights> {
    let mut chunks = Chunks(&file.bytes[SIGNATURE.len()..]);
    let mut side = 0;
    let mut width = None;
    let mut depth = None;
    let mut scale_m = DEFAULT_SCALE_M;
    loop {
        match &chunks.take()? {
            b"SIZE" => side = chunks.padded_count()? + 1,
            b"XPTS" => width = Some(chunks.padded_count()?),
            b"YPTS" => depth = Some(chunks.padded_count()?),
            b"SCAL" => scale_m = Vec3::new(chunks.float()?, chunks.float()?, chunks.float()?),
            // The planet's radius, and whether to bend the land round it.
            b"CRAD" | b"CRVM" => _ = chunks.take::<4>()?,
            b"ALTW" => break,
            other => {
                return Err(format!(
                    "has an unknown chunk `{}` before its heights",
                    other.escape_ascii()
                ));
            }
        }
    }
    let width = width.unwrap_or(side);
    let depth = depth.unwrap_or(side);
    check_size(width, depth)?;

    let height_scale = i16::from_le_bytes(chunks.take()?);
    let base_height = i16::from_le_bytes(chunks.take()?);
    let mut cells = Vec::new();
    for _ in 0..width * depth {
        let sample = f64::from(i16::from_le_bytes(chunks.take()?));
        let height = f64::from(base_height) + sample * f64::from(height_scale) / SAMPLE_STEPS;
        cells.push((height * f64::from(scale_m.z)) as f32);
    }

    let mut survey = Survey::new(width, depth, cells)?;
    survey.samples = Turn {
        reverses_rows: true,
        ..Turn::default()
    }
    .apply(&survey.samples);
    let mut heights = survey.into_metres(None, file.options);
    heights.cell_m = Some(scale_m.truncate());
    Ok(heights)
}

/// The bytes that have not been read yet.
struct Chunks<'a>(&'a [u8]);

impl Chunks<'_> {
    fn take<const N: usize>(&mut self) -> ReadResult<[u8; N]> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or("is cut short")?;
        self.0 = rest;
        Ok(*bytes)
    }

    /// Reads a 16-bit count, and the two bytes of padding after it.
    fn padded_count(&mut self) -> ReadResult<usize> {
        let [low, high, _, _] = self.take()?;
        Ok(u16::from_le_bytes([low, high]).into())
    }

    fn float(&mut self) -> ReadResult<f32> {
        Ok(f32::from_le_bytes(self.take()?))
    }
}
