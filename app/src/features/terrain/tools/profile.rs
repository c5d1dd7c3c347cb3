//! The Profile tool: the designer drags a line across the land, and the ground's height is plotted
//! along it.

use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::ui::theme;
use egui::{Align2, Color32, FontId, Painter, Pos2, Shape};
use glam::Vec2;
use lucide_icons::Icon;

/// The line is drawn in this many segments, so that in 3D it follows the terrain.
const DRAWN_STEPS: usize = 64;
const LINE_WIDTH: f32 = 2.0;
/// A wider, dark line underneath keeps the line visible on any colour.
const EDGE_WIDTH: f32 = 3.5;
const EDGE_COLOUR: Color32 = Color32::from_black_alpha(130);
const END_RADIUS: f32 = 9.0;

/// A straight line on the ground, from A to B.
#[derive(Clone, Copy)]
pub struct ProfileLine {
    pub from_m: Vec2,
    pub to_m: Vec2,
}

impl ProfileLine {
    /// Returns `steps + 1` evenly spaced points, from one end to the other.
    pub fn points_m(self, steps: usize) -> impl Iterator<Item = Vec2> {
        (0..=steps).map(move |step| self.from_m.lerp(self.to_m, step as f32 / steps as f32))
    }
}

#[derive(Default)]
pub struct ProfileTool {
    line: Option<ProfileLine>,
    is_active: bool,
}

impl ProfileTool {
    /// Returns the line, unless its length is zero.
    pub fn line(&self) -> Option<ProfileLine> {
        self.line.filter(|line| line.from_m != line.to_m)
    }

    pub fn is_active(&self) -> bool {
        self.is_active
    }

    pub fn clear(&mut self) {
        self.line = None;
    }

    pub fn overlay(&self) -> ProfileOverlay {
        ProfileOverlay { line: self.line() }
    }
}

impl Tool for ProfileTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            hint: Some("Drag a line to plot the ground's height along it."),
            help: Some("The line stays on the map, and the plot updates as you sculpt."),
            ..ToolInfo::new("Profile", Icon::ChartArea)
        }
    }

    fn press(&mut self, press: &Press, _context: &mut ToolContext<'_>) -> Drag {
        let Some(at_m) = press.at_m else {
            return Drag::Ignored;
        };
        self.line = Some(ProfileLine {
            from_m: at_m,
            to_m: at_m,
        });
        Drag::Tool
    }

    fn drag(&mut self, to: Pos2, context: &mut ToolContext<'_>) {
        if let Some(line) = &mut self.line
            && let Some(to_m) = context.surface.ground_at(to)
        {
            line.to_m = to_m;
        }
    }

    fn activate(&mut self, _document: &mut OpenProject) {
        self.is_active = true;
    }

    fn deactivate(&mut self, _document: &mut OpenProject) {
        self.is_active = false;
    }
}

/// Draws the profile line, whichever tool is active. It takes no input.
pub struct ProfileOverlay {
    line: Option<ProfileLine>,
}

impl Tool for ProfileOverlay {
    fn info(&self) -> ToolInfo {
        ToolInfo::new("Profile line", Icon::ChartArea)
    }

    fn draw(&self, context: &ToolContext<'_>) {
        let Some(line) = self.line else { return };
        let Some(points) = context.surface.screen_line(line.points_m(DRAWN_STEPS)) else {
            return;
        };

        let painter = context.surface.painter;
        painter.add(Shape::line(points.clone(), (EDGE_WIDTH, EDGE_COLOUR)));
        painter.add(Shape::line(points.clone(), (LINE_WIDTH, theme::ACCENT)));
        draw_end(painter, points[0], "A");
        draw_end(painter, points[DRAWN_STEPS], "B");
    }
}

fn draw_end(painter: &Painter, at: Pos2, letter: &str) {
    let font = FontId::proportional(theme::SMALL_FONT);
    painter.circle(at, END_RADIUS, theme::ACCENT, (1.0, theme::BACKDROP));
    painter.text(at, Align2::CENTER_CENTER, letter, font, theme::BACKDROP);
}
