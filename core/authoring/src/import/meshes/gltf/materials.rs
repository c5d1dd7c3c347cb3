//! Converts glTF's materials, with their textures, and warns of whatever they lose.

use super::file::{GltfFile, extension, read_uri};
use crate::import::input::ReadResult;
use crate::import::meshes::linked_files::LinkedFiles;
use crate::import::meshes::model::{ImportedMaterial, ImportedModel};
use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Image, Index, Material, Texture};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::HashMap;
use worldloom_runtime::error::Error;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::weave::{Alpha, Sampler, SharedImage, Wrap};

const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";
const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
const TRANSMISSION: &str = "KHR_materials_transmission";
const UNLIT: &str = "KHR_materials_unlit";
const CONVERTED_EXTENSIONS: [&str; 4] =
    [SPECULAR_GLOSSINESS, EMISSIVE_STRENGTH, TRANSMISSION, UNLIT];
/// The opacity that stands in for fully transmissive glass.
const CLEAR_GLASS_OPACITY: f32 = 0.25;
/// The specular reflectance of anything that is not metal.
const DIELECTRIC_SPECULAR: f32 = 0.04;

/// Where a material's texture coordinates come from.
#[derive(Clone, Copy, PartialEq, Default)]
pub struct UvSource {
    /// The number of a `TEXCOORD_` attribute.
    pub set: u32,
    pub transform: Affine2,
}

/// Adds each of the file's materials to the model, and returns where each takes its UVs from.
pub fn add_all(
    file: &GltfFile,
    linked: &LinkedFiles<'_>,
    model: &mut ImportedModel,
) -> Vec<UvSource> {
    let mut converter = Converter {
        file,
        linked,
        model,
        images: HashMap::new(),
        main_texture: None,
    };
    let mut uv_sources = Vec::new();
    for source in &file.root.materials {
        let material = converter.convert(source).unwrap_or_else(|cause| {
            converter.model.warn(format!(
                "a material could not be read, so it is plain grey ({cause})"
            ));
            ImportedMaterial::default()
        });
        converter.model.materials.push(material);
        uv_sources.push(
            converter
                .main_texture
                .take()
                .map(|main| main.uv_source())
                .unwrap_or_default(),
        );
    }
    uv_sources
}

/// A material's reference to a texture. glTF has three types of these, with the same fields.
#[derive(Deserialize, Clone)]
#[serde(rename_all = "camelCase")]
struct TextureUse {
    index: Index<Texture>,
    #[serde(default)]
    tex_coord: u32,
    #[serde(default)]
    extensions: TextureUseExtensions,
}

#[derive(Deserialize, Clone, Default)]
struct TextureUseExtensions {
    #[serde(rename = "KHR_texture_transform", default)]
    transform: TextureTransform,
}

#[derive(Deserialize, Clone, Default)]
#[serde(rename_all = "camelCase", default)]
struct TextureTransform {
    offset: Vec2,
    rotation: f32,
    scale: Option<Vec2>,
    tex_coord: Option<u32>,
}

impl TextureUse {
    fn of(reference: &Option<impl Serialize>) -> Option<Self> {
        serde_json::from_value(serde_json::to_value(reference).ok()?).ok()
    }

    fn uv_source(&self) -> UvSource {
        let TextureTransform {
            offset,
            rotation,
            scale,
            tex_coord,
        } = self.extensions.transform;
        UvSource {
            set: tex_coord.unwrap_or(self.tex_coord),
            transform: Affine2::from_scale_angle_translation(
                scale.unwrap_or(Vec2::ONE),
                -rotation,
                offset,
            ),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SpecularGlossiness {
    diffuse_factor: Option<Vec4>,
    diffuse_texture: Option<TextureUse>,
    specular_factor: Option<Vec3>,
    glossiness_factor: Option<f32>,
    specular_glossiness_texture: Option<TextureUse>,
}

struct Converter<'a> {
    file: &'a GltfFile,
    linked: &'a LinkedFiles<'a>,
    model: &'a mut ImportedModel,
    /// Each image that has been asked for, by its index.
    images: HashMap<usize, Option<SharedImage>>,
    /// The current material's first texture. The others share its UVs and its sampler.
    main_texture: Option<TextureUse>,
}

impl Converter<'_> {
    fn convert(&mut self, source: &Material) -> ReadResult<ImportedMaterial> {
        let extensions = source.extensions.as_ref().map(|all| &all.others);
        let factor = |name: &str, field: &str| Some(extensions?.get(name)?[field].as_f64()? as f32);

        let mut material = match extension(extensions, SPECULAR_GLOSSINESS)? {
            Some(old_model) => self.convert_specular_glossiness(old_model),
            None => self.convert_metallic_roughness(source),
        };
        material.normal_map = self.texture(TextureUse::of(&source.normal_texture));
        material.emission_map = self.texture(TextureUse::of(&source.emissive_texture));

        let surface = &mut material.surface;
        surface.alpha = match source.alpha_mode {
            Valid(AlphaMode::Mask) => Alpha::CutOut {
                cutoff: source.alpha_cutoff.unwrap_or_default().0.clamp(0.0, 1.0),
            },
            Valid(AlphaMode::Blend) => Alpha::Blend,
            _ => Alpha::Opaque,
        };
        surface.is_two_sided = source.double_sided;
        surface.is_unlit = extensions.is_some_and(|all| all.contains_key(UNLIT));
        surface.sampler = self.sampler().unwrap_or_default();
        // Without its texture, the whole surface would shine.
        if source.emissive_texture.is_some() == material.emission_map.is_some() {
            surface.emission = Colour::from_linear(source.emissive_factor.0.into()).0;
            surface.emission_strength =
                factor(EMISSIVE_STRENGTH, "emissiveStrength").unwrap_or(1.0);
        }
        if let Some(transmission) =
            factor(TRANSMISSION, "transmissionFactor").filter(|&factor| factor > 0.0)
        {
            surface.alpha = Alpha::Blend;
            surface.opacity *= 1.0 - transmission.min(1.0) * (1.0 - CLEAR_GLASS_OPACITY);
            self.model
                .warn("its refracting glass became plain transparent glass");
        }

        self.warn_of_losses(source);
        Ok(material)
    }

    fn warn_of_losses(&mut self, source: &Material) {
        if source.occlusion_texture.is_some() {
            self.model.warn("its occlusion maps were dropped");
        }
        if source
            .normal_texture
            .as_ref()
            .is_some_and(|normal| normal.scale != 1.0)
        {
            self.model
                .warn("the strength of its normal maps was dropped");
        }
        for name in source.extensions.iter().flat_map(|all| all.others.keys()) {
            if !CONVERTED_EXTENSIONS.contains(&name.as_str()) {
                self.model
                    .warn(format!("its materials' {name} settings were dropped"));
            }
        }
    }

    fn convert_metallic_roughness(&mut self, source: &Material) -> ImportedMaterial {
        let pbr = &source.pbr_metallic_roughness;
        let mut material = with_base_colour(pbr.base_color_factor.0.into());
        material.colour_map = self.texture(TextureUse::of(&pbr.base_color_texture));
        material.roughness_map = self.texture(TextureUse::of(&pbr.metallic_roughness_texture));
        material.surface.roughness = pbr.roughness_factor.0.clamp(0.0, 1.0);
        // The factor is 1 wherever a texture says which parts are metal.
        if pbr.metallic_roughness_texture.is_some() == material.roughness_map.is_some() {
            material.surface.metallic = pbr.metallic_factor.0.clamp(0.0, 1.0);
        }
        material
    }

    /// Converts glTF's older model of materials, in which a metal has its colour in its specular.
    fn convert_specular_glossiness(&mut self, source: SpecularGlossiness) -> ImportedMaterial {
        let diffuse = source.diffuse_factor.unwrap_or(Vec4::ONE);
        let specular = source.specular_factor.unwrap_or(Vec3::ONE);
        let glossiness = source.glossiness_factor.unwrap_or(1.0).clamp(0.0, 1.0);
        let is_textured =
            source.diffuse_texture.is_some() || source.specular_glossiness_texture.is_some();
        let reflected = (specular.max_element() - DIELECTRIC_SPECULAR).max(0.0);
        let scattered = diffuse.truncate().max_element();
        let metallic = if is_textured || reflected <= scattered {
            0.0
        } else {
            (1.0 - scattered / reflected).clamp(0.0, 1.0)
        };

        let mut material = with_base_colour(
            diffuse
                .truncate()
                .lerp(specular, metallic)
                .extend(diffuse.w),
        );
        material.surface.metallic = metallic;
        material.colour_map = self.texture(source.diffuse_texture);
        // With no specular there is no gloss to see.
        material.surface.roughness = if specular == Vec3::ZERO {
            1.0
        } else {
            1.0 - glossiness
        };

        if let Some(map) = self.texture(source.specular_glossiness_texture) {
            let roughness = |alpha: u8| u8::MAX - (f32::from(alpha) * glossiness) as u8;
            material.roughness_map = Some(
                map.map(|[.., alpha]| [0, roughness(alpha), 0, u8::MAX])
                    .into(),
            );
            material.surface.roughness = 1.0;
            self.model
                .warn("the colours of its specular maps were dropped");
        }
        material
    }

    fn sampler(&self) -> Option<Sampler> {
        let root = &self.file.root;
        let source = root.get(root.get(self.main_texture.as_ref()?.index)?.sampler?)?;
        let mut sampler = Sampler::default();
        sampler.is_pixelated = source.mag_filter == Some(Valid(MagFilter::Nearest));
        sampler.wrap = [source.wrap_s, source.wrap_t].map(|mode| match mode {
            Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        Some(sampler)
    }

    /// Loads a texture of the current material. If it cannot be used, there is a warning.
    fn texture(&mut self, reference: Option<TextureUse>) -> Option<SharedImage> {
        let reference = reference?;
        if self
            .main_texture
            .get_or_insert(reference.clone())
            .uv_source()
            != reference.uv_source()
        {
            self.model.warn(
                "a texture with UVs of its own was dropped; bake a material's \
                 textures to one set of UVs",
            );
            return None;
        }

        let root = &self.file.root;
        let texture = root.get(reference.index);
        let extensions = texture.and_then(|texture| Some(&texture.extensions.as_ref()?.others));
        let webp = extensions
            .and_then(|all| all.get("EXT_texture_webp"))
            .map_or(&Value::Null, |webp| &webp["source"]);
        let sources = [
            texture.map(|texture| texture.source.value()),
            webp.as_u64().map(|index| index as usize),
        ];
        let Some(index) = sources
            .into_iter()
            .flatten()
            .find(|&index| index < root.images.len())
        else {
            self.model.warn(
                "a texture that is not a PNG, JPEG or WebP was dropped; export \
                 without KTX2 compression",
            );
            return None;
        };

        if !self.images.contains_key(&index) {
            let image = self.decode(&root.images[index]);
            self.images.insert(index, image);
        }
        self.images[&index].clone()
    }

    fn decode(&mut self, image: &Image) -> Option<SharedImage> {
        let file_name = image.uri.as_deref().filter(|uri| !uri.starts_with("data:"));
        let name = file_name.unwrap_or("an embedded picture");
        let bytes = match (image.buffer_view, &image.uri) {
            (Some(view), _) => self
                .file
                .bytes_of(view)
                .map(Vec::from)
                .map_err(|cause| Error::invalid(name, cause)),
            (None, Some(uri)) => read_uri(uri, self.linked),
            (None, None) => Err(Error::invalid(name, "has no source")),
        };
        self.linked.texture(name, bytes, self.model)
    }
}

fn with_base_colour(linear_rgba: Vec4) -> ImportedMaterial {
    let mut material = ImportedMaterial {
        colour: Colour::from_linear(linear_rgba.truncate()),
        ..ImportedMaterial::default()
    };
    material.surface.opacity = linear_rgba.w.clamp(0.0, 1.0);
    material
}
