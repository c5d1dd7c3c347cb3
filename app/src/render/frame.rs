//! The inputs of one frame of the 3D view.

use super::camera::Camera;
use super::draft::SharedDraft;
use super::ground_options::GroundOptions;
use super::scene::Scene;
use std::sync::Arc;
use worldloom_authoring::map::Rgba;
use worldloom_runtime::geometry::Grid;

/// A draft world (the last generated world, plus later brush strokes) at one of its
/// [revisions](super::DraftWorld::revision). Revision 0 has no strokes.
#[derive(Clone)]
pub struct DraftVersion {
    pub draft: SharedDraft,
    pub revision: usize,
}

/// Everything that the rendered image depends on. The renderer does not redraw while these stay
/// equal.
#[derive(Clone)]
pub struct FrameInputs {
    pub scene: Arc<Scene>,
    pub camera: Camera,
    /// Width and height.
    pub size_px: [u32; 2],
    /// A tint over the whole ground, such as the communities' colours. Its alpha is premultiplied.
    pub wash: Option<Arc<Grid<Rgba>>>,
    /// The scene's world with the latest brush strokes applied, as it was when the frame was
    /// requested.
    pub draft: Option<DraftVersion>,
    /// How the ground's mesh is refined and drawn.
    pub ground: GroundOptions,
    /// If set, the ground's adaptive mesh is refined for this camera instead of `camera`, so that
    /// the mesh can be inspected from elsewhere.
    pub frozen_camera: Option<Camera>,
    /// Whether to save time: half the resolution, no anti-aliasing, and the last frame's shadows.
    pub is_low_quality: bool,
    /// Whether each instance is tinted by its level of detail.
    pub tints_levels: bool,
    /// In a split-screen comparison of two levels of detail, where the sides meet, from 0 at the
    /// picture's left edge to 1 at its right.
    pub wipe: f32,
}

impl FrameInputs {
    /// Creates a full-quality frame with default settings. The caller must set `size_px`.
    pub fn new(scene: Arc<Scene>, camera: Camera) -> Self {
        Self {
            scene,
            camera,
            size_px: [2, 2],
            wash: None,
            draft: None,
            ground: GroundOptions::default(),
            frozen_camera: None,
            is_low_quality: false,
            tints_levels: false,
            wipe: 0.5,
        }
    }

    fn has_same_wash(&self, other: &Self) -> bool {
        self.wash.as_ref().map(Arc::as_ptr) == other.wash.as_ref().map(Arc::as_ptr)
    }

    /// Compares the drafts. A draft with no changes looks the same as no draft.
    fn has_same_draft(&self, other: &Self) -> bool {
        let [changed, other_changed] =
            [self, other].map(|frame| frame.draft.as_ref().filter(|version| version.revision > 0));

        match (changed, other_changed) {
            (Some(own), Some(other)) => {
                Arc::ptr_eq(&own.draft, &other.draft) && own.revision == other.revision
            }
            (None, None) => true,
            _ => false,
        }
    }
}

/// Equal inputs give the same picture. Large data is compared by identity, which is cheap.
impl PartialEq for FrameInputs {
    fn eq(&self, other: &Self) -> bool {
        self.camera == other.camera
            && self.size_px == other.size_px
            && self.ground == other.ground
            && self.frozen_camera == other.frozen_camera
            && self.is_low_quality == other.is_low_quality
            && self.tints_levels == other.tints_levels
            && self.wipe == other.wipe
            && self.has_same_wash(other)
            && self.has_same_draft(other)
            && self.scene.looks_like(&other.scene)
    }
}
