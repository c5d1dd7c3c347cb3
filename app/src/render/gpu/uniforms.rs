//! What the passes of one frame share, and the sending of it to shader programs.
//!
//! The shaders document each uniform. A program is sent only those that it uses.

use super::blit::Blitter;
use super::landscape::GpuLandscape;
use super::programs::{ObjectPrograms, Programs};
use super::scene::GpuScene;
use super::shadow_pass::ShadowMaps;
use super::targets::Targets;
use crate::render::daylight::Daylight;
use crate::render::frame::FrameInputs;
use crate::render::quality::Effort;
use glam::{Mat4, Vec2, Vec3};
use three_d::core::{Context, Program, Texture2D, Texture2DArray};
use worldloom_runtime::geometry::Key;

/// The haze distance is the sum of these multiples of the camera's distance and the world's width,
/// which keeps the subject clear at any zoom.
const HAZE_CAMERA_DISTANCES: f32 = 3.2;
const HAZE_WORLD_WIDTHS: f32 = 1.1;

/// In widths of a cloud.
const MAX_CLOUD_SHIFT: f32 = 100.0;

pub struct FrameUniforms<'a> {
    pub context: &'a Context,
    pub frame: &'a FrameInputs,
    pub effort: Effort,
    pub daylight: Daylight,
    pub programs: &'a Programs,
    pub blitter: &'a Blitter,
    pub targets: &'a Targets,
    pub scene: &'a GpuScene,
    pub landscape: &'a GpuLandscape,
    pub shadows: &'a ShadowMaps,
    /// A layer for each built-in pattern.
    pub patterns: &'a Texture2DArray,
    /// A tint over the whole ground, such as the communities' colours.
    pub wash: &'a Texture2D,
}

impl FrameUniforms<'_> {
    pub fn clip_from_offset(&self) -> Mat4 {
        let camera = &self.frame.camera;
        let [near_m, far_m] = camera.planes_m(&self.frame.scene.world);
        camera.clip_from_offset(self.frame.aspect(), near_m, far_m)
    }

    pub fn object_programs(&self) -> &ObjectPrograms {
        if self.scene.materials.has_images() {
            &self.programs.pictured_objects
        } else {
            &self.programs.patterned_objects
        }
    }

    pub fn send_to(&self, program: &Program) {
        self.send_camera(program);
        self.send_light(program);
        self.send_shadows(program);
        self.send_settings(program);
        self.send_textures(program);
    }

    fn send_camera(&self, program: &Program) {
        let camera = &self.frame.camera;
        let forward = camera.ray(Vec2::ZERO, self.frame.aspect());

        send_matrix(program, "clip_from_offset", self.clip_from_offset());
        send_vector(program, "eye", camera.eye());
        send_vector(program, "ray_forward", forward);
        send_vector(
            program,
            "ray_right",
            camera.ray(Vec2::X, self.frame.aspect()) - forward,
        );
        send_vector(
            program,
            "ray_up",
            camera.ray(Vec2::Y, self.frame.aspect()) - forward,
        );
    }

    fn send_light(&self, program: &Program) {
        let world = &self.frame.scene.world;
        let daylight = &self.daylight;
        let haze_distance_m = HAZE_CAMERA_DISTANCES * self.frame.camera.distance_m
            + HAZE_WORLD_WIDTHS * Vec2::from(world.size_m()).max_element();

        send_vector(program, "to_sun", daylight.to_sun);
        send_vector(program, "sunlight", daylight.sunlight);
        send_vector(program, "skylight", daylight.skylight);
        send_vector(program, "haze", daylight.haze);
        send_vector(program, "zenith", daylight.zenith);
        send_number(program, "night", daylight.night);
        send_number(program, "windows_lit", daylight.night);
        send_number(program, "haze_distance", haze_distance_m);
        let cloud_shift = Key::new(world.seed().into())
            .label(world.name())
            .unit_pair()
            * MAX_CLOUD_SHIFT;
        program.use_uniform_if_required("cloud_shift", three_d::Vec2::from(cloud_shift.to_array()));
    }

    fn send_shadows(&self, program: &Program) {
        if !program.requires_uniform("shadow_maps") {
            return;
        }
        let cascades = &self.shadows.cascades;
        let world_from_offset = Mat4::from_translation(self.frame.camera.eye());
        let matrices = Vec::from_iter(cascades.iter().map(|cascade| {
            three_d::Mat4::from((cascade.shadow_from_world * world_from_offset).to_cols_array_2d())
        }));
        let texels_m = Vec::from_iter(cascades.iter().map(|cascade| cascade.texel_m));
        program.use_uniform_array("shadow_from_offset", &matrices);
        program.use_uniform_array("shadow_texels", &texels_m);
        program.use_uniform("cascade_count", cascades.len() as i32);
        program.use_depth_texture_array("shadow_maps", &self.shadows.depths);
    }

    fn send_settings(&self, program: &Program) {
        let scene = &self.frame.scene;
        let detail = &self.landscape.detail;

        program.use_uniform_if_required("world_size", three_d::Vec2::from(scene.world.size_m()));
        send_number(program, "sea_level", scene.world.sea_level_m());
        send_number(program, "is_island", f32::from(scene.landscape.is_island));
        send_number(program, "detail_strength", detail.strength);
        send_number(program, "detail_span", detail.span_m);
        send_number(program, "seconds", self.frame.water_clock_s);
        send_number(program, "cover_reach", self.effort.cover_reach_m);
        program.use_uniform_if_required("mirror_steps", self.effort.mirror_steps);
        send_number(program, "tints_levels", f32::from(self.frame.tints_levels));
    }

    fn send_textures(&self, program: &Program) {
        send_texture(program, "ground_colours", &self.landscape.colours);
        send_texture(program, "ground_light", &self.landscape.light);
        send_texture(program, "ground_heights", &self.landscape.heights);
        send_texture(program, "ground_detail", &self.landscape.detail.texture);
        send_texture(program, "verges", &self.landscape.verges);
        send_texture(program, "wash", self.wash);
        send_texture(program, "ranges", &self.targets.ranges);
        send_texture(program, "dry_picture", &self.targets.dry_picture);
        for (name, array) in [
            ("layer_weights", &self.landscape.layer_weights),
            ("layer_tints", &self.landscape.layer_tints),
            ("patterns", self.patterns),
            ("surfaces", &self.targets.surfaces),
        ] {
            if program.requires_uniform(name) {
                program.use_texture_array(name, array);
            }
        }
    }
}

fn send_number(program: &Program, name: &str, number: f32) {
    program.use_uniform_if_required(name, number);
}

fn send_vector(program: &Program, name: &str, vector: Vec3) {
    program.use_uniform_if_required(name, three_d::Vec3::from(vector.to_array()));
}

pub fn send_matrix(program: &Program, name: &str, matrix: Mat4) {
    program.use_uniform_if_required(name, three_d::Mat4::from(matrix.to_cols_array_2d()));
}

fn send_texture(program: &Program, name: &str, texture: &Texture2D) {
    if program.requires_uniform(name) {
        program.use_texture(name, texture);
    }
}
