//! Static meshes: the tree cut at one tolerance everywhere.

use super::bintree::{Bintree, Corners};
use crate::geometry::{HeightField, Mesh};
use glam::Vec3Swizzles;

/// How far the mesh may stray from the samples, in metres of height.
#[derive(Debug, Clone, Copy)]
pub struct Tolerance {
    pub open_m: f32,
    /// Applies wherever something is built, so that nothing sinks or floats.
    pub built_m: f32,
}

impl Bintree {
    /// The triangles of the coarsest cut that keeps the tolerance.
    fn cut(&self, tolerance: Tolerance) -> impl Iterator<Item = Corners> {
        let mut open = self.roots().to_vec();
        std::iter::from_fn(move || {
            while let Some(corners @ [apex, left, right]) = open.pop() {
                let is_too_coarse = |&(_, bound): &(_, super::bintree::Bound)| {
                    bound.error_m()
                        > if bound.holds_built_ground() {
                            tolerance.built_m
                        } else {
                            tolerance.open_m
                        }
                };
                match self.diamond_of(corners).filter(is_too_coarse) {
                    _ if !self.covers(corners) => {}
                    Some((centre, _)) => open.extend([[centre, apex, left], [centre, right, apex]]),
                    None => return Some(corners),
                }
            }
            None
        })
    }

    pub fn triangle_count(&self, tolerance: Tolerance) -> usize {
        self.cut(tolerance).count()
    }

    /// The least tolerance at which the mesh has no more than so many triangles, if there is one.
    pub fn tolerance_for(&self, triangles: usize) -> Option<f32> {
        let mut errors_m: Vec<f32> = self
            .bounds
            .cells()
            .iter()
            .map(|bound| bound.error_m())
            .filter(|error| error.is_finite())
            .collect();
        errors_m.sort_unstable_by(f32::total_cmp);
        // Each split adds at least one triangle.
        let candidates = &errors_m[errors_m.len().saturating_sub(triangles.saturating_add(1))..];
        let is_too_fine = |&error_m: &f32| {
            self.triangle_count(Tolerance {
                open_m: error_m,
                built_m: error_m,
            }) > triangles
        };
        candidates
            .get(candidates.partition_point(is_too_fine))
            .copied()
    }

    /// In world metres.
    pub fn mesh(&self, field: &HeightField, tolerance: Tolerance) -> Mesh {
        let (mut mesh, mut vertex_of) = (Mesh::default(), self.bounds.map(|_| u32::MAX));
        for corner in self.cut(tolerance).flatten() {
            let (x, z) = (corner.x as usize, corner.y as usize);
            if vertex_of[(x, z)] == u32::MAX {
                let point = field.sample_point(x, z);
                vertex_of[(x, z)] =
                    mesh.push_vertex(point, field.sample_normal(x, z), point.xz(), 0);
            }
            mesh.indices.push(vertex_of[(x, z)]);
        }
        mesh
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Grid, Key, noise};
    use glam::Vec2;
    use std::collections::HashSet;

    #[test]
    fn any_grid_is_covered_without_cracks_and_within_the_tolerance() {
        for seed in 0..60 {
            let key = Key::new(seed);
            let [width, depth] = if seed == 0 {
                [33, 33]
            } else {
                [1, 2].map(|axis| 2 + key.with(axis).below(45))
            };
            let heights_m = Grid::from_fn(width, depth, |x, z| {
                9.0 * noise::fractal(key, Vec2::new(x as f32, z as f32) / 30.0, 2)
            });
            let field = HeightField {
                size_m: heights_m.steps(),
                heights_m,
            };
            let is_built = |at: Vec2| at.distance(Vec2::splat(9.0)) < 4.0;
            let mesh = Bintree::new(&field, is_built).mesh(
                &field,
                Tolerance {
                    open_m: 1.0,
                    built_m: 0.02,
                },
            );

            let mut area = 0.0;
            for [a, b, c] in mesh.triangles() {
                let normal = (b - a).cross(c - a);
                assert!(normal.y > 0.0, "a triangle faces down");
                area += normal.y / 2.0;
                for point in (0..width * depth).map(|i| field.sample_point(i % width, i / width)) {
                    if [(a, b), (b, c), (c, a)]
                        .iter()
                        .all(|&(p, q)| (q - p).cross(point - p).y >= -1e-3)
                    {
                        let allowed = if is_built(point.xz()) { 0.021 } else { 1.001 };
                        assert!(
                            ((point - a).dot(normal) / normal.y).abs() <= allowed,
                            "seed {seed}"
                        );
                    }
                }
            }
            assert!(
                (area - field.size_m.element_product()).abs() < 0.01,
                "seed {seed}"
            );

            let edges: HashSet<_> = mesh
                .indices
                .chunks(3)
                .flat_map(|t| [(t[0], t[1]), (t[1], t[2]), (t[2], t[0])])
                .collect();
            for &(from, to) in edges
                .iter()
                .filter(|&&(from, to)| !edges.contains(&(to, from)))
            {
                let [from, to] =
                    [from, to].map(|vertex| glam::Vec3::from(mesh.positions[vertex as usize]).xz());
                let middle = (from + to) / 2.0;
                assert!(
                    middle.min(field.size_m - middle).min_element() < 1e-3,
                    "a crack with seed {seed}"
                );
            }
        }
    }

    #[test]
    fn a_plane_needs_two_triangles() {
        let field = HeightField {
            heights_m: Grid::from_fn(65, 65, |x, _| x as f32),
            size_m: Vec2::splat(640.0),
        };
        let mesh = Bintree::new(&field, |_| false).mesh(
            &field,
            Tolerance {
                open_m: 0.01,
                built_m: 0.01,
            },
        );
        assert_eq!(mesh.triangle_count(), 2);
    }
}
