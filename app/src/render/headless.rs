//! A picture with no window on screen.

use super::{Camera, Detail, Frame, Renderer, SceneBuilder};
use eframe::glow;
use std::sync::Arc;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::{Error, Result, World};

pub fn render_picture(
    world: &Arc<World>,
    mut camera: Camera,
    detail: Detail,
    [width, height]: [usize; 2],
) -> Result<Grid<[u8; 3]>> {
    camera.stay_above_ground(world);
    let scene = SceneBuilder::default()
        .build(world, camera.outlook(detail, height as f32))?
        .into();
    let frame = Frame {
        size_px: [width as u32, height as u32],
        ..Frame::new(scene, camera)
    };
    let draw = |gl| {
        let mut renderer = Renderer::new(gl)?;
        renderer.update(&frame);
        Ok(renderer.pixels())
    };
    let pixels = without_display(&draw).or_else(|| in_hidden_window(&draw)).ok_or_else(|| {
        let mend = "none could be started; install Mesa (libegl1 and libgl1-mesa-dri on Debian), or use --view map";
        Error::invalid("OpenGL", mend)
    })??;
    Grid::from_cells(
        width,
        height,
        pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect(),
    )
    .ok_or_else(|| Error::invalid("OpenGL", "it gave no picture of that size"))
}

type Drawn = Result<Vec<[u8; 4]>>;
type Draw<'a> = &'a dyn Fn(Arc<glow::Context>) -> Drawn;

#[cfg(target_os = "linux")]
fn without_display(draw: Draw<'_>) -> Option<Drawn> {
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
        // SAFETY: no window or display handle is passed, and the context is current for as long as `gl` is used.
        let (_current, gl) = unsafe {
            let display = Display::with_device(&device, None).ok()?;
            let config = display.find_configs(template).ok()?.next()?;
            let current = display
                .create_context(&config, &attributes)
                .ok()?
                .make_current_surfaceless()
                .ok()?;
            (
                current,
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)),
            )
        };
        Some(draw(gl.into()))
    })
}

#[cfg(not(target_os = "linux"))]
fn without_display(_: Draw<'_>) -> Option<Drawn> {
    None
}

fn in_hidden_window(draw: Draw<'_>) -> Option<Drawn> {
    let mut drawn = None;
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_visible(false),
        persist_window: false,
        ..Default::default()
    };
    // Only the context is wanted. Failing to create an app is the way out before a frame is shown.
    _ = eframe::run_native(
        "worldloom-render",
        options,
        Box::new(|creation| {
            drawn = creation.gl.clone().map(draw);
            Err("the picture is drawn".into())
        }),
    );
    drawn
}
