//! The open project and its history: one snapshot for each gesture.

use super::watcher::Change;
use std::path::{Path, PathBuf};
use worldloom_authoring::Project;
use worldloom_authoring::project::SourceFile;

/// Snapshots share what they have in common. The oldest go when there are too many, or their differences are too large.
const MOST_STEPS: usize = 10_000;
const MOST_BYTES: usize = 512 << 20;

struct Step {
    name: String,
    project: Project,
    /// What it holds that its neighbour in the history does not.
    bytes: usize,
}

pub struct Document {
    project: Project,
    /// As it is on disk, or as it started if it has never been saved.
    saved: Project,
    /// Whether it differs from what is on disk even with every step undone.
    is_recovered: bool,
    folder: Option<PathBuf>,
    undone: Vec<Step>,
    done: Vec<Step>,
    /// The gesture under way, with the project as it was before it.
    gesture: Option<Step>,
}

impl Document {
    pub fn new(project: Project, folder: Option<PathBuf>) -> Self {
        Self {
            saved: project.clone(),
            project,
            is_recovered: false,
            folder,
            undone: Vec::new(),
            done: Vec::new(),
            gesture: None,
        }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.is_recovered || self.project != self.saved
    }

    pub fn mark_saved(&mut self, saved: Project, folder: PathBuf) {
        (self.saved, self.folder, self.is_recovered) = (saved, Some(folder), false);
    }

    pub fn mark_unsaved(&mut self) {
        self.is_recovered = true;
    }

    /// The folder, and the files in it that people edit by hand, as they were last read or written.
    pub fn files_on_disk(&self) -> Option<(PathBuf, Vec<SourceFile>)> {
        // Recovered files are newer than those on disk, and must not be reloaded from there.
        Some((
            self.folder.clone().filter(|_| !self.is_recovered)?,
            [
                &self.saved.generators[..],
                &self.saved.styles,
                &self.saved.part_kits,
            ]
            .concat(),
        ))
    }

    /// Takes in a change made by another program, as a step of its own, so that undo brings back what it replaced.
    /// Returns whether it replaced unsaved edits.
    pub fn reload(&mut self, change: &Change) -> bool {
        fn files(project: &mut Project) -> impl Iterator<Item = &mut SourceFile> {
            project
                .generators
                .iter_mut()
                .chain(&mut project.styles)
                .chain(&mut project.part_kits)
        }
        let Some(saved) = files(&mut self.saved).find(|file| **file == change.was) else {
            return false;
        };
        saved.clone_from(&change.now);
        let had_edits = files(&mut self.project)
            .any(|file| file.name == change.now.name && *file != change.was && *file != change.now);
        files(self.edit(&format!("reload {}", change.now.name)))
            .filter(|file| file.name == change.now.name)
            .for_each(|file| file.clone_from(&change.now));
        self.end_gesture();
        had_edits
    }

    /// The project, to change. Changes under one name make one step until the gesture ends.
    pub fn edit(&mut self, name: &str) -> &mut Project {
        if self
            .gesture
            .as_ref()
            .is_none_or(|gesture| gesture.name != name)
        {
            self.end_gesture();
            self.gesture = Some(Step {
                name: name.to_owned(),
                project: self.project.clone(),
                bytes: 0,
            });
        }
        &mut self.project
    }

    pub fn end_gesture(&mut self) {
        if let Some(step) = self
            .gesture
            .take()
            .filter(|step| step.project != self.project)
        {
            self.undone.clear();
            self.done.push(Step {
                bytes: step.project.bytes_apart_from(&self.project),
                ..step
            });
            while self.done.len() > MOST_STEPS
                || self.done.len() > 1 && self.history_bytes() > MOST_BYTES
            {
                self.done.remove(0);
            }
        }
    }

    fn history_bytes(&self) -> usize {
        self.done.iter().map(|step| step.bytes).sum()
    }

    pub fn abandon_gesture(&mut self) {
        if let Some(step) = self.gesture.take() {
            self.project = step.project;
        }
    }

    pub fn undo_name(&self) -> Option<&str> {
        self.gesture
            .as_ref()
            .or(self.done.last())
            .map(|step| step.name.as_str())
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.undone.last().map(|step| step.name.as_str())
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        self.undone.extend(
            self.done
                .pop()
                .map(|step| step.swap_with(&mut self.project)),
        );
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        self.done.extend(
            self.undone
                .pop()
                .map(|step| step.swap_with(&mut self.project)),
        );
    }
}

impl Step {
    fn swap_with(self, current: &mut Project) -> Self {
        Self {
            project: std::mem::replace(current, self.project),
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::Vec2;
    use worldloom_runtime::geometry::{Grid, Key, Region};

    #[test]
    fn the_history_of_500_large_strokes_on_the_largest_grid_stops_growing() {
        let mut project = Project::preset("blank").unwrap();
        project.terrain.samples = 4097.0;
        project.sculpt = project
            .sculpt
            .enlarged(project.grid_size(), &Grid::filled(2, 2, 0.0));
        let (size, mut document) = (project.grid_size(), Document::new(project, None));
        for corner in (0..500).map(|stroke| Key::new(stroke).unit_pair() * 0.75) {
            let area = Region::between([corner, corner + Vec2::splat(0.25)], size);
            // One row in every tile copies as much as the whole area would.
            for z in (area.first.y..area.end.y).step_by(64) {
                let row = Region {
                    first: area.first.with_y(z),
                    end: area.end.with_y(z + 1),
                };
                document
                    .edit("raise")
                    .sculpt
                    .edit(row, |_, _, mould| mould.lifted(1.0));
            }
            document.end_gesture();
        }
        let stroke_bytes = 1024 * 1024 * size_of::<i32>();
        assert!((MOST_BYTES / 2..=MOST_BYTES).contains(&(document.done.len() * stroke_bytes)));
    }
}
