//! Writes grids as PNG files and reads them back, without loss.
//!
//! These are Worldloom's own files, so each must have exactly the pixel format that is asked for.

use crate::STAMP;
use crate::error::{Error, Result};
use crate::geometry::Grid;
use png::{BitDepth, ColorType, Compression, Decoder, Encoder, EncodingError};
use std::io::Cursor;

const MAX_SIDE: u32 = 16_385;
/// An image may have as many pixels as a square with this side.
const MAX_SQUARE_SIDE: u32 = 8193;
/// A larger image gets fast compression, or a save would take seconds.
const MAX_PIXELS_COMPRESSED_WELL: usize = 1 << 21;
/// The keyword of the text chunk that says what an image was made from.
const SOURCE_KEYWORD: &str = "Source";

/// A grid's cell that a PNG file can hold as one pixel.
pub trait Pixel: Copy {
    const COLOUR_TYPE: ColorType;
    const BIT_DEPTH: BitDepth;
    /// The format's name in error messages.
    const DESCRIPTION: &str;

    /// Appends the pixel's bytes.
    fn write(self, out: &mut Vec<u8>);
    /// Reads a pixel from exactly its bytes.
    fn read(bytes: &[u8]) -> Self;
}

impl Pixel for u16 {
    const COLOUR_TYPE: ColorType = ColorType::Grayscale;
    const BIT_DEPTH: BitDepth = BitDepth::Sixteen;
    const DESCRIPTION: &str = "16-bit grey";

    #[inline]
    fn write(self, out: &mut Vec<u8>) {
        out.extend(self.to_be_bytes());
    }

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        Self::from_be_bytes([bytes[0], bytes[1]])
    }
}

impl Pixel for u8 {
    const COLOUR_TYPE: ColorType = ColorType::Grayscale;
    const BIT_DEPTH: BitDepth = BitDepth::Eight;
    const DESCRIPTION: &str = "8-bit grey";

    #[inline]
    fn write(self, out: &mut Vec<u8>) {
        out.push(self);
    }

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        bytes[0]
    }
}

impl<const N: usize> Pixel for [u8; N] {
    const COLOUR_TYPE: ColorType = match N {
        1 => ColorType::Grayscale,
        2 => ColorType::GrayscaleAlpha,
        3 => ColorType::Rgb,
        4 => ColorType::Rgba,
        // Evaluated when compiling, so this is a build error and never a panic.
        _ => panic!("a PNG file has one to four channels"),
    };
    const BIT_DEPTH: BitDepth = BitDepth::Eight;
    const DESCRIPTION: &str = match Self::COLOUR_TYPE {
        ColorType::Grayscale => "8-bit grey",
        ColorType::GrayscaleAlpha => "8-bit grey with alpha",
        ColorType::Rgb => "8-bit RGB",
        _ => "8-bit RGBA",
    };

    fn write(self, out: &mut Vec<u8>) {
        out.extend(self);
    }

    fn read(bytes: &[u8]) -> Self {
        std::array::from_fn(|channel| bytes[channel])
    }
}

/// Encodes a grid as a PNG file, with a pixel for each cell and [`STAMP`] as its comment. The
/// stamp marks the file as one that Worldloom may overwrite.
pub fn encode<P: Pixel>(grid: &Grid<P>) -> Result<Vec<u8>> {
    encode_with_source(grid, None)
}

/// Encodes as [`encode`] does, and adds a text that says what the image was made from. [`source`]
/// reads it back.
pub fn encode_with_source<P: Pixel>(grid: &Grid<P>, source: Option<&str>) -> Result<Vec<u8>> {
    write_png(grid, source).map_err(|cause| Error::invalid("PNG", cause))
}

fn write_png<P: Pixel>(
    grid: &Grid<P>,
    source: Option<&str>,
) -> std::result::Result<Vec<u8>, EncodingError> {
    let mut pixels = Vec::with_capacity(size_of_val(grid.cells()));
    for pixel in grid.cells() {
        pixel.write(&mut pixels);
    }

    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, grid.width() as u32, grid.depth() as u32);
    encoder.set_color(P::COLOUR_TYPE);
    encoder.set_depth(P::BIT_DEPTH);
    if grid.cells().len() > MAX_PIXELS_COMPRESSED_WELL {
        encoder.set_compression(Compression::Fast);
    }
    encoder.add_text_chunk("Comment".into(), STAMP.into())?;
    if let Some(source) = source {
        encoder.add_text_chunk(SOURCE_KEYWORD.into(), source.into())?;
    }

    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}

/// Reads a PNG file whose pixels have the format of `P`. `file` is the name that errors give.
pub fn decode<P: Pixel>(file: &str, bytes: &[u8]) -> Result<Grid<P>> {
    let damaged = |cause| Error::invalid(file, format!("is not a whole PNG file ({cause})"));
    let mut reader = Decoder::new(Cursor::new(bytes))
        .read_info()
        .map_err(damaged)?;

    let (width, height) = reader.info().size();
    let has_format = reader.output_color_type() == (P::COLOUR_TYPE, P::BIT_DEPTH);
    let is_too_large = width.max(height) > MAX_SIDE || width * height > MAX_SQUARE_SIDE.pow(2);
    if !has_format || is_too_large {
        return Err(wrong_format::<P>(file));
    }

    let mut pixels = vec![0; width as usize * height as usize * size_of::<P>()];
    reader.next_frame(&mut pixels).map_err(damaged)?;
    let cells = pixels.chunks_exact(size_of::<P>()).map(P::read).collect();
    Grid::from_cells(width as usize, height as usize, cells).ok_or_else(|| wrong_format::<P>(file))
}

fn wrong_format<P: Pixel>(file: &str) -> Error {
    let message = format!(
        "must be {}, from 2 to {MAX_SIDE} pixels a side and at most {MAX_SQUARE_SIDE}² in all",
        P::DESCRIPTION
    );
    Error::invalid(file, message)
}

/// Returns the text that says what a PNG file was made from, or `None` if there is no such text.
pub fn source(bytes: &[u8]) -> Option<String> {
    let reader = Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let chunks = &reader.info().uncompressed_latin1_text;
    let chunk = chunks
        .iter()
        .find(|chunk| chunk.keyword == SOURCE_KEYWORD)?;
    Some(chunk.text.clone())
}

/// Encodes a grid with more channels than PNG allows. Each channel becomes a grey image, and the
/// images are stacked with the first at the top.
pub fn encode_stacked<const N: usize>(grid: &Grid<[u8; N]>) -> Result<Vec<u8>> {
    let depth = grid.depth();
    let stack = Grid::from_fn(grid.width(), depth * N, |x, row| {
        let channel = row / depth;
        [grid[(x, row % depth)][channel]]
    });
    encode(&stack)
}

/// Reads what [`encode_stacked`] wrote.
pub fn decode_stacked<const N: usize>(file: &str, bytes: &[u8]) -> Result<Grid<[u8; N]>> {
    let stack = decode::<[u8; 1]>(file, bytes)?;
    let depth = stack.depth() / N;
    if depth < 2 || depth * N != stack.depth() {
        let message = format!("must be {N} grey pictures of one size, one below the other");
        return Err(Error::invalid(file, message));
    }

    Ok(Grid::from_fn(stack.width(), depth, |x, z| {
        std::array::from_fn(|channel| stack[(x, channel * depth + z)][0])
    }))
}
