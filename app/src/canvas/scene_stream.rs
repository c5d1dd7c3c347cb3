//! Rebuilds the 3D view's meshes on a worker thread whenever the world changes or the camera moves.

use super::gl_view::HISTORY_LENGTH;
use crate::render::{LodView, Scene, SceneBuilder};
use crate::worker::Latest;
use std::sync::Arc;
use worldloom_runtime::{Error, World};

/// The levels of detail are not chosen again until the eye has moved this far.
const EYE_TOLERANCE_M: f32 = 10.0;

#[derive(Clone)]
struct SceneRequest {
    world: Arc<World>,
    view: LodView,
    /// Whether to count the whole world's triangles too, which waits until the scene is shown.
    counts_triangles: bool,
}

impl SceneRequest {
    /// Returns whether the two requests differ by no more than a small movement of the eye.
    fn is_close_to(&self, other: &Self) -> bool {
        let view_from_other_eye = LodView {
            eye: other.view.eye,
            ..self.view
        };
        Arc::ptr_eq(&self.world, &other.world)
            && view_from_other_eye == other.view
            && self.view.eye.distance(other.view.eye) < EYE_TOLERANCE_M
    }
}

pub struct SceneStream {
    worker: Latest<SceneRequest, Arc<Scene>>,
    requested: Option<SceneRequest>,
    scene: Option<Arc<Scene>>,
    triangle_history: Vec<usize>,
    /// Why the last build failed. The next scene that succeeds clears it.
    pub error: Option<Error>,
}

impl SceneStream {
    pub fn new(context: &egui::Context) -> Self {
        let mut builder = SceneBuilder::default();
        let worker = Latest::new(context, move |request: SceneRequest| {
            let mut scene = builder.build_one_pass(&request.world, request.view)?;
            if request.counts_triangles && !scene.is_streaming {
                builder.count_triangles(&mut scene)?;
            }
            Ok(Arc::new(scene))
        });
        Self {
            worker,
            requested: None,
            scene: None,
            triangle_history: Vec::new(),
            error: None,
        }
    }

    /// Requests a new scene, unless the last request still suits `world` and `view`.
    pub fn update(&mut self, world: &Arc<World>, view: LodView) {
        let is_shown = |scene: &Arc<Scene>| Arc::ptr_eq(&scene.world, world) && !scene.is_streaming;
        let request = SceneRequest {
            world: world.clone(),
            view,
            counts_triangles: self
                .scene
                .iter()
                .any(|scene| is_shown(scene) && scene.triangles.is_empty()),
        };
        if !self
            .requested
            .as_ref()
            .is_some_and(|requested| requested.is_close_to(&request))
        {
            self.worker.request(request.clone());
            self.requested = Some(request);
        }
    }

    pub fn poll(&mut self) {
        while let Some(result) = self.worker.poll() {
            match result {
                Ok(scene) => self.accept(scene),
                Err(error) => self.error = Some(error),
            }
        }
    }

    fn accept(&mut self, scene: Arc<Scene>) {
        // A large change is built in several passes, and counted in one more. Clearing the request
        // makes the next `update` ask for another pass.
        if scene.is_streaming || scene.triangles.is_empty() {
            self.requested = None;
        }
        if self.triangle_history.len() == HISTORY_LENGTH {
            self.triangle_history.remove(0);
        }
        self.triangle_history
            .push(scene.shown_triangles().iter().sum());
        self.scene = Some(scene);
        self.error = None;
    }

    /// Returns the last scene that was built. Its world may be older than the newest world.
    pub fn scene(&self) -> Option<&Arc<Scene>> {
        self.scene.as_ref()
    }

    /// Returns the triangle counts of the latest scenes, oldest first.
    pub fn triangle_history(&self) -> &[usize] {
        &self.triangle_history
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
