//! The canvases: the map and the 3D view, and the tools that work the same on both.

mod arranging;
mod line_tool;
mod map;
mod overlay;
mod picture;
mod scene;
mod screen;
mod shading;
mod stroll;
mod terrain_tools;
mod tools;
mod turntable;

pub use picture::map_picture;
pub use screen::REPORTS_KEPT;

use crate::editor::command::{Command, Panes, Tab};
use crate::editor::{Workspace, theme};
use crate::render::DraftWorld;
use crate::render::{GroundReport, Scene, SharedDraft};
use egui::{Pos2, Ui};
use glam::Vec2;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::generate::Generated;
use worldloom_runtime::Error;
use worldloom_runtime::world::layout::Town;

/// What the canvases may read of the editor.
pub struct Shown<'a> {
    pub project: &'a Project,
    pub generated: Option<&'a Generated>,
    pub workspace: &'a Workspace,
    pub study: Option<&'a Arc<crate::editor::study::Study>>,
    pub takes_input: bool,
}

/// The last world, with all that has been painted since.
struct Layers<'a> {
    overlay: &'a overlay::Overlay,
    draft: &'a DraftWorld,
    /// Locked, since `draft` is borrowed from it.
    shared_draft: &'a SharedDraft,
}

pub struct Canvases {
    map: map::MapCanvas,
    scene: scene::SceneCanvas,
    turntable: turntable::Turntable,
    screen: screen::Screen,
    area: egui::Rect,
    overlay: Option<overlay::Overlay>,
    draft: Option<SharedDraft>,
    pointer_m: Option<Vec2>,
}

impl Canvases {
    pub fn new(context: &egui::Context, gl: Option<Arc<eframe::glow::Context>>) -> Self {
        Self {
            map: map::MapCanvas::new(context),
            scene: scene::SceneCanvas::new(context),
            turntable: turntable::Turntable::new(),
            screen: screen::Screen::new(gl),
            area: egui::Rect::ZERO,
            overlay: None,
            draft: None,
            pointer_m: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shown: &Shown<'_>, commands: &mut Vec<Command>) {
        let whole = ui.available_rect_before_wrap();
        ui.painter().rect_filled(whole, 0.0, theme::BACKDROP);
        self.map.poll();
        self.scene.poll();
        self.turntable.poll();
        (self.area, self.pointer_m) = (whole, None);
        if let Some(bench) = shown.workspace.shown_bench(shown.project) {
            return shown.study.into_iter().for_each(|study| {
                self.turntable
                    .show(ui, whole, &mut self.screen, study, &bench, commands)
            });
        }
        let Some(generated) = shown
            .generated
            .filter(|_| shown.workspace.tab != Tab::Props)
        else {
            return;
        };
        let overlay = overlay::Overlay::update(&mut self.overlay, ui.ctx(), shown, generated);
        self.draft
            .take_if(|draft| !Arc::ptr_eq(&draft.lock().origin, &generated.world));
        let shared_draft = &*self
            .draft
            .get_or_insert_with(|| Arc::new(egui::mutex::Mutex::new(DraftWorld::new(generated))));
        let mut draft = shared_draft.lock();
        draft.follow(shown.project);
        let layers = Layers {
            overlay,
            draft: &draft,
            shared_draft,
        };
        let (left, right) = whole.split_left_right_at_fraction(0.5);
        let (map, scene) = match shown.workspace.shown_panes() {
            Panes::Map => (Some(whole), None),
            Panes::Split => (
                Some(left.with_max_x(left.max.x - 1.0)),
                Some(right.with_min_x(right.min.x + 1.0)),
            ),
            Panes::Scene => (None, Some(whole)),
        };
        let on_map = map.and_then(|rect| self.map.show(ui, rect, shown, &layers, commands));
        let in_scene = scene.and_then(|rect| {
            self.scene
                .show(ui, rect, shown, &mut self.screen, &layers, commands)
        });
        self.pointer_m = on_map.or(in_scene);
    }

    /// Shows a town, or the whole world.
    pub fn frame(&mut self, town: Option<&Town>) {
        self.map.frame(town);
        self.scene.frame(town);
        self.turntable.reframe();
    }

    /// Shows one thing of that size, and in 3D from its front.
    pub fn frame_place(&mut self, foot: glam::Vec3, size_m: f32, heading: f32) {
        self.map.frame_place(Vec2::new(foot.x, foot.z));
        self.scene.frame_place(foot, size_m, heading);
    }

    /// The place of the world under the pointer.
    pub fn pointer_m(&self) -> Option<Vec2> {
        self.pointer_m
    }

    pub fn map_position(&self, at_m: Vec2) -> Option<Pos2> {
        self.map.position_of(at_m)
    }

    pub fn turntable_position(&self, point: glam::Vec3) -> Option<Pos2> {
        self.turntable.position_of(self.area, point)
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.scene.scene.as_deref()
    }

    pub fn triangle_history(&self) -> &[usize] {
        &self.scene.history
    }

    /// Of the 3D canvas, once it has been moved.
    pub fn eye(&self) -> Option<glam::Vec3> {
        self.scene.eye()
    }

    pub fn ground_reports(&self) -> Vec<GroundReport> {
        self.screen.reports.lock().clone()
    }

    /// Reads the world as the canvases show it, with the stroke under way.
    pub fn read_draft<R>(&self, read: impl FnOnce(&worldloom_runtime::World) -> R) -> Option<R> {
        self.draft.as_ref().map(|draft| read(&draft.lock().world))
    }

    /// The height between the map's contours.
    pub fn contour_interval_m(&self) -> Option<f32> {
        self.read_draft(|world| {
            self.map
                .view()
                .map(|view| worldloom_authoring::map::contour_interval_m(world, &view))
        })?
    }

    pub fn failure(&self) -> Option<&Error> {
        self.scene.failure.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.map.is_busy() || self.scene.is_busy() || self.turntable.is_busy()
    }

    pub fn release_gl(&mut self) {
        self.screen.release();
    }
}

fn flat(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

fn on_screen(origin: Pos2, offset: Vec2) -> Pos2 {
    origin + egui::vec2(offset.x, offset.y)
}

/// Above 1 when the wheel or a pinch asks to come nearer.
fn zoom_factor(ui: &Ui) -> f32 {
    ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp())
}
