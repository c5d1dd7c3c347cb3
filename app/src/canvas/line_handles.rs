//! The on-screen handles of a line or an outline that the designer drew: hit-testing and drawing
//! them. A side is the segment between two consecutive points. Screen lengths are in egui's UI
//! units.

use super::Surface;
use crate::ui::theme;
use egui::{Color32, Pos2, Shape};
use glam::Vec2;

/// A press within this screen distance of a handle hits it.
const PICK_RADIUS: f32 = 8.0;
/// A side shorter than this on screen has no handle in its middle.
const MIN_SIDE_LENGTH: f32 = 40.0;
const POINT_RADIUS: f32 = 5.0;
const MIDPOINT_RADIUS: f32 = 3.0;

/// Each side is drawn in this many steps, so that in 3D it follows the terrain.
const SIDE_STEPS: u8 = 24;
const DASH_WIDTH: f32 = 1.5;
/// The length of a side's dashes, and of the gaps between them.
const SIDE_DASH: f32 = 5.0;
/// The dashes from the last point to the pointer.
const PREVIEW_DASH: f32 = 6.0;
const PREVIEW_GAP: f32 = 4.0;

pub struct LineHandles<'a> {
    surface: &'a Surface<'a>,
    points_m: Vec<Vec2>,
    /// The screen position of each point, or `None` if it is behind the camera.
    positions: Vec<Option<Pos2>>,
    /// The number of points, without the first one again at the end of an outline.
    point_count: usize,
}

/// The handle in the middle of a side, from which a new point is dragged.
struct Midpoint {
    /// The index that a point there would get.
    index: usize,
    at: Pos2,
}

impl<'a> LineHandles<'a> {
    pub fn new(points_m: Vec<Vec2>, surface: &'a Surface<'a>) -> Self {
        let positions = points_m
            .iter()
            .map(|&at_m| surface.screen_position(at_m))
            .collect();
        Self {
            surface,
            point_count: points_m.len(),
            points_m,
            positions,
        }
    }

    /// Adds the side from the last point back to the first.
    pub fn closed(mut self) -> Self {
        self.points_m.extend(self.points_m.first().copied());
        self.positions.extend(self.positions.first().copied());
        self
    }

    /// Returns the index of the last point that is under the pointer.
    pub fn point_at(&self, pointer: Pos2) -> Option<usize> {
        self.positions[..self.point_count]
            .iter()
            .rposition(|position| position.is_some_and(|at| at.distance(pointer) <= PICK_RADIUS))
    }

    /// Returns the index that a new point would get, if the pointer is on the middle of a side.
    pub fn midpoint_at(&self, pointer: Pos2) -> Option<usize> {
        let mut midpoints = self.midpoints().into_iter();
        let midpoint = midpoints.find(|midpoint| midpoint.at.distance(pointer) <= PICK_RADIUS)?;
        Some(midpoint.index)
    }

    fn midpoints(&self) -> Vec<Midpoint> {
        let mut midpoints = Vec::new();
        for (side, ends) in self.positions.windows(2).enumerate() {
            if let [Some(from), Some(to)] = *ends
                && from.distance(to) > MIN_SIDE_LENGTH
            {
                midpoints.push(Midpoint {
                    index: side + 1,
                    at: from.lerp(to, 0.5),
                });
            }
        }
        midpoints
    }

    pub fn draw_sides(&self) {
        let stroke = (DASH_WIDTH, Color32::WHITE);
        for ends_m in self.points_m.windows(2) {
            let steps_m = (0..=SIDE_STEPS)
                .map(|step| ends_m[0].lerp(ends_m[1], f32::from(step) / f32::from(SIDE_STEPS)));
            if let Some(path) = self.surface.screen_line(steps_m) {
                let dashes = Shape::dashed_line(&path, stroke, SIDE_DASH, SIDE_DASH);
                self.surface.painter.extend(dashes);
            }
        }
    }

    /// Draws the side that the next click would add.
    pub fn draw_next_side(&self) {
        if let Some(&Some(last)) = self.positions.last()
            && let Some(pointer) = self.surface.response.hover_pos()
        {
            let stroke = (DASH_WIDTH, theme::ACCENT);
            let dashes = Shape::dashed_line(&[last, pointer], stroke, PREVIEW_DASH, PREVIEW_GAP);
            self.surface.painter.extend(dashes);
        }
    }

    pub fn draw_midpoints(&self) {
        for midpoint in self.midpoints() {
            self.draw_dot(midpoint.at, MIDPOINT_RADIUS, Color32::WHITE);
        }
    }

    pub fn draw_points(&self, colour: Color32) {
        for &at in self.positions.iter().flatten() {
            self.draw_dot(at, POINT_RADIUS, colour);
        }
    }

    fn draw_dot(&self, at: Pos2, radius: f32, colour: Color32) {
        let painter = self.surface.painter;
        painter.circle(at, radius, colour, (1.0, theme::BACKDROP));
    }
}
