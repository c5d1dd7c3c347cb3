//! Measures every instance of a world without keeping its mesh: its bounds, and its triangle count
//! at the levels of detail that a view may want. Results are cached per batch.

use crate::geometry::{Bounds, Key};
use crate::parallel;
use crate::weave::Level;
use crate::world::{Category, measure_instances};
use crate::{Result, World};
use glam::Vec3;
use std::collections::HashMap;
use std::sync::Arc;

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

impl InstanceLod {
    pub(super) fn is_of_same_instance(self, other: Self) -> bool {
        self.batch == other.batch && self.instance == other.instance
    }
}

/// The measurements of every batch of a world, in the world's order.
#[derive(Clone)]
pub struct WorldStats {
    pub batches: Vec<Arc<BatchStats>>,
    /// Whether hardly any of them had been measured before.
    pub is_new_world: bool,
}

impl WorldStats {
    /// Measures the batches that are not in `earlier`, at their coarsest level.
    pub fn measure(world: &World, earlier: Option<&Self>) -> Result<Self> {
        let measured = earlier.iter().flat_map(|earlier| &earlier.batches);
        let known: HashMap<Key, &Arc<BatchStats>> =
            measured.map(|stats| (stats.fingerprint, stats)).collect();

        let indices = Vec::from_iter(0..world.batch_count());
        let batches = parallel::try_map(&indices, |&batch| {
            let fingerprint = world.batch_fingerprint(batch);
            match known.get(&fingerprint) {
                Some(&stats) => Ok(stats.clone()),
                None => BatchStats::at_coarsest(world, batch, fingerprint).map(Arc::new),
            }
        })?;
        let is_known = |stats: &&Arc<BatchStats>| known.contains_key(&stats.fingerprint);
        let known_count = batches.iter().filter(is_known).count();
        Ok(Self {
            is_new_world: earlier.is_none() || known_count < batches.len() / NEW_WORLD_RATIO,
            batches,
        })
    }

    /// Measures each batch down to its entry in `finest_levels`.
    pub fn refine(&mut self, world: &World, finest_levels: &[u8]) -> Result<()> {
        let wanted = Vec::from_iter(finest_levels.iter().copied().enumerate());
        self.batches = parallel::try_map(&wanted, |&(batch, finest)| {
            let stats = &self.batches[batch];
            if stats.finest_measured <= finest {
                return Ok(stats.clone());
            }
            stats.refined(world, batch, finest).map(Arc::new)
        })?;
        Ok(())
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
#[derive(Clone)]
pub struct BatchStats {
    /// A hash that is equal for batches that generate the same meshes.
    pub fingerprint: Key,
    /// Each instance's bounds in world space, at the coarsest level of detail.
    pub bounds: Vec<Bounds>,
    /// The size that chooses each instance's level.
    pub sizes_m: Vec<f32>,
    pub finest_measured: u8,
    /// A list of triangle counts for each level. Those finer than `finest_measured` are empty.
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
            finest_measured: coarsest,
            triangles,
        })
    }

    /// Returns a copy that has the triangle counts down to the level `finest`.
    fn refined(&self, world: &World, index: usize, finest: u8) -> Result<Self> {
        let mut refined = self.clone();
        for level in finest..self.finest_measured {
            let sizes = measure_instances(world, index, Level::Detail(level))?;
            let counts = sizes.iter().map(|size| size.triangles as u32);
            refined.triangles[usize::from(level)] = counts.collect();
        }
        refined.finest_measured = finest;
        Ok(refined)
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
