//! Creates textures, all with linear filtering, and draws into them.

use std::convert::Infallible;
use three_d::core::{
    Context, DepthTexture2D, Interpolation, Mipmap, Texture2D, Texture2DArray, TextureDataType,
    Wrapping,
};
use worldloom_runtime::geometry::Grid;

/// Enough to take any texture down to one texel.
const MAX_MIPMAPS: u32 = 16;

/// How a texture is read.
#[derive(Clone, Copy)]
pub enum Sampling {
    /// With no mipmaps.
    Clamped,
    ClampedWithMipmaps,
    RepeatedWithMipmaps,
}

impl Sampling {
    fn settings(self) -> (Option<Mipmap>, Wrapping) {
        let mipmap = Mipmap {
            max_levels: MAX_MIPMAPS,
            ..Mipmap::default()
        };
        match self {
            Self::Clamped => (None, Wrapping::ClampToEdge),
            Self::ClampedWithMipmaps => (Some(mipmap), Wrapping::ClampToEdge),
            Self::RepeatedWithMipmaps => (Some(mipmap), Wrapping::Repeat),
        }
    }
}

/// Uploads a grid as a texture. three-d stores the grid's first row at the top, where V is 1, so
/// the shaders flip V.
pub fn upload<T: TextureDataType + Copy>(
    context: &Context,
    grid: &Grid<T>,
    sampling: Sampling,
) -> Texture2D {
    let texture = empty::<T>(context, grid.width() as u32, grid.depth() as u32, sampling);
    texture.fill(grid.cells());
    texture
}

pub fn empty<T: TextureDataType>(
    context: &Context,
    width: u32,
    height: u32,
    sampling: Sampling,
) -> Texture2D {
    let (mipmap, wrapping) = sampling.settings();
    let linear = Interpolation::Linear;
    Texture2D::new_empty::<T>(
        context, width, height, linear, linear, mipmap, wrapping, wrapping,
    )
}

/// Uploads a texture array. There must be at least one layer, and all must be of one size.
pub fn upload_array<T: TextureDataType + Copy>(
    context: &Context,
    layers: &[Grid<T>],
    sampling: Sampling,
) -> Texture2DArray {
    let size_px = layers[0].size().as_uvec2().into();
    let texture = empty_array::<T>(context, size_px, layers.len() as u32, sampling);
    let texels: Vec<&[T]> = layers.iter().map(Grid::cells).collect();
    texture.fill(&texels);
    texture
}

pub fn empty_array<T: TextureDataType>(
    context: &Context,
    [width, height]: [u32; 2],
    layer_count: u32,
    sampling: Sampling,
) -> Texture2DArray {
    let (mipmap, wrapping) = sampling.settings();
    let linear = Interpolation::Linear;
    Texture2DArray::new_empty::<T>(
        context,
        width,
        height,
        layer_count,
        linear,
        linear,
        mipmap,
        wrapping,
        wrapping,
    )
}

pub fn depth_buffer(context: &Context, width: u32, height: u32) -> DepthTexture2D {
    DepthTexture2D::new::<f32>(
        context,
        width,
        height,
        Wrapping::ClampToEdge,
        Wrapping::ClampToEdge,
    )
}

/// Adapts drawing that cannot fail to a render target's `write`, which expects a result. The caller
/// can then match that result with `let Ok(_)`.
pub fn infallible(draw: impl FnOnce()) -> impl FnOnce() -> Result<(), Infallible> {
    || {
        draw();
        Ok(())
    }
}
