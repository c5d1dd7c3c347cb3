//! A spatial hash, for finding what lies near a position on the map.

use super::OrientedRect;
use glam::{IVec2, Vec2};

const MAX_BUCKETS_PER_SIDE: f32 = 256.0;

/// A square grid of buckets that repeats across the map. It therefore needs no bounds, but a query
/// may also return items that are far away.
#[derive(Debug, Clone)]
pub struct Buckets<T> {
    cell_m: f32,
    /// The number of buckets along each axis.
    side: i32,
    buckets: Vec<Vec<T>>,
}

impl<T: Copy> Buckets<T> {
    /// Creates empty buckets that are `cell_m` wide and repeat about every `span_m`.
    pub fn new(cell_m: f32, span_m: f32) -> Self {
        let side = (span_m / cell_m).clamp(1.0, MAX_BUCKETS_PER_SIDE) as i32;
        Self {
            cell_m,
            side,
            buckets: vec![Vec::new(); (side * side) as usize],
        }
    }

    /// Adds an item to every bucket that its bounding box touches.
    pub fn insert(&mut self, centre: Vec2, half_extent: Vec2, item: T) {
        for index in self.indices_under(centre, half_extent) {
            self.buckets[index].push(item);
        }
    }

    /// Returns every item that may touch a box. An item may be returned more than once.
    #[inline]
    pub fn near(&self, centre: Vec2, half_extent: Vec2) -> impl Iterator<Item = &T> {
        self.indices_under(centre, half_extent)
            .flat_map(|index| &self.buckets[index])
    }

    /// Returns the index of each bucket that a box touches, once.
    #[inline]
    fn indices_under(
        &self,
        centre: Vec2,
        half_extent: Vec2,
    ) -> impl Iterator<Item = usize> + use<T> {
        let side = self.side;
        let cell_of = |corner: Vec2| (corner / self.cell_m).floor().as_ivec2();
        let first = cell_of(centre - half_extent);
        let last_before_repeat = first.saturating_add(IVec2::splat(side - 1));
        let last = cell_of(centre + half_extent).min(last_before_repeat);

        let index_of = move |x: i32, z: i32| z.rem_euclid(side) * side + x.rem_euclid(side);
        (first.y..=last.y)
            .flat_map(move |z| (first.x..=last.x).map(move |x| index_of(x, z) as usize))
    }
}

impl Buckets<OrientedRect> {
    #[inline]
    pub fn add(&mut self, rect: OrientedRect) {
        self.insert(rect.centre, rect.half_extent(), rect);
    }

    /// Returns whether a rectangle overlaps any that was added.
    #[inline]
    pub fn overlaps(&self, rect: &OrientedRect) -> bool {
        self.near(rect.centre, rect.half_extent())
            .any(|other| other.overlaps(rect))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Key;

    fn random_rect(seed: u64) -> OrientedRect {
        let key = Key::new(seed);
        OrientedRect {
            centre: key.unit_pair() * 900.0 - 450.0,
            facing: Vec2::from_angle(key.with(1).between(0.0, 7.0)),
            size: key.with(2).unit_pair() * 90.0,
        }
    }

    #[test]
    fn buckets_find_the_same_overlaps_as_a_full_search() {
        let rects: Vec<_> = (0..60).map(random_rect).collect();
        let mut buckets = Buckets::new(16.0, 100.0);
        for &rect in &rects {
            buckets.add(rect);
        }

        for probe in (100..600).map(random_rect) {
            let expected = rects.iter().any(|rect| rect.overlaps(&probe));
            assert_eq!(buckets.overlaps(&probe), expected);
        }
    }
}
