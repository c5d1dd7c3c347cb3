//! Camera paths, in the 3D tab: saving one, flying it, and plotting what the levels of detail do
//! along it.

mod path_panel;
mod plots;

use super::{Context, Request};
use crate::render::{FlightSample, measure_flight};
use crate::worker::Latest;
use egui::{Key, Ui};
use std::sync::Arc;
use worldloom_authoring::project::CameraPath;
use worldloom_runtime::{Result, World};

/// How long the camera takes from one view to the next.
const LEG_S: f32 = 4.0;
/// The frame time is clamped to this, so that a hitch does not make the camera jump.
const MAX_FRAME_S: f32 = 0.25;

#[derive(Clone)]
struct Measurement {
    world: Arc<World>,
    path: CameraPath,
}

pub struct FlightsFeature {
    /// The name of the open path. If the project has none of that name, its last is open.
    chosen: String,
    /// How much of the open path the camera has flown, from 0 to 1.
    fraction: f32,
    is_flying: bool,
    shows_plots: bool,
    worker: Latest<Measurement, Vec<FlightSample>>,
    requested: Option<Measurement>,
    samples: Option<Result<Vec<FlightSample>>>,
}

impl FlightsFeature {
    pub fn new(window: &egui::Context) -> Self {
        Self {
            chosen: String::new(),
            fraction: 0.0,
            is_flying: false,
            shows_plots: false,
            worker: Latest::new(window, |wanted: Measurement| {
                measure_flight(&wanted.world, &wanted.path)
            }),
            requested: None,
            samples: None,
        }
    }

    fn open_path<'a>(&self, context: &Context<'a>) -> Option<&'a CameraPath> {
        let paths = &context.project.camera_paths;
        paths
            .iter()
            .find(|path| path.name == self.chosen)
            .or(paths.last())
    }

    /// Shows the inspector's section.
    pub fn section(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        path_panel::show(ui, context, self);
    }

    /// Moves the camera if it is flying, and shows the plots under the canvas if they are open.
    pub fn panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let Some(path) = self.open_path(context).filter(|path| path.views.len() > 1) else {
            self.is_flying = false;
            return;
        };
        if self.is_flying {
            let seconds = ui.input(|input| input.stable_dt.min(MAX_FRAME_S));
            self.fraction =
                (self.fraction + seconds / (LEG_S * (path.views.len() - 1) as f32)).min(1.0);
            self.is_flying =
                self.fraction < 1.0 && !ui.input(|input| input.key_pressed(Key::Escape));
            context.request(Request::GoToView(path.view_at(self.fraction)));
        }
        if self.shows_plots {
            self.measure(path, context);
            if let Some(sample) = plots::show(ui, self).cloned() {
                (self.fraction, self.is_flying) = (sample.fraction, false);
                context.request(Request::GoToView(sample.view));
            }
        }
    }

    fn measure(&mut self, path: &CameraPath, context: &Context<'_>) {
        let Some(world) = context.document.world() else {
            return;
        };
        let is_requested =
            |old: &Measurement| Arc::ptr_eq(&old.world, world) && old.path.views == path.views;
        if context.document.is_world_current() && !self.requested.as_ref().is_some_and(is_requested)
        {
            let wanted = Measurement {
                world: world.clone(),
                path: path.clone(),
            };
            self.worker.request(wanted.clone());
            self.requested = Some(wanted);
        }
    }

    pub fn poll(&mut self) {
        while let Some(result) = self.worker.poll() {
            self.samples = Some(result);
        }
    }

    /// Returns the last measurement.
    pub fn samples(&self) -> Option<&[FlightSample]> {
        Some(self.samples.as_ref()?.as_ref().ok()?)
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
