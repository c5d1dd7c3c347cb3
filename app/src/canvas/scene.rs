//! The 3D canvas: the world, and the camera's controls.

use super::overlay::Overlay;
use super::screen::{Screen, project_point, ray_through};
use super::tools::{Grip, Surface};
use super::{Shown, flat, zoom_factor};
use crate::editor::command::{Command, Tab};
use crate::editor::worker::Latest;
use crate::viewport::{Camera, Detail, Scene, SceneBuilder};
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
        Self { camera: None, grip: Grip::Nothing, builder, requested: None, scene: None, failure: None }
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
        screen: &mut Screen,
        overlay: &Overlay,
        commands: &mut Vec<Command>,
    ) -> Option<Vec2> {
        let world = &overlay.world;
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
            project_point(&camera, rect, point.with_y(point.y.max(world.sea_level_m())))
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
        let wash = matches!(shown.workspace.tab, Tab::Communities | Tab::Resources).then(|| overlay.wash.clone());
        let is_held = self.grip != Grip::Nothing && ui.input(|input| input.pointer.is_decidedly_dragging());
        screen.paint(ui, rect, self.scene.clone(), camera, wash, is_held);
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

fn ground_under(camera: &Camera, rect: Rect, at: Pos2, world: &World) -> Option<Vec3> {
    world.parts.ground.hit(camera.eye(), ray_through(camera, rect, at), world.sea_level_m())
}
