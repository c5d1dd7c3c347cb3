//! The bridge from egui to the OpenGL renderer, which the 3D view and the turntable (the preview
//! of a single generator) share.

use super::options::Graphics;
use super::to_glam;
use crate::render::{Camera, FrameInputs, GroundReport, Quality, Renderer, draw_frame};
use crate::ui::theme;
use eframe::egui_glow::{CallbackFn, Painter};
use eframe::glow::{self, HasContext};
use egui::epaint::ViewportInPixels;
use egui::mutex::Mutex;
use egui::{Label, PaintCallback, PaintCallbackInfo, Pos2, Rect, RichText, Ui, vec2};
use glam::{Vec2, Vec3};
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::{Duration, Instant};
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::{Error, Result};

/// If a full-quality frame takes longer than `SLOW_FRAME`, frames are drawn at low quality until
/// the view has been still for `SETTLING_TIME`.
const SLOW_FRAME: Duration = Duration::from_millis(40);
const SETTLING_TIME: Duration = Duration::from_millis(350);
/// The water's clock starts again after this long, before a float is too coarse for it.
const WATER_CLOCK_PERIOD_S: f32 = 3600.0;
/// How many frames or scenes the plots of triangle counts show.
pub const HISTORY_LENGTH: usize = 120;
/// The near and far planes for projecting points to the screen.
const NEAR_M: f32 = 1.0;
const FAR_M: f32 = 1e7;

thread_local! {
    // A paint callback must be `Send`, which GL objects are not.
    static RENDERER: RefCell<Option<Renderer>> = const { RefCell::new(None) };
    static LAST_FULL_FRAME_TIME: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Draws a frame of any size with the window's OpenGL context. Call it on the UI thread.
pub fn photograph(frame: &FrameInputs) -> Result<Grid<[u8; 3]>> {
    let Some(gl) = RENDERER.with_borrow(|renderer| renderer.as_ref().map(Renderer::gl)) else {
        return Err(Error::invalid(
            "The picture",
            "needs OpenGL, which is not available here",
        ));
    };
    let pixels = draw_frame(gl.clone(), frame);
    // SAFETY: the window's context is current on the UI thread. egui expects this state.
    unsafe {
        gl.bind_framebuffer(glow::FRAMEBUFFER, None);
        gl.disable(glow::SCISSOR_TEST);
    }
    pixels
}

/// Projects a world point to the screen. Returns `None` if it is behind the camera.
pub fn project_point(camera: &Camera, rect: Rect, point: Vec3) -> Option<Pos2> {
    let aspect = rect.width().max(1.0) / rect.height().max(1.0);
    let clip = camera.clip_from_world(aspect, NEAR_M, FAR_M) * point.extend(1.0);
    if clip.w <= NEAR_M {
        return None;
    }
    Some(rect.center() + vec2(clip.x, -clip.y) / clip.w * rect.size() / 2.0)
}

/// Returns the unit direction from the eye through a screen point.
pub fn ray_through(camera: &Camera, rect: Rect, at: Pos2) -> Vec3 {
    let normalised = to_glam((at - rect.center()) / rect.size()) * Vec2::new(2.0, -2.0);
    camera
        .ray(normalised, rect.aspect_ratio())
        .normalize_or(Vec3::Y)
}

/// The inputs of the latest frame, and when they last changed.
struct RequestedFrame {
    frame: FrameInputs,
    since: Instant,
}

pub struct GlView {
    pub graphics: Graphics,
    /// The quality that suits the renderer.
    automatic_quality: Quality,
    /// When the clocks of the fades and of the water started.
    started: Instant,
    /// The message to show if the renderer could not start.
    unavailable: Option<String>,
    requested: Option<RequestedFrame>,
    /// Statistics for the recent frames in which the ground mesh changed. Consecutive identical
    /// reports are stored once, unless the mesh is morphing.
    ground_reports: Arc<Mutex<Vec<GroundReport>>>,
}

impl GlView {
    pub fn new(gl: Option<Arc<eframe::glow::Context>>) -> Self {
        // SAFETY: the window's context is current while the editor is being created.
        let renderer_name = gl
            .as_ref()
            .map(|gl| unsafe { gl.get_parameter_string(glow::RENDERER) });
        let unavailable = match gl.map(Renderer::new) {
            Some(Ok(renderer)) => {
                RENDERER.set(Some(renderer));
                None
            }
            Some(Err(error)) => Some(format!("The 3D view could not start. {error}")),
            None => Some("The 3D view needs OpenGL, which is not available here.".into()),
        };
        Self {
            graphics: Graphics::default(),
            automatic_quality: Quality::suiting(&renderer_name.unwrap_or_default()),
            started: Instant::now(),
            unavailable,
            requested: None,
            ground_reports: Arc::default(),
        }
    }

    pub fn release(&mut self) {
        RENDERER.set(None);
    }

    pub fn ground_reports(&self) -> Vec<GroundReport> {
        self.ground_reports.lock().clone()
    }

    /// Draws `frame`, or a message if there is no frame or no renderer. While `is_dragging`, a slow
    /// view stays at low quality.
    pub fn paint(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        frame: Option<FrameInputs>,
        is_dragging: bool,
    ) {
        if let Some(reason) = &self.unavailable {
            return show_message(ui, rect, reason);
        }
        let Some(mut frame) = frame else {
            return show_message(ui, rect, "Building the world…");
        };

        let size_px = to_glam(rect.size() * ui.pixels_per_point())
            .round()
            .max(Vec2::splat(2.0));
        frame.size_px = [size_px.x as u32, size_px.y as u32];
        frame.quality = self.graphics.quality.unwrap_or(self.automatic_quality);
        let is_moving = self.is_moving(&frame) || is_dragging;
        let is_slow = LAST_FULL_FRAME_TIME.get() > SLOW_FRAME;
        let clock_s = self.started.elapsed().as_secs_f32();
        // On a slow renderer a fade would be over before its second frame.
        frame.fade_clock_s = (!is_slow).then_some(clock_s);
        if self.graphics.moves_water {
            frame.water_clock_s = clock_s % WATER_CLOCK_PERIOD_S;
            ui.ctx().request_repaint();
        }
        if is_moving && is_slow {
            frame.is_hurried = true;
            ui.ctx().request_repaint_after(SETTLING_TIME);
        }

        let job = PaintJob {
            frame,
            ground_reports: self.ground_reports.clone(),
            window: ui.ctx().clone(),
        };
        let callback = CallbackFn::new(move |info, painter| {
            RENDERER.with_borrow_mut(|renderer| {
                if let Some(renderer) = renderer {
                    job.draw(renderer, &info, painter);
                }
            });
        });
        ui.painter_at(rect).add(PaintCallback {
            rect,
            callback: Arc::new(callback),
        });
    }

    /// Returns whether the frame's inputs changed recently, or the ground is still morphing.
    fn is_moving(&mut self, frame: &FrameInputs) -> bool {
        self.requested
            .take_if(|requested| requested.frame != *frame);
        let requested = self.requested.get_or_insert_with(|| RequestedFrame {
            frame: frame.clone(),
            since: Instant::now(),
        });
        let is_morphing = self
            .ground_reports
            .lock()
            .last()
            .is_some_and(|report| report.is_morphing);
        requested.since.elapsed() < SETTLING_TIME || is_morphing
    }
}

fn show_message(ui: &mut Ui, rect: Rect, message: &str) {
    let line = Rect::from_center_size(rect.center(), vec2(rect.width(), 0.0));
    ui.place(
        line,
        Label::new(RichText::new(message).color(theme::QUIET_TEXT)),
    );
}

/// The data that egui's paint callback needs when it runs, later in the frame.
struct PaintJob {
    frame: FrameInputs,
    ground_reports: Arc<Mutex<Vec<GroundReport>>>,
    window: egui::Context,
}

impl PaintJob {
    fn draw(&self, renderer: &mut Renderer, info: &PaintCallbackInfo, painter: &Painter) {
        let started = Instant::now();
        let report = renderer.render(&self.frame);
        self.record(report.ground);
        if report.is_fading {
            self.window.request_repaint();
        }
        if report.has_drawn && !self.frame.is_hurried {
            // Wait for the GPU, so that the measured time includes its work.
            // SAFETY: the context is current during a paint callback.
            unsafe { painter.gl().finish() };
            LAST_FULL_FRAME_TIME.set(started.elapsed());
        }

        let viewport = to_viewport(&info.viewport_in_pixels());
        let clip = to_viewport(&info.clip_rect_in_pixels());
        renderer.present(info.screen_size_px, viewport, clip.into());
    }

    /// Adds `report` to the history, unless it repeats the last report of a ground at rest.
    fn record(&self, report: GroundReport) {
        let mut reports = self.ground_reports.lock();
        if !report.is_morphing && reports.last() == Some(&report) {
            return;
        }
        if reports.len() == HISTORY_LENGTH {
            reports.remove(0);
        }
        reports.push(report);
        self.window.request_repaint();
    }
}

fn to_viewport(area: &ViewportInPixels) -> three_d::Viewport {
    three_d::Viewport {
        x: area.left_px,
        y: area.from_bottom_px,
        width: area.width_px as u32,
        height: area.height_px as u32,
    }
}
