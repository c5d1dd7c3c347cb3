//! Builds the empty, flat ground under the models on the turntable, the preview of a single
//! generator.

use crate::render::{Detail, LodView, Scene, SceneBuilder};
use crate::worker::Latest;
use glam::Vec3;
use std::sync::Arc;
use worldloom_authoring::{Project, generate};
use worldloom_runtime::Result;
use worldloom_runtime::catalogue::{Catalogue, Table};
use worldloom_runtime::geometry::Colour;

const SIDE_M: f32 = 3000.0;
const SAMPLES_PER_SIDE: f32 = 129.0;
/// A dull green.
const COLOUR: u32 = 0x7d8a72;
/// Any level of detail would do, since nothing stands on this ground.
const COARSE_LEVEL: u8 = 3;

/// The ground's scene, which a worker thread builds on first use.
#[derive(Default)]
pub struct FlatGround {
    worker: Option<Latest<(), Scene>>,
    scene: Option<Scene>,
}

impl FlatGround {
    /// Returns the scene, or `None` until it has been built. The first call starts the worker.
    pub fn scene(&mut self, window: &egui::Context) -> Option<&Scene> {
        if self.worker.is_none() {
            let mut worker = Latest::new(window, |()| build_scene());
            worker.request(());
            self.worker = Some(worker);
        }
        self.scene.as_ref()
    }

    pub fn poll(&mut self) {
        if let Some(worker) = &mut self.worker
            && let Some(Ok(scene)) = worker.poll()
        {
            self.scene = Some(scene);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.as_ref().is_some_and(Latest::is_busy)
    }
}

/// Generates a blank world of one colour, with no trees or resources.
fn build_scene() -> Result<Scene> {
    let mut project = Project::preset("blank")?;
    project.terrain.width_m = SIDE_M;
    project.terrain.depth_m = SIDE_M;
    project.terrain.samples = SAMPLES_PER_SIDE;
    project.terrain.woodland = 0.0;
    // The catalogue of format 1 has one biome, which takes its colours from the height bands.
    let mut catalogue = Catalogue::of_version_1()?.element;
    catalogue.retain(|row| row.name != Table::Deposits.element());
    project.catalogue.bytes = catalogue.to_string().into_bytes().into();
    project.styles.clear();
    for band in &mut project.colouring.bands {
        band.colour = Colour::hex(COLOUR);
    }

    let world = Arc::new(generate::world(&project)?);
    let view = LodView {
        detail: Detail::Level(COARSE_LEVEL),
        eye: Vec3::ZERO,
        focal_px: 1.0,
        cutaway: None,
    };
    SceneBuilder::default().build(&world, view)
}
