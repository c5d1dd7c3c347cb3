//! Grids as PNG files, without loss.

use crate::error::{Error, Result};
use crate::geometry::Grid;
use png::{BitDepth, ColorType};

const MAX_SIDE: u32 = 16_385;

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
    const FORMAT: (ColorType, BitDepth) =
        ([ColorType::Grayscale, ColorType::GrayscaleAlpha, ColorType::Rgb, ColorType::Rgba][N - 1], BitDepth::Eight);
    const DESCRIPTION: &str = ["8-bit grey", "8-bit grey with alpha", "8-bit RGB", "8-bit RGBA"][N - 1];

    fn write(self, out: &mut Vec<u8>) {
        out.extend(self);
    }

    fn read(bytes: &[u8]) -> Self {
        std::array::from_fn(|channel| bytes[channel])
    }
}

pub fn encode<P: Pixel>(grid: &Grid<P>) -> Result<Vec<u8>> {
    let mut pixels = Vec::with_capacity(size_of_val(grid.cells()));
    grid.cells().iter().for_each(|pixel| pixel.write(&mut pixels));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, grid.width() as u32, grid.depth() as u32);
    encoder.set_color(P::FORMAT.0);
    encoder.set_depth(P::FORMAT.1);
    let written = encoder.add_text_chunk("Comment".into(), crate::STAMP.into()).and_then(|()| {
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        writer.finish()
    });
    written.map_err(|cause| Error::invalid("PNG", cause)).map(|()| file)
}

pub fn decode<P: Pixel>(file: &str, bytes: &[u8]) -> Result<Grid<P>> {
    let damaged = |cause| Error::invalid(file, format!("is not a whole PNG file ({cause})"));
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().map_err(damaged)?;
    let (width, depth) = reader.info().size();
    let misfit = || Error::invalid(file, format!("must be {}, from 2 to {MAX_SIDE} pixels a side", P::DESCRIPTION));
    if reader.output_color_type() != P::FORMAT || width.max(depth) > MAX_SIDE {
        return Err(misfit());
    }
    let mut pixels = vec![0; width as usize * depth as usize * size_of::<P>()];
    reader.next_frame(&mut pixels).map_err(damaged)?;
    let cells = pixels.chunks_exact(size_of::<P>()).map(P::read).collect();
    Grid::from_cells(width as usize, depth as usize, cells).ok_or_else(misfit)
}
