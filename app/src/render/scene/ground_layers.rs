//! Paints the textures that say what the ground is made of: its colour, and each layer's weight.

use glam::{Vec2, Vec4};
use rayon::prelude::*;
use worldloom_runtime::World;
use worldloom_runtime::catalogue::MAX_BASE_LAYERS;
use worldloom_runtime::geometry::{Colour, Grid};
use worldloom_runtime::world::GroundPainter;

pub const LAYERS_PER_TEXTURE: usize = 4;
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

/// One texel of the colours and of the weights.
#[derive(Clone, Copy, Default)]
pub struct GroundTexel {
    colour: [u8; 3],
    weights: [u8; MAX_BASE_LAYERS],
}

impl GroundTexel {
    /// Paints a texel of a square texture over the whole world.
    pub fn at(
        painter: &GroundPainter<'_>,
        size_m: Vec2,
        side_px: usize,
        [x, z]: [usize; 2],
    ) -> Self {
        let at_m = (Vec2::new(x as f32, z as f32) + 0.5) / side_px as f32 * size_m;
        let surface = painter.surface_at(at_m);
        Self {
            colour: Colour::from_unit(surface.colour).0,
            weights: surface.shares.map(|share| (share * 255.0 + 0.5) as u8),
        }
    }

    /// Returns the weights that go in one of [`GroundLayers::weights`].
    pub fn weights_in(self, texture: usize) -> [u8; 4] {
        std::array::from_fn(|channel| self.weights[texture * LAYERS_PER_TEXTURE + channel])
    }
}

impl GroundLayers {
    pub fn paint(world: &World) -> Self {
        let painter = GroundPainter::new(world);
        let side_px = painter.texture_side().min(MAX_WEIGHTS_SIDE_PX);
        let texels = Grid::from_fn_parallel(side_px, side_px, |x, z| {
            GroundTexel::at(&painter, world.config.size_m, side_px, [x, z])
        });

        let materials = world.ground_materials();
        let layer_count = materials.len();
        let weights = (0..layer_count.div_ceil(LAYERS_PER_TEXTURE))
            .map(|texture| texels.map(|texel| texel.weights_in(texture)));
        Self {
            colours: if side_px == painter.texture_side() {
                texels.map(|texel| texel.colour)
            } else {
                painter.texture()
            },
            weights: weights.collect(),
            tints: (0..layer_count)
                .into_par_iter()
                .map(|layer| tints_of(&texels, layer, materials[layer].colour))
                .collect(),
        }
    }
}

fn tints_of(texels: &Grid<GroundTexel>, layer: usize, own_colour: Colour) -> Grid<[u8; 4]> {
    // W is the sum of the weights.
    let mut sums = Grid::filled(TINTS_SIDE_PX, TINTS_SIDE_PX, Vec4::ZERO);
    let side_px = texels.width();
    for (index, texel) in texels.cells().iter().enumerate() {
        if texel.weights[layer] > 0 {
            let weight = (f32::from(texel.weights[layer]) / 255.0).powi(TINT_PURITY);
            let [x, z] = [index % side_px, index / side_px].map(|at| at * TINTS_SIDE_PX / side_px);
            sums[(x, z)] += Colour(texel.colour).unit().extend(1.0) * weight;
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
