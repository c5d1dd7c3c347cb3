//! The editor. Panels read its state and return commands, which are applied in one place at the end of the frame.

mod apply;
pub mod bench;
pub mod breeding;
mod chrome;
mod colour_picker;
pub mod command;
mod decisions;
mod dialogs;
mod document;
mod files;
pub mod gallery;
mod generation;
mod icon;
mod lines;
mod safety;
mod saving;
mod settings;
mod shortcuts;
mod strokes;
pub mod studio;
pub mod study;
mod tabs;
pub(crate) mod theme;
mod toolbar;
pub mod walking;
mod watcher;
pub(crate) mod widgets;
pub(crate) mod worker;
mod workspace;

pub use workspace::Workspace;

use crate::canvas::{Canvases, Shown};
use crate::render::Scene;
use crate::source::Source;
use command::Command;
use dialogs::Dialog;
use document::Document;
use generation::Generation;
use std::path::{Path, PathBuf};
use worker::Queue;
use worldloom_authoring::Project;
use worldloom_runtime::{Error, Result, World};

const FIRST_GENERATOR: &str = "LampWall";
const APP_ID: &str = "worldloom";

pub struct Editor {
    context: egui::Context,
    document: Document,
    generation: Generation,
    workshop: bench::Workshop,
    gallery: gallery::Gallery,
    stage: tabs::props::Stage,
    watcher: watcher::Watcher,
    workspace: Workspace,
    canvases: Canvases,
    stroke: Option<strokes::ActiveStroke>,
    dialog: Option<Dialog>,
    /// File work, in the order that it was asked for.
    jobs: Queue<files::Outcome>,
    recent: Vec<PathBuf>,
    safety: safety::Safety,
    /// The fingerprint of the project's folder when it was last read or written. Only the jobs touch it.
    on_disk: std::sync::Arc<egui::mutex::Mutex<Option<worldloom_runtime::geometry::Key>>>,
    /// What was last done, and what last failed outside a dialog.
    notice: Option<String>,
    failure: Option<String>,
    title: String,
    may_close: bool,
}

pub(crate) fn launch(source: Option<&Path>) -> Result<()> {
    let (project, folder) = match source {
        Some(path) => Source::open_project(path)?,
        None => (Project::preset(worldloom_presets::WORLDS[0].name)?, None),
    };
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_icon(icon::draw().unwrap_or_default())
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([960.0, 600.0]);
    let options = eframe::NativeOptions {
        viewport,
        ..Default::default()
    };
    let folder = folder.map(|folder| folder.0);
    eframe::run_native(
        "Worldloom",
        options,
        Box::new(|creation| {
            Ok(Box::new(Editor::new(
                creation,
                project,
                folder,
                eframe::storage_dir(APP_ID),
            )))
        }),
    )
    .map_err(|cause| {
        let cause = if matches!(cause, eframe::Error::WinitEventLoop(_)) {
            "there is no display".into()
        } else {
            cause.to_string()
        };
        Error::invalid(
            "cannot open the editor",
            format!("{cause}; `build`, `export` and `render` work without one"),
        )
    })
}

impl Editor {
    /// `home` is where autosaves are kept.
    pub fn new(
        creation: &eframe::CreationContext<'_>,
        project: Project,
        folder: Option<PathBuf>,
        home: Option<PathBuf>,
    ) -> Self {
        let context = creation.egui_ctx.clone();
        theme::install(&context);
        let mut editor = Self {
            document: Document::new(project.clone(), None),
            generation: Generation::new(&context),
            workshop: bench::Workshop::new(&context, &project),
            gallery: gallery::Gallery::new(&context),
            stage: Default::default(),
            watcher: watcher::Watcher::new(&context),
            workspace: Workspace::default(),
            canvases: Canvases::new(&context, creation.gl.clone()),
            stroke: None,
            dialog: None,
            jobs: Queue::new(&context),
            recent: Vec::new(),
            safety: safety::Safety::new(&context, home),
            on_disk: Default::default(),
            notice: None,
            failure: None,
            title: String::new(),
            may_close: false,
            context,
        };
        creation
            .storage
            .inspect(|&storage| editor.recall_settings(storage));
        let last = editor
            .recent
            .first()
            .filter(|_| folder.is_none())
            .and_then(|path| path.file_name());
        let notice = last.map(|name| {
            format!(
                "This is a new world. {} is in the File menu, under Open Recent.",
                name.display()
            )
        });
        editor.adopt(project, folder);
        editor.notice = notice;
        editor.offer_recovery();
        editor
    }

    pub fn project(&self) -> &Project {
        self.document.project()
    }

    /// The last world that was generated without error.
    pub fn world(&self) -> Option<&World> {
        self.generation.result().map(|generated| &*generated.world)
    }

    /// What the 3D canvas draws.
    pub fn scene(&self) -> Option<&Scene> {
        self.canvases.scene()
    }

    /// The height that the canvases show at a place, with the stroke under way.
    pub fn shown_height_m(&self, at_m: glam::Vec2) -> Option<f32> {
        self.canvases
            .read_draft(|world| world.parts.ground.height_at(at_m))
    }

    /// Of the 3D canvas, once it has been moved.
    pub fn eye(&self) -> Option<glam::Vec3> {
        self.canvases.eye()
    }

    /// What the turntable shows.
    pub fn study(&self) -> Option<&crate::editor::study::Study> {
        self.workshop.study.as_deref()
    }

    /// Where a point of the model is on the turntable's canvas.
    pub fn turntable_position(&self, point: glam::Vec3) -> Option<egui::Pos2> {
        self.canvases.turntable_position(point)
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.document.has_unsaved_work()
    }

    pub fn is_busy(&self) -> bool {
        self.generation.is_behind(self.project())
            || self.jobs.is_busy()
            || self.safety.is_busy()
            || self.canvases.is_busy()
            || self.workshop.is_busy()
            || self.gallery.is_busy()
            || self.dialog.as_ref().is_some_and(Dialog::is_busy)
    }

    /// Where a place of the world is on the map canvas.
    pub fn map_position(&self, at_m: glam::Vec2) -> Option<egui::Pos2> {
        self.canvases.map_position(at_m)
    }

    /// "Saved" stops being true with the next edit.
    fn notice_is_current(&self) -> bool {
        !self.has_unsaved_work()
            || self
                .notice
                .as_ref()
                .is_some_and(|notice| !notice.starts_with(files::SAVED))
    }

    fn window_events(&mut self, commands: &mut Vec<Command>) {
        let (closing, dropped) = self.context.input(|input| {
            (
                input.viewport().close_requested(),
                input.raw.dropped_files.clone(),
            )
        });
        if closing && !self.may_close && self.has_unsaved_work() {
            self.context
                .send_viewport_cmd(egui::ViewportCommand::CancelClose);
            commands.push(Command::Quit);
        }
        commands.extend(
            dropped
                .first()
                .map(|file| Command::Drop(file.path().to_owned())),
        );
        let title = format!(
            "{}{} – Worldloom",
            self.project().name,
            if self.has_unsaved_work() { " *" } else { "" }
        );
        if title != self.title {
            self.context
                .send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let mut commands = Vec::new();
        self.generation.poll();
        while let Some(outcome) = self.jobs.poll() {
            self.finish_job(outcome);
        }
        // While a save is under way, what differs on disk may be that save.
        let changes = self.watcher.follow(self.document.files_on_disk());
        for change in changes.iter().filter(|_| !self.jobs.is_busy()) {
            if self.document.reload(change) {
                let (file, mend) = (&change.now.name, "Undo brings yours back.");
                self.failure = Some(format!(
                    "{file} changed on disk, and was reloaded over your unsaved edits. {mend}"
                ));
            }
        }
        self.workshop.follow(
            self.document.project(),
            self.workspace.shown_bench(self.document.project()).as_ref(),
        );
        self.tend_gallery();
        self.window_events(&mut commands);
        let pressed = if self.dialog.is_none() {
            shortcuts::read(&self.context)
        } else {
            Vec::new()
        };
        chrome::show(ui, self, &mut commands);
        let shown = Shown {
            project: self.document.project(),
            generated: self.generation.result(),
            workspace: &self.workspace,
            study: self.workshop.study.as_ref(),
            takes_input: self.dialog.is_none(),
        };
        self.canvases.show(ui, &shown, &mut commands);
        if let Some(litter) = self
            .gallery
            .litter
            .as_ref()
            .filter(|_| self.workspace.tab == command::Tab::Props)
        {
            self.stage.show(ui, litter, &self.workspace.pen);
        }
        if let Some(dialog) = &mut self.dialog {
            dialog.show(
                &self.context,
                self.document.project(),
                self.generation.result(),
                self.jobs.is_busy(),
                &mut commands,
            );
        }

        // Last, so that a save includes the value that a field gave up on losing the focus.
        commands.extend(pressed);
        if !commands.is_empty() {
            self.context.request_repaint();
        }
        commands.into_iter().for_each(|command| self.apply(command));
        // A drag, or the typing of one field, is one step to undo.
        if self.stroke.is_none() {
            let is_dragging = self.context.input(|input| input.pointer.any_down());
            if !is_dragging && !self.context.text_edit_focused() {
                self.document.end_gesture();
            }
            self.generation.follow(self.document.project(), is_dragging);
            self.keep_safe();
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.keep_settings(storage);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.jobs.finish();
        self.leave_safely();
        self.canvases.release_gl();
    }
}
