//! Heights with no header. Of the readings that fit the file's length, the smoothest is taken.

use super::{Encoding, Heights, ReadOptions, check_size};
use worldloom_runtime::geometry::Grid;

/// With the bytes in a sample, and the largest value.
type Layout = (Encoding, usize, Option<f32>);

const LAYOUTS: [Layout; 4] = [
    (Encoding::U16Le, 2, Some(65_535.0)),
    (Encoding::U16Be, 2, Some(65_535.0)),
    (Encoding::F32Le, 4, None),
    (Encoding::U8, 1, Some(255.0)),
];

/// Noise scores about 1.1.
const ROUGHEST_LAND: f64 = 0.6;

fn sample(encoding: Encoding, bytes: &[u8]) -> f32 {
    match (encoding, bytes) {
        (Encoding::U16Le, &[low, high]) | (Encoding::U16Be, &[high, low]) => {
            u16::from_le_bytes([low, high]).into()
        }
        (Encoding::F32Le, &[a, b, c, d]) => Some(f32::from_le_bytes([a, b, c, d]))
            .filter(|height| (super::LOWEST_HEIGHT_M..30_000.0).contains(height))
            .unwrap_or(f32::NAN),
        _ => bytes[0].into(),
    }
}

/// The mean step between neighbours, over the standard deviation.
fn roughness(samples: &Grid<f32>) -> f64 {
    let known = || {
        samples
            .cells()
            .iter()
            .filter(|height| !height.is_nan())
            .map(|&height| f64::from(height))
    };
    let count = known().count() as f64;
    if count < samples.cells().len() as f64 / 2.0 {
        return f64::MAX;
    }
    let mean = known().sum::<f64>() / count;
    let deviation = (known().map(|height| (height - mean).powi(2)).sum::<f64>() / count).sqrt();
    known()
        .zip(known().skip(1))
        .map(|(a, b)| (a - b).abs())
        .sum::<f64>()
        / count
        / deviation.max(1e-300)
}

pub(super) fn read(bytes: &[u8], extension: &str, options: ReadOptions) -> Result<Heights, String> {
    options
        .raw_size
        .map_or(Ok(()), |[width, depth]| check_size(width, depth))?;
    let allowed = |&(encoding, size, _): &Layout| match (options.encoding, extension) {
        (Some(given), _) => given == encoding,
        (None, "r16") => size == 2,
        (None, "r32") => size == 4,
        _ => true,
    };
    let reading = |(encoding, size, full_scale): Layout| {
        let [width, depth] = options
            .raw_size
            .unwrap_or([(bytes.len() / size).isqrt(); 2]);
        check_size(width, depth)
            .ok()
            .filter(|()| width * depth * size == bytes.len())?;
        let samples = Grid::from_cells(
            width,
            depth,
            bytes
                .chunks(size)
                .map(|bytes| sample(encoding, bytes))
                .collect(),
        )?;
        let options = ReadOptions {
            encoding: Some(encoding),
            raw_size: Some([width, depth]),
            ..options
        };
        Some((
            roughness(&samples),
            Heights::new(samples, options, full_scale),
        ))
    };
    let smoothest = LAYOUTS
        .into_iter()
        .filter(allowed)
        .filter_map(reading)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let mend = "give its size and encoding (--raw-size and --encoding)";
    let (roughness, mut heights) = smoothest.ok_or_else(|| match options.raw_size {
        Some([width, depth]) => format!(
            "has {} bytes, which is not {width} × {depth} samples; {mend}",
            bytes.len()
        ),
        None => format!(
            "has {} bytes, which is no square of samples; {mend}",
            bytes.len()
        ),
    })?;
    if options.encoding.is_none() && roughness > ROUGHEST_LAND {
        return Err(format!("looks like noise however it is read; {mend}"));
    }
    if options.encoding.is_none() || options.raw_size.is_none() {
        let (samples, encoding) = (
            &heights.samples,
            heights.options.encoding.map_or("", Encoding::name),
        );
        heights.notes.push(format!(
            "read as {} × {} samples of {encoding}",
            samples.width(),
            samples.depth()
        ));
    }
    Ok(heights)
}
