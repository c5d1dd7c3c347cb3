//! The textures and meshes of the ground and its water on the GPU. They are patched from a draft: a
//! copy of the world that has the designer's latest sculpting and paint.

use super::blit::Blitter;
use super::ground::GpuGround;
use super::ground_materials::GpuGroundMaterials;
use super::patcher::TexturePatcher;
use super::textures::{self, Sampling};
use super::waters::GpuWaters;
use crate::render::frame::{DraftVersion, FrameInputs};
use crate::render::scene::{Landscape, ground_light};
use glam::{USizeVec2, Vec2};
use std::sync::Arc;
use three_d::core::{Context, Texture2D, Texture2DArray};
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Grid, Region, bounds_of};

/// The uploaded copy of a [`Landscape`], and the ground's mesh.
pub struct GpuLandscape {
    source: Arc<Landscape>,
    /// The draft that the textures have been patched from.
    applied_draft: Option<DraftVersion>,
    /// Round all that drafts have written, from 0 to 1 across the world.
    drafted: Option<[Vec2; 2]>,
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
    pub detail: GpuDetail,
}

/// The picture that repeats over the ground.
pub struct GpuDetail {
    pub texture: Texture2D,
    pub strength: f32,
    pub span_m: f32,
}

impl GpuDetail {
    /// A world that has none gets a white one, of no strength.
    fn new(context: &Context, world: &World) -> Self {
        let (pixels, strength, span_m) = match world.ground_detail() {
            Some((picture, strength)) => {
                let pixels = Grid::from_cells(picture.width, picture.height, picture.pixels);
                (pixels, strength, picture.span_m)
            }
            None => (None, 0.0, 1.0),
        };
        let pixels = pixels.unwrap_or_else(|| Grid::filled(2, 2, [u8::MAX; 4]));
        Self {
            texture: textures::upload(context, &pixels, Sampling::RepeatedWithMipmaps),
            strength,
            span_m,
        }
    }
}

impl GpuLandscape {
    /// Uploads a landscape, or as much of it as differs from `earlier`. On an equal grid, the
    /// ground's adaptive mesh is kept, so that it does not start again from two triangles.
    pub fn new(
        context: &Context,
        blitter: &Blitter,
        source: &Arc<Landscape>,
        earlier: Option<Self>,
    ) -> Self {
        let world = &source.world;
        let (ground, materials) = match earlier {
            Some(earlier) if Arc::ptr_eq(&earlier.source, source) => return earlier,
            Some(mut earlier) => {
                earlier.ground.live.replace(world, &source.tree);
                if earlier.has_textures_for(source) {
                    return earlier.updated(TexturePatcher { context, blitter }, source);
                }
                (earlier.ground, Some(earlier.materials))
            }
            None => (GpuGround::new(context, world, &source.tree), None),
        };

        let layers = &source.layers;
        let heights_m = ground_light::grid_of(world.heights());
        Self {
            source: source.clone(),
            applied_draft: None,
            drafted: None,
            ground,
            waters: GpuWaters::new(context, &source.water, &source.currents_m),
            layer_weights: textures::upload_array(
                context,
                &layers.weights,
                Sampling::ClampedWithMipmaps,
            ),
            layer_tints: textures::upload_array(context, &layers.tints, Sampling::Clamped),
            materials: GpuGroundMaterials::new(context, world.ground_materials(), materials),
            colours: textures::upload(context, &layers.colours, Sampling::ClampedWithMipmaps),
            light: textures::upload(context, &source.light, Sampling::ClampedWithMipmaps),
            heights: textures::upload(context, &heights_m, Sampling::Clamped),
            verges: textures::upload(context, &source.verges.distances, Sampling::Clamped),
            detail: GpuDetail::new(context, world),
        }
    }

    fn has_textures_for(&self, other: &Landscape) -> bool {
        let own = &self.source;
        own.world.size_m() == other.world.size_m()
            && own.light.size() == other.light.size()
            && own.layers.colours.size() == other.layers.colours.size()
            && own.layers.weights.len() == other.layers.weights.len()
            && own.verges.distances.size() == other.verges.distances.size()
    }

    /// Writes what differs into the textures.
    fn updated(self, patcher: TexturePatcher<'_>, source: &Arc<Landscape>) -> Self {
        let (old, new, drafted) = (&self.source, source, self.drafted);
        let colours = [&old.layers.colours, &new.layers.colours];
        patcher.update(&self.colours.as_color_target(None), colours, drafted);
        for (index, weights) in old
            .layers
            .weights
            .iter()
            .zip(&new.layers.weights)
            .enumerate()
        {
            let layers = [index as u32];
            let target = self.layer_weights.as_color_target(&layers, None);
            patcher.update(&target, weights.into(), drafted);
        }
        patcher.update(
            &self.light.as_color_target(None),
            [&old.light, &new.light],
            drafted,
        );
        let verges = [&old.verges.distances, &new.verges.distances];
        patcher.update(&self.verges.as_color_target(None), verges, None);

        let world = &new.world;
        let across = |at_m: [f32; 2]| Vec2::from(at_m) / Vec2::from(world.size_m());
        let changed = world.changed_heights(&old.world).into_iter();
        for area in changed
            .map(|corners_m| corners_m.map(across))
            .chain(drafted)
        {
            self.write_heights(patcher, world, area);
        }

        let context = patcher.context;
        Self {
            source: source.clone(),
            applied_draft: None,
            drafted: None,
            waters: GpuWaters::new(context, &new.water, &new.currents_m),
            layer_tints: textures::upload_array(context, &new.layers.tints, Sampling::Clamped),
            materials: GpuGroundMaterials::new(
                context,
                world.ground_materials(),
                Some(self.materials),
            ),
            detail: GpuDetail::new(context, world),
            ..self
        }
    }

    /// Returns the samples that it wrote.
    fn write_heights(&self, patcher: TexturePatcher<'_>, world: &World, area: [Vec2; 2]) -> Region {
        let heights = world.heights();
        let samples = Region::between(area, USizeVec2::new(heights.width, heights.depth));
        patcher.write(&self.heights.as_color_target(None), samples, |x, z| {
            heights.samples[z * heights.width + x]
        });
        samples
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
        let [min_m, max_m] = area.map(|corner| (corner * Vec2::from(world.size_m())).into());
        self.ground.live.reshape(world, min_m, max_m);
        let corners = area.into_iter().chain(self.drafted.into_iter().flatten());
        self.drafted = Some(bounds_of(corners, 0.0));

        let samples = self.write_heights(patcher, world, area);
        let normals = ground_light::Normals::of(world);
        patcher.write(&self.light.as_color_target(None), samples, |x, z| {
            let [_, _, sun, sky] = self.source.light[(x, z)];
            normals.texel(x, z, sun, sky)
        });

        let paint = |side_px| {
            let size_px = USizeVec2::splat(side_px);
            let region = Region::between(area, size_px).grown(1, size_px);
            let Region { first, end } = region;
            (
                region,
                world.ground_maps(side_px, first.x..end.x, first.y..end.y),
            )
        };
        let weights_side_px = self.layer_weights.width() as usize;
        let (mut region, mut maps) = paint(weights_side_px);
        for (pixels, layer) in maps.weights.iter().zip(0..self.layer_weights.depth()) {
            let layers = [layer];
            let target = self.layer_weights.as_color_target(&layers, None);
            patcher.write_pixels(&target, region, pixels);
        }
        let colours_side_px = self.colours.width() as usize;
        if colours_side_px != weights_side_px {
            (region, maps) = paint(colours_side_px);
        }
        patcher.write_pixels(&self.colours.as_color_target(None), region, &maps.colours);
    }
}
