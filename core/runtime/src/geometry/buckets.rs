use glam::Vec2;

/// Finds what lies near a place. Cells wrap round, so it needs no bounds, and far things may be offered too.
#[derive(Debug, Clone)]
pub struct Buckets<T> {
    cell_m: f32,
    side: i32,
    buckets: Vec<Vec<T>>,
}

impl<T: Copy> Buckets<T> {
    /// Places that are `span_m` apart share a bucket.
    pub fn new(cell_m: f32, span_m: f32) -> Self {
        let side = (span_m / cell_m).clamp(1.0, 256.0) as i32;
        Self {
            cell_m,
            side,
            buckets: vec![Vec::new(); (side * side) as usize],
        }
    }

    #[inline]
    fn touched(&self, centre: Vec2, reach: Vec2) -> impl Iterator<Item = usize> + use<T> {
        let [first, last] = [centre - reach, centre + reach]
            .map(|corner| (corner / self.cell_m).floor().as_ivec2());
        let (side, last) = (
            self.side,
            last.min(first.saturating_add(glam::IVec2::splat(self.side - 1))),
        );
        (first.y..=last.y).flat_map(move |z| {
            (first.x..=last.x)
                .map(move |x| (z.rem_euclid(side) * side + x.rem_euclid(side)) as usize)
        })
    }

    /// `reach` is half its extent along each axis.
    pub fn insert(&mut self, centre: Vec2, reach: Vec2, item: T) {
        self.touched(centre, reach)
            .for_each(|bucket| self.buckets[bucket].push(item));
    }

    /// All that may come within that reach, some of it more than once.
    #[inline]
    pub fn near(&self, centre: Vec2, reach: Vec2) -> impl Iterator<Item = &T> {
        self.touched(centre, reach)
            .flat_map(|bucket| &self.buckets[bucket])
    }
}

impl Buckets<super::OrientedRect> {
    #[inline]
    pub fn add(&mut self, rect: super::OrientedRect) {
        self.insert(rect.centre, rect.half_extent(), rect);
    }

    #[inline]
    pub fn overlaps(&self, rect: &super::OrientedRect) -> bool {
        self.near(rect.centre, rect.half_extent())
            .any(|other| other.overlaps(rect))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Key, OrientedRect};

    #[test]
    fn it_finds_the_overlaps_that_a_full_search_does() {
        let rect = |number| {
            let key = Key::new(number);
            OrientedRect {
                centre: key.unit_pair() * 900.0 - 450.0,
                facing: Vec2::from_angle(key.with(1).between(0.0, 7.0)),
                size: key.with(2).unit_pair() * 90.0,
            }
        };
        let (mut buckets, rects) = (Buckets::new(16.0, 100.0), Vec::from_iter((0..60).map(rect)));
        rects.iter().for_each(|&rect| buckets.add(rect));
        for probe in (100..600).map(rect) {
            assert_eq!(
                buckets.overlaps(&probe),
                rects.iter().any(|rect| rect.overlaps(&probe))
            );
        }
    }
}
