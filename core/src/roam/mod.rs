//! The ground as a triangle bintree (Hoult, "Real-time Optimally Adapting Meshes: An Overview", 2004).
//!
//! Two triangles that share a hypotenuse form a diamond, named by the sample at its centre, and split together. A
//! diamond's error bounds those of all below it, so cutting the tree at any tolerance leaves no crack. The tree covers
//! the next power of two; triangles that straddle the grid's edge split until they lie on one side of it.

use crate::geometry::{Grid, HeightField, Mesh};
use glam::{IVec2, Vec2, Vec3Swizzles};

/// How far the mesh may stray from the samples, in metres of height.
#[derive(Debug, Clone, Copy)]
pub struct Tolerance {
    pub open_m: f32,
    /// Applies wherever something is built, so that nothing sinks or floats.
    pub built_m: f32,
}

#[derive(Clone, Copy, Default)]
struct Diamond {
    error_m: f32,
    holds_built_ground: bool,
}

pub struct Bintree<'a> {
    field: &'a HeightField,
    /// The power of two that covers the grid, in cells.
    span: i32,
    diamonds: Grid<Diamond>,
}

impl<'a> Bintree<'a> {
    pub fn new(field: &'a HeightField, is_built: impl Fn(Vec2) -> bool) -> Self {
        let (width, depth) = (field.heights_m.width(), field.heights_m.depth());
        let diamonds = Grid::from_fn(width, depth, |x, z| Diamond {
            error_m: 0.0,
            holds_built_ground: is_built(field.sample_point(x, z).xz()),
        });
        let mut tree = Self { field, span: (width.max(depth) - 1).next_power_of_two() as i32, diamonds };
        let mut half = 1;
        while half < tree.span {
            tree.bound_level(half);
            half *= 2;
        }
        tree
    }

    fn contains(&self, at: IVec2) -> bool {
        at.x >= 0 && at.y >= 0 && (at.x as usize) < self.diamonds.width() && (at.y as usize) < self.diamonds.depth()
    }

    /// Bounds the diamonds whose hypotenuse reaches `half` cells each way: first the straight ones, then the diagonal.
    fn bound_level(&mut self, half: i32) {
        let (width, depth, step) = (self.diamonds.width() as i32, self.diamonds.depth() as i32, 2 * half as usize);
        let quarter = half / 2;
        let diagonal_children = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|way| IVec2::from(way) * quarter);
        for z in (0..depth).step_by(half as usize) {
            let (first, reach) = if z / half % 2 == 0 { (half, IVec2::X * half) } else { (0, IVec2::Y * half) };
            for x in (first..width).step_by(step) {
                self.bound(IVec2::new(x, z), reach, if quarter > 0 { &diagonal_children } else { &[] });
            }
        }
        let straight_children = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| way * half);
        for z in (half..depth).step_by(step) {
            for x in (half..width).step_by(step) {
                let falls = (x / (2 * half) + z / (2 * half)) % 2 == 0;
                self.bound(IVec2::new(x, z), IVec2::new(half, if falls { half } else { -half }), &straight_children);
            }
        }
    }

    fn bound(&mut self, centre: IVec2, reach: IVec2, children: &[IVec2]) {
        let cell = |at: IVec2| (at.x as usize, at.y as usize);
        let mut diamond = self.diamonds[cell(centre)];
        for child in children.iter().map(|&way| centre + way).filter(|&child| self.contains(child)) {
            diamond.error_m = diamond.error_m.max(self.diamonds[cell(child)].error_m);
            diamond.holds_built_ground |= self.diamonds[cell(child)].holds_built_ground;
        }
        // A diamond must split if the grid's edge cuts through either of its triangles.
        let last = self.diamonds.steps().as_ivec2();
        let far = centre + reach.abs().max_element();
        let half_on_edge = |centre: i32, last: i32, reach: i32| centre == last && reach == 0;
        let cut = (far.x > last.x && !half_on_edge(centre.x, last.x, reach.x))
            || (far.y > last.y && !half_on_edge(centre.y, last.y, reach.y));
        diamond.error_m = if cut { f32::INFINITY } else { diamond.error_m.max(self.own_error_m(centre, reach)) };
        self.diamonds[cell(centre)] = diamond;
    }

    /// The farthest that any sample lies from a diamond's two triangles. Summing the errors of midpoints, as ROAM
    /// does, is also a bound, but needs up to three times the triangles.
    fn own_error_m(&self, centre: IVec2, reach: IVec2) -> f32 {
        let heights_m = &self.field.heights_m;
        let height = |at: IVec2| heights_m.clamped(at.x as isize, at.y as isize);
        let (middle_m, across) = ((height(centre - reach) + height(centre + reach)) / 2.0, reach.perp());
        let per_step = 1.0 / reach.length_squared() as f32;
        let tilt = (height(centre + reach) - middle_m) * per_step;
        let [left, right] = [across, -across].map(|way| (height(centre + way) - middle_m) * per_step);
        let (half, last) = (reach.abs().max_element(), heights_m.steps().as_ivec2());
        let mut error_m = 0.0_f32;
        for z in (centre.y - half).max(0)..=(centre.y + half).min(last.y) {
            let span = if reach.x != 0 && reach.y != 0 { half } else { half - (z - centre.y).abs() };
            for x in (centre.x - span).max(0)..=(centre.x + span).min(last.x) {
                let offset = IVec2::new(x, z) - centre;
                let aside = offset.dot(across) as f32;
                let plane_m =
                    middle_m + offset.dot(reach) as f32 * tilt + aside * if aside > 0.0 { left } else { -right };
                error_m = error_m.max((heights_m[(x as usize, z as usize)] - plane_m).abs());
            }
        }
        error_m
    }

    /// The least tolerance at which the mesh has no more than so many triangles, if there is one.
    #[cfg(feature = "authoring")]
    pub fn tolerance_for(&self, triangles: usize) -> Option<f32> {
        let mut errors_m: Vec<f32> =
            self.diamonds.cells().iter().map(|diamond| diamond.error_m).filter(|error| error.is_finite()).collect();
        errors_m.sort_unstable_by(f32::total_cmp);
        // Each split adds at least one triangle.
        let candidates = &errors_m[errors_m.len().saturating_sub(triangles.saturating_add(1))..];
        let is_too_fine =
            |&error_m: &f32| self.mesh(Tolerance { open_m: error_m, built_m: error_m }).triangle_count() > triangles;
        candidates.get(candidates.partition_point(is_too_fine)).copied()
    }

    /// The coarsest cut of the tree that keeps the tolerance, in world metres.
    pub fn mesh(&self, tolerance: Tolerance) -> Mesh {
        let mut mesh = Mesh::default();
        let mut vertex_of = self.diamonds.map(|_| u32::MAX);
        let last = self.diamonds.steps().as_ivec2();
        let (north_east, south_west) = (IVec2::X * self.span, IVec2::Y * self.span);
        let south_east = north_east + south_west;
        let mut open = vec![[north_east, IVec2::ZERO, south_east], [south_west, south_east, IVec2::ZERO]];
        while let Some([apex, left, right]) = open.pop() {
            if apex.min(left).min(right).cmpge(last).any() {
                continue;
            }
            let centre = (left + right) / 2;
            let has_centre = centre * 2 == left + right;
            if has_centre && self.must_split(centre, tolerance) {
                open.extend([[centre, apex, left], [centre, right, apex]]);
                continue;
            }
            for corner in [apex, left, right] {
                let (x, z) = (corner.x as usize, corner.y as usize);
                if vertex_of[(x, z)] == u32::MAX {
                    let point = self.field.sample_point(x, z);
                    vertex_of[(x, z)] = mesh.push_vertex(point, self.field.sample_normal(x, z), point.xz(), 0);
                }
                mesh.indices.push(vertex_of[(x, z)]);
            }
        }
        mesh
    }

    fn must_split(&self, centre: IVec2, tolerance: Tolerance) -> bool {
        if !self.contains(centre) {
            return true;
        }
        let diamond = self.diamonds[(centre.x as usize, centre.y as usize)];
        diamond.error_m > if diamond.holds_built_ground { tolerance.built_m } else { tolerance.open_m }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Key, noise};
    use std::collections::HashSet;

    #[test]
    fn any_grid_is_covered_without_cracks_and_within_the_tolerance() {
        for seed in 0..60 {
            let key = Key::new(seed);
            let [width, depth] = if seed == 0 { [33, 33] } else { [1, 2].map(|axis| 2 + key.with(axis).below(45)) };
            let heights_m =
                Grid::from_fn(width, depth, |x, z| 9.0 * noise::fractal(key, Vec2::new(x as f32, z as f32) / 30.0, 2));
            let field = HeightField { size_m: heights_m.steps(), heights_m };
            let is_built = |at: Vec2| at.distance(Vec2::splat(9.0)) < 4.0;
            let mesh = Bintree::new(&field, is_built).mesh(Tolerance { open_m: 1.0, built_m: 0.02 });

            let mut area = 0.0;
            for [a, b, c] in mesh.triangles() {
                let normal = (b - a).cross(c - a);
                assert!(normal.y > 0.0, "a triangle faces down");
                area += normal.y / 2.0;
                for point in (0..width * depth).map(|i| field.sample_point(i % width, i / width)) {
                    if [(a, b), (b, c), (c, a)].iter().all(|&(p, q)| (q - p).cross(point - p).y >= -1e-3) {
                        let allowed = if is_built(point.xz()) { 0.021 } else { 1.001 };
                        assert!(((point - a).dot(normal) / normal.y).abs() <= allowed, "seed {seed}");
                    }
                }
            }
            assert!((area - field.size_m.element_product()).abs() < 0.01, "seed {seed}");

            let edges: HashSet<_> =
                mesh.indices.chunks(3).flat_map(|t| [(t[0], t[1]), (t[1], t[2]), (t[2], t[0])]).collect();
            for &(from, to) in edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from))) {
                let [from, to] = [from, to].map(|vertex| glam::Vec3::from(mesh.positions[vertex as usize]).xz());
                let middle = (from + to) / 2.0;
                assert!(middle.min(field.size_m - middle).min_element() < 1e-3, "a crack with seed {seed}");
            }
        }
    }

    #[test]
    fn a_plane_needs_two_triangles() {
        let field = HeightField { heights_m: Grid::from_fn(65, 65, |x, _| x as f32), size_m: Vec2::splat(640.0) };
        let mesh = Bintree::new(&field, |_| false).mesh(Tolerance { open_m: 0.01, built_m: 0.01 });
        assert_eq!(mesh.triangle_count(), 2);
    }
}
