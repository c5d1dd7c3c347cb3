//! The inputs of one frame of the 3D view.

use super::camera::Camera;
use super::draft::SharedDraft;
use super::ground_options::GroundOptions;
use super::quality::Quality;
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

/// The depth of field. By default everything is sharp.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct DepthOfField {
    /// How far ahead things are sharp.
    pub range_m: f32,
    /// How much the horizon is blurred, from 0 to 1.
    pub blur: f32,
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
    pub quality: Quality,
    /// Whether to save time: half the resolution, the lowest quality, and the last frame's shadows.
    pub is_hurried: bool,
    pub depth_of_field: DepthOfField,
    /// The clock by which levels of detail fade into each other. With `None` they change at once.
    pub fade_clock_s: Option<f32>,
    /// The clock that moves the water.
    pub water_clock_s: f32,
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
            quality: Quality::default(),
            is_hurried: false,
            depth_of_field: DepthOfField::default(),
            fade_clock_s: None,
            water_clock_s: 0.0,
            tints_levels: false,
            wipe: 0.5,
        }
    }

    /// Returns the quality that the frame is drawn at.
    pub(super) fn drawn_quality(&self) -> Quality {
        if self.is_hurried {
            Quality::Low
        } else {
            self.quality
        }
    }

    /// Returns the size that the frame is drawn at, before it is stretched to `size_px`.
    pub(super) fn drawn_size_px(&self) -> [u32; 2] {
        if self.is_hurried {
            return self.size_px.map(|side_px| side_px.div_ceil(2));
        }
        let factor = self.quality.supersampling(self.size_px);
        self.size_px.map(|side_px| side_px * factor)
    }

    pub(super) fn aspect(&self) -> f32 {
        self.size_px[0] as f32 / self.size_px[1] as f32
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

/// Equal inputs give the same picture, apart from what the clocks move. Large data is compared by
/// identity, which is cheap.
impl PartialEq for FrameInputs {
    fn eq(&self, other: &Self) -> bool {
        self.camera == other.camera
            && self.size_px == other.size_px
            && self.ground == other.ground
            && self.frozen_camera == other.frozen_camera
            && self.quality == other.quality
            && self.is_hurried == other.is_hurried
            && self.depth_of_field == other.depth_of_field
            && self.tints_levels == other.tints_levels
            && self.wipe == other.wipe
            && self.has_same_wash(other)
            && self.has_same_draft(other)
            && self.scene.looks_like(&other.scene)
    }
}
