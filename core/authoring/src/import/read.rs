//! The entry points of importing: each function detects a file's format and runs its reader.

use super::formats::{FileKind, FormatReader};
use super::heights::{self, Heights};
use super::input::{InputFile, ReadResult};
use super::meshes::{ImportedModel, LinkedFiles, ReadLinkedFile, gltf};
use super::options::ReadOptions;
use super::pictures::{self, ColourClasses, Compression};
use image::ImageFormat;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Grid;

/// Reads a height map, crops it and fills in its missing samples.
pub fn read_heights(name: &str, bytes: &[u8], options: ReadOptions) -> Result<Heights> {
    let file = InputFile {
        options,
        ..InputFile::new(name, bytes)
    };
    decode_heights(&file)
        .and_then(|heights| heights.finish(options.crop))
        .map_err(|reason| Error::invalid(name, reason))
}

fn decode_heights(file: &InputFile<'_>) -> ReadResult<Heights> {
    if file.bytes.is_empty() {
        return Err("is empty".into());
    }

    let kind = FileKind::HeightMap;
    match kind.reader_for(file) {
        Some(FormatReader::Heights(read)) => read(file),
        Some(FormatReader::Picture(format)) => heights::picture::read(file, format),
        _ if kind.has_extension_of(file) => Err(format!(
            "is damaged, or is not a valid {} file",
            file.extension.to_uppercase()
        )),
        _ => Err(format!(
            "is not a height map that Worldloom reads: {}",
            kind.format_names()
        )),
    }
}

/// Reads a picture as RGBA. It is scaled down if a side is longer than `max_side_px`.
pub fn read_colours(name: &str, bytes: &[u8], max_side_px: u32) -> Result<Grid<[u8; 4]>> {
    let kind = FileKind::Picture;
    let Some(FormatReader::Picture(format)) = kind.reader_for(&InputFile::new(name, bytes)) else {
        return Err(Error::invalid(
            name,
            format!("is not a {} picture", kind.format_names()),
        ));
    };
    pictures::decode_rgba(bytes, format, max_side_px).map_err(|reason| Error::invalid(name, reason))
}

/// Reads a colour-coded map, such as one of territories, and quantises it to its flat colours (the
/// classes), removing any anti-aliasing.
pub fn read_classes(name: &str, bytes: &[u8]) -> Result<ColourClasses> {
    let pixels = read_colours(name, bytes, u32::MAX)?;
    let compression = if InputFile::new(name, bytes).has_signature_of(ImageFormat::Jpeg) {
        Compression::Lossy
    } else {
        Compression::Lossless
    };
    pictures::classify(pixels, compression).map_err(|reason| Error::invalid(name, reason))
}

/// Returns whether a file is a mesh, judging by its extension and its first bytes (which may be
/// empty).
pub fn is_mesh(name: &str, first_bytes: &[u8]) -> bool {
    let file = InputFile::new(name, first_bytes);
    FileKind::Mesh.has_extension_of(&file) || gltf::recognises_binary(&file)
}

/// Reads a mesh with its materials, in the file's own units and with its nodes' transforms applied.
/// `read_linked` loads the other files that the mesh refers to, such as its textures.
pub fn read_model(
    name: &str,
    bytes: &[u8],
    read_linked: ReadLinkedFile<'_>,
) -> Result<ImportedModel> {
    let file = InputFile::new(name, bytes);
    let kind = FileKind::Mesh;
    let Some(FormatReader::Mesh(read)) = kind.reader_for(&file) else {
        return Err(Error::invalid(
            name,
            format!("is not a {} mesh", kind.format_names()),
        ));
    };

    let linked = LinkedFiles {
        read: read_linked,
        decode_picture: read_colours,
    };
    let model = read(&file, &linked)?;
    model
        .check()
        .map_err(|reason| Error::invalid(name, reason))?;
    Ok(model)
}
