//! Renders frames into a texture, which is redrawn only when it would look different.
//!
//! A frame takes these steps: bring the landscape and the ground's mesh up to date, upload the
//! meshes that are new, draw the shadow pass, and draw the colour pass.

use super::blit::Blitter;
use super::colour_pass::ColourPass;
use super::ground::GroundReport;
use super::landscape::GpuLandscape;
use super::programs::opengl_error;
use super::scene::GpuScene;
use super::shadow_pass::ShadowPass;
use super::textures::{self, Sampling, infallible};
use super::uniforms::FrameUniforms;
use crate::render::frame::FrameInputs;
use eframe::glow;
use std::sync::Arc;
use three_d::Viewport;
use three_d::core::{
    ClearState, Context, RenderTarget, RenderTargetMultisample, ScissorBox, Texture2D, WriteMask,
};
use worldloom_runtime::Result;
use worldloom_runtime::geometry::Grid;

/// The samples per pixel in a full-quality frame.
const MSAA_SAMPLES: u32 = 4;

/// Owns every GPU resource. It must stay on the thread whose OpenGL context it was made with.
pub struct Renderer {
    context: Context,
    shadow_pass: ShadowPass,
    colour_pass: ColourPass,
    blitter: Blitter,
    scene: Option<GpuScene>,
    landscape: Option<GpuLandscape>,
    last: Option<DrawnFrame>,
}

struct DrawnFrame {
    inputs: FrameInputs,
    texture: Texture2D,
}

/// What rendering one frame took.
#[derive(Debug, Clone, Copy)]
pub struct FrameReport {
    pub ground: GroundReport,
    /// False if the last frame's texture could be reused.
    pub has_drawn: bool,
}

impl Renderer {
    pub fn new(gl: Arc<glow::Context>) -> Result<Self> {
        let context = Context::from_gl_context(gl).map_err(opengl_error)?;
        Ok(Self {
            shadow_pass: ShadowPass::new(&context)?,
            colour_pass: ColourPass::new(&context)?,
            blitter: Blitter::new(&context)?,
            scene: None,
            landscape: None,
            last: None,
            context,
        })
    }

    /// Renders a frame into the renderer's texture. [`Self::present`] then puts it in the window.
    pub fn render(&mut self, frame: &FrameInputs) -> FrameReport {
        let context = &self.context;
        let mut landscape =
            GpuLandscape::new(context, &frame.scene.landscape, self.landscape.take());
        // The draft is the world plus the brush strokes made since it was generated. Find the areas
        // that it changed before locking it, since that call takes the same lock.
        let stale_areas = landscape.take_stale_areas(frame);

        let draft = frame.draft.as_ref().map(|version| version.draft.lock());
        let world = draft
            .as_ref()
            .map_or(&*frame.scene.world, |draft| &draft.world);
        for area in stale_areas {
            landscape.patch(context, &self.blitter, world, area);
        }
        let ground = landscape.ground.refine(world, frame);

        let has_new_inputs = self.last.as_ref().is_none_or(|last| last.inputs != *frame);
        let has_drawn = has_new_inputs || ground.sent_bytes > 0;
        if has_drawn {
            landscape
                .ground
                .rebuild_derived_meshes(context, world, frame);
            self.redraw(frame, &landscape);
        }

        self.landscape = Some(landscape);
        FrameReport { ground, has_drawn }
    }

    /// Stretches the last frame over a viewport of the window, and changes nothing outside `clip`.
    pub fn present(&self, window_px: [u32; 2], viewport: Viewport, clip: ScissorBox) {
        let Some(last) = &self.last else {
            return;
        };

        // Blending leaves the texture's alpha below 1, which must not make the window translucent.
        let rgb_only = WriteMask {
            alpha: false,
            ..WriteMask::COLOR
        };
        let draw = infallible(|| self.blitter.draw(&last.texture, viewport, rgb_only));

        let [width, height] = window_px;
        let Ok(_) = RenderTarget::screen(&self.context, width, height).write_partially(clip, draw);
    }

    /// Returns the last frame in RGBA, from its top row down. It is empty before the first frame.
    pub fn pixels(&self) -> Vec<[u8; 4]> {
        match &self.last {
            Some(last) => last.texture.as_color_target(None).read(),
            None => Vec::new(),
        }
    }

    fn redraw(&mut self, frame: &FrameInputs, landscape: &GpuLandscape) {
        let scene = GpuScene::new(&self.context, &frame.scene, self.scene.take());

        let reuses_shadows = frame.is_low_quality && self.last.is_some();
        if !reuses_shadows {
            self.shadow_pass.draw(&scene, &frame.camera);
        }
        let texture = self.draw_colours(frame, &scene, landscape);

        self.scene = Some(scene);
        self.last = Some(DrawnFrame {
            inputs: frame.clone(),
            texture,
        });
    }

    /// Draws the colour pass into a new texture.
    fn draw_colours(
        &self,
        frame: &FrameInputs,
        scene: &GpuScene,
        landscape: &GpuLandscape,
    ) -> Texture2D {
        let context = &self.context;
        let [width, height] = if frame.is_low_quality {
            frame.size_px.map(|side_px| side_px.div_ceil(2))
        } else {
            frame.size_px
        };
        let viewport = Viewport::new_at_origo(width, height);

        // The wash is the overlay of territory or resource colours on the ground.
        let no_wash = Grid::filled(2, 2, [0; 4]);
        let wash = frame.wash.as_deref().unwrap_or(&no_wash);
        let uniforms = FrameUniforms {
            frame,
            aspect: viewport.aspect(),
            landscape,
            shadows: &self.shadow_pass,
            wash: &textures::upload(context, wash, Sampling::Clamped),
        };

        let texture = textures::empty::<[u8; 4]>(context, width, height, Sampling::Clamped);
        let clear = ClearState::color_and_depth(0.0, 0.0, 0.0, 1.0, 1.0);
        let draw = infallible(|| self.colour_pass.draw(scene, &uniforms, viewport));
        if frame.is_low_quality {
            let depth = textures::depth_buffer(context, width, height);
            let target = RenderTarget::new(texture.as_color_target(None), depth.as_depth_target());
            let Ok(_) = target.clear(clear).write(draw);
        } else {
            let target =
                RenderTargetMultisample::<[u8; 4], f32>::new(context, width, height, MSAA_SAMPLES);
            let Ok(_) = target.clear(clear).write(draw);
            target.resolve_color_to(&texture.as_color_target(None));
        }
        texture
    }
}
