//! A ground mesh that adapts to a game's camera each frame. This is the stable public API over
//! [`crate::roam`] (Real-time Optimally Adapting Meshes).

use super::{World, ground_tree};
use crate::geometry::HeightField;
use crate::roam::{Bintree, Frustum, Goal, Roam};
use glam::Vec3;
use glam::camera::rh::proj::opengl::perspective;
use glam::camera::rh::view::look_to_mat4;
use std::sync::Arc;

const DEFAULT_ERROR_PX: f32 = 2.0;
const DEFAULT_MAX_TRIANGLES: usize = 100_000;
const MORPH_SECONDS: f32 = 0.25;
/// The clip planes, which serve only to cull the ground.
const NEAR_M: f32 = 1.0;
const FAR_M: f32 = 1e6;

/// A perspective camera, and how good the ground must look through it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct GroundView {
    /// The largest screen-space error allowed, in pixels. The default is 2.
    pub error_px: f32,
    /// Refining stops at this many triangles, whatever the error. The default is 100,000.
    pub most_triangles: usize,
    frustum: Frustum,
}

impl GroundView {
    /// Creates a view. `field_of_view` is vertical, in radians. `forward` must not be parallel to
    /// `up`.
    pub fn new(
        eye: [f32; 3],
        forward: [f32; 3],
        up: [f32; 3],
        field_of_view: f32,
        size_px: [f32; 2],
    ) -> Self {
        let eye = Vec3::from(eye);
        let forward = Vec3::from(forward).normalize_or(Vec3::NEG_Z);
        let [width_px, height_px] = size_px;

        let view_from_world = look_to_mat4(eye, forward, up.into());
        let clip_from_view = perspective(field_of_view, width_px / height_px, NEAR_M, FAR_M);
        let clip_from_world = clip_from_view * view_from_world;
        Self {
            error_px: DEFAULT_ERROR_PX,
            most_triangles: DEFAULT_MAX_TRIANGLES,
            frustum: Frustum::new(eye, clip_from_world, field_of_view, size_px.into()),
        }
    }
}

/// The ground as a mesh with no cracks that follows a camera, by ROAM. An update's cost is
/// proportional to how much of the mesh changes.
pub struct LiveGround {
    field: Arc<HeightField>,
    tree: Bintree,
    roam: Roam,
}

impl LiveGround {
    /// Creates the mesh. This reads all of the world's heights, so reuse it from frame to frame.
    pub fn new(world: &World) -> Self {
        let field = world.parts.ground.clone();
        let tree = ground_tree(world);
        let roam = Roam::new(&field, &tree);
        Self { field, tree, roam }
    }

    /// Adapts the mesh for one frame, `seconds` after the last. Returns whether it has changed.
    pub fn update(&mut self, view: &GroundView, seconds: f32) -> bool {
        let goal = Goal {
            error_px: view.error_px,
            max_triangles: view.most_triangles,
            morph_seconds: MORPH_SECONDS,
        };
        self.roam
            .update(&self.field, &self.tree, &view.frustum, goal, seconds);

        let changed_vertices = self.roam.vertices().take_changes();
        let changed_triangles = self.roam.indices().take_changes();
        !changed_vertices.is_empty() || !changed_triangles.is_empty()
    }

    /// Returns the vertex positions, in world metres. Some vertices are unused.
    pub fn positions(&self) -> &[[f32; 3]] {
        self.roam.positions()
    }

    /// Returns three indices into [`Self::positions`] for each triangle, counter-clockwise from
    /// above.
    pub fn triangles(&self) -> &[[u32; 3]] {
        self.roam.triangle_indices()
    }
}
