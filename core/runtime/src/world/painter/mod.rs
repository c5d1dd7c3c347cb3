//! Computes the ground's colour at any point, for the map, the 3D view and the exporters alike.
//!
//! It blends three layers: procedural colours, the designer's imported texture, and the designer's
//! paint.

mod natural;
mod surface;

use super::{GroundMaterial, World};
use crate::geometry::Colour;
#[cfg(feature = "parallel")]
use crate::geometry::Grid;
use glam::{Vec2, Vec3};
use natural::{MOTTLING, NaturalGround};
use surface::GroundSurface;

/// The limits on the side of the ground's texture, unless the designer's own is larger.
const MIN_TEXTURE_SIDE: usize = 1024;
const MAX_TEXTURE_SIDE: usize = 2048;
/// How far noise breaks up the soft edge of a painted stroke.
const PAINT_RAGGEDNESS: f32 = 2.0;
/// The cells of the blank 2 × 2 paint grid in a world where nothing is painted. A cell has a weight
/// for each ground material.
const NO_PAINT: [[u8; 5]; 4] = [[0; 5]; 4];

/// Colours the ground of one world.
pub struct GroundPainter<'a> {
    world: &'a World,
    natural: NaturalGround<'a>,
    has_paint: bool,
}

impl<'a> GroundPainter<'a> {
    pub fn new(world: &'a World) -> Self {
        Self {
            world,
            natural: NaturalGround::new(world),
            has_paint: world.parts.paint.cells() != NO_PAINT,
        }
    }

    /// Returns the colour in sRGB from 0 to 1, given the height and the slope (rise over run)
    /// there.
    #[inline]
    pub fn colour(&self, at_m: Vec2, height_m: f32, slope: f32) -> Vec3 {
        self.surface(at_m, height_m, slope).colour
    }

    /// Returns the colour and the materials at a point.
    #[inline]
    pub fn surface_at(&self, at_m: Vec2) -> GroundSurface {
        let height_m = self.world.parts.ground.height_at(at_m);
        self.surface(at_m, height_m, self.slope_at(at_m))
    }

    #[inline]
    fn slope_at(&self, at_m: Vec2) -> f32 {
        let field = &self.world.parts.ground;
        field.gradient(at_m, field.cell_m().min_element()).length()
    }

    // Always inlined, so that a caller who wants only the colour does not pay for each material's
    // share.
    #[inline(always)]
    fn surface(&self, at_m: Vec2, height_m: f32, slope: f32) -> GroundSurface {
        let world = self.world;
        let map_uv = at_m / world.config.size_m;
        let fine_noise = self.natural.fine_noise(at_m);
        let mut surface = self.natural.surface(at_m, height_m, slope, fine_noise);

        if let Some(strength) = world.config.ground_texture_strength
            && let Some(texture) = &world.parts.ground_texture
        {
            let [r, g, b, alpha] = texture.channels(map_uv);
            surface.colour = surface.colour.lerp(Vec3::new(r, g, b), alpha * strength);
        }
        if self.has_paint {
            self.apply_paint(&mut surface, map_uv, fine_noise);
        }
        surface
    }

    #[inline(always)]
    fn apply_paint(&self, surface: &mut GroundSurface, map_uv: Vec2, fine_noise: f32) {
        let weights = self.world.parts.paint.channels(map_uv);
        let total: f32 = weights.iter().sum();
        if total == 0.0 {
            return;
        }

        let mut weighted_sum = Vec3::ZERO;
        for (material, weight) in GroundMaterial::ALL.into_iter().zip(weights) {
            weighted_sum += self.world.config.colouring.colour_of(material).unit() * weight;
        }
        let paint = GroundSurface {
            colour: weighted_sum / total * (1.0 + MOTTLING * fine_noise),
            shares: weights.map(|weight| weight / total),
        };

        // The noise has most effect at half opacity, and none where the paint is solid.
        let opacity = total + PAINT_RAGGEDNESS * fine_noise * total * (1.0 - total);
        surface.blend(paint, opacity.clamp(0.0, 1.0));
    }

    /// Returns the side in pixels of a square texture that is fine enough for the whole ground.
    pub fn texture_side(&self) -> usize {
        let parts = &self.world.parts;
        let samples = parts.ground.heights_m.size().max_element();
        let side = samples.clamp(MIN_TEXTURE_SIDE, MAX_TEXTURE_SIDE);
        match &parts.ground_texture {
            Some(imported) => side.max(imported.size().max_element()),
            None => side,
        }
    }

    /// Returns one pixel of a square texture over the whole world, with its centre where a GPU
    /// expects it.
    #[inline]
    pub fn texel(&self, side: usize, x: usize, z: usize) -> [u8; 3] {
        let field = &self.world.parts.ground;
        let at_m = (Vec2::new(x as f32, z as f32) + 0.5) / side as f32 * field.size_m;
        let colour = self.colour(at_m, field.height_at(at_m), self.slope_at(at_m));
        Colour::from_unit(colour).0
    }

    /// Renders a texture of the whole ground, [`Self::texture_side`] pixels square.
    #[cfg(feature = "parallel")]
    pub fn texture(&self) -> Grid<[u8; 3]> {
        let side = self.texture_side();
        Grid::from_fn_parallel(side, side, |x, z| self.texel(side, x, z))
    }
}
