//! Hierarchical frustum culling of the adaptive ground mesh. It skips any subtree that was, and
//! still is, entirely inside or entirely outside the frustum.

use super::frustum::{CullFlags, Frustum, Visibility};
use super::triangulation::{Id, NONE, Triangulation, present};

/// Updates every triangle's cull flags, and returns the diamonds that came into view. A diamond is
/// the pair of triangles that share a hypotenuse and split together.
pub(super) fn cull(mesh: &mut Triangulation, view: &Frustum) -> Vec<Id> {
    let mut revealed = Vec::new();
    for root in mesh.roots.clone() {
        cull_subtree(mesh, view, root, CullFlags::UNKNOWN, &mut revealed);
    }
    revealed
}

fn cull_subtree(
    mesh: &mut Triangulation,
    view: &Frustum,
    id: Id,
    parent_flags: CullFlags,
    revealed: &mut Vec<Id>,
) {
    let triangle = &mut mesh.triangles[id as usize];
    let flags = view.cull_flags(triangle.bounds, parent_flags);
    let before = triangle.flags.visibility();
    let after = flags.visibility();
    triangle.flags = flags;

    // A diamond out of view has no priority for splitting, so one that enters or leaves the view is
    // added to `touched`, to have its priority recomputed.
    let was_out = before == Visibility::Out;
    let is_out = after == Visibility::Out;
    if triangle.diamond != NONE && was_out != is_out {
        mesh.touched.push(triangle.diamond);
        if was_out {
            revealed.push(triangle.diamond);
        }
    }

    if before != after || after == Visibility::PartlyIn {
        for child in present(triangle.children) {
            cull_subtree(mesh, view, child, flags, revealed);
        }
    }
}
