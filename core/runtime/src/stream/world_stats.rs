//! The measurements of every instance of a world. After an edit, only the instances that it changed
//! are measured again, and those that read the ground where it changed.

use super::batch_stats::{BatchStats, InstanceStats, Known, Levels, Measured, MeshStats};
use super::ground_fingerprints::GroundFingerprints;
use super::surveyor::{MeasuredMeshes, Survey};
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
    pub fn measure(world: &World, earlier: Option<&Self>, meshes: &MeasuredMeshes) -> Result<Self> {
        let ground = match earlier.map(|earlier| &earlier.ground) {
            Some(known) if Arc::ptr_eq(&known.ground, &world.parts.ground) => known.clone(),
            known => GroundFingerprints::of(&world.parts.ground, known.map(Arc::as_ref)).into(),
        };
        let indices = Vec::from_iter(0..world.parts.batches.len());
        let fingerprints = fingerprints(world, earlier.map_or(&[], |earlier| &earlier.batches));

        let mut kept: HashMap<Key, &Arc<BatchStats>> = HashMap::new();
        let mut known = Known::new();
        if let Some(earlier) = earlier {
            let wanted: HashSet<&Key> = fingerprints.iter().collect();
            for batch in &earlier.batches {
                if wanted.contains(&batch.fingerprint)
                    && ground.is_unchanged(&earlier.ground, batch.ground_read)
                {
                    kept.insert(batch.fingerprint, batch);
                    continue;
                }
                for (index, instance) in batch.instances.iter().enumerate() {
                    known.insert(instance.identity, Measured { batch, index });
                }
            }
        }

        let survey = Survey {
            world,
            ground: &ground,
            meshes,
        };
        let missing = indices
            .iter()
            .filter(|&&batch| !kept.contains_key(&fingerprints[batch]));
        let mut measured = parallel::try_map(&Vec::from_iter(missing), |&&batch| {
            BatchStats::at_coarsest(survey, batch, &known).map(Arc::new)
        })?
        .into_iter();
        let mut batches = Vec::new();
        for fingerprint in &fingerprints {
            match kept.get(fingerprint) {
                Some(&stats) => batches.push(stats.clone()),
                None => batches.extend(measured.next()),
            }
        }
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

    /// Measures the levels that each instance lacks. `wanted` has a list for each batch.
    pub fn refine(
        &mut self,
        world: &World,
        wanted: &[Vec<u8>],
        levels: Levels,
        meshes: &MeasuredMeshes,
    ) -> Result<()> {
        let indices = 0..self.batches.len();
        let lacking = Vec::from_iter(
            indices.filter(|&batch| self.batches[batch].lacks(&wanted[batch], levels)),
        );
        let survey = Survey {
            world,
            ground: &self.ground,
            meshes,
        };
        let refined = parallel::try_map(&lacking, |&batch| {
            self.batches[batch].refined(survey, batch, &wanted[batch], levels)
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

    /// Returns an instance's measurements, if it has been measured at its level of detail.
    #[inline]
    pub fn mesh_of(&self, lod: InstanceLod) -> Option<&MeshStats> {
        self.batches[lod.batch as usize].mesh(lod.instance as usize, lod.level)
    }

    pub fn triangles_of(&self, lod: InstanceLod) -> usize {
        self.mesh_of(lod).map_or(0, |mesh| mesh.triangles as usize)
    }

    /// See [`BatchStats::mesh_key`].
    pub fn mesh_key(&self, lod: InstanceLod) -> Key {
        self.batches[lod.batch as usize].mesh_key(lod)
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

/// Returns the fingerprint of each batch. It hashes only those that are not among the `earlier`.
fn fingerprints(world: &World, earlier: &[Arc<BatchStats>]) -> Vec<Key> {
    let by_address = earlier
        .iter()
        .map(|stats| (Arc::as_ptr(&stats.source), stats));
    let known: HashMap<_, _> = by_address.collect();
    let mut fingerprints = Vec::new();
    for (index, batch) in world.parts.batches.iter().enumerate() {
        fingerprints.push(match known.get(&Arc::as_ptr(batch)) {
            Some(stats) if stats.code == world.code_fingerprint(index) => stats.fingerprint,
            _ => world.batch_fingerprint(index),
        });
    }
    fingerprints
}
