//! Creates textures, all with linear filtering, and draws into them.

use std::convert::Infallible;
use three_d::core::{
    Context, DepthTexture2D, Interpolation, Mipmap, Texture2D, Texture2DArray, TextureDataType,
    Wrapping,
};
use worldloom_runtime::geometry::Grid;

/// How a texture is read.
#[derive(Clone, Copy)]
pub enum Sampling {
    /// With no mipmaps.
    Clamped,
    ClampedWithMipmaps,
    RepeatedWithMipmaps,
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
    let (mipmap, wrapping) = match sampling {
        Sampling::Clamped => (None, Wrapping::ClampToEdge),
        Sampling::ClampedWithMipmaps => (Some(Mipmap::default()), Wrapping::ClampToEdge),
        Sampling::RepeatedWithMipmaps => (Some(Mipmap::default()), Wrapping::Repeat),
    };
    let linear = Interpolation::Linear;
    Texture2D::new_empty::<T>(
        context, width, height, linear, linear, mipmap, wrapping, wrapping,
    )
}

/// Uploads a repeating texture array with mipmaps. There must be at least one layer, and all must
/// be of one size.
pub fn upload_array<T: TextureDataType + Copy>(
    context: &Context,
    layers: &[Grid<T>],
) -> Texture2DArray {
    let texture = Texture2DArray::new_empty::<T>(
        context,
        layers[0].width() as u32,
        layers[0].depth() as u32,
        layers.len() as u32,
        Interpolation::Linear,
        Interpolation::Linear,
        Some(Mipmap::default()),
        Wrapping::Repeat,
        Wrapping::Repeat,
    );
    let texels: Vec<&[T]> = layers.iter().map(Grid::cells).collect();
    texture.fill(&texels);
    texture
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
