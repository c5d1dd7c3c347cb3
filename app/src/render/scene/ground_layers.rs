//! Paints the textures that say what the ground is made of: its colour, and each layer's weight.

use glam::{USizeVec2, Vec2, Vec4};
use rayon::prelude::*;
use std::collections::BTreeSet;
use worldloom_runtime::geometry::{Colour, Grid, Region};
use worldloom_runtime::{GroundMaps, World};

const LAYERS_PER_TEXTURE: usize = 4;
/// The pictures are painted this many rows at a time, to save memory.
const ROWS_AT_ONCE: usize = 256;
/// The weights are no finer than this, even under a larger imported picture.
const MAX_WEIGHTS_SIDE_PX: usize = 2048;
/// The side of the map of a layer's tint.
const TINTS_SIDE_PX: usize = 64;
/// A texel counts towards a layer's tint by this power of the layer's weight.
const TINT_PURITY: i32 = 6;
/// The layer's tint over the whole world counts as this many pure texels.
const WORLD_TINT_TEXELS: f32 = 0.2;

#[derive(Clone, PartialEq)]
pub struct GroundLayers {
    /// In sRGB.
    pub colours: Grid<[u8; 3]>,
    /// Each holds the weights of [`LAYERS_PER_TEXTURE`] layers.
    pub weights: Vec<Grid<[u8; 4]>>,
    /// For each layer, the colour that it has where it lies alone. With these the shader turns a
    /// blurred edge between two layers into a sharp one.
    pub tints: Vec<Grid<[u8; 4]>>,
    /// The colours on the weights' grid, if [`Self::colours`] is finer.
    coarse_colours: Option<Grid<[u8; 3]>>,
    /// For each layer, the weighted sum of the colours under each pixel of its tint. W is the weight.
    tint_sums: Vec<Grid<Vec4>>,
}

impl GroundLayers {
    pub fn paint(world: &World) -> Self {
        let finest_px = world.ground_map_side_px();
        let side_px = finest_px.min(MAX_WEIGHTS_SIDE_PX);
        let layer_count = world.ground_materials().len();
        let picture_count = layer_count.div_ceil(LAYERS_PER_TEXTURE);
        let mut layers = Self {
            colours: Grid::filled(finest_px, finest_px, [0; 3]),
            weights: vec![Grid::filled(side_px, side_px, [0; 4]); picture_count],
            tints: Vec::new(),
            coarse_colours: (finest_px > side_px).then(|| Grid::filled(side_px, side_px, [0; 3])),
            tint_sums: vec![Grid::filled(TINTS_SIDE_PX, TINTS_SIDE_PX, Vec4::ZERO); layer_count],
        };
        layers.repaint(world, &[[[0.0; 2], world.size_m()]]);
        layers
    }

    /// Returns the layers of a world that differs from this one's only in some rectangles.
    pub fn repainted(&self, world: &World, changed_m: &[[[f32; 2]; 2]]) -> Self {
        if self.colours.width() != world.ground_map_side_px()
            || self.tints.len() != world.ground_materials().len()
        {
            return Self::paint(world);
        }
        let mut layers = self.clone();
        layers.repaint(world, changed_m);
        layers
    }

    fn repaint(&mut self, world: &World, changed_m: &[[[f32; 2]; 2]]) {
        let size_m = Vec2::from(world.size_m());
        let mut tint_pixels = BTreeSet::new();
        for corners_m in changed_m {
            let corners = corners_m.map(|at_m| Vec2::from(at_m) / size_m);
            if self.coarse_colours.is_some() {
                for (part, maps) in painted(world, corners, self.colours.width()) {
                    self.colours.paste(part, &maps.colours);
                }
            }

            let colours = self.coarse_colours.as_mut().unwrap_or(&mut self.colours);
            let side_px = colours.width();
            for (part, maps) in painted(world, corners, side_px) {
                colours.paste(part, &maps.colours);
                for (weights, pixels) in self.weights.iter_mut().zip(&maps.weights) {
                    weights.paste(part, pixels);
                }
                let first = part.first * TINTS_SIDE_PX / side_px;
                let end = (part.end - 1) * TINTS_SIDE_PX / side_px + 1;
                tint_pixels.extend(Region { first, end }.samples());
            }
        }

        self.colours.track();
        self.coarse_colours.iter_mut().for_each(Grid::track);
        self.weights.iter_mut().for_each(Grid::track);

        let colours = self.coarse_colours.as_ref().unwrap_or(&self.colours);
        let layers = self.tint_sums.par_iter_mut().zip(world.ground_materials());
        let tints = layers.enumerate().map(|(layer, (sums, material))| {
            let weights = &self.weights[layer / LAYERS_PER_TEXTURE];
            for &pixel in &tint_pixels {
                sums[pixel] = tint_sum(colours, weights, layer % LAYERS_PER_TEXTURE, pixel.into());
            }
            tints_of(sums, Colour(material.srgb()))
        });
        self.tints = tints.collect();
    }
}

/// Paints the pixels between two corners, which run from 0 to 1 across the world, strip by strip.
fn painted(
    world: &World,
    corners: [Vec2; 2],
    side_px: usize,
) -> impl Iterator<Item = (Region, GroundMaps)> {
    let first = (corners[0] * side_px as f32).as_usizevec2();
    let end = (corners[1] * side_px as f32)
        .ceil()
        .as_usizevec2()
        .min(USizeVec2::splat(side_px));
    (first.y..end.y).step_by(ROWS_AT_ONCE).map(move |top| {
        let part = Region {
            first: first.with_y(top),
            end: end.with_y(end.y.min(top + ROWS_AT_ONCE)),
        };
        (
            part,
            world.ground_maps(side_px, first.x..end.x, top..part.end.y),
        )
    })
}

fn tint_sum(
    colours: &Grid<[u8; 3]>,
    weights: &Grid<[u8; 4]>,
    channel: usize,
    pixel: USizeVec2,
) -> Vec4 {
    let side_px = colours.width();
    let [first, end] =
        [pixel, pixel + 1].map(|corner| corner.map(|at| (at * side_px).div_ceil(TINTS_SIDE_PX)));
    let mut sum = Vec4::ZERO;
    for z in first.y..end.y {
        let row = z * side_px + first.x..z * side_px + end.x;
        for (&colour, four) in colours.cells()[row.clone()]
            .iter()
            .zip(&weights.cells()[row])
        {
            if four[channel] > 0 {
                let weight = (f32::from(four[channel]) / 255.0).powi(TINT_PURITY);
                sum += Colour(colour).unit().extend(1.0) * weight;
            }
        }
    }
    sum
}

fn tints_of(sums: &Grid<Vec4>, own_colour: Colour) -> Grid<[u8; 4]> {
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
