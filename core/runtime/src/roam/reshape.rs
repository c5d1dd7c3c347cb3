//! Updates the adaptive ground mesh after the ground has been sculpted, without rebuilding it.
//!
//! The mesh is a binary tree of right triangles (ROAM). A diamond is two triangles that share a
//! hypotenuse, and it has the same id as the vertex at its centre.

use super::bintree::{Corners, ErrorBound};
use super::error_bounds::DESCENDANT_SPREAD;
use super::frustum::CullFlags;
use super::triangulation::{Id, NONE, Terrain, Triangulation, present};
use crate::geometry::{Bounds, Region};

/// Updates the vertices, error bounds and bounding boxes that depend on a region of the heights.
/// The mesh must be culled again afterwards.
pub(super) fn reshape(mesh: &mut Triangulation, terrain: Terrain<'_>, changed: Region) {
    for root in mesh.roots.clone() {
        reshape_subtree(mesh, terrain, changed, root, None);
    }
}

fn reshape_subtree(
    mesh: &mut Triangulation,
    terrain: Terrain<'_>,
    changed: Region,
    id: Id,
    parent_bounds: Option<Bounds>,
) {
    let old = *mesh.triangle(id);
    let samples = mesh.samples(old.corners);
    let error_bound = match terrain.tree.split_point(samples) {
        Some(split) => split.bound,
        None => ErrorBound::default(),
    };

    // A box is clipped to its parent's, so it may change even far from the region.
    let bounds = terrain.bounds(samples, error_bound.error_m(), parent_bounds);
    if bounds == old.bounds && !depends_on(samples, changed) {
        return;
    }

    let triangle = &mut mesh.triangles[id as usize];
    triangle.bounds = bounds;
    triangle.flags = CullFlags::UNKNOWN;
    for corner in old.corners {
        reset_vertex(mesh, terrain, corner);
    }
    if old.diamond != NONE {
        mesh.diamonds[old.diamond as usize].bound = error_bound;
        mesh.touched.push(old.diamond);
        reset_vertex(mesh, terrain, old.diamond);
    }

    for child in present(old.children) {
        reshape_subtree(mesh, terrain, changed, child, Some(bounds));
    }
}

/// Returns whether a triangle's diamond, or any below it, may hold a sample of the region.
fn depends_on([apex, left, right]: Corners, region: Region) -> bool {
    let centre = (left + right) / 2;
    let radius = (apex - centre).abs().max_element();
    let reach = DESCENDANT_SPREAD * radius + 1;
    (centre + reach).cmpge(region.first.as_ivec2()).all()
        && (centre - reach).cmple(region.end.as_ivec2()).all()
}

/// Puts a vertex back on the ground.
fn reset_vertex(mesh: &mut Triangulation, terrain: Terrain<'_>, vertex: Id) {
    let point = terrain.point(mesh.diamond(vertex).centre).to_array();
    if point != mesh.vertices[vertex as usize] {
        mesh.vertices.set(vertex as usize, point);
    }
}
