//! Estimates the size of an export before it is written, by meshing a subset of its instances
//! (its placed buildings, streets, props and trees).

use super::glb;
use super::options::ExportOptions;
use super::region::ExportRegion;
use super::shared_meshes::{Inflated, SharedMeshes};
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::{Category, World};

const CATEGORIES: [Category; 4] = [
    Category::Buildings,
    Category::Streets,
    Category::Props,
    Category::Nature,
];
/// How many instances of each category to mesh. A tiled export shares this among its tiles.
const SUBSET_SIZE: usize = 300;
const MIN_SUBSET_SIZE: usize = 8;
const INTERIOR_SUBSET_SIZE: usize = 60;
/// The measured size of the ground's mesh and texture, for each height sample.
const GROUND_BYTES_PER_SAMPLE: f64 = 12.0;
/// The ground's mesh and texture stop growing at about this many height samples.
const MAX_GROUND_SAMPLES: f64 = 2e6;

/// The expected size of an export, or of one region of it.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Estimate {
    pub bytes: u64,
    pub largest_glb_bytes: u64,
}

impl Estimate {
    /// Returns whether a file would be larger than a GLB can be, so that the export will be
    /// refused.
    pub fn exceeds_glb_limit(&self) -> bool {
        self.largest_glb_bytes > glb::MAX_BYTES
    }

    pub(super) fn without_glb(bytes: f64) -> Self {
        Self {
            bytes: bytes as u64,
            largest_glb_bytes: 0,
        }
    }
}

/// A function that estimates the bytes that one instance's mesh (`Inflated`) takes in some format.
pub type InstanceSize = fn(&Inflated, &SharedMeshes) -> f64;

/// Meshes a subset of the instances, and extrapolates their size in some format.
pub struct Estimator<'a> {
    pub options: &'a ExportOptions,
    shared: SharedMeshes,
}

impl<'a> Estimator<'a> {
    pub fn new(world: &World, options: &'a ExportOptions) -> Self {
        Self {
            options,
            shared: SharedMeshes::new(world),
        }
    }

    /// Estimates the bytes of all of a region's instances at one level of detail.
    pub fn instance_bytes(
        &mut self,
        region: &ExportRegion<'_>,
        level: Level,
        size_of: InstanceSize,
    ) -> Result<f64> {
        let instances = region.instances();
        let subset_size = (SUBSET_SIZE / region.tiles.pow(2)).max(MIN_SUBSET_SIZE);
        let mut inflated = Inflated::default();
        let mut total = 0.0;

        for category in CATEGORIES {
            let members: Vec<_> = instances
                .iter()
                .filter(|instance| instance.category() == category)
                .collect();
            let subset = members.iter().step_by(members.len() / subset_size + 1);
            let weight = members.len() as f64 / subset.len().max(1) as f64;

            for instance in subset {
                inflated.clear();
                self.shared
                    .inflate(instance, level, instance.position.into(), &mut inflated)?;
                total += weight * size_of(&inflated, &self.shared);
            }
        }
        Ok(total)
    }

    /// Estimates the bytes of a region's interiors, and of their colliders if the options have those.
    pub fn interior_bytes(
        &mut self,
        region: &ExportRegion<'_>,
        size_of: InstanceSize,
    ) -> Result<f64> {
        let instances = region.instances();
        let members = Vec::from_iter(instances.iter().filter(|instance| instance.is_enterable()));
        let subset = members
            .iter()
            .step_by(members.len() / INTERIOR_SUBSET_SIZE + 1);
        let weight = members.len() as f64 / subset.len().max(1) as f64;
        let mut levels = vec![(Level::Detail(0), size_of)];
        if self.options.colliders {
            levels.push((Level::Physics, collider_size));
        }

        let mut inflated = Inflated::default();
        let mut total = 0.0;
        for instance in subset {
            for &(level, size_of) in &levels {
                inflated.clear();
                let origin = instance.position.into();
                self.shared.inflate_interior(
                    instance,
                    level,
                    0..usize::MAX,
                    origin,
                    &mut inflated.mesh,
                )?;
                total += weight * size_of(&inflated, &self.shared);
            }
        }
        Ok(total)
    }

    /// Estimates the bytes of a region's colliders in a GLB.
    pub fn collider_bytes(&mut self, region: &ExportRegion<'_>) -> Result<f64> {
        self.instance_bytes(region, Level::Physics, collider_size)
    }
}

fn collider_size(inflated: &Inflated, _: &SharedMeshes) -> f64 {
    inflated.mesh.triangle_count() as f64 * glb::COLLIDER_TRIANGLE_BYTES
}

/// Estimates the bytes of a region's ground, as a textured mesh.
pub fn ground_bytes(region: &ExportRegion<'_>) -> f64 {
    region.height_sample_count().min(MAX_GROUND_SAMPLES) * GROUND_BYTES_PER_SAMPLE
}
