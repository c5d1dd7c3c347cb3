//! Renders a world to pixels with no window on screen.

use super::camera::Camera;
use super::frame::FrameInputs;
use super::gpu::Renderer;
use super::lod::Detail;
use super::scene::SceneBuilder;
use eframe::glow;
use std::sync::Arc;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::{Error, Result, World};

/// RGBA, from the top row down.
type Pixels = Vec<[u8; 4]>;

/// Renders what a camera sees to RGB pixels. The camera is first lifted out of the ground if need
/// be.
pub fn render_picture(
    world: &Arc<World>,
    mut camera: Camera,
    detail: Detail,
    [width, height]: [usize; 2],
) -> Result<Grid<[u8; 3]>> {
    camera.stay_above_ground(world);
    let scene = SceneBuilder::default().build(world, camera.lod_view(detail, height as f32))?;
    let frame = FrameInputs {
        size_px: [width as u32, height as u32],
        ..FrameInputs::new(scene.into(), camera)
    };

    let Some(drawn) = draw_without_display(&frame).or_else(|| draw_in_hidden_window(&frame)) else {
        return Err(Error::invalid(
            "OpenGL",
            "no context could be created; install Mesa (libegl1 and libgl1-mesa-dri on Debian), \
             or use --view map",
        ));
    };

    let pixels = drawn?.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    Grid::from_cells(width, height, pixels)
        .ok_or_else(|| Error::invalid("OpenGL", "the picture is not the requested size"))
}

fn draw(gl: Arc<glow::Context>, frame: &FrameInputs) -> Result<Pixels> {
    let mut renderer = Renderer::new(gl)?;
    renderer.render(frame);
    Ok(renderer.pixels())
}

/// Draws through EGL, which needs no display server. `None` if no device offers OpenGL 3.3.
#[cfg(target_os = "linux")]
fn draw_without_display(frame: &FrameInputs) -> Option<Result<Pixels>> {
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
            Some(draw(gl.into(), frame))
        }
    })
}

#[cfg(not(target_os = "linux"))]
fn draw_without_display(_: &FrameInputs) -> Option<Result<Pixels>> {
    None
}

/// Draws with the context of a window that is never shown. `None` if no window can be made.
fn draw_in_hidden_window(frame: &FrameInputs) -> Option<Result<Pixels>> {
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
                drawn = Some(draw(gl, frame));
            }
            Err("the picture is drawn".into())
        }),
    );
    drawn
}
