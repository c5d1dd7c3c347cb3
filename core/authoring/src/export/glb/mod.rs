//! Writes binary glTF 2.0: a tree of named nodes, with their meshes and materials.

mod attributes;
mod container;
mod lightmap;
mod materials;
mod meshopt;
mod packed_mesh;
mod png_cache;

pub use attributes::Encoding;
pub use container::{MAX_BYTES, too_large};

use super::job::Job;
use super::pose::Pose;
use super::staging::Staging;
use attributes::PositionGrid;
use container::{Container, GlbFile, ViewUsage};
use glam::{Quat, Vec3};
use lightmap::LightmapUvs;
use materials::MaterialTable;
use packed_mesh::PackedMesh;
use serde_json::{Value, json};
use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Key, Mesh};
use worldloom_runtime::weave::Material;

const INSTANCING_EXTENSION: &str = "EXT_mesh_gpu_instancing";

const QUANTISATION_EXTENSION: &str = "KHR_mesh_quantization";
/// The measured size of a vertex with its share of tangents, but for its colour.
const VERTEX_BYTES: usize = 36;
/// The measured size of a collider's triangle, with its share of the vertices.
pub const COLLIDER_TRIANGLE_BYTES: f64 = 14.0;

/// How a GLB is written.
#[derive(Clone, Copy)]
pub struct GlbStyle {
    pub encoding: Encoding,
    pub has_lightmap_uvs: bool,
    /// Whether its images are files in the export's `textures/`, and not inside it.
    pub shares_textures: bool,
    /// Its sub-folder of the export, which is empty or ends in `/`.
    pub folder: &'static str,
    /// Moves the world to where the file has it.
    pub world_pose: Pose,
}

impl GlbStyle {
    pub const PLAIN: Self = Self {
        encoding: Encoding::Plain,
        has_lightmap_uvs: false,
        shares_textures: false,
        folder: "",
        world_pose: Pose::IDENTITY,
    };
}

/// An export's repeated meshes, such as its trees, as they go into each tile. The tiles must have
/// the same style and the same materials for them.
#[derive(Default)]
pub struct PackedAssets {
    by_name: HashMap<String, PackedMesh>,
}

/// A GLB that is being put together. Meshes and nodes are referred to by their indices in it.
pub struct GlbWriter<'a> {
    style: GlbStyle,
    container: Container,
    materials: MaterialTable<'a>,
    /// The index of each mesh, by a hash of its contents.
    meshes: HashMap<Key, usize>,
    /// For each mesh, the grid that its positions are quantised to.
    grids: Vec<Option<PositionGrid>>,
    /// The nodes at the top of the scene.
    roots: Vec<usize>,
    uses_instancing: bool,
}

impl<'a> GlbWriter<'a> {
    /// Starts a GLB for an export. A large buffer spills to the export's temporary folder.
    pub fn new(materials: &'a [Material], style: GlbStyle, job: &Job<'_>) -> Self {
        let mut glb = Self::spilling_to(materials, style, Some(job.staging.scratch_folder()));
        glb.container.copyright = job.world().parts.layout.credits.join("; ");
        glb
    }

    fn spilling_to(materials: &'a [Material], style: GlbStyle, scratch: Option<&Path>) -> Self {
        let path_to_root = "../".repeat(style.folder.matches('/').count());
        Self {
            style,
            container: Container::new(scratch, style.encoding == Encoding::Meshopt),
            materials: MaterialTable::new(materials, style.shares_textures.then_some(path_to_root)),
            meshes: HashMap::new(),
            grids: Vec::new(),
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
        self.add_unwrapped(name, mesh, LightmapUvs::by_charts)
    }

    /// Does the same for a mesh that other tiles of the export may have packed already.
    pub fn add_asset(
        &mut self,
        name: &str,
        mesh: &Mesh,
        assets: &mut PackedAssets,
    ) -> Result<Option<usize>> {
        if mesh.indices.is_empty() {
            return Ok(None);
        }
        let packed = assets
            .by_name
            .entry(name.into())
            .or_insert_with(|| self.pack(mesh, LightmapUvs::by_charts));
        self.add_packed(name, packed).map(Some)
    }

    fn add_unwrapped(
        &mut self,
        name: &str,
        mesh: &Mesh,
        unwrap: fn(&Mesh) -> LightmapUvs,
    ) -> Result<Option<usize>> {
        if mesh.indices.is_empty() {
            return Ok(None);
        }
        self.add_packed(name, &self.pack(mesh, unwrap)).map(Some)
    }

    fn pack(&self, mesh: &Mesh, unwrap: fn(&Mesh) -> LightmapUvs) -> PackedMesh {
        let is_seen = |&material: &u16| self.materials.needs(material).normals;
        let mut mesh = Cow::Borrowed(mesh);
        let is_seen = mesh.materials.iter().any(is_seen);
        if !is_seen {
            share_vertices_by_position(mesh.to_mut());
        }
        let is_lit = self.style.has_lightmap_uvs && is_seen;
        let lightmap = is_lit.then(|| unwrap(&mesh));
        PackedMesh::new(
            &mesh,
            &self.materials,
            self.style.encoding,
            lightmap.as_ref(),
        )
    }

    fn add_packed(&mut self, name: &str, packed: &PackedMesh) -> Result<usize> {
        let key = packed.content_key();
        if let Some(&index) = self.meshes.get(&key) {
            return Ok(index);
        }

        let index = packed.write(name, &mut self.container, &mut self.materials)?;
        self.meshes.insert(key, index);
        self.grids.push(packed.grid());
        Ok(index)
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
        // A node of its own scales a quantised mesh back, so that this one keeps its pivot.
        let Some(grid) = mesh.and_then(|mesh| self.grids[mesh]) else {
            return self.push_node(name, mesh, pose, children, extras);
        };
        let scaled = self.push_node(
            "Mesh",
            mesh,
            undoing(grid, Pose::IDENTITY),
            &[],
            &Value::Null,
        );
        self.push_node(name, None, pose, &[&[scaled], children].concat(), extras)
    }

    fn push_node(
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
        let node = self.add_mesh_node(name, mesh, self.style.world_pose.compose(pose))?;
        self.roots.extend(node);
        Ok(())
    }

    /// Does the same for ground or water, in world metres.
    pub fn add_root_land(&mut self, name: &str, mesh: &Mesh) -> Result<()> {
        let mesh = self.add_unwrapped(name, mesh, LightmapUvs::from_above)?;
        let node = self.add_node(name, mesh, self.style.world_pose, &[]);
        self.roots.extend(node);
        Ok(())
    }

    /// Adds a root node with these children, unless there are none.
    pub fn add_root_group(&mut self, name: &str, children: &[usize]) {
        if let Some(node) = self.add_node(name, None, self.style.world_pose, children) {
            self.roots.push(node);
        }
    }

    /// Puts all the root nodes under one that has no transform and at least two children.
    pub fn gather_roots(&mut self, name: &str) {
        let mut children = std::mem::take(&mut self.roots);
        if children.len() == 1 {
            children.push(self.container.push("nodes", json!({"name": "Origin"})));
        }
        let root = self.add_node(name, None, Pose::IDENTITY, &children);
        self.roots.extend(root);
    }

    /// Adds a root node that draws a mesh at each of `poses`, with GPU instancing.
    pub fn add_root_instances(&mut self, name: &str, mesh: usize, poses: &[Pose]) -> Result<()> {
        let poses = Vec::from_iter(poses.iter().map(|&pose| {
            let pose = self.style.world_pose.compose(pose);
            self.grids[mesh].map_or(pose, |grid| undoing(grid, pose))
        }));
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

    /// Writes the file as `name` in its folder, and the images that it links to.
    pub fn save(self, staging: &mut Staging, name: &str) -> Result<()> {
        for image in &self.materials.linked_images {
            staging.add_texture(image)?;
        }
        let mut file = staging.create(&format!("{}{name}", self.style.folder))?;
        let glb = self.finish()?;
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
        if self.style.encoding != Encoding::Plain {
            self.container.require(QUANTISATION_EXTENSION);
        }
        self.container.finish()
    }
}

/// Returns the pose that puts a quantised mesh where `pose` would put it in metres.
fn undoing(grid: PositionGrid, pose: Pose) -> Pose {
    Pose {
        translation: pose.transform_point(grid.origin),
        rotation: pose.rotation,
        scale: pose.scale * grid.step_m,
    }
}

/// Encodes one mesh as a GLB file.
pub fn mesh_glb(name: &str, mesh: &Mesh, materials: &[Material]) -> Result<Vec<u8>> {
    let mut glb = GlbWriter::spilling_to(materials, GlbStyle::PLAIN, None);
    glb.add_root_mesh(name, mesh, Pose::IDENTITY)?;

    let mut bytes = Vec::new();
    glb.finish()?
        .write_to(&mut bytes)
        .map_err(|cause| Error::invalid("glTF", cause))?;
    Ok(bytes)
}

fn share_vertices_by_position(mesh: &mut Mesh) {
    let mut first_at = HashMap::new();
    for index in &mut mesh.indices {
        let position = mesh.positions[*index as usize].map(f32::to_bits);
        *index = *first_at.entry(position).or_insert(*index);
    }
}

/// Estimates the bytes that a mesh adds to a GLB's binary buffer.
pub fn buffer_bytes(mesh: &Mesh) -> f64 {
    let colour_bytes = mesh.colours.len() * size_of::<[u16; 4]>();
    let index_bytes = mesh.indices.len() * size_of::<u16>();
    (mesh.positions.len() * VERTEX_BYTES + colour_bytes + index_bytes) as f64
}
