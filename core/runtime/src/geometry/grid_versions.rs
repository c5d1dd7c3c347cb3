//! Makes copying and comparing the versions of a large grid cost only as much as they differ.
//!
//! A tracked grid has a stamp for each tile, and two tiles with the same stamp hold the same
//! samples. A version that is dropped leaves its memory to its family, and the next copy brings that
//! up to date. The samples stay in one array, so reading them costs nothing extra.

use super::{Grid, Region};
use glam::USizeVec2;
use std::fmt;
use std::mem;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// The side of a tile, in samples.
const TILE: usize = 32;
/// The stamp of a tile that was written since its grid was last tracked. It matches none.
const WRITTEN: u64 = 0;
/// The most dropped versions that a family keeps.
const MAX_SPARES: usize = 3;

static NEXT_STAMP: AtomicU64 = AtomicU64::new(WRITTEN + 1);

pub(super) struct Tracking<T> {
    stamps: Vec<u64>,
    tiles_across: usize,
    spares: Arc<Mutex<Vec<Spare<T>>>>,
}

struct Spare<T> {
    cells: Vec<T>,
    stamps: Vec<u64>,
}

impl<T> Tracking<T> {
    #[inline]
    pub fn mark_sample(&mut self, x: usize, z: usize) {
        self.stamps[z / TILE * self.tiles_across + x / TILE] = WRITTEN;
    }

    pub fn mark_region(&mut self, region: Region) {
        let tiles = Region {
            first: region.first / TILE,
            end: (region.end + TILE - 1) / TILE,
        };
        for (x, z) in tiles.samples() {
            self.stamps[z * self.tiles_across + x] = WRITTEN;
        }
    }

    /// Takes the spare that has the most tiles in common with this version.
    fn take_spare(&self) -> Option<Spare<T>> {
        let mut spares = self.spares.lock().unwrap_or_else(PoisonError::into_inner);
        let shared_tiles = |&index: &usize| {
            let pairs = spares[index].stamps.iter().zip(&self.stamps);
            pairs.filter(|(spare, own)| spare == own).count()
        };
        let best = (0..spares.len()).max_by_key(shared_tiles)?;
        Some(spares.remove(best))
    }

    /// Returns the runs of tiles whose stamps do not match another version's.
    fn unmatched(&self, other_stamps: &[u64], size: USizeVec2) -> Vec<Region> {
        let mut runs: Vec<Region> = Vec::new();
        for (tile, (&own, &other)) in self.stamps.iter().zip(other_stamps).enumerate() {
            if own == other && own != WRITTEN {
                continue;
            }
            let first = USizeVec2::new(tile % self.tiles_across, tile / self.tiles_across) * TILE;
            let end = (first + TILE).min(size);
            match runs.last_mut() {
                Some(run) if run.first.y == first.y && run.end.x == first.x => run.end = end,
                _ => runs.push(Region { first, end }),
            }
        }
        runs
    }
}

impl<T> Grid<T> {
    /// Makes later copies of this version quick to make, and to compare with it. Call it when a
    /// version is finished. [`Self::cells_mut`] ends the tracking, since it may write anywhere.
    pub fn track(&mut self) {
        let tiles = (USizeVec2::new(self.width, self.depth) + TILE - 1) / TILE;
        let tracking = self.tracking.get_or_insert_with(|| {
            Box::new(Tracking {
                stamps: vec![WRITTEN; tiles.element_product()],
                tiles_across: tiles.x,
                spares: Arc::default(),
            })
        });
        let fresh = NEXT_STAMP.fetch_add(1, Ordering::Relaxed);
        for stamp in &mut tracking.stamps {
            if *stamp == WRITTEN {
                *stamp = fresh;
            }
        }
    }

    /// Returns regions outside which this grid equals another of the same size. They do not overlap.
    pub fn may_differ_from(&self, other: &Self) -> Vec<Region> {
        let size = USizeVec2::new(self.width, self.depth);
        match (&self.tracking, &other.tracking) {
            _ if std::ptr::eq(self, other) => Vec::new(),
            (Some(own), Some(other)) => own.unmatched(&other.stamps, size),
            _ => vec![Region::whole(size)],
        }
    }

    fn copy_regions_to(&self, cells: &mut [T], regions: &[Region])
    where
        T: Clone,
    {
        for region in regions {
            for z in region.first.y..region.end.y {
                let row = z * self.width + region.first.x..z * self.width + region.end.x;
                cells[row.clone()].clone_from_slice(&self.cells[row]);
            }
        }
    }
}

impl<T: Copy> Grid<T> {
    /// Works like [`Self::map`], given an earlier version of this grid and what it was mapped to.
    pub fn map_since<U: Copy>(
        &self,
        earlier: Option<(&Self, &Grid<U>)>,
        convert: impl Fn(T) -> U,
    ) -> Grid<U> {
        let mut mapped = match earlier {
            Some((source, mapped)) if source.size() == self.size() && self.tracking.is_some() => {
                let mut mapped = mapped.clone();
                for region in self.may_differ_from(source) {
                    mapped.paste(region, self.part(region).map(&convert).cells());
                }
                mapped
            }
            _ => self.map(convert),
        };
        mapped.track();
        mapped
    }
}

impl<T: Clone> Clone for Grid<T> {
    fn clone(&self) -> Self {
        let Some(tracking) = &self.tracking else {
            return Self::untracked(self.width, self.depth, self.cells.clone());
        };
        let cells = match tracking.take_spare() {
            Some(Spare { mut cells, stamps }) => {
                let size = USizeVec2::new(self.width, self.depth);
                self.copy_regions_to(&mut cells, &tracking.unmatched(&stamps, size));
                cells
            }
            None => self.cells.clone(),
        };
        let mut copy = Self::untracked(self.width, self.depth, cells);
        copy.tracking = Some(Box::new(Tracking {
            stamps: tracking.stamps.clone(),
            tiles_across: tracking.tiles_across,
            spares: tracking.spares.clone(),
        }));
        copy
    }
}

impl<T> Drop for Grid<T> {
    fn drop(&mut self) {
        let Some(tracking) = self.tracking.take() else {
            return;
        };
        let mut spares = (tracking.spares.lock()).unwrap_or_else(PoisonError::into_inner);
        if spares.len() == MAX_SPARES {
            spares.remove(0);
        }
        spares.push(Spare {
            cells: mem::take(&mut self.cells),
            stamps: tracking.stamps,
        });
    }
}

impl<T: PartialEq> PartialEq for Grid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.cells == other.cells
    }
}

impl<T: Eq> Eq for Grid<T> {}

impl<T> fmt::Debug for Tracking<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Tracking")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Key;

    #[test]
    fn versions_that_are_copied_written_and_dropped_at_random_keep_their_own_samples() {
        let first = Grid::from_fn(100, 70, |x, z| x + z);
        let mut versions = vec![(first.cells().to_vec(), first)];
        for step in 0..600 {
            let key = Key::new(step as u64);
            let chosen = key.below(versions.len());
            let count = versions.len();
            let (expected, grid) = &mut versions[chosen];
            let (x, z) = (key.with(1).below(98), key.with(2).below(69));
            match key.with(3).below(12) {
                0..3 => {
                    let copy = (expected.clone(), grid.clone());
                    versions.push(copy);
                }
                3..6 if count > 1 => drop(versions.remove(chosen)),
                6..8 => grid.track(),
                8 => {
                    grid.paste(
                        Region::sample(x, z).union(Region::sample(x + 1, z)),
                        &[step; 2],
                    );
                    expected[z * 100 + x..][..2].fill(step);
                }
                9 if step % 5 == 0 => {
                    grid.cells_mut()[x] = step;
                    expected[x] = step;
                }
                _ => {
                    grid[(x, z)] = step;
                    expected[z * 100 + x] = step;
                }
            }

            let (_, oldest) = &versions[0];
            for (expected, grid) in &versions {
                assert!(grid.cells() == expected, "step {step}");
                let mut patched = oldest.map(|value| value);
                for region in grid.may_differ_from(oldest) {
                    patched.copy_region(grid, region);
                }
                assert!(patched == *grid, "step {step}");
            }
        }
    }

    #[test]
    fn a_copy_takes_a_dropped_versions_memory_and_differs_only_where_it_was_written() {
        let mut first = Grid::filled(200, 200, 0);
        first.track();
        let mut second = first.clone();
        second[(70, 199)] = 1;
        second.track();
        let [tile] = second.may_differ_from(&first)[..] else {
            panic!("one tile was written");
        };
        assert_eq!(tile.size(), USizeVec2::new(TILE, 200 % TILE));

        let memory = first.cells().as_ptr();
        drop(first);
        let third = second.clone();
        assert_eq!(third.cells().as_ptr(), memory);
        assert_eq!(third, second);
    }
}
