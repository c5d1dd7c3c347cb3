//! Blends layers of ground materials, such as grass, rock and snow, into the colour and the
//! material weights of one point of the terrain.

use crate::world::GroundMaterial;
use glam::Vec3;

/// The ground's colour at one point, and the materials that make it.
#[derive(Clone, Copy)]
pub struct GroundSurface {
    /// In sRGB from 0 to 1.
    pub colour: Vec3,
    /// The fraction of each of [`GroundMaterial::ALL`]. They add up to 1.
    pub shares: [f32; 5],
}

impl GroundSurface {
    /// Creates a surface of one material.
    #[inline(always)]
    pub(super) fn new(material: GroundMaterial, colour: Vec3) -> Self {
        let shares = GroundMaterial::ALL.map(|other| f32::from(other == material));
        Self { colour, shares }
    }

    /// Blends a layer over this surface. `opacity` is from 0 to 1.
    #[inline(always)]
    pub(super) fn blend(&mut self, layer: Self, opacity: f32) {
        self.colour = self.colour.lerp(layer.colour, opacity);
        for (fraction, layer_fraction) in self.shares.iter_mut().zip(layer.shares) {
            *fraction = *fraction * (1.0 - opacity) + layer_fraction * opacity;
        }
    }

    /// Blends a layer of one material over this surface.
    #[inline(always)]
    pub(super) fn cover(&mut self, material: GroundMaterial, colour: Vec3, opacity: f32) {
        self.blend(Self::new(material, colour), opacity);
    }
}
