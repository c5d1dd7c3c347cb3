//! Builds scenes in passes. A pass inflates only the cells that changed or need other levels, and
//! only so much at a time, so that a large world appears at once and then sharpens.

use super::Scene;
use super::batch_stats::{InstanceLod, WorldStats};
use super::landscape::Landscape;
use super::levels::{LevelChooser, LevelLimits};
use super::mesh_cache::MeshCache;
use super::meshes::{PlacedMesh, mesh_key};
use super::quadtree::Quadtree;
use crate::render::lod::{Detail, LodView, WipeSide};
use rayon::prelude::*;
use std::sync::Arc;
use worldloom_authoring::export::Triangles;
use worldloom_runtime::{Result, World};

/// The most memory that a scene's meshes may take.
const MAX_SCENE_BYTES: usize = 640 << 20;
/// With its share of the vertices.
const BYTES_PER_TRIANGLE: usize = 80;
const MAX_SCENE_TRIANGLES: usize = MAX_SCENE_BYTES / BYTES_PER_TRIANGLE;
/// After a pass has inflated this many triangles, the farther cells stay coarse until the next.
const TRIANGLES_PER_PASS: usize = 700_000;

/// Makes [`Scene`]s, and keeps all that the next one may reuse.
#[derive(Default)]
pub struct SceneBuilder {
    landscape: Option<Arc<Landscape>>,
    stats: Option<WorldStats>,
    quadtree: Quadtree,
    level_chooser: LevelChooser,
    cache: MeshCache,
}

/// One copy of all of a world's instances. A wipe has two, and any other scene has one.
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
    /// The finished scene, after as many passes as that takes.
    pub fn build(&mut self, world: &Arc<World>, view: LodView) -> Result<Scene> {
        loop {
            let scene = self.pass(world, view)?;
            if !scene.is_streaming {
                return Ok(scene);
            }
        }
    }

    /// A scene that can be drawn. If it `is_streaming`, another pass will improve it.
    pub fn pass(&mut self, world: &Arc<World>, view: LodView) -> Result<Scene> {
        let landscape = Landscape::new(world, self.landscape.take());
        self.landscape = Some(landscape.clone());

        let stats = WorldStats::measure(world, self.stats.take())?;
        let stats = &*self.stats.insert(stats);

        let mut cells = self.quadtree.divide(world, stats, view);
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

        requests.sort_by_key(|request| {
            stats.bounds_of(request.instances[0]).distance_to(view.eye) as u32
        });
        let has_deferred = defer_far_requests(&mut requests, world, stats, &self.cache);

        // One task a mesh, since their costs differ widely.
        let meshes: Vec<PlacedMesh> = requests
            .par_iter()
            .with_max_len(1)
            .map(|request| fulfil(request, world, stats, &self.cache))
            .collect::<Result<_>>()?;
        self.cache.store_scene(&meshes);

        Ok(Scene {
            world: world.clone(),
            detail: view.detail,
            meshes,
            materials: world.materials().into(),
            triangles: triangles_by_level(world, stats, &landscape),
            landscape,
            is_streaming: has_deferred || !stats.is_complete(),
            is_budget_limited,
        })
    }
}

fn copies_for(detail: Detail, world: &World) -> Vec<WorldCopy> {
    let copy = |side, forced_level, max_triangles| WorldCopy {
        side,
        limits: LevelLimits {
            forced_level,
            max_triangles,
        },
    };
    match detail {
        Detail::BySize => {
            let budget = world.config.viewing.budget as usize;
            vec![copy(None, None, MAX_SCENE_TRIANGLES.min(budget))]
        }
        Detail::Level(level) => vec![copy(None, Some(level), MAX_SCENE_TRIANGLES)],
        Detail::Wipe([left, right]) => vec![
            copy(Some(WipeSide::Left), Some(left), MAX_SCENE_TRIANGLES / 2),
            copy(Some(WipeSide::Right), Some(right), MAX_SCENE_TRIANGLES / 2),
        ],
    }
}

/// Lowers to the coarsest level the requests that this pass has no time for, and returns whether
/// there were any. The requests are ordered from near to far.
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
fn fulfil(
    request: &MeshRequest,
    world: &World,
    stats: &WorldStats,
    cache: &MeshCache,
) -> Result<PlacedMesh> {
    let key = mesh_key(&request.instances, stats);
    let mut placed = match cache.get(key) {
        Some(cached) => cached.reused_for(&request.instances),
        None => PlacedMesh::inflate(world, &request.instances, key)?,
    };
    placed.side = request.side;
    Ok(placed)
}

/// The whole world's triangles at each level, or nothing if some are not counted yet.
fn triangles_by_level(world: &World, stats: &WorldStats, landscape: &Landscape) -> Vec<Triangles> {
    if !stats.is_complete() {
        return Vec::new();
    }

    let mut totals = Vec::new();
    for level in 0..usize::from(world.level_count()) {
        let mut total = Triangles {
            terrain: landscape.triangles[level],
            buildings: 0,
            other: landscape.water.triangle_count(),
        };
        for (batch, batch_stats) in world.parts.batches.iter().zip(&stats.batches) {
            total.add(batch.header.category, batch_stats.total_triangles(level));
        }
        totals.push(total);
    }
    totals
}
