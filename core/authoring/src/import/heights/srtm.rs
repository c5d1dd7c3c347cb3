//! Reads SRTM `.hgt` tiles: one square degree of big-endian 16-bit metres, with no header. The
//! file's length gives its size, and its name gives its south-west corner.

use super::coordinate_system::CoordinateSystem;
use super::georeference::Georeference;
use super::survey::Survey;
use super::{Heights, check_size};
use crate::import::input::{InputFile, ReadResult};
use glam::DVec2;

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
    let mut survey = Survey::new(side, side, cells)?;
    survey.unit_m = Some(1.0);

    let south_west_deg = south_west_corner_deg(file.name).unwrap_or_else(|| {
        let note =
            "the file name gives no possible latitude (as in N43E007.hgt), so 0° was assumed";
        survey.notes.push(note.into());
        DVec2::ZERO
    });
    let cell_deg = DVec2::splat(1.0 / (side - 1) as f64);
    let north_west_deg = south_west_deg + DVec2::Y;
    let place = Georeference::north_up(north_west_deg, cell_deg, CoordinateSystem::in_degrees());
    Ok(survey.into_heights_at(place, file.options))
}

/// Parses the longitude and the latitude in a file's name: 7 and 43 for `maps/N43E007.hgt`.
fn south_west_corner_deg(path: &str) -> Option<DVec2> {
    let name = path
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or(path)
        .to_ascii_uppercase();
    (0..name.len()).find_map(|start| parse_corner(name.get(start..)?))
}

/// Parses text that starts with a corner, such as `N43E007`.
fn parse_corner(text: &str) -> Option<DVec2> {
    let (latitude, rest) = parse_angle(text, 'N', 'S')?;
    let (longitude, _) = parse_angle(rest, 'E', 'W')?;
    (-90.0..90.0)
        .contains(&latitude)
        .then_some(DVec2::new(longitude, latitude))
}

/// Parses a hemisphere's letter and whole degrees. Returns them, and the rest of the text.
fn parse_angle(text: &str, positive: char, negative: char) -> Option<(f64, &str)> {
    let sign = if text.starts_with(positive) {
        1.0
    } else {
        -1.0
    };
    let digits = text.strip_prefix([positive, negative])?;
    let rest = digits.trim_start_matches(|character: char| character.is_ascii_digit());
    let degrees: f64 = digits[..digits.len() - rest.len()].parse().ok()?;
    Some((sign * degrees, rest))
}
