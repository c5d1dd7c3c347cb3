//! Maps what covers the ground besides its biomes: trodden earth, forest floor and the resources'
//! stains. The plants themselves are grown by the runtime, except in a project of format 1.

mod cover;
mod version_1;

pub use version_1::thinning_warning;

use super::infrastructure::Infrastructure;
use super::land::Land;
use super::resources::{self, Resources};
use crate::project::{Layer, MAP_RESOLUTION, TreeGenerators};
use cover::CoverMap;
use glam::USizeVec2;
use std::sync::Arc;
use version_1::Scatter;
use worldloom_runtime::catalogue::Resource;
use worldloom_runtime::world::{Batch, Plane};

/// What nature is made from, besides the land and what is built on it.
#[derive(PartialEq)]
pub struct NatureSettings {
    pub resources: Vec<Resource>,
    /// Thickens or thins the trees, without changing the resource that buildings use.
    pub tree_paint: Layer<u8>,
    pub version_1_trees: Option<TreeGenerators>,
}

pub struct Nature {
    pub cover: Arc<CoverMap>,
    /// How much each resource shows on the ground.
    pub stains: Vec<Plane>,
    /// The stored trees and rocks of a project of format 1.
    pub batches: Vec<Arc<Batch>>,
}

impl Nature {
    pub fn grow(
        land: &Land,
        infrastructure: &Infrastructure,
        resources: &Resources,
        settings: &NatureSettings,
    ) -> Self {
        let mut densities = resources.coarse.clone();
        for (density, resource) in densities.iter_mut().zip(&settings.resources) {
            if resource.is_woods {
                *density = resources::painted(
                    density,
                    &settings.tree_paint,
                    USizeVec2::splat(MAP_RESOLUTION),
                );
            }
        }
        let (cover, stains) = cover::ground_cover(infrastructure, &settings.resources, &densities);

        let batches = match &settings.version_1_trees {
            Some(trees) => {
                let tree_paint = &settings.tree_paint;
                Scatter {
                    land,
                    infrastructure,
                    resources: &densities,
                    cover: &cover,
                    tree_paint,
                    trees,
                }
                .batches()
            }
            None => Vec::new(),
        };
        Self {
            cover: cover.into(),
            stains,
            batches,
        }
    }
}
