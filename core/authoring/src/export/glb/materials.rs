//! Adds materials and textures to a GLB on first use, so that it holds only those it needs.

use super::container::{Container, ViewUsage};
use crate::export::names::file_safe;
use crate::export::palette::{GROUND_MATERIAL, WATER_MATERIAL, WATER_OPACITY};
use glam::Vec3;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::{Material, NamedImage, Pattern, SharedImage};
use worldloom_runtime::world::picture;

/// glTF's codes for how a texture wraps.
const CLAMP_TO_EDGE: u32 = 33071;
const REPEAT: u32 = 10497;
const GLASS_ROUGHNESS: f64 = 0.15;
const MATT_ROUGHNESS: f64 = 0.9;
/// A texture is a cut-out if any pixel's alpha is below this.
const ALPHA_CUTOFF: u8 = 128;

/// A material that is in the file.
#[derive(Clone, Copy)]
pub struct WrittenMaterial {
    pub index: usize,
    pub has_texture: bool,
    pub has_normal_map: bool,
}

/// The materials that meshes may refer to, and the file's index for each one written so far.
pub struct MaterialTable<'a> {
    pub materials: &'a [Material],
    written: BTreeMap<u16, WrittenMaterial>,
    /// The index of each texture in the file, by name.
    textures: BTreeMap<String, usize>,
}

impl<'a> MaterialTable<'a> {
    pub fn new(materials: &'a [Material]) -> Self {
        Self {
            materials,
            written: BTreeMap::new(),
            textures: BTreeMap::new(),
        }
    }

    /// Adds a mesh's material to the file, unless it is there already.
    pub fn get_or_add(&mut self, container: &mut Container, id: u16) -> Result<WrittenMaterial> {
        if let Some(&written) = self.written.get(&id) {
            return Ok(written);
        }
        let written = self.add(container, &self.materials[usize::from(id)])?;
        self.written.insert(id, written);
        Ok(written)
    }

    fn add(&mut self, container: &mut Container, material: &Material) -> Result<WrittenMaterial> {
        let colour_map = material.colour_image();
        let normal_map = &material.images.normal;
        let roughness_map = &material.images.roughness;
        let colour = material.colour.linear().min(Vec3::ONE);
        let is_water = material.name == WATER_MATERIAL;
        let opacity = if is_water { WATER_OPACITY } else { 1.0 };

        let mut entry = json!({"name": material.name});
        let mut pbr = json!({
            "baseColorFactor": colour.extend(opacity).to_array(),
            "metallicFactor": 0,
            "roughnessFactor": roughness_factor(material),
        });
        if let Some(NamedImage { name, pixels }) = &colour_map {
            let wrap = if material.name == GROUND_MATERIAL {
                CLAMP_TO_EDGE
            } else {
                REPEAT
            };
            pbr["baseColorTexture"] = self.texture(container, name, pixels, wrap)?;
            if pixels
                .cells()
                .iter()
                .any(|&[.., alpha]| alpha < ALPHA_CUTOFF)
            {
                entry["alphaMode"] = "MASK".into();
            }
        }
        if let Some(NamedImage { name, pixels }) = normal_map {
            entry["normalTexture"] = self.texture(container, name, pixels, REPEAT)?;
        }
        if let Some(NamedImage { name, pixels }) = roughness_map {
            pbr["metallicRoughnessTexture"] = self.texture(container, name, pixels, REPEAT)?;
        }
        if material.glows {
            entry["emissiveFactor"] = json!(colour.to_array());
        }
        if is_water {
            entry["alphaMode"] = "BLEND".into();
        }
        entry["pbrMetallicRoughness"] = pbr;

        Ok(WrittenMaterial {
            index: container.push("materials", entry),
            has_texture: colour_map.is_some() || normal_map.is_some() || roughness_map.is_some(),
            has_normal_map: normal_map.is_some(),
        })
    }

    /// Adds a texture unless it is there already, and returns the JSON that refers to it.
    fn texture(
        &mut self,
        container: &mut Container,
        name: &str,
        pixels: &SharedImage,
        wrap: u32,
    ) -> Result<Value> {
        if !self.textures.contains_key(name) {
            let view = container.add_view(&picture::encode(pixels)?, ViewUsage::Other)?;
            let image =
                json!({"name": file_safe(name), "bufferView": view, "mimeType": "image/png"});
            let source = container.push("images", image);
            let sampler = container.push("samplers", json!({"wrapS": wrap, "wrapT": wrap}));
            let texture = container.push("textures", json!({"source": source, "sampler": sampler}));
            self.textures.insert(name.into(), texture);
        }
        Ok(json!({"index": self.textures[name]}))
    }
}

fn roughness_factor(material: &Material) -> f64 {
    if material.images.roughness.is_some() {
        // The factor multiplies the map.
        1.0
    } else if material.pattern == Pattern::Glass {
        GLASS_ROUGHNESS
    } else {
        MATT_ROUGHNESS
    }
}
