//! Converts a project's settings and paint to the forms that a built world stores.

use super::sources::Sources;
use crate::project::{Layer, PaintLayers, Project, Terrain};
use worldloom_runtime::world::{Community, Config, DetailTexture, Plane, uniform_plane};

/// Converts a layer to a plane, which is only 2 by 2 if nothing is painted.
pub fn plane_of(layer: &Layer<u8>, blank: u8) -> Plane {
    if layer.is_all(blank) {
        uniform_plane(blank)
    } else {
        layer.to_grid().into()
    }
}

/// Returns a plane for each name.
pub fn planes_of(layers: &PaintLayers, names: &[String]) -> Vec<Plane> {
    names
        .iter()
        .map(|name| plane_of(&layers.get_or_blank(name), layers.blank()))
        .collect()
}

/// Returns the project settings that are stored in the built world.
pub fn config(project: &Project, sources: &Sources) -> Config {
    let textures = &project.textures;
    let communities = project.communities.iter();

    Config {
        name: project.name.clone(),
        seed: project.seed,
        size_m: project.size_m(),
        sea_level_m: project.terrain.sea_level_m,
        colouring: project.colouring,
        woodland: project.terrain.woodland / Terrain::WOODLAND.default,
        catalogue: sources.catalogue.clone(),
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
