//! Opens a TIFF, and decodes it either as a picture or as bands of numbers.

use crate::import::Turn;
use crate::import::input::{InputFile, MAX_SIDE, ReadResult, damaged};
use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer};
use tiff_reader::{ColorModel, ExtraSample, Ifd, OpenOptions, TagValue, TiffError, TiffFile};

const ORIENTATION_TAG: u16 = 274;
/// The values of the tag `SampleFormat`.
const UNSIGNED: u16 = 1;
const SIGNED: u16 = 2;
const FLOAT: u16 = 3;

/// A TIFF starts with its byte order, and then 42, or 43 for BigTIFF.
pub fn recognises(file: &InputFile<'_>) -> bool {
    matches!(
        file.bytes,
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..]
    )
}

/// A TIFF, and the directory of tags that describes its first image.
pub struct Tiff {
    pub file: TiffFile,
    pub directory: Ifd,
    pub colour_model: ColorModel,
    pub width: usize,
    pub depth: usize,
}

impl Tiff {
    pub fn open(bytes: &[u8]) -> ReadResult<Self> {
        let options = OpenOptions {
            // Each block is read once.
            block_cache_bytes: 0,
            decode_output_bytes: MAX_SIDE * MAX_SIDE * size_of::<f64>(),
            ..OpenOptions::default()
        };
        let file =
            TiffFile::from_bytes_with_options(bytes.to_vec(), options).map_err(unreadable)?;
        let directory = file.ifd(0).map_err(unreadable)?.clone();
        Ok(Self {
            colour_model: directory.color_model().map_err(unreadable)?,
            width: directory.width() as usize,
            depth: directory.height() as usize,
            file,
            directory,
        })
    }

    pub fn tag(&self, code: u16) -> Option<&TagValue> {
        Some(&self.directory.tag(code)?.value)
    }

    /// Returns the turn with which a photo viewer shows the image.
    pub fn turn(&self) -> Turn {
        let tag = self.tag(ORIENTATION_TAG).and_then(TagValue::as_u16);
        let orientation = tag.and_then(|tag| Orientation::from_exif(tag as u8));
        orientation.map(Turn::of).unwrap_or_default()
    }

    /// Returns the value of white, if the samples are unsigned and have at most 16 bits.
    pub fn full_scale(&self) -> Option<f32> {
        let layout = self.directory.raster_layout().ok()?;
        (layout.sample_format == UNSIGNED && layout.bits_per_sample <= 16)
            .then(|| ((1_u32 << layout.bits_per_sample) - 1) as f32)
    }

    /// Returns the index of the band that holds alpha.
    pub fn alpha_band(&self) -> Option<usize> {
        let extras = self.directory.extra_samples().ok()?;
        let is_alpha = |extra: &ExtraSample| {
            matches!(
                extra,
                ExtraSample::AssociatedAlpha | ExtraSample::UnassociatedAlpha
            )
        };
        let first_extra =
            usize::from(self.directory.samples_per_pixel()).checked_sub(extras.len())?;
        Some(first_extra + extras.iter().position(is_alpha)?)
    }

    /// Decodes one band of the image that `directory` describes, as it is stored.
    pub fn band(&self, directory: &Ifd, band: usize) -> ReadResult<Vec<f32>> {
        fn convert<const N: usize>(bytes: &[u8], to_float: fn([u8; N]) -> f32) -> Vec<f32> {
            bytes.as_chunks().0.iter().copied().map(to_float).collect()
        }

        let layout = directory.raster_layout().map_err(unreadable)?;
        let bytes = self
            .file
            .read_band_bytes_from_ifd(directory, band)
            .map_err(unreadable)?;
        Ok(match (layout.sample_format, layout.bytes_per_sample) {
            (UNSIGNED, 1) => convert(&bytes, |bytes| u8::from_ne_bytes(bytes).into()),
            (UNSIGNED, 2) => convert(&bytes, |bytes| u16::from_ne_bytes(bytes).into()),
            (UNSIGNED, 4) => convert(&bytes, |bytes| u32::from_ne_bytes(bytes) as f32),
            (UNSIGNED, 8) => convert(&bytes, |bytes| u64::from_ne_bytes(bytes) as f32),
            (SIGNED, 1) => convert(&bytes, |bytes| i8::from_ne_bytes(bytes).into()),
            (SIGNED, 2) => convert(&bytes, |bytes| i16::from_ne_bytes(bytes).into()),
            (SIGNED, 4) => convert(&bytes, |bytes| i32::from_ne_bytes(bytes) as f32),
            (SIGNED, 8) => convert(&bytes, |bytes| i64::from_ne_bytes(bytes) as f32),
            (FLOAT, 4) => convert(&bytes, f32::from_ne_bytes),
            (FLOAT, 8) => convert(&bytes, |bytes| f64::from_ne_bytes(bytes) as f32),
            _ => {
                return Err(
                    "has a sample type that Worldloom does not read; save it as 16-bit or float"
                        .into(),
                );
            }
        })
    }

    /// Decodes the image's colours, whether they are stored as RGB, CMYK or a palette.
    pub fn picture(&self) -> ReadResult<DynamicImage> {
        let layout = self.directory.decoded_raster_layout().map_err(unreadable)?;
        let bytes = self
            .file
            .read_decoded_image_bytes_from_ifd(&self.directory)
            .map_err(unreadable)?;
        let bands = layout.samples_per_pixel;
        let extra_count = self
            .directory
            .extra_samples()
            .map_or(0, |extras| extras.len());
        // Decoding may change the number of colour bands, but the extra ones stay last.
        let from_end = |band| usize::from(self.directory.samples_per_pixel()) - band;
        let alpha_band = self
            .alpha_band()
            .and_then(|band| bands.checked_sub(from_end(band)));
        let [red, green, blue] = if bands >= extra_count + 3 {
            [0, 1, 2]
        } else {
            [0; 3]
        };

        let width = self.width as u32;
        let depth = self.depth as u32;
        let image = match (layout.sample_format, layout.bytes_per_sample) {
            (UNSIGNED, 1) => {
                let rgba = bytes.chunks_exact(bands).flat_map(|pixel| {
                    [
                        pixel[red],
                        pixel[green],
                        pixel[blue],
                        alpha_band.map_or(u8::MAX, |band| pixel[band]),
                    ]
                });
                ImageBuffer::from_raw(width, depth, rgba.collect()).map(DynamicImage::ImageRgba8)
            }
            // Some programs widen a palette's bytes by 256 and others by 257.
            (UNSIGNED, 2) if matches!(self.colour_model, ColorModel::Palette { .. }) => {
                let rgb = bytes.as_chunks().0.chunks_exact(bands).flat_map(|pixel| {
                    [red, green, blue].map(|band| (u16::from_ne_bytes(pixel[band]) >> 8) as u8)
                });
                ImageBuffer::from_raw(width, depth, rgb.collect()).map(DynamicImage::ImageRgb8)
            }
            (UNSIGNED, 2) => {
                let rgba = bytes.as_chunks().0.chunks_exact(bands).flat_map(|pixel| {
                    let alpha = alpha_band.map_or([u8::MAX; 2], |band| pixel[band]);
                    [pixel[red], pixel[green], pixel[blue], alpha].map(u16::from_ne_bytes)
                });
                ImageBuffer::from_raw(width, depth, rgba.collect()).map(DynamicImage::ImageRgba16)
            }
            _ => {
                return Err(
                    "holds measurements, not colours; save it with 8 or 16 bits a channel".into(),
                );
            }
        };
        image.ok_or_else(|| "is cut short".into())
    }
}

fn unreadable(cause: TiffError) -> String {
    if cause.to_string().starts_with("unsupported") {
        format!(
            "cannot be read ({cause}); save it as 16-bit integers or \
             32-bit floats, with Deflate compression"
        )
    } else {
        damaged(cause)
    }
}
