//! Reads SRTM `.hgt` tiles: one square degree of big-endian 16-bit metres, with no header. The
//! file's length gives its size, and its name gives its latitude.

use super::{Heights, check_size, degrees};
use crate::import::input::{InputFile, ReadResult};

const SAMPLE_BYTES: usize = size_of::<i16>();

pub fn recognises(file: &InputFile<'_>) -> bool {
    file.extension == "hgt" && !file.is_png_or_jpeg()
}

pub fn read(file: &InputFile<'_>) -> ReadResult<Heights> {
    let length = file.bytes.len();
    let side = (length / SAMPLE_BYTES).isqrt();
    if side * side * SAMPLE_BYTES != length {
        return Err(format!(
            "has {length} bytes, which is not a square of 16-bit samples; it may be cut short"
        ));
    }
    check_size(side, side)?;

    let (samples, _) = file.bytes.as_chunks();
    let cells = samples
        .iter()
        .map(|&bytes| i16::from_be_bytes(bytes).into())
        .collect();
    let mut heights = Heights::in_metres(side, side, cells, None)?;

    let middle_latitude_deg = match southern_edge_deg(file.name) {
        Some(edge_deg) => edge_deg + 0.5,
        None => {
            let note = "the file name has no latitude (as in N43E007.hgt), so 0° was assumed";
            heights.notes.push(note.into());
            0.0
        }
    };
    let cell_deg = 1.0 / (side - 1) as f64;
    heights.cell_m = Some(degrees::cell_in_metres([cell_deg; 2], middle_latitude_deg));
    Ok(heights)
}

/// Parses the latitude in a file's name: 43 for `maps/N43E007.hgt`.
fn southern_edge_deg(path: &str) -> Option<f64> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.to_ascii_uppercase()
        .as_bytes()
        .windows(4)
        .find_map(parse_latitude)
}

/// Parses four characters such as `N43E`.
fn parse_latitude(text: &[u8]) -> Option<f64> {
    let &[
        hemisphere,
        tens @ b'0'..=b'8',
        ones @ b'0'..=b'9',
        b'E' | b'W',
    ] = text
    else {
        return None;
    };
    let degrees = f64::from((tens - b'0') * 10 + (ones - b'0'));
    match hemisphere {
        b'N' => Some(degrees),
        b'S' => Some(-degrees),
        _ => None,
    }
}
