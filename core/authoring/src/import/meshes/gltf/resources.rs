//! Parses and checks a glTF file, and loads the buffers and images that it embeds or names.

use crate::import::meshes::linked_files::LinkedFiles;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use gltf::{Document, Gltf, buffer, image, json};
use percent_encoding::percent_decode_str;
use std::fmt::Display;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::weave::SharedImage;

/// An accessor with more elements is rejected as corrupt, before any memory is allocated for it.
const MAX_ACCESSOR_COUNT: usize = 50_000_000;

/// Builds the error for an invalid glTF file.
pub fn unreadable(file_name: &str, cause: impl Display) -> Error {
    Error::invalid(
        file_name,
        format!("is not a glTF file that can be read ({cause})"),
    )
}

/// A parsed file, with the contents of its buffers.
pub struct GltfFile<'a> {
    pub name: &'a str,
    pub document: Document,
    pub buffers: Vec<Vec<u8>>,
}

impl<'a> GltfFile<'a> {
    pub fn open(name: &'a str, bytes: &[u8], linked: &LinkedFiles<'_>) -> Result<Self> {
        let Gltf { document, blob } =
            Gltf::from_slice_without_validation(bytes).map_err(|cause| unreadable(name, cause))?;
        let root = document.into_json();
        check_references(&root).map_err(|reason| unreadable(name, reason))?;
        let document = Document::from_json(root).map_err(|cause| unreadable(name, cause))?;

        let mut buffers = Vec::new();
        for buffer in document.buffers() {
            buffers.push(match buffer.source() {
                buffer::Source::Bin => blob
                    .clone()
                    .ok_or_else(|| unreadable(name, "the binary chunk is missing"))?,
                buffer::Source::Uri(uri) => {
                    read_uri(uri, linked).map_err(|error| Error::invalid(name, error))?
                }
            });
        }

        let has_valid_counts = document
            .accessors()
            .all(|accessor| (1..=MAX_ACCESSOR_COUNT).contains(&accessor.count()));
        if !has_valid_counts {
            let cause = format!("an accessor must have 1 to {MAX_ACCESSOR_COUNT} elements");
            return Err(unreadable(name, cause));
        }
        Ok(Self {
            name,
            document,
            buffers,
        })
    }

    /// Decodes every image in order. An image that cannot be read gives `None` and a warning.
    pub fn decode_images(
        &self,
        linked: &LinkedFiles<'_>,
        warnings: &mut Vec<String>,
    ) -> Vec<Option<SharedImage>> {
        let mut images = Vec::new();
        for image in self.document.images() {
            images.push(match image.source() {
                image::Source::Uri { uri, .. } => {
                    let name = if uri.starts_with("data:") {
                        self.name
                    } else {
                        uri
                    };
                    linked.texture(name, read_uri(uri, linked), warnings)
                }
                image::Source::View { view, .. } => {
                    linked.texture(self.name, self.read_view(&view), warnings)
                }
            });
        }
        images
    }

    fn read_view(&self, view: &buffer::View<'_>) -> Result<Vec<u8>> {
        let buffer = &self.buffers[view.buffer().index()];
        let bytes = buffer
            .get(view.offset()..)
            .and_then(|rest| rest.get(..view.length()));
        bytes
            .map(Vec::from)
            .ok_or_else(|| unreadable(self.name, "an image runs past the end of its buffer"))
    }
}

/// Rejects the broken references on which the `gltf` crate would panic.
fn check_references(root: &json::Root) -> std::result::Result<(), &'static str> {
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut attributes = primitives.flat_map(|primitive| primitive.attributes.values());
    if attributes.any(|accessor| accessor.value() >= root.accessors.len()) {
        return Err("a mesh refers to a missing accessor");
    }

    for image in &root.images {
        let is_complete = match image.buffer_view {
            Some(_) => image.mime_type.is_some(),
            None => image.uri.is_some(),
        };
        if !is_complete {
            return Err("an image has no source URI, or no MIME type");
        }
    }
    Ok(())
}

/// Decodes a Base64 data URI, or else reads the file that the URI refers to.
fn read_uri(uri: &str, linked: &LinkedFiles<'_>) -> Result<Vec<u8>> {
    match uri
        .strip_prefix("data:")
        .and_then(|data| data.split_once(";base64,"))
    {
        Some((_, base64)) => BASE64_STANDARD
            .decode(base64)
            .map_err(|cause| Error::invalid("embedded Base64 data", cause)),
        None => (linked.read)(&percent_decode_str(uri).decode_utf8_lossy()),
    }
}
