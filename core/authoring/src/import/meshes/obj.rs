//! Reads Wavefront OBJ files, with their MTL files and textures.

use super::linked_files::LinkedFiles;
use super::model::{ImportedMaterial, ImportedModel, TriangleList, colour_from_linear};
use crate::import::input::InputFile;
use glam::{Vec2, Vec3};
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::xml::decode_text;

const LOAD_OPTIONS: tobj::LoadOptions = tobj::LoadOptions {
    ignore_lines: true,
    ignore_points: true,
    ..tobj::GPU_LOAD_OPTIONS
};
/// The model's first material is the default one, and the file's own follow it.
const DEFAULT_MATERIAL: usize = 0;

pub fn read(file: &InputFile<'_>, linked: &LinkedFiles<'_>) -> Result<ImportedModel> {
    let text = decode_text(file.name, file.bytes)?;
    check_numbers(file.name, &text)?;

    let warnings = RefCell::new(Vec::new());
    let load_materials = |path: &Path| Ok(read_mtl(path, linked, &mut warnings.borrow_mut()));
    let (objects, materials) =
        tobj::load_obj_buf(&mut text.as_bytes(), &LOAD_OPTIONS, load_materials).map_err(
            |cause| Error::invalid(file.name, format!("is not a valid OBJ file ({cause})")),
        )?;

    let mut model = ImportedModel {
        materials: vec![ImportedMaterial::default()],
        warnings: warnings.into_inner(),
        ..ImportedModel::default()
    };
    for material in materials.unwrap_or_default() {
        let material = convert_material(&material, linked, &mut model.warnings);
        model.materials.push(material);
    }

    for object in objects {
        let triangles = convert_mesh(object.mesh, model.materials.len());
        if !triangles.has_valid_indices() {
            return Err(Error::invalid(
                file.name,
                "a face refers to a missing vertex",
            ));
        }
        model.add(&triangles);
    }
    Ok(model)
}

/// Checks that the vertex data is numeric, to report a line number, which `tobj` does not.
fn check_numbers(file_name: &str, text: &str) -> Result<()> {
    for (line, line_number) in text.lines().zip(1..) {
        let before_comment = line.split('#').next().unwrap_or_default();
        let mut words = before_comment.split_whitespace();
        if matches!(words.next(), Some("v" | "vt" | "vn"))
            && let Some(word) = words.find(|word| word.parse::<f32>().is_err())
        {
            let hint = if word.contains(',') {
                "; write decimals with a point"
            } else {
                ""
            };
            return Err(Error::invalid(
                format!("{file_name}:{line_number}"),
                format!("`{word}` is not a number{hint}"),
            ));
        }
    }
    Ok(())
}

/// An MTL file's materials, and the index of each by name, as `tobj` wants them.
type MtlContents = (Vec<tobj::Material>, HashMap<String, usize>);

/// Reads an MTL file. On failure it adds a warning and returns no materials.
fn read_mtl(path: &Path, linked: &LinkedFiles<'_>, warnings: &mut Vec<String>) -> MtlContents {
    let name = path.to_string_lossy();
    let contents = (linked.read)(&name).and_then(|bytes| {
        let text = decode_text(&name, &bytes)?;
        tobj::load_mtl_buf(&mut text.as_bytes()).map_err(|cause| Error::invalid(&name, cause))
    });

    match contents {
        Ok(contents) => contents,
        Err(error) => {
            warnings.push(format!(
                "the mesh was imported without its materials. {error}"
            ));
            MtlContents::default()
        }
    }
}

fn convert_material(
    material: &tobj::Material,
    linked: &LinkedFiles<'_>,
    warnings: &mut Vec<String>,
) -> ImportedMaterial {
    let mut texture = |statement: Option<&String>| {
        let name = texture_file_name(statement?);
        linked.texture(name, (linked.read)(name), warnings)
    };
    let colour_texture = texture(material.diffuse_texture.as_ref());
    let normal_texture = texture(material.normal_texture.as_ref());
    let roughness_texture = texture(material.unknown_param.get("map_Pr"));

    let colour = if colour_texture.is_some() {
        // In an MTL, a texture takes the place of the colour.
        Colour([u8::MAX; 3])
    } else if let Some(rgb) = material.diffuse {
        colour_from_linear(rgb.into())
    } else {
        ImportedMaterial::default().colour
    };
    ImportedMaterial {
        colour,
        pictures: [colour_texture, normal_texture, roughness_texture],
    }
}

/// Skips the options, such as `-bm 1`, that may come before a texture's name.
fn texture_file_name(statement: &str) -> &str {
    if statement.starts_with('-') {
        statement.split_whitespace().last().unwrap_or_default()
    } else {
        statement
    }
}

fn convert_mesh(mesh: tobj::Mesh, material_count: usize) -> TriangleList {
    // The file's indices shift by 1, since the default material comes first.
    let material = match mesh.material_id {
        Some(index) if index + 1 < material_count => index + 1,
        _ => DEFAULT_MATERIAL,
    };
    TriangleList {
        material: material as u16,
        positions: mesh
            .positions
            .chunks_exact(3)
            .map(Vec3::from_slice)
            .collect(),
        normals: mesh.normals.chunks_exact(3).map(Vec3::from_slice).collect(),
        uvs: mesh
            .texcoords
            .chunks_exact(2)
            .map(Vec2::from_slice)
            .collect(),
        indices: mesh.indices,
    }
}
