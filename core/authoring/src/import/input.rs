//! The file that a reader is given, and the limits and complaints that all readers share.

use super::options::ReadOptions;
use image::ImageFormat;
use std::fmt::Display;
use std::hint::black_box;

/// The most samples or pixels along a side.
pub const MAX_SIDE: usize = 16_385;

/// The error says what is wrong with the file, in words that follow its name: "is empty".
pub type ReadResult<T> = Result<T, String>;

/// A file to recognise or to read.
pub struct InputFile<'a> {
    /// Its name or path, as errors should show it.
    pub name: &'a str,
    /// In lower case, without the dot.
    pub extension: String,
    pub bytes: &'a [u8],
    /// What the user has said about it, if it is a height map.
    pub options: ReadOptions,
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
        }
    }

    pub fn has_signature_of(&self, format: ImageFormat) -> bool {
        image::guess_format(self.bytes).is_ok_and(|found| found == format)
    }

    /// These two signatures are too long to occur by chance, so they outweigh a file's extension.
    pub fn is_png_or_jpeg(&self) -> bool {
        self.has_signature_of(ImageFormat::Png) || self.has_signature_of(ImageFormat::Jpeg)
    }
}

/// The complaint for a decoder's error.
pub fn damaged(cause: impl Display) -> String {
    format!("is cut short or damaged ({cause})")
}

/// Fails if a grid would not fit in memory. A decoder that ran out would end the program.
pub fn check_memory(width: usize, depth: usize, bytes_per_sample: usize) -> ReadResult<()> {
    let bytes = width * depth * bytes_per_sample;
    // Without `black_box`, the compiler would remove an allocation that is never used.
    if black_box(&mut Vec::<u8>::new())
        .try_reserve_exact(bytes)
        .is_err()
    {
        let megabytes = bytes >> 20;
        return Err(format!(
            "is {width} × {depth}, and needs {megabytes} MB of memory, which are not to be had"
        ));
    }
    Ok(())
}
