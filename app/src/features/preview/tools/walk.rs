//! The tool for walking the streets: it holds the camera at the eyes of a [`Walker`].

use crate::canvas::{CameraControl, Tool, ToolInfo, to_glam};
use crate::features::WalkStart;
use crate::features::preview::walking::Walker;
use crate::render::EYE_HEIGHT_M;
use egui::{Key, Ui};
use glam::{Vec2, Vec3, Vec3Swizzles};
use lucide_icons::Icon;
use std::sync::{Arc, Weak};
use worldloom_authoring::edit::PlannedInterior;
use worldloom_runtime::geometry::{lerp, polyline};
use worldloom_runtime::world::layout::corners;
use worldloom_runtime::{Result, Room, World};

const WALKING_M_S: f32 = 4.0;
const RUNNING_M_S: f32 = 11.0;
/// Indoors one walks at this share of those speeds, and sees through a wider lens.
const INDOOR_PACE: f32 = 0.55;
const INDOOR_LENS_MM: f32 = 19.0;
/// How long that change takes.
const ADAPTING_S: f32 = 0.6;
/// How far a drag turns the head.
const RADIANS_PER_POINT: f32 = 0.004;
/// A walk starts looking slightly up. In radians.
const INITIAL_PITCH: f32 = -0.08;
/// The frame time is clamped to this, so that a hitch does not make the walker jump.
const MAX_FRAME_S: f32 = 0.4;
/// The camera ignores smaller movements, so that it is still while the walker stands.
const MIN_CAMERA_MOVE_M: f32 = 0.02;

#[derive(Default)]
pub struct WalkTool {
    /// `None` until the ground is clicked.
    walk: Option<Walk>,
    /// Where a walk is to start in the next frame.
    wanted: Option<WalkStart>,
}

impl WalkTool {
    pub fn start_from(&mut self, start: WalkStart) {
        self.wanted = Some(start);
    }
}

/// A walk under way.
struct Walk {
    walker: Walker,
    /// The world that the walker's colliders are from.
    world: Weak<World>,
    /// From 0 outdoors to 1 indoors.
    indoors: f32,
}

impl Tool for WalkTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Walk the streets",
            hint: Some(
                "Click the ground to stand there. WASD walks, Shift runs, dragging looks around, \
                 and Esc stops walking.",
            ),
            ..ToolInfo::new("Walk", Icon::Footprints)
        }
    }

    fn steer(&mut self, control: &mut CameraControl<'_>) -> Result<bool> {
        if control.ui.input(|input| input.key_pressed(Key::Escape)) {
            self.walk = None;
            return Ok(false);
        }
        // Something else has moved the camera, such as framing a town.
        if !control.was_steered {
            self.walk = None;
        }

        if let Some(WalkStart { feet, facing }) = self.wanted.take() {
            // The camera's yaw is the direction from its target back to its eye.
            control.camera.yaw = (-facing.x).atan2(-facing.y);
            self.walk = Some(Walk::start(Walker::on_floor(control.world, feet)?, control));
        } else if self.walk.is_none()
            && let Some(point) = control.clicked
        {
            let walker = match spot_in_room_at(control.world, point) {
                Some(spot) => Walker::on_floor(control.world, spot)?,
                None => Walker::on(control.world, point)?,
            };
            self.walk = Some(Walk::start(walker, control));
        }

        let Some(walk) = &mut self.walk else {
            return Ok(false);
        };
        if control.takes_input {
            walk.update_colliders(control.world)?;
            walk.step(control)?;
        }
        control.camera.lens_mm = lerp(control.camera.lens_mm, INDOOR_LENS_MM, walk.indoors);
        Ok(true)
    }
}

/// Returns where to stand in the room round a point, since furniture may be at the point itself.
fn spot_in_room_at(world: &World, point: Vec3) -> Option<Vec3> {
    let building = world
        .parts
        .layout
        .all_buildings()
        .find(|building| building.covers(point.xz()))?;
    let rooms = PlannedInterior::of(world, building).ok()?.interior.rooms;
    let height_off_m = |room: &Room| (room.spot[1] - point.y).abs();
    let around = rooms
        .iter()
        .filter(|room| polyline::encloses(&corners(&room.outline[0]), point.xz()));
    let nearest = around.min_by(|a, b| height_off_m(a).total_cmp(&height_off_m(b)));
    Some(nearest.or(rooms.first())?.spot.into())
}

fn is_indoors(world: &World, feet: Vec3) -> bool {
    let mut buildings = world.parts.layout.all_buildings();
    buildings.any(|building| building.enterable && building.covers(feet.xz()))
}

impl Walk {
    fn start(walker: Walker, control: &mut CameraControl<'_>) -> Self {
        let indoors = f32::from(is_indoors(control.world, walker.feet));
        control.camera.pitch = INITIAL_PITCH * (1.0 - indoors);
        Self {
            walker,
            world: Arc::downgrade(control.world),
            indoors,
        }
    }

    /// Reloads the walker's colliders if the world has been regenerated.
    fn update_colliders(&mut self, world: &Arc<World>) -> Result<()> {
        let newest = Arc::downgrade(world);
        if !self.world.ptr_eq(&newest) {
            self.world = newest;
            self.walker.reload_colliders(world)?;
        }
        Ok(())
    }

    /// Turns and moves by one frame's input.
    fn step(&mut self, control: &mut CameraControl<'_>) -> Result<()> {
        let ui = control.ui;
        let camera = &mut *control.camera;
        camera.look(to_glam(control.response.drag_delta()) * RADIANS_PER_POINT);

        let direction = held_direction(ui);
        let speed_m_s = if ui.input(|input| input.modifiers.shift) {
            RUNNING_M_S
        } else {
            WALKING_M_S
        };
        let pace = lerp(1.0, INDOOR_PACE, self.indoors);
        let velocity_m_s = camera.to_map_direction(direction) * speed_m_s * pace;
        let seconds = ui.input(|input| input.stable_dt.min(MAX_FRAME_S));

        let has_moved = self.walker.walk(control.world, velocity_m_s, seconds)?;
        let most = seconds / ADAPTING_S;
        let adapting = (f32::from(is_indoors(control.world, self.walker.feet)) - self.indoors)
            .clamp(-most, most);
        self.indoors += adapting;
        if has_moved || direction != Vec2::ZERO || adapting != 0.0 {
            ui.ctx().request_repaint();
        }

        let eye = self.walker.feet + Vec3::Y * EYE_HEIGHT_M;
        if eye.distance(camera.eye()) > MIN_CAMERA_MOVE_M {
            *camera = camera.on_foot_at(eye);
        }
        Ok(())
    }
}

/// Returns the unit direction of the held keys, or zero. X is to the right, and Y backwards.
fn held_direction(ui: &Ui) -> Vec2 {
    if ui.ctx().text_edit_focused() {
        return Vec2::ZERO;
    }
    ui.input(|input| {
        let held = |letter, arrow| f32::from(input.key_down(letter) || input.key_down(arrow));
        let right = held(Key::D, Key::ArrowRight) - held(Key::A, Key::ArrowLeft);
        let back = held(Key::S, Key::ArrowDown) - held(Key::W, Key::ArrowUp);
        Vec2::new(right, back).normalize_or_zero()
    })
}
