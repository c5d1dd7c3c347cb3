//! Writes binary glTF 2.0: a tree of named nodes, with their meshes and materials.

mod container;
mod materials;
mod packed_mesh;
mod png_cache;

pub use container::{MAX_BYTES, too_large};

use super::pose::Pose;
use super::staging::Staging;
use container::{Container, GlbFile, ViewUsage};
use glam::{Quat, Vec3};
use materials::MaterialTable;
use packed_mesh::{PackedMesh, VERTEX_BYTES};
use serde_json::{Value, json};
use std::collections::HashMap;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Key, Mesh};
use worldloom_runtime::weave::Material;

const INSTANCING_EXTENSION: &str = "EXT_mesh_gpu_instancing";

/// A GLB that is being put together. Meshes and nodes are referred to by their indices in it.
pub struct GlbWriter<'a> {
    container: Container,
    materials: MaterialTable<'a>,
    /// The index of each mesh, by a hash of its contents.
    meshes: HashMap<Key, usize>,
    /// The nodes at the top of the scene.
    roots: Vec<usize>,
    uses_instancing: bool,
}

impl<'a> GlbWriter<'a> {
    /// Starts a GLB for an export. A large buffer spills to the export's temporary folder.
    pub fn new(materials: &'a [Material], staging: &Staging) -> Self {
        Self::with_container(materials, Container::new(Some(staging.scratch_folder())))
    }

    fn with_container(materials: &'a [Material], container: Container) -> Self {
        Self {
            container,
            materials: MaterialTable::new(materials),
            meshes: HashMap::new(),
            roots: Vec::new(),
            uses_instancing: false,
        }
    }

    /// Returns whether the scene has no nodes.
    pub fn is_empty(&self) -> bool {
        self.roots.is_empty()
    }

    /// Adds a mesh, unless it is empty. Equal meshes are written once.
    pub fn add_mesh(&mut self, name: &str, mesh: &Mesh) -> Result<Option<usize>> {
        if mesh.indices.is_empty() {
            return Ok(None);
        }
        let packed = PackedMesh::new(mesh, self.materials.materials);
        let key = packed.content_key();
        if let Some(&index) = self.meshes.get(&key) {
            return Ok(Some(index));
        }

        let index = packed.write(name, &mut self.container, &mut self.materials)?;
        self.meshes.insert(key, index);
        Ok(Some(index))
    }

    /// Adds a node, unless it would have neither a mesh nor children.
    pub fn add_node(
        &mut self,
        name: &str,
        mesh: Option<usize>,
        pose: Pose,
        children: &[usize],
    ) -> Option<usize> {
        if mesh.is_none() && children.is_empty() {
            return None;
        }
        Some(self.add_described_node(name, mesh, pose, children, &Value::Null))
    }

    /// Adds a node even if it is empty. `extras` may be null.
    pub fn add_described_node(
        &mut self,
        name: &str,
        mesh: Option<usize>,
        pose: Pose,
        children: &[usize],
        extras: &Value,
    ) -> usize {
        let mut text = format!(r#"{{"name":{}"#, Value::from(name));
        if let Some(mesh) = mesh {
            text += &format!(r#","mesh":{mesh}"#);
        }
        if pose.translation != Vec3::ZERO {
            text += &format!(r#","translation":{:?}"#, pose.translation.to_array());
        }
        if pose.rotation != Quat::IDENTITY {
            text += &format!(r#","rotation":{:?}"#, pose.rotation.to_array());
        }
        if pose.scale != Vec3::ONE {
            text += &format!(r#","scale":{:?}"#, pose.scale.to_array());
        }
        if !children.is_empty() {
            text += &format!(r#","children":{children:?}"#);
        }
        if !extras.is_null() {
            text += &format!(r#","extras":{extras}"#);
        }
        text.push('}');
        self.container.push("nodes", text)
    }

    /// Adds a mesh and a node that shows it, unless the mesh is empty.
    pub fn add_mesh_node(&mut self, name: &str, mesh: &Mesh, pose: Pose) -> Result<Option<usize>> {
        let mesh = self.add_mesh(name, mesh)?;
        Ok(self.add_node(name, mesh, pose, &[]))
    }

    /// Adds a mesh as a root node, unless the mesh is empty.
    pub fn add_root_mesh(&mut self, name: &str, mesh: &Mesh, pose: Pose) -> Result<()> {
        if let Some(node) = self.add_mesh_node(name, mesh, pose)? {
            self.roots.push(node);
        }
        Ok(())
    }

    /// Adds a root node with these children, unless there are none.
    pub fn add_root_group(&mut self, name: &str, children: &[usize]) {
        if let Some(node) = self.add_node(name, None, Pose::IDENTITY, children) {
            self.roots.push(node);
        }
    }

    /// Puts all the root nodes under one that has no transform and at least two children.
    pub fn gather_roots(&mut self, name: &str) {
        let mut children = std::mem::take(&mut self.roots);
        if children.len() == 1 {
            children.push(self.container.push("nodes", json!({"name": "Origin"})));
        }
        self.add_root_group(name, &children);
    }

    /// Adds a root node that draws a mesh at each of `poses`, with GPU instancing.
    pub fn add_root_instances(&mut self, name: &str, mesh: usize, poses: &[Pose]) -> Result<()> {
        let translations = poses.iter().map(|pose| pose.translation.to_array());
        let rotations = poses.iter().map(|pose| pose.rotation.to_array());
        let scales = poses.iter().map(|pose| pose.scale.to_array());
        let attributes = json!({
            "TRANSLATION": self.container.add_vectors(translations, ViewUsage::Other)?,
            "ROTATION": self.container.add_vectors(rotations, ViewUsage::Other)?,
            "SCALE": self.container.add_vectors(scales, ViewUsage::Other)?,
        });

        let extensions = json!({INSTANCING_EXTENSION: {"attributes": attributes}});
        let node = json!({"name": name, "mesh": mesh, "extensions": extensions});
        self.roots.push(self.container.push("nodes", node));
        self.uses_instancing = true;
        Ok(())
    }

    /// Writes the file as `name`.
    pub fn save(self, staging: &mut Staging, name: &str) -> Result<()> {
        let glb = self.finish()?;
        let mut file = staging.create(name)?;
        file.write(|writer| glb.write_to(writer))?;
        file.close()
    }

    fn finish(mut self) -> Result<GlbFile> {
        // glTF allows no empty list.
        let scene = if self.roots.is_empty() {
            json!({})
        } else {
            json!({"nodes": self.roots})
        };
        self.container.push("scenes", scene);
        let instancing = self.uses_instancing.then_some(INSTANCING_EXTENSION);
        for extension in self.materials.extensions.into_iter().chain(instancing) {
            self.container
                .push("extensionsUsed", Value::from(extension));
        }
        self.container.finish()
    }
}

/// Encodes one mesh as a GLB file.
pub fn mesh_glb(name: &str, mesh: &Mesh, materials: &[Material]) -> Result<Vec<u8>> {
    let mut glb = GlbWriter::with_container(materials, Container::new(None));
    glb.add_root_mesh(name, mesh, Pose::IDENTITY)?;

    let mut bytes = Vec::new();
    glb.finish()?
        .write_to(&mut bytes)
        .map_err(|cause| Error::invalid("glTF", cause))?;
    Ok(bytes)
}

/// Estimates the bytes that a mesh adds to a GLB's binary buffer.
pub fn buffer_bytes(mesh: &Mesh) -> f64 {
    let colour_bytes = mesh.colours.len() * size_of::<[f32; 4]>();
    let index_bytes = mesh.indices.len() * size_of::<u16>();
    (mesh.positions.len() * VERTEX_BYTES + colour_bytes + index_bytes) as f64
}
