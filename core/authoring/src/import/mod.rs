//! Reads height maps as they are stored, before any scaling, and says what it had to assume.

mod classes;
mod colours;
mod degrees;
mod esri;
mod geotiff;
mod gltf_model;
mod model;
mod obj_model;
mod open_exr;
mod picture;
mod raw;
mod srtm;
#[cfg(test)]
mod tests;
mod voids;

pub use classes::{Classes, read_classes, squared_contrast};
pub use colours::{PICTURE_EXTENSIONS, PICTURE_FORMATS, read_colours};
pub use model::{MESH_EXTENSIONS, Model, Neighbours, Skin, is_mesh, read_model};
pub use voids::Summary;

use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Grid;

/// The error is what is wrong with the file, without its name.
type Read<T> = std::result::Result<T, String>;

const MAX_SIDE: usize = 16_385;
/// Deeper than any sea. Tools mark voids with values such as -32768, and do not always say so.
const LOWEST_HEIGHT_M: f32 = -12_000.0;
const HIGHEST_VALUE: f32 = 1e9;
pub const FEW_LEVELS_NOTE: &str =
    "it has only 256 levels, so gentle slopes may show steps; 16 bits would not";
pub const FORMATS: &str = "PNG, TIFF, EXR, JPEG, BMP, TGA, RAW, SRTM .hgt or ESRI .asc";
pub const EXTENSIONS: [&str; 13] = [
    "png", "tif", "tiff", "exr", "hgt", "asc", "jpg", "jpeg", "bmp", "tga", "raw", "r16", "r32",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Grey,
    TerrainRgb,
    Terrarium,
    U8,
    U16Le,
    U16Be,
    F32Le,
}

impl Encoding {
    pub const NAMES: &[(&str, Self)] = &[
        ("grey", Self::Grey),
        ("terrain-rgb", Self::TerrainRgb),
        ("terrarium", Self::Terrarium),
        ("u8", Self::U8),
        ("u16le", Self::U16Le),
        ("u16be", Self::U16Be),
        ("f32le", Self::F32Le),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    fn is_raw(self) -> bool {
        !matches!(self, Self::Grey | Self::TerrainRgb | Self::Terrarium)
    }
}

/// What is not given is detected.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct ReadOptions {
    pub encoding: Option<Encoding>,
    pub raw_size: Option<[usize; 2]>,
    /// X, Y, width, height, in samples.
    pub crop: Option<[usize; 4]>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Heights {
    pub samples: Grid<f32>,
    /// With everything that was detected filled in, so that they read the file the same way again.
    pub options: ReadOptions,
    /// The largest value that the format can hold, or `None` if the samples are metres.
    pub full_scale: Option<f32>,
    pub notes: Vec<String>,
    /// East and south, if the file states it.
    pub cell_m: Option<glam::Vec2>,
    /// Before the voids were filled.
    pub stored: Summary,
}

impl Heights {
    fn new(samples: Grid<f32>, options: ReadOptions, full_scale: Option<f32>) -> Self {
        Self {
            samples,
            options,
            full_scale,
            notes: Vec::new(),
            cell_m: None,
            stored: Summary::default(),
        }
    }

    /// From a format that holds one number for each sample, and says so itself.
    fn in_metres(width: usize, depth: usize, mut cells: Vec<f32>, void: Option<f32>) -> Read<Self> {
        let is_void = |height: f32| {
            Some(height) == void || !(LOWEST_HEIGHT_M..HIGHEST_VALUE).contains(&height)
        };
        cells
            .iter_mut()
            .filter(|height| is_void(**height))
            .for_each(|height| *height = f32::NAN);
        let samples =
            Grid::from_cells(width, depth, cells).ok_or("has fewer samples than its size needs")?;
        Ok(Self::new(
            samples,
            ReadOptions {
                encoding: Some(Encoding::Grey),
                ..ReadOptions::default()
            },
            None,
        ))
    }

    /// The heights of its lowest and highest sample, given those of black and white. A file in metres has no black or
    /// white, so there the two are the same.
    pub fn extremes_m(&self, [black_m, white_m]: [f32; 2]) -> [f32; 2] {
        let grey = |full: f32| {
            [self.stored.min, self.stored.max]
                .map(|value| black_m + (white_m - black_m) * value / full)
        };
        self.full_scale.map_or([black_m, white_m], grey)
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is cut short or damaged ({cause})")
}

fn extension(file: &str) -> String {
    file.rsplit_once('.')
        .map_or(String::new(), |(_, extension)| extension.to_lowercase())
}

pub fn is_named_raw(file: &str) -> bool {
    ["raw", "r16", "r32"].contains(&extension(file).as_str())
}

pub fn read_heights(file: &str, bytes: &[u8], options: ReadOptions) -> Result<Heights> {
    let (extension, looks_raw) = (
        extension(file),
        !picture::is_picture(bytes) && is_named_raw(file),
    );
    let read = match bytes {
        [] => Err("is empty".to_owned()),
        _ if options
            .encoding
            .map_or(looks_raw || options.raw_size.is_some(), Encoding::is_raw) =>
        {
            raw::read(bytes, &extension, options)
        }
        _ if geotiff::is_tiff(bytes) => geotiff::read(bytes, options),
        _ if bytes.starts_with(&open_exr::SIGNATURE) => open_exr::read(bytes),
        _ if esri::is_grid(bytes) => esri::read(bytes),
        _ if extension == "hgt" && !picture::is_picture(bytes) => srtm::read(file, bytes),
        _ => picture::read(bytes, &extension, options),
    };
    read.and_then(|heights| crop(heights, options.crop))
        .and_then(finish)
        .map_err(|cause| Error::invalid(file, cause))
}

fn check_size(width: usize, depth: usize) -> Read<()> {
    match (width.min(depth), width.max(depth)) {
        (2.., ..=MAX_SIDE) => check_room(width, depth, 9),
        _ => Err(format!(
            "is {width} × {depth} samples; a height map has from 2 to {MAX_SIDE} a side"
        )),
    }
}

/// Asking beforehand gives a message, where a decoder that runs out of memory would end the program.
fn check_room(width: usize, depth: usize, bytes_each: usize) -> Read<()> {
    let bytes = width * depth * bytes_each;
    let room = std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes);
    room.map_err(|_| {
        format!(
            "is {width} × {depth}, and needs {} MB of memory, which are not to be had",
            bytes >> 20
        )
    })
}

fn crop(mut heights: Heights, part: Option<[usize; 4]>) -> Read<Heights> {
    heights.options.crop = part;
    let Some([x, z, width, depth]) = part else {
        return Ok(heights);
    };
    let whole = &heights.samples;
    if width.min(depth) < 2
        || x.saturating_add(width) > whole.width()
        || z.saturating_add(depth) > whole.depth()
    {
        let size = format!("{} × {}", whole.width(), whole.depth());
        return Err(format!(
            "the crop {x},{z},{width},{depth} must be at least 2 × 2 and inside its {size} samples"
        ));
    }
    heights.samples = Grid::from_fn(width, depth, |column, row| whole[(x + column, z + row)]);
    Ok(heights)
}

fn finish(mut heights: Heights) -> Read<Heights> {
    heights.stored = Summary::of(&heights.samples);
    heights.cell_m = heights
        .cell_m
        .filter(|cell_m| cell_m.is_finite() && cell_m.min_element() > 0.0);
    match heights.stored.voids {
        0 => {}
        all if all == heights.samples.cells().len() => return Err("holds no heights".into()),
        count => {
            voids::fill(&mut heights.samples);
            heights.notes.push(format!(
                "{count} samples held no height, and were filled from those around them"
            ));
        }
    }
    Ok(heights)
}
