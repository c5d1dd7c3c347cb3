//! Undoes the two kinds of compression of glTF meshes: meshoptimizer's, which gltfpack writes, and
//! Draco.

use super::accessors::{self, Elements, MAX_COUNT};
use super::file::{GltfFile, extension, slice_of};
use crate::import::input::ReadResult;
use draco_core::{DecoderBuffer, MeshDecoder};
use gltf::json::mesh::Primitive;
use gltf::json::{Accessor, Buffer, Index, buffer};
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use serde::Deserialize;
use std::collections::HashMap;

const MESHOPT_EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
const DRACO_EXTENSION: &str = "KHR_draco_mesh_compression";
/// The largest vertex that meshoptimizer's codec takes.
const MAX_VERTEX_BYTES: usize = 256;
const DAMAGED: &str = "its compressed data is damaged";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MeshoptView {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

/// Returns whether a buffer holds only an uncompressed copy, for readers that cannot decompress.
pub fn is_fallback(buffer: &Buffer) -> bool {
    let mut extensions = buffer.extensions.iter().flat_map(|all| &all.others);
    extensions.any(|(name, value)| {
        MESHOPT_EXTENSIONS.contains(&name.as_str()) && value["fallback"] == true
    })
}

/// Returns the contents of a buffer view, if meshoptimizer compressed it.
pub fn decode_meshopt(view: &buffer::View, buffers: &[Vec<u8>]) -> ReadResult<Option<Vec<u8>>> {
    let extensions = view.extensions.as_ref().map(|all| &all.others);
    let [first, second] = MESHOPT_EXTENSIONS.map(|name| extension::<MeshoptView>(extensions, name));
    let Some(view) = first?.or(second?) else {
        return Ok(None);
    };
    let encoded = slice_of(buffers, view.buffer, view.byte_offset, view.byte_length)?;
    let stride = view.byte_stride;
    if view.count.saturating_mul(stride) > MAX_COUNT * size_of::<f32>() {
        return Err(DAMAGED.into());
    }

    if view.mode == "ATTRIBUTES" {
        if !(1..=MAX_VERTEX_BYTES).contains(&stride) || !stride.is_multiple_of(4) {
            return Err(DAMAGED.into());
        }
        let mut bytes = vec![0; view.count * stride];
        vertexcodec::decode_vertex_buffer(&mut bytes, view.count, stride, encoded)
            .or(Err(DAMAGED))?;
        return unfiltered(bytes, view.filter.as_deref().unwrap_or("NONE"), stride).map(Some);
    }

    let mut indices = vec![0_u32; view.count.min(MAX_COUNT)];
    match (view.mode.as_str(), stride) {
        ("TRIANGLES", 2 | 4) if indices.len().is_multiple_of(3) => {
            indexcodec::decode_index_buffer(&mut indices, encoded)
        }
        ("INDICES", 2 | 4) => indexcodec::decode_index_sequence(&mut indices, encoded),
        _ => return Err(DAMAGED.into()),
    }
    .or(Err(DAMAGED))?;
    Ok(Some(
        indices
            .iter()
            .flat_map(|index| index.to_le_bytes().into_iter().take(stride))
            .collect(),
    ))
}

/// Undoes the filter that made some vertex data compress better.
fn unfiltered(bytes: Vec<u8>, filter: &str, stride: usize) -> ReadResult<Vec<u8>> {
    fn run<T, const N: usize>(
        bytes: &[u8],
        from: fn([u8; N]) -> T,
        decode: fn(&mut [T]),
        to: fn(T) -> [u8; N],
    ) -> Vec<u8> {
        let mut numbers: Vec<T> = bytes.as_chunks().0.iter().copied().map(from).collect();
        decode(&mut numbers);
        numbers.into_iter().flat_map(to).collect()
    }

    use vertexfilter::*;
    Ok(match (filter, stride) {
        ("NONE", _) => bytes,
        ("OCTAHEDRAL", 4) => run(
            &bytes,
            i8::from_le_bytes,
            decode_filter_oct8,
            i8::to_le_bytes,
        ),
        ("OCTAHEDRAL", 8) => run(
            &bytes,
            i16::from_le_bytes,
            decode_filter_oct16,
            i16::to_le_bytes,
        ),
        ("QUATERNION", 8) => run(
            &bytes,
            i16::from_le_bytes,
            decode_filter_quat,
            i16::to_le_bytes,
        ),
        ("EXPONENTIAL", _) => run(
            &bytes,
            u32::from_le_bytes,
            decode_filter_exp,
            u32::to_le_bytes,
        ),
        ("COLOR", 4) => run(
            &bytes,
            u8::from_le_bytes,
            decode_filter_color8,
            u8::to_le_bytes,
        ),
        ("COLOR", 8) => run(
            &bytes,
            u16::from_le_bytes,
            decode_filter_color16,
            u16::to_le_bytes,
        ),
        _ => return Err(format!("it uses an unknown compression filter, {filter}")),
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DracoExtension {
    buffer_view: Index<buffer::View>,
    attributes: HashMap<String, u32>,
}

/// A primitive that Draco compressed, decoded.
pub struct DracoMesh {
    mesh: draco_core::Mesh,
    /// Draco's id for each of the primitive's attributes, by its name.
    attribute_ids: HashMap<String, u32>,
}

impl DracoMesh {
    /// Decodes a primitive, if Draco compressed it.
    pub fn decode(file: &GltfFile, primitive: &Primitive) -> ReadResult<Option<Self>> {
        let extensions = primitive.extensions.as_ref().map(|all| &all.others);
        let Some(draco) = extension::<DracoExtension>(extensions, DRACO_EXTENSION)? else {
            return Ok(None);
        };
        let mut encoded = DecoderBuffer::new(file.bytes_of(draco.buffer_view)?);
        let mut mesh = draco_core::Mesh::new();
        MeshDecoder::new()
            .decode(&mut encoded, &mut mesh)
            .map_err(|cause| format!("its Draco data is damaged: {cause}"))?;
        Ok(Some(Self {
            mesh,
            attribute_ids: draco.attributes,
        }))
    }

    pub fn indices(&self) -> Vec<u32> {
        self.mesh
            .faces()
            .iter()
            .flatten()
            .map(|point| point.0)
            .collect()
    }

    /// Returns an attribute, unless it is stored uncompressed. `accessor` gives its type.
    pub fn attribute(&self, name: &str, accessor: &Accessor) -> ReadResult<Option<Elements>> {
        let Some(&id) = self.attribute_ids.get(name) else {
            return Ok(None);
        };
        let attribute = self.mesh.attribute_by_unique_id(id).ok_or(DAMAGED)?;
        let (_, width) = accessors::type_of(accessor)?;
        if self.mesh.num_points() > MAX_COUNT / width {
            return Err(DAMAGED.into());
        }
        let numbers = attribute.read_f32s(self.mesh.num_points(), width);
        accessors::normalised(accessor, numbers.into_iter().map(f64::from).collect()).map(Some)
    }
}
