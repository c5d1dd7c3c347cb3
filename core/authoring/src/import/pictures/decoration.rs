//! Tells a map's decoration from its areas. Lettering, border lines and the shading along borders
//! are flat colours too, but they are thin for their size.

use super::palette::{OpaquePixels, squared_contrast};
use std::collections::HashMap;
use worldloom_runtime::geometry::{Colour, Grid, Region};

/// A stroke covers more than this many times the largest square that fits in it. An area covers
/// about five.
const MIN_STROKE_ELONGATION: usize = 12;
/// The widest shading and the widest ink are the picture's shorter side divided by these.
const SHADING_WIDTH_DIVISOR: usize = 12;
const INK_WIDTH_DIVISOR: usize = 60;
/// However small the picture, a stroke this wide may be ink.
const MIN_INK_WIDTH_PX: usize = 3;
/// Neighbouring pixels of a gradient are within this RGB distance.
const MAX_GRADIENT_STEP: i32 = 12;
/// A colour is shading only if more than this fraction of its outline fades into its neighbours.
const MIN_FADING_FRACTION: f32 = 0.3;
/// Ink is dark, with no channel above this, or else has channels this close together.
const MAX_DARK_CHANNEL: u8 = 110;
const MAX_GREY_SPREAD: u8 = 24;

/// The shape of all the pixels of one colour.
#[derive(Clone, Copy, Default)]
struct Shape {
    area_px: usize,
    /// The side of the largest square that fits in it.
    thickness_px: usize,
    outline_px: usize,
    /// The part of the outline across which the colour hardly changes.
    fading_outline_px: usize,
}

/// Removes the colours of lettering, lines and shading from a palette, and returns how many.
/// `is_shaded` says whether much of the picture is gradients.
pub fn remove_from(palette: &mut Vec<Colour>, pixels: &OpaquePixels, is_shaded: bool) -> usize {
    let shorter_side = pixels.size().min_element();
    let max_ink_width_px = (shorter_side / INK_WIDTH_DIVISOR).max(MIN_INK_WIDTH_PX);

    let mut areas = Vec::new();
    for (&colour, shape) in palette.iter().zip(measure(palette, pixels)) {
        let is_stroke = shape.area_px > MIN_STROKE_ELONGATION * shape.thickness_px.pow(2);
        let is_ink =
            is_stroke && shape.thickness_px <= max_ink_width_px && has_colour_of_ink(colour);
        // A gradient has small flat patches, as well as bands.
        let is_shading = is_shaded
            && (is_stroke || shape.thickness_px <= MIN_INK_WIDTH_PX)
            && shape.thickness_px <= shorter_side / SHADING_WIDTH_DIVISOR
            && shape.fading_outline_px as f32 > MIN_FADING_FRACTION * shape.outline_px as f32;
        if !is_ink && !is_shading {
            areas.push(colour);
        }
    }

    // Without any area, the strokes are all that was painted.
    if areas.is_empty() {
        return 0;
    }
    let removed = palette.len() - areas.len();
    *palette = areas;
    removed
}

fn has_colour_of_ink(Colour([red, green, blue]): Colour) -> bool {
    let brightest = red.max(green).max(blue);
    let darkest = red.min(green).min(blue);
    brightest <= MAX_DARK_CHANNEL || brightest - darkest <= MAX_GREY_SPREAD
}

/// Measures the shape of each colour of the palette.
fn measure(palette: &[Colour], pixels: &OpaquePixels) -> Vec<Shape> {
    let indices: HashMap<[u8; 3], usize> = palette.iter().map(|colour| colour.0).zip(0..).collect();
    let mut shapes = vec![Shape::default(); palette.len()];
    // The side of the largest flat square whose bottom right corner is each pixel.
    let mut squares = Grid::filled(pixels.width(), pixels.depth(), 1_u16);
    let mut index = None;

    for (x, z) in Region::whole(pixels.size()).samples() {
        let pixel = pixels[(x, z)];
        if x == 0 || pixels[(x - 1, z)] != pixel {
            index = pixel.and_then(|colour| indices.get(&colour.0));
        }
        let (Some(colour), Some(&index)) = (pixel, index) else {
            continue;
        };
        if x > 0 && z > 0 {
            let before = [(x - 1, z), (x, z - 1), (x - 1, z - 1)];
            if before.iter().all(|&other| pixels[other] == pixel) {
                squares[(x, z)] = 1 + squares[before[0]]
                    .min(squares[before[1]])
                    .min(squares[before[2]]);
            }
        }

        let shape = &mut shapes[index];
        shape.area_px += 1;
        shape.thickness_px = shape.thickness_px.max(squares[(x, z)].into());
        for [east, south] in [[-1, 0], [1, 0], [0, -1], [0, 1]] {
            if let Some(neighbour) = pixels.clamped(x as isize + east, z as isize + south)
                && neighbour != colour
            {
                shape.outline_px += 1;
                if squared_contrast(colour, neighbour) <= MAX_GRADIENT_STEP.pow(2) {
                    shape.fading_outline_px += 1;
                }
            }
        }
    }
    shapes
}
