//! Treats a closed mesh as a solid, to compute its mass and to test whether points are inside it.

use glam::Vec3;
use rapier3d::parry::query::PointQuery;
use rapier3d::prelude::Triangle;
use std::f32::consts::TAU;
use std::iter::Sum;
use worldloom_runtime::geometry::Mesh;

/// A point is inside a mesh if the mesh's winding number around it exceeds this.
const MIN_WINDING: f32 = 0.9;

/// A mass and its centre. Masses can be summed.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Mass {
    pub kilograms: f32,
    pub centre: Vec3,
}

impl Mass {
    /// Computes the mass of a mesh, as a sum of signed tetrahedra (Zhang and Chen). `density` is in
    /// kg/m³.
    pub fn of(mesh: &Mesh, density: f32) -> Self {
        // With the apex in the middle, a mesh that has one side open is still about right.
        let apex = mesh.bounds().map_or(Vec3::ZERO, |bounds| bounds.centre());
        let tetrahedra = mesh.triangles().map(|corners| {
            let [a, b, c] = corners.map(|corner| corner - apex);
            Self {
                kilograms: density * a.dot(b.cross(c)) / 6.0,
                centre: (a + b + c) / 4.0,
            }
        });

        let total: Self = tetrahedra.sum();
        Self {
            kilograms: total.kilograms.abs(),
            centre: apex + total.centre,
        }
    }
}

impl Sum for Mass {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut kilograms = 0.0;
        let mut moment = Vec3::ZERO;
        for part in parts {
            kilograms += part.kilograms;
            moment += part.centre * part.kilograms;
        }

        let centre = moment / kilograms;
        Self {
            kilograms,
            centre: if centre.is_finite() {
                centre
            } else {
                Vec3::ZERO
            },
        }
    }
}

/// Returns the point itself if it is inside the mesh, and otherwise the nearest point on the
/// surface.
pub fn nearest_within(mesh: &Mesh, point: Vec3) -> Vec3 {
    if contains(mesh, point) {
        return point;
    }

    let distance_squared = |other: &Vec3| other.distance_squared(point);
    mesh.triangles()
        .map(|[a, b, c]| Triangle::new(a, b, c).project_local_point(point, true))
        .map(|projection| projection.point)
        .min_by(|a, b| distance_squared(a).total_cmp(&distance_squared(b)))
        .unwrap_or(point)
}

/// Tests the winding number: seen from inside, the triangles' solid angles add up to a sphere.
fn contains(mesh: &Mesh, point: Vec3) -> bool {
    let half_solid_angles = mesh.triangles().map(|corners| {
        let [a, b, c] = corners.map(|corner| (corner - point).normalize_or_zero());
        libm::atan2f(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    });
    half_solid_angles.sum::<f32>() > MIN_WINDING * TAU
}
