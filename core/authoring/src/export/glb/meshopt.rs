//! Compresses buffer views as `EXT_meshopt_compression` describes.

use super::container::ViewUsage;
use optimesh::{indexcodec, vertexcodec};
use serde_json::{Value, json};

pub const EXTENSION: &str = "EXT_meshopt_compression";
/// The extension allows only this version of the codec for vertices.
const VERTEX_VERSION: i32 = 0;
const VERTEX_LEVEL: i32 = 2;

pub struct Compressed {
    pub bytes: Vec<u8>,
    mode: &'static str,
    stride: usize,
    count: usize,
}

impl Compressed {
    /// Returns the view's `extensions`, given where its bytes start in the first buffer.
    pub fn extensions(&self, start: u64) -> Value {
        json!({EXTENSION: {
            "buffer": 0,
            "byteOffset": start,
            "byteLength": self.bytes.len(),
            "byteStride": self.stride,
            "mode": self.mode,
            "count": self.count,
        }})
    }
}

/// Returns `None` for a view that holds neither vertices nor indices.
pub fn compress(view: &[u8], usage: ViewUsage) -> Option<Compressed> {
    let (mode, stride, bytes) = match usage {
        ViewUsage::Vertices { stride } => ("ATTRIBUTES", stride, vertices(view, stride)),
        ViewUsage::Indices(kind) => ("TRIANGLES", kind.bytes(), triangles(view, kind.bytes())),
        ViewUsage::Other => return None,
    };
    Some(Compressed {
        bytes,
        mode,
        stride,
        count: view.len() / stride,
    })
}

fn vertices(view: &[u8], stride: usize) -> Vec<u8> {
    let count = view.len() / stride;
    let mut bytes = vec![0; vertexcodec::encode_vertex_buffer_bound(count, stride)];
    let length = vertexcodec::encode_vertex_buffer_level(
        &mut bytes,
        view,
        count,
        stride,
        VERTEX_LEVEL,
        VERTEX_VERSION,
    );
    bytes.truncate(length);
    bytes
}

fn triangles(view: &[u8], stride: usize) -> Vec<u8> {
    let widened = view.chunks(stride).map(|index| {
        let mut wide = [0; 4];
        wide[..stride].copy_from_slice(index);
        u32::from_le_bytes(wide)
    });
    let indices = Vec::from_iter(widened);
    let vertex_count = indices.iter().max().map_or(0, |&last| last as usize + 1);
    let mut bytes = vec![0; indexcodec::encode_index_buffer_bound(indices.len(), vertex_count)];
    let length = indexcodec::encode_index_buffer(&mut bytes, &indices);
    bytes.truncate(length);
    bytes
}
