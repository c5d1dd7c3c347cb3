//! Decodes pictures, and reads them for their colours: as textures, or as painted maps.

mod classes;
mod decoration;
mod palette;
pub mod tiff;
mod watershed;

pub use classes::{ColourClasses, classify};
pub use palette::{Compression, squared_contrast};

use super::input::{MAX_SIDE, ReadResult, check_memory, damaged, guarded};
use super::turn::Turn;
use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use std::io::Cursor;
use worldloom_runtime::geometry::Grid;

/// The peak memory use of reading a picture.
const PEAK_BYTES_PER_PIXEL: usize = 12;
/// A grid has at least this many samples a side.
const MIN_SIDE_PX: u32 = 2;

/// A picture as it is stored, and the turn with which a photo viewer shows it.
pub struct Picture {
    pub image: DynamicImage,
    pub turn: Turn,
}

/// Decodes a picture, if `check_size` accepts the width and the height in its header.
pub fn decode(
    bytes: &[u8],
    format: ImageFormat,
    check_size: fn(usize, usize) -> ReadResult<()>,
) -> ReadResult<Picture> {
    if format == ImageFormat::Tiff {
        let tiff = tiff::Tiff::open(bytes)?;
        check_size(tiff.width, tiff.depth)?;
        return Ok(Picture {
            image: tiff.picture()?,
            turn: tiff.turn(),
        });
    }

    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    // `check_size` sets the limits instead.
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize)?;
    let turn = decoder.orientation().map(Turn::of).unwrap_or_default();
    let image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    Ok(Picture { image, turn })
}

/// A picture's colours as they are stored.
pub struct Colours {
    pub pixels: Grid<[u8; 4]>,
    /// The turn with which a photo viewer shows them. A mesh's textures ignore it.
    pub turn: Turn,
    /// The file's width and height, if the picture had to be scaled down.
    pub scaled_from_px: Option<[u32; 2]>,
}

impl Colours {
    /// Returns the pixels as a photo viewer shows them.
    pub fn upright(self) -> Grid<[u8; 4]> {
        if self.turn.is_none() {
            self.pixels
        } else {
            self.turn.apply(&self.pixels)
        }
    }
}

/// Decodes a picture, and scales it down if a side is longer than `max_side_px`.
pub fn decode_rgba(bytes: &[u8], format: ImageFormat, max_side_px: u32) -> ReadResult<Colours> {
    let Picture { mut image, turn } = guarded(|| decode(bytes, format, check_size))?;
    let size_px = [image.width(), image.height()];
    let longer_side = image.width().max(image.height());

    let scale = |side: u32| side * max_side_px.min(longer_side) / longer_side;
    let [width, height] = size_px.map(|side| scale(side).max(MIN_SIDE_PX));
    if [width, height] != size_px {
        image = image.resize_exact(width, height, FilterType::Triangle);
    }

    let pixels = image.into_rgba8().pixels().map(|pixel| pixel.0).collect();
    Ok(Colours {
        pixels: Grid::from_cells(width as usize, height as usize, pixels).ok_or("is cut short")?,
        turn,
        scaled_from_px: (longer_side > max_side_px).then_some(size_px),
    })
}

fn check_size(width: usize, height: usize) -> ReadResult<()> {
    if width.min(height) == 0 || width.max(height) > MAX_SIDE {
        return Err(format!(
            "is {width} × {height} pixels; each side must be from 1 to {MAX_SIDE} pixels"
        ));
    }
    check_memory(width, height, PEAK_BYTES_PER_PIXEL)
}
