//! The 3D canvas. It moves the camera, draws the world as a game would, and picks the ground or the
//! instance under the pointer for the tools.

use super::canvases::CanvasFrame;
use super::gl_view::{GlView, project_point, ray_through};
use super::navigation::{ground_under, navigate};
use super::options::{Focus, OpenFloor};
use super::pointer::Pointer;
use super::scene_marks::{draw_frustum, wipe_line};
use super::scene_stream::SceneStream;
use super::surface::{PickedInstance, Projection, Surface};
use super::tool::CameraControl;
use crate::render::{
    Camera, Detail, DraftVersion, FrameInputs, LodView, Scene, SharedDraft, WipeSide,
};
use egui::{Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;
use worldloom_authoring::map::MapLayer;
use worldloom_authoring::project::Viewpoint;
use worldloom_runtime::World;
use worldloom_runtime::world::Category;

/// The camera frames an item from above, and slightly to one side of its front. In radians.
const ITEM_YAW_OFFSET: f32 = 0.3;
const ITEM_PITCH: f32 = 0.75;
/// The height of the camera's target above the item's base, as a fraction of the item's size.
const ITEM_TARGET_HEIGHT: f32 = 0.3;
/// The camera's distance from the item is a fixed part plus a multiple of the item's size.
const ITEM_DISTANCE_M: f32 = 14.0;
const ITEM_DISTANCE_IN_SIZES: f32 = 3.0;
/// The camera's pitch and distance after a tool stops steering it.
const RELEASED_PITCH: f32 = 0.6;
const RELEASED_DISTANCE_M: f32 = 80.0;
/// A click can pick geometry up to this far behind the ground, since foundations are buried.
const PICK_DEPTH_M: f32 = 2.0;

pub struct SceneCanvas {
    pub stream: SceneStream,
    /// `None` shows the whole world.
    camera: Option<Camera>,
    /// The camera that the last frame was drawn with.
    shown_camera: Option<Camera>,
    /// Whether a tool steered the camera in the last frame.
    is_steered: bool,
    /// Where the camera was when the ground's mesh was frozen, which stops the mesh adapting to the
    /// view.
    frozen_camera: Option<Camera>,
    /// The brush strokes to draw on the scene's world, which may be older than the newest world.
    draft: Option<SceneDraft>,
    pointer: Pointer,
    /// The position of the wipe, the line that splits the view to compare two levels of detail. It
    /// runs from 0 at the left to 1 at the right.
    wipe: f32,
}

/// A draft (a world plus the brush strokes made since), and the generated world that it started
/// from.
struct SceneDraft {
    generated: Arc<World>,
    shared: SharedDraft,
}

impl SceneCanvas {
    pub fn new(context: &egui::Context) -> Self {
        Self {
            stream: SceneStream::new(context),
            camera: None,
            shown_camera: None,
            is_steered: false,
            frozen_camera: None,
            draft: None,
            pointer: Pointer::default(),
            wipe: 0.5,
        }
    }

    pub fn eye(&self) -> Option<Vec3> {
        Some(self.camera?.eye())
    }

    pub fn shown_camera(&self) -> Option<Camera> {
        self.shown_camera
    }

    /// Returns how far in front of the eye lies whatever a point of the canvas shows.
    pub fn range_at(&self, rect: Rect, at: Pos2) -> Option<f32> {
        let camera = self.shown_camera?;
        let scene = self.stream.scene()?;
        let hit = scene.first_hit(camera.eye(), ray_through(&camera, rect, at), WipeSide::Left);
        let points = [
            hit.map(|hit| hit.point),
            ground_under(&camera, rect, at, &scene.world),
        ];
        let forward = (camera.target - camera.eye()).normalize();
        points
            .into_iter()
            .flatten()
            .map(|point| (point - camera.eye()).dot(forward))
            .reduce(f32::min)
    }

    pub fn viewpoint(&self) -> Option<Viewpoint> {
        let camera = self.shown_camera?;
        Some(Viewpoint {
            eye: camera.eye(),
            target: camera.target,
        })
    }

    /// Moves the camera so that `focus` fills the view.
    pub fn focus_on(&mut self, focus: Focus<'_>) {
        self.is_steered = false;
        self.camera = match focus {
            Focus::World => None,
            Focus::Town(town) => Some(Camera::over_town(town)),
            Focus::View(view) => Some(Camera::looking(view.eye, view.target)),
            Focus::Item {
                position,
                size_m,
                heading,
            } => Some(Camera {
                target: position + Vec3::Y * size_m * ITEM_TARGET_HEIGHT,
                yaw: heading + ITEM_YAW_OFFSET,
                pitch: ITEM_PITCH,
                distance_m: ITEM_DISTANCE_M + ITEM_DISTANCE_IN_SIZES * size_m,
                lens_mm: Camera::NORMAL_LENS_MM,
            }),
        };
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        gl_view: &mut GlView,
        frame: &mut CanvasFrame<'_, '_>,
    ) {
        let response = ui.interact(rect, ui.scope_id().with("scene"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "3D canvas"));
        let camera = self.move_camera(ui, &response, frame);
        self.shown_camera = Some(camera);
        let options = frame.options.scene;
        let height_px = rect.height() * ui.pixels_per_point();
        // One who walks through a building wants its ceilings.
        let cut_floor = cut_floor(frame).filter(|_| !self.is_steered);
        let view = LodView {
            cutaway: cut_floor.and_then(|floor| floor.cutaway),
            ..camera.lod_view(options.detail, height_px)
        };
        self.stream.update(&frame.draft.generated, view);
        if !options.ground.is_frozen {
            self.frozen_camera = None;
        } else if self.frozen_camera.is_none() {
            self.frozen_camera = Some(camera);
        }

        let is_dragging =
            self.pointer.is_held() && ui.input(|input| input.pointer.is_decidedly_dragging());
        gl_view.paint(ui, rect, self.renderer_inputs(camera, frame), is_dragging);
        if let Detail::Wipe(levels) = options.detail {
            wipe_line(ui, rect, &mut self.wipe, levels);
        }
        let painter = ui.painter_at(rect);
        if let Some(frozen) = &self.frozen_camera {
            draw_frustum(&painter, rect, &camera, frozen);
        }

        let projection = SceneProjection {
            camera,
            rect,
            world: &frame.draft.world,
            scene: self.stream.scene().map(Arc::as_ref),
            wipe: self.wipe,
            cut_floor,
        };
        let surface = Surface {
            ui,
            response: &response,
            painter: &painter,
            projection: &projection,
        };
        frame.run_tools(ui, &mut self.pointer, &surface);
    }

    /// Lets the active tool or the designer move the camera, and returns the camera.
    fn move_camera(
        &mut self,
        ui: &Ui,
        response: &Response,
        frame: &mut CanvasFrame<'_, '_>,
    ) -> Camera {
        let world = &frame.draft.world;
        let aspect = response.rect.width().max(1.0) / response.rect.height().max(1.0);
        let before = Camera {
            lens_mm: frame.options.scene.lens_mm,
            ..self
                .camera
                .unwrap_or_else(|| Camera::overview(world, aspect))
        };

        let mut camera = before;
        let was_steered = self.is_steered;
        self.is_steered = self.let_tool_steer(ui, response, frame, &mut camera);
        if !self.is_steered {
            // Photo mode has no tools, and keeps the view that a walk has reached.
            if was_steered && !frame.tools.is_empty() {
                camera.pitch = RELEASED_PITCH;
                camera.distance_m = RELEASED_DISTANCE_M;
            }
            navigate(
                ui,
                response,
                &mut camera,
                world,
                self.pointer.is_moving_view(),
            );
        }

        // Until the camera is first moved, the overview is refitted to the world and the canvas in
        // every frame.
        let has_been_moved = self.camera.is_some() || camera != before;
        if !self.is_steered {
            camera.stay_above_ground(world);
        }
        self.camera = has_been_moved.then_some(camera);
        camera
    }

    /// Returns the point under the pointer if that is on a street, a bridge or a pier.
    fn paving_under(&self, camera: &Camera, rect: Rect, at: Pos2) -> Option<Vec3> {
        let scene = self.stream.scene()?;
        let hit = scene.first_hit(camera.eye(), ray_through(camera, rect, at), WipeSide::Left)?;
        let batch = scene
            .streamed
            .planted
            .parts
            .batches
            .get(hit.instance.batch as usize)?;
        let ground = ground_under(camera, rect, at, &scene.streamed.planted);
        let is_hidden = ground.is_some_and(|ground| {
            ground.distance(camera.eye()) + PICK_DEPTH_M < hit.point.distance(camera.eye())
        });
        (batch.header.category == Category::Streets && !is_hidden).then_some(hit.point)
    }

    /// Offers the camera to the active tool, and returns whether the tool steered it.
    fn let_tool_steer(
        &mut self,
        ui: &Ui,
        response: &Response,
        frame: &mut CanvasFrame<'_, '_>,
        camera: &mut Camera,
    ) -> bool {
        let cut_floor = cut_floor(frame);
        let Some(tool) = frame.tools.last_mut() else {
            return false;
        };
        let world = &frame.draft.generated;
        let clicked = match response.interact_pointer_pos() {
            Some(at) if response.clicked() => cut_floor
                .and_then(|floor| floor.hit(camera.eye(), ray_through(camera, response.rect, at)))
                .or_else(|| self.paving_under(camera, response.rect, at))
                .or(ground_under(camera, response.rect, at, world)),
            _ => None,
        };
        let mut control = CameraControl {
            ui,
            response,
            camera,
            world,
            clicked,
            was_steered: self.is_steered,
            takes_input: frame.options.takes_input,
        };
        match tool.steer(&mut control) {
            Ok(is_steered) => is_steered,
            Err(error) => {
                self.stream.error = Some(error);
                false
            }
        }
    }

    /// Builds the renderer's inputs. Returns `None` until the first scene has been built.
    fn renderer_inputs(
        &mut self,
        camera: Camera,
        frame: &CanvasFrame<'_, '_>,
    ) -> Option<FrameInputs> {
        let scene = self.stream.scene()?.clone();
        // The scene is built in the background, and may lag behind the newest world. Keep the draft
        // that belongs to the scene's world until the scene is replaced.
        if Arc::ptr_eq(&scene.world, &frame.draft.generated) {
            self.draft = Some(SceneDraft {
                generated: scene.world.clone(),
                shared: frame.shared_draft.clone(),
            });
        }
        self.draft
            .take_if(|draft| !Arc::ptr_eq(&draft.generated, &scene.world));

        let mut inputs = FrameInputs::new(scene, camera);
        if let Some(draft) = &self.draft {
            // The caller holds the lock on the newest draft, so locking it again would deadlock.
            let is_newest = Arc::ptr_eq(&draft.shared, frame.shared_draft);
            let revision = if is_newest {
                frame.draft.revision()
            } else {
                draft.shared.lock().revision()
            };
            inputs.draft = Some(DraftVersion {
                draft: draft.shared.clone(),
                revision,
            });
        }
        // A wash is a tint over the ground, such as the colours of the territories.
        if frame.options.wash.has_colours() && frame.options.layers.shows(MapLayer::Overlay) {
            inputs.wash = Some(frame.wash.pixels.clone());
        }
        inputs.ground = frame.options.scene.ground;
        inputs.tints_levels =
            frame.options.scene.tints_levels || frame.options.scene.detail == Detail::Colliders;
        inputs.depth_of_field = frame.options.scene.depth_of_field;
        inputs.frozen_camera = self.frozen_camera;
        inputs.wipe = self.wipe;
        Some(inputs)
    }
}

/// Returns the storey that the 3D view lays open.
fn cut_floor<'a>(frame: &CanvasFrame<'a, '_>) -> Option<&'a OpenFloor> {
    frame
        .options
        .open_floor
        .as_ref()
        .filter(|floor| floor.cutaway.is_some())
}

/// Converts between the screen and the world, through the 3D camera.
struct SceneProjection<'a> {
    camera: Camera,
    rect: Rect,
    world: &'a World,
    scene: Option<&'a Scene>,
    wipe: f32,
    /// It stands in for the ground that it covers.
    cut_floor: Option<&'a OpenFloor>,
}

impl Projection for SceneProjection<'_> {
    fn ground_at(&self, at: Pos2) -> Option<Vec2> {
        let direction = ray_through(&self.camera, self.rect, at);
        let on_floor = self
            .cut_floor
            .and_then(|floor| floor.hit(self.camera.eye(), direction));
        on_floor
            .or_else(|| ground_under(&self.camera, self.rect, at, self.world))
            .map(Vec3::xz)
    }

    fn screen_position(&self, at_m: Vec2) -> Option<Pos2> {
        let mut point = self.world.parts.ground.point_at(at_m);
        point.y = point.y.max(self.world.water_level_m(at_m));
        let on_floor = self.cut_floor.and_then(|floor| floor.point_at(at_m));
        project_point(&self.camera, self.rect, on_floor.unwrap_or(point))
    }

    fn instance_at(&self, at: Pos2) -> Option<PickedInstance> {
        let scene = self.scene?;
        let eye = self.camera.eye();
        let side = if at.x > self.rect.left() + self.rect.width() * self.wipe {
            WipeSide::Right
        } else {
            WipeSide::Left
        };
        let direction = ray_through(&self.camera, self.rect, at);
        let hit = scene.first_hit(eye, direction, side)?;

        if let Some(ground) = ground_under(&self.camera, self.rect, at, self.world)
            && hit.point.distance(eye) >= ground.distance(eye) + PICK_DEPTH_M
        {
            return None;
        }
        Some(PickedInstance {
            world: scene.streamed.planted.clone(),
            batch: hit.instance.batch as usize,
            instance: hit.instance.instance as usize,
            level: hit.instance.level,
        })
    }

    fn project(&self, point: Vec3) -> Option<Pos2> {
        project_point(&self.camera, self.rect, point)
    }

    fn eye(&self) -> Option<Vec3> {
        Some(self.camera.eye())
    }
}
