//! Reads Wavefront OBJ files, with their MTL files and textures.

mod mtl;
mod polygons;
mod text;

use super::linked_files::LinkedFiles;
use super::model::{ImportedMaterial, ImportedModel, TriangleList};
use crate::import::input::InputFile;
use glam::{Vec2, Vec3};
use mtl::MtlMaterial;
use std::collections::HashMap;
use text::TidyObj;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Colour;

const LOAD_OPTIONS: tobj::LoadOptions = tobj::LoadOptions {
    ignore_lines: true,
    ignore_points: true,
    // It would make a fan of every face, which fills a concave one's notch.
    triangulate: false,
    ..tobj::GPU_LOAD_OPTIONS
};
/// The model's first material is the default one, and the file's own follow it.
const DEFAULT_MATERIAL: MtlMaterial = MtlMaterial {
    index: 0,
    uv_scale: Vec2::ONE,
    uv_offset: Vec2::ZERO,
};

pub fn read(file: &InputFile<'_>, linked: &LinkedFiles<'_>) -> Result<ImportedModel> {
    let obj = TidyObj::read(file)?;
    let mut model = ImportedModel {
        materials: vec![ImportedMaterial::default()],
        ..ImportedModel::default()
    };
    let mut materials = HashMap::new();
    for library in &obj.material_libraries {
        mtl::read_library(library, linked, &mut model, &mut materials);
    }
    // A file that could not be read has had its warning.
    if model.warnings.is_empty() {
        for name in obj
            .material_names
            .iter()
            .filter(|name| !materials.contains_key(*name))
        {
            model.warn(format!(
                "the material `{name}` is in no MTL file, so it is plain grey"
            ));
        }
    }

    let (objects, _) = tobj::load_obj_buf(&mut obj.text.as_bytes(), &LOAD_OPTIONS, |_| {
        Ok(Default::default())
    })
    .map_err(|cause| Error::invalid(file.name, format!("is not a valid OBJ file ({cause})")))?;
    for object in objects {
        let material = materials
            .get(obj.material_of(&object.name))
            .unwrap_or(&DEFAULT_MATERIAL);
        let mut triangles = convert_mesh(&object.mesh, material);
        if !triangles.has_valid_indices() {
            return Err(Error::invalid(
                file.name,
                "a face refers to a missing vertex",
            ));
        }
        triangles.indices = polygons::triangulate(
            &triangles.positions,
            &triangles.indices,
            &object.mesh.face_arities,
        );

        if material.index == DEFAULT_MATERIAL.index && !triangles.colours.is_empty() {
            // The default grey would dull the vertices' own colours.
            model.materials[material.index].colour = Colour([u8::MAX; 3]);
        }
        model.add(&triangles);
    }
    Ok(model)
}

/// Converts a mesh's vertices. The result's indices are still those of polygons.
fn convert_mesh(mesh: &tobj::Mesh, material: &MtlMaterial) -> TriangleList {
    let vectors = |numbers: &[f32]| Vec::from_iter(numbers.chunks_exact(3).map(Vec3::from_slice));

    // Vertex colours are sRGB: from 0 to 1, or in some scanners' files from 0 to 255.
    let white = if mesh.vertex_color.iter().any(|&channel| channel > 1.0) {
        255.0
    } else {
        1.0
    };
    let colours = vectors(&mesh.vertex_color).into_iter().map(|rgb| {
        let Colour([red, green, blue]) = Colour::from_unit(rgb / white);
        [red, green, blue, u8::MAX]
    });
    TriangleList {
        material: material.index as u16,
        positions: vectors(&mesh.positions),
        normals: vectors(&mesh.normals),
        uvs: mesh
            .texcoords
            .chunks_exact(2)
            .map(|uv| Vec2::from_slice(uv) * material.uv_scale + material.uv_offset)
            .collect(),
        colours: colours.collect(),
        indices: mesh.indices.clone(),
    }
}
