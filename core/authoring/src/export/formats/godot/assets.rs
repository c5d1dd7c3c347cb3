//! Writes instanced meshes for Godot.
//!
//! A MultiMesh needs a mesh, and Godot imports only an OBJ as one. But its MTL reader knows little
//! more than colours. So a mesh is split into an OBJ for each material, and the scene gives each
//! part a material in Godot's own format.

use super::materials::{self, MeshFormat};
use crate::export::mtl_writer::Dialect;
use crate::export::obj_writer::ObjWriter;
use crate::export::pose::Pose;
use crate::export::staging::Staging;
use std::collections::BTreeSet;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::weave::Material;

/// A mesh file that a MultiMesh draws.
pub struct AssetPart {
    pub mesh_file: String,
    /// The material that overrides the mesh's own.
    pub material_file: String,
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
        let material = &materials[usize::from(index)];
        parts.push(AssetPart {
            mesh_file,
            material_file: materials::write(staging, material, MeshFormat::Obj)?,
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
