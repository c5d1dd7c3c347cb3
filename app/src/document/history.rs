//! Undo and redo, by keeping a snapshot of the project for each gesture.
//!
//! A gesture is a drag, a stroke or the typing of one field. Snapshots share the unchanged tiles of
//! their painted layers, so a snapshot takes memory only for what its gesture changed.

use std::sync::Arc;
use worldloom_authoring::Project;

/// The oldest steps are dropped when the history exceeds either limit.
const MAX_STEPS: usize = 10_000;
const MAX_BYTES: usize = 512 << 20;

/// A state of the project to go back, or forward, to.
struct Step {
    /// The step's name in the Edit menu.
    name: String,
    project: Arc<Project>,
    /// The memory that this snapshot does not share with the next one.
    bytes: usize,
}

pub struct History {
    current: Arc<Project>,
    done: Vec<Step>,
    undone: Vec<Step>,
    /// The gesture in progress, with the project as it was when the gesture began.
    gesture: Option<Step>,
}

impl History {
    pub fn new(project: Arc<Project>) -> Self {
        Self {
            current: project,
            done: Vec::new(),
            undone: Vec::new(),
            gesture: None,
        }
    }

    pub fn current(&self) -> &Arc<Project> {
        &self.current
    }

    /// Returns the project for editing. Consecutive changes with the same `name` form one undo
    /// step, until the gesture ends.
    pub fn change(&mut self, name: &str) -> &mut Project {
        let continues_gesture = self
            .gesture
            .as_ref()
            .is_some_and(|gesture| gesture.name == name);
        if !continues_gesture {
            self.end_gesture();
            self.gesture = Some(Step {
                name: name.to_owned(),
                project: self.current.clone(),
                bytes: 0,
            });
        }
        Arc::make_mut(&mut self.current)
    }

    /// Records the gesture as an undo step, unless it changed nothing.
    pub fn end_gesture(&mut self) {
        let Some(mut step) = self.gesture.take() else {
            return;
        };
        if step.project == self.current {
            return;
        }
        step.bytes = step.project.unshared_bytes(&self.current);
        self.done.push(step);
        self.undone.clear();
        while self.is_too_long() {
            self.done.remove(0);
        }
    }

    /// Returns whether the history exceeds its limits. One step is always kept, however large.
    fn is_too_long(&self) -> bool {
        let bytes: usize = self.done.iter().map(|step| step.bytes).sum();
        self.done.len() > MAX_STEPS || (self.done.len() > 1 && bytes > MAX_BYTES)
    }

    /// Reverts the gesture in progress, without adding a redo step.
    pub fn abandon_gesture(&mut self) {
        if let Some(step) = self.gesture.take() {
            self.current = step.project;
        }
    }

    pub fn undo_name(&self) -> Option<&str> {
        let step = self.gesture.as_ref().or(self.done.last())?;
        Some(&step.name)
    }

    pub fn redo_name(&self) -> Option<&str> {
        Some(&self.undone.last()?.name)
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        if let Some(mut step) = self.done.pop() {
            std::mem::swap(&mut step.project, &mut self.current);
            self.undone.push(step);
        }
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        if let Some(mut step) = self.undone.pop() {
            std::mem::swap(&mut step.project, &mut self.current);
            self.done.push(step);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::Vec2;
    use worldloom_runtime::geometry::{Grid, Key, Region};

    /// A quarter of the grid's side.
    const STROKE_SAMPLES: usize = 1024;
    const TILE_SIDE: usize = 64;

    #[test]
    fn the_history_of_500_large_strokes_on_a_large_grid_stops_growing() {
        let mut project = Project::preset("blank").unwrap();
        project.terrain.samples = 4097.0;
        let size = project.grid_size();
        project.sculpt = project.sculpt.enlarged(size, &Grid::filled(2, 2, 0.0));
        let mut history = History::new(project.into());

        for stroke in 0..500 {
            let corner = Key::new(stroke).unit_pair() * 0.75;
            let area = Region::between([corner, corner + Vec2::splat(0.25)], size);
            // Editing one row of each tile copies as many tiles as editing the whole area would.
            for z in (area.first.y..area.end.y).step_by(TILE_SIDE) {
                let row = Region {
                    first: area.first.with_y(z),
                    end: area.end.with_y(z + 1),
                };
                let sculpt = &mut history.change("raise").sculpt;
                sculpt.edit(row, |_, _, sample| sample.lifted(1.0));
            }
            history.end_gesture();
        }

        let kept_bytes = history.done.len() * STROKE_SAMPLES * STROKE_SAMPLES * size_of::<i32>();
        assert!((MAX_BYTES / 2..=MAX_BYTES).contains(&kept_bytes));
    }
}
