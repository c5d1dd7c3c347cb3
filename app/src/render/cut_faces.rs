//! Builds the vertical faces under the edges of a world that is not an island, which make it look
//! like a block cut out of the earth.

use glam::{Vec2, Vec3};
use worldloom_runtime::{Mesh, World};

/// The world's longer side, over the thickness of the block below its lowest ground.
const WIDTH_PER_THICKNESS: f32 = 45.0;

/// Returns the height of the block's underside.
pub fn bottom_m(world: &World) -> f32 {
    world.height_range_m.low - world.config.size_m.max_element() / WIDTH_PER_THICKNESS
}

/// Builds a quad for each outer edge of the ground's mesh, from the underside up to the ground or
/// the sea.
pub fn mesh(world: &World, outer_edges: &[[Vec3; 2]]) -> Mesh {
    let sea_level_m = world.sea_level_m();
    let bottom_m = bottom_m(world);

    let mut mesh = Mesh::default();
    for &[from, to] in outer_edges {
        let corners = [
            from.with_y(bottom_m),
            to.with_y(bottom_m),
            to.with_y(to.y.max(sea_level_m)),
            from.with_y(from.y.max(sea_level_m)),
        ];
        // The normal is a placeholder: the shader derives the face's own.
        let [a, b, c, d] = corners.map(|corner| mesh.push_vertex(corner, Vec3::Y, Vec2::ZERO, 0));
        mesh.indices.extend([a, b, c, a, c, d]);
    }
    mesh
}
