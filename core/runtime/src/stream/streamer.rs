//! Builds a view's meshes a little at a time. An update inflates only the cells that are not
//! cached, up to a limit, so that a large world appears at once and then gains detail.

use super::batch_stats::Levels;
use super::cell::{Cell, InstanceSpan};
use super::cell_order::{CellOrder, Spares};
use super::cover::{CoverDrift, CoverGrower};
use super::cutaway;
use super::interiors::{instance_at, near_interiors};
use super::levels::{LevelChooser, LevelLimits, finest_wanted};
use super::mesh_cache::MeshCache;
use super::plants::{PlantedWorld, Planter};
use super::quadtree::{Leaf, Quadtree};
use super::surveyor::MeasuredMeshes;
use super::view::{LevelRule, StreamView};
use super::world_stats::{InstanceLod, WorldStats};
use crate::error::Result;
use crate::geometry::Bounds;
use crate::parallel;
use crate::world::{Category, Instance, World};
use glam::Vec3;
use std::collections::HashSet;
use std::mem;
use std::sync::Arc;

/// An update keeps up to this many of the triangles that it measures, to make its cells from. It
/// inflates any others again.
const MAX_MEASURED_TRIANGLES: usize = 5_000_000;

/// Keeps the meshes round a moving camera at their levels of detail, within a budget.
///
/// An update may take a second, so a game runs it on a thread of its own, and draws the last result
/// meanwhile. A clone shares the meshes that were made so far.
#[derive(Clone, Default)]
pub struct Streamer {
    planter: Planter,
    cover: CoverGrower,
    measured: Option<MeasuredWorld>,
    quadtree: Quadtree,
    level_chooser: LevelChooser,
    cache: MeshCache,
}

#[derive(Clone)]
struct MeasuredWorld {
    planted: PlantedWorld,
    stats: WorldStats,
}

/// All that there is to draw from one place, but for the ground and the water.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Streamed {
    /// The buildings, streets, trees and props. Upload those whose keys are new, and drop those
    /// whose keys are gone.
    pub cells: Vec<Cell>,
    /// The grass, flowers and stones round the eye. It is the same `Arc` until it changes.
    pub cover: Arc<[CoverDrift]>,
    /// False if another update, from the same place, would give finer meshes.
    pub is_finished: bool,
    /// Whether the budget has made far instances coarser than their size calls for.
    pub is_budget_limited: bool,
    /// Whether far woods have fewer and larger trees, as they do in a world over 4.5 km wide.
    pub is_thinned: bool,
    /// The world with the shown plants as batches, which an [`InstanceLod`] refers to.
    #[doc(hidden)]
    pub planted: Arc<World>,
}

impl Streamed {
    /// Returns the instance that a part of one of these cells shows.
    pub fn instance(&self, span: &InstanceSpan) -> Option<Instance<'_>> {
        instance_at(&self.planted, span.lod)
    }
}

/// The triangles of a whole world's instances at one level of detail.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TriangleCounts {
    /// Without their interiors.
    pub buildings: usize,
    /// Streets, props and plants. Where woods are thinned, it is an estimate.
    pub other: usize,
}

/// What an update would give.
pub struct ScenePlan {
    /// With the shown plants as batches.
    pub world: Arc<World>,
    /// The instances of each mesh.
    pub cells: Vec<Vec<PlannedInstance>>,
}

#[derive(Clone, Copy)]
pub struct PlannedInstance {
    pub lod: InstanceLod,
    pub bounds: Bounds,
    pub triangles: usize,
}

/// Every instance's level of detail.
struct Choice {
    world: Arc<World>,
    stats: WorldStats,
    leaves: Vec<Leaf>,
    is_budget_limited: bool,
    is_thinned: bool,
    /// Whether the world is new, and so all at its coarsest.
    is_first_sight: bool,
}

impl Streamer {
    /// Brings the meshes nearer to what a view needs. The first update gives the whole world at its
    /// coarsest. Given another world, it inflates only what differs from the last.
    pub fn update(&mut self, source: &Arc<World>, view: &StreamView) -> Result<Streamed> {
        view.check()?;
        let mut grower = mem::take(&mut self.cover);
        let (streamed, cover) = parallel::join(
            || self.update_cells(source, view),
            || grower.grow(source, view.eye.into(), view.cover_reach_m),
        );
        self.cover = grower;
        let mut streamed = streamed?;
        streamed.cover = cover?;
        Ok(streamed)
    }

    fn update_cells(&mut self, source: &Arc<World>, view: &StreamView) -> Result<Streamed> {
        let measured = MeasuredMeshes::with_room_for(MAX_MEASURED_TRIANGLES);
        let choice = self.choose(source, view, &measured)?;
        let measured = measured.into_cells();
        let (world, stats) = (&choice.world, &choice.stats);
        let eye = Vec3::from(view.eye);

        let cut_away = view
            .cutaway
            .and_then(|wanted| cutaway::find(world, stats, wanted));
        let shows_colliders = view.levels == LevelRule::Colliders;
        let mut orders = Vec::new();
        for Leaf { mut instances, .. } in choice.leaves {
            instances.retain(|lod| cut_away.is_none_or(|cut| !cut.is_of_same_instance(*lod)));
            if !instances.is_empty() {
                orders.push(CellOrder::new(instances, world, stats, shows_colliders));
            }
        }
        // The nearest meshes come first, so that they get their detail in the earliest update.
        orders.sort_by_key(|order| stats.bounds_of(order.instances[0]).distance_to(eye) as u32);

        let cache = &self.cache;
        let wanted: HashSet<u64> = orders.iter().map(|order| order.key.0).collect();
        let mut spares = Spares::of(cache.latest().filter(|cell| !wanted.contains(&cell.key)));
        let has_deferred = self.defer_far_orders(&mut orders, world, stats, &spares, view);
        spares.add(measured.iter());
        let mut cells = parallel::try_map(&orders, |order| match cache.get(order.key) {
            Some(cached) => Ok(cached.reused_for(&order.instances)),
            None => order.fill(world, stats, &spares),
        })?;
        cells.extend(near_interiors(world, stats, view, cut_away, cache)?);
        if let Some((lod, wanted)) = cut_away.zip(view.cutaway) {
            cells.extend(cutaway::cut_mesh(world, stats, lod, wanted.storey, cache)?);
        }
        self.cache.store_scene(&cells);

        Ok(Streamed {
            cells,
            cover: Arc::default(),
            is_finished: !has_deferred && !choice.is_first_sight,
            is_budget_limited: choice.is_budget_limited,
            is_thinned: choice.is_thinned,
            planted: choice.world,
        })
    }

    /// Counts the triangles of the last update's world, at each level of detail. The first call
    /// inflates all of it.
    pub fn count_triangles(&mut self) -> Result<Vec<TriangleCounts>> {
        let Some(MeasuredWorld { planted, stats }) = &mut self.measured else {
            return Ok(Vec::new());
        };
        let world = &planted.world;
        let finest = stats.uniform_levels(0);
        let unkept = MeasuredMeshes::default();
        stats.refine(world, &finest, Levels::WantedAndCoarser, &unkept)?;

        let mut totals = vec![TriangleCounts::default(); world.level_count().into()];
        for (level, total) in totals.iter_mut().enumerate() {
            for (index, batch) in world.parts.batches.iter().enumerate() {
                let count = stats.batches[index].total_triangles(level) * planted.weights[index];
                if batch.header.category == Category::Buildings {
                    total.buildings += count;
                } else {
                    total.other += count;
                }
            }
        }
        Ok(totals)
    }

    /// Chooses the level of every instance as a finished update would, but makes no mesh.
    #[doc(hidden)]
    pub fn plan(&mut self, source: &Arc<World>, view: &StreamView) -> Result<ScenePlan> {
        view.check()?;
        let unkept = MeasuredMeshes::default();
        let mut choice = self.choose(source, view, &unkept)?;
        if choice.is_first_sight {
            choice = self.choose(source, view, &unkept)?;
        }
        let planned = |&lod: &InstanceLod| PlannedInstance {
            lod,
            bounds: choice.stats.bounds_of(lod),
            triangles: choice.stats.triangles_of(lod),
        };
        let leaves = choice.leaves.iter();
        let cells = leaves.map(|leaf| leaf.instances.iter().map(planned).collect());
        Ok(ScenePlan {
            cells: cells.collect(),
            world: choice.world,
        })
    }

    fn choose(
        &mut self,
        source: &Arc<World>,
        view: &StreamView,
        meshes: &MeasuredMeshes,
    ) -> Result<Choice> {
        let planted = self.planter.plant(source, view.eye.into())?;
        let world = planted.world.clone();
        let (mut stats, is_first_sight) = match &self.measured {
            Some(earlier) if Arc::ptr_eq(&earlier.planted.world, &world) => {
                (earlier.stats.clone(), false)
            }
            earlier => {
                let earlier = earlier.as_ref().map(|earlier| &earlier.stats);
                let stats = WorldStats::measure(&world, earlier, meshes)?;
                let is_new_world = stats.is_new_world;
                (stats, is_new_world)
            }
        };

        let limits = LevelLimits::of(&world, view);
        let mut leaves = self.quadtree.divide(&world, &stats, view);
        let is_budget_limited = if is_first_sight {
            (self.level_chooser).choose(&world, &stats, &mut leaves, limits)
        } else {
            self.measure_and_choose(&world, &mut stats, &mut leaves, limits, meshes)?
        };

        let is_thinned = planted.weights.iter().any(|&weight| weight > 1);
        self.measured = Some(MeasuredWorld {
            planted,
            stats: stats.clone(),
        });
        Ok(Choice {
            world,
            stats,
            leaves,
            is_budget_limited,
            is_thinned,
            is_first_sight,
        })
    }

    /// Sets each instance's level, and returns whether the budget coarsened any. Only then are
    /// levels measured that no instance's size calls for.
    fn measure_and_choose(
        &mut self,
        world: &World,
        stats: &mut WorldStats,
        leaves: &mut [Leaf],
        limits: LevelLimits,
        meshes: &MeasuredMeshes,
    ) -> Result<bool> {
        let wanted = finest_wanted(world, stats, leaves, limits);
        if !self.level_chooser.was_limited() {
            stats.refine(world, &wanted, Levels::Wanted, meshes)?;
            if !(self.level_chooser.clone()).choose(world, stats, leaves, limits) {
                return Ok(false);
            }
        }
        stats.refine(world, &wanted, Levels::WantedAndCoarser, meshes)?;
        Ok(self.level_chooser.choose(world, stats, leaves, limits))
    }

    /// Once the triangles to inflate add up to the view's limit, lowers the remaining orders that
    /// have any to the coarsest level. Returns whether any was lowered. They go from near to far.
    fn defer_far_orders(
        &self,
        orders: &mut [CellOrder],
        world: &World,
        stats: &WorldStats,
        spares: &Spares<'_>,
        view: &StreamView,
    ) -> bool {
        let coarsest = world.level_count() - 1;
        // Each update must inflate something, or none would ever be finished.
        let mut triangles_left = view.triangles_per_update.max(1);
        let mut has_deferred = false;

        for order in orders {
            if self.cache.get(order.key).is_some() {
                continue;
            }
            let triangles = order.triangles_to_inflate(stats, spares);
            if triangles_left > 0 || triangles == 0 {
                triangles_left = triangles_left.saturating_sub(triangles);
            } else if order.instances.iter().any(|lod| lod.level < coarsest) {
                let lowered = order.instances.iter().map(|&lod| InstanceLod {
                    level: coarsest,
                    ..lod
                });
                *order = CellOrder::new(lowered.collect(), world, stats, false);
                has_deferred = true;
            }
        }
        has_deferred
    }
}
