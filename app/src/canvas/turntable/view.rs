//! The turntable, a canvas that previews a single generator's meshes. This file moves its camera,
//! handles clicks, and draws the models and their overlays.

use super::ground::FlatGround;
use super::model_scene::ModelScene;
use super::options::TurntableOptions;
use super::picking::{ScopePick, pick_scope};
use super::{captions, guides};
use crate::canvas::gl_view::{GlView, project_point, ray_through};
use crate::canvas::{to_glam, zoom_factor};
use crate::document::generator_preview::GeneratorPreview;
use crate::render::{Camera, FrameInputs};
use egui::{Pos2, Rect, Response, Role, Sense, Spinner, Ui, WidgetInfo};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;
use std::sync::Arc;
use worldloom_runtime::World;

const SPINNER_SIDE: f32 = 32.0;
const ORBIT_RADIANS_PER_POINT: f32 = 0.008;
/// A cutaway is seen from this far above, in radians.
const CUTAWAY_PITCH: f32 = 0.95;
const TURNS_PER_SECOND: f32 = 0.08;
/// The frame time is clamped to this, so that a hitch does not make the model jump.
const MAX_FRAME_SECONDS: f32 = 0.3;

/// The canvas that shows a [`GeneratorPreview`]: one generator, meshed at each level of detail.
#[derive(Default)]
pub struct Turntable {
    ground: FlatGround,
    models: Option<ModelScene>,
    framing: Option<Framing>,
}

/// The camera, and what it was fitted to. It is refitted when any of that changes.
struct Framing {
    camera: Camera,
    generator: String,
    level_count: usize,
    is_cut_away: bool,
}

impl Turntable {
    /// Collects the ground once it has been built in the background.
    pub fn poll(&mut self) {
        self.ground.poll();
    }

    pub fn is_busy(&self) -> bool {
        self.ground.is_busy()
    }

    /// Fits the camera to the models again.
    pub fn reframe(&mut self) {
        self.framing = None;
    }

    /// Projects a point of the first model to the screen.
    pub fn screen_position(&self, rect: Rect, point: Vec3) -> Option<Pos2> {
        let origin = self.models.as_ref()?.scene.meshes.first()?.origin;
        project_point(&self.framing.as_ref()?.camera, rect, origin + point)
    }

    /// Draws the turntable and handles its input. After a click, returns the scope (a named part of
    /// the generator) under the pointer.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        gl_view: &mut GlView,
        preview: &Arc<GeneratorPreview>,
        options: &TurntableOptions,
    ) -> Option<ScopePick> {
        let Some(ground) = self.ground.scene(ui.ctx()) else {
            let size = egui::Vec2::splat(SPINNER_SIDE);
            Spinner::new().paint_at(ui, Rect::from_center_size(rect.center(), size));
            return None;
        };
        let models = ModelScene::updated(self.models.take(), ground, preview, options);
        let models = self.models.insert(models);

        let id = ui.scope_id().with("turntable");
        let response = ui.interact(rect, id, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Turntable"));

        self.framing = Framing::updated(self.framing.take(), preview, models, rect);
        let camera = &mut self.framing.as_mut()?.camera;
        navigate(ui, &response, rect, camera, &models.scene.world);
        if options.spins {
            spin(ui, camera);
        }
        let camera = *camera;

        let frame = FrameInputs::new(models.scene.clone(), camera);
        gl_view.paint(ui, rect, Some(frame), response.dragged());
        self.draw_overlays(ui, rect, &camera, preview, options);

        if !response.clicked() {
            return None;
        }
        let direction = ray_through(&camera, rect, response.interact_pointer_pos()?);
        let models = self.models.as_ref()?;
        Some(pick_scope(
            models,
            camera.eye(),
            direction,
            &options.pointcut,
        ))
    }

    fn draw_overlays(
        &self,
        ui: &Ui,
        rect: Rect,
        camera: &Camera,
        preview: &GeneratorPreview,
        options: &TurntableOptions,
    ) {
        let Some(models) = &self.models else {
            return;
        };
        let painter = ui.painter_at(rect);
        if preview.request.stage_limit.is_some() {
            guides::draw(&painter, preview, |point| self.screen_position(rect, point));
        }
        for shown in models.levels() {
            if options.side_by_side {
                captions::draw_beside_model(&painter, rect, camera, &shown);
            } else {
                captions::draw_at_bottom(&painter, rect, shown.level);
            }
        }
    }
}

impl Framing {
    /// Returns `last` if it was fitted to the same models, and otherwise fits a new camera.
    fn updated(
        last: Option<Self>,
        preview: &GeneratorPreview,
        models: &ModelScene,
        rect: Rect,
    ) -> Option<Self> {
        let generator = &preview.request.generator;
        let level_count = models.scene.meshes.len();
        let is_cut_away = preview.request.interior.is_some();
        let is_fitted = |last: &Self| {
            last.generator == *generator
                && last.level_count == level_count
                && last.is_cut_away == is_cut_away
        };
        if let Some(last) = last.filter(is_fitted) {
            return Some(last);
        }
        let mut camera = Camera::around(models.bounds()?, rect.aspect_ratio());
        if is_cut_away {
            camera.pitch = CUTAWAY_PITCH;
        }
        Some(Self {
            camera,
            generator: generator.clone(),
            level_count,
            is_cut_away,
        })
    }
}

/// Moves the camera: a drag orbits, a drag with Shift pans, and the wheel zooms.
fn navigate(ui: &Ui, response: &Response, rect: Rect, camera: &mut Camera, world: &World) {
    let drag = to_glam(response.drag_delta());
    if ui.input(|input| input.modifiers.shift) {
        camera.pan(drag / rect.height());
    } else {
        camera.orbit(drag * ORBIT_RADIANS_PER_POINT);
    }
    if response.hovered() {
        camera.zoom(camera.target, 1.0 / zoom_factor(ui), world);
    }
}

fn spin(ui: &Ui, camera: &mut Camera) {
    let seconds = ui.input(|input| input.stable_dt.min(MAX_FRAME_SECONDS));
    camera.orbit(Vec2::X * TAU * TURNS_PER_SECOND * seconds);
    ui.ctx().request_repaint();
}
