//! Writes instanced meshes for Godot.
//!
//! A MultiMesh needs a mesh, and Godot imports only an OBJ as one. But its MTL reader knows little
//! more than colours. So a mesh with richer materials is split into an OBJ for each, and the scene
//! gives each part a material in Godot's own format.

use crate::export::mtl_writer::Dialect;
use crate::export::names::file_safe;
use crate::export::obj_writer::ObjWriter;
use crate::export::pose::Pose;
use crate::export::staging::Staging;
use std::collections::BTreeSet;
use std::fmt::Write;
use worldloom_runtime::STAMP;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Colour, Mesh};
use worldloom_runtime::weave::{Alpha, Material, NamedImage, Surface, Wrap};
use worldloom_runtime::world::picture;

/// The values of `BaseMaterial3D`'s enums.
const TRANSPARENCY_ALPHA: u8 = 1;
const TRANSPARENCY_ALPHA_SCISSOR: u8 = 2;
const CULL_DISABLED: u8 = 2;
const SHADING_MODE_UNSHADED: u8 = 0;
const TEXTURE_FILTER_NEAREST_WITH_MIPMAPS: u8 = 2;
const TEXTURE_CHANNEL_GREEN: u8 = 1;
const TEXTURE_CHANNEL_BLUE: u8 = 2;
const EMISSION_OP_MULTIPLY: u8 = 1;

/// A mesh file that a MultiMesh draws.
pub struct AssetPart {
    pub mesh_file: String,
    /// The material that overrides the mesh's own.
    pub material_file: Option<String>,
}

/// Writes a mesh unless another tile already has, and returns its file's name.
pub fn write_obj(
    staging: &mut Staging,
    name: &str,
    mesh: &Mesh,
    materials: &[Material],
) -> Result<String> {
    let file = format!("assets/{name}.obj");
    if !staging.has(&file) {
        let mut obj = ObjWriter::new(
            staging,
            "assets/",
            name,
            materials,
            mesh.has_vertex_colours(),
        )?;
        obj.add_mesh(mesh, Pose::IDENTITY)?;
        // What the MTL loses, the scene's materials keep.
        obj.finish(staging, Dialect::Godot)?;
    }
    Ok(file)
}

/// Writes the files with which the scene draws an asset.
pub fn write_parts(
    staging: &mut Staging,
    name: &str,
    mesh: &Mesh,
    materials: &[Material],
) -> Result<Vec<AssetPart>> {
    let used = BTreeSet::from_iter(mesh.materials.iter().copied());
    let is_plain = |&index: &u16| materials[usize::from(index)].surface == Surface::default();
    if used.iter().all(is_plain) && !mesh.has_vertex_colours() {
        let mesh_file = write_obj(staging, name, mesh, materials)?;
        return Ok(vec![AssetPart {
            mesh_file,
            material_file: None,
        }]);
    }

    let mut parts = Vec::new();
    for (number, &index) in used.iter().enumerate() {
        let mesh_file = if used.len() == 1 {
            write_obj(staging, name, mesh, materials)?
        } else {
            write_obj(
                staging,
                &format!("{name}_part{number}"),
                &with_material(mesh, index),
                materials,
            )?
        };
        let material_file = write_material(staging, &materials[usize::from(index)])?;
        parts.push(AssetPart {
            mesh_file,
            material_file: Some(material_file),
        });
    }
    Ok(parts)
}

/// Returns the part of a mesh that has one material.
fn with_material(mesh: &Mesh, material: u16) -> Mesh {
    let mut part = Mesh::default();
    let mut new_indices = vec![None; mesh.positions.len()];
    for vertex in (0..mesh.positions.len()).filter(|&vertex| mesh.materials[vertex] == material) {
        let index = part.push_vertex(
            mesh.positions[vertex].into(),
            mesh.normals[vertex].into(),
            mesh.uvs[vertex].into(),
            material,
        );
        part.set_vertex_colour(index as usize, mesh.vertex_colour(vertex));
        new_indices[vertex] = Some(index);
    }
    part.indices = mesh
        .indices
        .iter()
        .filter_map(|&vertex| new_indices[vertex as usize])
        .collect();
    part
}

/// Writes a `StandardMaterial3D` and its textures, and returns its file's name.
fn write_material(staging: &mut Staging, material: &Material) -> Result<String> {
    let file = format!("assets/materials/{}.tres", file_safe(&material.name));
    if staging.has(&file) {
        return Ok(file);
    }

    let mut header = format!("[gd_resource type=\"StandardMaterial3D\" format=3]\n; {STAMP}\n\n");
    let mut properties = properties_of(material);
    let images = &material.images;
    for (slot, image) in [
        ("albedo", &material.colour_image()),
        ("normal", &material.normal_image()),
        ("roughness", &material.roughness_image()),
        ("metallic", &images.roughness),
        ("emission", &images.emission),
    ] {
        let Some(NamedImage { name, pixels }) = image else {
            continue;
        };
        let picture_name = format!("{}.png", file_safe(name));
        let picture_file = format!("assets/materials/{picture_name}");
        if !staging.has(&picture_file) {
            staging.add(&picture_file, &picture::encode(pixels)?)?;
        }
        _ = writeln!(
            header,
            "[ext_resource type=\"Texture2D\" path=\"{picture_name}\" id=\"{slot}\"]"
        );
        properties.push(format!("{slot}_texture = ExtResource(\"{slot}\")"));
    }

    staging.add(
        &file,
        format!("{header}\n[resource]\n{}\n", properties.join("\n")).as_bytes(),
    )?;
    Ok(file)
}

/// Returns a line for each of a material's properties, apart from its textures.
fn properties_of(material: &Material) -> Vec<String> {
    let surface = &material.surface;
    let colour_text = |colour: Colour, alpha: f32| {
        let [red, green, blue] = colour.unit().to_array();
        format!("Color({red}, {green}, {blue}, {alpha})")
    };
    let mut lines = vec![
        format!(
            "albedo_color = {}",
            colour_text(material.colour, surface.opacity)
        ),
        "vertex_color_use_as_albedo = true\nvertex_color_is_srgb = true".into(),
        format!(
            "metallic = {:?}\nmetallic_texture_channel = {TEXTURE_CHANNEL_BLUE}",
            surface.metallic
        ),
        format!(
            "roughness = {:?}\nroughness_texture_channel = {TEXTURE_CHANNEL_GREEN}",
            surface.roughness
        ),
    ];

    if let Alpha::CutOut { cutoff } = surface.alpha {
        lines.push(format!(
            "transparency = {TRANSPARENCY_ALPHA_SCISSOR}\nalpha_scissor_threshold = {cutoff:?}"
        ));
    } else if surface.alpha == Alpha::Blend {
        lines.push(format!("transparency = {TRANSPARENCY_ALPHA}"));
    }
    if surface.emits_light() {
        lines.push(format!(
            "emission_enabled = true\nemission = {}",
            colour_text(Colour(surface.emission), 1.0)
        ));
        lines.push(format!(
            "emission_energy_multiplier = {:?}",
            surface.emission_strength
        ));
    }
    for (applies, line) in [
        (surface.is_two_sided, format!("cull_mode = {CULL_DISABLED}")),
        (
            surface.is_unlit,
            format!("shading_mode = {SHADING_MODE_UNSHADED}"),
        ),
        (
            surface.sampler.is_pixelated,
            format!("texture_filter = {TEXTURE_FILTER_NEAREST_WITH_MIPMAPS}"),
        ),
        (
            surface.sampler.wrap == [Wrap::Clamp; 2],
            "texture_repeat = false".into(),
        ),
        (
            material.normal_image().is_some(),
            "normal_enabled = true".into(),
        ),
        (
            material.images.emission.is_some(),
            format!("emission_operator = {EMISSION_OP_MULTIPLY}"),
        ),
    ] {
        if applies {
            lines.push(line);
        }
    }
    lines
}
