//! All that a picture depends on.

use super::{Camera, Scene};
use crate::render::DraftWorld;
use egui::mutex::Mutex;
use std::sync::Arc;
use worldloom_authoring::map::Rgba;
use worldloom_authoring::project::Parameter;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::roam::Goal;

const MORPH_SECONDS: f32 = 0.25;

/// Only the UI thread uses it, but a paint callback must be `Send`.
pub type SharedDraft = Arc<Mutex<DraftWorld>>;

#[derive(Clone)]
pub struct Frame {
    pub scene: Arc<Scene>,
    pub camera: Camera,
    pub size_px: [u32; 2],
    /// Laid over the ground.
    pub wash: Option<Arc<Grid<Rgba>>>,
    /// Of the scene's world, with its revision.
    pub draft: Option<(SharedDraft, usize)>,
    pub ground: GroundOptions,
    /// The camera that the ground's mesh is made for, if that is another.
    pub frozen: Option<Camera>,
    /// Has half as many pixels a side and no smooth edges, and keeps the last shadows.
    pub is_rough: bool,
    pub tints_levels: bool,
    /// Where a wipe's two sides meet, from 0 at the left to 1 at the right.
    pub wipe: f32,
}

impl Frame {
    pub fn new(scene: Arc<Scene>, camera: Camera) -> Self {
        let ground = GroundOptions::default();
        Self {
            scene,
            camera,
            size_px: [2, 2],
            wash: None,
            draft: None,
            ground,
            frozen: None,
            is_rough: false,
            tints_levels: false,
            wipe: 0.5,
        }
    }
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        let summary = |frame: &Self| {
            let draft = frame.draft.as_ref().filter(|(_, revision)| *revision > 0);
            let shared = (
                frame.wash.as_ref().map(Arc::as_ptr),
                draft.map(|(draft, revision)| (Arc::as_ptr(draft), *revision)),
            );
            (
                frame.camera,
                frame.size_px,
                frame.ground,
                frame.frozen,
                frame.is_rough,
                frame.tints_levels,
                frame.wipe,
                shared,
            )
        };
        summary(self) == summary(other) && self.scene.looks_like(&other.scene)
    }
}

/// How the ground's mesh is made and shown.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GroundOptions {
    /// Whether it aims for `budget`, or else for `error_px`.
    pub has_budget: bool,
    pub error_px: f32,
    pub budget: f32,
    pub morphs: bool,
    pub shows_wireframe: bool,
    pub is_frozen: bool,
}

impl GroundOptions {
    pub const ERROR: Parameter<Self> = Parameter {
        key: "error",
        label: "Error",
        unit: "px",
        help: "The most that the ground may be out by on screen. It takes as many triangles as that needs.",
        default: 2.0,
        range: 0.25..=32.0,
        decimals: 2,
        field: |options| &mut options.error_px,
    };
    pub const BUDGET: Parameter<Self> = Parameter {
        key: "budget",
        label: "Triangles",
        unit: "",
        help: "The most triangles that the ground may have. They go where they lessen the error most.",
        default: 30_000.0,
        range: 500.0..=500_000.0,
        decimals: 0,
        field: |options| &mut options.budget,
    };

    pub(super) fn goal(&self) -> Goal {
        let (error_px, triangles) = if self.has_budget {
            (0.0, self.budget)
        } else {
            (self.error_px, *Self::BUDGET.range.end())
        };
        Goal {
            error_px,
            most_triangles: triangles as usize,
            morph_seconds: if self.morphs { MORPH_SECONDS } else { 0.0 },
        }
    }
}

impl Default for GroundOptions {
    fn default() -> Self {
        let (error_px, budget) = (Self::ERROR.default, Self::BUDGET.default);
        Self {
            has_budget: false,
            error_px,
            budget,
            morphs: true,
            shows_wireframe: false,
            is_frozen: false,
        }
    }
}
