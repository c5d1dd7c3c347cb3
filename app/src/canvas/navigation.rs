//! The 3D camera's controls: orbiting, panning, zooming and flying.

use super::gl_view::ray_through;
use super::{to_glam, zoom_factor};
use crate::render::Camera;
use egui::{InputState, Key, PointerButton, Pos2, Rect, Response, Ui};
use glam::Vec3;
use worldloom_runtime::World;

const ORBIT_RADIANS_PER_POINT: f32 = 0.006;
const LOOK_RADIANS_PER_POINT: f32 = 0.003;
/// The flight speed, in multiples of the height above the ground per second.
const FLIGHT_RATE: f32 = 1.5;
const MIN_FLIGHT_M_S: f32 = 12.0;
const FAST_FLIGHT_FACTOR: f32 = 3.0;
/// The frame time is clamped to this, so that a hitch does not make the camera jump.
const MAX_FRAME_S: f32 = 0.25;

/// Moves the camera according to this frame's input. `left_button_moves_view` is false while a tool
/// is using the left button.
pub fn navigate(
    ui: &Ui,
    response: &Response,
    camera: &mut Camera,
    world: &World,
    left_button_moves_view: bool,
) {
    let drag = to_glam(response.drag_delta());
    let is_shift_or_space_down =
        ui.input(|input| input.modifiers.shift || input.key_down(Key::Space));
    // Put the camera's target on the ground, so that the drag pivots about what is in view.
    if response.drag_started()
        && (left_button_moves_view || !response.dragged_by(PointerButton::Primary))
    {
        camera.move_target_to_ground(world);
    }

    let is_flying =
        response.is_pointer_button_down_on() && ui.input(|input| input.pointer.secondary_down());
    let is_view_dragged = response.dragged_by(PointerButton::Middle)
        || (response.dragged() && left_button_moves_view);
    if is_flying {
        camera.look(drag * LOOK_RADIANS_PER_POINT);
        fly(ui, camera, world, is_shift_or_space_down);
    } else if is_view_dragged && is_shift_or_space_down {
        camera.pan(drag / response.rect.height());
    } else if is_view_dragged {
        camera.orbit(drag * ORBIT_RADIANS_PER_POINT);
    }

    let zoom = zoom_factor(ui);
    if let Some(pointer) = response.hover_pos()
        && zoom != 1.0
    {
        camera.move_target_to_ground(world);
        let towards = ground_under(camera, response.rect, pointer, world).unwrap_or(camera.target);
        camera.zoom(towards, 1.0 / zoom, world);
    }
}

fn fly(ui: &Ui, camera: &mut Camera, world: &World, is_fast: bool) {
    let direction = ui.input(|input| {
        Vec3::new(
            key_axis(input, Key::A, Key::D),
            key_axis(input, Key::Q, Key::E),
            key_axis(input, Key::W, Key::S),
        )
    });
    let mut speed_m_s = (camera.clearance_m(world) * FLIGHT_RATE).max(MIN_FLIGHT_M_S);
    if is_fast {
        speed_m_s *= FAST_FLIGHT_FACTOR;
    }
    let seconds = ui.input(|input| input.stable_dt.min(MAX_FRAME_S));
    camera.fly(direction * speed_m_s * seconds);
    ui.ctx().request_repaint();
}

/// Returns -1, 0 or 1, depending on which of the two keys are down.
fn key_axis(input: &InputState, negative: Key, positive: Key) -> f32 {
    f32::from(input.key_down(positive)) - f32::from(input.key_down(negative))
}

/// Casts a ray through a screen point, and returns where it hits the ground or the sea.
pub fn ground_under(camera: &Camera, rect: Rect, at: Pos2, world: &World) -> Option<Vec3> {
    let direction = ray_through(camera, rect, at);
    world
        .parts
        .ground
        .hit(camera.eye(), direction, world.sea_level_m())
}
