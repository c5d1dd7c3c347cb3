//! Blends ground layers into the colour of one point of the terrain, and the layers' shares in it.

use crate::catalogue::GroundLayer;
use crate::world::Colouring;
use glam::Vec3A;

/// A ground layer, ready to be laid on.
#[derive(Clone, Copy)]
pub(super) struct Tone {
    /// In sRGB from 0 to 1.
    pub colour: Vec3A,
    /// The base layer that it counts as.
    pub base_index: usize,
    pub is_snow: bool,
}

impl Tone {
    pub fn of(layer: &GroundLayer, colouring: &Colouring) -> Self {
        Self {
            colour: colouring.colour_of(layer).into(),
            base_index: layer.base_index,
            is_snow: layer.is_snow,
        }
    }

    #[inline(always)]
    pub fn coloured(self, colour: Vec3A) -> Self {
        Self { colour, ..self }
    }
}

/// The ground at one point. A caller who wants no shares asks for 0 of them, and pays for none.
#[derive(Clone, Copy)]
pub struct GroundSurface<const SHARES: usize> {
    /// In sRGB from 0 to 1.
    pub colour: Vec3A,
    /// The fraction that snow has fallen on.
    pub snow: f32,
    /// The fraction of each base layer. They add up to 1.
    pub shares: [f32; SHARES],
}

impl<const SHARES: usize> GroundSurface<SHARES> {
    pub(super) const NOTHING: Self = Self {
        colour: Vec3A::ZERO,
        snow: 0.0,
        shares: [0.0; SHARES],
    };

    #[inline(always)]
    pub(super) fn of(tone: Tone) -> Self {
        Self {
            colour: tone.colour,
            snow: f32::from(tone.is_snow),
            shares: std::array::from_fn(|index| f32::from(index == tone.base_index)),
        }
    }

    /// Blends another surface over this one. `opacity` is from 0 to 1.
    #[inline(always)]
    pub(super) fn blend(&mut self, layer: Self, opacity: f32) {
        self.colour = self.colour.lerp(layer.colour, opacity);
        self.snow += (layer.snow - self.snow) * opacity;
        for (share, layer_share) in self.shares.iter_mut().zip(layer.shares) {
            *share = *share * (1.0 - opacity) + layer_share * opacity;
        }
    }

    #[inline(always)]
    pub(super) fn cover(&mut self, tone: Tone, opacity: f32) {
        // At any one point, most layers are absent.
        if opacity != 0.0 {
            self.blend(Self::of(tone), opacity);
        }
    }

    /// Adds to a weighted sum of surfaces.
    #[inline(always)]
    pub(super) fn add(&mut self, other: Self, weight: f32) {
        self.colour += other.colour * weight;
        self.snow += other.snow * weight;
        for (share, other_share) in self.shares.iter_mut().zip(other.shares) {
            *share += other_share * weight;
        }
    }

    /// Turns a weighted sum into a mean.
    #[inline(always)]
    pub(super) fn divided(self, total_weight: f32) -> Self {
        Self {
            colour: self.colour / total_weight,
            snow: self.snow / total_weight,
            shares: self.shares.map(|share| share / total_weight),
        }
    }
}
