//! The bridge from egui to the renderer, which the 3D view and the turntable share.

use super::flat;
use crate::editor::theme;
use crate::render::{Camera, Frame, GroundReport, Renderer};
use eframe::glow::HasContext;
use egui::mutex::Mutex;
use egui::{Pos2, Rect, Ui};
use glam::{Vec2, Vec3};
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// If a full picture takes longer than this, rough ones are shown until things have been still for `SETTLING`.
const SLOW_FRAME: Duration = Duration::from_millis(40);
const SETTLING: Duration = Duration::from_millis(350);
pub const REPORTS_KEPT: usize = 120;

thread_local! {
    // A paint callback must be `Send`, which GL objects are not.
    static RENDERER: RefCell<Option<Renderer>> = const { RefCell::new(None) };
    static LAST_FULL_FRAME: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

pub struct Screen {
    /// Why nothing can be drawn, if so.
    no_gl: Option<String>,
    /// The full picture that is wanted, and since when.
    wanted: Option<(Frame, Instant)>,
    /// The latest frames in which the ground's mesh changed, each run of them ended by one at rest.
    pub reports: Arc<Mutex<Vec<GroundReport>>>,
}

pub fn project_point(camera: &Camera, rect: Rect, point: Vec3) -> Option<Pos2> {
    let clip = camera.clip_from_world(rect.width().max(1.0) / rect.height().max(1.0), 1.0, 1e7)
        * point.extend(1.0);
    (clip.w > 1.0).then(|| rect.center() + egui::vec2(clip.x, -clip.y) / clip.w * rect.size() / 2.0)
}

pub fn ray_through(camera: &Camera, rect: Rect, at: Pos2) -> Vec3 {
    camera
        .ray(
            flat((at - rect.center()) / rect.size()) * Vec2::new(2.0, -2.0),
            rect.aspect_ratio(),
        )
        .normalize_or(Vec3::Y)
}

impl Screen {
    pub fn new(gl: Option<Arc<eframe::glow::Context>>) -> Self {
        let no_gl = match gl.map(Renderer::new) {
            Some(renderer) => renderer
                .map(|renderer| RENDERER.set(Some(renderer)))
                .err()
                .map(|error| format!("The 3D view could not start. {error}")),
            None => Some("The 3D view needs OpenGL, which is not available here.".into()),
        };
        Self {
            no_gl,
            wanted: None,
            reports: Arc::default(),
        }
    }

    pub fn release(&mut self) {
        RENDERER.set(None);
    }

    pub fn paint(&mut self, ui: &mut Ui, rect: Rect, frame: Option<Frame>, is_held: bool) {
        let Some(frame) = frame.filter(|_| self.no_gl.is_none()) else {
            let message =
                egui::RichText::new(self.no_gl.as_deref().unwrap_or("Weaving the world…"))
                    .color(theme::QUIET_TEXT);
            ui.place(
                Rect::from_center_size(rect.center(), egui::vec2(rect.width(), 0.0)),
                egui::Label::new(message),
            );
            return;
        };
        let size_px = flat(rect.size() * ui.pixels_per_point())
            .round()
            .max(Vec2::splat(2.0))
            .to_array()
            .map(|side| side as u32);
        let mut frame = Frame { size_px, ..frame };
        self.wanted.take_if(|(wanted, _)| *wanted != frame);
        let still_for = self
            .wanted
            .get_or_insert_with(|| (frame.clone(), Instant::now()))
            .1
            .elapsed();
        let is_morphing = self
            .reports
            .lock()
            .last()
            .is_some_and(|report| report.is_morphing);
        if LAST_FULL_FRAME.get() > SLOW_FRAME && (still_for < SETTLING || is_held || is_morphing) {
            frame.is_rough = true;
            ui.ctx().request_repaint_after(SETTLING);
        }
        let (reports, context) = (self.reports.clone(), ui.ctx().clone());
        let callback = eframe::egui_glow::CallbackFn::new(move |info, painter| {
            RENDERER.with_borrow_mut(|renderer| {
                let Some(renderer) = renderer else { return };
                let started = Instant::now();
                let ((report, has_drawn), mut reports) = (renderer.update(&frame), reports.lock());
                if report.is_morphing || reports.last() != Some(&report) {
                    let surplus = (reports.len() + 1).saturating_sub(REPORTS_KEPT);
                    reports.drain(..surplus);
                    reports.push(report);
                    context.request_repaint();
                }
                if has_drawn && !frame.is_rough {
                    // SAFETY: the context is current during a paint callback.
                    unsafe { painter.gl().finish() };
                    LAST_FULL_FRAME.set(started.elapsed());
                }
                let [place, clip] =
                    [info.viewport_in_pixels(), info.clip_rect_in_pixels()].map(|part| {
                        three_d::Viewport {
                            x: part.left_px,
                            y: part.from_bottom_px,
                            width: part.width_px as u32,
                            height: part.height_px as u32,
                        }
                    });
                renderer.present(info.screen_size_px, place, clip.into());
            });
        });
        ui.painter_at(rect).add(egui::PaintCallback {
            rect,
            callback: Arc::new(callback),
        });
    }
}
