//! The textures that a frame's passes draw into, in the order in which they are filled.

use super::textures::{self, Sampling};
use three_d::core::{Context, DepthTexture2D, Texture2D, Texture2DArray};
use three_d::{Viewport, f16};

/// The layers of `surfaces`. See `surface.glsl`.
pub const SURFACE_LAYERS: [u32; 3] = [0, 1, 2];
/// The glow is this many texels high, so it spreads as far in a picture of any size.
const GLOW_HEIGHT_PX: u32 = 180;

pub struct Targets {
    pub size_px: [u32; 2],
    pub surfaces: Texture2DArray,
    pub depths: DepthTexture2D,
    /// How far each pixel's surface lies in front of the eye.
    pub ranges: Texture2D,
    /// At half size: as it is found, and blurred.
    pub occlusion: [Texture2D; 2],
    /// Light, without the water and then with it.
    pub dry_picture: Texture2D,
    pub picture: Texture2D,
    /// It is blurred from each into the other.
    pub glow: [Texture2D; 2],
    /// One texel.
    pub adaptation: Texture2D,
    /// Colours for the screen, and the same with smooth edges.
    pub developed: Texture2D,
    pub finished: Texture2D,
}

impl Targets {
    pub fn new(context: &Context, size_px: [u32; 2]) -> Self {
        let [width, height] = size_px;
        let light =
            |width, height| textures::empty::<[f16; 4]>(context, width, height, Sampling::Clamped);
        let colours = || textures::empty::<[u8; 4]>(context, width, height, Sampling::Clamped);
        let occlusion = || {
            textures::empty::<[f32; 2]>(
                context,
                width.div_ceil(2),
                height.div_ceil(2),
                Sampling::Clamped,
            )
        };
        let glow_height = GLOW_HEIGHT_PX.min(height);
        let glow = || light((glow_height * width).div_ceil(height), glow_height);
        let layer_count = SURFACE_LAYERS.len() as u32;
        Self {
            size_px,
            surfaces: textures::empty_array::<[u8; 4]>(
                context,
                size_px,
                layer_count,
                Sampling::Clamped,
            ),
            depths: textures::depth_buffer(context, width, height),
            ranges: textures::empty::<f32>(context, width, height, Sampling::Clamped),
            occlusion: [occlusion(), occlusion()],
            dry_picture: light(width, height),
            picture: light(width, height),
            glow: [glow(), glow()],
            adaptation: textures::empty::<f32>(context, 1, 1, Sampling::Clamped),
            developed: colours(),
            finished: colours(),
        }
    }

    pub fn viewport(&self) -> Viewport {
        Viewport::new_at_origo(self.size_px[0], self.size_px[1])
    }
}
