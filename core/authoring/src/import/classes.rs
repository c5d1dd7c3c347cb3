//! Reads a painted map as a few flat colours, however soft its edges are.

use super::read_colours;
use std::collections::HashMap;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Colour, Grid, Region};

/// More than this is a photograph or a gradient.
const MOST_CLASSES: usize = 2000;
/// In a lossy file: how far the pixels of flat paint differ, and how far apart two paints must be.
const NOISE: i32 = 6;
const LEAST_CONTRAST: i32 = 30;
/// The side of a JPEG's colour blocks. Ringing can look flat over any smaller square.
const LOSSY_BLOCK: usize = 16;
/// How far from a soft pixel its paints are looked for.
const SOFTEST_EDGE: isize = 4;

pub struct Classes {
    /// Each colour and its pixels, the commonest first.
    pub colours: Vec<(Colour, usize)>,
    /// An index into `colours` for each pixel, or `None` where it is transparent.
    pub pixels: Grid<Option<u16>>,
    /// The pixels that had another colour than their class.
    pub snapped: usize,
}

fn opaque([r, g, b, alpha]: [u8; 4]) -> Option<Colour> {
    (alpha >= 128).then_some(Colour([r, g, b]))
}

pub fn squared_contrast(a: Colour, b: Colour) -> i32 {
    a.0.into_iter()
        .zip(b.0)
        .map(|(a, b)| (i32::from(a) - i32::from(b)).pow(2))
        .sum()
}

/// A colour that fills a 2 × 2 block is a class. In a JPEG, so is each cluster of the colours of flat areas.
pub fn read_classes(file: &str, bytes: &[u8]) -> Result<Classes> {
    let picture = read_colours(file, bytes, u32::MAX)?.map(opaque);
    let is_lossy =
        image::guess_format(bytes).is_ok_and(|format| format == image::ImageFormat::Jpeg);
    let mut palette = if is_lossy {
        clusters(&picture)
    } else {
        flat_colours(&picture, 2, 1, 0)
    };
    if palette.is_empty() {
        palette = flat_colours(&picture, 1, 1, 0);
    }
    if palette.len() > MOST_CLASSES {
        let cause = format!(
            "has {} colours; a painted map has at most {MOST_CLASSES}, in flat areas",
            palette.len()
        );
        return Err(Error::invalid(file, cause));
    }
    Ok(snap(&picture, &palette, if is_lossy { NOISE } else { 0 }))
}

/// The colours that fill a square, to within some noise, the commonest first. Squares are tried `stride` apart.
fn flat_colours(
    picture: &Grid<Option<Colour>>,
    side: usize,
    stride: usize,
    noise: i32,
) -> Vec<Colour> {
    let mut counts = HashMap::<[u8; 3], usize>::new();
    for z in (0..(picture.depth() + 1).saturating_sub(side)).step_by(stride) {
        let fills = |&x: &usize| {
            let colour = picture[(x + side / 2, z + side / 2)]?;
            let is_alike = |at| {
                picture[(x + at % side, z + at / side)]
                    .is_some_and(|other| squared_contrast(colour, other) <= noise * noise)
            };
            (0..side * side).all(is_alike).then_some(colour)
        };
        let row: Vec<Colour> = (0..(picture.width() + 1).saturating_sub(side))
            .step_by(stride)
            .filter_map(|x| fills(&x))
            .collect();
        row.chunk_by(|a, b| a == b)
            .for_each(|run| *counts.entry(run[0].0).or_default() += run.len());
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_unstable_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));
    counts
        .into_iter()
        .map(|(colour, _)| Colour(colour))
        .collect()
}

fn clusters(picture: &Grid<Option<Colour>>) -> Vec<Colour> {
    let side = LOSSY_BLOCK.min(picture.size().min_element() / 12).max(2);
    let mut leaders: Vec<Colour> = Vec::new();
    for colour in flat_colours(picture, side, side.div_ceil(4), 2 * NOISE) {
        if leaders
            .iter()
            .all(|&leader| squared_contrast(leader, colour) > LEAST_CONTRAST * LEAST_CONTRAST)
        {
            leaders.push(colour);
        }
    }
    leaders
}

/// A soft pixel takes the closest of the paints around it, so that red beside blue never gives a far-off purple.
fn snap(picture: &Grid<Option<Colour>>, palette: &[Colour], noise: i32) -> Classes {
    let closest = |colour, among: &mut dyn Iterator<Item = u16>| {
        among.min_by_key(|&class| squared_contrast(colour, palette[usize::from(class)]))
    };
    let (mut known, mut last) = (HashMap::new(), None);
    let mut anywhere = |colour: Colour| {
        if last.is_none_or(|(before, _)| before != colour) {
            last = Some((
                colour,
                *known
                    .entry(colour.0)
                    .or_insert_with(|| closest(colour, &mut (0..palette.len() as u16))),
            ));
        }
        last?.1
    };
    let certain = picture.map(|pixel| {
        anywhere(pixel?).filter(|&class| {
            pixel.is_some_and(|colour| {
                squared_contrast(colour, palette[usize::from(class)]) <= noise * noise
            })
        })
    });
    let (mut pixels, mut counts, mut snapped) = (certain.clone(), vec![0; palette.len()], 0);
    for (x, z) in Region::whole(picture.size()).samples() {
        let Some(colour) = picture[(x, z)] else {
            continue;
        };
        let around = (1..=SOFTEST_EDGE).flat_map(|step| {
            (0..9).map(move |way| ((way % 3 - 1) * step * step, (way / 3 - 1) * step * step))
        });
        let mut near = around
            .filter_map(|(east, south)| certain.clamped(x as isize + east, z as isize + south));
        pixels[(x, z)] = certain[(x, z)]
            .or_else(|| closest(colour, &mut near))
            .or_else(|| anywhere(colour));
        if let Some(class) = pixels[(x, z)].map(usize::from) {
            counts[class] += 1;
            snapped += usize::from(palette[class] != colour);
        }
    }
    Classes {
        colours: palette.iter().copied().zip(counts).collect(),
        pixels,
        snapped,
    }
}
