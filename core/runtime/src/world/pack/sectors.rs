//! Cuts a world into sectors, each of which can be unpacked alone.

use crate::geometry::{Corners, Region};
use glam::{USizeVec2, Vec2};

/// A world that is no wider than this is one sector, which packs smallest.
const MAX_UNCUT_M: f32 = 5000.0;
/// The side of a sector, unless there would be more than the most along the world's side.
const SECTOR_M: f32 = 1024.0;
const MAX_ACROSS: f32 = 32.0;

/// Sectors are numbered row by row.
#[derive(Clone, Copy)]
pub struct Sectors {
    size_m: Vec2,
    counts: USizeVec2,
}

impl Sectors {
    pub fn of(size_m: Vec2) -> Self {
        let counts = if size_m.max_element() <= MAX_UNCUT_M {
            Vec2::ONE
        } else {
            (size_m / SECTOR_M)
                .round()
                .clamp(Vec2::ONE, Vec2::splat(MAX_ACROSS))
        };
        Self {
            size_m,
            counts: counts.as_usizevec2(),
        }
    }

    pub fn count(self) -> usize {
        self.counts.element_product()
    }

    pub fn side_m(self) -> Vec2 {
        self.size_m / self.counts.as_vec2()
    }

    /// A position outside the world is in the nearest sector.
    pub fn at(self, at_m: Vec2) -> usize {
        let place = (at_m / self.side_m()).as_usizevec2().min(self.counts - 1);
        place.y * self.counts.x + place.x
    }

    /// Returns whether each sector has a piece of a grid that is large enough to be a grid itself.
    pub fn can_cut(self, size: USizeVec2) -> bool {
        size.cmpge(2 * self.counts).all()
    }

    /// Returns a sector's samples of a grid over the world.
    pub fn samples(self, sector: usize, size: USizeVec2) -> Region {
        let place = USizeVec2::new(sector % self.counts.x, sector / self.counts.x);
        Region {
            first: size * place / self.counts,
            end: size * (place + 1) / self.counts,
        }
    }

    /// Returns whether a sector has any of the samples that a grid's values in an area come from.
    pub fn serves(self, sector: usize, size: USizeVec2, area_m: Corners) -> bool {
        let own = self.samples(sector, size);
        let read = Region::between(area_m.map(|at_m| at_m / self.size_m), size).grown(2, size);
        own.first.cmplt(read.end).all() && read.first.cmplt(own.end).all()
    }
}
