//! Reads heights from a picture, where they are either shades of grey or metres packed into red,
//! green and blue. Gamma is never applied.

use super::{FULL_SCALE_8_BIT, FULL_SCALE_16_BIT, Heights, check_size};
use crate::import::input::{InputFile, ReadResult, check_memory};
use crate::import::options::{Encoding, ReadOptions};
use crate::import::pictures;
use image::{DynamicImage, GenericImageView, ImageFormat, RgbaImage};
use std::ops::RangeInclusive;
use worldloom_runtime::geometry::Grid;

/// The warning for an 8-bit picture.
pub const FEW_LEVELS_NOTE: &str =
    "the picture has only 256 grey levels, so gentle slopes may show steps; use 16 bits instead";
const HEIGHTS_ON_EARTH_M: RangeInclusive<f32> = -11_000.0..=9_000.0;
/// How far the channels may differ in a picture that is still grey, as after JPEG compression.
const GREY_TOLERANCE: u8 = 3;
/// The memory that a decoded picture and its conversion take.
const PEAK_BYTES_PER_PIXEL: usize = 14;

pub fn read(file: &InputFile<'_>, format: ImageFormat) -> ReadResult<Heights> {
    let picture = pictures::decode(file.bytes, format, |width, depth| {
        check_size(width, depth)?;
        check_memory(width, depth, PEAK_BYTES_PER_PIXEL)
    })?;
    let mut heights = from_image(&picture.image, file.options)?;
    heights.turn_upright(picture.turn);
    Ok(heights)
}

/// Converts a decoded picture to heights, detecting the encoding unless `options` gives it.
pub(super) fn from_image(image: &DynamicImage, options: ReadOptions) -> ReadResult<Heights> {
    let colour_type = image.color();
    let is_8_bit = colour_type.bits_per_pixel() / u16::from(colour_type.channel_count()) <= 8;
    let colours = colour_type.has_color().then(|| image.to_rgba8());

    let mut notes = Vec::new();
    let encoding = match (options.encoding, &colours) {
        (Some(given), _) => given,
        (None, Some(colours)) if !is_grey(colours) => {
            let packing = if is_8_bit {
                detect_packing(colours)
            } else {
                None
            };
            let encoding = packing.unwrap_or(Encoding::Grey);
            notes.push(note_on_colours(encoding).to_owned());
            encoding
        }
        (None, _) => Encoding::Grey,
    };

    // The value of white. It stays `None` where the values are already in metres.
    let mut full_scale = None;
    let cells = if encoding != Encoding::Grey {
        let Some(colours) = &colours else {
            return Err(format!(
                "is grey, so it cannot be read as {}",
                encoding.name()
            ));
        };
        unpack_all(colours, encoding).collect()
    } else if is_8_bit {
        full_scale = Some(FULL_SCALE_8_BIT);
        notes.push(FEW_LEVELS_NOTE.into());
        image.to_luma8().iter().map(|&grey| grey.into()).collect()
    } else {
        full_scale = Some(FULL_SCALE_16_BIT);
        image.to_luma16().iter().map(|&grey| grey.into()).collect()
    };

    let samples = Grid::from_cells(image.width() as usize, image.height() as usize, cells)
        .ok_or("is cut short or damaged")?;
    let options = ReadOptions {
        encoding: Some(encoding),
        ..options
    };
    let mut heights = Heights::new(samples, options, full_scale);
    heights.notes = notes;
    if colour_type.has_alpha() {
        let is_transparent: Vec<bool> = image.pixels().map(|(_, _, pixel)| pixel[3] == 0).collect();
        heights.hide(|index| is_transparent[index]);
    }
    Ok(heights)
}

fn is_grey(colours: &RgbaImage) -> bool {
    colours.pixels().all(|pixel| {
        let [r, g, b, alpha] = pixel.0;
        alpha == 0 || r.abs_diff(g).max(g.abs_diff(b)) <= GREY_TOLERANCE
    })
}

/// Finds the first RGB encoding under which every pixel has no height, or one that occurs on Earth.
fn detect_packing(colours: &RgbaImage) -> Option<Encoding> {
    [Encoding::TerrainRgb, Encoding::Terrarium]
        .into_iter()
        .find(|&encoding| {
            unpack_all(colours, encoding)
                .all(|height_m| height_m.is_nan() || HEIGHTS_ON_EARTH_M.contains(&height_m))
        })
}

/// Tells the user how a coloured picture was read.
fn note_on_colours(detected: Encoding) -> &'static str {
    match detected {
        Encoding::TerrainRgb => "read as Terrain-RGB, which gives heights in metres",
        Encoding::Terrarium => "read as Terrarium, which gives heights in metres",
        _ => "the picture's colours do not encode heights, so brightness was used as height",
    }
}

fn unpack_all(colours: &RgbaImage, encoding: Encoding) -> impl Iterator<Item = f32> {
    colours
        .pixels()
        .map(move |pixel| unpack_m(pixel.0, encoding))
}

/// Decodes a pixel's height with the encoding's published formula. Transparent and black pixels
/// have no height, and give NaN.
fn unpack_m([r, g, b, alpha]: [u8; 4], encoding: Encoding) -> f32 {
    let packed = f64::from(u32::from_be_bytes([0, r, g, b]));
    if alpha == 0 || packed == 0.0 {
        f32::NAN
    } else if encoding == Encoding::Terrarium {
        (packed / 256.0 - 32_768.0) as f32
    } else {
        (packed * 0.1 - 10_000.0) as f32
    }
}
