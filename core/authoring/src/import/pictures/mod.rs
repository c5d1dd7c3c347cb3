//! Pictures that are read for their colours: textures and painted maps. The `image` crate decodes
//! every format.

mod classes;
mod palette;

pub use classes::{ColourClasses, classify};
pub use palette::{Compression, squared_contrast};

use super::input::{MAX_SIDE, ReadResult, check_memory, damaged};
use image::imageops::FilterType;
use image::{ImageFormat, ImageReader};
use std::io::Cursor;
use worldloom_runtime::geometry::Grid;

/// The peak memory use of reading a picture.
const PEAK_BYTES_PER_PIXEL: usize = 12;

/// Decodes a picture, and scales it down if a side is longer than `max_side_px`.
pub fn decode_rgba(
    bytes: &[u8],
    format: ImageFormat,
    max_side_px: u32,
) -> ReadResult<Grid<[u8; 4]>> {
    let new_reader = || ImageReader::with_format(Cursor::new(bytes), format);

    let (width, height) = new_reader().into_dimensions().map_err(damaged)?;
    let longer_side = width.max(height);
    let wrong_size =
        || format!("is {width} × {height} pixels; each side must be from 2 to {MAX_SIDE} pixels");
    if width.min(height) < 2 || longer_side as usize > MAX_SIDE {
        return Err(wrong_size());
    }
    check_memory(width as usize, height as usize, PEAK_BYTES_PER_PIXEL)?;

    let mut reader = new_reader();
    // The size and the memory have been checked above.
    reader.no_limits();
    let mut image = reader.decode().map_err(damaged)?;
    if longer_side > max_side_px {
        let scaled = |side: u32| (side * max_side_px / longer_side).max(2);
        image = image.resize_exact(scaled(width), scaled(height), FilterType::Triangle);
    }

    let image = image.into_rgba8();
    let pixels = image.pixels().map(|pixel| pixel.0).collect();
    Grid::from_cells(image.width() as usize, image.height() as usize, pixels).ok_or_else(wrong_size)
}
