//! The input to every format's reader, and the size limits and error messages that readers share.

use super::options::ReadOptions;
use image::ImageFormat;
use std::fmt::Display;
use std::hint::black_box;
use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The maximum number of samples or pixels along a side.
pub const MAX_SIDE: usize = 16_385;

/// A reader's result. The error is a phrase to follow the file's name, such as "is empty".
pub type ReadResult<T> = Result<T, String>;

/// A file's name and contents.
#[derive(Clone, Copy)]
pub struct NamedBytes<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

/// A file to recognise or to read.
pub struct InputFile<'a> {
    /// The file's name or path, as errors should show it.
    pub name: &'a str,
    /// In lower case, without the dot.
    pub extension: String,
    pub bytes: &'a [u8],
    /// The user's options, which apply only to height maps.
    pub options: ReadOptions,
    pub sidecars: Sidecars<'a>,
}

/// The contents of the files beside a height map that describe it.
#[derive(Clone, Copy, Default)]
pub struct Sidecars<'a> {
    /// A `.prj`, which gives its coordinate system.
    pub prj: Option<&'a [u8]>,
    /// A `.tfw`, which gives a TIFF's position and cell size.
    pub world_file: Option<&'a [u8]>,
    /// A `.msk`, which marks a TIFF's voids.
    pub mask: Option<&'a [u8]>,
}

impl<'a> InputFile<'a> {
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        let extension = match name.rsplit_once('.') {
            Some((_, extension)) => extension.to_lowercase(),
            None => String::new(),
        };
        Self {
            name,
            extension,
            bytes,
            options: ReadOptions::default(),
            sidecars: Sidecars::default(),
        }
    }

    pub fn has_signature_of(&self, format: ImageFormat) -> bool {
        image::guess_format(self.bytes).is_ok_and(|found| found == format)
    }

    /// Returns whether the file is a JPEG, or a WebP that is not lossless.
    pub fn is_lossy_picture(&self) -> bool {
        let is_lossy_webp = || {
            let decoder = image_webp::WebPDecoder::new(Cursor::new(self.bytes));
            decoder.is_ok_and(|mut decoder| decoder.is_lossy())
        };
        self.has_signature_of(ImageFormat::Jpeg) || is_lossy_webp()
    }

    /// Returns whether the file has a PNG or JPEG signature. These are too long to occur by chance,
    /// so they take precedence over the file's extension.
    pub fn is_png_or_jpeg(&self) -> bool {
        self.has_signature_of(ImageFormat::Png) || self.has_signature_of(ImageFormat::Jpeg)
    }
}

/// Formats a decoder's error as a message.
pub fn damaged(cause: impl Display) -> String {
    format!("is cut short or damaged ({cause})")
}

/// Runs another crate's decoder, and reports a panic in it as damage to the file.
pub fn guarded<T>(decode: impl FnOnce() -> ReadResult<T>) -> ReadResult<T> {
    catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| Err(damaged("its decoder gave up")))
}

/// Fails if a grid would not fit in memory, since a failed allocation in a decoder would abort.
pub fn check_memory(width: usize, depth: usize, bytes_per_sample: usize) -> ReadResult<()> {
    let bytes = width * depth * bytes_per_sample;
    // Without `black_box`, the compiler would remove an allocation that is never used.
    if black_box(&mut Vec::<u8>::new())
        .try_reserve_exact(bytes)
        .is_err()
    {
        let megabytes = bytes >> 20;
        return Err(format!(
            "is {width} × {depth}, and needs {megabytes} MB of memory, which is not available"
        ));
    }
    Ok(())
}
