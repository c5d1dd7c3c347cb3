//! Parses a glTF file, and loads the buffers that it embeds or names. The file is not validated as a
//! whole, since exporters break rules that do not matter here: each reference is checked when used.

use super::compression;
use crate::import::input::ReadResult;
use crate::import::meshes::linked_files::LinkedFiles;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use gltf::binary::Glb;
use gltf::json::root::Get;
use gltf::json::{Index, Root, buffer};
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use std::collections::HashMap;
use worldloom_runtime::error::{Error, Result};

/// The length of a GLB's header, and the position in it of the length of the whole file.
const GLB_HEADER_BYTES: u32 = 12;
const GLB_LENGTH_OFFSET: usize = 8;

/// A parsed file, with the contents of its buffers.
pub struct GltfFile {
    pub root: Root,
    /// What the file has that a kit piece cannot, such as "animations".
    pub ignored_features: Vec<&'static str>,
    buffers: Vec<Vec<u8>>,
    /// The contents of each compressed buffer view, by its index.
    decompressed_views: HashMap<usize, Vec<u8>>,
}

impl GltfFile {
    pub fn from_glb(bytes: &[u8], linked: &LinkedFiles<'_>) -> ReadResult<Self> {
        let length = bytes.get(GLB_LENGTH_OFFSET..).and_then(<[u8]>::first_chunk);
        if length.is_none_or(|&length| u32::from_le_bytes(length) < GLB_HEADER_BYTES) {
            return Err("it is cut short".into());
        }
        let glb = Glb::from_slice(bytes).map_err(|cause| cause.to_string())?;
        Self::from_json(&glb.json, glb.bin.as_deref(), linked)
    }

    pub fn from_json(
        json: &[u8],
        binary_chunk: Option<&[u8]>,
        linked: &LinkedFiles<'_>,
    ) -> ReadResult<Self> {
        let mut json: Map<String, Value> =
            serde_json::from_slice(json).map_err(|cause| cause.to_string())?;
        let ignored_features = remove_unused_parts(&mut json)?;
        let root: Root = serde_json::from_value(json.into()).map_err(|cause| cause.to_string())?;

        let mut buffers = Vec::new();
        for buffer in &root.buffers {
            buffers.push(match &buffer.uri {
                _ if compression::is_fallback(buffer) => Vec::new(),
                Some(uri) => read_uri(uri, linked).map_err(|error| error.to_string())?,
                None => binary_chunk.ok_or("the binary chunk is missing")?.into(),
            });
        }

        let mut decompressed_views = HashMap::new();
        for (index, view) in root.buffer_views.iter().enumerate() {
            if let Some(bytes) = compression::decode_meshopt(view, &buffers)? {
                decompressed_views.insert(index, bytes);
            }
        }
        Ok(Self {
            root,
            ignored_features,
            buffers,
            decompressed_views,
        })
    }

    /// Follows a reference. `kind` is what the error calls its target.
    pub fn get<T>(&self, index: Index<T>, kind: &str) -> ReadResult<&T>
    where
        Root: Get<T>,
    {
        self.root
            .get(index)
            .ok_or_else(|| format!("it refers to a missing {kind}"))
    }

    /// Returns the contents of a buffer view.
    pub fn bytes_of(&self, index: Index<buffer::View>) -> ReadResult<&[u8]> {
        if let Some(bytes) = self.decompressed_views.get(&index.value()) {
            return Ok(bytes);
        }
        let view = self.get(index, "buffer view")?;
        let offset = view.byte_offset.unwrap_or_default().0;
        slice_of(
            &self.buffers,
            view.buffer.value(),
            offset as usize,
            view.byte_length.0 as usize,
        )
    }
}

pub fn slice_of(
    buffers: &[Vec<u8>],
    buffer: usize,
    offset: usize,
    length: usize,
) -> ReadResult<&[u8]> {
    let rest = buffers.get(buffer).and_then(|bytes| bytes.get(offset..));
    rest.and_then(|rest| rest.get(..length))
        .ok_or_else(|| "its data is cut short".into())
}

/// Parses an object's extension, if it has that one.
pub fn extension<T: DeserializeOwned>(
    extensions: Option<&Map<String, Value>>,
    name: &str,
) -> ReadResult<Option<T>> {
    let Some(value) = extensions.and_then(|extensions| extensions.get(name)) else {
        return Ok(None);
    };
    T::deserialize(value)
        .map(Some)
        .map_err(|cause| format!("{name}: {cause}"))
}

/// Removes what is never read and might not parse, and returns what the user should be told of.
fn remove_unused_parts(json: &mut Map<String, Value>) -> ReadResult<Vec<&'static str>> {
    let version = json
        .get("asset")
        .and_then(|asset| asset["version"].as_str());
    if version.is_some_and(|version| version.starts_with('1')) {
        return Err("it is glTF 1.0; export it as 2.0".into());
    }

    let mut ignored = Vec::new();
    for list in ["animations", "skins"] {
        if json.get(list).is_some_and(|entries| *entries != json!([])) {
            ignored.push(list);
        }
    }
    json.remove("animations");
    json.remove("cameras");
    if json
        .remove("extensions")
        .is_some_and(|all| all.get("KHR_lights_punctual").is_some())
    {
        ignored.push("lights");
    }

    let scenes = json.get_mut("scenes").and_then(Value::as_array_mut);
    for scene in scenes
        .into_iter()
        .flatten()
        .filter_map(Value::as_object_mut)
    {
        scene.entry("nodes").or_insert(json!([]));
    }
    Ok(ignored)
}

/// Decodes a Base64 data URI, or else reads the file that the URI refers to.
pub fn read_uri(uri: &str, linked: &LinkedFiles<'_>) -> Result<Vec<u8>> {
    match uri
        .strip_prefix("data:")
        .and_then(|data| data.split_once(";base64,"))
    {
        Some((_, base64)) => BASE64_STANDARD
            .decode(base64)
            .map_err(|cause| Error::invalid("embedded Base64 data", cause)),
        None => linked.find(&percent_decode_str(uri).decode_utf8_lossy()),
    }
}
