//! Grids as PNG files, without loss.

use crate::error::{Error, Result};
use crate::geometry::Grid;
use png::{BitDepth, ColorType};

const MAX_SIDE: u32 = 16_385;
const MOST_PIXELS: u32 = 8193 * 8193;
/// Beyond this, tight compression would make a save take seconds.
const MOST_PIXELS_PACKED_TIGHTLY: usize = 1 << 21;
const SOURCE: &str = "Source";

pub trait Pixel: Copy {
    const FORMAT: (ColorType, BitDepth);
    const DESCRIPTION: &str;

    fn write(self, out: &mut Vec<u8>);
    fn read(bytes: &[u8]) -> Self;
}

impl Pixel for u16 {
    const FORMAT: (ColorType, BitDepth) = (ColorType::Grayscale, BitDepth::Sixteen);
    const DESCRIPTION: &str = "16-bit grey";

    fn write(self, out: &mut Vec<u8>) {
        out.extend(self.to_be_bytes());
    }

    fn read(bytes: &[u8]) -> Self {
        Self::from_be_bytes([bytes[0], bytes[1]])
    }
}

impl<const N: usize> Pixel for [u8; N] {
    const FORMAT: (ColorType, BitDepth) = (
        [
            ColorType::Grayscale,
            ColorType::GrayscaleAlpha,
            ColorType::Rgb,
            ColorType::Rgba,
        ][N - 1],
        BitDepth::Eight,
    );
    const DESCRIPTION: &str = [
        "8-bit grey",
        "8-bit grey with alpha",
        "8-bit RGB",
        "8-bit RGBA",
    ][N - 1];

    fn write(self, out: &mut Vec<u8>) {
        out.extend(self);
    }

    fn read(bytes: &[u8]) -> Self {
        std::array::from_fn(|channel| bytes[channel])
    }
}

pub fn encode<P: Pixel>(grid: &Grid<P>) -> Result<Vec<u8>> {
    encode_from(grid, None)
}

/// `source` says what the picture was made from.
pub fn encode_from<P: Pixel>(grid: &Grid<P>, source: Option<&str>) -> Result<Vec<u8>> {
    let mut pixels = Vec::with_capacity(size_of_val(grid.cells()));
    grid.cells()
        .iter()
        .for_each(|pixel| pixel.write(&mut pixels));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, grid.width() as u32, grid.depth() as u32);
    encoder.set_color(P::FORMAT.0);
    encoder.set_depth(P::FORMAT.1);
    if grid.cells().len() > MOST_PIXELS_PACKED_TIGHTLY {
        encoder.set_compression(png::Compression::Fast);
    }
    let written = encoder
        .add_text_chunk("Comment".into(), crate::STAMP.into())
        .and_then(|()| {
            source.map_or(Ok(()), |source| {
                encoder.add_text_chunk(SOURCE.into(), source.into())
            })?;
            let mut writer = encoder.write_header()?;
            writer.write_image_data(&pixels)?;
            writer.finish()
        });
    written
        .map_err(|cause| Error::invalid("PNG", cause))
        .map(|()| file)
}

pub fn decode<P: Pixel>(file: &str, bytes: &[u8]) -> Result<Grid<P>> {
    let damaged = |cause| Error::invalid(file, format!("is not a whole PNG file ({cause})"));
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes))
        .read_info()
        .map_err(damaged)?;
    let (width, depth) = reader.info().size();
    let misfit = || {
        Error::invalid(
            file,
            format!(
                "must be {}, from 2 to {MAX_SIDE} pixels a side and at most 8193² in all",
                P::DESCRIPTION
            ),
        )
    };
    if reader.output_color_type() != P::FORMAT
        || width.max(depth) > MAX_SIDE
        || width * depth > MOST_PIXELS
    {
        return Err(misfit());
    }
    let mut pixels = vec![0; width as usize * depth as usize * size_of::<P>()];
    reader.next_frame(&mut pixels).map_err(damaged)?;
    let cells = pixels.chunks_exact(size_of::<P>()).map(P::read).collect();
    Grid::from_cells(width as usize, depth as usize, cells).ok_or_else(misfit)
}

pub fn source(bytes: &[u8]) -> Option<String> {
    let reader = png::Decoder::new(std::io::Cursor::new(bytes))
        .read_info()
        .ok()?;
    reader
        .info()
        .uncompressed_latin1_text
        .iter()
        .find(|chunk| chunk.keyword == SOURCE)
        .map(|chunk| chunk.text.clone())
}

/// For more channels than a PNG has: each is a grey picture, and they are stacked from the first down.
pub fn encode_stacked<const N: usize>(grid: &Grid<[u8; N]>) -> Result<Vec<u8>> {
    let depth = grid.depth();
    encode(&Grid::from_fn(grid.width(), depth * N, |x, z| {
        [grid[(x, z % depth)][z / depth]]
    }))
}

pub fn decode_stacked<const N: usize>(file: &str, bytes: &[u8]) -> Result<Grid<[u8; N]>> {
    let stack = decode::<[u8; 1]>(file, bytes)?;
    let depth = stack.depth() / N;
    if depth < 2 || depth * N != stack.depth() {
        return Err(Error::invalid(
            file,
            format!("must be {N} grey pictures of one size, one below the other"),
        ));
    }
    Ok(Grid::from_fn(stack.width(), depth, |x, z| {
        std::array::from_fn(|plane| stack[(x, plane * depth + z)][0])
    }))
}
