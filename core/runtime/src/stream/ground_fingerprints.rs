//! Hashes any rectangle of the ground in constant time, so that sculpting outdates only the meshes
//! that read the ground there.

use crate::geometry::{Grid, HeightField, Key, Region};
use crate::parallel;
use crate::weave::GroundRead;
use glam::{USizeVec2, Vec2};
use std::sync::Arc;

/// The side of a tile, in samples. A rectangle is hashed with all of each tile that it touches.
const TILE_SAMPLES: usize = 4;

pub struct GroundFingerprints {
    pub ground: Arc<HeightField>,
    /// At each corner between tiles, the wrapping sum of the hashes of all tiles north-west of it.
    sums: Grid<u64>,
    /// A hash of where the samples lie.
    lattice: Key,
}

impl GroundFingerprints {
    pub fn of(ground: &Arc<HeightField>) -> Self {
        let heights_m = &ground.heights_m;
        let tiles = tile_count(heights_m.size());
        let rows = parallel::map(&Vec::from_iter(0..tiles.y), |&row| {
            hash_row_of_tiles(heights_m, row)
        });

        let mut sums = Grid::filled(tiles.x + 1, tiles.y + 1, 0_u64);
        for (z, row) in rows.iter().enumerate() {
            let mut along_row = 0_u64;
            for (x, hash) in row.iter().enumerate() {
                along_row = along_row.wrapping_add(hash.0);
                sums[(x + 1, z + 1)] = along_row.wrapping_add(sums[(x + 1, z)]);
            }
        }
        let size = heights_m.size().as_ivec2();
        Self {
            ground: ground.clone(),
            sums,
            lattice: Key::default()
                .cell(size.x, size.y)
                .with(ground.size_m.x.to_bits().into())
                .with(ground.size_m.y.to_bits().into()),
        }
    }

    /// Returns a hash of every sample that the heights in a rectangle depend on.
    pub fn within(&self, read: GroundRead) -> Key {
        if read.is_nothing() {
            return Key::default();
        }
        let size = self.ground.heights_m.size();
        let corners = [read.min_m, read.max_m].map(|corner_m| corner_m / self.ground.size_m);
        let samples = Region::between(corners, size).grown(1, size);
        let first = samples.first / TILE_SAMPLES;
        let end = tile_count(samples.end);

        let sum = self.sums[(end.x, end.y)]
            .wrapping_sub(self.sums[(first.x, end.y)])
            .wrapping_sub(self.sums[(end.x, first.y)])
            .wrapping_add(self.sums[(first.x, first.y)]);
        self.lattice.with(sum)
    }

    pub fn whole(&self) -> Key {
        self.within(GroundRead {
            min_m: Vec2::ZERO,
            max_m: self.ground.size_m,
        })
    }
}

fn tile_count(samples: USizeVec2) -> USizeVec2 {
    samples.map(|count| count.div_ceil(TILE_SAMPLES))
}

fn hash_row_of_tiles(heights_m: &Grid<f32>, row: usize) -> Vec<Key> {
    let columns = 0..tile_count(heights_m.size()).x;
    let mut hashes = Vec::from_iter(columns.map(|x| Key::default().cell(x as i32, row as i32)));
    let lines = heights_m.cells().chunks(heights_m.width());
    for line in lines.skip(row * TILE_SAMPLES).take(TILE_SAMPLES) {
        for (hash, part) in hashes.iter_mut().zip(line.chunks(TILE_SAMPLES)) {
            for height_m in part {
                *hash = hash.with(height_m.to_bits().into());
            }
        }
    }
    hashes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fingerprint_changes_with_any_height_in_its_rectangle_and_with_none_far_from_it() {
        let flat = HeightField {
            heights_m: Grid::filled(33, 18, 1.0),
            size_m: Vec2::new(320.0, 170.0),
        };
        let before = GroundFingerprints::of(&flat.clone().into());

        for (x, z) in Region::whole(flat.heights_m.size()).samples() {
            let mut raised = flat.clone();
            raised.heights_m[(x, z)] += 1.0;
            let after = GroundFingerprints::of(&raised.clone().into());
            assert_ne!(before.whole(), after.whole());

            for round in 0..40 {
                // Some of these places are beyond the edge, where the nearest height is read.
                let at_m = (Key::new(round).unit_pair() * 1.2 - 0.1) * flat.size_m;
                let read = GroundRead {
                    min_m: at_m,
                    max_m: at_m,
                };
                let has_changed = before.within(read) != after.within(read);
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
