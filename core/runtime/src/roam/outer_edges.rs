//! Finds the outer edges of the adaptive mesh, from which the sides of the world are drawn.

use super::triangulation::{NONE, Triangulation, present};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Returns the end points of each triangle edge that lies on the boundary of the world.
pub(super) fn outer_edges(mesh: &Triangulation, size_m: Vec2) -> Vec<[Vec3; 2]> {
    let is_on_edge = |point: Vec3| point.xz().min(size_m - point.xz()).min_element() <= 0.0;

    let mut sides = Vec::new();
    let mut stack = mesh.roots.clone();
    while let Some(id) = stack.pop() {
        let triangle = mesh.triangle(id);
        let is_leaf = triangle.slot != NONE;
        if is_leaf {
            let [a, b, c] = mesh.positions(triangle.corners);
            for [from, to] in [[a, b], [b, c], [c, a]] {
                if is_on_edge(from.midpoint(to)) {
                    sides.push([from, to]);
                }
            }
        } else if is_on_edge(triangle.bounds.min) || is_on_edge(triangle.bounds.max) {
            stack.extend(present(triangle.children));
        }
    }
    sides
}
