//! Builds scenes incrementally. Instances are grouped into quadtree cells, with one mesh each. A
//! pass inflates (generates) only the meshes that are not cached, up to a triangle limit, so that a
//! large world appears at once and then gains detail.

use super::Scene;
use super::batch_stats::{InstanceLod, WorldStats};
use super::cover::CoverGrower;
use super::cutaway;
use super::interiors::near_interiors;
use super::landscape::Landscape;
use super::levels::{LevelChooser, LevelLimits};
use super::mesh_cache::MeshCache;
use super::meshes::{PlacedMesh, mesh_key};
use super::plants::{PlantedWorld, Planter};
use super::quadtree::Quadtree;
use crate::render::lod::{Detail, LodView, WipeSide};
use rayon::prelude::*;
use std::sync::Arc;
use worldloom_authoring::export::Triangles;
use worldloom_runtime::geometry::Bounds;
use worldloom_runtime::{Result, World};

/// The most memory that a scene's meshes may take.
const MAX_SCENE_BYTES: usize = 640 << 20;
/// An estimate that includes the triangle's vertices.
const BYTES_PER_TRIANGLE: usize = 80;
const MAX_SCENE_TRIANGLES: usize = MAX_SCENE_BYTES / BYTES_PER_TRIANGLE;
/// After a pass has inflated this many triangles, the farther cells stay coarse until the next.
const TRIANGLES_PER_PASS: usize = 700_000;

/// Makes [`Scene`]s, and caches what the next scene can reuse.
#[derive(Default)]
pub struct SceneBuilder {
    landscape: Option<Arc<Landscape>>,
    planter: Planter,
    cover: CoverGrower,
    stats: Option<WorldStats>,
    quadtree: Quadtree,
    level_chooser: LevelChooser,
    cache: MeshCache,
}

/// What a scene would draw.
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

/// One copy of all of a world's instances. A split screen ([`Detail::Wipe`]) has two copies, and
/// any other scene has one.
struct WorldCopy {
    side: Option<WipeSide>,
    limits: LevelLimits,
}

/// A mesh that the scene needs.
struct MeshRequest {
    side: Option<WipeSide>,
    instances: Vec<InstanceLod>,
}

impl SceneBuilder {
    /// Builds the finished scene, running as many passes as that takes.
    pub fn build(&mut self, world: &Arc<World>, view: LodView) -> Result<Scene> {
        loop {
            let scene = self.build_one_pass(world, view)?;
            if !scene.is_streaming {
                return Ok(scene);
            }
        }
    }

    /// Chooses the level of every instance as a finished scene would, but makes no mesh.
    pub fn plan(&mut self, source: &Arc<World>, view: LodView) -> Result<ScenePlan> {
        let world = self.planter.plant(source, view.eye)?.world;
        let mut stats = WorldStats::measure(&world, self.stats.take())?;
        if !stats.is_complete() {
            stats = WorldStats::measure(&world, Some(stats))?;
        }
        let stats = &*self.stats.insert(stats);
        let mut cells = self.quadtree.divide(&world, stats, view);
        for copy in copies_for(view.detail, &world) {
            self.level_chooser
                .choose(&world, stats, &mut cells, copy.limits);
        }
        let planned = |&lod: &InstanceLod| PlannedInstance {
            lod,
            bounds: stats.bounds_of(lod),
            triangles: stats.triangles_of(lod),
        };
        let cells = cells
            .iter()
            .map(|cell| cell.instances.iter().map(planned).collect());
        Ok(ScenePlan {
            cells: cells.collect(),
            world,
        })
    }

    /// Runs one pass, and returns a drawable scene. If the scene `is_streaming`, another pass will
    /// improve it.
    pub fn build_one_pass(&mut self, source: &Arc<World>, view: LodView) -> Result<Scene> {
        let landscape = Landscape::new(source, self.landscape.take());
        self.landscape = Some(landscape.clone());
        let planted = self.planter.plant(source, view.eye)?;
        let world = &planted.world;

        let stats = WorldStats::measure(world, self.stats.take())?;
        let stats = &*self.stats.insert(stats);

        let mut cells = self.quadtree.divide(world, stats, view);
        let cut_away = view
            .cutaway
            .and_then(|wanted| cutaway::find(world, stats, wanted));
        if cut_away.is_some() {
            for cell in &mut cells {
                cell.instances.retain(|&lod| Some(lod) != cut_away);
            }
            cells.retain(|cell| !cell.instances.is_empty());
        }
        let mut requests = Vec::new();
        let mut is_budget_limited = false;
        for copy in copies_for(view.detail, world) {
            is_budget_limited |= self
                .level_chooser
                .choose(world, stats, &mut cells, copy.limits);
            requests.extend(cells.iter().map(|cell| MeshRequest {
                side: copy.side,
                instances: cell.instances.clone(),
            }));
        }

        // The nearest meshes come first, so that they get their detail in the earliest pass.
        requests.sort_by_key(|request| {
            stats.bounds_of(request.instances[0]).distance_to(view.eye) as u32
        });
        let has_deferred = defer_far_requests(&mut requests, world, stats, &self.cache);

        // Each mesh is its own task, since their costs differ widely.
        let mut meshes: Vec<PlacedMesh> = requests
            .par_iter()
            .with_max_len(1)
            .map(|request| cached_or_inflated(request, view.detail, world, stats, &self.cache))
            .collect::<Result<_>>()?;
        meshes.extend(near_interiors(world, stats, view, cut_away, &self.cache)?);
        if let Some((lod, wanted)) = cut_away.zip(view.cutaway) {
            meshes.push(cutaway::cut_mesh(
                world,
                stats,
                lod,
                wanted.storey,
                &self.cache,
            )?);
        }
        self.cache.store_scene(&meshes);

        Ok(Scene {
            world: source.clone(),
            planted: world.clone(),
            is_thinned: planted.weights.iter().any(|&weight| weight > 1),
            detail: view.detail,
            meshes,
            cover: self.cover.grow(source, view.eye)?,
            materials: world.materials().into(),
            triangles: triangles_by_level(&planted, stats, &landscape),
            landscape,
            is_streaming: has_deferred || !stats.is_complete(),
            is_budget_limited,
        })
    }
}

fn copies_for(detail: Detail, world: &World) -> Vec<WorldCopy> {
    let wipe_copy = |side, level| WorldCopy {
        side: Some(side),
        limits: LevelLimits {
            forced_level: Some(level),
            max_triangles: MAX_SCENE_TRIANGLES / 2,
        },
    };
    let limits = match detail {
        Detail::BySize => LevelLimits {
            forced_level: None,
            max_triangles: MAX_SCENE_TRIANGLES.min(world.config.viewing.budget as usize),
        },
        Detail::Level(level) => LevelLimits {
            forced_level: Some(level),
            max_triangles: MAX_SCENE_TRIANGLES,
        },
        Detail::Colliders => LevelLimits {
            forced_level: Some(world.level_count() - 1),
            max_triangles: MAX_SCENE_TRIANGLES,
        },
        Detail::Wipe([left, right]) => {
            return vec![
                wipe_copy(WipeSide::Left, left),
                wipe_copy(WipeSide::Right, right),
            ];
        }
    };
    vec![WorldCopy { side: None, limits }]
}

/// Once the uncached requests add up to [`TRIANGLES_PER_PASS`], lowers the remaining uncached ones
/// to the coarsest level of detail. Returns whether any was lowered. `requests` must be ordered
/// from near to far.
fn defer_far_requests(
    requests: &mut [MeshRequest],
    world: &World,
    stats: &WorldStats,
    cache: &MeshCache,
) -> bool {
    let coarsest = world.level_count() - 1;
    let mut triangles_left = TRIANGLES_PER_PASS;
    let mut has_deferred = false;

    for MeshRequest { instances, .. } in requests {
        if cache.get(mesh_key(instances, stats)).is_some() {
            continue;
        }
        if triangles_left > 0 {
            let triangles = instances.iter().map(|&lod| stats.triangles_of(lod)).sum();
            triangles_left = triangles_left.saturating_sub(triangles);
            continue;
        }
        for lod in instances {
            has_deferred |= lod.level < coarsest;
            lod.level = coarsest;
        }
    }
    has_deferred
}

/// Takes a mesh from the cache, or else inflates it.
fn cached_or_inflated(
    request: &MeshRequest,
    detail: Detail,
    world: &World,
    stats: &WorldStats,
    cache: &MeshCache,
) -> Result<PlacedMesh> {
    let mut key = mesh_key(&request.instances, stats);
    let shows_colliders = detail == Detail::Colliders;
    if shows_colliders {
        key = key.label("colliders");
    }
    let mut placed = match cache.get(key) {
        Some(cached) => cached.reused_for(&request.instances),
        None => PlacedMesh::inflate(world, &request.instances, key, shows_colliders)?,
    };
    placed.side = request.side;
    Ok(placed)
}

/// Returns the whole world's triangle count at each level of detail. The list is empty until every
/// batch has been measured.
fn triangles_by_level(
    planted: &PlantedWorld,
    stats: &WorldStats,
    landscape: &Landscape,
) -> Vec<Triangles> {
    let world = &planted.world;
    if !stats.is_complete() {
        return Vec::new();
    }

    let mut totals = Vec::new();
    for level in 0..usize::from(world.level_count()) {
        let mut total = Triangles {
            terrain: landscape.triangles[level],
            buildings: 0,
            other: landscape.waters.mesh.triangle_count(),
        };
        for (index, batch) in world.parts.batches.iter().enumerate() {
            let triangles = stats.batches[index].total_triangles(level);
            total.add(batch.header.category, triangles * planted.weights[index]);
        }
        totals.push(total);
    }
    totals
}
