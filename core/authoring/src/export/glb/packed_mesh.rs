//! Lays a mesh out as glTF wants it: a primitive for each material, over interleaved vertices.

use super::container::{ALIGNMENT, Accessor, ComponentType, Container, ViewUsage};
use super::materials::{MaterialTable, WrittenMaterial};
use glam::Vec3;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::OnceLock;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Bounds, Colour, Key, Mesh};
use worldloom_runtime::weave::Material;

/// A vertex is a position, a normal and a UV.
pub const VERTEX_BYTES: usize = 32;
const NORMAL_OFFSET: usize = 12;
const UV_OFFSET: usize = 24;
/// Marks a vertex that has not been added to a submesh yet.
const UNUSED: u32 = u32::MAX;

/// The triangles of one material, which become one glTF primitive.
#[derive(Default)]
struct Submesh {
    material: u16,
    /// The vertices that it uses, as indices into the whole mesh.
    vertices: Vec<u32>,
    /// Its triangles, as indices into `vertices`.
    indices: Vec<u32>,
    /// Where its vertices and its indices start in the packed bytes.
    vertex_offset: usize,
    index_offset: usize,
}

impl Submesh {
    fn index_type(&self) -> ComponentType {
        // glTF forbids the largest index value, which means primitive restart.
        if self.vertices.len() < usize::from(u16::MAX) {
            ComponentType::U16
        } else {
            ComponentType::U32
        }
    }
}

/// A mesh's vertices and indices, as the bytes that go into the file.
pub struct PackedMesh<'a> {
    mesh: &'a Mesh,
    submeshes: Vec<Submesh>,
    vertex_bytes: Vec<u8>,
    index_bytes: Vec<u8>,
    /// Of the whole mesh. They are found for the first submesh that needs them.
    tangents: OnceLock<Vec<[f32; 4]>>,
}

impl<'a> PackedMesh<'a> {
    pub fn new(mesh: &'a Mesh, materials: &[Material]) -> Self {
        let mut submeshes = split_by_material(mesh);
        let mut vertex_bytes = Vec::new();
        let mut index_bytes = Vec::new();

        for submesh in &mut submeshes {
            submesh.vertex_offset = vertex_bytes.len();
            submesh.index_offset = index_bytes.len();
            let span_m = materials[usize::from(submesh.material)].span_m;
            pack_vertices(&mut vertex_bytes, mesh, submesh, span_m);
            pack_indices(&mut index_bytes, submesh);
        }
        Self {
            mesh,
            submeshes,
            vertex_bytes,
            index_bytes,
            tangents: OnceLock::new(),
        }
    }

    /// Hashes the contents, so that equal meshes can be written once.
    pub fn content_key(&self) -> Key {
        let (words, _) = self.vertex_bytes.as_chunks();
        let vertices = words.iter().map(|&word| u64::from_le_bytes(word));
        let materials = self.submeshes.iter().map(|submesh| submesh.material.into());
        vertices
            .chain(materials)
            .fold(Key::default(), Key::with)
            .bytes(self.mesh.colours.as_flattened())
            .bytes(&self.index_bytes)
    }

    /// Adds the mesh to a file, and returns its index there.
    pub fn write(
        &self,
        name: &str,
        container: &mut Container,
        materials: &mut MaterialTable<'_>,
    ) -> Result<usize> {
        let interleaved = ViewUsage::InterleavedVertices {
            stride: VERTEX_BYTES,
        };
        let vertex_view = container.add_view(&self.vertex_bytes, interleaved)?;
        let index_view = container.add_view(&self.index_bytes, ViewUsage::Indices)?;

        let mut primitives = Vec::new();
        for submesh in &self.submeshes {
            let material = materials.get_or_add(container, submesh.material)?;
            let attributes = self.write_attributes(container, submesh, vertex_view, material)?;
            let indices = container.add_accessor(Accessor {
                view: index_view,
                byte_offset: submesh.index_offset,
                component_type: submesh.index_type(),
                count: submesh.indices.len(),
                element_type: "SCALAR",
                bounds: None,
            });
            primitives.push(
                json!({"attributes": attributes, "indices": indices, "material": material.index}),
            );
        }
        Ok(container.push("meshes", json!({"name": name, "primitives": primitives})))
    }

    /// Adds accessors for those attributes that the material needs.
    fn write_attributes(
        &self,
        container: &mut Container,
        submesh: &Submesh,
        view: usize,
        material: WrittenMaterial,
    ) -> Result<Value> {
        let attribute = |offset, element_type| Accessor {
            view,
            byte_offset: submesh.vertex_offset + offset,
            component_type: ComponentType::F32,
            count: submesh.vertices.len(),
            element_type,
            bounds: None,
        };
        let vertices = || submesh.vertices.iter().map(|&vertex| vertex as usize);
        let bounds = Bounds::around(vertices().map(|vertex| self.mesh.positions[vertex].into()));

        let positions = container.add_accessor(Accessor {
            bounds: bounds.map(|bounds| [bounds.min.to_array(), bounds.max.to_array()]),
            ..attribute(0, "VEC3")
        });
        let normals = container.add_accessor(attribute(NORMAL_OFFSET, "VEC3"));
        let mut attributes = json!({"POSITION": positions, "NORMAL": normals});

        if material.has_texture {
            attributes["TEXCOORD_0"] = container.add_accessor(attribute(UV_OFFSET, "VEC2")).into();
        }
        if material.needs_tangents {
            let all_tangents = self.tangents.get_or_init(|| self.mesh.tangents());
            let tangents = vertices().map(|vertex| all_tangents[vertex]);
            attributes["TANGENT"] = container.add_vectors(tangents, ViewUsage::Vertices)?.into();
        }
        let colours = || vertices().map(|vertex| self.mesh.vertex_colour(vertex));
        if self.mesh.has_vertex_colours() && colours().any(|colour| colour != [u8::MAX; 4]) {
            let linear = colours().map(|[red, green, blue, alpha]| {
                let rgb = Colour([red, green, blue]).linear().min(Vec3::ONE);
                rgb.extend(f32::from(alpha) / 255.0).to_array()
            });
            attributes["COLOR_0"] = container.add_vectors(linear, ViewUsage::Vertices)?.into();
        }
        Ok(attributes)
    }
}

/// Splits a mesh into one submesh for each material, in material order.
fn split_by_material(mesh: &Mesh) -> Vec<Submesh> {
    let material_of = |vertex: u32| mesh.materials[vertex as usize];
    let mut submeshes = BTreeMap::<u16, Submesh>::new();
    // A vertex has one material, so it has one index in one submesh.
    let mut new_indices = vec![UNUSED; mesh.positions.len()];

    for run in mesh
        .indices
        .chunk_by(|&a, &b| material_of(a) == material_of(b))
    {
        let material = material_of(run[0]);
        let submesh = submeshes.entry(material).or_insert(Submesh {
            material,
            ..Submesh::default()
        });
        for &vertex in run {
            let new_index = &mut new_indices[vertex as usize];
            if *new_index == UNUSED {
                *new_index = submesh.vertices.len() as u32;
                submesh.vertices.push(vertex);
            }
            submesh.indices.push(*new_index);
        }
    }
    submeshes.into_values().collect()
}

/// Interleaves a submesh's vertices. A mesh's UVs are in metres with V upwards, so they are divided
/// by the texture's size, `span_m`, and flipped for glTF.
fn pack_vertices(bytes: &mut Vec<u8>, mesh: &Mesh, submesh: &Submesh, span_m: f32) {
    for &vertex in &submesh.vertices {
        let [x, y, z] = mesh.positions[vertex as usize];
        let [nx, ny, nz] = mesh.normals[vertex as usize];
        let [u, v] = mesh.uvs[vertex as usize];
        let floats = [x, y, z, nx, ny, nz, u / span_m, 1.0 - v / span_m];
        bytes.extend_from_slice(floats.map(f32::to_le_bytes).as_flattened());
    }
}

fn pack_indices(bytes: &mut Vec<u8>, submesh: &Submesh) {
    if submesh.index_type() == ComponentType::U16 {
        bytes.extend(
            submesh
                .indices
                .iter()
                .flat_map(|&index| (index as u16).to_le_bytes()),
        );
    } else {
        bytes.extend(submesh.indices.iter().flat_map(|index| index.to_le_bytes()));
    }
    bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), 0);
}
