//! Only the materials and textures that some triangle uses go into a GLB.

use super::glb::Glb;
use super::plot::Palette;
use serde_json::{Value, json};
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::{Pattern, Picture};
use worldloom_runtime::world::picture;

const CLAMP_TO_EDGE: u32 = 33071;
const REPEAT: u32 = 10497;

impl Glb<'_> {
    fn texture(&mut self, (name, pixels): &(String, Picture), wrap: u32) -> Result<Value> {
        if !self.textures.contains_key(name) {
            let view = self.view(&picture::encode(pixels)?, "")?;
            let source = self.push(
                "images",
                json!({"name": super::shared_meshes::file_safe(name), "bufferView": view, "mimeType": "image/png"}),
            );
            let sampler = self.push("samplers", json!({"wrapS": wrap, "wrapT": wrap}));
            let texture = self.push("textures", json!({"source": source, "sampler": sampler}));
            self.textures.insert(name.clone(), texture);
        }
        Ok(json!({"index": self.textures[name]}))
    }

    /// Its number in the file, and whether it has a texture.
    pub(super) fn material(&mut self, index: u16) -> Result<(usize, bool)> {
        if let Some(&known) = self.materials.get(&index) {
            return Ok(known);
        }
        let own = &self.palette[usize::from(index)];
        let ([_, normal, roughness], image, colour) = (
            &own.pictures,
            own.colour_picture(),
            own.colour.linear().min(glam::Vec3::ONE),
        );
        let opacity = if own.name == Palette::WATER {
            Palette::WATER_OPACITY
        } else {
            1.0
        };
        let rough = if roughness.is_some() {
            1.0
        } else if own.pattern == Pattern::Glass {
            0.15
        } else {
            0.9
        };
        let mut surface = json!({"baseColorFactor": colour.extend(opacity).to_array(), "metallicFactor": 0, "roughnessFactor": rough});
        let mut material = json!({"name": own.name});
        if let Some(image) = &image {
            surface["baseColorTexture"] = self.texture(
                image,
                if own.name == Palette::GROUND {
                    CLAMP_TO_EDGE
                } else {
                    REPEAT
                },
            )?;
            if image.1.cells().iter().any(|pixel| pixel[3] < 128) {
                material["alphaMode"] = "MASK".into();
            }
        }
        if let Some(normal) = normal {
            material["normalTexture"] = self.texture(normal, REPEAT)?;
        }
        if let Some(roughness) = roughness {
            surface["metallicRoughnessTexture"] = self.texture(roughness, REPEAT)?;
        }
        if own.glows {
            material["emissiveFactor"] = json!(colour.to_array());
        }
        if opacity < 1.0 {
            material["alphaMode"] = "BLEND".into();
        }
        material["pbrMetallicRoughness"] = surface;
        let written = (
            self.push("materials", material),
            image.is_some() || normal.is_some() || roughness.is_some(),
        );
        Ok(*self.materials.entry(index).or_insert(written))
    }
}
