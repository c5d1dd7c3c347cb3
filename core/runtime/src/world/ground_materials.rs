//! The tiling materials of the ground: one for each layer that is no shade of another.

use super::Config;
use crate::catalogue::{GroundLayer, Table};
use crate::error::Result;
use crate::geometry::Colour;
use crate::weave::{Assets, Material, NamedImage};

const WHITE: Colour = Colour([u8::MAX; 3]);

/// Fails if a layer names a picture that the assets lack.
pub(super) fn of(config: &Config, assets: &Assets) -> Result<Vec<Material>> {
    let catalogue = &config.catalogue;
    let mut materials = Vec::new();
    for (row, layer) in catalogue.rows(Table::Layers).zip(&catalogue.layers) {
        if layer.is_shade {
            continue;
        }
        let find = |key: &str, name: &Option<String>| {
            let Some(name) = name.clone() else {
                return Ok(None);
            };
            match assets.images.get(&name).cloned() {
                Some(pixels) => Ok(Some(NamedImage { name, pixels })),
                None => Err(row.wrong_value(key, "is not among the project's imported pictures")),
            }
        };
        let mut material = with_pattern(layer, config);
        material.images.colour = find("image", &layer.image)?;
        material.images.normal = find("normal", &layer.normal)?;
        if material.images.colour.is_some() {
            material.colour = WHITE;
        }
        materials.push(material);
    }
    Ok(materials)
}

fn with_pattern(layer: &GroundLayer, config: &Config) -> Material {
    // The pattern darkens the colour, so that is lightened to keep the layer's mean.
    let colour = config.colouring.colour_of(layer) / layer.pattern.mean_brightness();
    Material {
        name: layer.name.clone(),
        colour: Colour::from_unit(colour),
        pattern: layer.pattern,
        span_m: layer.span_m,
        ..Material::plain()
    }
}
