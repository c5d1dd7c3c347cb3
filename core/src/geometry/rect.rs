use glam::Vec2;

/// A rectangle on the map, turned any way.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct OrientedRect {
    pub centre: Vec2,
    /// A unit vector out of the front side.
    pub facing: Vec2,
    /// The length of the front side, and the distance from front to back.
    pub size: Vec2,
}

impl OrientedRect {
    /// The strip that a segment of some width covers.
    pub fn along(from: Vec2, to: Vec2, width: f32) -> Self {
        let (facing, length) = (to - from).normalize_and_length();
        Self { centre: (from + to) / 2.0, facing, size: Vec2::new(width, length) }
    }

    /// Towards the right, for someone who stands outside and looks at the front.
    pub fn right(&self) -> Vec2 {
        -self.facing.perp()
    }

    /// A point given in metres to the right of the centre, and towards the front.
    pub fn point(&self, local: Vec2) -> Vec2 {
        self.centre + self.right() * local.x + self.facing * local.y
    }

    /// Front left, front right, back right, back left.
    pub fn corners(&self) -> [Vec2; 4] {
        [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)].map(|corner| self.point(Vec2::from(corner) * self.size))
    }

    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { size: self.size + 2.0 * margin, ..self }
    }

    /// Half the rectangle's extent along a unit axis.
    pub fn reach(&self, axis: Vec2) -> f32 {
        (self.right().dot(axis).abs() * self.size.x + self.facing.dot(axis).abs() * self.size.y) / 2.0
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        [self.facing, self.right(), other.facing, other.right()]
            .into_iter()
            .all(|axis| (other.centre - self.centre).dot(axis).abs() < self.reach(axis) + other.reach(axis))
    }
}
