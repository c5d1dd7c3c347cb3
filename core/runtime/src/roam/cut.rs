//! Builds static ground meshes, by subdividing the triangle bintree until every triangle is within
//! a height tolerance. The triangles at which subdivision stops are a cut through the tree.

use super::bintree::{Bintree, Corners, ErrorBound, halves};
use crate::geometry::{HeightField, Mesh};
use glam::Vec3Swizzles;

/// Marks a sample that is not yet a vertex of the mesh.
const NO_VERTEX: u32 = u32::MAX;

/// How far a mesh may deviate from the samples, in metres of height.
#[derive(Debug, Clone, Copy)]
pub struct Tolerance {
    /// Applies where nothing is built.
    pub open_m: f32,
    /// Applies wherever something is built, so that nothing sinks or floats.
    pub built_m: f32,
}

impl Tolerance {
    /// Creates a tolerance that is the same on open and on built ground.
    pub fn uniform(error_m: f32) -> Self {
        Self {
            open_m: error_m,
            built_m: error_m,
        }
    }

    fn is_exceeded_by(self, bound: ErrorBound) -> bool {
        let allowed_m = if bound.has_built_ground() {
            self.built_m
        } else {
            self.open_m
        };
        bound.error_m() > allowed_m
    }
}

impl Bintree {
    /// Builds the coarsest mesh that meets the tolerance, in world metres.
    pub fn mesh(&self, field: &HeightField, tolerance: Tolerance) -> Mesh {
        let mut mesh = Mesh::default();
        let mut vertex_at = self.bounds.map(|_| NO_VERTEX);
        self.visit_cut(tolerance, |corners| {
            for corner in corners {
                let x = corner.x as usize;
                let z = corner.y as usize;
                if vertex_at[(x, z)] == NO_VERTEX {
                    let point = field.sample_point(x, z);
                    let normal = field.sample_normal(x, z);
                    vertex_at[(x, z)] = mesh.push_vertex(point, normal, point.xz(), 0);
                }
                mesh.indices.push(vertex_at[(x, z)]);
            }
        });
        mesh
    }

    /// Returns the number of triangles that [`Self::mesh`] would give.
    pub fn triangle_count(&self, tolerance: Tolerance) -> usize {
        let mut count = 0;
        self.visit_cut(tolerance, |_| count += 1);
        count
    }

    /// Returns the smallest uniform tolerance at which the mesh has no more than `max_triangles`,
    /// or `None` if even the coarsest mesh has more.
    pub fn tolerance_for(&self, max_triangles: usize) -> Option<f32> {
        let errors_m = self.bounds.cells().iter().map(|bound| bound.error_m());
        let mut errors_m: Vec<f32> = errors_m.filter(|error_m| error_m.is_finite()).collect();
        errors_m.sort_unstable_by(f32::total_cmp);

        // Each split adds at least one triangle, so only the largest errors can be the answer.
        let first_candidate = errors_m
            .len()
            .saturating_sub(max_triangles.saturating_add(1));
        let candidates = &errors_m[first_candidate..];

        let first_that_fits = candidates.partition_point(|&error_m| {
            self.triangle_count(Tolerance::uniform(error_m)) > max_triangles
        });
        candidates.get(first_that_fits).copied()
    }

    /// Visits the triangles of the coarsest mesh that meets the tolerance, depth first.
    fn visit_cut(&self, tolerance: Tolerance, mut visit: impl FnMut(Corners)) {
        let mut stack = self.roots().to_vec();
        while let Some(corners) = stack.pop() {
            if !self.covers(corners) {
                continue;
            }
            match self.split_point(corners) {
                Some(split) if tolerance.is_exceeded_by(split.bound) => {
                    stack.extend(halves(corners, split.centre));
                }
                _ => visit(corners),
            }
        }
    }
}
