//! A closed mesh as a solid.

use glam::Vec3;
use rapier3d::parry::query::PointQuery;
use rapier3d::prelude::Triangle;
use worldloom_runtime::geometry::Mesh;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Mass {
    pub kilograms: f32,
    pub centre: Vec3,
}

impl Mass {
    /// By signed tetrahedra, after Zhang and Chen. They meet in the mesh's middle, which is fair to one with a side open.
    pub fn of(mesh: &Mesh, density: f32) -> Self {
        let middle = mesh.bounds().map_or(Vec3::ZERO, |bounds| bounds.centre());
        let tetrahedron = |corners: [Vec3; 3]| {
            let [a, b, c] = corners.map(|corner| corner - middle);
            Self {
                kilograms: density * a.dot(b.cross(c)) / 6.0,
                centre: (a + b + c) / 4.0,
            }
        };
        let Self { kilograms, centre } = mesh.triangles().map(tetrahedron).sum();
        Self {
            kilograms: kilograms.abs(),
            centre: middle + centre,
        }
    }
}

impl std::iter::Sum for Mass {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let (kilograms, moment) = parts.fold((0.0, Vec3::ZERO), |(sum, moment), it| {
            (sum + it.kilograms, moment + it.centre * it.kilograms)
        });
        Self {
            kilograms,
            centre: Some(moment / kilograms)
                .filter(|centre| centre.is_finite())
                .unwrap_or_default(),
        }
    }
}

/// The point itself if the mesh winds round it, and otherwise the nearest on its surface.
pub(super) fn nearest_within(mesh: &Mesh, point: Vec3) -> Vec3 {
    let half_angle = |corners: [Vec3; 3]| {
        let [a, b, c] = corners.map(|corner| (corner - point).normalize_or_zero());
        libm::atan2f(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    };
    if mesh.triangles().map(half_angle).sum::<f32>() > 0.9 * std::f32::consts::TAU {
        return point;
    }
    let nearest = mesh.triangles().map(|[a, b, c]| {
        Triangle::new(a, b, c)
            .project_local_point(point, true)
            .point
    });
    nearest
        .min_by(|a, b| {
            a.distance_squared(point)
                .total_cmp(&b.distance_squared(point))
        })
        .unwrap_or(point)
}
