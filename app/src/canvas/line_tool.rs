//! The handles of drawn lines, on the map or on the 3D ground.

use super::Shown;
use super::tools::{Grip, Surface};
use crate::editor::command::Command;
use crate::editor::theme;
use egui::{Color32, Modifiers, Painter, Pos2, Shape};
use worldloom_authoring::project::Line;

const REACH: f32 = 8.0;

impl Surface<'_> {
    fn handles(&self, shown: &Shown<'_>, line: &Line) -> Vec<Option<Pos2>> {
        line.points
            .iter()
            .map(|&point| (self.to_screen)(point * shown.project.size_m()))
            .collect()
    }

    /// The middles of the sides that are long enough to grab, each with the index that a point there would get.
    fn middles(handles: &[Option<Pos2>]) -> impl Iterator<Item = (usize, Pos2)> {
        let middle = |(side, pair): (usize, &[Option<Pos2>])| {
            pair[0]
                .zip(pair[1])
                .filter(|(a, b)| a.distance(*b) > 5.0 * REACH)
                .map(|(a, b)| (side + 1, a.lerp(b, 0.5)))
        };
        handles.windows(2).enumerate().filter_map(middle)
    }

    pub(super) fn press_line(
        &self,
        shown: &Shown<'_>,
        at: Pos2,
        modifiers: Modifiers,
        commands: &mut Vec<Command>,
    ) -> Grip {
        let (workspace, is_near) = (shown.workspace, |handle: Pos2| handle.distance(at) <= REACH);
        let drawn = shown
            .project
            .lines
            .iter()
            .find(|line| workspace.is_drawing && workspace.line == Some(line.id));
        for line in shown
            .project
            .lines
            .iter()
            .rev()
            .filter(|line| drawn.is_none_or(|drawn| drawn.id == line.id))
        {
            let handles = self.handles(shown, line);
            let hit = handles
                .iter()
                .rposition(|handle| handle.is_some_and(is_near));
            let middle = Self::middles(&handles).find(|&(_, middle)| {
                drawn.is_none() && workspace.line == Some(line.id) && is_near(middle)
            });
            let (command, grip) = match (hit, middle.zip((self.to_world)(at))) {
                (Some(index), _) if modifiers.command => {
                    (Command::RemoveLinePoint(line.id, index), Grip::Nothing)
                }
                (Some(index), _) if drawn.is_some() && index + 1 == handles.len() => {
                    (Command::FinishLine, Grip::Nothing)
                }
                (Some(0), _) if drawn.is_some() => (Command::CloseLine, Grip::Nothing),
                (Some(index), _) => (Command::SelectLine(line.id), Grip::Point(line.id, index)),
                (None, Some(((index, _), at_m))) => (
                    Command::InsertLinePoint(line.id, index, at_m),
                    Grip::Point(line.id, index),
                ),
                (None, None) => continue,
            };
            commands.push(command);
            return grip;
        }
        commands.extend((self.to_world)(at).map(Command::AddLinePoint));
        Grip::Nothing
    }

    pub(super) fn draw_lines(&self, painter: &Painter, shown: &Shown<'_>) {
        for line in &shown.project.lines {
            let (handles, is_selected) = (
                self.handles(shown, line),
                shown.workspace.line == Some(line.id),
            );
            let (colour, rim) = (
                if is_selected {
                    theme::ACCENT
                } else {
                    Color32::WHITE
                },
                (1.0, theme::BACKDROP),
            );
            // In steps, so that on the 3D ground it lies on the hills.
            for side in line.points.windows(2).filter(|_| is_selected) {
                let steps = (0..=24).map(|step| {
                    (self.to_screen)(
                        side[0].lerp(side[1], step as f32 / 24.0) * shown.project.size_m(),
                    )
                });
                painter.extend(
                    steps
                        .collect::<Option<Vec<_>>>()
                        .into_iter()
                        .flat_map(|points| {
                            Shape::dashed_line(&points, (1.5, Color32::WHITE), 5.0, 5.0)
                        }),
                );
            }
            if is_selected && shown.workspace.is_drawing {
                let band = handles
                    .last()
                    .copied()
                    .flatten()
                    .zip(self.response.hover_pos());
                painter.extend(band.into_iter().flat_map(|(from, to)| {
                    Shape::dashed_line(&[from, to], (1.5, colour), 6.0, 4.0)
                }));
            } else if is_selected {
                Self::middles(&handles)
                    .for_each(|(_, middle)| _ = painter.circle(middle, 3.0, Color32::WHITE, rim));
            }
            handles
                .iter()
                .flatten()
                .for_each(|&handle| _ = painter.circle(handle, 5.0, colour, rim));
        }
    }
}
