//! Renders a world to pixels with no window on screen.

use super::camera::Camera;
use super::frame::{DepthOfField, FrameInputs};
use super::gpu::Renderer;
use super::lod::{Cutaway, Detail, LodView};
use super::quality::Quality;
use super::scene::SceneBuilder;
use eframe::glow::{self, HasContext};
use std::sync::Arc;
use std::time::{Duration, Instant};
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::{Error, Result, World};

type Pixels = Grid<[u8; 3]>;
type Draw<'a, T> = dyn Fn(Arc<glow::Context>) -> Result<T> + 'a;

/// How a picture is taken.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shot {
    pub camera: Camera,
    pub size_px: [u32; 2],
    pub detail: Detail,
    pub quality: Quality,
    pub depth_of_field: DepthOfField,
    /// The time of day, if it is not the world's own.
    pub hour: Option<f32>,
    pub cutaway: Option<Cutaway>,
}

impl Shot {
    /// Creates a shot at the highest quality, with everything sharp.
    pub fn new(camera: Camera, size_px: [u32; 2]) -> Self {
        Self {
            camera,
            size_px,
            detail: Detail::BySize,
            cutaway: None,
            quality: Quality::High,
            depth_of_field: DepthOfField::default(),
            hour: None,
        }
    }

    /// Builds the scene that the shot shows. The camera is first lifted out of the ground if need
    /// be.
    pub fn frame(mut self, world: &Arc<World>) -> Result<FrameInputs> {
        let mut world = world.clone();
        if let Some(hour) = self.hour {
            Arc::make_mut(&mut world).config.viewing.hour = hour;
        }
        self.camera.stay_above_ground(&world);
        let view = LodView {
            cutaway: self.cutaway,
            ..self.camera.lod_view(self.detail, self.size_px[1] as f32)
        };
        let scene = SceneBuilder::default().build(&world, view)?;
        Ok(FrameInputs {
            size_px: self.size_px,
            quality: self.quality,
            depth_of_field: self.depth_of_field,
            ..FrameInputs::new(scene.into(), self.camera)
        })
    }
}

/// Renders a shot to RGB pixels.
pub fn render_picture(world: &Arc<World>, shot: Shot) -> Result<Grid<[u8; 3]>> {
    let frame = shot.frame(world)?;
    with_opengl(&|gl| draw_frame(gl, &frame))
}

/// Renders frames one after another with one renderer, as a window would.
pub fn render_frames(frames: &[FrameInputs]) -> Result<Vec<Pixels>> {
    with_opengl(&|gl| {
        let mut renderer = Renderer::new(gl)?;
        frames
            .iter()
            .map(|frame| pixels_of(&mut renderer, frame))
            .collect()
    })
}

/// How long each of some frames took.
pub struct FrameTimes {
    /// The name that OpenGL has for its renderer.
    pub renderer: String,
    pub durations: Vec<Duration>,
}

/// Renders frames as a window would, and times each until the GPU has finished it.
pub fn time_frames(frames: &[FrameInputs]) -> Result<FrameTimes> {
    with_opengl(&|gl| {
        let mut renderer = Renderer::new(gl.clone())?;
        let mut durations = Vec::new();
        for frame in frames {
            let started = Instant::now();
            renderer.render(frame);
            // SAFETY: the context is current, and the call takes no pointer.
            unsafe { gl.finish() };
            durations.push(started.elapsed());
        }
        Ok(FrameTimes {
            // SAFETY: as above.
            renderer: unsafe { gl.get_parameter_string(glow::RENDERER) },
            durations,
        })
    })
}

/// Draws a frame with a renderer of its own.
pub fn draw_frame(gl: Arc<glow::Context>, frame: &FrameInputs) -> Result<Pixels> {
    pixels_of(&mut Renderer::new(gl)?, frame)
}

fn pixels_of(renderer: &mut Renderer, frame: &FrameInputs) -> Result<Pixels> {
    renderer.check_size(frame)?;
    renderer.render(frame);
    let pixels = renderer
        .pixels()
        .iter()
        .map(|&[r, g, b, _]| [r, g, b])
        .collect();
    renderer.check_memory()?;
    let [width, height] = frame.size_px;
    Grid::from_cells(width as usize, height as usize, pixels)
        .ok_or_else(|| Error::invalid("OpenGL", "the picture is not the requested size"))
}

fn with_opengl<T>(draw: &Draw<'_, T>) -> Result<T> {
    let drawn = draw_without_display(draw).or_else(|| draw_in_hidden_window(draw));
    drawn.unwrap_or_else(|| {
        Err(Error::invalid(
            "OpenGL",
            "no context could be created; install Mesa (libegl1 and libgl1-mesa-dri on Debian), \
             or use --view map",
        ))
    })
}

/// Draws through EGL, which needs no display server. `None` if no device offers OpenGL 3.3.
#[cfg(target_os = "linux")]
fn draw_without_display<T>(draw: &Draw<'_, T>) -> Option<Result<T>> {
    use glutin::api::egl::{device::Device, display::Display};
    use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
    use glutin::display::GlDisplay;

    Device::query_devices().ok()?.find_map(|device| {
        let template = ConfigTemplateBuilder::new()
            .with_surface_type(ConfigSurfaceTypes::empty())
            .build();
        let attributes = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
            .build(None);

        // SAFETY: no window or display handle is passed, and `_current` keeps the context current
        // for as long as `gl` is used.
        unsafe {
            let display = Display::with_device(&device, None).ok()?;
            let config = display.find_configs(template).ok()?.next()?;
            let context = display.create_context(&config, &attributes).ok()?;
            let _current = context.make_current_surfaceless().ok()?;
            let gl =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            Some(draw(gl.into()))
        }
    })
}

#[cfg(not(target_os = "linux"))]
fn draw_without_display<T>(_: &Draw<'_, T>) -> Option<Result<T>> {
    None
}

/// Draws with the context of a window that is never shown. `None` if no window can be made.
fn draw_in_hidden_window<T>(draw: &Draw<'_, T>) -> Option<Result<T>> {
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_visible(false),
        persist_window: false,
        ..Default::default()
    };

    // Only the context is wanted. Failing to create an app closes the window before it is shown,
    // so the error is expected.
    let mut drawn = None;
    _ = eframe::run_native(
        "worldloom-render",
        options,
        Box::new(|creation| {
            if let Some(gl) = creation.gl.clone() {
                drawn = Some(draw(gl));
            }
            Err("the picture is drawn".into())
        }),
    );
    drawn
}
