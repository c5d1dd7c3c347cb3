//! Scatters trees and rocks from the resource map, and generates the ground cover. Trees grow where
//! the land has wood, and rocks lie where it has stone or iron.

mod cover;
mod habitat;
mod scatter;

use super::infrastructure::Infrastructure;
use super::land::{Land, ResourceMap};
use crate::project::{Layer, NATURAL_DENSITY, TreeGenerators, richness};
use cover::CoverMap;
use scatter::Scatter;
use std::sync::Arc;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::Batch;

/// The designer's tree settings.
#[derive(PartialEq)]
pub struct TreeSettings {
    /// Thickens or thins the trees, without changing the wood resource that buildings use.
    pub paint: Layer<[u8; 1]>,
    /// The mesh generators that the trees use.
    pub trees: TreeGenerators,
}

/// The trees and rocks of a world, and its ground cover.
pub struct Nature {
    /// The tree and rock instances, grouped by generator and by area.
    pub batches: Vec<Arc<Batch>>,
    pub cover: Arc<CoverMap>,
}

impl Nature {
    pub fn grow(
        land: &Land,
        infrastructure: &Infrastructure,
        resources: &ResourceMap,
        planting: &TreeSettings,
    ) -> Self {
        // The tree paint scales the wood density. `NATURAL_DENSITY` leaves iron and stone as is.
        let resources = Grid::from_fn(resources.width(), resources.depth(), |x, z| {
            let [wood_paint] = planting.paint.get(x, z);
            richness(
                resources[(x, z)],
                [wood_paint, NATURAL_DENSITY, NATURAL_DENSITY],
            )
        });
        let cover = cover::ground_cover(infrastructure, &resources);

        let scatter = Scatter {
            land,
            infrastructure,
            resources: &resources,
            cover: &cover,
            planting,
        };
        Self {
            batches: scatter.batches(),
            cover: cover.into(),
        }
    }
}
