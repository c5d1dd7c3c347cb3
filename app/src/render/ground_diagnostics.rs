//! Looks inside the ground's mesher, for the wireframe and the plots of its work. A game sees none
//! of this.

use worldloom_runtime::LiveGround;
use worldloom_runtime::roam::{UpdateStats, Visibility};

/// The statistics of one frame's update of the ground's mesh.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct GroundReport {
    pub triangles: usize,
    /// The splits and merges that the update made.
    pub work: UpdateStats,
    /// The mesh's largest screen-space error, in pixels.
    pub error_px: f32,
    /// What was sent to the GPU. It is 0 if the mesh did not change.
    pub sent_bytes: usize,
    /// Whether vertices are still sliding into place, so that another frame is needed.
    pub is_morphing: bool,
}

impl GroundReport {
    pub(super) fn of(ground: &LiveGround, sent_bytes: usize) -> Self {
        let (roam, work) = ground.internals();
        Self {
            triangles: roam.triangle_count(),
            work,
            error_px: roam.error_px(),
            sent_bytes,
            is_morphing: ground.is_morphing(),
        }
    }
}

/// Returns every corner of every triangle. W is the triangle's depth in the tree, counted from 1,
/// and negated if the triangle is out of view.
pub(super) fn wireframe_corners(ground: &LiveGround) -> Vec<[f32; 4]> {
    let (roam, _) = ground.internals();
    let mut corners = Vec::with_capacity(3 * roam.triangle_count());
    for leaf in roam.leaves() {
        let depth = f32::from(leaf.level) + 1.0;
        let signed_depth = if leaf.visibility == Visibility::Out {
            -depth
        } else {
            depth
        };
        corners.extend(
            leaf.corners
                .map(|corner| corner.extend(signed_depth).to_array()),
        );
    }
    corners
}
