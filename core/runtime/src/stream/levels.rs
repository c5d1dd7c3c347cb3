//! Gives each instance a level of detail, within a budget of triangles.
//!
//! Instances come in the leaves of a quadtree, each with a scale in pixels per metre, in logarithmic steps.
//! To meet the budget, a bias of some steps is subtracted from every cell's scale. That coarsens
//! the far and the small instances first.

use super::batch_stats::MAX_SIZE_M;
use super::quadtree::{Leaf, STEPS_PER_OCTAVE};
use super::view::{LevelRule, StreamView};
use super::world_stats::WorldStats;
use crate::World;

/// Added to every cell's scale when the user forces one level, so that size on screen never
/// coarsens anything.
const FORCED_BOOST_STEPS: i32 = 200;
/// Replaces that boost when the forced level exceeds the budget. It is small enough that the bias
/// can coarsen far instances.
const OVER_BUDGET_BOOST_STEPS: i32 = 27;
const MAX_BIAS_STEPS: i32 = 2 * OVER_BUDGET_BOOST_STEPS;
/// The bias is reduced only while the result stays under this much of the budget, for hysteresis.
const REDUCE_BIAS_BELOW_PERCENT: usize = 85;

/// A large world can use up the budget at its coarsest level alone. This much of the budget is
/// still spent on top of that, or else the nearest house would be a plain box.
const RESERVED_PERCENT: usize = 25;

/// The constraints on the choice of levels.
#[derive(Clone, Copy)]
pub struct LevelLimits {
    /// Whether size decides. If not, every instance gets the finest level that the budget allows.
    is_by_size: bool,
    /// Not part of an `Option`, whose unset byte makes valgrind warn the users of the C library.
    finest_level: u8,
    pub max_triangles: usize,
}

impl LevelLimits {
    pub fn of(world: &World, view: &StreamView) -> Self {
        let budget = world.config.viewing.budget as usize;
        Self {
            is_by_size: matches!(view.levels, LevelRule::BySize),
            finest_level: match view.levels {
                LevelRule::BySize => 0,
                LevelRule::Fixed(level) => level,
                LevelRule::Colliders => world.level_count() - 1,
            },
            max_triangles: view.most_triangles.unwrap_or(budget),
        }
    }
}

/// Remembers the last bias that was needed with no forced level, and starts the next search there.
#[derive(Clone, Default)]
pub struct LevelChooser {
    bias_steps: i32,
}

impl LevelChooser {
    /// Returns whether the last choice by size had to coarsen anything.
    pub fn was_limited(&self) -> bool {
        self.bias_steps > 0
    }

    /// Sets the level of every instance in the leaves. Returns whether the budget coarsened them.
    pub fn choose(
        &mut self,
        world: &World,
        stats: &WorldStats,
        leaves: &mut [Leaf],
        limits: LevelLimits,
    ) -> bool {
        let is_by_size = limits.is_by_size;
        let least: usize = leaves.iter().map(|leaf| leaf.least_triangles).sum();
        let mut try_bias = |bias_steps| assign_levels(world, stats, leaves, limits, bias_steps);

        let mut bias_steps = if is_by_size { self.bias_steps } else { 0 };
        let mut max_triangles = limits.max_triangles;
        let mut reduce_bias_below = max_triangles / 100 * REDUCE_BIAS_BELOW_PERCENT;
        if is_by_size {
            let reserved = max_triangles / 100 * RESERVED_PERCENT;
            max_triangles = max_triangles.max(least.saturating_add(reserved));
            reduce_bias_below =
                reduce_bias_below.max(least + reserved / 100 * REDUCE_BIAS_BELOW_PERCENT);
        }
        while bias_steps > 0 && try_bias(bias_steps - 1) < reduce_bias_below {
            bias_steps -= 1;
        }
        // The levels of the last try are the ones that stay in the leaves.
        while try_bias(bias_steps) > max_triangles && bias_steps < MAX_BIAS_STEPS {
            bias_steps += 1;
        }

        if is_by_size {
            self.bias_steps = bias_steps;
        }
        bias_steps > 0
    }
}

/// Returns the finest level that each instance of each batch would get with no budget.
pub fn finest_wanted(
    world: &World,
    stats: &WorldStats,
    leaves: &[Leaf],
    limits: LevelLimits,
) -> Vec<Vec<u8>> {
    let coarsest = world.level_count() - 1;
    let mut finest = stats.uniform_levels(coarsest);
    for leaf in leaves {
        let level_of = levels_in(leaf, world, limits, 0);
        if level_of(MAX_SIZE_M) == coarsest {
            continue;
        }
        for &lod in &leaf.instances {
            finest[lod.batch as usize][lod.instance as usize] = level_of(stats.of(lod).size_m);
        }
    }
    finest
}

/// Sets every instance's level under one bias, and returns the total triangle count.
fn assign_levels(
    world: &World,
    stats: &WorldStats,
    leaves: &mut [Leaf],
    limits: LevelLimits,
    bias_steps: i32,
) -> usize {
    let coarsest = world.level_count() - 1;
    let mut triangles = 0;
    for leaf in leaves {
        let level_of = levels_in(leaf, world, limits, bias_steps);
        if level_of(MAX_SIZE_M) == coarsest {
            (leaf.instances.iter_mut()).for_each(|lod| lod.level = coarsest);
            triangles += leaf.least_triangles;
            continue;
        }
        for lod in &mut leaf.instances {
            lod.level = level_of(stats.of(*lod).size_m);
            while stats.mesh_of(*lod).is_none() {
                lod.level += 1;
            }
            triangles += stats.triangles_of(*lod);
        }
    }
    triangles
}

/// Returns the function that gives the level of an instance of a leaf, by its size.
fn levels_in<'a>(
    leaf: &Leaf,
    world: &'a World,
    limits: LevelLimits,
    bias_steps: i32,
) -> impl Fn(f32) -> u8 + use<'a> {
    let finest = limits.finest_level;
    let coarsest = world.level_count() - 1;
    let boost_steps = if limits.is_by_size {
        0
    } else if bias_steps == 0 {
        FORCED_BOOST_STEPS
    } else {
        OVER_BUDGET_BOOST_STEPS
    };
    let scale_step = leaf.scale_step + boost_steps - bias_steps;
    let pixels_per_metre = libm::exp2f(scale_step as f32 / STEPS_PER_OCTAVE);

    move |size_m| {
        let size_px = size_m * pixels_per_metre;
        let by_size = world.config.viewing.level_for(size_px);
        by_size.max(finest).min(coarsest)
    }
}
