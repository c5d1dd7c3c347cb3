//! Finds the colours that a map was painted with: those that fill a flat area, as opposed to the
//! blends along soft edges.

use std::cmp::Reverse;
use std::collections::HashMap;
use worldloom_runtime::geometry::{Colour, Grid};

/// How far a pixel of a flat area may be from its true colour in a lossy file.
const LOSSY_NOISE: i32 = 6;
/// The minimum RGB distance at which two colours of a lossy file count as different.
const MIN_LOSSY_CONTRAST: i32 = 30;
/// The side of a JPEG's colour blocks. Ringing can look flat over any smaller square.
const JPEG_BLOCK_PX: usize = 16;
/// In a small JPEG, the flat square shrinks until this many fit along the shorter side.
const MIN_SQUARES_PER_SIDE: usize = 12;
/// In a JPEG, the square's stride is its side divided by this.
const STRIDES_PER_SQUARE: usize = 4;

/// A picture's colours, with `None` where it is transparent.
pub type OpaquePixels = Grid<Option<Colour>>;

/// Whether a file keeps its colours exactly.
#[derive(Clone, Copy)]
pub enum Compression {
    Lossless,
    Lossy,
}

impl Compression {
    /// Returns how far, in RGB distance, a pixel of a flat area may be from its true colour.
    pub(super) fn noise(self) -> i32 {
        match self {
            Self::Lossless => 0,
            Self::Lossy => LOSSY_NOISE,
        }
    }
}

/// Returns the squared Euclidean distance between two colours, in RGB bytes.
pub fn squared_contrast(a: Colour, b: Colour) -> i32 {
    a.0.into_iter()
        .zip(b.0)
        .map(|(a, b)| (i32::from(a) - i32::from(b)).pow(2))
        .sum()
}

/// Returns a picture's palette, commonest first: the colours that fill a 2 × 2 square, or for a
/// lossy file one colour per cluster of flat colours. If no area is flat, returns every colour.
pub fn find(pixels: &OpaquePixels, compression: Compression) -> Vec<Colour> {
    let palette = match compression {
        Compression::Lossless => FlatSquare::exact(2).colours(pixels),
        Compression::Lossy => cluster_flat_colours(pixels),
    };
    if palette.is_empty() {
        FlatSquare::exact(1).colours(pixels)
    } else {
        palette
    }
}

/// Clusters the flat colours greedily, commonest first, dropping any that is close to an earlier
/// one.
fn cluster_flat_colours(pixels: &OpaquePixels) -> Vec<Colour> {
    let side_px = JPEG_BLOCK_PX
        .min(pixels.size().min_element() / MIN_SQUARES_PER_SIDE)
        .max(2);
    let square = FlatSquare {
        side_px,
        stride_px: side_px.div_ceil(STRIDES_PER_SQUARE),
        tolerance: 2 * LOSSY_NOISE,
    };

    let mut palette = Vec::new();
    for colour in square.colours(pixels) {
        let is_new = palette
            .iter()
            .all(|&kept| squared_contrast(kept, colour) > MIN_LOSSY_CONTRAST.pow(2));
        if is_new {
            palette.push(colour);
        }
    }
    palette
}

/// A square that is slid over a picture, in search of areas of one flat colour.
struct FlatSquare {
    side_px: usize,
    /// How far the square moves at each step.
    stride_px: usize,
    /// The largest RGB distance from the centre pixel that still counts as flat.
    tolerance: i32,
}

impl FlatSquare {
    fn exact(side_px: usize) -> Self {
        Self {
            side_px,
            stride_px: 1,
            tolerance: 0,
        }
    }

    /// Returns the colours that fill the square somewhere, commonest first.
    fn colours(&self, pixels: &OpaquePixels) -> Vec<Colour> {
        let starts =
            |length: usize| (0..(length + 1).saturating_sub(self.side_px)).step_by(self.stride_px);

        let mut counts = HashMap::<[u8; 3], usize>::new();
        for z in starts(pixels.depth()) {
            let row: Vec<Colour> = starts(pixels.width())
                .filter_map(|x| self.colour_at(pixels, x, z))
                .collect();
            // Counting a run at a time saves hashing every pixel.
            for run in row.chunk_by(|a, b| a == b) {
                *counts.entry(run[0].0).or_default() += run.len();
            }
        }

        let mut counts = Vec::from_iter(counts);
        counts.sort_unstable_by_key(|&(rgb, count)| (Reverse(count), rgb));
        counts.into_iter().map(|(rgb, _)| Colour(rgb)).collect()
    }

    /// Returns the colour of the square whose top left corner is at `x`, `z`, if it is flat.
    fn colour_at(&self, pixels: &OpaquePixels, x: usize, z: usize) -> Option<Colour> {
        let side = self.side_px;
        let middle = pixels[(x + side / 2, z + side / 2)]?;
        for row in z..z + side {
            for column in x..x + side {
                if squared_contrast(middle, pixels[(column, row)]?) > self.tolerance.pow(2) {
                    return None;
                }
            }
        }
        Some(middle)
    }
}
