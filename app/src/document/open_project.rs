//! The project that the editor has open. Every edit, brush stroke, undo and reload goes through
//! [`OpenProject`], which keeps the generated world and the autosave up to date.

use super::autosave::{Autosaver, Recovered};
use super::background_edit::BackgroundEdit;
use super::disk::{Disk, Saved, hand_edited_files};
use super::generation::WorldGeneration;
use super::generator_index::GeneratorIndexCache;
use super::history::History;
use super::locks::LockFailure;
use super::losses::Losses;
use super::messages::Messages;
use super::selection::Selection;
use super::watcher::{FileChange, FileWatcher};
use glam::Vec2;
use std::path::PathBuf;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::edit::generators::GeneratorIndex;
use worldloom_authoring::edit::{
    self, Applied, Edit, FileContents, LiveStroke, ReplaceFile, WorldSource,
};
use worldloom_authoring::generate::Generated;
use worldloom_authoring::project::{Object, Objects};
use worldloom_runtime::{Result, World};

pub struct OpenProject {
    pub selection: Selection,
    pub messages: Messages,
    pub generation: WorldGeneration,
    /// The project's folder, and the state that was last saved there.
    pub disk: Disk,
    pub autosaver: Autosaver,
    /// The objects that were last copied, as a prefab's XML.
    pub clipboard: Option<String>,
    history: History,
    losses: Losses,
    generator_index: GeneratorIndexCache,
    stroke: Option<ActiveStroke>,
    watcher: FileWatcher,
    window: egui::Context,
}

struct ActiveStroke {
    live: LiveStroke,
    undo_name: String,
}

// Opening, saving and closing.
impl OpenProject {
    /// Opens `project`. `home` is the folder for autosaves and locks.
    pub fn new(window: &egui::Context, project: Project, home: Option<PathBuf>) -> Self {
        let project = Arc::new(project);
        let mut selection = Selection::default();
        selection.keep_community_valid(&project);
        Self {
            selection,
            messages: Messages::default(),
            generation: WorldGeneration::new(window),
            disk: Disk::new(project.clone(), home.clone()),
            autosaver: Autosaver::new(window, home),
            generator_index: GeneratorIndexCache::new(&project),
            history: History::new(project),
            clipboard: None,
            losses: Losses::default(),
            stroke: None,
            watcher: FileWatcher::new(window),
            window: window.clone(),
        }
    }

    /// Opens another project in place of this one, whose history is dropped.
    pub fn replace(&mut self, project: Project, folder: Option<PathBuf>) {
        let project = Arc::new(project);
        self.selection = Selection {
            resource: self.selection.resource.clone(),
            ..Selection::default()
        };
        self.selection.keep_community_valid(&project);
        self.messages = Messages::default();
        self.losses.reset();
        self.generation.cancel();
        self.generation = WorldGeneration::new(&self.window);
        self.history = History::new(project.clone());
        self.generator_index = GeneratorIndexCache::new(&project);
        self.stroke = None;

        self.disk.reset(project);
        if let Some(folder) = folder {
            self.messages.failure = self.disk.claim(folder).err().map(lock_warning);
        }
    }

    /// Opens an autosave's project, as work that is not saved yet.
    pub fn recover(&mut self, recovered: Recovered) {
        self.autosaver.take_over(&recovered);
        self.replace(recovered.project, recovered.origin);
        self.disk.mark_recovered();
        self.messages
            .notify("Recovered the autosave. The project is not saved yet.");
    }

    pub fn mark_saved(&mut self, saved: Saved) {
        self.messages
            .notify_until_edited(format!("Saved to {}", saved.folder.display()));
        self.messages.failure = self.disk.mark_saved(saved).err().map(lock_warning);
    }

    /// Finishes autosaving before the editor exits. Unsaved work is kept for recovery unless the
    /// designer agreed to discard it. At a logout, for example, the designer is never asked.
    pub fn close(&mut self, agreed_to_discard: bool) {
        if self.has_unsaved_work() && !agreed_to_discard {
            self.autosaver.write(self.snapshot(), self.disk.folder());
        } else {
            self.autosaver.clear();
        }
        self.autosaver.finish();
    }
}

// Reading.
impl OpenProject {
    pub fn project(&self) -> &Arc<Project> {
        self.history.current()
    }

    /// Returns the list of the generators in the project's files.
    pub fn generator_index(&self) -> &Arc<GeneratorIndex> {
        self.generator_index.get()
    }

    /// Copies the project for a worker. The copy includes the generated base terrain, if that is
    /// still valid, so that the worker need not generate it again.
    pub fn snapshot(&self) -> Project {
        let mut project = Project::clone(self.project());
        if let Some(generated) = self.generation.result() {
            project.cache_base_terrain(&generated.base);
        }
        project
    }

    /// Returns the last world that was generated without error.
    pub fn world(&self) -> Option<&Arc<World>> {
        Some(&self.generation.result()?.world)
    }

    /// Returns the project with its last layout, in which objects of any kind are looked up.
    pub fn objects(&self) -> Objects<'_> {
        Objects {
            project: self.project(),
            layout: self.world().map(|world| &*world.parts.layout),
        }
    }

    /// Returns those of the selected objects that still exist.
    pub fn selected(&self) -> Vec<Object> {
        let objects = self.objects();
        let selected = self.selection.objects.iter();
        selected
            .filter(|object| objects.exists(object))
            .cloned()
            .collect()
    }

    pub fn selected_ids(&self) -> Vec<String> {
        self.selected().iter().map(Object::id).collect()
    }

    /// Says what the last edit took away unasked, if anything.
    pub fn loss(&self) -> Option<&str> {
        self.losses.notice().filter(|_| self.is_world_current())
    }

    /// Returns whether [`Self::world`] is up to date with the project.
    pub fn is_world_current(&self) -> bool {
        !self.generation.is_behind(self.project()) && self.generation.error().is_none()
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.disk.differs_from(self.project())
    }

    pub fn is_busy(&self) -> bool {
        self.generation.is_behind(self.project()) || self.autosaver.is_busy()
    }

    pub fn undo_name(&self) -> Option<&str> {
        self.history.undo_name()
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.history.redo_name()
    }
}

// Editing.
impl OpenProject {
    /// Applies an edit, and selects anything that it created. If the edit fails, shows the error
    /// and returns `None`. Edits of one kind merge into one undo step until the gesture (a drag, a
    /// stroke, or typing in a field) ends.
    pub fn edit(&mut self, edit: &Edit) -> Option<Applied> {
        self.edit_named(edit, &edit.undo_name())
    }

    /// Like [`Self::edit`], but always makes a separate undo step.
    pub fn edit_as_step(&mut self, edit: &Edit) -> Option<Applied> {
        self.history.end_gesture();
        let applied = self.edit(edit);
        self.history.end_gesture();
        applied
    }

    /// Like [`Self::edit`], but names the undo step. Edits with the same name merge, whatever their
    /// kinds.
    pub fn edit_named(&mut self, edit: &Edit, undo_name: &str) -> Option<Applied> {
        let generated = self.generation.result().cloned();
        let world = shown_world(generated.as_deref(), self.is_world_current());
        let result = edit::apply(edit, self.history.change(undo_name), world);
        let applied = self.report(result)?;
        self.update_selection(&applied);
        Some(applied)
    }

    /// Like [`Self::edit`], but applies the edit to `start` and not to the project as it is. A drag
    /// uses this, so that where the pointer has been leaves no trace.
    pub fn edit_from(&mut self, start: &Project, edit: &Edit) -> Option<Applied> {
        let generated = self.generation.result().cloned();
        let mut project = start.clone();
        let result = edit::apply(edit, &mut project, shown_world(generated.as_deref(), false));
        let applied = self.report(result)?;
        *self.history.change(&edit.undo_name()) = project;
        Some(applied)
    }

    /// Replaces the project with the result of a background edit. The project must not have changed
    /// since that edit started.
    pub fn finish_background_edit(&mut self, edit: BackgroundEdit) -> Applied {
        self.history.end_gesture();
        *self.history.change(&edit.undo_name) = edit.project;
        self.history.end_gesture();
        self.update_selection(&edit.applied);
        edit.applied
    }

    /// Selects whatever an edit created, and keeps the selected community valid.
    fn update_selection(&mut self, applied: &Applied) {
        if let Some(created) = &applied.created {
            self.selection.select_created(created);
        }
        self.selection.keep_community_valid(self.history.current());
    }

    /// Shows an edit's error, or clears the previous edit's error.
    fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        self.window.request_repaint();
        self.messages.report_edit(result.as_ref().err());
        result.ok()
    }

    /// Starts a `sculpt` or `paint` edit, to which [`Self::extend_stroke`] adds points. Returns
    /// whether the stroke started.
    pub fn begin_stroke(&mut self, edit: &Edit) -> bool {
        self.end_gesture();
        let undo_name = edit.undo_name();
        let generated = self.generation.result().cloned();
        let world = shown_world(generated.as_deref(), self.is_world_current());
        let result = LiveStroke::begin(edit, self.history.change(&undo_name), world);
        self.stroke = self
            .report(result)
            .map(|live| ActiveStroke { live, undo_name });
        self.stroke.is_some()
    }

    pub fn extend_stroke(&mut self, to_m: Vec2) {
        if let Some(stroke) = &mut self.stroke {
            stroke
                .live
                .extend(self.history.change(&stroke.undo_name), to_m);
            self.window.request_repaint();
        }
    }

    /// Applies the brush again at the stroke's current position.
    pub fn dwell_stroke(&mut self) {
        if let Some(stroke) = &mut self.stroke {
            stroke.live.dwell(self.history.change(&stroke.undo_name));
        }
    }

    /// Ends any stroke, and records the gesture's edits as one undo step.
    pub fn end_gesture(&mut self) {
        self.stroke = None;
        self.history.end_gesture();
    }

    /// Reverts the edits of the gesture in progress, without adding a redo step.
    pub fn abandon_gesture(&mut self) {
        self.move_in_history(History::abandon_gesture);
    }

    pub fn undo(&mut self) {
        self.move_in_history(History::undo);
    }

    pub fn redo(&mut self) {
        self.move_in_history(History::redo);
    }

    fn move_in_history(&mut self, step: fn(&mut History)) {
        self.stroke = None;
        let before = self.project().clone();
        step(&mut self.history);
        self.losses.reset();
        self.selection
            .select_restored_community(&before, self.history.current());
        self.selection.keep_community_valid(self.history.current());
        self.window.request_repaint();
    }
}

// The work of each frame.
impl OpenProject {
    /// Collects the workers' results, and reloads files that changed on disk. Reloading waits while
    /// a file job runs, since the change may be that job's own, or the job may be about to replace
    /// the project.
    pub fn begin_frame(&mut self, is_file_job_running: bool) {
        self.watcher.watch(self.disk.watch_list());
        while !is_file_job_running && let Some(event) = self.watcher.poll() {
            match event {
                Ok(change) => self.reload(&change),
                Err(error) => {
                    self.messages.failure = Some(format!(
                        "Files that other programs change will not be reloaded: {error}"
                    ));
                }
            }
        }
        self.generator_index.update(self.history.current());
        self.generation.poll();
    }

    /// Applies another program's change to a file as a separate undo step, so that undo restores
    /// the previous text.
    fn reload(&mut self, change: &FileChange) {
        if !self.disk.note_change(change) {
            return;
        }
        let name = &change.after.name;
        let had_unsaved_edits = hand_edited_files(self.project())
            .any(|file| file.name == *name && *file != change.before && *file != change.after);

        let edit = ReplaceFile {
            file: name.clone(),
            text: FileContents::Bytes(change.after.bytes.to_vec()),
        };
        self.edit_as_step(&edit.into());
        if had_unsaved_edits {
            self.messages.failure = Some(format!(
                "{name} changed on disk, and was reloaded over your unsaved edits. \
                 Undo restores your version."
            ));
        }
    }

    /// Ends the gesture if the pointer and the keyboard are idle, and then updates the world and
    /// the autosave. Does nothing during a stroke.
    pub fn end_frame(&mut self) {
        if self.stroke.is_some() {
            return;
        }
        let is_dragging = self.window.input(|input| input.pointer.any_down());
        if !is_dragging && !self.window.text_edit_focused() {
            self.history.end_gesture();
        }
        self.generation.update(self.history.current(), is_dragging);
        if !is_dragging
            && self.is_world_current()
            && let Some(generated) = self.generation.result()
        {
            self.losses
                .compare(&generated.world.parts.layout, self.history.current());
        }

        if let Some(error) = self.autosaver.take_error() {
            self.messages.failure = Some(format!(
                "Autosaving failed, so save your work soon. {error}"
            ));
        }
        if !self.has_unsaved_work() {
            self.autosaver.clear();
        } else if self.autosaver.is_due(&self.window, self.history.current()) {
            self.autosaver.write(self.snapshot(), self.disk.folder());
        }
    }
}

fn lock_warning(failure: LockFailure) -> String {
    match failure {
        LockFailure::Held => "The project is open in another window, so this window has a copy. \
                              Saving will ask for a new folder."
            .into(),
        LockFailure::Unavailable(error) => format!(
            "The project cannot be locked, so take care not to open it in two windows. {error}"
        ),
    }
}

/// Wraps the world on screen for edits that need to read the generated world.
fn shown_world(generated: Option<&Generated>, is_current: bool) -> WorldSource<'_> {
    WorldSource::Shown {
        generated,
        is_current,
    }
}
