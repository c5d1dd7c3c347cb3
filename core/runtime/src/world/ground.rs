//! The height tolerances of a world's ground mesh at each level of detail, and the bintree that the
//! mesh is built from.

use super::World;
use crate::roam::{BUILT_TOLERANCE_M, Bintree, Tolerance};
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

    /// Returns how many triangles [`World::ground_mesh`] gives for that world.
    pub fn triangle_count(&self, world: &World, level: u8) -> usize {
        self.0.triangle_count(ground_tolerance(world, level))
    }
}

/// Computes the triangle bintree of error bounds from which ground meshes are made. Wherever the
/// splat map has trodden earth, the ground counts as built on, and gets `Tolerance::built_m`.
pub fn ground_tree(world: &World) -> Bintree {
    Bintree::new(&world.parts.ground, |at_m| {
        let [trodden, _] = world.parts.cover.channels(at_m / world.config.size_m);
        trodden > 0.0
    })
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
