//! Hashes any rectangle of the ground quickly, so that sculpting outdates only the meshes that read
//! the ground there.

use crate::geometry::{Changes, Grid, HeightField, Key, Region};
use crate::parallel;
use crate::weave::GroundRead;
use glam::USizeVec2;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The side of a tile, in samples. A rectangle is hashed with all of each tile that it touches.
const TILE_SAMPLES: usize = 4;
/// The tiles are kept in square blocks of this many a side, which are hashed again as a whole.
const BLOCK_TILES: usize = 16;
const BLOCK_SAMPLES: usize = BLOCK_TILES * TILE_SAMPLES;

pub struct GroundFingerprints {
    pub ground: Arc<HeightField>,
    /// Where the ground differs from that of the fingerprints that these were made from.
    changes: Changes,
    /// Row by row. At each corner between its tiles, a block has the wrapping sum of the hashes of
    /// all its tiles north-west of that.
    blocks: Vec<Arc<Grid<u64>>>,
    blocks_across: usize,
    /// A hash of where the samples lie.
    lattice: Key,
    whole: Key,
}

impl GroundFingerprints {
    /// Hashes the blocks that are not as in `earlier`.
    pub fn of(ground: &Arc<HeightField>, earlier: Option<&Self>) -> Self {
        let heights_m = &ground.heights_m;
        let size = heights_m.size();
        let lattice = Key::default()
            .cell(size.x as i32, size.y as i32)
            .with(ground.size_m.x.to_bits().into())
            .with(ground.size_m.y.to_bits().into());
        let earlier = earlier.filter(|earlier| earlier.lattice == lattice);
        let changes = match earlier {
            Some(earlier) => Changes::between(&earlier.ground.heights_m, heights_m, ground.size_m),
            None => Changes::everywhere(ground.size_m),
        };

        let blocks_across = size.x.div_ceil(BLOCK_SAMPLES);
        let mut outdated = BTreeSet::new();
        for region in changes.regions(size) {
            let blocks = covering(region, BLOCK_SAMPLES).samples();
            outdated.extend(blocks.map(|(x, z)| z * blocks_across + x));
        }
        let outdated = Vec::from_iter(outdated);
        let hashed = parallel::map(&outdated, |index| {
            let block = USizeVec2::new(index % blocks_across, index / blocks_across);
            Arc::new(hash_block(heights_m, block))
        });
        let blocks = match earlier {
            Some(earlier) => {
                let mut blocks = earlier.blocks.clone();
                for (index, block) in outdated.into_iter().zip(hashed) {
                    blocks[index] = block;
                }
                blocks
            }
            None => hashed,
        };

        let totals = blocks.iter().map(|sums| sums[(BLOCK_TILES, BLOCK_TILES)]);
        Self {
            ground: ground.clone(),
            changes,
            whole: lattice.with(totals.fold(0, u64::wrapping_add)),
            blocks,
            blocks_across,
            lattice,
        }
    }

    /// Returns whether a rectangle has the fingerprint that it has in `earlier`, which must be these
    /// or those that they were made from.
    pub fn is_unchanged(&self, earlier: &Self, read: GroundRead) -> bool {
        let margin_m = self.ground.cell_m() * (TILE_SAMPLES + 2) as f32;
        std::ptr::eq(self, earlier)
            || read.is_nothing()
            || !(self.changes).touches([read.min_m - margin_m, read.max_m + margin_m])
            || self.within(read) == earlier.within(read)
    }

    /// Returns a hash of every sample that the heights in a rectangle depend on.
    pub fn within(&self, read: GroundRead) -> Key {
        if read.is_nothing() {
            return Key::default();
        }
        let size = self.ground.heights_m.size();
        let corners = [read.min_m, read.max_m].map(|corner_m| corner_m / self.ground.size_m);
        let samples = Region::between(corners, size).grown(1, size);
        let tiles = covering(samples, TILE_SAMPLES);

        let mut sum = 0_u64;
        for (x, z) in covering(tiles, BLOCK_TILES).samples() {
            let sums = &self.blocks[z * self.blocks_across + x];
            let corner = USizeVec2::new(x, z) * BLOCK_TILES;
            let first = tiles.first.max(corner) - corner;
            let end = tiles.end.min(corner + BLOCK_TILES) - corner;
            sum = sum
                .wrapping_add(sums[(end.x, end.y)])
                .wrapping_sub(sums[(first.x, end.y)])
                .wrapping_sub(sums[(end.x, first.y)])
                .wrapping_add(sums[(first.x, first.y)]);
        }
        self.lattice.with(sum)
    }

    pub fn whole(&self) -> Key {
        self.whole
    }
}

/// Returns the squares of some side that a region touches.
fn covering(region: Region, side: usize) -> Region {
    Region {
        first: region.first / side,
        end: (region.end + side - 1) / side,
    }
}

fn hash_block(heights_m: &Grid<f32>, block: USizeVec2) -> Grid<u64> {
    let samples = Region {
        first: block * BLOCK_SAMPLES,
        end: ((block + 1) * BLOCK_SAMPLES).min(heights_m.size()),
    };
    let first_tile = (block * BLOCK_TILES).as_ivec2();
    let mut hashes = Grid::from_fn(BLOCK_TILES, BLOCK_TILES, |x, z| {
        Key::default().cell(first_tile.x + x as i32, first_tile.y + z as i32)
    });
    for (row, z) in (samples.first.y..samples.end.y).enumerate() {
        let line = heights_m.row_within(samples, z);
        let of_row = &mut hashes.cells_mut()[row / TILE_SAMPLES * BLOCK_TILES..];
        for (hash, part) in of_row.iter_mut().zip(line.chunks(TILE_SAMPLES)) {
            for pair in part.chunks(2) {
                let [first, last] = [pair[0], pair[pair.len() - 1]].map(f32::to_bits);
                *hash = hash.with(u64::from(first) << 32 | u64::from(last));
            }
        }
    }

    let mut sums = Grid::filled(BLOCK_TILES + 1, BLOCK_TILES + 1, 0_u64);
    for z in 0..BLOCK_TILES {
        let mut along_row = 0_u64;
        for x in 0..BLOCK_TILES {
            along_row = along_row.wrapping_add(hashes[(x, z)].0);
            sums[(x + 1, z + 1)] = along_row.wrapping_add(sums[(x + 1, z)]);
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::Vec2;

    #[test]
    fn a_fingerprint_changes_with_any_height_in_its_rectangle_and_with_none_far_from_it() {
        let flat = HeightField {
            heights_m: Grid::filled(73, 18, 1.0),
            size_m: Vec2::new(720.0, 170.0),
        };
        let before = GroundFingerprints::of(&flat.clone().into(), None);

        for (x, z) in Region::whole(flat.heights_m.size()).samples() {
            let mut raised = flat.clone();
            raised.heights_m[(x, z)] += 1.0;
            let after = GroundFingerprints::of(&raised.clone().into(), Some(&before));
            assert_ne!(before.whole(), after.whole());

            for round in 0..40 {
                // Some of these places are beyond the edge, where the nearest height is read.
                let at_m = (Key::new(round).unit_pair() * 1.2 - 0.1) * flat.size_m;
                let read = GroundRead {
                    min_m: at_m,
                    max_m: at_m,
                };
                let has_changed = before.within(read) != after.within(read);
                assert_eq!(after.is_unchanged(&before, read), !has_changed);
                let sample_m = Vec2::new(x as f32, z as f32) * 10.0;
                if raised.height_at(at_m) != flat.height_at(at_m) {
                    assert!(has_changed, "{at_m} misses {sample_m}");
                } else if (at_m - sample_m).abs().max_element() > 100.0 {
                    assert!(!has_changed, "{at_m} notices {sample_m}");
                }
            }
        }
    }
}
