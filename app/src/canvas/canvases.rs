//! The area in the middle of the window, and the canvases that share it.

use super::brush::Brushes;
use super::gl_view::GlView;
use super::map::MapCanvas;
use super::options::{CanvasOptions, Focus, Panes};
use super::pointer::Pointer;
use super::scene::SceneCanvas;
use super::surface::Surface;
use super::tool::{Tool, ToolContext};
use super::turntable::{ScopePick, Turntable, TurntableOptions};
use super::wash::Wash;
use crate::document::OpenProject;
use crate::document::study::Study;
use crate::render::{DraftWorld, GroundReport, Scene, SharedDraft};
use crate::ui::theme;
use egui::mutex::Mutex;
use egui::{Pos2, Rect, Ui};
use glam::{Vec2, Vec3};
use std::sync::Arc;
use worldloom_authoring::map::contour_interval_m;
use worldloom_runtime::{Error, World};

/// Between the map and the 3D view, in points.
const SPLIT_GAP: f32 = 2.0;

pub struct Canvases {
    map: MapCanvas,
    scene: SceneCanvas,
    turntable: Turntable,
    gl_view: GlView,
    /// What they had of the window in the last frame.
    area: Rect,
    wash: Option<Wash>,
    draft: Option<SharedDraft>,
    pointer_m: Option<Vec2>,
}

/// What the map and the 3D view both work from in one frame.
pub(super) struct CanvasFrame<'a, 'tool> {
    pub document: &'a mut OpenProject,
    pub options: &'a CanvasOptions,
    pub tools: &'a mut [&'tool mut dyn Tool],
    pub wash: &'a Wash,
    /// The last world, with all that has been sculpted and painted since.
    pub draft: &'a DraftWorld,
    /// It is locked, since `draft` is borrowed from it.
    pub shared_draft: &'a SharedDraft,
    brushes: &'a Brushes,
    pointer_m: Option<Vec2>,
    frames_selection: bool,
}

impl CanvasFrame<'_, '_> {
    /// Lets the tools act on a canvas, and then draw over it.
    pub fn run_tools(&mut self, ui: &Ui, pointer: &mut Pointer, surface: &Surface<'_>) {
        let mut context = ToolContext {
            document: self.document,
            world: &self.draft.world,
            surface,
            brushes: self.brushes,
            frames_selection: false,
        };
        pointer.handle_input(ui, self.tools, &mut context, self.options.takes_input);
        if let Some(at_m) = pointer.draw(ui, self.tools, &context) {
            self.pointer_m = Some(at_m);
        }
        self.frames_selection |= context.frames_selection;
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
        }
    }

    /// Takes in what the workers have made, whichever canvas is on show.
    pub fn poll(&mut self) {
        self.map.poll();
        self.scene.stream.poll();
        self.turntable.poll();
    }

    /// Fills what the panels have left of the window with the backdrop.
    pub fn show_backdrop(&mut self, ui: &Ui) {
        self.area = ui.available_rect_before_wrap();
        self.pointer_m = None;
        ui.painter().rect_filled(self.area, 0.0, theme::BACKDROP);
    }

    /// Shows the map, the 3D view or both. The last of `tools` is the one in hand, and the others
    /// get each press before it. Returns whether one of them asks to frame the selection.
    pub fn show_world(
        &mut self,
        ui: &mut Ui,
        document: &mut OpenProject,
        options: &CanvasOptions,
        tools: &mut [&mut dyn Tool],
        brushes: &Brushes,
    ) -> bool {
        self.show_backdrop(ui);
        let Some(generated) = document.generation.result().cloned() else {
            return false;
        };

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
        frame.frames_selection
    }

    /// Shows one generator on the turntable. Returns what a click on it picked.
    pub fn show_turntable(
        &mut self,
        ui: &mut Ui,
        study: Option<&Arc<Study>>,
        options: &TurntableOptions,
    ) -> Option<ScopePick> {
        self.show_backdrop(ui);
        self.turntable
            .show(ui, self.area, &mut self.gl_view, study?, options)
    }

    /// Moves every view to show something.
    pub fn frame(&mut self, focus: Focus<'_>) {
        self.map.frame(focus);
        self.scene.frame(focus);
        self.turntable.reframe();
    }

    /// The place of the world under the pointer.
    pub fn pointer_m(&self) -> Option<Vec2> {
        self.pointer_m
    }

    /// Where a place of the world is on the map.
    pub fn map_position(&self, at_m: Vec2) -> Option<Pos2> {
        self.map.screen_position(at_m)
    }

    /// Where a point of the model is on the turntable.
    pub fn turntable_position(&self, point: Vec3) -> Option<Pos2> {
        self.turntable.screen_position(self.area, point)
    }

    /// What the 3D view draws.
    pub fn scene(&self) -> Option<&Scene> {
        self.scene.stream.scene().map(Arc::as_ref)
    }

    /// The triangles of the 3D view's last scenes, the oldest first.
    pub fn triangle_history(&self) -> &[usize] {
        self.scene.stream.triangle_history()
    }

    /// The 3D view's eye, once it has been moved.
    pub fn eye(&self) -> Option<Vec3> {
        self.scene.eye()
    }

    /// The last frames in which the ground's mesh changed.
    pub fn ground_reports(&self) -> Vec<GroundReport> {
        self.gl_view.ground_reports()
    }

    /// Reads the world as the canvases show it, with the stroke under way.
    pub fn read_draft<R>(&self, read: impl FnOnce(&World) -> R) -> Option<R> {
        let draft = self.draft.as_ref()?.lock();
        Some(read(&draft.world))
    }

    /// The height between the map's contours.
    pub fn contour_interval_m(&self) -> Option<f32> {
        let view = self.map.view()?;
        self.read_draft(|world| contour_interval_m(world, &view))
    }

    /// Why the 3D view cannot be drawn.
    pub fn error(&self) -> Option<&Error> {
        self.scene.stream.error.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.map.is_busy() || self.scene.stream.is_busy() || self.turntable.is_busy()
    }

    /// Frees what is on the GPU, while there still is a context.
    pub fn release_gl(&mut self) {
        self.gl_view.release();
    }
}
