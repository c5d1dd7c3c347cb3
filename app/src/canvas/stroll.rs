//! Walking the streets at eye height.

use super::flat;
use crate::editor::walking::Walker;
use crate::render::Camera;
use crate::render::EYE_HEIGHT_M;
use egui::{Key, Response, Ui};
use glam::{Vec2, Vec3};
use std::sync::Arc;
use worldloom_runtime::{Result, World};

const WALKING_M_S: f32 = 4.0;
const RUNNING_M_S: f32 = 11.0;
const RADIANS_PER_POINT: f32 = 0.004;

pub struct Stroll {
    walker: Walker,
    world: Arc<World>,
}

impl Stroll {
    pub fn from(world: &Arc<World>, at_m: Vec2, camera: &mut Camera) -> Result<Self> {
        camera.pitch = -0.08;
        Ok(Self {
            walker: Walker::at(world, at_m)?,
            world: world.clone(),
        })
    }

    pub fn step(
        &mut self,
        ui: &Ui,
        response: &Response,
        world: &Arc<World>,
        camera: &mut Camera,
    ) -> Result<()> {
        if !Arc::ptr_eq(&std::mem::replace(&mut self.world, world.clone()), world) {
            self.walker.gather(world)?;
        }
        camera.look(flat(response.drag_delta()) * RADIANS_PER_POINT);
        let is_down = |keys: [Key; 2]| {
            f32::from(
                !ui.ctx().text_edit_focused()
                    && ui.input(|input| keys.iter().any(|&key| input.key_down(key))),
            )
        };
        let way = Vec2::new(
            is_down([Key::D, Key::ArrowRight]) - is_down([Key::A, Key::ArrowLeft]),
            is_down([Key::S, Key::ArrowDown]) - is_down([Key::W, Key::ArrowUp]),
        );
        let (runs, seconds) = ui.input(|input| (input.modifiers.shift, input.stable_dt.min(0.4)));
        let velocity = camera.on_the_level(way.normalize_or_zero())
            * if runs { RUNNING_M_S } else { WALKING_M_S };
        let has_moved = self.walker.walk(world, velocity, seconds)?;
        if has_moved || way != Vec2::ZERO {
            ui.ctx().request_repaint();
        }
        let eye = self.walker.feet + Vec3::Y * EYE_HEIGHT_M;
        if eye.distance(camera.eye()) > 0.02 {
            *camera = camera.standing_at(eye);
        }
        Ok(())
    }
}
