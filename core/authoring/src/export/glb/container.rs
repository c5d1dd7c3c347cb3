//! Builds the two chunks of a GLB file: the JSON, and one binary buffer.
//!
//! To save memory, the JSON is kept as text rather than as a tree, and a large buffer spills to
//! disk.

use super::meshopt;
use serde_json::json;
use std::collections::BTreeMap;
use std::fmt::{Display, Write as _};
use std::io::{self, Seek, Write};
use std::path::Path;
use tempfile::SpooledTempFile;
use worldloom_runtime::STAMP;
use worldloom_runtime::error::{Error, Result};

/// A GLB states its own length in 32 bits.
pub const MAX_BYTES: u64 = u32::MAX as u64;
const MAX_BYTES_IN_MEMORY: usize = 64 << 20;
const GLB_VERSION: u32 = 2;
const FILE_HEADER_BYTES: u64 = 12;
const CHUNK_HEADER_BYTES: u64 = 8;
/// Chunks, buffer views and accessors all start at multiples of this.
const ALIGNMENT: usize = 4;

/// Builds the error for a file whose size, `bytes`, exceeds [`MAX_BYTES`].
pub fn too_large(bytes: u64) -> Error {
    let gigabytes = bytes as f64 / 1e9;
    let remedy = "export in more tiles, at a coarser level of detail, or one town at a time";
    Error::invalid(
        "glTF",
        format!("a file would take about {gigabytes:.1} GB, and a GLB holds only 4 GB; {remedy}"),
    )
}

/// What a buffer view holds.
#[derive(Clone, Copy)]
pub enum ViewUsage {
    Vertices {
        stride: usize,
    },
    Indices(ComponentType),
    /// An image, or the transforms of instances.
    Other,
}

/// The type of each number in an accessor, with glTF's code for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ComponentType {
    I8 = 5120,
    U16 = 5123,
    U32 = 5125,
    F32 = 5126,
}

impl ComponentType {
    pub fn bytes(self) -> usize {
        match self {
            Self::I8 => 1,
            Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }
}

/// A typed array within a buffer view.
#[derive(Clone, Copy)]
pub struct Accessor<'a> {
    pub view: usize,
    pub byte_offset: usize,
    pub component_type: ComponentType,
    pub is_normalised: bool,
    pub count: usize,
    /// glTF's name for the type, such as `SCALAR` or `VEC3`.
    pub element_type: &'a str,
    /// The minimum and maximum values, which glTF requires for positions.
    pub bounds: Option<[[f32; 3]; 2]>,
}

/// One of the file's top-level arrays.
#[derive(Default)]
struct JsonList {
    length: usize,
    /// The entries, with commas between them.
    text: String,
}

/// A GLB's contents so far.
pub struct Container {
    lists: BTreeMap<&'static str, JsonList>,
    binary: SpooledTempFile,
    binary_length: u64,
    /// If vertices and indices are compressed, the length that they have together when they are not.
    unpacked_length: Option<u64>,
    /// Whose data the file holds, or nothing.
    pub copyright: String,
}

impl Container {
    /// Creates an empty container. Without a `scratch_folder`, the whole buffer stays in memory.
    pub fn new(scratch_folder: Option<&Path>, compresses: bool) -> Self {
        let binary = match scratch_folder {
            Some(folder) => tempfile::spooled_tempfile_in(MAX_BYTES_IN_MEMORY, folder),
            None => tempfile::spooled_tempfile(usize::MAX),
        };
        Self {
            lists: BTreeMap::new(),
            binary,
            binary_length: 0,
            unpacked_length: compresses.then_some(0),
            copyright: String::new(),
        }
    }

    /// Appends JSON to a top-level array, and returns its index there.
    pub fn push(&mut self, list: &'static str, entry: impl Display) -> usize {
        let list = self.lists.entry(list).or_default();
        let index = list.length;
        if index > 0 {
            list.text.push(',');
        }
        _ = write!(list.text, "{entry}");
        list.length += 1;
        index
    }

    /// Appends bytes to the buffer, and returns the index of a view of them.
    pub fn add_view(&mut self, bytes: &[u8], usage: ViewUsage) -> Result<usize> {
        const ARRAY_BUFFER: u32 = 34962;
        const ELEMENT_ARRAY_BUFFER: u32 = 34963;

        let length = bytes.len();
        let target = match usage {
            ViewUsage::Vertices { stride } => {
                format!(r#","byteStride":{stride},"target":{ARRAY_BUFFER}"#)
            }
            ViewUsage::Indices(_) => format!(r#","target":{ELEMENT_ARRAY_BUFFER}"#),
            ViewUsage::Other => String::new(),
        };
        let compressed = self
            .unpacked_length
            .and_then(|unpacked_start| Some((unpacked_start, meshopt::compress(bytes, usage)?)));
        let place = match compressed {
            Some((unpacked_start, compressed)) => {
                let padded_length = length.next_multiple_of(ALIGNMENT) as u64;
                self.unpacked_length = Some(unpacked_start + padded_length);
                let extensions = compressed.extensions(self.append(&compressed.bytes)?);
                format!(r#""buffer":1,"byteOffset":{unpacked_start},"extensions":{extensions}"#)
            }
            None => format!(r#""buffer":0,"byteOffset":{}"#, self.append(bytes)?),
        };
        Ok(self.push(
            "bufferViews",
            format_args!(r#"{{{place},"byteLength":{length}{target}}}"#),
        ))
    }

    /// Appends bytes to the buffer, and returns where they start.
    fn append(&mut self, bytes: &[u8]) -> Result<u64> {
        let start = self.binary_length;
        let padding = &[0; ALIGNMENT][..bytes.len().next_multiple_of(ALIGNMENT) - bytes.len()];
        for part in [bytes, padding] {
            self.binary
                .write_all(part)
                .map_err(|cause| Error::io(Path::new("glTF"), "write it", &cause))?;
            self.binary_length += part.len() as u64;
        }
        Ok(start)
    }

    pub fn add_accessor(&mut self, accessor: Accessor<'_>) -> usize {
        let Accessor {
            view,
            byte_offset,
            count,
            element_type,
            ..
        } = accessor;
        let component_type = accessor.component_type as u32;
        let bounds = match accessor.bounds {
            Some([min, max]) => format!(r#","min":{min:?},"max":{max:?}"#),
            None => String::new(),
        };
        let normalised = if accessor.is_normalised {
            r#","normalized":true"#
        } else {
            ""
        };

        let location = format_args!(r#""bufferView":{view},"byteOffset":{byte_offset}"#);
        let contents = format_args!(
            r#""componentType":{component_type},"count":{count},"type":"{element_type}""#
        );
        self.push(
            "accessors",
            format_args!("{{{location},{contents}{normalised}{bounds}}}"),
        )
    }

    /// Adds vectors in a view of their own, and returns the index of their accessor.
    pub fn add_vectors<const N: usize>(
        &mut self,
        vectors: impl Iterator<Item = [f32; N]>,
        usage: ViewUsage,
    ) -> Result<usize> {
        let bytes: Vec<u8> = vectors.flatten().flat_map(f32::to_le_bytes).collect();
        let view = self.add_view(&bytes, usage)?;
        Ok(self.add_accessor(Accessor {
            view,
            byte_offset: 0,
            component_type: ComponentType::F32,
            is_normalised: false,
            count: bytes.len() / size_of::<[f32; N]>(),
            element_type: &format!("VEC{N}"),
            bounds: None,
        }))
    }

    /// Declares an extension without which the file cannot be read.
    pub fn require(&mut self, extension: &str) {
        self.push("extensionsUsed", json!(extension));
        self.push("extensionsRequired", json!(extension));
    }

    /// Completes the JSON. Fails if the file would be too large.
    pub fn finish(mut self) -> Result<GlbFile> {
        if self.binary_length > 0 {
            self.push("buffers", json!({"byteLength": self.binary_length}));
        }
        if let Some(length) = self.unpacked_length.filter(|&length| length > 0) {
            let extensions = json!({meshopt::EXTENSION: {"fallback": true}});
            self.push(
                "buffers",
                json!({"byteLength": length, "extensions": extensions}),
            );
            self.require(meshopt::EXTENSION);
        }

        // `asset` comes first, so that the stamp that marks the file as Worldloom's is near the
        // start.
        let asset = json!({"version": "2.0", "generator": STAMP});
        let mut asset = asset.to_string();
        if !self.copyright.is_empty() {
            asset.insert_str(
                asset.len() - 1,
                &format!(",\"copyright\":{}", json!(self.copyright)),
            );
        }
        let mut json = format!(r#"{{"asset":{asset},"scene":0"#);
        for (name, list) in self.lists {
            _ = write!(json, r#","{name}":[{}]"#, list.text);
        }
        json.push('}');
        while !json.len().is_multiple_of(ALIGNMENT) {
            json.push(' ');
        }

        let mut length = FILE_HEADER_BYTES + CHUNK_HEADER_BYTES + json.len() as u64;
        if self.binary_length > 0 {
            length += CHUNK_HEADER_BYTES + self.binary_length;
        }
        Ok(GlbFile {
            length: u32::try_from(length).map_err(|_| too_large(length))?,
            json,
            binary: self.binary,
            binary_length: self.binary_length as u32,
        })
    }
}

/// A complete GLB that has yet to be written.
pub struct GlbFile {
    length: u32,
    json: String,
    binary: SpooledTempFile,
    binary_length: u32,
}

impl GlbFile {
    pub fn write_to(mut self, writer: &mut impl Write) -> io::Result<()> {
        writer.write_all(b"glTF")?;
        writer.write_all(&GLB_VERSION.to_le_bytes())?;
        writer.write_all(&self.length.to_le_bytes())?;

        writer.write_all(&(self.json.len() as u32).to_le_bytes())?;
        writer.write_all(b"JSON")?;
        writer.write_all(self.json.as_bytes())?;

        if self.binary_length > 0 {
            writer.write_all(&self.binary_length.to_le_bytes())?;
            writer.write_all(b"BIN\0")?;
            self.binary.rewind()?;
            io::copy(&mut self.binary, writer)?;
        }
        Ok(())
    }
}
