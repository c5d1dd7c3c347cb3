//! Geometric checks that hold for any mesh of the ground.

use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::HashSet;

/// Allows for rounding, in tests of whether a point is on a line.
const EPSILON: f32 = 1e-3;

/// Returns how far a point is above a triangle, or `None` unless it is directly above or below it.
pub fn height_above([a, b, c]: [Vec3; 3], point: Vec3) -> Option<f32> {
    for (from, to) in [(a, b), (b, c), (c, a)] {
        if (to - from).cross(point - from).y < -EPSILON {
            return None;
        }
    }
    let normal = (b - a).cross(c - a);
    Some((point - a).dot(normal) / normal.y)
}

/// Returns the area that triangles cover on the map. Panics if one faces down.
pub fn area_m2(triangles: impl Iterator<Item = [Vec3; 3]>) -> f32 {
    let mut total_m2 = 0.0;
    for [a, b, c] in triangles {
        let area_m2 = (b - a).cross(c - a).y / 2.0;
        assert!(area_m2 > 0.0, "a triangle faces down");
        total_m2 += area_m2;
    }
    total_m2
}

/// Returns the number of sides that belong to only one triangle. Panics unless they are all on the
/// world's edge, since any other is a crack or a T-junction.
pub fn count_outer_sides(positions: &[[f32; 3]], triangles: &[[u32; 3]], size_m: Vec2) -> usize {
    let sides: HashSet<(u32, u32)> = triangles
        .iter()
        .flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)])
        .collect();
    let on_map = |vertex: u32| Vec3::from(positions[vertex as usize]).xz();

    let mut count = 0;
    for &(from, to) in &sides {
        if !sides.contains(&(to, from)) {
            let middle = on_map(from).midpoint(on_map(to));
            let to_edge_m = middle.min(size_m - middle).min_element();
            assert!(to_edge_m < EPSILON, "a crack at {middle}");
            count += 1;
        }
    }
    count
}
