//! Paints the textures that say what the ground is made of: its colour, and each layer's weight.

use glam::Vec4;
use rayon::prelude::*;
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Colour, Grid};

const LAYERS_PER_TEXTURE: usize = 4;
/// Colours that are finer than the weights are painted this many rows at a time, to save memory.
const ROWS_AT_ONCE: usize = 256;
/// The weights are no finer than this, even under a larger imported picture.
const MAX_WEIGHTS_SIDE_PX: usize = 2048;
/// The side of the map of a layer's tint.
const TINTS_SIDE_PX: usize = 64;
/// A texel counts towards a layer's tint by this power of the layer's weight.
const TINT_PURITY: i32 = 6;
/// The layer's tint over the whole world counts as this many pure texels.
const WORLD_TINT_TEXELS: f32 = 0.2;

pub struct GroundLayers {
    /// In sRGB.
    pub colours: Grid<[u8; 3]>,
    /// Each holds the weights of [`LAYERS_PER_TEXTURE`] layers.
    pub weights: Vec<Grid<[u8; 4]>>,
    /// For each layer, the colour that it has where it lies alone. With these the shader turns a
    /// blurred edge between two layers into a sharp one.
    pub tints: Vec<Grid<[u8; 4]>>,
}

impl GroundLayers {
    pub fn paint(world: &World) -> Self {
        let finest_px = world.ground_map_side_px();
        let side_px = finest_px.min(MAX_WEIGHTS_SIDE_PX);
        let maps = world.ground_maps(side_px, 0..side_px, 0..side_px);
        let mut colours = square(side_px, &maps.colours);
        let weights = Vec::from_iter(maps.weights.iter().map(|pixels| square(side_px, pixels)));

        let materials = world.ground_materials().par_iter().enumerate();
        let tints = materials.map(|(layer, material)| {
            let weights = &weights[layer / LAYERS_PER_TEXTURE];
            let channel = layer % LAYERS_PER_TEXTURE;
            tints_of(&colours, weights, channel, Colour(material.srgb()))
        });
        let tints = tints.collect();
        if finest_px > side_px {
            colours = fine_colours(world, finest_px);
        }
        Self {
            colours,
            weights,
            tints,
        }
    }
}

fn square<T: Copy>(side_px: usize, pixels: &[T]) -> Grid<T> {
    Grid::from_fn(side_px, side_px, |x, z| pixels[z * side_px + x])
}

fn fine_colours(world: &World, side_px: usize) -> Grid<[u8; 3]> {
    let mut colours = Grid::filled(side_px, side_px, [0; 3]);
    let strips = colours.cells_mut().chunks_mut(ROWS_AT_ONCE * side_px);
    for (strip, first) in strips.zip((0..).step_by(ROWS_AT_ONCE)) {
        let rows = first..first + strip.len() / side_px;
        strip.copy_from_slice(&world.ground_maps(side_px, 0..side_px, rows).colours);
    }
    colours
}

fn tints_of(
    colours: &Grid<[u8; 3]>,
    weights: &Grid<[u8; 4]>,
    channel: usize,
    own_colour: Colour,
) -> Grid<[u8; 4]> {
    // W is the sum of the weights.
    let mut sums = Grid::filled(TINTS_SIDE_PX, TINTS_SIDE_PX, Vec4::ZERO);
    let side_px = colours.width();
    for (index, (&colour, four)) in colours.cells().iter().zip(weights.cells()).enumerate() {
        if four[channel] > 0 {
            let weight = (f32::from(four[channel]) / 255.0).powi(TINT_PURITY);
            let [x, z] = [index % side_px, index / side_px].map(|at| at * TINTS_SIDE_PX / side_px);
            sums[(x, z)] += Colour(colour).unit().extend(1.0) * weight;
        }
    }

    let mut total: Vec4 = sums.cells().iter().sum();
    if total.w == 0.0 {
        // The layer lies nowhere yet, but a stroke may paint it before the world is made again.
        total = own_colour.unit().extend(1.0);
    }
    let over_world = total / total.w * WORLD_TINT_TEXELS;
    sums.map(|sum| {
        let [red, green, blue] =
            Colour::from_unit((sum + over_world).truncate() / (sum.w + WORLD_TINT_TEXELS)).0;
        [red, green, blue, u8::MAX]
    })
}
