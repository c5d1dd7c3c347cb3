//! The imported images that materials use, as the layers of one texture array.

use super::textures::{self, Sampling};
use std::collections::BTreeMap;
use three_d::core::{Context, Texture2DArray};
use worldloom_authoring::generate::MAX_PREVIEWED_PICTURES;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::{Material, NamedImage};

const MAX_LAYER_SIDE_PX: usize = 1024;
/// The layers get smaller until they have no more pixels than this in all.
const MAX_PIXELS: usize = 64 << 20;

/// What tells one layer from another. An image is enlarged in a different way to stay pixelated.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LayerKey {
    image_name: String,
    is_pixelated: bool,
}

impl LayerKey {
    fn new(material: &Material, image: &NamedImage) -> Self {
        Self {
            image_name: image.name.clone(),
            is_pixelated: material.surface.sampler.is_pixelated,
        }
    }
}

/// Every material's images, on the GPU.
pub struct GpuImages {
    /// The image in each layer, sorted by key.
    layers: Vec<(LayerKey, NamedImage)>,
    pub texture: Texture2DArray,
}

impl GpuImages {
    /// Uploads the materials' images, or returns `earlier` if it holds the same images.
    pub fn new(context: &Context, materials: &[Material], earlier: Option<Self>) -> Self {
        let mut distinct = BTreeMap::new();
        for material in materials {
            for image in material.images.all().into_iter().flatten() {
                distinct.insert(LayerKey::new(material, image), image.clone());
            }
        }
        let layers = Vec::from_iter(distinct.into_iter().take(MAX_PREVIEWED_PICTURES));
        if let Some(earlier) = earlier
            && earlier.layers == layers
        {
            return earlier;
        }

        let texture = textures::upload_array(
            context,
            &at_one_size(&layers),
            Sampling::RepeatedWithMipmaps,
        );
        Self { layers, texture }
    }

    pub fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    /// Returns the layers of a material's colour, normal, roughness and emission images, counted
    /// from 1. 0 means that the material has no such image.
    pub fn layers_of(&self, material: &Material) -> [f32; 4] {
        material.images.all().map(|image| {
            let key = image.map(|image| LayerKey::new(material, image));
            let index = key.and_then(|key| {
                self.layers
                    .binary_search_by(|(other, _)| other.cmp(&key))
                    .ok()
            });
            index.map_or(0.0, |index| index as f32 + 1.0)
        })
    }
}

/// Resamples the images to one size. An array cannot be empty, so with no images it gets a blank
/// layer.
fn at_one_size(layers: &[(LayerKey, NamedImage)]) -> Vec<Grid<[u8; 4]>> {
    if layers.is_empty() {
        return vec![Grid::filled(2, 2, [0; 4])];
    }
    let mut side_px = MAX_LAYER_SIDE_PX;
    while layers.len() * side_px * side_px > MAX_PIXELS {
        side_px /= 2;
    }
    layers
        .iter()
        .map(|(key, image)| resample(&grid_of(image), side_px, key.is_pixelated))
        .collect()
}

pub fn grid_of(image: &NamedImage) -> Grid<[u8; 4]> {
    let [width, height] = image.size_px();
    Grid::from_fn(width, height, |x, y| image.rgba()[y * width + x])
}

pub fn resample(image: &Grid<[u8; 4]>, side_px: usize, is_pixelated: bool) -> Grid<[u8; 4]> {
    let size = image.size().as_vec2();
    Grid::from_fn_parallel(side_px, side_px, |x, y| {
        // In the image's pixels, whose centres are at the halves.
        let at = (glam::Vec2::new(x as f32, y as f32) + 0.5) / side_px as f32 * size;
        if is_pixelated {
            return image[(at.x as usize, at.y as usize)];
        }
        let channels = image.channels((at - 0.5) / image.steps());
        channels.map(|channel| (channel * 255.0 + 0.5) as u8)
    })
}
