//! Reads TIFF height maps, with GeoTIFF's cell size, units and nodata value where they are given.

use super::{FULL_SCALE_8_BIT, FULL_SCALE_16_BIT, Heights, check_size, degrees, picture};
use crate::import::input::{InputFile, MAX_SIDE, ReadResult, damaged};
use glam::Vec2;
use image::{DynamicImage, ImageBuffer};
use std::io::Cursor;
use tiff::decoder::{DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

/// GeoTIFF's keys.
const MODEL_TYPE_KEY: u16 = 1024;
const LINEAR_UNIT_KEY: u16 = 3076;
const VERTICAL_UNIT_KEY: u16 = 4099;
/// The model type whose coordinates are degrees.
const GEOGRAPHIC_MODEL: u16 = 2;
/// The codes of the units other than metres.
const FOOT: u16 = 9002;
const US_SURVEY_FOOT: u16 = 9003;
const MAX_STRIP_BYTES: usize = 1 << 30;

/// A TIFF starts with its byte order, and then 42, or 43 for BigTIFF.
pub fn recognises(file: &InputFile<'_>) -> bool {
    matches!(
        file.bytes,
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..]
    )
}

pub fn read(file: &InputFile<'_>) -> ReadResult<Heights> {
    let mut decoder = open(file.bytes)?;
    let (width, depth) = decoder.dimensions().map_err(damaged)?;
    check_size(width as usize, depth as usize)?;
    let colour_type = decoder.colortype().map_err(unreadable)?;
    let cell_m = cell_m(&mut decoder, depth);

    let image = match (decoder.read_image().map_err(unreadable)?, colour_type) {
        (DecodingResult::U8(pixels), ColorType::RGB(8)) => {
            ImageBuffer::from_raw(width, depth, pixels).map(DynamicImage::ImageRgb8)
        }
        (DecodingResult::U8(pixels), ColorType::RGBA(8)) => {
            ImageBuffer::from_raw(width, depth, pixels).map(DynamicImage::ImageRgba8)
        }
        (samples, _) => {
            return from_samples(
                &mut decoder,
                samples,
                [width as usize, depth as usize],
                cell_m,
            );
        }
    };
    let heights = picture::from_image(&image.ok_or("is cut short")?, file.options)?;
    Ok(Heights { cell_m, ..heights })
}

fn open(bytes: &[u8]) -> ReadResult<Decoder<'_>> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_SIDE * MAX_SIDE * size_of::<f32>();
    limits.intermediate_buffer_size = MAX_STRIP_BYTES;
    let decoder = Decoder::new(Cursor::new(bytes)).map_err(damaged)?;
    Ok(decoder.with_limits(limits))
}

fn unreadable(cause: TiffError) -> String {
    match cause {
        TiffError::UnsupportedError(what) => {
            format!(
                "cannot be read ({what}); save it as greyscale, with LZW or Deflate compression"
            )
        }
        other => damaged(other),
    }
}

/// Reads heights from the first band of a file that is not a colour picture.
fn from_samples(
    decoder: &mut Decoder<'_>,
    samples: DecodingResult,
    [width, depth]: [usize; 2],
    cell_m: Option<Vec2>,
) -> ReadResult<Heights> {
    // Unsigned samples are metres if the file is georeferenced, and otherwise shades of grey.
    let full_scale = match samples {
        DecodingResult::U8(_) if cell_m.is_none() => Some(FULL_SCALE_8_BIT),
        DecodingResult::U16(_) if cell_m.is_none() => Some(FULL_SCALE_16_BIT),
        _ => None,
    };

    let mut cells = to_floats(samples)?;
    let bands = cells.len() / (width * depth);
    if bands > 1 {
        cells = cells.into_iter().step_by(bands).collect();
    }

    // Shades of grey take this path too: setting `full_scale` then marks them as not metres.
    let mut heights = Heights::in_metres(width, depth, cells, nodata(decoder))?;
    heights.cell_m = cell_m;
    heights.full_scale = full_scale;
    if bands > 1 {
        heights.notes.push(format!(
            "only the first of the file's {bands} bands was read"
        ));
    }

    let unit_m = metres_per_unit(decoder, VERTICAL_UNIT_KEY);
    for height in heights.samples.cells_mut() {
        *height *= unit_m;
    }
    Ok(heights)
}

fn to_floats(samples: DecodingResult) -> ReadResult<Vec<f32>> {
    Ok(match samples {
        DecodingResult::U8(cells) => cells.into_iter().map(f32::from).collect(),
        DecodingResult::U16(cells) => cells.into_iter().map(f32::from).collect(),
        DecodingResult::I16(cells) => cells.into_iter().map(f32::from).collect(),
        DecodingResult::I32(cells) => cells.into_iter().map(|cell| cell as f32).collect(),
        DecodingResult::U32(cells) => cells.into_iter().map(|cell| cell as f32).collect(),
        DecodingResult::F32(cells) => cells,
        DecodingResult::F64(cells) => cells.into_iter().map(|cell| cell as f32).collect(),
        _ => {
            return Err(
                "has a sample type that Worldloom does not read; save it as 16-bit or float".into(),
            );
        }
    })
}

/// Reads GDAL's nodata value, which marks samples that have no height.
fn nodata(decoder: &mut Decoder<'_>) -> Option<f32> {
    let text = decoder.get_tag_ascii_string(Tag::GdalNodata).ok()?;
    text.trim().parse().ok()
}

/// The size of a cell and the position of the top row, in the file's own coordinates.
struct Georeference {
    cell_east: f64,
    cell_north: f64,
    northern_edge: f64,
}

impl Georeference {
    /// Reads the pixel scale and tie point, or else the 4 × 4 transformation matrix.
    fn read(decoder: &mut Decoder<'_>) -> Option<Self> {
        let mut numbers = |tag| decoder.get_tag_f64_vec(tag).unwrap_or_default();

        if let [east, north, ..] = numbers(Tag::ModelPixelScaleTag)[..] {
            let northern_edge = match numbers(Tag::ModelTiepointTag)[..] {
                [_, row, _, _, y, ..] => y + row * north,
                _ => 0.0,
            };
            return Some(Self {
                cell_east: east,
                cell_north: north.abs(),
                northern_edge,
            });
        }

        let [east, _, _, _, _, south, _, y, ..] = numbers(Tag::ModelTransformationTag)[..] else {
            return None;
        };
        Some(Self {
            cell_east: east,
            cell_north: south.abs(),
            northern_edge: y,
        })
    }
}

/// Returns the distance between samples in metres. `depth` is the number of rows.
fn cell_m(decoder: &mut Decoder<'_>, depth: u32) -> Option<Vec2> {
    let Georeference {
        cell_east,
        cell_north,
        northern_edge,
    } = Georeference::read(decoder)?;

    if geo_key(decoder, MODEL_TYPE_KEY) == Some(GEOGRAPHIC_MODEL) {
        let middle_latitude = northern_edge - cell_north * f64::from(depth) / 2.0;
        Some(degrees::cell_in_metres(
            [cell_east, cell_north],
            middle_latitude,
        ))
    } else {
        let unit_m = metres_per_unit(decoder, LINEAR_UNIT_KEY);
        Some(Vec2::new(cell_east as f32, cell_north as f32) * unit_m)
    }
}

fn metres_per_unit(decoder: &mut Decoder<'_>, unit_key: u16) -> f32 {
    match geo_key(decoder, unit_key) {
        Some(FOOT) => 0.3048,
        Some(US_SURVEY_FOOT) => 1200.0 / 3937.0,
        _ => 1.0,
    }
}

/// Looks a key up in the GeoTIFF directory, which is a header and then entries of four numbers.
fn geo_key(decoder: &mut Decoder<'_>, wanted: u16) -> Option<u16> {
    let directory = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).ok()?;
    let (entries, _) = directory.as_chunks();
    for &[key, location, _count, value] in entries.iter().skip(1) {
        // Any other location means that the value is kept in another tag.
        if key == wanted && location == 0 {
            return Some(value);
        }
    }
    None
}
