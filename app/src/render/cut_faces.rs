//! Builds the vertical faces under the edges of a world that is not an island, which make it look
//! like a block cut out of the earth.

use glam::{Vec2, Vec3};
use worldloom_runtime::{Mesh, World};

/// The world's longer side, over the thickness of the block below its lowest ground.
const WIDTH_PER_THICKNESS: f32 = 45.0;

/// Returns the height of the block's underside.
pub fn bottom_m(world: &World) -> f32 {
    let [lowest_m, _] = world.height_range_m();
    lowest_m - Vec2::from(world.size_m()).max_element() / WIDTH_PER_THICKNESS
}

/// Builds a quad for each outer edge of the ground's mesh, from the underside up to the ground or
/// the sea.
pub fn mesh(world: &World, outer_edges: &[[[f32; 3]; 2]]) -> Mesh {
    let sea_level_m = world.sea_level_m();
    let bottom_m = bottom_m(world);

    let mut mesh = Mesh::default();
    for ends in outer_edges {
        let [from, to] = ends.map(Vec3::from);
        let corners = [
            from.with_y(bottom_m),
            to.with_y(bottom_m),
            to.with_y(to.y.max(sea_level_m)),
            from.with_y(from.y.max(sea_level_m)),
        ];
        let first = mesh.positions.len() as u32;
        mesh.positions.extend(corners.map(<[f32; 3]>::from));
        mesh.indices
            .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
    // These are placeholders: the shader derives each face's normal, and has no texture.
    let vertex_count = mesh.positions.len();
    mesh.normals.resize(vertex_count, Vec3::Y.into());
    mesh.uvs.resize(vertex_count, [0.0; 2]);
    mesh.materials.resize(vertex_count, 0);
    mesh
}
