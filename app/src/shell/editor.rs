//! The top-level [`Editor`], which owns the project, the canvases and the panels, and runs each
//! frame.

use super::command::{self, Command};
use super::palette::{Outcome, Palette};
use super::photo_view::{self, PhotoView};
use super::problems;
use super::problems_panel::{self, ProblemsPanel};
use super::tab::Tab;
use super::workspace::Workspace;
use super::{help, menu_bar, preferences, shortcuts, status_bar, tabs};
use crate::canvas::{Canvases, ToolInfo};
use crate::document::OpenProject;
use crate::document::generator_preview::{GeneratorPreview, PreviewWorker};
use crate::features::files::Files;
use crate::features::{Context, Request, Snapshot};
use crate::render::FlightSample;
use crate::ui::theme;
use egui::{Ui, ViewportCommand};
use std::path::PathBuf;
use worldloom_authoring::Project;
use worldloom_runtime::Result;

pub struct Editor {
    pub document: OpenProject,
    pub canvases: Canvases,
    pub files: Files,
    pub(super) workspace: Workspace,
    /// Builds the meshes of the single generator that is being previewed.
    pub(super) previews: PreviewWorker,
    /// The commands to run at the end of the frame.
    pub(super) commands: Vec<Command>,
    pub(super) shows_help: bool,
    pub(super) palette: Option<Palette>,
    pub(super) problems: ProblemsPanel,
    /// Set in photo mode, which takes the place of every panel.
    pub(super) photo_view: Option<PhotoView>,
    /// Whether a text field or a menu had the keyboard at the end of the last frame. The Enter or
    /// the Esc that ends its turn is not for the canvas.
    pub(super) were_keys_taken: bool,
    pub(super) window: egui::Context,
    title: String,
}

impl Editor {
    /// Creates the editor. `folder` is where the project is saved, and `home` is where autosaves
    /// are kept.
    pub fn new(
        creation: &eframe::CreationContext<'_>,
        project: Project,
        folder: Option<PathBuf>,
        home: Option<PathBuf>,
    ) -> Self {
        let window = creation.egui_ctx.clone();
        theme::install(&window);
        let mut editor = Self {
            document: OpenProject::new(&window, project.clone(), home),
            canvases: Canvases::new(&window, creation.gl.clone()),
            files: Files::new(&window),
            workspace: Workspace::new(&window),
            previews: PreviewWorker::new(&window),
            commands: Vec::new(),
            shows_help: false,
            palette: None,
            photo_view: None,
            problems: ProblemsPanel::default(),
            were_keys_taken: false,
            window,
            title: String::new(),
        };
        if let Some(storage) = creation.storage {
            preferences::load(&mut editor, storage);
        }
        editor.files.start(project, folder, &mut editor.document);
        // Fit the views and the brushes to the terrain.
        editor.run(Command::Request(Request::LandReplaced));
        editor
    }

    /// Creates the editor on the project that was open last, or else on the default world.
    pub fn resume(creation: &eframe::CreationContext<'_>, home: Option<PathBuf>) -> Result<Self> {
        let last = creation.storage.and_then(preferences::last_project);
        let failure = match last.map(|folder| (Project::open(&folder), folder)) {
            Some((Ok(project), folder)) => {
                return Ok(Self::new(creation, project, Some(folder), home));
            }
            Some((Err(error), _)) => Some(format!(
                "Your last project could not be reopened, so this is a new world. {error}"
            )),
            None => None,
        };
        let default_world = Project::preset(worldloom_presets::WORLDS[0].name)?;
        let mut editor = Self::new(creation, default_world, None, home);
        editor.document.messages.failure = failure;
        Ok(editor)
    }

    /// Runs a command immediately.
    pub fn run(&mut self, command: Command) {
        command::run(self, command);
    }

    /// Returns the tools of the open tab.
    pub fn tools(&mut self) -> Vec<ToolInfo> {
        self.workspace.features.infos(self.workspace.tab)
    }

    /// Returns the meshes of the generator that is being previewed.
    pub fn preview(&self) -> Option<&GeneratorPreview> {
        Some(self.previews.preview()?)
    }

    /// Returns the last measurement of a camera path.
    pub fn flight_samples(&self) -> Option<&[FlightSample]> {
        self.workspace.flights.samples()
    }

    /// Returns whether any background work is unfinished.
    pub fn is_busy(&self) -> bool {
        self.document.is_busy()
            || self.files.is_busy()
            || self.canvases.is_busy()
            || self.previews.is_busy()
            || self.workspace.props.is_busy()
            || self.workspace.features.library.is_busy()
            || self.workspace.flights.is_busy()
            || self.workspace.features.preview.is_busy()
    }

    pub(super) fn has_dialog(&self) -> bool {
        self.shows_help || self.palette.is_some() || self.files.has_dialog()
    }

    /// Calls `show` with the context that feature panels need, and queues their requests as
    /// commands.
    pub(super) fn with_context(&mut self, show: impl FnOnce(&mut Workspace, &mut Context<'_>)) {
        let snapshot = Snapshot::of(&self.document);
        let mut requests = Vec::new();
        let mut context =
            Context::new(&snapshot, &mut self.document, &self.canvases, &mut requests);
        show(&mut self.workspace, &mut context);
        self.commands
            .extend(requests.into_iter().map(Command::Request));
    }

    /// Resets the state of the panels and the preview, for when another project is opened.
    pub(super) fn forget_project(&mut self) {
        self.workspace.forget_project(&self.window);
        self.previews = PreviewWorker::new(&self.window);
    }

    /// Collects the workers' results, and sends them the last frame's changes.
    fn poll_workers(&mut self) {
        for request in self.files.poll(&mut self.document) {
            self.run(Command::Request(request));
        }
        self.document.begin_frame(self.files.is_job_running());
        self.canvases.poll();

        let project = self.document.project();
        self.previews
            .update(project, self.workspace.preview_request(project));
        self.workspace.features.library.follow(&self.document);
        self.workspace.flights.poll();
        let is_gallery_shown = self.workspace.tab == Tab::Props;
        self.workspace
            .props
            .follow(&mut self.document, is_gallery_shown);
    }

    fn read_window_events(&mut self) {
        let is_closing = self
            .window
            .input(|input| input.viewport().close_requested());
        // `may_close` means that the designer has already agreed to quit. If not, `Quit` asks.
        if is_closing && !self.files.may_close() && self.document.has_unsaved_work() {
            self.window.send_viewport_cmd(ViewportCommand::CancelClose);
            self.commands.push(Command::Quit);
        }
        let dropped = self.window.input(|input| input.raw.dropped_files.clone());
        if let Some(file) = dropped.first() {
            self.commands.push(Command::Drop(file.path().to_owned()));
        }
    }

    fn update_title(&mut self) {
        let unsaved_mark = if self.document.has_unsaved_work() {
            " *"
        } else {
            ""
        };
        let title = format!("{}{unsaved_mark} – Worldloom", self.document.project().name);
        if title != self.title {
            self.window
                .send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.poll_workers();
        self.read_window_events();
        let pressed = if self.has_dialog() {
            Vec::new()
        } else if self.photo_view.is_some() {
            shortcuts::read_in_photo_mode(&self.window)
        } else {
            let tools = self.tools();
            shortcuts::read(&self.window, &tools)
        };

        if self.photo_view.is_some() {
            photo_view::show(ui, self);
        } else {
            menu_bar::show(ui, self);
            let problems = problems::gather(self);
            status_bar::show(ui, self, problems.len());
            tabs::show(ui, self);
            problems_panel::show(self, &problems);
        }
        if let Some(Outcome::Closed(command)) = self
            .palette
            .as_mut()
            .map(|palette| palette.show(&self.window))
        {
            self.palette = None;
            self.commands.extend(command);
        }
        if self.shows_help {
            self.shows_help = help::show(&self.window, &mut self.workspace.features);
        }
        self.files.show_dialog(&mut self.document);

        // Shortcuts run last, so that Ctrl+S saves the value that a text field commits on losing
        // focus.
        self.commands.extend(pressed);
        for command in std::mem::take(&mut self.commands) {
            self.run(command);
            self.window.request_repaint();
        }
        self.were_keys_taken =
            self.window.text_edit_focused() || egui::Popup::is_any_open(&self.window);
        self.document.end_frame();
        self.update_title();
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        preferences::save(self, storage);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.files.finish_jobs();
        self.document.close(self.files.may_close());
        self.canvases.release_gl();
    }
}
