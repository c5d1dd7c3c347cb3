//! The height tolerances of a world's ground mesh at each level of detail, and the bintree that the
//! mesh is built from.

use super::World;
use super::ground_maps::height_changes;
use crate::geometry::Region;
use crate::roam::{BUILT_TOLERANCE_M, Bintree, Tolerance};
use glam::Vec2;
use std::sync::Arc;

/// The tolerance at level 0 is the world's longer side divided by this, within the limits below.
const FINEST_TOLERANCE_DIVISOR: f32 = 8000.0;
const MIN_FINEST_TOLERANCE_M: f32 = 0.05;
const MAX_FINEST_TOLERANCE_M: f32 = 2.0;
/// Beyond this level of detail, the tolerance stops growing.
const COARSEST_LEVEL: u8 = 8;

/// How far each triangle that the ground could have is from the true heights. Making it reads all
/// of them, so it can be made on another thread than the [`LiveGround`](super::LiveGround) that
/// needs it. It is cheap to clone.
#[derive(Clone)]
pub struct GroundTree(pub(super) Arc<Bintree>);

impl GroundTree {
    /// Measures a world's ground.
    pub fn new(world: &World) -> Self {
        Self(ground_tree(world).into())
    }

    /// Returns the tree of `world`, given that this is the tree of `earlier`. It measures only the
    /// ground that differs.
    #[must_use]
    pub fn updated(&self, earlier: &World, world: &World) -> Self {
        let ground = &world.parts.ground;
        let mut changes = height_changes(world, earlier);
        let is_built_on = |world: &World| world.parts.cover.map(|[trodden, _]| trodden > 0);
        changes.add_differences(&is_built_on(earlier), &is_built_on(world));
        let size = ground.heights_m.size();
        if changes.is_everywhere() || self.0.size() != size {
            return Self::new(world);
        }

        let regions = Vec::from_iter(changes.clusters_m().into_iter().map(|corners_m| {
            Region::between(corners_m.map(|corner_m| corner_m / ground.size_m), size)
        }));
        if regions.is_empty() {
            return self.clone();
        }
        let mut tree = Bintree::clone(&self.0);
        tree.remeasure(ground, &regions, |at_m| is_built(world, at_m));
        Self(tree.into())
    }

    /// Returns how many triangles [`World::ground_mesh`] gives for that world.
    pub fn triangle_count(&self, world: &World, level: u8) -> usize {
        self.0.triangle_count(ground_tolerance(world, level))
    }
}

/// Computes the triangle bintree of error bounds from which ground meshes are made. Wherever the
/// splat map has trodden earth, the ground counts as built on, and gets `Tolerance::built_m`.
pub fn ground_tree(world: &World) -> Bintree {
    Bintree::new(&world.parts.ground, |at_m| is_built(world, at_m))
}

#[inline]
fn is_built(world: &World, at_m: Vec2) -> bool {
    let [trodden, _] = world.parts.cover.channels(at_m / world.config.size_m);
    trodden > 0.0
}

/// Returns the ground mesh's height tolerance at a level of detail. On open ground it doubles with
/// each level.
pub fn ground_tolerance(world: &World, level: u8) -> Tolerance {
    let side_m = world.config.size_m.max_element();
    let finest_m =
        (side_m / FINEST_TOLERANCE_DIVISOR).clamp(MIN_FINEST_TOLERANCE_M, MAX_FINEST_TOLERANCE_M);
    Tolerance {
        open_m: finest_m * f32::from(1_u16 << level.min(COARSEST_LEVEL)),
        built_m: BUILT_TOLERANCE_M,
    }
}

pub(super) fn is_island(world: &World) -> bool {
    let heights_m = &world.parts.ground.heights_m;
    let east = heights_m.width() - 1;
    let south = heights_m.depth() - 1;
    let is_sea = |x, z| heights_m[(x, z)] < world.sea_level_m();

    (0..=east).all(|x| is_sea(x, 0) && is_sea(x, south))
        && (0..=south).all(|z| is_sea(0, z) && is_sea(east, z))
}
