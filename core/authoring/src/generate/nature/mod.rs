//! Maps what covers the ground besides its biomes: trodden earth, forest floor and the resources'
//! stains. The plants themselves are grown by the runtime, except in a project of format 1.

mod cover;
mod version_1;

pub use version_1::thinning_warning;

use super::cache::{ByAddress, Cached};
use super::infrastructure::Infrastructure;
use super::land::Land;
use super::resources::{PaintedDensity, Resources};
use crate::project::{Layer, MAP_RESOLUTION, TreeGenerators};
use cover::{BuiltUp, GroundCover};
use glam::USizeVec2;
use std::sync::Arc;
use version_1::Scatter;
use worldloom_runtime::catalogue::Resource;
use worldloom_runtime::world::Batch;

/// What nature is made from, besides the land and what is built on it.
#[derive(PartialEq)]
pub struct NatureSettings {
    pub resources: Vec<Resource>,
    /// Thickens or thins the trees, without changing the resource that buildings use.
    pub tree_paint: Layer<u8>,
    pub version_1_trees: Option<TreeGenerators>,
}

pub struct Nature {
    pub ground: GroundCover,
    /// The stored trees and rocks of a project of format 1.
    pub batches: Vec<Arc<Batch>>,
}

/// Runs and caches the steps that make a [`Nature`].
#[derive(Default)]
pub struct NatureSteps {
    built_up: Cached<ByAddress<Infrastructure>, BuiltUp>,
    /// For each resource.
    with_tree_paint: Vec<PaintedDensity>,
    nature: Cached<NatureInputs, Nature>,
}

#[derive(PartialEq)]
struct NatureInputs {
    infrastructure: ByAddress<Infrastructure>,
    resources: ByAddress<Resources>,
    settings: NatureSettings,
}

impl NatureSteps {
    pub fn run(
        &mut self,
        land: &Land,
        infrastructure: &ByAddress<Infrastructure>,
        resources: &ByAddress<Resources>,
        settings: NatureSettings,
    ) -> ByAddress<Nature> {
        let built_up = self.built_up.update(infrastructure.clone(), |_, earlier| {
            BuiltUp::map(infrastructure, earlier.map(|earlier| &*earlier.result))
        });
        let mut densities = resources.coarse.clone();
        (self.with_tree_paint).resize_with(densities.len(), Default::default);
        for (index, resource) in settings.resources.iter().enumerate() {
            if resource.is_woods {
                densities[index] = self.with_tree_paint[index].get(
                    &densities[index],
                    &settings.tree_paint,
                    USizeVec2::splat(MAP_RESOLUTION),
                );
            }
        }

        let inputs = NatureInputs {
            infrastructure: infrastructure.clone(),
            resources: resources.clone(),
            settings,
        };
        self.nature.update(inputs, |inputs, earlier| {
            let settings = &inputs.settings;
            let earlier = earlier.filter(|old| old.inputs.settings.resources == settings.resources);
            let known = earlier.map(|earlier| &earlier.result.ground);
            let ground = GroundCover::map(built_up.0, &settings.resources, densities, known);
            let batches = settings.version_1_trees.as_ref().map(|trees| {
                let scatter = Scatter {
                    land,
                    infrastructure,
                    occupied: infrastructure.occupied(),
                    resources: &ground.densities,
                    cover: &ground.cover,
                    tree_paint: &settings.tree_paint,
                    trees,
                };
                scatter.batches()
            });
            Nature {
                ground,
                batches: batches.unwrap_or_default(),
            }
        })
    }
}
