//! Measures every instance of a world without keeping its mesh: its bounds, and its triangle count
//! at each level of detail. Results are cached per batch (the instances of one generator in one
//! area).

use glam::Vec3;
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;
use worldloom_runtime::geometry::{Bounds, Key};
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::{Category, measure_instances};
use worldloom_runtime::{Result, World};

/// Limits on the size that chooses an instance's level. A wall is long, but its details are no
/// larger than a house's.
const MIN_SIZE_M: f32 = 3.0;
const MAX_SIZE_M: f32 = 26.0;
/// A low, wide instance counts as no larger than this many times its height.
const MAX_SIZE_PER_HEIGHT: f32 = 1.3;
/// A street is flat, so its bounds say nothing about its details.
const STREET_SIZE_M: f32 = 8.0;

/// The bounds of an instance that has no mesh at the coarsest level: about the size of a lamp.
const ASSUMED_BOUNDS: Bounds = Bounds {
    min: Vec3::splat(-0.5),
    max: Vec3::new(0.5, 3.5, 0.5),
};

/// A world counts as new if the fraction of its batches that are already measured is below 1
/// divided by this.
const NEW_WORLD_RATIO: usize = 10;

/// One instance of a world, and the level of detail to draw it at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct InstanceLod {
    pub level: u8,
    /// Its batch's index in the world.
    pub batch: u32,
    /// Its index in that batch.
    pub instance: u32,
}

/// The measurements of every batch of a world, in the world's order.
pub struct WorldStats {
    pub batches: Vec<Arc<BatchStats>>,
}

impl WorldStats {
    /// Measures the batches that are not in `earlier`. A new world is measured only at its coarsest
    /// level, so that it can be shown at once; the next call completes it.
    pub fn measure(world: &World, earlier: Option<Self>) -> Result<Self> {
        let known: HashMap<Key, &Arc<BatchStats>> = match &earlier {
            Some(earlier) => earlier
                .batches
                .iter()
                .map(|stats| (stats.fingerprint, stats))
                .collect(),
            None => HashMap::new(),
        };
        let fingerprints: Vec<Key> = (0..world.batch_count())
            .into_par_iter()
            .map(|batch| world.batch_fingerprint(batch))
            .collect();

        let known_count = fingerprints
            .iter()
            .filter(|key| known.contains_key(key))
            .count();
        let is_new_world = earlier.is_none() || known_count < fingerprints.len() / NEW_WORLD_RATIO;

        let batches = fingerprints
            .par_iter()
            .enumerate()
            .map(|(batch, &fingerprint)| {
                let stats = match known.get(&fingerprint) {
                    Some(&stats) => stats.clone(),
                    None => Arc::new(BatchStats::at_coarsest(world, batch, fingerprint)?),
                };
                if stats.is_complete() || is_new_world {
                    return Ok(stats);
                }
                Ok(Arc::new(stats.completed(world, batch)?))
            });
        Ok(Self {
            batches: batches.collect::<Result<_>>()?,
        })
    }

    /// Returns whether every batch has been measured at every level.
    pub fn is_complete(&self) -> bool {
        self.batches.iter().all(|stats| stats.is_complete())
    }

    pub fn batch_of(&self, lod: InstanceLod) -> &BatchStats {
        &self.batches[lod.batch as usize]
    }

    pub fn bounds_of(&self, lod: InstanceLod) -> Bounds {
        self.batch_of(lod).bounds[lod.instance as usize]
    }

    /// Returns an instance's triangle count. It must have been measured at its level of detail.
    pub fn triangles_of(&self, lod: InstanceLod) -> usize {
        self.batch_of(lod).triangles[usize::from(lod.level)][lod.instance as usize] as usize
    }
}

/// The measurements of one batch. Each list has an entry for each instance.
pub struct BatchStats {
    /// A hash that is equal for batches that generate the same meshes.
    pub fingerprint: Key,
    /// Each instance's bounds in world space, at the coarsest level of detail.
    pub bounds: Vec<Bounds>,
    /// The size that chooses each instance's level.
    pub sizes_m: Vec<f32>,
    /// A list of triangle counts for each level. All but the coarsest are empty until
    /// [`Self::completed`].
    triangles: Vec<Vec<u32>>,
}

impl BatchStats {
    fn at_coarsest(world: &World, index: usize, fingerprint: Key) -> Result<Self> {
        let batch = &world.parts.batches[index];
        let coarsest = world.level_count() - 1;
        let sizes = measure_instances(world, index, Level::Detail(coarsest))?;

        let mut positions = Vec::new();
        batch.each_instance(&mut Vec::new(), |instance| {
            positions.push(batch.origin + instance.position);
            Ok(())
        })?;

        let mut bounds = Vec::with_capacity(sizes.len());
        let mut counts = Vec::with_capacity(sizes.len());
        for (size, position) in sizes.into_iter().zip(positions) {
            bounds.push(size.bounds.unwrap_or(ASSUMED_BOUNDS.moved(position)));
            counts.push(size.triangles as u32);
        }

        let category = batch.header.category;
        let mut triangles = vec![Vec::new(); coarsest.into()];
        triangles.push(counts);
        Ok(Self {
            fingerprint,
            sizes_m: bounds
                .iter()
                .map(|&bounds| lod_size_m(category, bounds))
                .collect(),
            bounds,
            triangles,
        })
    }

    /// Returns a copy that also has the triangle counts of the finer levels.
    fn completed(&self, world: &World, index: usize) -> Result<Self> {
        let mut triangles = self.triangles.clone();
        let finer_levels = 0..world.level_count() - 1;

        for (counts, level) in triangles.iter_mut().zip(finer_levels) {
            let sizes = measure_instances(world, index, Level::Detail(level))?;
            *counts = sizes.iter().map(|size| size.triangles as u32).collect();
        }
        Ok(Self {
            fingerprint: self.fingerprint,
            bounds: self.bounds.clone(),
            sizes_m: self.sizes_m.clone(),
            triangles,
        })
    }

    /// Returns whether every level has been measured.
    pub fn is_complete(&self) -> bool {
        self.triangles[0].len() == self.bounds.len()
    }

    /// Returns the triangle count of the whole batch at a level of detail.
    pub fn total_triangles(&self, level: usize) -> usize {
        self.triangles[level]
            .iter()
            .map(|&count| count as usize)
            .sum()
    }
}

/// Returns the size whose height on screen chooses an instance's level.
fn lod_size_m(category: Category, bounds: Bounds) -> f32 {
    if category == Category::Streets {
        return STREET_SIZE_M;
    }
    let size = bounds.size();
    let size_m = size.max_element().min(size.y * MAX_SIZE_PER_HEIGHT);
    size_m.clamp(MIN_SIZE_M, MAX_SIZE_M)
}
