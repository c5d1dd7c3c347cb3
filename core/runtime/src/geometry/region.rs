use glam::{USizeVec2, Vec2};

/// A rectangle of a grid's samples, from `first` up to but not including `end`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Region {
    pub first: USizeVec2,
    pub end: USizeVec2,
}

impl Region {
    #[inline]
    pub fn whole(size: USizeVec2) -> Self {
        Self {
            first: USizeVec2::ZERO,
            end: size,
        }
    }

    #[inline]
    pub fn sample(x: usize, z: usize) -> Self {
        Self {
            first: USizeVec2::new(x, z),
            end: USizeVec2::new(x + 1, z + 1),
        }
    }

    /// The samples that enclose two corners, given as shares of a grid of that size. Never empty.
    #[inline]
    pub fn between(corners: [Vec2; 2], size: USizeVec2) -> Self {
        let [from, to] =
            corners.map(|corner| corner.clamp(Vec2::ZERO, Vec2::ONE) * (size - 1).as_vec2());
        Self {
            first: from.min(to).as_usizevec2(),
            end: from.max(to).ceil().as_usizevec2() + 1,
        }
    }

    /// Its first and last sample, as shares of a grid of that size.
    #[inline]
    pub fn corners(&self, size: USizeVec2) -> [Vec2; 2] {
        [self.first, self.end - 1].map(|corner| corner.as_vec2() / (size - 1).as_vec2())
    }

    #[inline]
    pub fn size(&self) -> USizeVec2 {
        self.end - self.first
    }

    #[must_use]
    #[inline]
    pub fn grown(&self, by: usize, size: USizeVec2) -> Self {
        Self {
            first: self.first.saturating_sub(USizeVec2::splat(by)),
            end: (self.end + by).min(size),
        }
    }

    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            first: self.first.min(other.first),
            end: self.end.max(other.end),
        }
    }

    /// Row by row.
    #[inline]
    pub fn samples(self) -> impl Iterator<Item = (usize, usize)> {
        (self.first.y..self.end.y)
            .flat_map(move |z| (self.first.x..self.end.x).map(move |x| (x, z)))
    }
}
