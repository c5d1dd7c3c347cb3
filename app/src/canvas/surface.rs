//! A canvas as a tool sees it: places on the screen and on the ground, and a way to draw on both.

use crate::ui::theme;
use egui::{Color32, Painter, Pos2, Response, Shape};
use glam::Vec2;
use std::sync::Arc;
use worldloom_runtime::World;

const RING_SEGMENTS: u16 = 72;
/// Lines have a dark edge, so that they show on any colour.
const EDGE_WIDTH: f32 = 1.5;
const EDGE_COLOUR: Color32 = Color32::from_black_alpha(110);
const HANDLE_RADIUS: f32 = 5.5;
/// The scale is measured over this distance.
const SCALE_PROBE_M: f32 = 10.0;
/// Where the ground is seen edge on, it is still taken to cover this many points.
const MIN_PROBE_POINTS: f32 = 1e-3;

/// An instance of the 3D scene, at the level that it is drawn at.
pub struct PickedInstance {
    /// The scene's world, which may be a step behind the newest.
    pub world: Arc<World>,
    pub batch: usize,
    pub instance: usize,
    pub level: u8,
}

/// How a canvas lays the world on the screen.
pub(super) trait Projection {
    fn ground_at(&self, at: Pos2) -> Option<Vec2>;
    fn screen_position(&self, at_m: Vec2) -> Option<Pos2>;
    fn instance_at(&self, at: Pos2) -> Option<PickedInstance>;
    fn is_3d(&self) -> bool;
}

pub struct Surface<'a> {
    pub response: &'a Response,
    /// Clipped to the canvas.
    pub painter: &'a Painter,
    pub(super) projection: &'a dyn Projection,
}

impl Surface<'_> {
    /// The place on the ground under a point of the screen. `None` in the sky.
    pub fn ground_at(&self, at: Pos2) -> Option<Vec2> {
        self.projection.ground_at(at)
    }

    /// Where a place on the ground is on the screen. `None` behind the camera.
    pub fn screen_position(&self, at_m: Vec2) -> Option<Pos2> {
        self.projection.screen_position(at_m)
    }

    /// The same for the points of a line, if all of them are before the camera.
    pub fn screen_line(&self, points_m: impl IntoIterator<Item = Vec2>) -> Option<Vec<Pos2>> {
        points_m
            .into_iter()
            .map(|at_m| self.screen_position(at_m))
            .collect()
    }

    /// What stands under a point of the 3D view. Always `None` on the map.
    pub fn instance_at(&self, at: Pos2) -> Option<PickedInstance> {
        self.projection.instance_at(at)
    }

    /// Whether this is the 3D view, and not the map.
    pub fn is_3d(&self) -> bool {
        self.projection.is_3d()
    }

    /// The pointer, if it is over this canvas or dragging from it.
    pub fn pointer(&self) -> Option<Pos2> {
        self.response
            .hover_pos()
            .or(self.response.interact_pointer_pos())
    }

    /// The scale at a place, in the direction in which it is least foreshortened.
    pub fn metres_per_point(&self, at_m: Vec2) -> f32 {
        let mut longest = MIN_PROBE_POINTS;
        for direction in [Vec2::X, Vec2::Y] {
            if let Some(ends) = self.screen_line([at_m, at_m + direction * SCALE_PROBE_M]) {
                longest = longest.max(ends[0].distance(ends[1]));
            }
        }
        SCALE_PROBE_M / longest
    }

    /// Draws a line through places on the ground.
    pub fn draw_line(&self, points_m: impl IntoIterator<Item = Vec2>, width: f32, colour: Color32) {
        let Some(points) = self.screen_line(points_m) else {
            return;
        };
        self.painter.add(Shape::line(
            points.clone(),
            (width + EDGE_WIDTH, EDGE_COLOUR),
        ));
        self.painter.add(Shape::line(points, (width, colour)));
    }

    /// Draws a circle on the ground.
    pub fn draw_ring(&self, centre_m: Vec2, radius_m: f32, width: f32, colour: Color32) {
        let points_m = (0..=RING_SEGMENTS).map(|segment| {
            let angle = std::f32::consts::TAU * f32::from(segment) / f32::from(RING_SEGMENTS);
            centre_m + Vec2::from_angle(angle) * radius_m
        });
        self.draw_line(points_m, width, colour);
    }

    /// Draws a dot to drag.
    pub fn draw_handle(&self, at_m: Vec2, colour: Color32) {
        if let Some(at) = self.screen_position(at_m) {
            self.painter
                .circle(at, HANDLE_RADIUS, colour, (EDGE_WIDTH, theme::BACKDROP));
        }
    }
}
