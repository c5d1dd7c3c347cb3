//! The textures and meshes of the ground and its water on the GPU. They are patched from a draft: a
//! copy of the world that has the designer's latest sculpting and paint.

use super::blit::Blitter;
use super::ground::GpuGround;
use super::ground_materials::GpuGroundMaterials;
use super::textures::{self, Sampling};
use super::waters::GpuWaters;
use crate::render::frame::{DraftVersion, FrameInputs};
use crate::render::scene::{GroundTexel, Landscape, ground_light};
use glam::{USizeVec2, Vec2};
use std::sync::Arc;
use three_d::Viewport;
use three_d::core::{ColorTarget, Context, Texture2D, Texture2DArray, TextureDataType};
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Grid, Region};
use worldloom_runtime::world::GroundPainter;

/// The uploaded copy of a [`Landscape`], and the ground's mesh.
pub struct GpuLandscape {
    source: Arc<Landscape>,
    /// The draft that the textures have been patched from.
    applied_draft: Option<DraftVersion>,
    pub ground: GpuGround,
    /// The rivers and lakes.
    pub waters: GpuWaters,
    pub colours: Texture2D,
    pub layer_weights: Texture2DArray,
    pub layer_tints: Texture2DArray,
    pub materials: GpuGroundMaterials,
    /// The ground's normals in red and green, and its baked sun and sky light in blue and alpha.
    pub light: Texture2D,
    pub heights: Texture2D,
    pub verges: Texture2D,
    /// The texture that repeats over the ground. It is plain white if the world has none.
    pub detail: Texture2D,
}

impl GpuLandscape {
    /// Uploads a landscape, or returns `earlier` if it has the same source. On an equal grid,
    /// the ground's adaptive mesh is kept, so that it does not start again from two triangles.
    pub fn new(context: &Context, source: &Arc<Landscape>, earlier: Option<Self>) -> Self {
        let world = &source.world;
        let (ground, materials) = match earlier {
            Some(earlier) if Arc::ptr_eq(&earlier.source, source) => return earlier,
            Some(mut earlier) if same_grid(&earlier.source.world, world) => {
                earlier.ground.replace_heights(world, &source.tree);
                (earlier.ground, Some(earlier.materials))
            }
            _ => (GpuGround::new(context, world, &source.tree), None),
        };

        let layers = &source.layers;
        let white = Grid::filled(2, 2, [u8::MAX; 4]);
        let detail = world.parts.detail_texture.as_deref().unwrap_or(&white);
        Self {
            source: source.clone(),
            applied_draft: None,
            ground,
            waters: GpuWaters::new(context, &source.waters),
            layer_weights: textures::upload_array(
                context,
                &layers.weights,
                Sampling::ClampedWithMipmaps,
            ),
            layer_tints: textures::upload_array(context, &layers.tints, Sampling::Clamped),
            materials: GpuGroundMaterials::new(context, world.ground_materials(), materials),
            colours: textures::upload(context, &layers.colours, Sampling::ClampedWithMipmaps),
            light: textures::upload(context, &source.light, Sampling::ClampedWithMipmaps),
            heights: textures::upload(context, &world.parts.ground.heights_m, Sampling::Clamped),
            verges: textures::upload(context, &source.verges, Sampling::Clamped),
            detail: textures::upload(context, detail, Sampling::RepeatedWithMipmaps),
        }
    }

    /// Returns the areas that must be patched to show a frame's draft, and records them as patched.
    ///
    /// This locks the drafts, so the caller must not hold a draft's lock.
    pub fn take_stale_areas(&mut self, frame: &FrameInputs) -> Vec<[Vec2; 2]> {
        let before = self.applied_draft.take();
        self.applied_draft = frame.draft.clone();

        if let (Some(before), Some(after)) = (&before, &self.applied_draft)
            && Arc::ptr_eq(&before.draft, &after.draft)
        {
            return Vec::from_iter(after.draft.lock().changed_since(before.revision));
        }

        // All of the old draft's changes must go, and all of the new one's must appear.
        [&before, &self.applied_draft]
            .into_iter()
            .flatten()
            .filter_map(|applied| applied.draft.lock().changed_since(0))
            .collect()
    }

    /// Updates the heights, normals and colours in an area from `world`. The baked shadows stay as
    /// they are until the next landscape. `area` is two corners, from 0 to 1 across the world.
    pub fn patch(&mut self, context: &Context, blitter: &Blitter, world: &World, area: [Vec2; 2]) {
        let patcher = TexturePatcher { context, blitter };
        let field = &world.parts.ground;

        let samples = Region::between(area, field.heights_m.size());
        self.ground.patch_heights(world, samples);
        patcher.write(&self.heights.as_color_target(None), samples, |x, z| {
            field.heights_m[(x, z)]
        });
        patcher.write(&self.light.as_color_target(None), samples, |x, z| {
            let [_, _, sun, sky] = self.source.light[(x, z)];
            ground_light::texel(field, x, z, sun, sky)
        });

        let painter = GroundPainter::new(world);
        let texels_in_area = |side_px| {
            let size_px = USizeVec2::splat(side_px);
            Region::between(area, size_px).grown(1, size_px)
        };
        let side_px = self.source.layers.colours.width();
        patcher.write(
            &self.colours.as_color_target(None),
            texels_in_area(side_px),
            |x, z| painter.texel(side_px, x, z),
        );

        let side_px = self.layer_weights.width() as usize;
        let region = texels_in_area(side_px);
        let first = region.first;
        let texels = Grid::from_fn_parallel(region.size().x, region.size().y, |x, z| {
            GroundTexel::at(&painter, field.size_m, side_px, [first.x + x, first.y + z])
        });
        for layer in 0..self.layer_weights.depth() {
            patcher.write(
                &self.layer_weights.as_color_target(&[layer], None),
                region,
                |x, z| texels[(x - first.x, z - first.y)].weights_in(layer as usize),
            );
        }
    }
}

fn same_grid(a: &World, b: &World) -> bool {
    a.parts.ground.heights_m.size() == b.parts.ground.heights_m.size()
        && a.config.size_m == b.config.size_m
}

/// Overwrites part of a texture. three-d can upload only whole ones, so the part is uploaded as a
/// texture of its own and then drawn into place.
struct TexturePatcher<'a> {
    context: &'a Context,
    blitter: &'a Blitter,
}

impl TexturePatcher<'_> {
    fn write<T: TextureDataType + Copy>(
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
