//! SRTM `.hgt` tiles: one degree of big-endian 16-bit metres. The length gives the size, and the name the latitude.

use super::{Heights, Read, degrees};

pub(super) fn read(file: &str, bytes: &[u8]) -> Read<Heights> {
    let side = (bytes.len() / 2).isqrt();
    if side * side * 2 != bytes.len() {
        return Err(format!(
            "has {} bytes, which is no square of 16-bit samples; it may be cut short",
            bytes.len()
        ));
    }
    super::check_size(side, side)?;
    let cells = bytes
        .chunks_exact(2)
        .map(|pair| i16::from_be_bytes([pair[0], pair[1]]).into())
        .collect();
    let mut heights = Heights::in_metres(side, side, cells, None)?;
    let latitude = southern_edge(file.rsplit(['/', '\\']).next().unwrap_or(file));
    heights.cell_m = Some(degrees::cell_in_metres(
        [1.0 / (side - 1) as f64; 2],
        latitude.map_or(0.0, |edge| edge + 0.5),
    ));
    if latitude.is_none() {
        heights
            .notes
            .push("its name is not like N43E007.hgt, so it was taken to lie on the equator".into());
    }
    Ok(heights)
}

fn southern_edge(name: &str) -> Option<f64> {
    name.to_ascii_uppercase()
        .as_bytes()
        .windows(4)
        .find_map(|part| match *part {
            [
                side @ (b'N' | b'S'),
                tens @ b'0'..=b'8',
                ones @ b'0'..=b'9',
                b'E' | b'W',
            ] => Some(
                f64::from((tens - b'0') * 10 + ones - b'0') * if side == b'S' { -1.0 } else { 1.0 },
            ),
            _ => None,
        })
}
