use super::World;
use crate::geometry::HeightField;
use crate::roam::{Bintree, Goal, Roam, View};
use glam::Mat4;
use std::sync::Arc;

const MORPH_SECONDS: f32 = 0.25;

/// A perspective camera, and how good the ground must look through it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct GroundView {
    /// The ground is refined until it is out by no more pixels than this. It starts as 2.
    pub error_px: f32,
    /// Or until it has this many triangles. It starts as 100,000.
    pub most_triangles: usize,
    view: View,
}

impl GroundView {
    /// `field_of_view` is the upright one, in radians. `forward` must not be parallel to `up`.
    pub fn new(
        eye: [f32; 3],
        forward: [f32; 3],
        up: [f32; 3],
        field_of_view: f32,
        size_px: [f32; 2],
    ) -> Self {
        let seen_from_world = glam::camera::rh::view::look_to_mat4(
            eye.into(),
            glam::Vec3::from(forward).normalize_or(glam::Vec3::NEG_Z),
            up.into(),
        );
        let lens: Mat4 = glam::camera::rh::proj::opengl::perspective(
            field_of_view,
            size_px[0] / size_px[1],
            1.0,
            1e6,
        );
        let view = View::new(
            eye.into(),
            lens * seen_from_world,
            field_of_view,
            size_px.into(),
        );
        Self {
            error_px: 2.0,
            most_triangles: 100_000,
            view,
        }
    }
}

/// The ground as a mesh with no cracks that follows a camera, by ROAM. A frame costs only what has changed.
pub struct LiveGround {
    field: Arc<HeightField>,
    tree: Bintree,
    roam: Roam,
}

impl LiveGround {
    /// Reads all of the world's heights once, so make one and keep it.
    pub fn new(world: &World) -> Self {
        let (field, tree) = (world.parts.ground.clone(), world.ground_tree());
        Self {
            roam: Roam::new(&field, &tree),
            field,
            tree,
        }
    }

    /// One frame, `seconds` after the last. Returns whether the mesh has changed.
    pub fn update(&mut self, view: &GroundView, seconds: f32) -> bool {
        let goal = Goal {
            error_px: view.error_px,
            most_triangles: view.most_triangles,
            morph_seconds: MORPH_SECONDS,
        };
        self.roam
            .update(&self.field, &self.tree, &view.view, goal, seconds);
        let changes = [
            self.roam.vertices().take_changes(),
            self.roam.indices().take_changes(),
        ];
        changes.iter().any(|ranges| !ranges.is_empty())
    }

    /// In world metres. Some are not in use.
    pub fn positions(&self) -> &[[f32; 3]] {
        self.roam.lists().0
    }

    /// The three positions of each, counter-clockwise from above.
    pub fn triangles(&self) -> &[[u32; 3]] {
        self.roam.lists().1
    }
}
