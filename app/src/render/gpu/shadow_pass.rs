//! Draws the shadow map: the depth, as the sun sees it, of the objects near the camera's target.
//!
//! The ground is left out. Its own shadows are baked, and reach across the whole world. Blended
//! materials cast no shadow.

use super::materials::Pass;
use super::programs;
use super::scene::GpuScene;
use super::textures::{self, infallible};
use crate::render::camera::Camera;
use crate::render::daylight::Daylight;
use crate::render::lod::WipeSide;
use glam::camera::rh::view::look_to_mat4;
use glam::{Mat4, Vec3};
use three_d::Viewport;
use three_d::core::{ClearState, Context, Cull, DepthTexture2D, Program, RenderStates, WriteMask};
use worldloom_runtime::{Result, World};

const MAP_SIDE_PX: u32 = 4096;

/// The radius that the map covers, divided by the camera's distance from its target.
const RADIUS_PER_DISTANCE: f32 = 1.5;
/// A camera with more pitch than this, in radians, looks down and sees only a little ground.
const STEEP_PITCH: f32 = 0.2;
const MIN_STEEP_RADIUS_M: f32 = 30.0;
/// A level camera sees far along a street.
const MIN_LEVEL_RADIUS_M: f32 = 110.0;
/// The map's centre moves ahead if the eye lies within this fraction of its radius from the target.
const LOOK_AHEAD_FRACTION: f32 = 0.8;
/// How far the map reaches towards the sun and away from it, in radii.
const DEPTH_RANGE_RADII: f32 = 4.0;

/// Where the shadow map lies in the world.
#[derive(Clone, Copy, Default)]
pub struct ShadowProjection {
    /// An orthographic projection along the sunlight.
    pub shadow_from_world: Mat4,
    /// The width of one of the map's texels.
    pub texel_m: f32,
}

impl ShadowProjection {
    fn for_camera(camera: &Camera, world: &World) -> Self {
        let min_radius_m = if camera.pitch > STEEP_PITCH {
            MIN_STEEP_RADIUS_M
        } else {
            MIN_LEVEL_RADIUS_M
        };
        let max_radius_m = (world.config.size_m.length() / 2.0).max(MIN_LEVEL_RADIUS_M);
        let radius_m = (camera.distance_m * RADIUS_PER_DISTANCE).clamp(min_radius_m, max_radius_m);

        // Shadows behind the eye are wasted, so the centre moves ahead by half of the distance
        // covered there.
        let forward = (camera.target - camera.eye())
            .with_y(0.0)
            .normalize_or_zero();
        let coverage_behind_m = (radius_m * LOOK_AHEAD_FRACTION - camera.distance_m).max(0.0);
        let centre = camera.target + forward * coverage_behind_m * 0.5;

        let to_sun = Daylight::at(world.config.viewing.hour).to_sun;
        let view = look_to_mat4(centre, -to_sun, Vec3::Y);
        let scale = Vec3::new(1.0, 1.0, -1.0 / DEPTH_RANGE_RADII) / radius_m;
        Self {
            shadow_from_world: Mat4::from_scale(scale) * view,
            texel_m: 2.0 * radius_m / MAP_SIDE_PX as f32,
        }
    }
}

/// The shadow map, and the shader programs that draw it.
pub struct ShadowPass {
    solid_program: Program,
    cut_out_program: Program,
    pub depths: DepthTexture2D,
    /// The projection that `depths` was last drawn with.
    pub projection: ShadowProjection,
}

impl ShadowPass {
    pub fn new(context: &Context) -> Result<Self> {
        Ok(Self {
            solid_program: programs::depth_only(context)?,
            cut_out_program: programs::cut_out_depth(context)?,
            depths: textures::depth_buffer(context, MAP_SIDE_PX, MAP_SIDE_PX),
            projection: ShadowProjection::default(),
        })
    }

    pub fn draw(&mut self, scene: &GpuScene, camera: &Camera) {
        self.projection = ShadowProjection::for_camera(camera, &scene.source.world);

        let target = self.depths.as_depth_target();
        target.clear(ClearState::depth(1.0));
        let Ok(_) = target.write(infallible(|| {
            self.draw_casters(scene, Pass::Solid, &self.solid_program, Cull::Back);
            scene.materials.send_to(&self.cut_out_program);
            self.draw_casters(scene, Pass::Sheet, &self.cut_out_program, Cull::None);
        }));
    }

    fn draw_casters(&self, scene: &GpuScene, pass: Pass, program: &Program, cull: Cull) {
        let shadow_from_world = self.projection.shadow_from_world;
        let viewport = Viewport::new_at_origo(MAP_SIDE_PX, MAP_SIDE_PX);
        let states = RenderStates {
            write_mask: WriteMask::DEPTH,
            cull,
            ..RenderStates::default()
        };

        let matrix = three_d::Mat4::from(shadow_from_world.to_cols_array_2d());
        program.use_uniform("clip_from_world", matrix);
        for placed in scene.visible_meshes(pass, shadow_from_world) {
            // There is one map, so when the view is split to compare levels of detail, the left
            // side's meshes cast the shadows for both sides.
            if placed.is_drawn_on(WipeSide::Left) {
                scene.draw(placed, pass, program, states, viewport);
            }
        }
    }
}
