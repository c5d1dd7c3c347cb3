//! The measurements of one batch's instances: their bounds, and their triangle counts at the levels
//! of detail that a view may want.

use super::ground_fingerprints::GroundFingerprints;
use super::surveyor::{Survey, Surveyor};
use super::world_stats::InstanceLod;
use crate::Result;
use crate::geometry::{Bounds, Key};
use crate::weave::{GroundRead, Invocation, Value};
use crate::world::{Batch, Category};
use glam::Vec3;
use std::collections::HashMap;
use std::sync::Arc;

/// Limits on the size that chooses an instance's level. A wall is long, but its details are no
/// larger than a house's.
const MIN_SIZE_M: f32 = 3.0;
pub const MAX_SIZE_M: f32 = 26.0;
/// A low, wide instance counts as no larger than this many times its height.
const MAX_SIZE_PER_HEIGHT: f32 = 1.3;
/// A street is flat, so its bounds say nothing about its details.
const STREET_SIZE_M: f32 = 8.0;

/// The bounds of an instance that has no mesh at the coarsest level: about the size of a lamp.
const ASSUMED_BOUNDS: Bounds = Bounds {
    min: Vec3::splat(-0.5),
    max: Vec3::new(0.5, 3.5, 0.5),
};

/// The measurements of one batch.
#[derive(Clone)]
pub struct BatchStats {
    /// A hash that is equal for batches that generate the same meshes on the same ground.
    pub fingerprint: Key,
    /// The batch that was measured and a hash of its generator, which that follows from.
    pub source: Arc<Batch>,
    pub code: Key,
    /// Each is measured at the coarsest level, at least.
    pub instances: Vec<InstanceStats>,
    /// For each level, an entry for each instance up to the last that is measured there.
    levels: Vec<Vec<MeshStats>>,
    /// All the ground that was read in measuring.
    pub ground_read: GroundRead,
}

#[derive(Clone, Copy)]
pub struct InstanceStats {
    /// A hash of its generator, its place and its values, whichever batch it is in.
    pub identity: Key,
    /// In world space, at the coarsest level of detail.
    pub bounds: Bounds,
    /// The size that chooses its level.
    pub size_m: f32,
}

/// The measurements of one instance at one level of detail.
#[derive(Clone, Copy)]
pub struct MeshStats {
    pub triangles: u32,
    pub vertices: u32,
    pub ground_read: GroundRead,
    /// The fingerprint of that ground, as it was then.
    pub ground: Key,
}

/// Not a `None`, whose unset bytes make valgrind warn the users of the C library.
const UNMEASURED: MeshStats = MeshStats {
    triangles: u32::MAX,
    vertices: 0,
    ground_read: GroundRead::NOTHING,
    ground: Key(0),
};

/// An instance of an earlier world.
#[derive(Clone, Copy)]
pub struct Measured<'a> {
    pub batch: &'a BatchStats,
    pub index: usize,
}

/// Instances whose measurements may still hold, by their identities.
pub type Known<'a> = HashMap<Key, Measured<'a>>;

/// Which levels of an instance to measure, given the finest that is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Levels {
    Wanted,
    WantedAndCoarser,
}

impl BatchStats {
    /// Measures each instance at the coarsest level, unless it is known and its ground is the same.
    pub fn at_coarsest(survey: Survey<'_>, index: usize, known: &Known<'_>) -> Result<Self> {
        let Survey { world, ground, .. } = survey;
        let mut surveyor = Surveyor::of(survey, index)?;
        let batch = &world.parts.batches[index];
        let coarsest = world.level_count() - 1;
        let mut stats = Self {
            fingerprint: world.batch_fingerprint(index),
            source: batch.clone(),
            code: world.code_fingerprint(index),
            instances: Vec::with_capacity(batch.instance_count()),
            levels: vec![Vec::new(); world.level_count().into()],
            ground_read: GroundRead::NOTHING,
        };

        batch.each_instance(&mut Vec::new(), |instance| {
            let identity = identity_of(stats.code, batch.origin, &instance);
            let earlier = known.get(&identity);
            if let Some(&earlier) = earlier.filter(|old| old.held_at(coarsest, ground).is_some()) {
                stats.adopt(earlier, ground);
                return Ok(());
            }

            let mesh = surveyor.measure(instance, coarsest)?;
            let assumed = ASSUMED_BOUNDS.moved(instance.position);
            let bounds = surveyor
                .last_bounds()
                .unwrap_or(assumed)
                .moved(batch.origin);
            let lod = InstanceLod {
                level: coarsest,
                batch: index as u32,
                instance: stats.instances.len() as u32,
            };
            stats.instances.push(InstanceStats {
                identity,
                bounds,
                size_m: lod_size_m(batch.header.category, bounds),
            });
            stats.record(lod.instance as usize, coarsest, mesh);
            surveyor.keep_last(lod, stats.mesh_key(lod));
            Ok(())
        })?;
        surveyor.finish();
        Ok(stats)
    }

    /// Returns the instances that have yet to be measured at a level.
    fn lacking(&self, level: u8, wanted: &[u8], levels: Levels) -> impl Iterator<Item = usize> {
        (0..self.instances.len()).filter(move |&instance| {
            let is_needed = wanted[instance] == level
                || levels == Levels::WantedAndCoarser && wanted[instance] < level;
            is_needed && self.mesh(instance, level).is_none()
        })
    }

    /// Returns whether some instance lacks a level. `wanted` has an entry for each.
    pub fn lacks(&self, wanted: &[u8], levels: Levels) -> bool {
        let coarsest = self.levels.len() as u8 - 1;
        let finest = wanted.iter().copied().min().unwrap_or(coarsest);
        (finest..coarsest).any(|level| self.lacking(level, wanted, levels).next().is_some())
    }

    /// Returns a copy that lacks nothing.
    pub fn refined(
        &self,
        survey: Survey<'_>,
        index: usize,
        wanted: &[u8],
        levels: Levels,
    ) -> Result<Self> {
        let mut refined = self.clone();
        for level in 0..self.levels.len() as u8 {
            let mut lacking = self.lacking(level, wanted, levels).peekable();
            if lacking.peek().is_none() {
                continue;
            }
            let mut surveyor = Surveyor::of(survey, index)?;
            let mut instance = 0;
            let batch = surveyor.run.batch;
            batch.each_instance(&mut Vec::new(), |invocation| {
                if lacking.next_if_eq(&instance).is_some() {
                    refined.record(instance, level, surveyor.measure(invocation, level)?);
                    let lod = InstanceLod {
                        level,
                        batch: index as u32,
                        instance: instance as u32,
                    };
                    if level == wanted[instance] {
                        surveyor.keep_last(lod, refined.mesh_key(lod));
                    }
                }
                instance += 1;
                Ok(())
            })?;
            surveyor.finish();
        }
        Ok(refined)
    }

    /// Returns the measurements of an instance, if it has been measured at this level.
    #[inline]
    pub fn mesh(&self, instance: usize, level: u8) -> Option<&MeshStats> {
        let mesh = self.levels[usize::from(level)].get(instance)?;
        (mesh.triangles != UNMEASURED.triangles).then_some(mesh)
    }

    /// Returns a hash that is equal for instances, of any worlds, that have the same mesh in the
    /// same place. It must have been measured at its level of detail.
    pub fn mesh_key(&self, lod: InstanceLod) -> Key {
        let instance = lod.instance as usize;
        let ground = self.levels[usize::from(lod.level)][instance].ground;
        (self.instances[instance].identity).with(ground.0 ^ u64::from(lod.level))
    }

    /// Returns the triangle count of the whole batch, which must have been measured at this level.
    pub fn total_triangles(&self, level: usize) -> usize {
        let meshes = self.levels[level].iter();
        meshes.map(|mesh| mesh.triangles as usize).sum()
    }

    /// Appends an instance of an earlier world, with those of its levels that still hold.
    fn adopt(&mut self, earlier: Measured<'_>, ground: &GroundFingerprints) {
        self.instances.push(earlier.batch.instances[earlier.index]);
        for level in 0..self.levels.len() as u8 {
            if let Some(mesh) = earlier.held_at(level, ground) {
                self.record(self.instances.len() - 1, level, mesh);
            }
        }
    }

    fn record(&mut self, instance: usize, level: u8, mesh: MeshStats) {
        let meshes = &mut self.levels[usize::from(level)];
        if meshes.len() <= instance {
            meshes.resize(instance + 1, UNMEASURED);
        }
        meshes[instance] = mesh;
        self.ground_read = self.ground_read.union(mesh.ground_read);
    }
}

impl Measured<'_> {
    /// Returns its measurements at a level, if the ground that it read there is as it was.
    fn held_at(self, level: u8, ground: &GroundFingerprints) -> Option<MeshStats> {
        let mesh = self.batch.mesh(self.index, level)?;
        (ground.within(mesh.ground_read) == mesh.ground).then_some(*mesh)
    }
}

fn identity_of(code: Key, batch_origin: Vec3, instance: &Invocation<'_>) -> Key {
    let with_number = |key: Key, number: f32| key.with(number.to_bits().into());
    let with_vector =
        |key: Key, vector: &Vec3| vector.to_array().into_iter().fold(key, with_number);

    let mut key = with_vector(code, &(batch_origin + instance.position));
    key = with_number(key, instance.heading);
    key = with_number(key, instance.scale.unwrap_or(1.0));
    for value in instance.values {
        key = match value {
            Value::Number(number) => with_number(key, *number),
            Value::Vector(vector) => with_vector(key, vector),
            Value::Points(points) => points
                .iter()
                .fold(key.with(points.len() as u64), with_vector),
        };
    }
    key.with(instance.seed.into())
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
