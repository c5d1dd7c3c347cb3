//! The interface through which a tool uses the map or the 3D view. It converts between screen
//! points and ground positions, and draws lines and handles on the ground.

use crate::ui::theme;
use egui::accesskit::Role;
use egui::{Color32, Painter, Pos2, Rect, Response, Sense, Shape, Ui, WidgetInfo};
use glam::{Vec2, Vec3};
use std::sync::Arc;
use worldloom_runtime::World;
use worldloom_runtime::geometry::polyline;

const DRAPED_STEPS: f32 = 120.0;
const RING_SEGMENTS: u16 = 72;
/// Lines have a dark edge, so that they show on any colour.
const EDGE_WIDTH: f32 = 1.5;
const EDGE_COLOUR: Color32 = Color32::from_black_alpha(110);
const HANDLE_RADIUS: f32 = 5.5;
/// [`Surface::metres_per_point`] projects a line of this length to measure the scale.
const SCALE_PROBE_M: f32 = 10.0;
/// The least screen length of that line, to avoid dividing by zero when the ground is edge-on.
const MIN_PROBE_POINTS: f32 = 1e-3;

/// An instance that was picked in the 3D view, and the level of detail that it is drawn at.
pub struct PickedInstance {
    /// The world that the indices below refer to. It may be older than the newest world.
    pub world: Arc<World>,
    /// The index of the instance's batch, which is a group of instances of one generator.
    pub batch: usize,
    /// The index of the instance within its batch.
    pub instance: usize,
    pub level: u8,
}

/// Converts between the screen and the world. [`Surface`] documents each method.
pub(super) trait Projection {
    fn ground_at(&self, at: Pos2) -> Option<Vec2>;
    fn screen_position(&self, at_m: Vec2) -> Option<Pos2>;
    fn project(&self, point: Vec3) -> Option<Pos2>;
    fn instance_at(&self, at: Pos2) -> Option<PickedInstance>;
    fn eye(&self) -> Option<Vec3>;
}

pub struct Surface<'a> {
    pub ui: &'a Ui,
    pub response: &'a Response,
    /// Clipped to the canvas.
    pub painter: &'a Painter,
    pub(super) projection: &'a dyn Projection,
}

impl Surface<'_> {
    /// Returns the ground position under a screen point, or `None` if the point is in the sky.
    pub fn ground_at(&self, at: Pos2) -> Option<Vec2> {
        self.projection.ground_at(at)
    }

    /// Projects a ground position to the screen. Returns `None` if it is behind the camera.
    pub fn screen_position(&self, at_m: Vec2) -> Option<Pos2> {
        self.projection.screen_position(at_m)
    }

    /// Projects a polyline to the screen. Returns `None` if any point is behind the camera.
    pub fn screen_line(&self, points_m: impl IntoIterator<Item = Vec2>) -> Option<Vec<Pos2>> {
        points_m
            .into_iter()
            .map(|at_m| self.screen_position(at_m))
            .collect()
    }

    /// Picks the instance under a screen point. Always returns `None` on the map.
    pub fn instance_at(&self, at: Pos2) -> Option<PickedInstance> {
        self.projection.instance_at(at)
    }

    /// Returns whether this is the 3D view, and not the map.
    pub fn is_3d(&self) -> bool {
        self.eye().is_some()
    }

    /// Returns the camera's position. The map has none.
    pub fn eye(&self) -> Option<Vec3> {
        self.projection.eye()
    }

    /// Projects any point of the world to the screen. Returns `None` if it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        self.projection.project(point)
    }

    /// Names the handle at a screen point, for screen readers.
    pub fn name_handle(&self, at: Pos2, name: &str) {
        let rect = Rect::from_center_size(at, egui::Vec2::splat(2.0 * HANDLE_RADIUS));
        let handle = self
            .ui
            .interact(rect, self.response.id.with(name), Sense::hover());
        handle.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    }

    /// Returns the pointer's position, if it is over this canvas or in a drag that started here.
    pub fn pointer(&self) -> Option<Pos2> {
        self.response
            .hover_pos()
            .or(self.response.interact_pointer_pos())
    }

    /// Returns the scale at a ground position, along the less foreshortened of the two axes.
    pub fn metres_per_point(&self, at_m: Vec2) -> f32 {
        let mut longest = MIN_PROBE_POINTS;
        for direction in [Vec2::X, Vec2::Y] {
            if let Some(ends) = self.screen_line([at_m, at_m + direction * SCALE_PROBE_M]) {
                longest = longest.max(ends[0].distance(ends[1]));
            }
        }
        SCALE_PROBE_M / longest
    }

    /// Draws a polyline through ground positions.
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

    /// Draws a polyline that follows the ground between its points too.
    pub fn draw_draped(&self, points_m: &[Vec2], width: f32, colour: Color32) {
        if !self.is_3d() {
            return self.draw_line(points_m.iter().copied(), width, colour);
        }
        let step_m = polyline::length(points_m) / DRAPED_STEPS;
        let points_m = polyline::subdivided(points_m, step_m.max(1.0));
        // The line is broken where it passes behind the camera.
        for run_m in points_m.split(|&at_m| self.screen_position(at_m).is_none()) {
            self.draw_line(run_m.iter().copied(), width, colour);
        }
    }

    /// Draws the closed line round an area of the ground.
    pub fn draw_outline(&self, corners_m: &[Vec2], width: f32, colour: Color32) {
        self.draw_line(
            corners_m.iter().chain(corners_m.first()).copied(),
            width,
            colour,
        );
    }

    /// Draws a circle on the ground.
    pub fn draw_ring(&self, centre_m: Vec2, radius_m: f32, width: f32, colour: Color32) {
        let points_m = (0..=RING_SEGMENTS).map(|segment| {
            let angle = std::f32::consts::TAU * f32::from(segment) / f32::from(RING_SEGMENTS);
            centre_m + Vec2::from_angle(angle) * radius_m
        });
        self.draw_line(points_m, width, colour);
    }

    /// Draws a round drag handle.
    pub fn draw_handle(&self, at_m: Vec2, colour: Color32) {
        if let Some(at) = self.screen_position(at_m) {
            self.painter
                .circle(at, HANDLE_RADIUS, colour, (EDGE_WIDTH, theme::BACKDROP));
        }
    }
}
