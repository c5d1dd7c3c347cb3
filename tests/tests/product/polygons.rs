//! Plane geometry for tests of footprints, written apart from the planner's own.

use glam::Vec2;
use worldloom_runtime::geometry::{Buckets, OrientedRect, polyline};
use worldloom_runtime::world::layout::corners;

const BUCKET_M: f32 = 16.0;
const BUCKETED_SIDE_M: f32 = 2048.0;

#[derive(Clone, Debug)]
pub struct Shape {
    pub corners: Vec<Vec2>,
}

impl Shape {
    pub fn of(outline: &[[f32; 2]]) -> Self {
        Self {
            corners: corners(outline),
        }
    }

    pub fn sides(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(next).map(|(&from, &to)| [from, to])
    }

    pub fn area_m2(&self) -> f32 {
        let first = self.corners[0];
        let twice: f32 = self
            .sides()
            .map(|[from, to]| (from - first).perp_dot(to - first))
            .sum();
        twice.abs() / 2.0
    }

    /// Returns the area of the smallest rectangle round it.
    pub fn boxed_m2(&self) -> f32 {
        let boxes = self.sides().filter_map(|[from, to]| {
            OrientedRect::around(self.corners.iter().copied(), (to - from).try_normalize()?)
        });
        boxes
            .map(|rect| rect.size.element_product())
            .fold(f32::MAX, f32::min)
    }

    pub fn bounds(&self) -> OrientedRect {
        OrientedRect::around(self.corners.iter().copied(), Vec2::X).unwrap()
    }

    pub fn contains(&self, at_m: Vec2) -> bool {
        polyline::encloses(&self.corners, at_m)
    }

    pub fn distance_to_edge_m(&self, at_m: Vec2) -> f32 {
        self.sides()
            .map(|side| polyline::distance_to(&side, at_m))
            .fold(f32::MAX, f32::min)
    }

    /// Returns whether any of it lies more than `depth_m` inside another shape, or the reverse.
    pub fn overlaps(&self, other: &Self, depth_m: f32) -> bool {
        let enters = |a: &Self, b: &Self| {
            a.edge_points(0.5)
                .any(|at_m| b.contains(at_m) && b.distance_to_edge_m(at_m) > depth_m)
        };
        let is_the_same =
            || other.contains(self.inner_point()) && self.contains(other.inner_point());
        self.bounds().overlaps(&other.bounds())
            && (enters(self, other) || enters(other, self) || is_the_same())
    }

    /// Returns points along its edge, at most `step_m` apart.
    pub fn edge_points(&self, step_m: f32) -> impl Iterator<Item = Vec2> {
        self.sides()
            .flat_map(move |side| polyline::subdivided(&side, step_m).into_iter().skip(1))
    }

    /// Returns a point half a metre inside its first side.
    fn inner_point(&self) -> Vec2 {
        let [from, to] = [self.corners[0], self.corners[1]];
        let step = (to - from).normalize_or_zero().perp() / 2.0;
        let one_side = from.midpoint(to) + step;
        if self.contains(one_side) {
            one_side
        } else {
            from.midpoint(to) - step
        }
    }
}

impl From<OrientedRect> for Shape {
    fn from(rect: OrientedRect) -> Self {
        Self {
            corners: rect.corners().into(),
        }
    }
}

/// Shapes that can be found by position, each with a tag.
pub struct ShapeIndex<Tag> {
    shapes: Vec<(Shape, Tag)>,
    buckets: Buckets<usize>,
}

impl<Tag> ShapeIndex<Tag> {
    pub fn of(shapes: impl IntoIterator<Item = (Shape, Tag)>) -> Self {
        let shapes = Vec::from_iter(shapes);
        let mut buckets = Buckets::new(BUCKET_M, BUCKETED_SIDE_M);
        for (index, (shape, _)) in shapes.iter().enumerate() {
            let bounds = shape.bounds();
            buckets.insert(bounds.centre, bounds.half_extent(), index);
        }
        Self { shapes, buckets }
    }

    /// Returns the shapes whose bounds may meet a rectangle, each once.
    pub fn near(&self, rect: OrientedRect) -> impl Iterator<Item = &(Shape, Tag)> {
        let mut indices =
            Vec::from_iter(self.buckets.near(rect.centre, rect.half_extent()).copied());
        indices.sort_unstable();
        indices.dedup();
        indices.into_iter().map(|index| &self.shapes[index])
    }

    /// Returns the tags of the shapes that come within `reach_m` of a position.
    pub fn at(&self, at_m: Vec2, reach_m: f32) -> impl Iterator<Item = &Tag> {
        let near = self.near(OrientedRect::square(at_m, 2.0 * reach_m + 0.1));
        near.filter(move |(shape, _)| {
            shape.contains(at_m) || shape.distance_to_edge_m(at_m) < reach_m
        })
        .map(|(_, tag)| tag)
    }
}
