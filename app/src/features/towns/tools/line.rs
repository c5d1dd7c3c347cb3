//! The tool that draws streets, roads, walls, fences and hedges point by point, and reshapes them.

use super::generator_list;
use crate::canvas::{Drag, LineHandles, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::ui::{Choice, theme};
use egui::{Color32, Key, Pos2, Ui};
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{
    AddLine, AddLinePoint, FinishLine, MoveLinePoint, RemoveLinePoint,
};
use worldloom_authoring::project::Line;
use worldloom_authoring::project::Object;

const DEFAULT_GENERATOR: &str = "LampWall";

pub struct LineTool {
    /// The mesh generator that will build the next line, such as a kind of wall.
    generator: String,
    /// The id of the line that a click extends. Undo may have removed that line.
    unfinished: Option<u32>,
    /// The point that a drag moves.
    held: Option<LinePoint>,
}

#[derive(Clone, Copy)]
struct LinePoint {
    line: u32,
    index: usize,
}

/// How the drawing of a line ends.
#[derive(PartialEq)]
enum Ending {
    Open,
    /// The line returns to its first point.
    Closed,
}

impl Default for LineTool {
    fn default() -> Self {
        Self {
            generator: DEFAULT_GENERATOR.into(),
            unfinished: None,
            held: None,
        }
    }
}

impl LineTool {
    pub const NAME: &str = "Line";

    /// Forgets the line that is being drawn, without finishing it.
    pub fn reset(&mut self) {
        self.unfinished = None;
        self.held = None;
    }

    /// Returns the id of the line that is being drawn, if the project still has it.
    fn unfinished_line(&self, document: &OpenProject) -> Option<u32> {
        self.unfinished.filter(|&id| has_line(document, id))
    }

    fn finish(&mut self, ending: Ending, document: &mut OpenProject) {
        if let Some(line) = self.unfinished_line(document) {
            let close = ending == Ending::Closed;
            document.edit(&FinishLine { line, close }.into());
        }
        self.unfinished = None;
    }

    /// Extends the line that is being drawn, or starts a line. Each point is a separate undo step.
    fn add_point(&mut self, at_m: Vec2, document: &mut OpenProject) {
        let at_m = clamp_to_world(at_m, document);
        if let Some(line) = self.unfinished_line(document) {
            let point = AddLinePoint {
                line,
                at: at_m,
                index: None,
            };
            document.edit_as_step(&point.into());
            return;
        }

        let line = AddLine {
            class: None,
            generator: self.generator.clone(),
            points: vec![at_m],
            close: false,
        };
        if document.edit_as_step(&line.into()).is_some() {
            // The edit has selected the new line.
            self.unfinished = document.selection.line();
        }
    }

    /// Handles a press on one of a line's handles. Returns `None` if the press missed them all.
    fn press_line(
        &mut self,
        line: &Line,
        press: &Press,
        context: &mut ToolContext<'_>,
    ) -> Option<Drag> {
        let document = &mut *context.document;
        let handles = LineHandles::new(points_m(line, document), context.surface);
        if let Some(index) = handles.point_at(press.at) {
            return Some(self.press_point(line, index, press, document));
        }

        // Only the selected line has handles on its sides, and only once it is finished.
        if document.selection.line() != Some(line.id) || self.unfinished_line(document).is_some() {
            return None;
        }
        let index = handles.midpoint_at(press.at)?;
        let point = AddLinePoint {
            line: line.id,
            at: clamp_to_world(press.at_m?, document),
            index: Some(index),
        };
        document.edit(&point.into());
        Some(self.hold(line.id, index))
    }

    /// Handles a press on a point. Ctrl removes it, either end of an unfinished line finishes the
    /// line, and any other press starts to drag it.
    fn press_point(
        &mut self,
        line: &Line,
        index: usize,
        press: &Press,
        document: &mut OpenProject,
    ) -> Drag {
        let is_drawing = self.unfinished_line(document).is_some();
        if press.modifiers.command {
            let line = line.id;
            document.edit(&RemoveLinePoint { line, index }.into());
        } else if is_drawing && index + 1 == line.points.len() {
            self.finish(Ending::Open, document);
        } else if is_drawing && index == 0 {
            self.finish(Ending::Closed, document);
        } else {
            if !is_drawing {
                self.unfinished = None;
            }
            document.selection.select(Object::Line(line.id));
            return self.hold(line.id, index);
        }
        Drag::Nothing
    }

    fn hold(&mut self, line: u32, index: usize) -> Drag {
        self.held = Some(LinePoint { line, index });
        Drag::Tool
    }
}

impl Tool for LineTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Draw a street, a road, a wall or a hedge",
            key: Some(Key::L),
            hint: Some("Click to add points, and press Enter to finish."),
            help: Some(
                "Click the first point to close a loop. Drag a point to move it, or the middle of a \
                 side to add one. Ctrl+click removes a point.",
            ),
            ..ToolInfo::new(Self::NAME, Icon::PenLine)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let project = context.document.project().clone();
        let drawing = self.unfinished_line(context.document);

        // The newest line is on top. While a line is being drawn the others cannot be grabbed, so
        // that the new line can end on their points.
        for line in project
            .lines
            .iter()
            .rev()
            .filter(|line| is_shown(line, &project))
        {
            if drawing.is_none_or(|id| id == line.id)
                && let Some(drag) = self.press_line(line, press, context)
            {
                return drag;
            }
        }
        if let Some(at_m) = press.at_m {
            self.add_point(at_m, context.document);
        }
        Drag::Nothing
    }

    fn drag(&mut self, to: Pos2, context: &mut ToolContext<'_>) {
        if let Some(LinePoint { line, index }) = self.held
            && let Some(to_m) = context.surface.ground_at(to)
        {
            let at = clamp_to_world(to_m, context.document);
            let edit = MoveLinePoint { line, index, at };
            context.document.edit(&edit.into());
        }
    }

    fn finish(&mut self, document: &mut OpenProject) {
        self.finish(Ending::Open, document);
    }

    fn draw(&self, context: &ToolContext<'_>) {
        let project = context.document.project();
        for line in project.lines.iter().filter(|line| is_shown(line, project)) {
            let handles = LineHandles::new(points_m(line, context.document), context.surface);
            if context.document.selection.line() != Some(line.id) {
                handles.draw_points(Color32::WHITE);
                continue;
            }

            handles.draw_sides();
            if self.unfinished == Some(line.id) {
                handles.draw_next_side();
            } else {
                handles.draw_midpoints();
            }
            handles.draw_points(theme::ACCENT);
        }
    }

    fn options(&mut self, ui: &mut Ui, document: &mut OpenProject) {
        let label_id = ui.label("Draw").id;
        let offered = Choice::of_names(document.generator_index().drawable());
        generator_list::show(ui, label_id, &mut self.generator, &offered);
    }

    fn deactivate(&mut self, document: &mut OpenProject) {
        self.finish(Ending::Open, document);
    }
}

fn points_m(line: &Line, document: &OpenProject) -> Vec<Vec2> {
    let size_m = document.project().size_m();
    line.points.iter().map(|&at| at * size_m).collect()
}

fn is_shown(line: &Line, project: &Project) -> bool {
    !project.hidden.contains(&Object::Line(line.id).id())
}

fn has_line(document: &OpenProject, id: u32) -> bool {
    document.project().lines.iter().any(|line| line.id == id)
}

/// Returns the nearest point inside the world.
fn clamp_to_world(at_m: Vec2, document: &OpenProject) -> Vec2 {
    at_m.clamp(Vec2::ZERO, document.project().size_m())
}
