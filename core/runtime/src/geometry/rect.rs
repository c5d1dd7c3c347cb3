//! Rotated rectangles on the map: the footprints of buildings, lots and street segments.

use super::polygon::Polygon;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A rectangle on the map at any angle, one of whose sides is its front.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct OrientedRect {
    pub centre: Vec2,
    /// A unit vector out of the front side.
    pub facing: Vec2,
    /// The length of the front side, and the distance from front to back.
    pub size: Vec2,
}

impl OrientedRect {
    /// Returns the strip that a segment of some width covers.
    #[inline]
    pub fn along(from: Vec2, to: Vec2, width: f32) -> Self {
        let (facing, length) = (to - from).normalize_and_length();
        Self {
            centre: (from + to) / 2.0,
            facing,
            size: Vec2::new(width, length),
        }
    }

    /// Creates an axis-aligned square.
    #[inline]
    pub fn square(centre: Vec2, side: f32) -> Self {
        Self {
            centre,
            facing: Vec2::X,
            size: Vec2::splat(side),
        }
    }

    /// Rebuilds a rectangle from its [`Self::corners`]. Returns `None` if given fewer than three.
    #[inline]
    pub fn from_corners(corners: &[[f32; 2]]) -> Option<Self> {
        let [left, right, back] = corners.first_chunk::<3>()?.map(Vec2::from);
        let (facing, depth) = (right - back).normalize_and_length();
        Some(Self {
            centre: left.midpoint(back),
            facing,
            size: Vec2::new(left.distance(right), depth),
        })
    }

    /// Returns the smallest rectangle round some points that has this facing.
    pub fn around(points: impl IntoIterator<Item = Vec2>, facing: Vec2) -> Option<Self> {
        let mut points = points.into_iter();
        let first = Self {
            centre: points.next()?,
            facing,
            size: Vec2::ZERO,
        };
        let (mut min, mut max) = (Vec2::ZERO, Vec2::ZERO);
        for point in points {
            let offset = point - first.centre;
            let local = Vec2::new(offset.dot(first.right()), offset.dot(facing));
            min = min.min(local);
            max = max.max(local);
        }
        Some(Self {
            centre: first.point(min.midpoint(max)),
            facing,
            size: max - min,
        })
    }

    /// Returns the rectangle whose [`Self::corners`] these are, or `None` for any other outline.
    pub fn exactly(corners: &[[f32; 2]]) -> Option<Self> {
        const TOLERANCE_M: f32 = 0.02;
        let rect = Self::from_corners(corners)?;
        let mut pairs = rect.corners().into_iter().zip(corners);
        let is_same = pairs.all(|(corner, &own)| corner.distance(own.into()) < TOLERANCE_M);
        (is_same && corners.len() == 4).then_some(rect)
    }

    /// Returns rectangles that together cover an outline closely: slices across its longest side.
    pub fn covering(corners: &[[f32; 2]]) -> Vec<Self> {
        const SLICE_M: f32 = 10.0;
        const MAX_SLICES: f32 = 64.0;
        if let Some(rect) = Self::exactly(corners) {
            return vec![rect];
        }
        let polygon = Polygon::through(corners.iter().map(|&corner| corner.into()), ());
        let longest = polygon
            .edges()
            .max_by(|a, b| a.length().total_cmp(&b.length()));
        let Some(whole) = longest.and_then(|edge| Self::around(polygon.points(), edge.direction()))
        else {
            return Vec::new();
        };

        let count = (whole.size.y / SLICE_M).ceil().clamp(1.0, MAX_SLICES);
        let cut_at =
            |slice: usize| whole.front().dot(whole.facing) - whole.size.y * slice as f32 / count;
        let mut slices = Vec::new();
        for slice in 0..count as usize {
            let part = polygon.clipped(whole.facing, cut_at(slice), ()).clipped(
                -whole.facing,
                -cut_at(slice + 1),
                (),
            );
            slices.extend(Self::around(part.points(), whole.facing));
        }
        slices
    }

    /// Returns the middle of the front side.
    #[inline]
    pub fn front(&self) -> Vec2 {
        self.centre + self.facing * self.size.y / 2.0
    }

    /// Returns the outline as a closed polyline: the four corners, and then the first again.
    #[inline]
    pub fn ring(&self) -> [Vec2; 5] {
        let [a, b, c, d] = self.corners();
        [a, b, c, d, a]
    }

    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        let offset = point - self.centre;
        let local = Vec2::new(offset.dot(self.right()), offset.dot(self.facing));
        local.abs().cmple(self.size / 2.0).all()
    }

    /// Returns half the size of the rectangle's axis-aligned bounding box.
    #[inline]
    pub fn half_extent(&self) -> Vec2 {
        (self.right().abs() * self.size.x + self.facing.abs() * self.size.y) / 2.0
    }

    /// Returns the north-west and south-east corners of that box.
    #[inline]
    pub fn bounds(&self) -> [Vec2; 2] {
        let half_extent = self.half_extent();
        [self.centre - half_extent, self.centre + half_extent]
    }

    /// Returns a unit vector to the right, for someone who stands outside and looks at the front.
    #[inline]
    pub fn right(&self) -> Vec2 {
        -self.facing.perp()
    }

    /// Returns the point on the map that lies `local.x` to the right of the centre, and `local.y`
    /// towards the front.
    #[inline]
    pub fn point(&self, local: Vec2) -> Vec2 {
        self.centre + self.right() * local.x + self.facing * local.y
    }

    /// Returns the corners in order: front left, front right, back right, back left.
    #[inline]
    pub fn corners(&self) -> [Vec2; 4] {
        let unit_corners = [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)];
        unit_corners.map(|corner| self.point(Vec2::from(corner) * self.size))
    }

    /// Returns the rectangle with every side moved outwards by `margin`.
    #[must_use]
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self {
            size: self.size + 2.0 * margin,
            ..self
        }
    }

    /// Returns half the rectangle's extent along a unit axis.
    #[inline]
    pub fn reach(&self, axis: Vec2) -> f32 {
        let from_width = self.right().dot(axis).abs() * self.size.x;
        let from_depth = self.facing.dot(axis).abs() * self.size.y;
        (from_width + from_depth) / 2.0
    }

    /// Tests for overlap by the separating axis theorem. Rectangles that only touch do not overlap.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let offset = other.centre - self.centre;
        let axes = [self.facing, self.right(), other.facing, other.right()];
        axes.into_iter()
            .all(|axis| offset.dot(axis).abs() < self.reach(axis) + other.reach(axis))
    }
}
