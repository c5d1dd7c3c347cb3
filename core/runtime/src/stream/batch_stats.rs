//! Measures the instances of one batch without keeping their meshes: their bounds, and their
//! triangle counts at the levels of detail that a view may want.

use super::ground_fingerprints::GroundFingerprints;
use crate::geometry::{Bounds, Key, Mesh};
use crate::weave::{GroundRead, Invocation, Level, Machine, Value};
use crate::world::{BatchRun, Category};
use crate::{Result, World};
use glam::Vec3;
use std::collections::HashMap;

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

/// The measurements of one batch.
#[derive(Clone)]
pub struct BatchStats {
    /// A hash that is equal for batches that generate the same meshes on the same ground.
    pub fingerprint: Key,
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
    /// It is measured at this level, and at every coarser one.
    pub finest_measured: u8,
}

/// The measurements of one instance at one level of detail.
#[derive(Clone, Copy, Default)]
pub struct MeshStats {
    pub triangles: u32,
    ground_read: GroundRead,
    /// The fingerprint of that ground, as it was then.
    pub ground: Key,
}

/// An instance of an earlier world.
#[derive(Clone, Copy)]
pub struct Measured<'a> {
    pub batch: &'a BatchStats,
    pub index: usize,
}

/// Instances whose measurements may still hold, by their identities.
pub type Known<'a> = HashMap<Key, Measured<'a>>;

impl BatchStats {
    /// Measures each instance at the coarsest level, unless it is known and its ground is the same.
    pub fn at_coarsest(
        world: &World,
        index: usize,
        known: &Known<'_>,
        ground: &GroundFingerprints,
    ) -> Result<Self> {
        let mut surveyor = Surveyor::of(world, index, ground)?;
        let batch = surveyor.run.batch;
        let coarsest = world.level_count() - 1;
        let mut stats = Self {
            fingerprint: world.batch_fingerprint(index),
            instances: Vec::with_capacity(batch.instance_count()),
            levels: vec![Vec::new(); world.level_count().into()],
            ground_read: GroundRead::NOTHING,
        };

        batch.each_instance(&mut Vec::new(), |instance| {
            let identity = identity_of(world.code_fingerprint(index), batch.origin, &instance);
            let earlier = known.get(&identity);
            if let Some(&earlier) = earlier.filter(|earlier| earlier.holds_at(coarsest, ground)) {
                stats.adopt(earlier, ground);
                return Ok(());
            }

            let mesh = surveyor.measure(instance, coarsest)?;
            let assumed = ASSUMED_BOUNDS.moved(instance.position);
            let bounds = surveyor
                .mesh
                .bounds()
                .unwrap_or(assumed)
                .moved(batch.origin);
            stats.instances.push(InstanceStats {
                identity,
                bounds,
                size_m: lod_size_m(batch.header.category, bounds),
                finest_measured: coarsest,
            });
            stats.record(stats.instances.len() - 1, coarsest, mesh);
            Ok(())
        })?;
        Ok(stats)
    }

    /// Returns whether some instance has yet to be measured down to its entry in `finest_levels`.
    pub fn lacks(&self, finest_levels: &[u8]) -> bool {
        let mut pairs = self.instances.iter().zip(finest_levels);
        pairs.any(|(instance, &finest)| finest < instance.finest_measured)
    }

    /// Returns a copy in which each instance is measured down to its entry in `finest_levels`.
    pub fn refined(
        &self,
        world: &World,
        index: usize,
        finest_levels: &[u8],
        ground: &GroundFingerprints,
    ) -> Result<Self> {
        let mut refined = self.clone();
        for level in (0..world.level_count()).rev() {
            let is_lacking = |instance: usize| {
                (finest_levels[instance]..self.instances[instance].finest_measured).contains(&level)
            };
            if !(0..self.instances.len()).any(is_lacking) {
                continue;
            }
            let mut surveyor = Surveyor::of(world, index, ground)?;
            let mut instance = 0;
            let batch = surveyor.run.batch;
            batch.each_instance(&mut Vec::new(), |invocation| {
                if is_lacking(instance) {
                    refined.record(instance, level, surveyor.measure(invocation, level)?);
                }
                instance += 1;
                Ok(())
            })?;
        }
        Ok(refined)
    }

    /// Returns the measurements of an instance, which must have been measured at this level.
    pub fn mesh(&self, instance: usize, level: u8) -> MeshStats {
        self.levels[usize::from(level)][instance]
    }

    /// Returns the triangle count of the whole batch, which must have been measured at this level.
    pub fn total_triangles(&self, level: usize) -> usize {
        let meshes = self.levels[level].iter();
        meshes.map(|mesh| mesh.triangles as usize).sum()
    }

    /// Appends an instance of an earlier world, with those of its levels that still hold.
    fn adopt(&mut self, earlier: Measured<'_>, ground: &GroundFingerprints) {
        let instance = earlier.batch.instances[earlier.index];
        self.instances.push(instance);
        for level in (instance.finest_measured..self.levels.len() as u8).rev() {
            if !earlier.holds_at(level, ground) {
                break;
            }
            let mesh = earlier.batch.mesh(earlier.index, level);
            self.record(self.instances.len() - 1, level, mesh);
        }
    }

    /// Stores an instance's measurements at a level. Its coarser levels must come first.
    fn record(&mut self, instance: usize, level: u8, mesh: MeshStats) {
        let meshes = &mut self.levels[usize::from(level)];
        if meshes.len() <= instance {
            meshes.resize(instance + 1, MeshStats::default());
        }
        meshes[instance] = mesh;
        self.instances[instance].finest_measured = level;
        self.ground_read = self.ground_read.union(mesh.ground_read);
    }
}

impl Measured<'_> {
    /// Returns whether the ground that it read at a level is as it was.
    fn holds_at(self, level: u8, ground: &GroundFingerprints) -> bool {
        let mesh = self.batch.mesh(self.index, level);
        ground.within(mesh.ground_read) == mesh.ground
    }
}

/// Inflates the instances of a batch one at a time, into the same mesh.
struct Surveyor<'a> {
    run: BatchRun<'a>,
    ground: &'a GroundFingerprints,
    machine: Machine,
    mesh: Mesh,
}

impl<'a> Surveyor<'a> {
    fn of(world: &'a World, batch: usize, ground: &'a GroundFingerprints) -> Result<Self> {
        Ok(Self {
            run: BatchRun::of(world, batch)?,
            ground,
            machine: Machine::default(),
            mesh: Mesh::default(),
        })
    }

    fn measure(&mut self, instance: Invocation<'_>, level: u8) -> Result<MeshStats> {
        let level = Level::Detail(level);
        let ground_read = self
            .run
            .run_alone(&mut self.machine, instance, level, &mut self.mesh)?;
        Ok(MeshStats {
            triangles: self.mesh.triangle_count() as u32,
            ground_read,
            ground: self.ground.within(ground_read),
        })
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
