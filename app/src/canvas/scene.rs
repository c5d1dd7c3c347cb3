//! The 3D canvas: the world, and the camera's controls.

use super::screen::{Screen, project_point, ray_through};
use super::tools::{Grip, Surface};
use super::{Layers, Shown, flat, zoom_factor};
use crate::editor::command::{Command, Tab};
use crate::editor::worker::Latest;
use crate::viewport::{Camera, Detail, Frame, Scene, SceneBuilder, SharedDraft};
use egui::{Key, PointerButton, Pos2, Rect, Response, Sense, Ui};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;
use worldloom_core::world::layout::Town;
use worldloom_core::{Error, World};

const RADIANS_PER_POINT: f32 = 0.006;

type Request = (Arc<World>, Detail, Vec3);

pub struct SceneCanvas {
    /// `None` shows the whole world.
    camera: Option<Camera>,
    /// Where the camera was when the ground's mesh was frozen.
    frozen: Option<Camera>,
    /// That of the scene's world, which may be a step behind the newest.
    draft: Option<SharedDraft>,
    grip: Grip,
    builder: Latest<Request, Arc<Scene>>,
    requested: Option<Request>,
    pub scene: Option<Arc<Scene>>,
    pub failure: Option<Error>,
}

impl SceneCanvas {
    pub fn new(context: &egui::Context) -> Self {
        let mut scenes = SceneBuilder::default();
        let builder =
            Latest::new(context, move |(world, detail, eye): Request| scenes.build(&world, detail, eye).map(Arc::new));
        Self {
            camera: None,
            frozen: None,
            draft: None,
            grip: Grip::Nothing,
            builder,
            requested: None,
            scene: None,
            failure: None,
        }
    }

    pub fn poll(&mut self) {
        while let Some(result) = self.builder.poll() {
            let is_same_world =
                |new: &Scene| self.scene.as_ref().is_some_and(|old| Arc::ptr_eq(&old.world, &new.world));
            self.draft.take_if(|_| result.as_ref().is_ok_and(|new| !is_same_world(new)));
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
        screen: &mut Screen,
        layers: &Layers<'_>,
        commands: &mut Vec<Command>,
    ) -> Option<Vec2> {
        let (origin, world) = (&layers.draft.origin, &layers.draft.world);
        let response = ui.interact(rect, ui.scope_id().with("scene"), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "3D canvas"));
        let aspect = rect.width().max(1.0) / rect.height().max(1.0);
        let mut camera = self.camera.unwrap_or_else(|| Camera::overview(world, aspect));
        let unmoved = camera;
        self.navigate(ui, &response, &mut camera, world);
        let has_moved = camera != unmoved;
        camera.stay_above_ground(world);
        self.camera = (has_moved || self.camera.is_some()).then_some(camera);

        let to_world = |at: Pos2| ground_under(&camera, rect, at, world).map(Vec3::xz);
        let to_screen = |at_m: Vec2| {
            let point = world.parts.ground.point_at(at_m);
            project_point(&camera, rect, point.with_y(point.y.max(world.water_level_m(at_m))))
        };
        let surface = Surface { response: &response, to_world: &to_world, to_screen: &to_screen };
        surface.interact(ui, &mut self.grip, shown, world, commands);

        let detail = shown.workspace.detail;
        let is_current = |(earlier, earlier_detail, eye): &Request| {
            Arc::ptr_eq(earlier, origin) && *earlier_detail == detail && eye.distance(camera.eye()) < 15.0
        };
        if !self.requested.as_ref().is_some_and(is_current) {
            self.builder.request(self.requested.insert((origin.clone(), detail, camera.eye())).clone());
        }
        let wash =
            matches!(shown.workspace.tab, Tab::Communities | Tab::Resources).then(|| layers.overlay.wash.clone());
        let is_held = self.grip != Grip::Nothing && ui.input(|input| input.pointer.is_decidedly_dragging());
        if self.scene.as_ref().is_some_and(|scene| Arc::ptr_eq(&scene.world, origin)) {
            self.draft = Some(layers.shared_draft.clone());
        }
        let ground = shown.workspace.ground_options();
        self.frozen = ground.is_frozen.then(|| self.frozen.unwrap_or(camera));
        let draft = self.draft.clone().map(|draft| {
            let is_newest = Arc::ptr_eq(&draft, layers.shared_draft);
            let revision = if is_newest { layers.draft.revision() } else { draft.lock().revision() };
            (draft, revision)
        });
        let frame = self.scene.clone().map(|scene| Frame {
            wash,
            draft,
            ground,
            frozen: self.frozen,
            ..Frame::new(scene, camera)
        });
        screen.paint(ui, rect, frame, is_held);
        self.frozen.inspect(|frozen| outline_frustum(ui, rect, &camera, frozen));
        surface.decorate(ui, self.grip, shown, world)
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

/// The frozen camera, as a pyramid with its tip at the eye.
fn outline_frustum(ui: &Ui, rect: Rect, camera: &Camera, frozen: &Camera) {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|corner| frozen.eye() + frozen.ray(corner.into(), rect.aspect_ratio()) * frozen.distance_m * 0.3);
    for ends in (0..4).flat_map(|index| [frozen.eye(), corners[(index + 1) % 4]].map(|to| [corners[index], to])) {
        if let [Some(from), Some(to)] = ends.map(|end| project_point(camera, rect, end)) {
            ui.painter_at(rect).line_segment([from, to], (1.5, crate::editor::theme::ACCENT));
        }
    }
}

fn ground_under(camera: &Camera, rect: Rect, at: Pos2, world: &World) -> Option<Vec3> {
    world.parts.ground.hit(camera.eye(), ray_through(camera, rect, at), world.sea_level_m())
}
