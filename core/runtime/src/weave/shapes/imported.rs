//! Copies an imported submesh into the output mesh, stretched to fill its frame (an oriented box).

use super::PlacedPrimitive;
use super::faces::{FaceWriter, MIN_CROSS_SQUARED};
use crate::weave::library::Submesh;
use glam::{Mat3A, Vec3, Vec3A, Vec3Swizzles};

/// Normals are transformed as if the frame were at least this thick, so they never become zero.
const MIN_THICKNESS_M: f32 = 1e-4;

/// Appends a submesh. The primitive's two lists are a [`Submesh`]'s vertices and triangles.
pub fn submesh(primitive: &PlacedPrimitive<'_>, writer: &mut FaceWriter<'_>) {
    let frame = primitive.frame;
    let [vertices, triangles] = primitive.lists;
    let mesh = &mut *writer.mesh;
    let first = mesh.positions.len();

    // The cofactor matrix keeps normals perpendicular under uneven scaling and shear.
    let [x, y, z] = [0, 1, 2].map(|axis| frame.axes[axis] * frame.size[axis].max(MIN_THICKNESS_M));
    let normal_matrix = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));

    let entries_per_vertex = Submesh::entries_per_vertex(primitive.has_vertex_colours());
    for entries in vertices.chunks_exact(entries_per_vertex) {
        let [position, normal, uv] = [0, 1, 2].map(|entry| entries[entry]);
        let vertex = mesh.push_vertex(
            frame.point(Vec3A::from(position) * frame.size).into(),
            (normal_matrix * normal).normalize_or(Vec3::Y),
            uv.xy(),
            writer.material,
        );
        if let Some(rgb) = entries.get(3) {
            let colour = rgb.extend(uv.z).to_array().map(|channel| channel as u8);
            mesh.set_vertex_colour(vertex as usize, colour);
        }
    }

    // Triangles with no area, as in a flattened frame, are left out.
    for triangle in triangles {
        let corners = triangle.to_array().map(|corner| first + corner as usize);
        let [a, b, c] = corners.map(|corner| Vec3A::from(mesh.positions[corner]));
        if (b - a).cross(c - a).length_squared() > MIN_CROSS_SQUARED {
            mesh.indices.extend(corners.map(|corner| corner as u32));
        }
    }
}
