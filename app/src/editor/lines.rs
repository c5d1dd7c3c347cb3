//! Drawing and reshaping walls, fences and hedges.

use super::Editor;
use glam::Vec2;
use worldloom_authoring::project::Line;

impl Editor {
    pub(super) fn edit_line(&mut self, step: &str, id: u32, change: impl FnOnce(&mut Line)) {
        let lines = &mut self.document.edit(step).lines;
        lines.iter_mut().find(|line| line.id == id).map(change);
        lines.retain(|line| !line.points.is_empty());
    }

    /// Extends the line being drawn, or starts one.
    pub(super) fn add_line_point(&mut self, at_m: Vec2) {
        let (place, lines) = (self.project().share_of(at_m), &self.project().lines);
        let unused = lines
            .iter()
            .map(|line| line.id)
            .max()
            .unwrap_or(0)
            .wrapping_add(1);
        let drawn = self
            .workspace
            .line
            .filter(|&id| self.workspace.is_drawing && lines.iter().any(|line| line.id == id));
        self.document.end_gesture();
        match drawn {
            Some(id) => self.edit_line("add point", id, |line| line.points.push(place)),
            None => self.document.edit("start line").lines.push(Line {
                id: unused,
                generator: self.workspace.line_generator.clone(),
                points: vec![place],
            }),
        }
        (self.workspace.line, self.workspace.is_drawing) = (drawn.or(Some(unused)), true);
    }

    pub(super) fn insert_line_point(&mut self, id: u32, index: usize, at_m: Vec2) {
        let place = self.project().share_of(at_m);
        self.edit_line("move point", id, |line| {
            line.points.insert(index.min(line.points.len()), place)
        });
    }

    /// The two ends of a closed line move together.
    pub(super) fn move_line_point(&mut self, id: u32, index: usize, to_m: Vec2) {
        let place = self.project().share_of(to_m);
        self.edit_line("move point", id, |line| {
            let last = line.points.len().saturating_sub(1);
            if last > 2 && [0, last].contains(&index) && line.points[0] == line.points[last] {
                (line.points[0], line.points[last]) = (place, place);
            }
            line.points
                .get_mut(index)
                .into_iter()
                .for_each(|point| *point = place);
        });
    }

    pub(super) fn finish_line(&mut self, closes: bool) {
        let Some(id) = self
            .workspace
            .line
            .filter(|_| std::mem::take(&mut self.workspace.is_drawing))
        else {
            return;
        };
        self.edit_line("finish line", id, |line| match line.points.len() {
            0 | 1 => line.points.clear(),
            3.. if closes => line.points.push(line.points[0]),
            _ => {}
        });
    }
}
