//! Draws a rectangle over each of some balls in the world, with programs that start with
//! `sprite.vert`.

use super::draw_calls::count_draw_call;
use super::textures::infallible;
use super::uniforms::FrameUniforms;
use glam::{Vec3, Vec4};
use std::ops::Range;
use three_d::core::{
    Blend, DepthTest, InstanceBuffer, Program, RenderStates, Texture2D, VertexBuffer, WriteMask,
};

/// Two triangles.
const CORNERS: [[f32; 2]; 6] = [
    [-1.0, -1.0],
    [1.0, -1.0],
    [1.0, 1.0],
    [-1.0, -1.0],
    [1.0, 1.0],
    [-1.0, 1.0],
];

pub struct Sprite {
    pub centre: Vec3,
    pub radius_m: f32,
    pub colour: Vec4,
    /// For a lamp that is indoors, the heights between which it shines.
    pub storey_m: Option<Range<f32>>,
}

pub fn draw(
    sprites: &[Sprite],
    program: &Program,
    blend: Blend,
    target: &Texture2D,
    uniforms: &FrameUniforms<'_>,
) {
    if sprites.is_empty() {
        return;
    }
    let context = uniforms.context;
    let balls = Vec::from_iter(
        sprites
            .iter()
            .map(|sprite| sprite.centre.extend(sprite.radius_m).to_array()),
    );
    let colours = Vec::from_iter(sprites.iter().map(|sprite| sprite.colour.to_array()));
    // Out of doors the top is below the bottom.
    let storeys = Vec::from_iter(sprites.iter().map(|sprite| {
        sprite
            .storey_m
            .as_ref()
            .map_or([1.0, 0.0], |heights_m| [heights_m.start, heights_m.end])
    }));
    let storeys = InstanceBuffer::new_with_data(context, &storeys);
    let corners = VertexBuffer::new_with_data(context, &CORNERS);
    let balls = InstanceBuffer::new_with_data(context, &balls);
    let colours = InstanceBuffer::new_with_data(context, &colours);
    let states = RenderStates {
        write_mask: WriteMask::COLOR,
        depth_test: DepthTest::Always,
        blend,
        ..RenderStates::default()
    };

    let Ok(_) = target.as_color_target(None).write(infallible(|| {
        uniforms.send_to(program);
        program.use_vertex_attribute("corner", &corners);
        program.use_instance_attribute("ball", &balls);
        program.use_instance_attribute("ball_colour", &colours);
        if program.requires_attribute("ball_storey") {
            program.use_instance_attribute("ball_storey", &storeys);
        }
        count_draw_call();
        let viewport = uniforms.targets.viewport();
        program.draw_arrays_instanced(states, viewport, CORNERS.len() as u32, sprites.len() as u32);
    }));
}
