//! Tests of static ground meshes, which are built to one height tolerance.

use super::checks::{area_m2, count_outer_sides, height_above};
use crate::geometry::{Grid, HeightField, Key, Mesh, Region, noise};
use crate::roam::{Bintree, Tolerance};
use glam::{Vec2, Vec3Swizzles};

const TOLERANCE: Tolerance = Tolerance {
    open_m: 1.0,
    built_m: 0.02,
};

fn is_built(at_m: Vec2) -> bool {
    at_m.distance(Vec2::splat(9.0)) < 4.0
}

/// Generates hills with samples a metre apart. Seed 0 gives a grid of 32 × 32 cells, which the
/// bintree fits exactly. Other seeds give random sizes.
fn random_field(seed: u64) -> HeightField {
    let key = Key::new(seed);
    let [width, depth] = match seed {
        0 => [33, 33],
        _ => [1, 2].map(|axis| 2 + key.with(axis).below(45)),
    };
    let heights_m = Grid::from_fn(width, depth, |x, z| {
        9.0 * noise::fractal(key, Vec2::new(x as f32, z as f32) / 30.0, 2)
    });
    HeightField {
        size_m: heights_m.steps(),
        heights_m,
    }
}

fn is_within_tolerance(mesh: &Mesh, field: &HeightField) -> bool {
    for triangle in mesh.triangles() {
        for (x, z) in Region::whole(field.heights_m.size()).samples() {
            let point = field.sample_point(x, z);
            let allowed_m = if is_built(point.xz()) {
                TOLERANCE.built_m
            } else {
                TOLERANCE.open_m
            };
            if height_above(triangle, point).is_some_and(|error_m| error_m.abs() > allowed_m + 1e-3)
            {
                return false;
            }
        }
    }
    true
}

#[test]
fn any_grid_is_covered_without_cracks_and_within_the_tolerance() {
    for seed in 0..60 {
        let field = random_field(seed);
        let mesh = Bintree::new(&field, is_built).mesh(&field, TOLERANCE);

        assert!(is_within_tolerance(&mesh, &field), "seed {seed}");
        let missing_m2 = field.size_m.element_product() - area_m2(mesh.triangles());
        assert!(missing_m2.abs() < 0.01, "seed {seed}");
        let (triangles, _) = mesh.indices.as_chunks();
        assert!(count_outer_sides(&mesh.positions, triangles, field.size_m) >= 4);
    }
}

#[test]
fn a_plane_needs_two_triangles() {
    let field = HeightField {
        heights_m: Grid::from_fn(65, 65, |x, _| x as f32),
        size_m: Vec2::splat(640.0),
    };
    let mesh = Bintree::new(&field, |_| false).mesh(&field, Tolerance::uniform(0.01));
    assert_eq!(mesh.triangle_count(), 2);
}
