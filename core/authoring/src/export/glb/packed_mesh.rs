//! Lays a mesh out as glTF wants it: a primitive for each material, and a stream of bytes for each
//! attribute.

use super::attributes::{Attribute, Encoding, PositionGrid, Streams};
use super::container::{Accessor, ComponentType, Container, ViewUsage};
use super::lightmap::LightmapUvs;
use super::materials::{MaterialTable, Needs};
use glam::{Vec2, Vec3};
use serde_json::json;
use std::collections::{BTreeMap, HashMap};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Bounds, Key, Mesh};
use worldloom_runtime::weave::Material;

/// The triangles of one material, which become one glTF primitive.
#[derive(Default)]
struct Submesh {
    /// For each of its vertices, one corner that has it, as an index into the mesh's indices.
    corners: Vec<usize>,
    /// Its triangles, as indices into `corners`.
    indices: Vec<u32>,
}

/// Where a submesh's data is in the streams.
struct Primitive {
    material: u16,
    vertex_count: usize,
    /// Each attribute that it has, with its byte offset.
    attributes: Vec<(Attribute, usize)>,
    /// Of the positions as they are stored.
    bounds: Option<Bounds>,
    index_type: ComponentType,
    index_count: usize,
    index_offset: usize,
}

/// What a mesh has for each corner. Corners that differ in these cannot share a vertex.
struct CornerData<'a> {
    /// Empty if no material needs them.
    tangents: Vec<[f32; 4]>,
    lightmap: Option<&'a LightmapUvs>,
}

impl CornerData<'_> {
    fn bits(&self, corner: usize) -> [u32; 6] {
        let [x, y, z, w] = self.tangents.get(corner).copied().unwrap_or_default();
        let [u, v] = self.lightmap.map_or([0.0; 2], |uvs| uvs.corners[corner]);
        [x, y, z, w, u, v].map(f32::to_bits)
    }
}

/// A mesh's vertices and indices, as the bytes that go into the file.
pub struct PackedMesh {
    primitives: Vec<Primitive>,
    streams: Streams,
    indices: BTreeMap<ComponentType, Vec<u8>>,
    lightmap_side_px: Option<usize>,
}

impl PackedMesh {
    pub fn new(
        mesh: &Mesh,
        materials: &MaterialTable<'_>,
        encoding: Encoding,
        lightmap: Option<&LightmapUvs>,
    ) -> Self {
        let has_relief = |&material: &u16| materials.needs(material).tangents;
        let data = CornerData {
            tangents: if mesh.materials.iter().any(has_relief) {
                mesh.corner_tangents()
            } else {
                Vec::new()
            },
            lightmap,
        };
        let mut packed = Self {
            primitives: Vec::new(),
            streams: Streams::new(encoding, mesh.bounds()),
            indices: BTreeMap::new(),
            lightmap_side_px: lightmap.map(|uvs| uvs.side_px),
        };
        for (index, submesh) in split_by_material(mesh, &data) {
            let material = &materials.materials[usize::from(index)];
            let attributes = attributes_of(mesh, &submesh, materials.needs(index), &data);
            packed.add(mesh, &submesh, &data, (index, material), &attributes);
        }
        packed
    }

    fn add(
        &mut self,
        mesh: &Mesh,
        submesh: &Submesh,
        data: &CornerData<'_>,
        (index, material): (u16, &Material),
        attributes: &[Attribute],
    ) {
        let streams = &mut self.streams;
        let offsets = attributes.iter().map(|&name| (name, streams.length(name)));
        let offsets = Vec::from_iter(offsets);
        let vertex_at = |corner: usize| mesh.indices[corner] as usize;
        let position_at = |corner: usize| Vec3::from(mesh.positions[vertex_at(corner)]);

        for &corner in &submesh.corners {
            let vertex = vertex_at(corner);
            for &attribute in attributes {
                match attribute {
                    Attribute::Position => streams.add_position(position_at(corner)),
                    Attribute::Normal => streams.add_normal(mesh.normals[vertex]),
                    Attribute::Tangent => streams.add_tangent(data.tangents[corner]),
                    Attribute::Colour => streams.add_colour(mesh.vertex_colour(vertex)),
                    // A mesh's UVs are in metres with V upwards, and glTF's V runs down.
                    Attribute::Uv => {
                        let [u, v] = (Vec2::from(mesh.uvs[vertex]) / material.span_m).into();
                        streams.add_uv(attribute, [u, 1.0 - v]);
                    }
                    Attribute::LightmapUv => {
                        let uv = data.lightmap.map(|uvs| uvs.corners[corner]);
                        streams.add_uv(attribute, uv.unwrap_or_default());
                    }
                }
            }
        }

        // glTF forbids the largest index value, which means primitive restart.
        let is_small = submesh.corners.len() < usize::from(u16::MAX);
        let index_type = if is_small {
            ComponentType::U16
        } else {
            ComponentType::U32
        };
        let bytes = self.indices.entry(index_type).or_default();
        let index_offset = bytes.len();
        for index in &submesh.indices {
            bytes.extend(&index.to_le_bytes()[..index_type.bytes()]);
        }

        let positions = submesh.corners.iter().map(|&corner| position_at(corner));
        self.primitives.push(Primitive {
            material: index,
            vertex_count: submesh.corners.len(),
            attributes: offsets,
            bounds: Bounds::around(positions.map(|position| streams.stored(position))),
            index_type,
            index_count: submesh.indices.len(),
            index_offset,
        });
    }

    /// Returns the grid that its positions are whole steps of, if they are.
    pub fn grid(&self) -> Option<PositionGrid> {
        self.streams.grid
    }

    /// Hashes the contents, so that equal meshes can be written once.
    pub fn content_key(&self) -> Key {
        let mut key = Key::default();
        for bytes in self
            .streams
            .all()
            .map(|(_, bytes)| bytes)
            .chain(self.indices.values())
        {
            let (words, rest) = bytes.as_chunks();
            let words = words.iter().map(|&word| u64::from_le_bytes(word));
            key = words.fold(key, Key::with).bytes(rest);
        }
        for primitive in &self.primitives {
            key = key
                .with(primitive.material.into())
                .with(primitive.index_count as u64);
        }
        let grid = self
            .grid()
            .map(|grid| grid.origin.extend(grid.step_m).to_array());
        let numbers = grid.into_iter().flatten();
        numbers.fold(key, |key, number| key.with(number.to_bits().into()))
    }

    /// Adds the mesh to a file, and returns its index there.
    pub fn write(
        &self,
        name: &str,
        container: &mut Container,
        materials: &mut MaterialTable<'_>,
    ) -> Result<usize> {
        let mut views = BTreeMap::new();
        for (attribute, bytes) in self.streams.all() {
            let stride = self.streams.format(attribute).stride;
            let view = container.add_view(bytes, ViewUsage::Vertices { stride })?;
            views.insert(attribute, view);
        }
        let mut index_views = BTreeMap::new();
        for (&index_type, bytes) in &self.indices {
            let view = container.add_view(bytes, ViewUsage::Indices(index_type))?;
            index_views.insert(index_type, view);
        }

        let mut entries = Vec::new();
        for primitive in &self.primitives {
            let mut attributes = json!({});
            for &(attribute, byte_offset) in &primitive.attributes {
                let format = self.streams.format(attribute);
                let bounds = primitive
                    .bounds
                    .filter(|_| attribute == Attribute::Position);
                let accessor = container.add_accessor(Accessor {
                    view: views[&attribute],
                    byte_offset,
                    component_type: format.component_type,
                    is_normalised: format.is_normalised,
                    count: primitive.vertex_count,
                    element_type: attribute.element_type(),
                    bounds: bounds.map(Bounds::to_arrays),
                });
                attributes[attribute.name()] = accessor.into();
            }
            let indices = container.add_accessor(Accessor {
                view: index_views[&primitive.index_type],
                byte_offset: primitive.index_offset,
                component_type: primitive.index_type,
                is_normalised: false,
                count: primitive.index_count,
                element_type: "SCALAR",
                bounds: None,
            });
            let material = materials.get_or_add(container, primitive.material)?;
            entries
                .push(json!({"attributes": attributes, "indices": indices, "material": material}));
        }

        let mut mesh = json!({"name": name, "primitives": entries});
        if let Some(side_px) = self.lightmap_side_px {
            mesh["extras"] = json!({"lightmap_px": side_px});
        }
        Ok(container.push("meshes", mesh))
    }
}

/// Lists the attributes that a submesh's material needs.
fn attributes_of(
    mesh: &Mesh,
    submesh: &Submesh,
    needs: Needs,
    data: &CornerData<'_>,
) -> Vec<Attribute> {
    let is_coloured =
        |&corner: &usize| mesh.vertex_colour(mesh.indices[corner] as usize) != [u8::MAX; 4];
    let has_colours = mesh.has_vertex_colours() && submesh.corners.iter().any(is_coloured);
    let has_lightmap = data.lightmap.is_some();
    let wanted = [
        (Attribute::Position, true),
        (Attribute::Normal, needs.normals),
        (Attribute::Tangent, needs.tangents),
        // glTF allows no second set of UVs without a first.
        (Attribute::Uv, needs.uvs || has_lightmap),
        (Attribute::LightmapUv, has_lightmap),
        (Attribute::Colour, has_colours),
    ];
    let wanted = wanted.into_iter().filter(|&(_, is_wanted)| is_wanted);
    wanted.map(|(attribute, _)| attribute).collect()
}

/// Splits a mesh into one submesh for each material.
fn split_by_material(mesh: &Mesh, data: &CornerData<'_>) -> BTreeMap<u16, Submesh> {
    let mut submeshes = BTreeMap::<u16, Submesh>::new();
    // A vertex has one material, so all its copies are in one submesh. Few have more than one.
    let mut first_copies: Vec<Option<u32>> = vec![None; mesh.positions.len()];
    let mut further_copies = HashMap::new();

    for (corner, &vertex) in mesh.indices.iter().enumerate() {
        let submesh = submeshes
            .entry(mesh.materials[vertex as usize])
            .or_default();
        let next = submesh.corners.len() as u32;
        let mut copy = *first_copies[vertex as usize].get_or_insert(next);
        if copy != next && data.bits(submesh.corners[copy as usize]) != data.bits(corner) {
            copy = *further_copies
                .entry((vertex, data.bits(corner)))
                .or_insert(next);
        }
        if copy == next {
            submesh.corners.push(corner);
        }
        submesh.indices.push(copy);
    }
    submeshes
}
