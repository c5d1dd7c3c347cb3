//! Heights in pictures: grey, or packed into red, green and blue. Gamma is never applied.

use super::{Encoding, Heights, ReadOptions, check_size, damaged};
use image::{DynamicImage, ImageFormat, ImageReader};
use worldloom_runtime::geometry::Grid;

const HEIGHTS_ON_EARTH_M: std::ops::RangeInclusive<f32> = -11_000.0..=9_000.0;
/// How far channels may differ in a picture that is still grey, as after JPEG compression.
const GREY_SLACK: u8 = 3;

pub(super) fn is_picture(bytes: &[u8]) -> bool {
    image::guess_format(bytes)
        .is_ok_and(|format| format == ImageFormat::Png || format == ImageFormat::Jpeg)
}

fn decode(bytes: &[u8], extension: &str) -> Result<DynamicImage, String> {
    // TGA alone has no signature.
    let format = image::guess_format(bytes)
        .ok()
        .filter(ImageFormat::reading_enabled);
    let format = format.or((extension == "tga").then_some(ImageFormat::Tga));
    let format = format.ok_or_else(|| match super::EXTENSIONS.contains(&extension) {
        true => format!("is damaged, or is no {} file", extension.to_uppercase()),
        false => format!(
            "is not a height map that Worldloom reads: {}",
            super::FORMATS
        ),
    })?;
    let reader = || {
        let mut reader = ImageReader::with_format(std::io::Cursor::new(bytes), format);
        reader.no_limits();
        reader
    };

    let (width, depth) = reader().into_dimensions().map_err(damaged)?;
    check_size(width as usize, depth as usize)?;
    let colours = image::ImageDecoder::color_type(&reader().into_decoder().map_err(damaged)?);
    super::check_room(
        width as usize,
        depth as usize,
        usize::from(colours.bytes_per_pixel()) + 10,
    )?;
    reader().decode().map_err(damaged)
}

/// Not a number where the tile marks a void, by transparency or by black.
fn unpack(encoding: Encoding, [r, g, b, alpha]: [u8; 4]) -> f32 {
    let packed = f64::from(u32::from_be_bytes([0, r, g, b]));
    match encoding {
        _ if alpha == 0 || packed == 0.0 => f32::NAN,
        Encoding::Terrarium => (packed / 256.0 - 32_768.0) as f32,
        _ => (packed * 0.1 - 10_000.0) as f32,
    }
}

pub(super) fn read(bytes: &[u8], extension: &str, options: ReadOptions) -> Result<Heights, String> {
    from_image(&decode(bytes, extension)?, options)
}

pub(super) fn from_image(picture: &DynamicImage, options: ReadOptions) -> Result<Heights, String> {
    let (width, depth) = (picture.width() as usize, picture.height() as usize);
    let is_deep = picture.color().bits_per_pixel() / u16::from(picture.color().channel_count()) > 8;
    let colours = picture.color().has_color().then(|| picture.to_rgba8());
    let pixels = || {
        colours
            .iter()
            .flat_map(|colours| colours.pixels())
            .map(|pixel| pixel.0)
    };
    let is_grey = pixels().all(|[r, g, b, _]| r.abs_diff(g).max(g.abs_diff(b)) <= GREY_SLACK);
    let decodes = |encoding: &Encoding| {
        pixels()
            .map(|pixel| unpack(*encoding, pixel))
            .all(|height| height.is_nan() || HEIGHTS_ON_EARTH_M.contains(&height))
    };
    let packed = || {
        [Encoding::TerrainRgb, Encoding::Terrarium]
            .into_iter()
            .filter(|_| !is_grey && !is_deep)
            .find(decodes)
    };
    let encoding = options.encoding.or_else(packed).unwrap_or(Encoding::Grey);

    let mut notes = Vec::new();
    let (cells, full_scale) = match encoding {
        Encoding::Grey if is_deep => (
            picture
                .to_luma16()
                .iter()
                .map(|&grey| grey.into())
                .collect(),
            Some(65_535.0),
        ),
        Encoding::Grey => (
            picture.to_luma8().iter().map(|&grey| grey.into()).collect(),
            Some(255.0),
        ),
        _ if colours.is_none() => {
            return Err(format!(
                "is grey, so it cannot be read as {}",
                encoding.name()
            ));
        }
        _ => (
            pixels().map(|pixel| unpack(encoding, pixel)).collect(),
            None,
        ),
    };
    match (options.encoding, encoding) {
        (None, Encoding::TerrainRgb) => {
            notes.push("read as Terrain-RGB, which gives heights in metres".into())
        }
        (None, Encoding::Terrarium) => {
            notes.push("read as Terrarium, which gives heights in metres".into())
        }
        (None, _) if !is_grey => {
            notes.push("it has colours but packs no heights, so its brightness was read".into())
        }
        _ => {}
    }
    if full_scale == Some(255.0) {
        notes.push(super::FEW_LEVELS_NOTE.into());
    }
    let samples = Grid::from_cells(width, depth, cells).ok_or("is cut short or damaged")?;
    Ok(Heights {
        notes,
        ..Heights::new(
            samples,
            ReadOptions {
                encoding: Some(encoding),
                ..options
            },
            full_scale,
        )
    })
}
