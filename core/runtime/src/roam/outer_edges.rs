//! Finds the boundary edges of the adaptive terrain mesh. The renderer hangs the world's vertical
//! sides from them.

use super::triangulation::{NONE, Triangulation, present};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Returns the end points of each triangle edge that lies on the boundary of the world.
pub(super) fn outer_edges(mesh: &Triangulation, size_m: Vec2) -> Vec<[Vec3; 2]> {
    let is_on_boundary = |point: Vec3| point.xz().min(size_m - point.xz()).min_element() <= 0.0;

    let mut edges = Vec::new();
    let mut stack = mesh.roots.clone();
    while let Some(id) = stack.pop() {
        let triangle = mesh.triangle(id);
        // Only leaves are drawn, so only they have a slot in the index buffer.
        let is_leaf = triangle.slot != NONE;
        if is_leaf {
            let [a, b, c] = mesh.positions(triangle.corners);
            for [from, to] in [[a, b], [b, c], [c, a]] {
                if is_on_boundary(from.midpoint(to)) {
                    edges.push([from, to]);
                }
            }
        } else if is_on_boundary(triangle.bounds.min) || is_on_boundary(triangle.bounds.max) {
            stack.extend(present(triangle.children));
        }
    }
    edges
}
