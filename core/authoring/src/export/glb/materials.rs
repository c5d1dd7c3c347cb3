//! Adds materials and textures to a GLB on first use, so that it holds only those it needs.

use super::container::{Container, ViewUsage};
use super::png_cache::png_of;
use crate::export::names::{file_safe, texture_file};
use glam::Vec3;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::weave::{Alpha, Material, NamedImage, Sampler, Surface, Wrap};

/// glTF's codes for how a texture wraps, and how it is filtered.
const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;
const REPEAT: u32 = 10497;
const NEAREST: u32 = 9728;
const NEAREST_MIPMAP_LINEAR: u32 = 9986;
const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
/// A safe name needs only its letters beyond ASCII encoded, which every set includes.
const NOT_IN_URIS: &AsciiSet = CONTROLS;
const UNLIT: &str = "KHR_materials_unlit";

/// The attributes that a material needs of a mesh.
#[derive(Clone, Copy)]
pub struct Needs {
    /// A collider, which is never seen, needs none.
    pub normals: bool,
    pub uvs: bool,
    pub tangents: bool,
}

/// The materials that meshes may refer to, and the file's index for each one written so far.
pub struct MaterialTable<'a> {
    pub materials: &'a [Material],
    /// The extensions that the written materials use.
    pub extensions: BTreeSet<&'static str>,
    /// If the images are files of their own, the path from the GLB up to the export's folder.
    path_to_root: Option<String>,
    /// The images that must then be written.
    pub linked_images: Vec<NamedImage>,
    needs: Vec<OnceCell<Needs>>,
    written: BTreeMap<u16, usize>,
    /// The index of each image in the file, by name.
    images: BTreeMap<String, usize>,
    /// The index of each texture in the file, by its image's index and its sampler.
    textures: BTreeMap<(usize, Sampler), usize>,
}

impl<'a> MaterialTable<'a> {
    pub fn new(materials: &'a [Material], path_to_root: Option<String>) -> Self {
        Self {
            materials,
            path_to_root,
            linked_images: Vec::new(),
            needs: vec![OnceCell::new(); materials.len()],
            extensions: BTreeSet::new(),
            written: BTreeMap::new(),
            images: BTreeMap::new(),
            textures: BTreeMap::new(),
        }
    }

    pub fn needs(&self, id: u16) -> Needs {
        *self.needs[usize::from(id)].get_or_init(|| {
            let material = &self.materials[usize::from(id)];
            let textures = material.textures();
            Needs {
                normals: material.surface.opacity > 0.0,
                uvs: textures.all().iter().any(Option::is_some),
                tangents: textures.normal.is_some(),
            }
        })
    }

    /// Adds a mesh's material to the file, unless it is there already, and returns its index there.
    pub fn get_or_add(&mut self, container: &mut Container, id: u16) -> Result<usize> {
        if let Some(&written) = self.written.get(&id) {
            return Ok(written);
        }
        let written = self.add(container, &self.materials[usize::from(id)])?;
        self.written.insert(id, written);
        Ok(written)
    }

    fn add(&mut self, container: &mut Container, material: &Material) -> Result<usize> {
        let Material {
            surface, images, ..
        } = material;
        let colour = material.colour.linear().min(Vec3::ONE);
        let mut entry = json!({"name": material.name});
        let mut pbr = json!({
            "baseColorFactor": colour.extend(surface.opacity).to_array().map(short),
            "metallicFactor": short(surface.metallic),
            "roughnessFactor": short(surface.roughness),
        });

        let colour_map = material.colour_image();
        let roughness_map = material.roughness_image();
        let normal_map = material.normal_image();
        for (key, image) in [
            ("baseColorTexture", &colour_map),
            ("metallicRoughnessTexture", &roughness_map),
        ] {
            if let Some(image) = image {
                pbr[key] = self.texture(container, image, surface.sampler)?;
            }
        }
        for (key, image) in [
            ("normalTexture", &normal_map),
            ("emissiveTexture", &images.emission),
        ] {
            if let Some(image) = image {
                entry[key] = self.texture(container, image, surface.sampler)?;
            }
        }
        entry["pbrMetallicRoughness"] = pbr;
        self.describe_surface(surface, &mut entry);

        Ok(container.push("materials", entry))
    }

    /// Adds a surface's transparency, sides and own light to its material's entry.
    fn describe_surface(&mut self, surface: &Surface, entry: &mut Value) {
        if let Alpha::CutOut { cutoff } = surface.alpha {
            entry["alphaMode"] = "MASK".into();
            entry["alphaCutoff"] = short(cutoff).into();
        } else if surface.alpha == Alpha::Blend {
            entry["alphaMode"] = "BLEND".into();
        }
        if surface.is_two_sided {
            entry["doubleSided"] = true.into();
        }

        if surface.is_unlit {
            entry["extensions"][UNLIT] = json!({});
            self.extensions.insert(UNLIT);
        } else if surface.emits_light() {
            let light = Colour(surface.emission).linear().min(Vec3::ONE);
            entry["emissiveFactor"] = json!(light.to_array().map(short));
            if surface.emission_strength != 1.0 {
                entry["extensions"][EMISSIVE_STRENGTH] =
                    json!({"emissiveStrength": short(surface.emission_strength)});
                self.extensions.insert(EMISSIVE_STRENGTH);
            }
        }
    }

    /// Adds a texture unless it is there already, and returns the JSON that refers to it.
    fn texture(
        &mut self,
        container: &mut Container,
        image: &NamedImage,
        sampler: Sampler,
    ) -> Result<Value> {
        let NamedImage { name, pixels } = image;
        if !self.images.contains_key(name) {
            let mut entry = json!({"name": file_safe(name), "mimeType": "image/png"});
            if let Some(path_to_root) = &self.path_to_root {
                let path = format!("{path_to_root}{}", texture_file(name));
                entry["uri"] = utf8_percent_encode(&path, NOT_IN_URIS).to_string().into();
                self.linked_images.push(image.clone());
            } else {
                entry["bufferView"] = container
                    .add_view(&png_of(pixels)?, ViewUsage::Other)?
                    .into();
            }
            self.images
                .insert(name.clone(), container.push("images", entry));
        }

        let source = self.images[name];
        let texture = self.textures.entry((source, sampler)).or_insert_with(|| {
            let sampler = container.push("samplers", sampler_json(sampler));
            container.push("textures", json!({"source": source, "sampler": sampler}))
        });
        Ok(json!({"index": texture}))
    }
}

fn sampler_json(sampler: Sampler) -> Value {
    let [along_u, along_v] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Clamp => CLAMP_TO_EDGE,
        Wrap::Mirror => MIRRORED_REPEAT,
        _ => REPEAT,
    });
    let mut entry = json!({"wrapS": along_u, "wrapT": along_v});
    if sampler.is_pixelated {
        entry["magFilter"] = NEAREST.into();
        entry["minFilter"] = NEAREST_MIPMAP_LINEAR.into();
    }
    entry
}

/// Widens a number so that it prints as it was typed: 0.2, and not 0.20000000298.
fn short(number: f32) -> f64 {
    (f64::from(number) * 1e6).round() / 1e6
}
