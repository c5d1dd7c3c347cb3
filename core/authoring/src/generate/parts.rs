//! Collects the results of the generation steps into [`Parts`]: the XML, maps and instances from
//! which a world is assembled.

use super::build::{BuildInputs, Built};
use super::nature::Nature;
use crate::project::{Layer, Project};
use std::sync::Arc;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::{Community, Config, DetailTexture, GroundWeights, Parts};

/// Gathers the data of a world. `built` holds the towns and roads, and `nature` the vegetation. The
/// mesh generators are still XML text, to be compiled later.
pub fn collect(
    inputs: &BuildInputs,
    built: Built,
    nature: &Nature,
    paint: Arc<Grid<GroundWeights>>,
) -> Parts {
    let mut batches = built.batches;
    batches.extend(nature.batches.iter().cloned());

    let textures = &inputs.project.textures;
    Parts {
        xml: inputs.sources.world_xml(&config(inputs.project)).into(),
        ground: inputs.infrastructure.ground.clone(),
        communities: inputs.owners.clone(),
        resources: inputs.resources.0.clone(),
        cover: nature.cover.clone(),
        paint,
        wetness: inputs.land.waters.wetness.clone(),
        ground_texture: textures.ground.as_ref().map(|image| image.pixels.clone()),
        detail_texture: textures.detail.as_ref().map(|image| image.pixels.clone()),
        layout: built.layout.into(),
        batches,
        assets: inputs.sources.assets.clone(),
    }
}

/// Converts the designer's ground paint to a grid, which is only 2 by 2 if nothing is painted.
pub fn ground_paint(layer: &Layer<GroundWeights>) -> Grid<GroundWeights> {
    let unpainted = GroundWeights::default();
    if layer.is_all(unpainted) {
        Grid::filled(2, 2, unpainted)
    } else {
        layer.to_grid()
    }
}

/// Returns the project settings that are stored in the built world.
fn config(project: &Project) -> Config {
    let textures = &project.textures;
    let communities = project.communities.iter();
    Config {
        name: project.name.clone(),
        seed: project.seed,
        size_m: project.size_m(),
        sea_level_m: project.terrain.sea_level_m,
        colouring: project.colouring,
        viewing: project.viewing,
        ground_texture_strength: textures
            .ground
            .as_ref()
            .map(|texture| texture.strength / 100.0),
        detail_texture: textures.detail.as_ref().map(|texture| DetailTexture {
            strength: texture.strength / 100.0,
            span_m: texture.span_m,
        }),
        communities: communities.map(Community::without_growth).collect(),
    }
}
