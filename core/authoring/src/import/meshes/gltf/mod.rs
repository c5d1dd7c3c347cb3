//! Reads glTF 2.0, both as JSON text and as binary GLB, and flattens its scene into one mesh.

mod primitive;
mod resources;
#[cfg(test)]
mod tests;

use super::linked_files::LinkedFiles;
use super::model::{ImportedMaterial, ImportedModel, colour_from_linear};
use crate::import::input::InputFile;
use glam::{Mat4, Vec3};
use gltf::{Material, Node};
use resources::{GltfFile, unreadable};
use std::panic::{AssertUnwindSafe, catch_unwind};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::weave::SharedImage;
use worldloom_runtime::xml::decode_text;

/// Stops a file whose nodes form a loop.
const MAX_NODES: usize = 100_000;

pub fn recognises_binary(file: &InputFile<'_>) -> bool {
    file.bytes.starts_with(b"glTF")
}

pub fn recognises_text(file: &InputFile<'_>) -> bool {
    decode_text(file.name, file.bytes).is_ok_and(|text| text.trim_start().starts_with('{'))
}

pub fn read_binary(file: &InputFile<'_>, linked: &LinkedFiles<'_>) -> Result<ImportedModel> {
    read_catching_panics(file.name, file.bytes, linked)
}

pub fn read_text(file: &InputFile<'_>, linked: &LinkedFiles<'_>) -> Result<ImportedModel> {
    let text = decode_text(file.name, file.bytes)?;
    read_catching_panics(file.name, text.as_bytes(), linked)
}

/// Reads a file, and turns a panic into an error. The `gltf` crate panics on some invalid files.
/// The known cases are validated first and get specific errors, and this catches the rest.
fn read_catching_panics(
    name: &str,
    bytes: &[u8],
    linked: &LinkedFiles<'_>,
) -> Result<ImportedModel> {
    match catch_unwind(AssertUnwindSafe(|| read(name, bytes, linked))) {
        Ok(result) => result,
        Err(_) => Err(Error::invalid(
            name,
            "is not a glTF file that can be read; export it again",
        )),
    }
}

fn read(name: &str, bytes: &[u8], linked: &LinkedFiles<'_>) -> Result<ImportedModel> {
    let file = GltfFile::open(name, bytes, linked)?;
    let mut model = ImportedModel::default();

    let images = file.decode_images(linked, &mut model.warnings);
    for material in file.document.materials() {
        model.materials.push(convert_material(&material, &images));
    }
    let default_material = model.materials.len();
    model.materials.push(ImportedMaterial::default());

    add_scene(&mut model, &file, default_material)?;
    Ok(model)
}

fn convert_material(material: &Material<'_>, images: &[Option<SharedImage>]) -> ImportedMaterial {
    let pbr = material.pbr_metallic_roughness();
    let textures = [
        pbr.base_color_texture().map(|info| info.texture()),
        material.normal_texture().map(|info| info.texture()),
        pbr.metallic_roughness_texture().map(|info| info.texture()),
    ];
    ImportedMaterial {
        colour: colour_from_linear(Vec3::from_slice(&pbr.base_color_factor())),
        pictures: textures.map(|texture| images[texture?.source().index()].clone()),
    }
}

/// A node that has yet to be visited.
struct PendingNode<'a> {
    node: Node<'a>,
    parent_transform: Mat4,
}

/// Adds the meshes of the default scene, or else of the first, each with its node's transform.
fn add_scene(
    model: &mut ImportedModel,
    file: &GltfFile<'_>,
    default_material: usize,
) -> Result<()> {
    let Some(scene) = file
        .document
        .default_scene()
        .or(file.document.scenes().next())
    else {
        return Ok(());
    };
    let mut stack: Vec<_> = scene
        .nodes()
        .map(|node| PendingNode {
            node,
            parent_transform: Mat4::IDENTITY,
        })
        .collect();

    let mut visited = 0;
    while let Some(PendingNode {
        node,
        parent_transform,
    }) = stack.pop()
    {
        visited += 1;
        if visited > MAX_NODES {
            return Err(unreadable(
                file.name,
                format!("the scene has more than {MAX_NODES} nodes, or the nodes form a loop"),
            ));
        }

        let transform = parent_transform * Mat4::from_cols_array_2d(&node.transform().matrix());
        stack.extend(node.children().map(|node| PendingNode {
            node,
            parent_transform: transform,
        }));

        let Some(mesh) = node.mesh() else { continue };
        for primitive in mesh.primitives() {
            let triangles = primitive::read(&primitive, &file.buffers, transform, default_material)
                .map_err(|reason| unreadable(file.name, reason))?;
            if let Some(triangles) = triangles {
                model.add(&triangles);
            }
        }
    }
    Ok(())
}
