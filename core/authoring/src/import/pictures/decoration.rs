//! Tells a map's decoration from its areas. Lettering, border lines and the shading along borders
//! are flat colours too, but they are thin for their size.

use super::palette::{OpaquePixels, squared_contrast};
use glam::Vec3;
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

/// Shading is within this RGB distance of some area's colour.
const MAX_SHADING_CONTRAST: i32 = 90;
/// A fleck of noise is within this RGB distance of its area's colour, and fits a JPEG's block.
const MAX_NOISE_CONTRAST: i32 = 30;
const MAX_NOISE_WIDTH_PX: usize = 16;
/// A fleck on the edge of a letter is this thin, and this close to a blend of its area and the ink.
const MAX_TINT_WIDTH_PX: usize = 2;
const MAX_TINT_ERROR: f32 = 12.0;
/// An area has this many times the pixels of its flecks of one colour.
const MIN_AREA_PER_FLECK: usize = 20;

/// How much of a picture has none of its flat colours.
#[derive(Clone, Copy, PartialEq)]
pub enum Softness {
    /// Nothing: every colour was painted on purpose.
    Crisp,
    SoftEdged,
    /// Much of it is gradients.
    Shaded,
}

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

impl Shape {
    fn is_stroke(self) -> bool {
        self.area_px > MIN_STROKE_ELONGATION * self.thickness_px.pow(2)
    }
}

/// Removes the colours of lettering, lines and shading from a palette, and returns how many.
pub fn remove_from(palette: &mut Vec<Colour>, pixels: &OpaquePixels, softness: Softness) -> usize {
    let shorter_side = pixels.size().min_element();
    let max_ink_width_px = (shorter_side / INK_WIDTH_DIVISOR).max(MIN_INK_WIDTH_PX);

    let measured = Vec::from_iter(palette.iter().copied().zip(measure(palette, pixels)));
    let mut wide = measured.clone();
    wide.retain(|(_, shape)| {
        shape.thickness_px > MIN_INK_WIDTH_PX
            && (!shape.is_stroke() || shape.thickness_px > max_ink_width_px)
    });

    let mut areas = Vec::new();
    for &(colour, shape) in &measured {
        let is_near =
            |other: Colour, contrast: i32| squared_contrast(colour, other) <= contrast.pow(2);
        let is_speck = shape.thickness_px <= MIN_INK_WIDTH_PX;
        let is_ink = shape.is_stroke()
            && shape.thickness_px <= max_ink_width_px
            && has_colour_of_ink(colour);
        // A gradient has small flat patches, as well as bands.
        let is_shading = softness == Softness::Shaded
            && (is_speck
                || (shape.is_stroke()
                    && wide
                        .iter()
                        .any(|&(area, _)| is_near(area, MAX_SHADING_CONTRAST))))
            && shape.thickness_px <= shorter_side / SHADING_WIDTH_DIVISOR
            && shape.fading_outline_px as f32 > MIN_FADING_FRACTION * shape.outline_px as f32;
        // Resampling, a palette or an earlier life as a JPEG leaves flecks of nearly an area's colour.
        let is_fleck = softness != Softness::Crisp
            && wide.iter().any(|&(area, area_shape)| {
                let is_slight =
                    is_near(area, MAX_NOISE_CONTRAST) && shape.thickness_px <= MAX_NOISE_WIDTH_PX;
                let is_tint =
                    shape.thickness_px <= MAX_TINT_WIDTH_PX && is_blend_with_ink(colour, area);
                (is_slight || is_tint) && area_shape.area_px > MIN_AREA_PER_FLECK * shape.area_px
            });
        if !is_ink && !is_shading && !is_fleck {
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

/// Returns whether a colour lies between an area's colour and black or white.
fn is_blend_with_ink(colour: Colour, area: Colour) -> bool {
    let [colour, area] = [colour, area].map(|colour| colour.unit() * 255.0);
    [Vec3::ZERO, Vec3::splat(255.0)].into_iter().any(|ink| {
        let share = (colour - area).dot(ink - area) / area.distance_squared(ink);
        colour.distance(area.lerp(ink, share.clamp(0.0, 1.0))) <= MAX_TINT_ERROR
    })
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
