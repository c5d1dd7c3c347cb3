//! Sends a frame's camera, light, settings and textures to the shader programs that draw surfaces.
//!
//! The shaders document each uniform; most are declared in `light.glsl`. A program is sent only
//! those that it uses.

use super::landscape::GpuLandscape;
use super::shadow_pass::ShadowPass;
use crate::render::daylight::Daylight;
use crate::render::frame::FrameInputs;
use glam::{Mat4, Vec2, Vec3};
use three_d::core::{Program, Texture2D};
use worldloom_runtime::weave::Pattern;
use worldloom_runtime::world::DetailTexture;

/// The haze distance is the sum of these multiples of the camera's distance and the world's width,
/// which keeps the subject clear at any zoom.
const HAZE_CAMERA_DISTANCES: f32 = 3.2;
const HAZE_WORLD_WIDTHS: f32 = 1.1;

/// The inputs that every surface's program shares in one frame.
pub struct FrameUniforms<'a> {
    pub frame: &'a FrameInputs,
    /// The viewport's width over its height.
    pub aspect: f32,
    pub landscape: &'a GpuLandscape,
    pub shadows: &'a ShadowPass,
    /// A tint over the whole ground, such as the communities' colours.
    pub wash: &'a Texture2D,
}

impl FrameUniforms<'_> {
    pub fn clip_from_world(&self) -> Mat4 {
        let world = &self.frame.scene.world;
        self.frame.camera.fitted_clip_from_world(world, self.aspect)
    }

    pub fn send_to(&self, program: &Program) {
        self.send_camera(program);
        self.send_light(program);
        self.send_shadows(program);
        self.send_settings(program);
        self.send_ground_textures(program);
    }

    fn send_camera(&self, program: &Program) {
        let camera = &self.frame.camera;
        let forward = camera.ray(Vec2::ZERO, self.aspect);

        send_matrix(program, "clip_from_world", self.clip_from_world());
        send_vector(program, "eye", camera.eye());
        send_vector(program, "ray_forward", forward);
        send_vector(
            program,
            "ray_right",
            camera.ray(Vec2::X, self.aspect) - forward,
        );
        send_vector(
            program,
            "ray_up",
            camera.ray(Vec2::Y, self.aspect) - forward,
        );
    }

    fn send_light(&self, program: &Program) {
        let config = &self.frame.scene.world.config;
        let daylight = Daylight::at(config.viewing.hour);
        let haze_distance_m = HAZE_CAMERA_DISTANCES * self.frame.camera.distance_m
            + HAZE_WORLD_WIDTHS * config.size_m.max_element();

        send_vector(program, "to_sun", daylight.to_sun);
        send_vector(program, "sunlight", daylight.sunlight);
        send_vector(program, "skylight", daylight.skylight);
        send_vector(program, "haze", daylight.haze);
        send_vector(program, "zenith", daylight.zenith);
        send_number(program, "night", daylight.night);
        send_number(program, "haze_distance", haze_distance_m);
    }

    fn send_shadows(&self, program: &Program) {
        let projection = self.shadows.projection;

        send_matrix(program, "shadow_from_world", projection.shadow_from_world);
        send_number(program, "shadow_texel", projection.texel_m);
        if program.requires_uniform("shadow_map") {
            program.use_depth_texture("shadow_map", &self.shadows.depths);
        }
    }

    fn send_settings(&self, program: &Program) {
        let scene = &self.frame.scene;
        let config = &scene.world.config;

        // With no detail image the strength is 0, and any span will do.
        let detail = config.detail_texture.unwrap_or(DetailTexture {
            strength: 0.0,
            span_m: 1.0,
        });

        program
            .use_uniform_if_required("world_size", three_d::Vec2::from(config.size_m.to_array()));
        send_number(program, "sea_level", scene.world.sea_level_m());
        send_number(program, "is_island", f32::from(scene.landscape.is_island));
        send_number(program, "detail_strength", detail.strength);
        send_number(program, "detail_span", detail.span_m);
        send_number(program, "glass_pattern", f32::from(Pattern::Glass as u8));
        send_number(program, "tints_levels", f32::from(self.frame.tints_levels));
    }

    fn send_ground_textures(&self, program: &Program) {
        send_texture(program, "ground_colours", &self.landscape.colours);
        send_texture(program, "ground_light", &self.landscape.light);
        send_texture(program, "ground_heights", &self.landscape.heights);
        send_texture(program, "ground_detail", &self.landscape.detail);
        send_texture(program, "wash", self.wash);
    }
}

fn send_number(program: &Program, name: &str, number: f32) {
    program.use_uniform_if_required(name, number);
}

fn send_vector(program: &Program, name: &str, vector: Vec3) {
    program.use_uniform_if_required(name, three_d::Vec3::from(vector.to_array()));
}

fn send_matrix(program: &Program, name: &str, matrix: Mat4) {
    program.use_uniform_if_required(name, three_d::Mat4::from(matrix.to_cols_array_2d()));
}

fn send_texture(program: &Program, name: &str, texture: &Texture2D) {
    if program.requires_uniform(name) {
        program.use_texture(name, texture);
    }
}
