//! Lays out and draws the middle of the editor's window. It shows the 2D map, the 3D view, both
//! side by side, or the turntable, which previews a single generator.

use super::brush::Brushes;
use super::gl_view::GlView;
use super::map::MapCanvas;
use super::options::{CanvasOptions, Focus, Graphics, Panes};
use super::pointer::Pointer;
use super::scene::SceneCanvas;
use super::surface::Surface;
use super::tool::{Tool, ToolContext};
use super::turntable::{ScopePick, Turntable, TurntableOptions};
use super::wash::Wash;
use crate::document::OpenProject;
use crate::document::generator_preview::GeneratorPreview;
use crate::render::{Camera, DraftWorld, GroundReport, Scene, SharedDraft};
use crate::ui::theme;
use egui::mutex::Mutex;
use egui::{Pos2, Rect, Response, Ui};
use glam::{Vec2, Vec3};
use std::sync::Arc;
use worldloom_authoring::map::contour_interval_m;
use worldloom_authoring::project::Viewpoint;
use worldloom_runtime::{Error, World};

/// The gap between the map and the 3D view, in points.
const SPLIT_GAP: f32 = 2.0;

pub struct Canvases {
    map: MapCanvas,
    scene: SceneCanvas,
    turntable: Turntable,
    gl_view: GlView,
    /// The part of the window that the canvases filled in the last frame.
    area: Rect,
    /// The cached overlay of territory or resource colours.
    wash: Option<Wash>,
    /// The last generated world, plus the brush strokes made since.
    draft: Option<SharedDraft>,
    pointer_m: Option<Vec2>,
    /// The views that were last shown, and their responses if that was in this frame.
    panes: Panes,
    responses: Vec<Response>,
    /// The ground under the last click of the right button.
    menu_m: Option<Vec2>,
}

/// The state that the map and the 3D view share during one frame.
pub(super) struct CanvasFrame<'a, 'tool> {
    pub document: &'a mut OpenProject,
    pub options: &'a CanvasOptions,
    pub tools: &'a mut [&'tool mut dyn Tool],
    pub wash: &'a Wash,
    /// The last generated world, plus everything that has been sculpted and painted since.
    pub draft: &'a DraftWorld,
    /// The mutex that `draft` is borrowed from. It is already locked, so do not lock it again.
    pub shared_draft: &'a SharedDraft,
    brushes: &'a Brushes,
    pointer_m: Option<Vec2>,
    /// Whether a tool has asked to move the views to the selection.
    frames_selection: bool,
    responses: Vec<Response>,
}

impl CanvasFrame<'_, '_> {
    /// Passes a canvas's input to the tools, and then lets them draw over that canvas.
    pub fn run_tools(&mut self, ui: &Ui, pointer: &mut Pointer, surface: &Surface<'_>) {
        let mut context = ToolContext {
            document: self.document,
            world: &self.draft.world,
            surface,
            brushes: self.brushes,
            open_floor: self.options.open_floor.as_ref(),
            frames_selection: false,
        };
        pointer.handle_input(ui, self.tools, &mut context, self.options);
        if let Some(at_m) = pointer.draw(ui, self.tools, &context) {
            self.pointer_m = Some(at_m);
        }
        self.frames_selection |= context.frames_selection;
        self.responses.push(surface.response.clone());
    }
}

impl Canvases {
    pub fn new(context: &egui::Context, gl: Option<Arc<eframe::glow::Context>>) -> Self {
        Self {
            map: MapCanvas::new(context),
            scene: SceneCanvas::new(context),
            turntable: Turntable::default(),
            gl_view: GlView::new(gl),
            area: Rect::ZERO,
            wash: None,
            draft: None,
            pointer_m: None,
            panes: Panes::Map,
            responses: Vec::new(),
            menu_m: None,
        }
    }

    /// Collects the results of the worker threads, including those of hidden canvases.
    pub fn poll(&mut self) {
        self.map.poll();
        self.scene.stream.poll();
        self.turntable.poll();
    }

    /// Fills the space between the panels with the background colour.
    pub fn show_backdrop(&mut self, ui: &Ui) {
        self.area = ui.available_rect_before_wrap();
        self.pointer_m = None;
        self.responses.clear();
        ui.painter().rect_filled(self.area, 0.0, theme::BACKDROP);
    }

    /// Shows the map, the 3D view or both. The last of `tools` is the active tool, and the others
    /// get each press before it does. Returns whether a tool asked to move the views to the
    /// selection.
    pub fn show_world(
        &mut self,
        ui: &mut Ui,
        document: &mut OpenProject,
        options: &CanvasOptions,
        tools: &mut [&mut dyn Tool],
        brushes: &Brushes,
    ) -> bool {
        self.show_backdrop(ui);
        let Some(generated) = document.generation.shown().cloned() else {
            return false;
        };
        if options.panes != Panes::Map
            && std::mem::take(&mut self.map.was_navigated)
            && self.panes == Panes::Map
            && let Some(view) = self.map.viewpoint(&generated.world)
        {
            // The 3D view opens on the place that the map was taken to.
            self.scene.focus_on(Focus::View(view));
        }
        self.panes = options.panes;

        let project = document.project();
        self.wash
            .take_if(|wash| !wash.is_current(options.wash, project, &generated));
        let wash = self
            .wash
            .get_or_insert_with(|| Wash::new(ui.ctx(), options.wash, project, &generated));

        self.draft
            .take_if(|draft| !Arc::ptr_eq(&draft.lock().generated, &generated.world));
        let shared_draft = &*self
            .draft
            .get_or_insert_with(|| Arc::new(Mutex::new(DraftWorld::new(&generated))));
        let mut draft = shared_draft.lock();
        draft.follow(project);

        let mut frame = CanvasFrame {
            document,
            options,
            tools,
            wash,
            draft: &draft,
            shared_draft,
            brushes,
            pointer_m: None,
            frames_selection: false,
            responses: Vec::new(),
        };
        match options.panes {
            Panes::Map => self.map.show(ui, self.area, &mut frame),
            Panes::Scene => self
                .scene
                .show(ui, self.area, &mut self.gl_view, &mut frame),
            Panes::Split => {
                let (mut left, mut right) = self.area.split_left_right_at_fraction(0.5);
                left.max.x -= SPLIT_GAP / 2.0;
                right.min.x += SPLIT_GAP / 2.0;
                self.map.show(ui, left, &mut frame);
                self.scene.show(ui, right, &mut self.gl_view, &mut frame);
            }
        }
        self.pointer_m = frame.pointer_m;
        self.responses = frame.responses;
        if self.responses.iter().any(Response::secondary_clicked) {
            self.menu_m = self.pointer_m;
        }
        frame.frames_selection
    }

    /// Shows `preview`, a single generator's meshes, on the turntable. Returns the scope (named
    /// part of the generator) that was clicked, if any.
    pub fn show_turntable(
        &mut self,
        ui: &mut Ui,
        preview: Option<&Arc<GeneratorPreview>>,
        options: &TurntableOptions,
    ) -> Option<ScopePick> {
        self.show_backdrop(ui);
        self.turntable
            .show(ui, self.area, &mut self.gl_view, preview?, options)
    }

    /// Moves every view to show `focus`.
    pub fn focus_on(&mut self, focus: Focus<'_>) {
        self.map.focus_on(focus);
        self.scene.focus_on(focus);
        self.turntable.reframe();
    }

    /// Shows the menu that a click of the right button opens on the map or the 3D view. `add` is
    /// given the ground that was clicked.
    pub fn context_menu(&self, mut add: impl FnMut(&mut Ui, Option<Vec2>)) {
        for response in &self.responses {
            response.context_menu(|ui| add(ui, self.menu_m));
        }
    }

    /// Returns the part of the window that the canvases fill.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Returns the 3D camera's view, or one like the map's if only that is shown.
    pub fn viewpoint(&self) -> Option<Viewpoint> {
        match self.panes {
            Panes::Map => self.read_draft(|world| self.map.viewpoint(world))?,
            Panes::Split | Panes::Scene => self.scene.viewpoint(),
        }
    }

    /// Returns the camera that the 3D view was last drawn with.
    pub fn camera(&self) -> Option<Camera> {
        self.scene.shown_camera()
    }

    /// If the 3D view fills the canvas and was just clicked, returns how far ahead the clicked
    /// thing is.
    pub fn clicked_range_m(&self) -> Option<f32> {
        let response = self.responses.iter().find(|response| response.clicked())?;
        self.scene
            .range_at(self.area, response.interact_pointer_pos()?)
    }

    pub fn graphics(&self) -> Graphics {
        self.gl_view.graphics
    }

    pub fn set_graphics(&mut self, graphics: Graphics) {
        self.gl_view.graphics = graphics;
    }

    /// Returns the world position under the pointer.
    pub fn pointer_m(&self) -> Option<Vec2> {
        self.pointer_m
    }

    /// Projects a world position to the screen, as the map shows it.
    pub fn map_position(&self, at_m: Vec2) -> Option<Pos2> {
        self.map.screen_position(at_m)
    }

    /// Projects a point of the turntable's model to the screen.
    pub fn turntable_position(&self, point: Vec3) -> Option<Pos2> {
        self.turntable.screen_position(self.area, point)
    }

    /// Returns the scene that the 3D view draws.
    pub fn scene(&self) -> Option<&Scene> {
        self.scene.stream.scene().map(Arc::as_ref)
    }

    /// Returns the triangle counts of the 3D view's recent scenes, oldest first.
    pub fn triangle_history(&self) -> &[usize] {
        self.scene.stream.triangle_history()
    }

    /// Returns the 3D camera's position, or `None` while it shows the default overview.
    pub fn eye(&self) -> Option<Vec3> {
        self.scene.eye()
    }

    /// Returns statistics for the recent frames in which the ground mesh changed.
    pub fn ground_reports(&self) -> Vec<GroundReport> {
        self.gl_view.ground_reports()
    }

    /// Calls `read` with the world as the canvases show it, including the stroke in progress.
    pub fn read_draft<R>(&self, read: impl FnOnce(&World) -> R) -> Option<R> {
        let draft = self.draft.as_ref()?.lock();
        Some(read(&draft.world))
    }

    /// Returns the height between the map's contours.
    pub fn contour_interval_m(&self) -> Option<f32> {
        let view = self.map.view()?;
        self.read_draft(|world| contour_interval_m(world, &view))
    }

    /// Returns why the 3D view cannot be drawn.
    pub fn error(&self) -> Option<&Error> {
        self.scene.stream.error.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.map.is_busy() || self.scene.stream.is_busy() || self.turntable.is_busy()
    }

    /// Frees the GPU resources. Call it before the OpenGL context is destroyed.
    pub fn release_gl(&mut self) {
        self.gl_view.release();
    }
}
