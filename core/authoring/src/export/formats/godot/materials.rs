//! Writes a material once, as a `StandardMaterial3D` that every mesh of the export shares.

use super::text::{GodotText, Section, colour};
use crate::export::names::file_safe;
use crate::export::staging::Staging;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::weave::{Alpha, Material, Wrap};

/// The values of `BaseMaterial3D`'s enums.
const TRANSPARENCY_ALPHA: u8 = 1;
const TRANSPARENCY_ALPHA_SCISSOR: u8 = 2;
const CULL_DISABLED: u8 = 2;
const SHADING_MODE_UNSHADED: u8 = 0;
const TEXTURE_FILTER_NEAREST_WITH_MIPMAPS: u8 = 2;
const TEXTURE_FILTER_LINEAR_WITH_MIPMAPS_ANISOTROPIC: u8 = 5;
const TEXTURE_CHANNEL_GREEN: u8 = 1;
const TEXTURE_CHANNEL_BLUE: u8 = 2;
const EMISSION_OP_MULTIPLY: u8 = 1;

/// The kind of file that a mesh came from. A GLB's vertex colours are linear, and an OBJ's sRGB.
#[derive(Clone, Copy, PartialEq)]
pub enum MeshFormat {
    Glb,
    Obj,
}

/// Writes a material and its textures, unless they are there already, and returns its file's name.
pub fn write(staging: &mut Staging, material: &Material, format: MeshFormat) -> Result<String> {
    let folder = match format {
        MeshFormat::Glb => "materials",
        MeshFormat::Obj => "assets/materials",
    };
    let file = format!("{folder}/{}.tres", file_safe(&material.name));
    if staging.has(&file) {
        return Ok(file);
    }

    let mut text = GodotText::default();
    let mut slots = Vec::new();
    let textures = material.textures();
    for (slot, image) in [
        ("albedo_texture", &textures.colour),
        ("normal_texture", &textures.normal),
        ("roughness_texture", &textures.roughness),
        ("metallic_texture", &material.images.roughness),
        ("emission_texture", &textures.emission),
    ] {
        if let Some(image) = image {
            let to_root = "../".repeat(file.matches('/').count());
            let path = format!("{to_root}{}", staging.add_texture(image)?);
            slots.push((slot, text.external("Texture2D", &path)));
        }
    }

    let mut properties = text.resource();
    properties.set("vertex_color_use_as_albedo", true);
    properties.set("vertex_color_is_srgb", format == MeshFormat::Obj);
    properties.set("normal_enabled", textures.normal.is_some());
    describe_surface(material, &mut properties);
    for (slot, texture) in slots {
        properties.set(slot, texture);
    }
    staging.add(&file, text.into_resource("StandardMaterial3D").as_bytes())?;
    Ok(file)
}

fn describe_surface(material: &Material, properties: &mut Section<'_>) {
    let surface = &material.surface;
    let filter = if surface.sampler.is_pixelated {
        TEXTURE_FILTER_NEAREST_WITH_MIPMAPS
    } else {
        TEXTURE_FILTER_LINEAR_WITH_MIPMAPS_ANISOTROPIC
    };
    properties
        .set(
            "albedo_color",
            colour(material.colour.unit(), surface.opacity),
        )
        .set("metallic", format_args!("{:?}", surface.metallic))
        .set("metallic_texture_channel", TEXTURE_CHANNEL_BLUE)
        .set("roughness", format_args!("{:?}", surface.roughness))
        .set("roughness_texture_channel", TEXTURE_CHANNEL_GREEN)
        .set("texture_filter", filter)
        .set("texture_repeat", surface.sampler.wrap != [Wrap::Clamp; 2]);

    if let Alpha::CutOut { cutoff } = surface.alpha {
        properties
            .set("transparency", TRANSPARENCY_ALPHA_SCISSOR)
            .set("alpha_scissor_threshold", format_args!("{cutoff:?}"));
    } else if surface.alpha == Alpha::Blend {
        properties.set("transparency", TRANSPARENCY_ALPHA);
    }
    if surface.emits_light() {
        let strength = surface.emission_strength;
        properties
            .set("emission_enabled", true)
            .set("emission", colour(Colour(surface.emission).unit(), 1.0))
            .set("emission_energy_multiplier", format_args!("{strength:?}"));
    }
    if material.images.emission.is_some() {
        properties.set("emission_operator", EMISSION_OP_MULTIPLY);
    }
    if surface.is_two_sided {
        properties.set("cull_mode", CULL_DISABLED);
    }
    if surface.is_unlit {
        properties.set("shading_mode", SHADING_MODE_UNSHADED);
    }
}
