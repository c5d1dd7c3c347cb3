//! Copies an imported submesh into the output mesh, stretched to fill its frame (an oriented box).

use super::PlacedPrimitive;
use super::faces::{FaceWriter, MIN_CROSS_SQUARED};
use glam::{Mat3A, Vec3, Vec3A, Vec3Swizzles};

/// Normals are transformed as if the frame were at least this thick, so they never become zero.
const MIN_THICKNESS_M: f32 = 1e-4;

/// Appends a submesh. The primitive's first list holds a position in a 1 m cube, a normal and a UV
/// for each vertex. Its second list holds each triangle's three vertex indices, stored as floats
/// because the interpreter has only lists of `Vec3`.
pub fn submesh(primitive: &PlacedPrimitive<'_>, writer: &mut FaceWriter<'_>) {
    let frame = primitive.frame;
    let [vertices, triangles] = primitive.lists;
    let mesh = &mut *writer.mesh;
    let first = mesh.positions.len();

    // The cofactor matrix keeps normals perpendicular under uneven scaling and shear.
    let [x, y, z] = [0, 1, 2].map(|axis| frame.axes[axis] * frame.size[axis].max(MIN_THICKNESS_M));
    let normal_matrix = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));

    for &[position, normal, uv] in vertices.as_chunks().0 {
        mesh.push_vertex(
            frame.point(Vec3A::from(position) * frame.size).into(),
            (normal_matrix * normal).normalize_or(Vec3::Y),
            uv.xy(),
            writer.material,
        );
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
