//! Rectangles of samples, which say what part of a grid to read or has changed.

use glam::{USizeVec2, Vec2};

/// A rectangle of a grid's samples, from `first` up to but not including `end`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Region {
    pub first: USizeVec2,
    pub end: USizeVec2,
}

impl Region {
    /// Returns the region that covers a whole grid of `size` samples.
    #[inline]
    pub fn whole(size: USizeVec2) -> Self {
        Self {
            first: USizeVec2::ZERO,
            end: size,
        }
    }

    /// Returns the region that holds only one sample.
    #[inline]
    pub fn sample(x: usize, z: usize) -> Self {
        Self {
            first: USizeVec2::new(x, z),
            end: USizeVec2::new(x + 1, z + 1),
        }
    }

    /// Returns the smallest region that encloses two opposite corners, given as fractions (0 to 1)
    /// of a grid of `size` samples. The region is never empty.
    #[inline]
    pub fn between(corners: [Vec2; 2], size: USizeVec2) -> Self {
        let steps = (size - 1).as_vec2();
        let [from, to] = corners.map(|corner| corner.clamp(Vec2::ZERO, Vec2::ONE) * steps);
        Self {
            first: from.min(to).as_usizevec2(),
            end: from.max(to).ceil().as_usizevec2() + 1,
        }
    }

    /// Returns the first and the last sample, as fractions (0 to 1) of a grid of `size` samples.
    #[inline]
    pub fn corners(&self, size: USizeVec2) -> [Vec2; 2] {
        let steps = (size - 1).as_vec2();
        [self.first, self.end - 1].map(|corner| corner.as_vec2() / steps)
    }

    /// Returns the number of samples along each axis.
    #[inline]
    pub fn size(&self) -> USizeVec2 {
        self.end - self.first
    }

    /// Returns the region with `margin` more samples on every side, clamped to a grid of `size`.
    #[must_use]
    #[inline]
    pub fn grown(&self, margin: usize, size: USizeVec2) -> Self {
        Self {
            first: self.first.saturating_sub(USizeVec2::splat(margin)),
            end: (self.end + margin).min(size),
        }
    }

    /// Returns the smallest region that contains both regions.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            first: self.first.min(other.first),
            end: self.end.max(other.end),
        }
    }

    /// Replaces any regions that overlap with the one round them, until none do.
    pub fn merged(regions: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let overlap = |a: Self, b: Self| a.first.cmplt(b.end).all() && b.first.cmplt(a.end).all();
        let mut merged: Vec<Self> = Vec::new();
        for mut region in regions {
            while let Some(index) = merged.iter().position(|&other| overlap(region, other)) {
                region = region.union(merged.swap_remove(index));
            }
            merged.push(region);
        }
        merged
    }

    /// Returns the `(x, z)` of each sample, row by row.
    #[inline]
    pub fn samples(self) -> impl Iterator<Item = (usize, usize)> {
        (self.first.y..self.end.y)
            .flat_map(move |z| (self.first.x..self.end.x).map(move |x| (x, z)))
    }
}
