//! Renders frames into a texture, which is redrawn only when it would look different.
//!
//! A frame first brings the landscape and the ground's mesh up to date, and uploads the meshes that
//! are new. Then come its passes:
//!
//! | Pass | Makes |
//! |---|---|
//! | `shadow_pass` | The depth of the objects from the sun, in cascades |
//! | `surface_pass` | Each pixel's colour, normal, shine and range |
//! | `light_pass` | Ambient occlusion, and then the lit picture with its sky and lamps |
//! | `water_pass` | The same with water, spray and glass |
//! | `film_pass` | The colours on screen |

use super::blit::Blitter;
use super::landscape::GpuLandscape;
use super::programs::{Programs, opengl_error};
use super::scene::GpuScene;
use super::shadow_pass::{self, ShadowMaps};
use super::targets::Targets;
use super::textures::{self, Sampling, infallible};
use super::uniforms::FrameUniforms;
use super::{film_pass, light_pass, patterns, surface_pass, water_pass};
use crate::render::daylight::Daylight;
use crate::render::frame::FrameInputs;
use crate::render::ground_diagnostics::GroundReport;
use eframe::glow::{self, HasContext};
use std::cell::OnceCell;
use std::sync::Arc;
use three_d::Viewport;
use three_d::core::{Context, RenderTarget, ScissorBox, Texture2D, Texture2DArray, WriteMask};
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::{Error, Result};

/// Owns every GPU resource. It must stay on the thread whose OpenGL context it was made with.
pub struct Renderer {
    context: Context,
    programs: Programs,
    blitter: Blitter,
    patterns: OnceCell<Texture2DArray>,
    landscape: Option<GpuLandscape>,
    last: Option<DrawnFrame>,
}

/// A frame, and all that was drawn for it.
struct DrawnFrame {
    inputs: FrameInputs,
    scene: GpuScene,
    shadows: ShadowMaps,
    targets: Targets,
    /// The overlay of territory or resource colours on the ground.
    wash: Texture2D,
}

/// What rendering one frame took.
#[derive(Debug, Clone, Copy)]
pub struct FrameReport {
    pub ground: GroundReport,
    /// False if the last frame's texture could be reused.
    pub has_drawn: bool,
    /// Whether levels of detail are still fading into each other, so that another frame is needed.
    pub is_fading: bool,
}

impl Renderer {
    pub fn new(gl: Arc<glow::Context>) -> Result<Self> {
        let context = Context::from_gl_context(gl).map_err(opengl_error)?;
        Ok(Self {
            programs: Programs::new(&context)?,
            blitter: Blitter::new(&context)?,
            patterns: OnceCell::new(),
            landscape: None,
            last: None,
            context,
        })
    }

    pub fn gl(&self) -> Arc<glow::Context> {
        Arc::clone(&self.context)
    }

    /// Fails if a frame is larger than the GPU's largest texture.
    pub fn check_size(&self, frame: &FrameInputs) -> Result<()> {
        // SAFETY: the renderer's context is current, and the call takes no pointer.
        let max_side_px = unsafe { self.context.get_parameter_i32(glow::MAX_TEXTURE_SIZE) } as u32;
        if frame
            .drawn_size_px()
            .iter()
            .any(|&side_px| side_px > max_side_px)
        {
            let cause = format!(
                "this GPU draws at most {max_side_px} pixels a side; choose a smaller size or a lower quality"
            );
            return Err(Error::invalid("The picture", cause));
        }
        Ok(())
    }

    /// Fails if OpenGL has run out of memory, after which it draws nothing sound.
    pub fn check_memory(&self) -> Result<()> {
        // SAFETY: the renderer's context is current, and the call takes no pointer.
        if unsafe { self.context.get_error() } == glow::OUT_OF_MEMORY {
            let cause = "the GPU has too little memory; choose a smaller size or a lower quality";
            return Err(Error::invalid("The picture", cause));
        }
        Ok(())
    }

    /// Renders a frame into the renderer's texture. [`Self::present`] then puts it in the window.
    pub fn render(&mut self, frame: &FrameInputs) -> FrameReport {
        let context = &self.context;
        let mut landscape = GpuLandscape::new(
            context,
            &self.blitter,
            &frame.scene.landscape,
            self.landscape.take(),
        );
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
        let ground = landscape.ground.refine(frame);

        let has_drawn = ground.sent_bytes > 0
            || self
                .last
                .as_ref()
                .is_none_or(|last| last.inputs != *frame || last.scene.is_fading());
        if has_drawn {
            landscape
                .ground
                .rebuild_derived_meshes(context, world, frame);
            self.redraw(frame, &landscape);
        } else {
            self.move_water(frame, &landscape);
        }

        self.landscape = Some(landscape);
        let is_fading = self
            .last
            .as_ref()
            .is_some_and(|last| last.scene.is_fading());
        FrameReport {
            ground,
            has_drawn,
            is_fading,
        }
    }

    /// Stretches the last frame over a viewport of the window, and changes nothing outside `clip`.
    pub fn present(&self, window_px: [u32; 2], viewport: Viewport, clip: ScissorBox) {
        let Some(last) = &self.last else {
            return;
        };

        let draw = infallible(|| {
            self.blitter
                .draw(&last.targets.finished, viewport, WriteMask::COLOR)
        });

        let [width, height] = window_px;
        let Ok(_) = RenderTarget::screen(&self.context, width, height).write_partially(clip, draw);
    }

    /// Returns the last frame in RGBA, from its top row down. It is empty before the first frame.
    pub fn pixels(&self) -> Vec<[u8; 4]> {
        let Some(last) = &self.last else {
            return Vec::new();
        };
        let [width, height] = last.inputs.size_px;
        let texture = textures::empty::<[u8; 4]>(&self.context, width, height, Sampling::Clamped);
        let target = texture.as_color_target(None);
        self.blitter.copy_into(
            &last.targets.finished,
            &target,
            Viewport::new_at_origo(width, height),
        );
        target.read()
    }

    fn redraw(&mut self, frame: &FrameInputs, landscape: &GpuLandscape) {
        let context = &self.context;
        let (scene, shadows, targets) = match self.last.take() {
            Some(last) => (Some(last.scene), Some(last.shadows), Some(last.targets)),
            None => (None, None, None),
        };
        let reuses_shadows = frame.is_hurried && shadows.is_some();
        let size_px = frame.drawn_size_px();
        let no_wash = Grid::filled(2, 2, [0; 4]);
        let drawn = DrawnFrame {
            inputs: frame.clone(),
            scene: GpuScene::new(context, frame, scene),
            shadows: match shadows {
                Some(shadows) if reuses_shadows => shadows,
                earlier => ShadowMaps::new(context, frame, earlier),
            },
            targets: targets
                .filter(|targets| targets.size_px == size_px)
                .unwrap_or_else(|| Targets::new(context, size_px)),
            wash: textures::upload(
                context,
                frame.wash.as_deref().unwrap_or(&no_wash),
                Sampling::Clamped,
            ),
        };

        let uniforms = self.uniforms(&drawn, landscape);
        if !reuses_shadows {
            shadow_pass::draw(&uniforms);
        }
        surface_pass::draw(&uniforms);
        light_pass::draw(&uniforms);
        water_pass::draw(&uniforms);
        film_pass::draw(&uniforms);
        self.last = Some(drawn);
    }

    /// Redraws only the water and what follows it, if its clock has moved.
    fn move_water(&mut self, frame: &FrameInputs, landscape: &GpuLandscape) {
        let Some(mut last) = self
            .last
            .take_if(|last| last.inputs.water_clock_s != frame.water_clock_s)
        else {
            return;
        };
        last.inputs.water_clock_s = frame.water_clock_s;
        let uniforms = self.uniforms(&last, landscape);
        water_pass::draw(&uniforms);
        film_pass::draw(&uniforms);
        self.last = Some(last);
    }

    fn uniforms<'a>(
        &'a self,
        drawn: &'a DrawnFrame,
        landscape: &'a GpuLandscape,
    ) -> FrameUniforms<'a> {
        let frame = &drawn.inputs;
        let upload_patterns = || {
            textures::upload_array(
                &self.context,
                &patterns::all(),
                Sampling::RepeatedWithMipmaps,
            )
        };
        FrameUniforms {
            context: &self.context,
            frame,
            effort: frame.drawn_quality().effort(),
            daylight: Daylight::at(frame.scene.world.hour()),
            programs: &self.programs,
            blitter: &self.blitter,
            targets: &drawn.targets,
            scene: &drawn.scene,
            landscape,
            shadows: &drawn.shadows,
            patterns: self.patterns.get_or_init(upload_patterns),
            wash: &drawn.wash,
        }
    }
}
