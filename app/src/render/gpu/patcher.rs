//! Overwrites part of a texture. three-d can upload only whole ones, so the part is uploaded as a
//! texture of its own and then drawn into place.

use super::blit::Blitter;
use super::textures::{self, Sampling};
use glam::Vec2;
use three_d::Viewport;
use three_d::core::{ColorTarget, Context, TextureDataType};
use worldloom_runtime::geometry::{Grid, Region};

#[derive(Clone, Copy)]
pub struct TexturePatcher<'a> {
    pub context: &'a Context,
    pub blitter: &'a Blitter,
}

impl TexturePatcher<'_> {
    /// Turns a texture of one version of a grid into that of another, of the same size. `overdrawn`
    /// is an area that was written since, from 0 to 1 across it.
    pub fn update<T: TextureDataType + Copy>(
        &self,
        target: &ColorTarget<'_>,
        [before, after]: [&Grid<T>; 2],
        overdrawn: Option<[Vec2; 2]>,
    ) {
        let size = after.size();
        let overdrawn = overdrawn.map(|area| Region::between(area, size).grown(1, size));
        let changed = after.may_differ_from(before).into_iter().chain(overdrawn);
        // Each write makes all the mipmaps again, so one large write is quicker than many.
        if let Some(region) = changed.reduce(Region::union) {
            self.write(target, region, |x, z| after[(x, z)]);
        }
    }

    /// `pixels` are the region's, row by row.
    pub fn write_pixels<T: TextureDataType + Copy>(
        &self,
        target: &ColorTarget<'_>,
        region: Region,
        pixels: &[T],
    ) {
        let first = region.first;
        self.write(target, region, |x, z| {
            pixels[(z - first.y) * region.size().x + x - first.x]
        });
    }

    pub fn write<T: TextureDataType + Copy>(
        &self,
        target: &ColorTarget<'_>,
        region: Region,
        texel_at: impl Fn(usize, usize) -> T,
    ) {
        let first = region.first;
        let size = region.size();
        let texels = Grid::from_fn(size.x, size.y, |x, z| texel_at(first.x + x, first.y + z));
        let source = textures::upload(self.context, &texels, Sampling::Clamped);

        // A viewport is measured from the bottom, and a region from the top.
        let viewport = Viewport {
            x: first.x as i32,
            y: target.height() as i32 - region.end.y as i32,
            width: size.x as u32,
            height: size.y as u32,
        };
        self.blitter.copy_into(&source, target, viewport);
    }
}
