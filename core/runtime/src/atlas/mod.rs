//! Gives a mesh of many materials one or two, that any engine's standard shader can draw.
//!
//! The patterns are stacked in a trim sheet (`sheet`): a tall picture one pattern wide, so that it
//! still repeats along U. Colours move into the vertices, and triangles that reach beyond their
//! pattern's band are cut (`merge`).

mod merge;
mod sheet;

pub use merge::{Merged, MergedPart};

use crate::geometry::{Colour, Mesh};
use crate::weave::{Alpha, Material, Wrap};
use sheet::{Band, Sheet};

/// The sheet's materials, in the order in which they follow a world's.
const SHEET_MATERIALS: [(&str, Alpha); 3] = [
    ("Atlas", Alpha::Opaque),
    ("Atlas with holes", Alpha::CUT_OUT),
    ("Atlas glass", Alpha::Blend),
];

/// One set of textures that stands in for nearly all of a world's materials.
///
/// A material keeps to itself if it has imported pictures, is unlit or two-sided, or has its own
/// wrapping, cut-off or strength of emission.
#[derive(Debug, Clone)]
pub struct Atlas {
    materials: Vec<Material>,
    /// For each of the world's materials, where it lies on the sheet.
    bands: Vec<Option<Band>>,
}

impl Atlas {
    /// Draws the atlas for [`World::materials`](crate::World::materials).
    pub fn new(materials: &[Material]) -> Self {
        let Sheet { images, bands } = Sheet::draw(materials);
        let emits_light = images.emission.is_some();

        let mut materials = materials.to_vec();
        for (name, alpha) in SHEET_MATERIALS {
            let mut material = Material::plain();
            material.name = name.into();
            material.colour = Colour([u8::MAX; 3]);
            material.span_m = 1.0;
            material.images = images.clone();
            material.surface.alpha = alpha;
            material.surface.roughness = 1.0;
            material.surface.metallic = 1.0;
            material.surface.emission = [if emits_light { u8::MAX } else { 0 }; 3];
            material.surface.sampler.wrap = [Wrap::Repeat, Wrap::Clamp];
            materials.push(material);
        }
        Self { materials, bands }
    }

    /// Returns the materials that a merged mesh refers to: the world's, and then the atlas's own.
    /// Those are a solid one, one with holes and one that blends, and share their textures.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// Returns whether merging gives one of the world's materials the atlas's in its place.
    pub fn holds(&self, material: usize) -> bool {
        self.bands.get(material).is_some_and(Option::is_some)
    }

    /// Returns a copy of one of the world's meshes that looks the same, with the atlas's materials:
    /// one for all that is opaque, with holes if there are leaves, and one for glass.
    pub fn merge(&self, mesh: &Mesh) -> Merged {
        merge::merge(self, mesh)
    }

    /// Returns the index of the atlas's material that has this kind of alpha.
    fn material_with(&self, alpha: Alpha) -> u16 {
        let own = SHEET_MATERIALS.iter().position(|&(_, own)| own == alpha);
        (self.bands.len() + own.unwrap_or(0)) as u16
    }
}
