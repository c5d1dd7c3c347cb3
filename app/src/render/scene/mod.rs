//! A scene: the meshes and textures that show a world from one viewpoint, in main memory.
//!
//! The runtime streams the meshes, and the [`SceneBuilder`] adds a [`Landscape`]: the ground and its
//! water. Like `gpu`, this folder uses only the runtime's documented API.

mod builder;
mod ground_layers;
pub mod ground_light;
mod landscape;
mod placed_mesh;
mod spray;
mod terrain_shadows;
mod verges;

pub use builder::SceneBuilder;
pub use landscape::Landscape;
pub use placed_mesh::PlacedMesh;

use super::lod::Detail;
use std::collections::HashSet;
use std::sync::Arc;
use worldloom_authoring::export::Triangles;
use worldloom_runtime::{CoverDrift, Material, Streamed, World};

/// A world made ready to draw. It is cheap to clone, since its meshes are shared.
#[derive(Clone)]
pub struct Scene {
    pub world: Arc<World>,
    /// What the runtime gave, for the whole picture or for its left side.
    pub streamed: Arc<Streamed>,
    pub detail: Detail,
    pub landscape: Arc<Landscape>,
    /// The buildings, streets, trees and props.
    pub meshes: Vec<PlacedMesh>,
    /// The grass, flowers and stones around the eye.
    pub cover: Arc<[CoverDrift]>,
    /// What the meshes' material indices refer to.
    pub materials: Vec<Material>,
    /// The whole world's triangle counts at each level of detail. Empty until the builder has
    /// counted them. Where plants are thinned, it estimates the trees and leaves out the rest.
    pub triangles: Vec<Triangles>,
    /// Whether another pass of the builder would give finer meshes.
    pub is_streaming: bool,
    /// Whether far instances are coarser than their size on screen calls for, to keep to a triangle
    /// budget.
    pub is_budget_limited: bool,
}

impl Scene {
    /// Counts the triangles drawn at each level of detail, without the ground and its water.
    pub fn shown_triangles(&self) -> Vec<usize> {
        let mut counts = vec![0; self.world.level_count().into()];
        for mesh in &self.meshes {
            let mut triangle_start = 0;
            for span in mesh.spans.iter() {
                let count = span.triangle_end - triangle_start;
                counts[usize::from(span.level())] += count as usize;
                triangle_start = span.triangle_end;
            }
        }
        counts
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
}
