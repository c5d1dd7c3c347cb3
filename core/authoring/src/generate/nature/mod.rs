//! Generates what shows the resources: trees where there is wood, rocks where there is stone or
//! iron, and the ground cover.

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
pub struct Planting {
    /// Thickens or thins the trees, without changing the wood resource that buildings use.
    pub paint: Layer<[u8; 1]>,
    pub trees: TreeGenerators,
}

/// The trees and rocks of a world, and its ground cover.
pub struct Nature {
    pub batches: Vec<Arc<Batch>>,
    pub cover: Arc<CoverMap>,
}

impl Nature {
    pub fn grow(
        land: &Land,
        infrastructure: &Infrastructure,
        resources: &ResourceMap,
        planting: &Planting,
    ) -> Self {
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
