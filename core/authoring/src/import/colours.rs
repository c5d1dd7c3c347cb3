//! Reads a picture for its colours.

use super::{MAX_SIDE, damaged};
use image::{ImageFormat, ImageReader, imageops::FilterType};
use std::io::Cursor;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Grid;

pub const PICTURE_FORMATS: &str = "PNG, JPEG, BMP or TGA";
pub const PICTURE_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "bmp", "tga"];

/// RGBA, scaled down if need be to `most_pixels` a side.
pub fn read_colours(file: &str, bytes: &[u8], most_pixels: u32) -> Result<Grid<[u8; 4]>> {
    let invalid = |cause: String| Error::invalid(file, cause);
    // TGA has no signature.
    let by_name = ImageFormat::from_path(file)
        .ok()
        .filter(|&format| format == ImageFormat::Tga);
    let format = image::guess_format(bytes)
        .ok()
        .or(by_name)
        .filter(ImageFormat::reading_enabled);
    let format = format.ok_or_else(|| invalid(format!("is not a {PICTURE_FORMATS} picture")))?;
    let reader = || ImageReader::with_format(Cursor::new(bytes), format);
    let (width, depth) = reader()
        .into_dimensions()
        .map_err(|cause| invalid(damaged(cause)))?;
    let misfit = || {
        invalid(format!(
            "is {width} × {depth} pixels; a picture has from 2 to {MAX_SIDE} a side"
        ))
    };
    if width.min(depth) < 2 || width.max(depth) as usize > MAX_SIDE {
        return Err(misfit());
    }
    super::check_room(width as usize, depth as usize, 12).map_err(invalid)?;
    let mut reader = reader();
    reader.no_limits();
    let mut picture = reader.decode().map_err(|cause| invalid(damaged(cause)))?;
    if width.max(depth) > most_pixels {
        let [width, depth] =
            [width, depth].map(|side| (side * most_pixels / width.max(depth)).max(2));
        picture = picture.resize_exact(width, depth, FilterType::Triangle);
    }
    let picture = picture.into_rgba8();
    let pixels = picture.pixels().map(|pixel| pixel.0).collect();
    Grid::from_cells(picture.width() as usize, picture.height() as usize, pixels).ok_or_else(misfit)
}
