//! Full-screen passes: a triangle that covers the viewport, and texture copies that use it.

use super::draw_calls::count_draw_call;
use super::programs;
use super::textures::infallible;
use three_d::Viewport;
use three_d::core::{
    ColorTarget, Context, DepthTest, Program, RenderStates, Texture2D, VertexBuffer, WriteMask,
};
use worldloom_runtime::Result;

/// One triangle that covers the viewport, for programs that start with `screen.vert`.
pub struct ScreenTriangle {
    corners: VertexBuffer<[f32; 2]>,
}

impl ScreenTriangle {
    pub fn new(context: &Context) -> Self {
        let corners_ndc = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];
        Self {
            corners: VertexBuffer::new_with_data(context, &corners_ndc),
        }
    }

    pub fn draw(&self, program: &Program, states: RenderStates, viewport: Viewport) {
        program.use_vertex_attribute("corner", &self.corners);
        count_draw_call();
        program.draw_arrays(states, viewport, 3);
    }

    /// Runs a program, which has been sent its inputs, for every texel of a texture.
    pub fn fill(&self, target: &Texture2D, program: &Program) {
        let states = RenderStates {
            depth_test: DepthTest::Always,
            write_mask: WriteMask::COLOR,
            ..RenderStates::default()
        };
        let viewport = Viewport::new_at_origo(target.width(), target.height());
        let Ok(_) = target
            .as_color_target(None)
            .write(infallible(|| self.draw(program, states, viewport)));
    }
}

/// Copies textures by drawing them.
pub struct Blitter {
    program: Program,
    pub triangle: ScreenTriangle,
}

impl Blitter {
    pub fn new(context: &Context) -> Result<Self> {
        Ok(Self {
            program: programs::copy(context)?,
            triangle: ScreenTriangle::new(context),
        })
    }

    /// Stretches a texture over a viewport of the render target that is being written.
    pub fn draw(&self, source: &Texture2D, viewport: Viewport, write_mask: WriteMask) {
        let states = RenderStates {
            depth_test: DepthTest::Always,
            write_mask,
            ..RenderStates::default()
        };
        self.program.use_texture("source", source);
        self.triangle.draw(&self.program, states, viewport);
    }

    /// Stretches `source` over a viewport of `target`.
    pub fn copy_into(&self, source: &Texture2D, target: &ColorTarget<'_>, viewport: Viewport) {
        let draw = infallible(|| self.draw(source, viewport, WriteMask::COLOR));
        let Ok(_) = target.write(draw);
    }
}
