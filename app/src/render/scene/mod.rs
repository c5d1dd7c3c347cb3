//! A scene: the meshes and textures that show a world from one viewpoint, in main memory.
//!
//! The [`SceneBuilder`] grows the plants (`plants`), measures every instance (`batch_stats`),
//! groups the instances into cells (`quadtree`), gives each a level of detail (`levels`) and
//! generates a mesh for each cell (`meshes`). The nearest buildings also get
//! their `interiors`, and one may be a `cutaway`. The ground and its water are a [`Landscape`], and
//! what grows underfoot is its `cover`.

mod batch_stats;
mod builder;
mod cover;
mod cutaway;
mod ground_layers;
pub mod ground_light;
mod interiors;
mod landscape;
mod levels;
mod lit_mesh;
mod mesh_cache;
mod meshes;
mod plants;
mod quadtree;
mod spray;
mod verges;

pub use batch_stats::InstanceLod;
pub use builder::{PlannedInstance, SceneBuilder, ScenePlan};
pub use cover::CoverDrift;
pub use cutaway::cut_above;
pub use ground_layers::GroundTexel;
pub use interiors::RoomLamp;
pub use landscape::Landscape;
pub use meshes::{InstanceSpan, PlacedMesh};
pub use plants::Planter;

use super::lod::{Detail, WipeSide};
use glam::Vec3;
use std::collections::HashSet;
use std::sync::Arc;
use worldloom_authoring::export::Triangles;
use worldloom_runtime::geometry::{Bounds, RayHit};
use worldloom_runtime::{Material, World};

/// A world made ready to draw. It is cheap to clone, since its meshes are shared.
#[derive(Clone)]
pub struct Scene {
    pub world: Arc<World>,
    /// That world with the shown plants as batches. An [`InstanceLod`] refers to this one.
    pub planted: Arc<World>,
    /// Whether far plants were left out.
    pub is_thinned: bool,
    pub detail: Detail,
    pub landscape: Arc<Landscape>,
    /// The buildings, streets, trees and props.
    pub meshes: Vec<PlacedMesh>,
    /// The grass, flowers and stones around the eye.
    pub cover: Arc<[CoverDrift]>,
    /// What the meshes' material indices refer to.
    pub materials: Vec<Material>,
    /// The whole world's triangle counts at each level of detail. Empty until every instance has
    /// been measured. Where plants are thinned, it estimates the trees and leaves out the rest.
    pub triangles: Vec<Triangles>,
    /// Whether another pass of the builder would give finer meshes.
    pub is_streaming: bool,
    /// Whether far instances are coarser than their size on screen calls for, to keep to a triangle
    /// budget.
    pub is_budget_limited: bool,
}

/// Where a ray meets an instance.
#[derive(Debug, Clone, Copy)]
pub struct InstanceHit {
    pub instance: InstanceLod,
    /// In world metres.
    pub point: Vec3,
}

impl Scene {
    /// Counts the triangles drawn at each level of detail, without the ground and its water.
    pub fn shown_triangles(&self) -> Vec<usize> {
        let mut counts = vec![0; self.world.level_count().into()];
        for mesh in &self.meshes {
            let mut triangle_start = 0;
            for span in mesh.spans.iter() {
                let count = span.end.triangles - triangle_start;
                counts[usize::from(span.instance.level)] += count as usize;
                triangle_start = span.end.triangles;
            }
        }
        counts
    }

    /// Returns the size of the meshes in bytes.
    pub fn mesh_bytes(&self) -> usize {
        self.meshes
            .iter()
            .map(|placed| placed.mesh.byte_count())
            .sum()
    }

    /// Returns whether two scenes have the same landscape and the same meshes, in any order.
    pub fn looks_like(&self, other: &Self) -> bool {
        let mesh_ids = |scene: &Self| -> HashSet<_> {
            scene
                .meshes
                .iter()
                .map(|mesh| (mesh.key, mesh.side))
                .collect()
        };
        Arc::ptr_eq(&self.landscape, &other.landscape)
            && Arc::ptr_eq(&self.cover, &other.cover)
            && mesh_ids(self) == mesh_ids(other)
    }

    /// Returns the first instance that a ray meets. `side` matters only in a split screen
    /// ([`Detail::Wipe`]).
    pub fn first_hit(&self, from: Vec3, direction: Vec3, side: WipeSide) -> Option<InstanceHit> {
        let mut nearest: Option<(&PlacedMesh, RayHit)> = None;
        for placed in &self.meshes {
            if placed.is_drawn_on(side)
                && ray_meets(placed.bounds, from, direction)
                && let Some(hit) = placed.mesh.cast_ray(from - placed.origin, direction)
                && nearest.is_none_or(|(_, earlier)| hit.distance < earlier.distance)
            {
                nearest = Some((placed, hit));
            }
        }
        let (placed, hit) = nearest?;

        let mut spans = placed.spans.iter();
        let span = spans.find(|span| hit.vertex < span.end.vertices as usize)?;
        Some(InstanceHit {
            instance: span.instance,
            point: from + direction * hit.distance,
        })
    }
}

/// Returns whether a ray hits a box, by the slab test.
fn ray_meets(bounds: Bounds, from: Vec3, direction: Vec3) -> bool {
    let to_min = (bounds.min - from) / direction;
    let to_max = (bounds.max - from) / direction;
    let enters_at = to_min.min(to_max).max_element().max(0.0);
    let leaves_at = to_min.max(to_max).min_element();
    enters_at <= leaves_at
}
