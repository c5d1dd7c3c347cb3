//! Draws a frame's surfaces: first the opaque ones, then the sky behind them, then the water
//! and the glass.

use super::blit::ScreenTriangle;
use super::materials::Pass;
use super::programs::SurfacePrograms;
use super::scene::GpuScene;
use super::textures;
use super::uniforms::FrameUniforms;
use crate::render::lod::WipeSide;
use crate::render::scene::PlacedMesh;
use three_d::Viewport;
use three_d::core::{Blend, Context, Cull, DepthTest, RenderStates, Texture2DArray, WriteMask};
use worldloom_runtime::Result;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::weave::Pattern;

const OPAQUE: RenderStates = RenderStates {
    write_mask: WriteMask::COLOR_AND_DEPTH,
    depth_test: DepthTest::Less,
    blend: Blend::Disabled,
    cull: Cull::Back,
};
/// The sky is drawn on the far plane, so it must pass where the depth is still as it was cleared.
const BACKGROUND: RenderStates = RenderStates {
    write_mask: WriteMask::COLOR,
    depth_test: DepthTest::LessOrEqual,
    blend: Blend::Disabled,
    cull: Cull::None,
};
const TRANSLUCENT: RenderStates = RenderStates {
    blend: Blend::TRANSPARENCY,
    ..BACKGROUND
};

/// The programs and textures of the colour pass, which are the same for every world.
pub struct ColourPass {
    programs: SurfacePrograms,
    screen_triangle: ScreenTriangle,
    /// A layer for each built-in [`Pattern`], indexed by its discriminant.
    patterns: Texture2DArray,
}

impl ColourPass {
    pub fn new(context: &Context) -> Result<Self> {
        let patterns: Vec<Grid<u8>> = Pattern::NAMES
            .iter()
            .map(|(_, pattern)| pattern.texture())
            .collect();
        Ok(Self {
            programs: SurfacePrograms::new(context)?,
            screen_triangle: ScreenTriangle::new(context),
            patterns: textures::upload_array(context, &patterns),
        })
    }

    /// Draws into the render target that is being written.
    pub fn draw(&self, scene: &GpuScene, uniforms: &FrameUniforms<'_>, viewport: Viewport) {
        self.draw_objects(scene, Pass::Solid, uniforms, viewport);
        self.draw_objects(scene, Pass::Sheet, uniforms, viewport);
        self.draw_ground(uniforms, viewport);
        self.draw_sky(uniforms, viewport);
        if !uniforms.frame.ground.shows_wireframe {
            self.draw_water(uniforms, viewport);
        }
        self.draw_objects(scene, Pass::Blended, uniforms, viewport);
    }

    fn draw_objects(
        &self,
        scene: &GpuScene,
        pass: Pass,
        uniforms: &FrameUniforms<'_>,
        viewport: Viewport,
    ) {
        let mut meshes = Vec::from_iter(scene.visible_meshes(pass, uniforms.clip_from_world()));
        if meshes.is_empty() {
            return;
        }
        let states = match pass {
            Pass::Solid => OPAQUE,
            // The shader discards the back of a one-sided material.
            Pass::Sheet => RenderStates {
                cull: Cull::None,
                ..OPAQUE
            },
            Pass::Blended => {
                let eye = uniforms.frame.camera.eye();
                let distance = |placed: &PlacedMesh| placed.bounds.centre().distance(eye);
                meshes.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
                TRANSLUCENT
            }
        };

        let program = &self.programs.object;
        uniforms.send_to(program);
        program.use_texture_array("patterns", &self.patterns);
        scene.materials.send_to(program);

        // A split screen compares two levels of detail, one on each side of the column `wipe_px`.
        let width_px = viewport.width as f32;
        let wipe_px = width_px * uniforms.frame.wipe;
        for placed in meshes {
            let columns_px = match placed.side {
                None => [0.0, width_px],
                Some(WipeSide::Left) => [0.0, wipe_px],
                Some(WipeSide::Right) => [wipe_px, width_px],
            };
            program.use_uniform("visible_columns", three_d::Vec2::from(columns_px));
            scene.draw(placed, pass, program, states, viewport);
        }
    }

    fn draw_ground(&self, uniforms: &FrameUniforms<'_>, viewport: Viewport) {
        let ground = &uniforms.landscape.ground;

        // The cut faces are the vertical sides under the world's edges.
        uniforms.send_to(&self.programs.cut_face);
        ground
            .cut_faces
            .draw_whole(&self.programs.cut_face, OPAQUE, viewport);

        let program = if uniforms.frame.ground.shows_wireframe {
            &self.programs.wireframe
        } else {
            &self.programs.ground
        };
        uniforms.send_to(program);
        ground.draw(program, OPAQUE, viewport);
    }

    fn draw_sky(&self, uniforms: &FrameUniforms<'_>, viewport: Viewport) {
        uniforms.send_to(&self.programs.sky);
        self.screen_triangle
            .draw(&self.programs.sky, BACKGROUND, viewport);
    }

    fn draw_water(&self, uniforms: &FrameUniforms<'_>, viewport: Viewport) {
        let rivers_and_lakes = &uniforms.landscape.water;
        uniforms.send_to(&self.programs.fresh_water);
        rivers_and_lakes.draw_whole(&self.programs.fresh_water, TRANSLUCENT, viewport);

        // The sea has no mesh: its shader covers the whole screen.
        uniforms.send_to(&self.programs.sea);
        self.screen_triangle
            .draw(&self.programs.sea, TRANSLUCENT, viewport);
    }
}
