//! The imported images that materials use, as the layers of one texture array.

use super::textures;
use glam::Vec2;
use std::sync::Arc;
use three_d::core::{Context, Texture2DArray};
use worldloom_runtime::Material;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::weave::SharedImage;

/// A vertex names a layer in one byte, in which 0 means none.
const MAX_LAYERS: usize = 255;
const LAYER_SIDE_PX: usize = 1024;
/// With more layers than this, each gets half the side, to save memory.
const MAX_FULL_SIZE_LAYERS: usize = 24;

/// Every material's images, on the GPU.
pub struct GpuImages {
    /// The image in each layer.
    images: Vec<SharedImage>,
    pub texture: Texture2DArray,
}

impl GpuImages {
    /// Uploads the materials' images, or returns `earlier` if it holds the same images.
    pub fn new(context: &Context, materials: &[Material], earlier: Option<Self>) -> Self {
        let images = distinct_images(materials);
        if let Some(earlier) = earlier
            && earlier.images == images
        {
            return earlier;
        }

        let texture = textures::upload_array(context, &layers_for(&images));
        Self { images, texture }
    }

    /// Returns the layers of a material's colour, normal and roughness images, counted from 1. 0
    /// means that the material has no such image.
    pub fn layers_of(&self, material: &Material) -> [u8; 3] {
        material.images.all().map(|image| match image {
            Some(image) => self.layer_of(&image.pixels),
            None => 0,
        })
    }

    fn layer_of(&self, image: &SharedImage) -> u8 {
        // Comparing pointers first usually spares comparing pixels.
        let is_same = |other: &SharedImage| Arc::ptr_eq(other, image) || other == image;
        self.images
            .iter()
            .position(is_same)
            .map_or(0, |index| index as u8 + 1)
    }
}

/// Returns one image for each name, in the order of the names.
fn distinct_images(materials: &[Material]) -> Vec<SharedImage> {
    let mut named: Vec<_> = materials
        .iter()
        .flat_map(|material| material.images.all())
        .flatten()
        .collect();
    named.sort_by_key(|image| &image.name);
    named.dedup_by_key(|image| &image.name);
    named.truncate(MAX_LAYERS);
    named
        .into_iter()
        .map(|image| image.pixels.clone())
        .collect()
}

/// Resamples the images to one size. An array cannot be empty, so with no images it gets a blank
/// layer.
fn layers_for(images: &[SharedImage]) -> Vec<Grid<[u8; 4]>> {
    if images.is_empty() {
        return vec![Grid::filled(2, 2, [0; 4])];
    }

    let side_px = if images.len() > MAX_FULL_SIZE_LAYERS {
        LAYER_SIDE_PX / 2
    } else {
        LAYER_SIDE_PX
    };
    images
        .iter()
        .map(|image| resample(image, side_px))
        .collect()
}

fn resample(image: &SharedImage, side_px: usize) -> Grid<[u8; 4]> {
    Grid::from_fn(side_px, side_px, |x, y| {
        let fraction = Vec2::new(x as f32, y as f32) / (side_px - 1) as f32;
        image
            .channels(fraction)
            .map(|channel| (channel * 255.0 + 0.5) as u8)
    })
}
