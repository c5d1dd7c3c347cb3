use glam::Vec2;

/// A rectangle on the map, turned any way.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct OrientedRect {
    pub centre: Vec2,
    /// A unit vector out of the front side.
    pub facing: Vec2,
    /// The length of the front side, and the distance from front to back.
    pub size: Vec2,
}

impl OrientedRect {
    /// The strip that a segment of some width covers.
    #[inline]
    pub fn along(from: Vec2, to: Vec2, width: f32) -> Self {
        let (facing, length) = (to - from).normalize_and_length();
        Self {
            centre: (from + to) / 2.0,
            facing,
            size: Vec2::new(width, length),
        }
    }

    #[inline]
    pub fn square(centre: Vec2, side: f32) -> Self {
        Self {
            centre,
            facing: Vec2::X,
            size: Vec2::splat(side),
        }
    }

    /// The inverse of [`Self::corners`].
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

    /// The middle of the front side.
    #[inline]
    pub fn front(&self) -> Vec2 {
        self.centre + self.facing * self.size.y / 2.0
    }

    /// Its corners, and the first again.
    #[inline]
    pub fn ring(&self) -> [Vec2; 5] {
        let [a, b, c, d] = self.corners();
        [a, b, c, d, a]
    }

    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        let offset = point - self.centre;
        Vec2::new(offset.dot(self.right()), offset.dot(self.facing))
            .abs()
            .cmple(self.size / 2.0)
            .all()
    }

    #[inline]
    pub fn half_extent(&self) -> Vec2 {
        (self.right().abs() * self.size.x + self.facing.abs() * self.size.y) / 2.0
    }

    /// Towards the right, for someone who stands outside and looks at the front.
    #[inline]
    pub fn right(&self) -> Vec2 {
        -self.facing.perp()
    }

    /// A point given in metres to the right of the centre, and towards the front.
    #[inline]
    pub fn point(&self, local: Vec2) -> Vec2 {
        self.centre + self.right() * local.x + self.facing * local.y
    }

    /// Front left, front right, back right, back left.
    #[inline]
    pub fn corners(&self) -> [Vec2; 4] {
        [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)]
            .map(|corner| self.point(Vec2::from(corner) * self.size))
    }

    #[must_use]
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self {
            size: self.size + 2.0 * margin,
            ..self
        }
    }

    /// Half the rectangle's extent along a unit axis.
    #[inline]
    pub fn reach(&self, axis: Vec2) -> f32 {
        (self.right().dot(axis).abs() * self.size.x + self.facing.dot(axis).abs() * self.size.y)
            / 2.0
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        [self.facing, self.right(), other.facing, other.right()]
            .into_iter()
            .all(|axis| {
                (other.centre - self.centre).dot(axis).abs() < self.reach(axis) + other.reach(axis)
            })
    }
}
