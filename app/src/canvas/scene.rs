//! The 3D canvas: the world, and the camera's controls.

use super::screen::{Screen, project_point, ray_through};
use super::stroll::Stroll;
use super::tools::{Grip, Surface};
use super::{Layers, Shown, flat, zoom_factor};
use crate::editor::command::{Command, Tab, Tool};
use crate::editor::worker::Latest;
use crate::render::{Camera, Detail, Frame, LodView, Scene, SceneBuilder, SharedDraft};
use egui::{Key, PointerButton, Pos2, Rect, Response, Sense, Ui};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;
use worldloom_authoring::breakdown::Breakdown;
use worldloom_runtime::world::layout::Town;
use worldloom_runtime::{Error, World};

const RADIANS_PER_POINT: f32 = 0.006;

type Request = (Arc<World>, LodView);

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
    stroll: Option<Stroll>,
    /// Where the two sides of a wipe meet, from 0 to 1.
    wipe: f32,
    /// The triangles of the last scenes.
    pub history: Vec<usize>,
}

impl SceneCanvas {
    pub fn new(context: &egui::Context) -> Self {
        let mut scenes = SceneBuilder::default();
        let builder = Latest::new(context, move |(world, outlook): Request| {
            scenes.pass(&world, outlook).map(Arc::new)
        });
        Self {
            camera: None,
            frozen: None,
            draft: None,
            grip: Grip::Nothing,
            builder,
            requested: None,
            scene: None,
            failure: None,
            stroll: None,
            wipe: 0.5,
            history: Vec::new(),
        }
    }

    pub fn poll(&mut self) {
        while let Some(result) = self.builder.poll() {
            let is_same_world = |new: &Scene| {
                self.scene
                    .as_ref()
                    .is_some_and(|old| Arc::ptr_eq(&old.world, &new.world))
            };
            self.draft
                .take_if(|_| result.as_ref().is_ok_and(|new| !is_same_world(new)));
            if let Ok(scene) = &result {
                self.requested.take_if(|_| scene.is_streaming);
                self.history.push(scene.shown_triangles().iter().sum());
                self.history
                    .drain(..self.history.len().saturating_sub(super::REPORTS_KEPT));
            }
            self.failure = result.map(|scene| self.scene = Some(scene)).err();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.builder.is_busy()
    }

    pub fn frame(&mut self, town: Option<&Town>) {
        (self.camera, self.stroll) = (town.map(Camera::over_town), None);
    }

    pub fn frame_place(&mut self, foot: Vec3, size_m: f32, heading: f32) {
        let (target, distance_m) = (foot + Vec3::Y * size_m * 0.3, 14.0 + 3.0 * size_m);
        (self.camera, self.stroll) = (
            Some(Camera {
                target,
                yaw: heading + 0.3,
                pitch: 0.75,
                distance_m,
            }),
            None,
        );
    }

    pub fn eye(&self) -> Option<Vec3> {
        self.camera.map(|camera| camera.eye())
    }

    /// Starts, continues or ends a walk. Returns whether there is one.
    fn walk(
        &mut self,
        ui: &Ui,
        response: &Response,
        shown: &Shown<'_>,
        world: &Arc<World>,
        camera: &mut Camera,
    ) -> bool {
        let may_walk = shown.workspace.active_tool() == Tool::Walk
            && !ui.input(|input| input.key_pressed(Key::Escape));
        if self.stroll.take_if(|_| !may_walk).is_some() {
            *camera = Camera {
                pitch: 0.6,
                distance_m: 80.0,
                ..*camera
            };
        }
        let clicked = response
            .interact_pointer_pos()
            .filter(|_| may_walk && response.clicked() && self.stroll.is_none());
        let started = clicked
            .and_then(|at| ground_under(camera, response.rect, at, world))
            .map(|at| Stroll::from(world, at.xz(), camera));
        let failure =
            started.and_then(|stroll| stroll.map(|stroll| self.stroll = Some(stroll)).err());
        let failure = failure.or(self
            .stroll
            .as_mut()
            .filter(|_| shown.takes_input)
            .and_then(|stroll| stroll.step(ui, response, world, camera).err()));
        self.failure = failure.or(self.failure.take());
        self.stroll.is_some()
    }

    /// The line between two levels, which can be dragged.
    fn wipe_line(&mut self, ui: &mut Ui, rect: Rect, levels: [u8; 2]) {
        let x = rect.left() + rect.width() * self.wipe;
        let handle = ui.interact(
            Rect::from_x_y_ranges(x - 8.0..=x + 8.0, rect.y_range()),
            ui.scope_id().with("wipe"),
            Sense::drag(),
        );
        self.wipe = (self.wipe
            + handle
                .on_hover_cursor(egui::CursorIcon::ResizeHorizontal)
                .drag_delta()
                .x
                / rect.width())
        .clamp(0.02, 0.98);
        let (painter, top) = (ui.painter_at(rect), Pos2::new(x, rect.top() + 24.0));
        painter.vline(x, rect.y_range(), (2.0, egui::Color32::WHITE));
        painter.rect_filled(
            Rect::from_center_size(top, egui::vec2(128.0, 24.0)),
            4.0,
            crate::editor::theme::BAR,
        );
        painter.text(
            top,
            egui::Align2::CENTER_CENTER,
            format!("Level {}  |  Level {}", levels[0], levels[1]),
            egui::FontId::proportional(13.0),
            crate::editor::theme::TEXT,
        );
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
        let mut camera = self
            .camera
            .unwrap_or_else(|| Camera::overview(world, aspect));
        let unmoved = camera;
        if !self.walk(ui, &response, shown, origin, &mut camera) {
            self.navigate(ui, &response, &mut camera, world);
        }
        let has_moved = camera != unmoved;
        if self.stroll.is_none() {
            camera.stay_above_ground(world);
        }
        self.camera = (has_moved || self.camera.is_some()).then_some(camera);

        let to_world = |at: Pos2| ground_under(&camera, rect, at, world).map(Vec3::xz);
        let to_screen = |at_m: Vec2| {
            let point = world.parts.ground.point_at(at_m);
            project_point(
                &camera,
                rect,
                point.with_y(point.y.max(world.water_level_m(at_m))),
            )
        };
        let surface = Surface {
            response: &response,
            to_world: &to_world,
            to_screen: &to_screen,
        };
        surface.interact(ui, &mut self.grip, shown, world, commands);

        let clicked = response.interact_pointer_pos().filter(|_| {
            response.clicked()
                && shown.workspace.tab == Tab::Preview
                && shown.workspace.active_tool() == Tool::Hand
        });
        if let Some((at, scene)) = clicked.zip(self.scene.as_ref()) {
            let met = scene.pick(
                camera.eye(),
                ray_through(&camera, rect, at),
                usize::from(at.x > rect.left() + rect.width() * self.wipe),
            );
            let hill_m = ground_under(&camera, rect, at, world)
                .map_or(f32::MAX, |ground| ground.distance(camera.eye()));
            let met = met.filter(|(_, point)| point.distance(camera.eye()) < hill_m + 2.0);
            let anatomy = met.and_then(|(it, _)| {
                Breakdown::of(
                    &scene.world,
                    it.batch as usize,
                    it.instance as usize,
                    it.level,
                )
                .ok()
            });
            commands.push(Command::Inspect(anatomy.map(Box::new)));
        }
        let outlook = camera.outlook(
            shown.workspace.detail,
            rect.height() * ui.pixels_per_point(),
        );
        let is_current = |(earlier, was): &Request| {
            Arc::ptr_eq(earlier, origin)
                && LodView {
                    eye: outlook.eye,
                    ..*was
                } == outlook
                && was.eye.distance(outlook.eye) < 10.0
        };
        if !self.requested.as_ref().is_some_and(is_current) {
            self.builder
                .request(self.requested.insert((origin.clone(), outlook)).clone());
        }
        let wash = matches!(shown.workspace.tab, Tab::Communities | Tab::Resources)
            .then(|| layers.overlay.wash.clone());
        let is_held =
            self.grip != Grip::Nothing && ui.input(|input| input.pointer.is_decidedly_dragging());
        if self
            .scene
            .as_ref()
            .is_some_and(|scene| Arc::ptr_eq(&scene.world, origin))
        {
            self.draft = Some(layers.shared_draft.clone());
        }
        let ground = shown.workspace.ground_options();
        self.frozen = ground.is_frozen.then(|| self.frozen.unwrap_or(camera));
        let draft = self.draft.clone().map(|draft| {
            let is_newest = Arc::ptr_eq(&draft, layers.shared_draft);
            let revision = if is_newest {
                layers.draft.revision()
            } else {
                draft.lock().revision()
            };
            (draft, revision)
        });
        let frame = self.scene.clone().map(|scene| Frame {
            wash,
            draft,
            ground,
            frozen: self.frozen,
            wipe: self.wipe,
            tints_levels: shown.workspace.tints_levels && shown.workspace.tab == Tab::Preview,
            ..Frame::new(scene, camera)
        });
        screen.paint(ui, rect, frame, is_held);
        if let Detail::Wipe(levels) = outlook.detail {
            self.wipe_line(ui, rect, levels);
        }
        self.frozen
            .inspect(|frozen| outline_frustum(ui, rect, &camera, frozen));
        surface.decorate(ui, self.grip, shown, world)
    }

    fn navigate(&self, ui: &Ui, response: &Response, camera: &mut Camera, world: &World) {
        let drag = flat(response.drag_delta());
        let pans = ui.input(|input| input.modifiers.shift || input.key_down(Key::Space));
        if response.drag_started()
            && (self.grip == Grip::View || !response.dragged_by(PointerButton::Primary))
        {
            camera.anchor(world);
        }
        if response.is_pointer_button_down_on() && ui.input(|input| input.pointer.secondary_down())
        {
            camera.look(drag * RADIANS_PER_POINT / 2.0);
            let axis = |less, more| {
                ui.input(|input| f32::from(input.key_down(more)) - f32::from(input.key_down(less)))
            };
            let way = Vec3::new(
                axis(Key::A, Key::D),
                axis(Key::Q, Key::E),
                axis(Key::W, Key::S),
            );
            let speed = (camera.clearance_m(world) * 1.5).max(12.0) * if pans { 3.0 } else { 1.0 };
            camera.fly(way * speed * ui.input(|input| input.stable_dt.min(0.25)));
            ui.ctx().request_repaint();
        } else if response.dragged_by(PointerButton::Middle)
            || response.dragged() && self.grip == Grip::View
        {
            if pans {
                camera.pan(drag / response.rect.height())
            } else {
                camera.orbit(drag * RADIANS_PER_POINT)
            }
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
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|corner| {
        frozen.eye() + frozen.ray(corner.into(), rect.aspect_ratio()) * frozen.distance_m * 0.3
    });
    for ends in (0..4)
        .flat_map(|index| [frozen.eye(), corners[(index + 1) % 4]].map(|to| [corners[index], to]))
    {
        if let [Some(from), Some(to)] = ends.map(|end| project_point(camera, rect, end)) {
            ui.painter_at(rect)
                .line_segment([from, to], (1.5, crate::editor::theme::ACCENT));
        }
    }
}

fn ground_under(camera: &Camera, rect: Rect, at: Pos2, world: &World) -> Option<Vec3> {
    world.parts.ground.hit(
        camera.eye(),
        ray_through(camera, rect, at),
        world.sea_level_m(),
    )
}
