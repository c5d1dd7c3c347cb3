//! The designer's pictures, as the layers of one texture.

use three_d::core::{Context, Interpolation, Mipmap, Texture2DArray, Wrapping};
use worldloom_runtime::Material;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::weave::Picture;

/// A layer's number travels in a byte, in which 0 means none.
const MOST_LAYERS: usize = 255;
/// With more pictures than this, each gets half the side.
const MOST_FINE_LAYERS: usize = 24;

pub struct GpuPictures {
    layers: Vec<Picture>,
    pub texture: Texture2DArray,
}

impl GpuPictures {
    pub fn new(context: &Context, materials: &[Material], earlier: Option<Self>) -> Self {
        let mut named: Vec<_> = materials
            .iter()
            .flat_map(|material| material.pictures.iter().flatten())
            .collect();
        named.sort_by_key(|(name, _)| name);
        named.dedup_by_key(|(name, _)| name);
        let layers: Vec<Picture> = named
            .into_iter()
            .take(MOST_LAYERS)
            .map(|(_, picture)| picture.clone())
            .collect();
        if let Some(earlier) = earlier.filter(|earlier| earlier.layers == layers) {
            return earlier;
        }
        let side = if layers.is_empty() {
            2
        } else if layers.len() > MOST_FINE_LAYERS {
            512
        } else {
            1024
        };
        let fitted = |picture: Option<&Picture>| {
            Grid::from_fn(side, side, |x, y| {
                picture.map_or([0; 4], |it| {
                    it.channels(glam::Vec2::new(x as f32, y as f32) / (side - 1) as f32)
                        .map(|channel| (channel * 255.0 + 0.5) as u8)
                })
            })
        };
        let pixels: Vec<_> = (0..layers.len().max(1))
            .map(|layer| fitted(layers.get(layer)))
            .collect();
        let (smooth, repeat) = (Interpolation::Linear, Wrapping::Repeat);
        let texture = Texture2DArray::new_empty::<[u8; 4]>(
            context,
            side as u32,
            side as u32,
            pixels.len() as u32,
            smooth,
            smooth,
            Some(Mipmap::default()),
            repeat,
            repeat,
        );
        texture.fill(&Vec::from_iter(pixels.iter().map(Grid::cells)));
        Self { layers, texture }
    }

    /// From 1, for the colour, the normals and the roughness.
    pub fn layers_of(&self, material: &Material) -> [u8; 3] {
        let number = |(_, picture): &(String, Picture)| {
            self.layers
                .iter()
                .position(|layer| std::sync::Arc::ptr_eq(layer, picture) || layer == picture)
        };
        material.pictures.each_ref().map(|picture| {
            picture
                .as_ref()
                .and_then(number)
                .map_or(0, |layer| layer as u8 + 1)
        })
    }
}
