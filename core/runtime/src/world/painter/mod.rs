//! Computes the ground's colour at any point, for the map, the 3D view and the exporters alike.
//!
//! It blends three things: the biomes' own ground, the designer's imported texture, and the
//! designer's paint.

mod biome_mix;
mod ground;
mod natural;
mod surface;

pub use biome_mix::BiomeMix;
pub use ground::Ground;
pub use surface::GroundSurface;

use super::World;
use crate::catalogue::MAX_BASE_LAYERS;
#[cfg(feature = "parallel")]
use crate::geometry::Grid;
use crate::geometry::{Colour, Key, noise};
use glam::{Vec2, Vec3, Vec3A};
use natural::{MOTTLING, NaturalGround};

/// The limits on the side of the ground's texture, unless the designer's own is larger.
const MIN_TEXTURE_SIDE: usize = 1024;
const MAX_TEXTURE_SIDE: usize = 2048;
/// How far noise breaks up the soft edge of a painted stroke.
const PAINT_RAGGEDNESS: f32 = 2.0;
/// Noise of this wavelength shifts the biomes by up to half this distance, which frays their
/// borders.
const FRAY_WAVELENGTH_M: f32 = 36.0;
const FRAY_M: f32 = 70.0;
/// Ground with more snow than this counts as snowy.
const SNOWY_FRACTION: f32 = 0.5;

/// Colours the ground of one world.
pub struct GroundPainter<'a> {
    ground: Ground<'a>,
    natural: NaturalGround<'a>,
    fray_key: Key,
    /// The indices of the layers that may have paint. One that has none has a plane of 2 by 2.
    painted_layers: Vec<usize>,
    has_snow: bool,
}

impl<'a> GroundPainter<'a> {
    pub fn new(world: &'a World) -> Self {
        Self::of_ground(Ground::of(world))
    }

    pub fn of_ground(ground: Ground<'a>) -> Self {
        let paint = &ground.maps.paint;
        Self {
            ground,
            natural: NaturalGround::new(ground),
            fray_key: Key::new(ground.config.seed.into()).label("biome borders"),
            painted_layers: (0..paint.len())
                .filter(|&layer| paint[layer].cells() != [0; 4])
                .collect(),
            has_snow: ground
                .config
                .catalogue
                .layers
                .iter()
                .any(|layer| layer.is_snow),
        }
    }

    /// Returns the colour in sRGB from 0 to 1, given the height and the slope (rise over run)
    /// there.
    #[inline]
    pub fn colour(&self, at_m: Vec2, height_m: f32, slope: f32) -> Vec3 {
        self.surface::<0>(at_m, height_m, slope).colour.into()
    }

    pub fn colour_at(&self, at_m: Vec2) -> Vec3 {
        self.colour(
            at_m,
            self.ground.heights.height_at(at_m),
            self.slope_at(at_m),
        )
    }

    /// Returns the colour at a point, and the share of each base layer.
    pub fn surface_at(&self, at_m: Vec2) -> GroundSurface<MAX_BASE_LAYERS> {
        self.surface(
            at_m,
            self.ground.heights.height_at(at_m),
            self.slope_at(at_m),
        )
    }

    /// Returns whether the ground at a point is mostly under snow, or would be if it were level.
    pub fn is_snowy(&self, at_m: Vec2) -> bool {
        self.has_snow
            && self
                .surface::<0>(at_m, self.ground.heights.height_at(at_m), 0.0)
                .snow
                > SNOWY_FRACTION
    }

    #[inline]
    pub fn biomes_at(&self, mut at_m: Vec2) -> BiomeMix {
        let planes = &self.ground.maps.biomes;
        if planes.len() > 1 {
            let shift = [1, 2]
                .map(|axis| noise::gradient(self.fray_key.with(axis), at_m / FRAY_WAVELENGTH_M));
            at_m += Vec2::from(shift) * FRAY_M;
        }
        BiomeMix::at(planes, at_m / self.ground.config.size_m)
    }

    #[inline]
    fn slope_at(&self, at_m: Vec2) -> f32 {
        let field = self.ground.heights;
        field.gradient(at_m, field.cell_m().min_element()).length()
    }

    fn surface<const SHARES: usize>(
        &self,
        at_m: Vec2,
        height_m: f32,
        slope: f32,
    ) -> GroundSurface<SHARES> {
        let config = self.ground.config;
        let map_uv = at_m / config.size_m;
        let fine_noise = self.natural.fine_noise(at_m);
        let here = self.natural.conditions(at_m, height_m, slope, fine_noise);

        let mut surface = GroundSurface::NOTHING;
        for (biome, weight) in self.biomes_at(at_m).parts() {
            surface.add(
                self.natural.surface(&config.catalogue.biomes[biome], here),
                weight,
            );
        }

        if let Some(strength) = config.ground_texture_strength
            && let Some(texture) = self.ground.texture
        {
            let [r, g, b, alpha] = texture.channels(map_uv);
            surface.colour = surface.colour.lerp(Vec3A::new(r, g, b), alpha * strength);
        }
        self.apply_paint(&mut surface, map_uv, fine_noise);
        surface
    }

    #[inline(always)]
    fn apply_paint<const SHARES: usize>(
        &self,
        surface: &mut GroundSurface<SHARES>,
        map_uv: Vec2,
        fine_noise: f32,
    ) {
        let mut sum = GroundSurface::NOTHING;
        let mut total = 0.0;
        for &layer in &self.painted_layers {
            let weight = self.ground.maps.paint[layer].unit_at(map_uv);
            sum.add(GroundSurface::of(self.natural.tones[layer]), weight);
            total += weight;
        }
        if total == 0.0 {
            return;
        }

        let mut paint = sum.divided(total);
        paint.colour *= 1.0 + MOTTLING * fine_noise;
        // The noise has most effect at half opacity, and none where the paint is solid.
        let opacity = total + PAINT_RAGGEDNESS * fine_noise * total * (1.0 - total);
        surface.blend(paint, opacity.clamp(0.0, 1.0));
    }

    /// Returns the side in pixels of a square texture that is fine enough for the whole ground.
    pub fn texture_side(&self) -> usize {
        let samples = self.ground.heights.heights_m.size().max_element();
        let side = samples.clamp(MIN_TEXTURE_SIDE, MAX_TEXTURE_SIDE);
        match self.ground.texture {
            Some(imported) => side.max(imported.size().max_element()),
            None => side,
        }
    }

    /// Returns one pixel of a square texture over the whole world, with its centre where a GPU
    /// expects it.
    #[inline]
    pub fn texel(&self, side: usize, x: usize, z: usize) -> [u8; 3] {
        let at_m = (Vec2::new(x as f32, z as f32) + 0.5) / side as f32 * self.ground.heights.size_m;
        Colour::from_unit(self.colour_at(at_m)).0
    }

    /// Renders a texture of the whole ground, [`Self::texture_side`] pixels square.
    #[cfg(feature = "parallel")]
    pub fn texture(&self) -> Grid<[u8; 3]> {
        let side = self.texture_side();
        Grid::from_fn_parallel(side, side, |x, z| self.texel(side, x, z))
    }
}
