//! A landscape on the GPU, patched where the designer has sculpted or painted since it was made.

use super::gpu_ground::{GpuGround, GroundReport};
use super::gpu_scene::{GpuMesh, texture};
use super::landscape::Landscape;
use super::{Frame, SharedDraft, light};
use glam::{USizeVec2, Vec2};
use std::sync::Arc;
use three_d::Viewport;
use three_d::core::{Context, Mipmap, Texture2D, TextureDataType, Wrapping};
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Grid, Region};
use worldloom_runtime::world::GroundPainter;

/// Draws a texture into a place of another.
pub type Paste<'a> = &'a dyn Fn(&Texture2D, &Texture2D, Viewport);

pub struct GpuLandscape {
    source: Arc<Landscape>,
    /// The draft that it has been patched from, and up to which revision.
    patched: Option<(SharedDraft, usize)>,
    pub ground: GpuGround,
    pub water: GpuMesh,
    pub colours: Texture2D,
    pub light: Texture2D,
    pub heights: Texture2D,
    pub detail: Texture2D,
}

impl GpuLandscape {
    /// Keeps the ground's mesh if it can, so that it does not start again from two triangles.
    pub fn new(context: &Context, source: &Arc<Landscape>, earlier: Option<Self>) -> Self {
        let (world, mipmap, clamp) = (
            &source.world,
            Some(Mipmap::default()),
            Wrapping::ClampToEdge,
        );
        let grid = |world: &World| (world.parts.ground.heights_m.size(), world.config.size_m);
        let ground = match earlier.filter(|earlier| grid(&earlier.source.world) == grid(world)) {
            Some(earlier) if Arc::ptr_eq(&earlier.source, source) => return earlier,
            Some(Self { mut ground, .. }) => {
                ground.replace(world, &source.tree);
                ground
            }
            None => GpuGround::new(context, world, &source.tree),
        };
        let plain = Grid::filled(2, 2, [u8::MAX; 4]);
        Self {
            source: source.clone(),
            patched: None,
            ground,
            water: GpuMesh::bare(context, &source.water),
            colours: texture(context, &*source.colours, mipmap, clamp),
            light: texture(context, &source.light, mipmap, clamp),
            heights: texture(context, &world.parts.ground.heights_m, None, clamp),
            detail: texture(
                context,
                world.parts.detail_texture.as_deref().unwrap_or(&plain),
                mipmap,
                Wrapping::Repeat,
            ),
        }
    }

    pub fn update(
        &mut self,
        context: &Context,
        frame: &Frame,
        is_new: bool,
        paste: Paste<'_>,
    ) -> GroundReport {
        let changes = |draft: &SharedDraft, since| draft.lock().changed_since(since);
        let stale = match (
            std::mem::replace(&mut self.patched, frame.draft.clone()),
            &frame.draft,
        ) {
            (Some((was, revision)), Some((now, _))) if Arc::ptr_eq(&was, now) => {
                vec![changes(now, revision)]
            }
            (was, now) => [&was, now]
                .into_iter()
                .flatten()
                .map(|(draft, _)| changes(draft, 0))
                .collect(),
        };
        let draft = frame.draft.as_ref().map(|(draft, _)| draft.lock());
        let world = draft
            .as_ref()
            .map_or(&*frame.scene.world, |draft| &draft.world);
        stale
            .into_iter()
            .flatten()
            .for_each(|corners| self.patch(context, world, corners, paste));
        self.ground.update(context, world, frame, is_new)
    }

    /// The shadows stay as they were until the next world.
    fn patch(&mut self, context: &Context, world: &World, corners: [Vec2; 2], paste: Paste<'_>) {
        fn put<T: TextureDataType + Copy>(
            (context, paste): (&Context, Paste<'_>),
            target: &Texture2D,
            region: Region,
            texel: impl Fn(usize, usize) -> T,
        ) {
            let (first, size) = (region.first, region.size());
            let piece = Grid::from_fn(size.x, size.y, |x, z| texel(first.x + x, first.y + z));
            let y = target.height() as i32 - region.end.y as i32;
            let place = Viewport {
                x: first.x as i32,
                y,
                width: size.x as u32,
                height: size.y as u32,
            };
            paste(
                &texture(context, &piece, None, Wrapping::ClampToEdge),
                target,
                place,
            );
        }
        let (field, painter, gl) = (
            &world.parts.ground,
            GroundPainter::new(world),
            (context, paste),
        );
        let samples = Region::between(corners, field.heights_m.size());
        self.ground.sculpt(world, samples);
        put(gl, &self.heights, samples, |x, z| field.heights_m[(x, z)]);
        put(gl, &self.light, samples, |x, z| {
            let [_, _, sun, sky] = self.source.light[(x, z)];
            light::texel(field, x, z, sun, sky)
        });
        let side = self.source.colours.width();
        let texels =
            Region::between(corners, USizeVec2::splat(side)).grown(1, USizeVec2::splat(side));
        put(gl, &self.colours, texels, |x, z| painter.texel(side, x, z));
    }
}
