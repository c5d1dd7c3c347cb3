//! Reads RAW height maps, which have no header. It tries each sample type that fits the file's
//! length, and picks the type that gives the smoothest terrain.

use super::{FULL_SCALE_8_BIT, FULL_SCALE_16_BIT, Heights, MIN_HEIGHT_M, check_size};
use crate::import::input::{InputFile, ReadResult};
use crate::import::options::{Encoding, ReadOptions};
use worldloom_runtime::geometry::Grid;

pub const EXTENSIONS: &[&str] = &["raw", "r16", "r32"];
/// The highest [`roughness`] of real terrain. White noise has about 1.1.
const MAX_ROUGHNESS: f64 = 0.6;
/// A larger float is treated as missing, since it suggests that the file does not hold floats.
const MAX_FLOAT_HEIGHT_M: f32 = 30_000.0;
/// A lower bound on the standard deviation, so that flat terrain does not divide by zero.
const MIN_DEVIATION: f64 = 1e-300;
const HINT: &str = "give its size and encoding (--raw-size and --encoding)";

/// One way in which a file might store a sample.
#[derive(Clone, Copy)]
struct SampleType {
    encoding: Encoding,
    bytes: usize,
    /// The value of white, or `None` for metres.
    full_scale: Option<f32>,
}

/// In order of preference, which breaks ties in smoothness.
const SAMPLE_TYPES: [SampleType; 4] = [
    SampleType {
        encoding: Encoding::U16Le,
        bytes: 2,
        full_scale: Some(FULL_SCALE_16_BIT),
    },
    SampleType {
        encoding: Encoding::U16Be,
        bytes: 2,
        full_scale: Some(FULL_SCALE_16_BIT),
    },
    SampleType {
        encoding: Encoding::F32Le,
        bytes: 4,
        full_scale: None,
    },
    SampleType {
        encoding: Encoding::U8,
        bytes: 1,
        full_scale: Some(FULL_SCALE_8_BIT),
    },
];

/// The file as read with one sample type.
struct Candidate {
    heights: Heights,
    encoding: Encoding,
    roughness: f64,
}

/// Returns whether a file name has a RAW extension.
pub fn is_named_raw(name: &str) -> bool {
    EXTENSIONS.contains(&InputFile::new(name, &[]).extension.as_str())
}

/// Recognises a RAW file by the user's options or else its extension, since it has no signature.
pub fn recognises(file: &InputFile<'_>) -> bool {
    match file.options.encoding {
        Some(encoding) => encoding.is_raw(),
        None => {
            file.options.raw_size.is_some() || (is_named_raw(file.name) && !file.is_png_or_jpeg())
        }
    }
}

pub fn read(file: &InputFile<'_>) -> ReadResult<Heights> {
    let options = file.options;
    if let Some([width, depth]) = options.raw_size {
        check_size(width, depth)?;
    }

    let smoothest = SAMPLE_TYPES
        .into_iter()
        .filter(|&sample_type| is_allowed(file, sample_type))
        .filter_map(|sample_type| read_as(file, sample_type))
        .min_by(|a, b| a.roughness.total_cmp(&b.roughness));
    let Some(Candidate {
        mut heights,
        encoding,
        roughness,
    }) = smoothest
    else {
        return Err(wrong_length(file));
    };
    if options.encoding.is_none() && roughness > MAX_ROUGHNESS {
        return Err(format!("looks like noise in every encoding tried; {HINT}"));
    }

    if options.encoding.is_none() || options.raw_size.is_none() {
        let width = heights.samples.width();
        let depth = heights.samples.depth();
        heights.notes.push(format!(
            "read as {width} × {depth} samples of {}",
            encoding.name()
        ));
    }
    Ok(heights)
}

/// Returns whether a sample type agrees with the given encoding, or else with the extension.
fn is_allowed(file: &InputFile<'_>, sample_type: SampleType) -> bool {
    if let Some(encoding) = file.options.encoding {
        return encoding == sample_type.encoding;
    }
    match file.extension.as_str() {
        "r16" => sample_type.bytes == 2,
        "r32" => sample_type.bytes == 4,
        _ => true,
    }
}

/// Decodes the file with one sample type, or returns `None` if its length does not fit. The grid is
/// assumed to be square unless its size was given.
fn read_as(file: &InputFile<'_>, sample_type: SampleType) -> Option<Candidate> {
    let SampleType {
        encoding,
        bytes: sample_bytes,
        full_scale,
    } = sample_type;
    let square_side = (file.bytes.len() / sample_bytes).isqrt();
    let [width, depth] = file.options.raw_size.unwrap_or([square_side; 2]);
    if check_size(width, depth).is_err() || width * depth * sample_bytes != file.bytes.len() {
        return None;
    }

    let cells = file
        .bytes
        .chunks(sample_bytes)
        .map(|bytes| decode_sample(encoding, bytes))
        .collect();
    let samples = Grid::from_cells(width, depth, cells)?;
    let options = ReadOptions {
        encoding: Some(encoding),
        raw_size: Some([width, depth]),
        ..file.options
    };
    Some(Candidate {
        roughness: roughness(&samples),
        encoding,
        heights: Heights::new(samples, options, full_scale),
    })
}

/// Decodes one sample. An implausible float gives NaN, which marks a missing height.
fn decode_sample(encoding: Encoding, bytes: &[u8]) -> f32 {
    match (encoding, bytes) {
        (Encoding::U16Le, &[a, b]) => u16::from_le_bytes([a, b]).into(),
        (Encoding::U16Be, &[a, b]) => u16::from_be_bytes([a, b]).into(),
        (Encoding::F32Le, &[a, b, c, d]) => {
            let height_m = f32::from_le_bytes([a, b, c, d]);
            if (MIN_HEIGHT_M..MAX_FLOAT_HEIGHT_M).contains(&height_m) {
                height_m
            } else {
                f32::NAN
            }
        }
        _ => bytes[0].into(),
    }
}

/// Returns the mean difference between consecutive samples, divided by their standard deviation.
fn roughness(samples: &Grid<f32>) -> f64 {
    let heights = || {
        samples
            .cells()
            .iter()
            .filter(|height| !height.is_nan())
            .map(|&height| f64::from(height))
    };
    let count = heights().count() as f64;
    let is_mostly_voids = count < samples.cells().len() as f64 / 2.0;
    if is_mostly_voids {
        return f64::MAX;
    }

    let mean = heights().sum::<f64>() / count;
    let variance = heights().map(|height| (height - mean).powi(2)).sum::<f64>() / count;
    let steps = heights().zip(heights().skip(1)).map(|(a, b)| (a - b).abs());
    let mean_step = steps.sum::<f64>() / count;
    mean_step / variance.sqrt().max(MIN_DEVIATION)
}

fn wrong_length(file: &InputFile<'_>) -> String {
    let length = file.bytes.len();
    match file.options.raw_size {
        Some([width, depth]) => {
            format!("has {length} bytes, which is not {width} × {depth} samples; {HINT}")
        }
        None => format!("has {length} bytes, which is not a square of samples; {HINT}"),
    }
}
