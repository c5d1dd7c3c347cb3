//! A ground mesh that adapts to a game's camera each frame. This is the stable public API over
//! [`crate::roam`] (Real-time Optimally Adapting Meshes).

use super::{GroundTree, World};
use crate::geometry::{HeightField, Region};
use crate::roam::{Bintree, Frustum, Goal, Roam, UpdateStats};
use glam::camera::rh::proj::opengl::perspective;
use glam::camera::rh::view::look_to_mat4;
use glam::{Vec2, Vec3};
use std::ops::Range;
use std::sync::Arc;

const DEFAULT_ERROR_PX: f32 = 2.0;
const DEFAULT_MAX_TRIANGLES: usize = 100_000;
const DEFAULT_MORPH_SECONDS: f32 = 0.25;
/// The clip planes, which serve only to cull the ground.
const NEAR_M: f32 = 0.1;
const FAR_M: f32 = 1e6;

/// A perspective camera, and how good the ground must look through it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct GroundView {
    /// The largest screen-space error allowed, in pixels. The default is 2.
    pub error_px: f32,
    /// Refining stops at this many triangles, whatever the error. The default is 100,000.
    pub most_triangles: usize,
    /// How long a new vertex takes to slide into place. The default is 0.25.
    pub morph_seconds: f32,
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
        Self::of(Frustum::new(
            eye,
            clip_from_world,
            field_of_view,
            size_px.into(),
        ))
    }

    /// Creates a view in every direction, for a mesh that is not updated each time the camera
    /// turns. `focal_px` is the pixels that a metre covers, from a metre away.
    pub fn all_round(eye: [f32; 3], focal_px: f32) -> Self {
        Self::of(Frustum::all_round(eye.into(), focal_px))
    }

    fn of(frustum: Frustum) -> Self {
        Self {
            error_px: DEFAULT_ERROR_PX,
            most_triangles: DEFAULT_MAX_TRIANGLES,
            morph_seconds: DEFAULT_MORPH_SECONDS,
            frustum,
        }
    }
}

/// The ground as a mesh with no cracks that follows a camera, by ROAM. An update's cost is
/// proportional to how much of the mesh changes.
pub struct LiveGround {
    field: Arc<HeightField>,
    tree: Arc<Bintree>,
    roam: Roam,
    changed_vertices: Vec<Range<usize>>,
    changed_triangles: Vec<Range<usize>>,
    work: UpdateStats,
}

impl LiveGround {
    /// Creates the mesh. This reads all of the world's heights, so reuse it from frame to frame.
    pub fn new(world: &World) -> Self {
        Self::with_tree(world, &GroundTree::new(world))
    }

    /// Creates the mesh at once, from the world's own tree.
    pub fn with_tree(world: &World, tree: &GroundTree) -> Self {
        let field = world.parts.ground.clone();
        let tree = tree.0.clone();
        Self {
            roam: Roam::new(&field, &tree),
            field,
            tree,
            changed_vertices: Vec::new(),
            changed_triangles: Vec::new(),
            work: UpdateStats::default(),
        }
    }

    /// Takes another world's ground, with that world's tree. If its grid is the same, the mesh
    /// keeps its triangles, and does not start again from two.
    pub fn replace(&mut self, world: &World, tree: &GroundTree) {
        if !self.has_grid_of(world) {
            *self = Self::with_tree(world, tree);
            return;
        }
        self.field = world.parts.ground.clone();
        self.tree = tree.0.clone();
        let whole = Region::whole(self.field.heights_m.size());
        self.roam.reshape(&self.field, &self.tree, whole);
    }

    /// Takes another world's heights between two places, at a cost that follows their area. If its
    /// grid differs, it takes them all.
    pub fn reshape(&mut self, world: &World, min: [f32; 2], max: [f32; 2]) {
        if !self.has_grid_of(world) {
            *self = Self::new(world);
            return;
        }
        let field = Arc::make_mut(&mut self.field);
        let corners = [min, max].map(|place| Vec2::from(place) / field.size_m);
        let changed = Region::between(corners, field.heights_m.size());
        for sample in changed.samples() {
            field.heights_m[sample] = world.parts.ground.heights_m[sample];
        }
        Arc::make_mut(&mut self.tree).update(field, changed);
        self.roam.reshape(field, &self.tree, changed);
    }

    fn has_grid_of(&self, world: &World) -> bool {
        let other = &world.parts.ground;
        self.field.heights_m.size() == other.heights_m.size() && self.field.size_m == other.size_m
    }

    /// Adapts the mesh for one frame, `seconds` after the last. Returns whether it has changed.
    pub fn update(&mut self, view: &GroundView, seconds: f32) -> bool {
        let goal = Goal {
            error_px: view.error_px,
            max_triangles: view.most_triangles,
            morph_seconds: view.morph_seconds,
        };
        self.work = self
            .roam
            .update(&self.field, &self.tree, &view.frustum, goal, seconds);

        self.changed_vertices = self.roam.vertices().take_changes();
        self.changed_triangles = self.roam.indices().take_changes();
        !self.changed_vertices.is_empty() || !self.changed_triangles.is_empty()
    }

    /// Returns the ranges of [`Self::positions`] that the last update wrote. Only these need
    /// uploading.
    pub fn changed_vertices(&self) -> &[Range<usize>] {
        &self.changed_vertices
    }

    /// Returns the ranges of [`Self::triangles`] that the last update wrote.
    pub fn changed_triangles(&self) -> &[Range<usize>] {
        &self.changed_triangles
    }

    /// Returns whether vertices are still sliding into place, so that another update is due.
    pub fn is_morphing(&self) -> bool {
        self.roam.is_morphing()
    }

    /// Returns the true ground's unit normal at one of [`Self::positions`].
    pub fn normal_at(&self, [x, _, z]: [f32; 3]) -> [f32; 3] {
        self.field.normal_at(Vec2::new(x, z)).into()
    }

    /// Returns the ends of each edge that lies on the world's edge.
    pub fn outer_edges(&self) -> Vec<[[f32; 3]; 2]> {
        let edges = self.roam.outer_edges(&self.field).into_iter();
        edges.map(|ends| ends.map(Vec3::into)).collect()
    }

    /// Returns the mesher and its last update's work, for the editor's wireframe and plots.
    #[doc(hidden)]
    pub fn internals(&self) -> (&Roam, UpdateStats) {
        (&self.roam, self.work)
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
