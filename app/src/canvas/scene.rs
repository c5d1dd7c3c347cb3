//! The 3D canvas: the camera's controls, and the bridge from egui to the renderer.

use super::overlay::Overlay;
use super::tools::{Grip, Surface};
use super::{Shown, flat, zoom_factor};
use crate::editor::command::{Command, Tab};
use crate::editor::theme;
use crate::editor::worker::Latest;
use crate::viewport::{Camera, Detail, Frame, Renderer, Scene, SceneBuilder};
use eframe::glow::HasContext;
use egui::{Key, PointerButton, Pos2, Rect, Response, Sense, Ui};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::{Duration, Instant};
use worldloom_core::world::layout::Town;
use worldloom_core::{Error, World};

/// If a full picture takes longer than this, drafts are shown until things have been still for `SETTLING`.
const SLOW_FRAME: Duration = Duration::from_millis(40);
const SETTLING: Duration = Duration::from_millis(350);
const RADIANS_PER_POINT: f32 = 0.006;

thread_local! {
    // A paint callback must be `Send`, which GL objects are not.
    static RENDERER: RefCell<Option<Renderer>> = const { RefCell::new(None) };
    static LAST_FULL_FRAME: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

pub fn release_renderer() {
    RENDERER.set(None);
}

type Request = (Arc<World>, Detail, Vec3);

pub struct SceneCanvas {
    /// Why nothing can be drawn, if so.
    no_gl: Option<String>,
    /// `None` shows the whole world.
    camera: Option<Camera>,
    grip: Grip,
    builder: Latest<Request, Arc<Scene>>,
    requested: Option<Request>,
    pub scene: Option<Arc<Scene>>,
    pub failure: Option<Error>,
    /// The full picture that is wanted, and since when.
    wanted: Option<(Frame, Instant)>,
}

impl SceneCanvas {
    pub fn new(context: &egui::Context, gl: Option<Arc<eframe::glow::Context>>) -> Self {
        let no_gl = match gl.map(Renderer::new) {
            Some(renderer) => renderer
                .map(|renderer| RENDERER.set(Some(renderer)))
                .err()
                .map(|error| format!("The 3D view could not start. {error}")),
            None => Some("The 3D view needs OpenGL, which is not available here.".into()),
        };
        let mut scenes = SceneBuilder::default();
        let builder =
            Latest::new(context, move |(world, detail, eye): Request| scenes.build(&world, detail, eye).map(Arc::new));
        Self {
            no_gl,
            camera: None,
            grip: Grip::Nothing,
            builder,
            requested: None,
            scene: None,
            failure: None,
            wanted: None,
        }
    }

    pub fn poll(&mut self) {
        while let Some(result) = self.builder.poll() {
            self.failure = result.map(|scene| self.scene = Some(scene)).err();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.builder.is_busy()
    }

    pub fn frame(&mut self, town: Option<&Town>) {
        self.camera = town.map(Camera::over_town);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        shown: &Shown<'_>,
        world: &Arc<World>,
        overlay: &Overlay,
        commands: &mut Vec<Command>,
    ) -> Option<Vec2> {
        let response = ui.interact(rect, ui.scope_id().with("scene"), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "3D canvas"));
        let aspect = rect.width().max(1.0) / rect.height().max(1.0);
        let mut camera = self.camera.unwrap_or_else(|| Camera::overview(world, aspect));
        let unmoved = camera;
        self.navigate(ui, &response, &mut camera, world);
        let has_moved = camera != unmoved;
        camera.stay_above_ground(world);
        self.camera = (has_moved || self.camera.is_some()).then_some(camera);

        let clip_from_world = camera.clip_from_world(aspect, 1.0, 1e7);
        let to_world = |at: Pos2| ground_under(&camera, rect, at, world).map(Vec3::xz);
        let to_screen = |at_m: Vec2| {
            let point = world.parts.ground.point_at(at_m);
            let clip = clip_from_world * point.with_y(point.y.max(world.sea_level_m())).extend(1.0);
            (clip.w > 1.0).then(|| rect.center() + egui::vec2(clip.x, -clip.y) / clip.w * rect.size() / 2.0)
        };
        let surface = Surface { response: &response, to_world: &to_world, to_screen: &to_screen };
        surface.interact(ui, &mut self.grip, shown, world, commands);

        let detail = shown.workspace.detail;
        let is_current = |(earlier, earlier_detail, eye): &Request| {
            Arc::ptr_eq(earlier, world) && *earlier_detail == detail && eye.distance(camera.eye()) < 15.0
        };
        if !self.requested.as_ref().is_some_and(is_current) {
            self.builder.request(self.requested.insert((world.clone(), detail, camera.eye())).clone());
        }
        match (&self.no_gl, self.scene.clone()) {
            (None, Some(scene)) => {
                let wash =
                    matches!(shown.workspace.tab, Tab::Communities | Tab::Resources).then(|| overlay.wash.clone());
                let size_px = flat(rect.size() * ui.pixels_per_point())
                    .round()
                    .max(Vec2::splat(2.0))
                    .to_array()
                    .map(|side| side as u32);
                self.paint(ui, rect, Frame { scene, camera, size_px, wash, is_draft: false });
            }
            (no_gl, _) => {
                let message =
                    egui::RichText::new(no_gl.as_deref().unwrap_or("Weaving the world…")).color(theme::QUIET_TEXT);
                ui.place(rect.shrink(32.0), egui::Label::new(message));
            }
        }
        surface.decorate(ui, self.grip, shown, world)
    }

    fn paint(&mut self, ui: &Ui, rect: Rect, mut frame: Frame) {
        self.wanted.take_if(|(wanted, _)| *wanted != frame);
        let still_for = self.wanted.get_or_insert_with(|| (frame.clone(), Instant::now())).1.elapsed();
        let is_held = self.grip != Grip::Nothing && ui.input(|input| input.pointer.is_decidedly_dragging());
        if LAST_FULL_FRAME.get() > SLOW_FRAME && (still_for < SETTLING || is_held) {
            (frame.is_draft, frame.size_px) = (true, frame.size_px.map(|side| side.div_ceil(2)));
            ui.ctx().request_repaint_after(SETTLING);
        }
        let callback = eframe::egui_glow::CallbackFn::new(move |info, painter| {
            RENDERER.with_borrow_mut(|renderer| {
                let Some(renderer) = renderer else { return };
                let started = Instant::now();
                if renderer.update(&frame) && !frame.is_draft {
                    // SAFETY: the context is current during a paint callback.
                    unsafe { painter.gl().finish() };
                    LAST_FULL_FRAME.set(started.elapsed());
                }
                let [place, clip] =
                    [info.viewport_in_pixels(), info.clip_rect_in_pixels()].map(|part| three_d::Viewport {
                        x: part.left_px,
                        y: part.from_bottom_px,
                        width: part.width_px as u32,
                        height: part.height_px as u32,
                    });
                renderer.present(info.screen_size_px, place, clip.into());
            });
        });
        ui.painter_at(rect).add(egui::PaintCallback { rect, callback: Arc::new(callback) });
    }

    fn navigate(&self, ui: &Ui, response: &Response, camera: &mut Camera, world: &World) {
        let drag = flat(response.drag_delta());
        let pans = ui.input(|input| input.modifiers.shift || input.key_down(Key::Space));
        if response.drag_started() && (self.grip == Grip::View || !response.dragged_by(PointerButton::Primary)) {
            camera.anchor(world);
        }
        if response.is_pointer_button_down_on() && ui.input(|input| input.pointer.secondary_down()) {
            camera.look(drag * RADIANS_PER_POINT / 2.0);
            let axis = |less, more| ui.input(|input| f32::from(input.key_down(more)) - f32::from(input.key_down(less)));
            let way = Vec3::new(axis(Key::A, Key::D), axis(Key::Q, Key::E), axis(Key::W, Key::S));
            let speed = (camera.clearance_m(world) * 1.5).max(12.0) * if pans { 3.0 } else { 1.0 };
            camera.fly(way * speed * ui.input(|input| input.stable_dt.min(0.25)));
            ui.ctx().request_repaint();
        } else if response.dragged_by(PointerButton::Middle) || response.dragged() && self.grip == Grip::View {
            if pans { camera.pan(drag / response.rect.height()) } else { camera.orbit(drag * RADIANS_PER_POINT) }
        }
        if let Some(pointer) = response.hover_pos().filter(|_| zoom_factor(ui) != 1.0) {
            camera.anchor(world);
            camera.zoom(
                ground_under(camera, response.rect, pointer, world).unwrap_or(camera.target),
                1.0 / zoom_factor(ui),
                world,
            );
        }
    }
}

fn ground_under(camera: &Camera, rect: Rect, at: Pos2, world: &World) -> Option<Vec3> {
    let direction = camera.ray(flat((at - rect.center()) / rect.size()) * Vec2::new(2.0, -2.0), rect.aspect_ratio());
    world.parts.ground.hit(camera.eye(), direction.try_normalize()?, world.sea_level_m())
}
