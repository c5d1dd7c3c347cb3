//! Turns a tree's or a rock's colliders into few triangles. Its own shapes would be hundreds.

use glam::{Vec2, Vec3};
use rapier3d::math::Vector;
use rapier3d::parry::transformation::try_convex_hull;
use worldloom_runtime::Collider;
use worldloom_runtime::geometry::Mesh;

/// Returns the triangles of some colliders, if each is a convex hull that has a volume.
pub fn mesh_of_hulls(colliders: &[Collider]) -> Option<Mesh> {
    let mut mesh = Mesh::default();
    for collider in colliders {
        let Collider::ConvexHull(points) = collider else {
            return None;
        };
        let points = Vec::from_iter(points.iter().map(|&point| Vector::from_array(point)));
        let (corners, triangles) = try_convex_hull(&points).ok()?;
        for triangle in triangles {
            let [a, b, c] = triangle.map(|at| Vec3::from(corners[at as usize].to_array()));
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
            for corner in [a, b, c] {
                let vertex = mesh.push_vertex(corner, normal, Vec2::ZERO, 0);
                mesh.indices.push(vertex);
            }
        }
    }
    Some(mesh)
}
