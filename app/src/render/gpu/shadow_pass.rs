//! Draws the shadow maps: for each cascade, the depth of the objects as the sun sees them.
//!
//! The ground is left out. Its own shadows are baked, and reach across the whole world. Blended
//! materials cast no shadow.

use super::materials::Pass;
use super::surface_pass::{self, Projection};
use super::textures::infallible;
use super::uniforms::FrameUniforms;
use crate::render::cascades::{Cascade, Casters, ShadowedView};
use crate::render::daylight::Daylight;
use crate::render::frame::FrameInputs;
use crate::render::lod::WipeSide;
use glam::{Mat4, Vec3};
use three_d::Viewport;
use three_d::core::{
    ClearState, Context, Cull, DepthTexture2DArray, RenderStates, Wrapping, WriteMask,
};
use worldloom_runtime::geometry::Bounds;

/// The shadowed box is rounded outwards to this, so that it is the same from scene to scene.
const BOUNDS_STEP_M: f32 = 32.0;

/// A shadow on the sea's bed shows down to this depth.
const SEEN_DEPTH_M: f32 = 10.0;

pub struct ShadowMaps {
    pub depths: DepthTexture2DArray,
    /// What each layer of `depths` shows.
    pub cascades: Vec<Cascade>,
}

impl ShadowMaps {
    /// Fits maps to a frame. They are empty until [`draw`] has run.
    pub fn new(context: &Context, frame: &FrameInputs, earlier: Option<Self>) -> Self {
        let effort = frame.quality.effort();
        let world = &frame.scene.world;
        let view = ShadowedView {
            camera: frame.camera,
            aspect: frame.aspect(),
            clearance_m: frame.camera.clearance_m(world),
            bounds: shadowed_bounds(frame),
            to_sun: Daylight::at(world.hour()).to_sun,
        };

        let side_px = effort.shadow_side_px;
        let count = effort.cascade_count as u32;
        let clamp = Wrapping::ClampToEdge;
        let depths = match earlier {
            Some(Self { depths, .. }) if depths.width() == side_px && depths.depth() == count => {
                depths
            }
            _ => DepthTexture2DArray::new::<f32>(context, side_px, side_px, count, clamp, clamp),
        };
        Self {
            depths,
            cascades: view.cascades(effort.cascade_count, side_px),
        }
    }
}

fn shadowed_bounds(frame: &FrameInputs) -> Bounds {
    let world = &frame.scene.world;
    let [width_m, depth_m] = world.size_m();
    let [lowest_m, highest_m] = world.height_range_m();
    let land = Bounds {
        min: Vec3::Y * lowest_m.max(world.sea_level_m()),
        max: Vec3::new(width_m, highest_m.max(world.sea_level_m()), depth_m),
    };
    let all = frame
        .scene
        .meshes
        .iter()
        .map(|placed| placed.bounds)
        .fold(land, Bounds::union);
    Bounds {
        min: (all.min / BOUNDS_STEP_M).floor() * BOUNDS_STEP_M,
        max: (all.max / BOUNDS_STEP_M + 1.0).floor() * BOUNDS_STEP_M,
    }
}

pub fn draw(uniforms: &FrameUniforms<'_>) {
    let maps = uniforms.shadows;
    let frame = uniforms.frame;
    let world = &frame.scene.world;
    let view_from_world = frame.camera.fitted_clip_from_world(world, frame.aspect());
    for (layer, cascade) in maps.cascades.iter().enumerate() {
        let projection = Projection {
            clip_from_offset: cascade.shadow_from_world
                * Mat4::from_translation(frame.camera.eye()),
            viewport: Viewport::new_at_origo(maps.depths.width(), maps.depths.height()),
            states: RenderStates {
                write_mask: WriteMask::DEPTH,
                cull: Cull::Back,
                ..RenderStates::default()
            },
            // There is one set of maps, so in a split screen one side casts the shadows for both.
            only_side: Some(WipeSide::Left),
            casters: Some(Casters {
                finer: maps.cascades[..layer].last().copied(),
                view_from_world,
                to_sun: uniforms.daylight.to_sun,
                floor_m: world.height_range_m()[0].max(world.sea_level_m()) - SEEN_DEPTH_M,
            }),
        };
        let holed = &uniforms.object_programs().holed_depth;
        let target = maps.depths.as_depth_target(layer as u32);
        let Ok(_) = target.clear(ClearState::depth(1.0)).write(infallible(|| {
            surface_pass::draw_objects(
                uniforms,
                &projection,
                Pass::Solid,
                [&uniforms.programs.depth, holed],
            );
            surface_pass::draw_objects(uniforms, &projection, Pass::Holed, [holed, holed]);
        }));
    }
}
