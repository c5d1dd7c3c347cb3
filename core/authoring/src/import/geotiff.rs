//! TIFF, and GeoTIFF's cell size, units and nodata value.

use super::{Heights, Read, ReadOptions, damaged, degrees, picture};
use glam::Vec2;
use image::{DynamicImage, ImageBuffer};
use tiff::ColorType;
use tiff::decoder::{DecodingResult, Limits};
use tiff::tags::Tag;

type Decoder<'a> = tiff::decoder::Decoder<std::io::Cursor<&'a [u8]>>;

const MODEL_TYPE_KEY: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const LINEAR_UNIT_KEY: u16 = 3076;
const VERTICAL_UNIT_KEY: u16 = 4099;

pub(super) fn is_tiff(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..]
    )
}

fn geo_key(decoder: &mut Decoder<'_>, key: u16) -> Option<u16> {
    let directory = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).ok()?;
    directory
        .chunks_exact(4)
        .skip(1)
        .find(|entry| entry[0] == key && entry[1] == 0)
        .map(|entry| entry[3])
}

fn metres_per_unit(decoder: &mut Decoder<'_>, key: u16) -> f32 {
    match geo_key(decoder, key) {
        Some(9002) => 0.3048,
        Some(9003) => 1200.0 / 3937.0,
        _ => 1.0,
    }
}

fn cell_m(decoder: &mut Decoder<'_>, depth: u32) -> Option<Vec2> {
    let (east, north, top) = match (
        decoder.get_tag_f64_vec(Tag::ModelPixelScaleTag).as_deref(),
        decoder.get_tag_f64_vec(Tag::ModelTiepointTag).as_deref(),
    ) {
        (Ok(&[east, north, ..]), Ok(&[_, row, _, _, y, ..])) => {
            (east, north.abs(), y + row * north)
        }
        (Ok(&[east, north, ..]), _) => (east, north.abs(), 0.0),
        _ => match decoder
            .get_tag_f64_vec(Tag::ModelTransformationTag)
            .as_deref()
        {
            Ok(&[east, _, _, _, _, south, _, y, ..]) => (east, south.abs(), y),
            _ => return None,
        },
    };
    Some(match geo_key(decoder, MODEL_TYPE_KEY) {
        Some(GEOGRAPHIC) => {
            degrees::cell_in_metres([east, north], top - north * f64::from(depth) / 2.0)
        }
        _ => Vec2::new(east as f32, north as f32) * metres_per_unit(decoder, LINEAR_UNIT_KEY),
    })
}

pub(super) fn read(bytes: &[u8], options: ReadOptions) -> Read<Heights> {
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) =
        (super::MAX_SIDE * super::MAX_SIDE * 4, 1 << 30);
    let mut decoder = Decoder::new(std::io::Cursor::new(bytes))
        .map_err(damaged)?
        .with_limits(limits);
    let (width, depth) = decoder.dimensions().map_err(damaged)?;
    super::check_size(width as usize, depth as usize)?;
    let unreadable = |cause| match cause {
        tiff::TiffError::UnsupportedError(what) => {
            format!("cannot be read ({what}); save it as grey, with LZW or Deflate")
        }
        other => damaged(other),
    };
    let (colour, cell_m) = (
        decoder.colortype().map_err(unreadable)?,
        cell_m(&mut decoder, depth),
    );
    let void = decoder
        .get_tag_ascii_string(Tag::GdalNodata)
        .ok()
        .and_then(|text| text.trim().parse().ok());
    let as_picture = |picture: Option<DynamicImage>| {
        Ok(Heights {
            cell_m,
            ..picture::from_image(&picture.ok_or("is cut short")?, options)?
        })
    };
    // Unsigned samples with a place on Earth are metres; without one they are shades of grey.
    let (cells, full_scale): (Vec<f32>, _) =
        match (decoder.read_image().map_err(unreadable)?, colour) {
            (DecodingResult::U8(pixels), ColorType::RGB(8)) => {
                return as_picture(
                    ImageBuffer::from_raw(width, depth, pixels).map(DynamicImage::ImageRgb8),
                );
            }
            (DecodingResult::U8(pixels), ColorType::RGBA(8)) => {
                return as_picture(
                    ImageBuffer::from_raw(width, depth, pixels).map(DynamicImage::ImageRgba8),
                );
            }
            (DecodingResult::U8(cells), _) => {
                (cells.into_iter().map(f32::from).collect(), Some(255.0))
            }
            (DecodingResult::U16(cells), _) => {
                (cells.into_iter().map(f32::from).collect(), Some(65_535.0))
            }
            (DecodingResult::I16(cells), _) => (cells.into_iter().map(f32::from).collect(), None),
            (DecodingResult::I32(cells), _) => {
                (cells.into_iter().map(|cell| cell as f32).collect(), None)
            }
            (DecodingResult::U32(cells), _) => {
                (cells.into_iter().map(|cell| cell as f32).collect(), None)
            }
            (DecodingResult::F32(cells), _) => (cells, None),
            (DecodingResult::F64(cells), _) => {
                (cells.into_iter().map(|cell| cell as f32).collect(), None)
            }
            _ => {
                return Err(
                    "has a kind of sample that Worldloom does not read; save it as 16-bit or float"
                        .into(),
                );
            }
        };
    let (width, depth) = (width as usize, depth as usize);
    let bands = (cells.len() / (width * depth)).max(1);
    let first_band = if bands > 1 {
        cells.into_iter().step_by(bands).collect()
    } else {
        cells
    };
    let mut heights = Heights {
        cell_m,
        full_scale: full_scale.filter(|_| cell_m.is_none()),
        ..Heights::in_metres(width, depth, first_band, void)?
    };
    heights
        .notes
        .extend((bands > 1).then(|| format!("only the first of its {bands} bands was read")));
    let unit_m = metres_per_unit(&mut decoder, VERTICAL_UNIT_KEY);
    heights
        .samples
        .cells_mut()
        .iter_mut()
        .for_each(|height| *height *= unit_m);
    Ok(heights)
}
