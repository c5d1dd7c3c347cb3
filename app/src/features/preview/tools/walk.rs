//! The tool for walking the streets: it holds the camera at the eyes of a [`Walker`].

use crate::canvas::{CameraControl, Tool, ToolInfo, to_glam};
use crate::features::preview::walking::Walker;
use crate::render::EYE_HEIGHT_M;
use egui::{Key, Ui};
use glam::{Vec2, Vec3};
use lucide_icons::Icon;
use std::sync::{Arc, Weak};
use worldloom_runtime::{Result, World};

const WALKING_M_S: f32 = 4.0;
const RUNNING_M_S: f32 = 11.0;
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
}

/// A walk under way.
struct Walk {
    walker: Walker,
    /// The world that the walker's colliders are from.
    world: Weak<World>,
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

        if self.walk.is_none()
            && let Some(point) = control.clicked
        {
            self.walk = Some(Walk {
                walker: Walker::on(control.world, point)?,
                world: Arc::downgrade(control.world),
            });
            control.camera.pitch = INITIAL_PITCH;
        }

        let Some(walk) = &mut self.walk else {
            return Ok(false);
        };
        if control.takes_input {
            walk.update_colliders(control.world)?;
            walk.step(control)?;
        }
        Ok(true)
    }
}

impl Walk {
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
        let velocity_m_s = camera.to_map_direction(direction) * speed_m_s;
        let seconds = ui.input(|input| input.stable_dt.min(MAX_FRAME_S));

        let has_moved = self.walker.walk(control.world, velocity_m_s, seconds)?;
        if has_moved || direction != Vec2::ZERO {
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
