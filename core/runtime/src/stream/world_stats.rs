//! The measurements of every instance of a world. After an edit, only the instances that it changed
//! are measured again, and those that read the ground where it changed.

use super::batch_stats::{BatchStats, InstanceStats, Known, Measured};
use super::ground_fingerprints::GroundFingerprints;
use crate::geometry::{Bounds, Key};
use crate::parallel;
use crate::{Result, World};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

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

#[derive(Clone)]
pub struct WorldStats {
    /// In the world's order.
    pub batches: Vec<Arc<BatchStats>>,
    /// Whether hardly any of them had been measured before.
    pub is_new_world: bool,
    ground: Arc<GroundFingerprints>,
}

impl WorldStats {
    /// Measures at their coarsest level the instances that are not in `earlier`.
    pub fn measure(world: &World, earlier: Option<&Self>) -> Result<Self> {
        let ground = match earlier {
            Some(earlier) if Arc::ptr_eq(&earlier.ground.ground, &world.parts.ground) => {
                earlier.ground.clone()
            }
            _ => GroundFingerprints::of(&world.parts.ground).into(),
        };
        let indices = Vec::from_iter(0..world.parts.batches.len());
        let fingerprints = parallel::map(&indices, |&batch| world.batch_fingerprint(batch));

        let mut kept: HashMap<Key, &Arc<BatchStats>> = HashMap::new();
        let mut known = Known::new();
        if let Some(earlier) = earlier {
            let wanted: HashSet<&Key> = fingerprints.iter().collect();
            for batch in &earlier.batches {
                let read = batch.ground_read;
                if wanted.contains(&batch.fingerprint)
                    && earlier.ground.within(read) == ground.within(read)
                {
                    kept.insert(batch.fingerprint, batch);
                    continue;
                }
                for (index, instance) in batch.instances.iter().enumerate() {
                    known.insert(instance.identity, Measured { batch, index });
                }
            }
        }

        let batches = parallel::try_map(&indices, |&batch| match kept.get(&fingerprints[batch]) {
            Some(&stats) => Ok(stats.clone()),
            None => BatchStats::at_coarsest(world, batch, &known, &ground).map(Arc::new),
        })?;
        Ok(Self {
            is_new_world: earlier.is_none() || kept.len() < batches.len() / NEW_WORLD_RATIO,
            batches,
            ground,
        })
    }

    /// Returns a level for each instance of each batch, all the same.
    pub fn uniform_levels(&self, level: u8) -> Vec<Vec<u8>> {
        let batches = self.batches.iter();
        batches
            .map(|batch| vec![level; batch.instances.len()])
            .collect()
    }

    /// Measures each instance down to its entry in `finest_levels`, which has a list for each batch.
    pub fn refine(&mut self, world: &World, finest_levels: &[Vec<u8>]) -> Result<()> {
        let indices = 0..self.batches.len();
        let lacking = Vec::from_iter(
            indices.filter(|&batch| self.batches[batch].lacks(&finest_levels[batch])),
        );
        let refined = parallel::try_map(&lacking, |&batch| {
            self.batches[batch].refined(world, batch, &finest_levels[batch], &self.ground)
        })?;
        for (batch, stats) in lacking.into_iter().zip(refined) {
            self.batches[batch] = stats.into();
        }
        Ok(())
    }

    pub fn of(&self, lod: InstanceLod) -> &InstanceStats {
        &self.batches[lod.batch as usize].instances[lod.instance as usize]
    }

    pub fn bounds_of(&self, lod: InstanceLod) -> Bounds {
        self.of(lod).bounds
    }

    /// Returns an instance's triangle count. It must have been measured at its level of detail.
    pub fn triangles_of(&self, lod: InstanceLod) -> usize {
        let batch = &self.batches[lod.batch as usize];
        batch.mesh(lod.instance as usize, lod.level).triangles as usize
    }

    /// Returns a hash that is equal for instances, of any worlds, that have the same mesh in the
    /// same place. It must have been measured at its level of detail.
    pub fn mesh_key(&self, lod: InstanceLod) -> Key {
        let batch = &self.batches[lod.batch as usize];
        let ground = batch.mesh(lod.instance as usize, lod.level).ground;
        self.of(lod).identity.with(ground.0 ^ u64::from(lod.level))
    }

    /// Returns the same for a mesh that is never measured, such as colliders or an interior. It may
    /// read the ground anywhere.
    pub fn unmeasured_key(&self, world: &World, lod: InstanceLod) -> Key {
        let identity = self.of(lod).identity;
        if world.batch_reads_ground(lod.batch as usize) {
            identity.with(self.ground.whole().0)
        } else {
            identity
        }
    }
}
