//! The entry points of importing: each function detects a file's format and runs its reader.

use super::bundle::Bundle;
use super::formats::{FileKind, FormatReader, other_mesh_format};
use super::heights::mosaic::{self, Tile};
use super::heights::{self, Heights};
use super::input::{InputFile, MAX_SIDE, NamedBytes, ReadResult, guarded};
use super::meshes::{ImportedModel, LinkedFiles, ReadLinkedFile, gltf};
use super::options::ReadOptions;
use super::pictures::{self, ColourClasses, Colours, Compression};
use image::ImageFormat;
use worldloom_runtime::error::{Error, Result};

/// Reads a height map from one file. See [`read_height_files`].
pub fn read_heights(name: &str, bytes: &[u8], options: ReadOptions) -> Result<Heights> {
    read_height_files(name, &[NamedBytes { name, bytes }], options)
}

/// Reads a height map, crops it and fills in its missing samples. Its files may be archives,
/// adjoining tiles and `.prj` files. Errors refer to them all as `shown_name`.
pub fn read_height_files(
    shown_name: &str,
    files: &[NamedBytes<'_>],
    options: ReadOptions,
) -> Result<Heights> {
    let read = || {
        let bundle = Bundle::gather(files)?;
        let is_plain_file = bundle.maps.len() == 1 && bundle.maps[0].name == files[0].name;
        let mut heights = mosaic::join(decode_tiles(&bundle, options, is_plain_file)?)?;
        if !bundle.passed_over.is_empty() {
            heights.notes.push(format!(
                "these files were not read: {}",
                bundle.passed_over.join(", ")
            ));
        }
        heights.finish(options.crop)
    };
    guarded(read).map_err(|reason| Error::invalid(shown_name, reason))
}

/// Decodes each map of a bundle. An error names the map, unless it is the file that the user gave.
fn decode_tiles(
    bundle: &Bundle<'_>,
    options: ReadOptions,
    is_plain_file: bool,
) -> ReadResult<Vec<Tile>> {
    let mut tiles = Vec::new();
    let mut sample_count = 0;
    for map in &bundle.maps {
        let file = InputFile {
            options,
            sidecars: bundle.sidecars_of(map),
            ..InputFile::new(&map.name, &map.bytes)
        };
        let heights = match decode_heights(&file) {
            Err(reason) if !is_plain_file => return Err(format!("{}: {reason}", map.name)),
            result => result?,
        };
        sample_count += heights.samples.cells().len();
        if sample_count > MAX_SIDE * MAX_SIDE {
            return Err(format!(
                "has tiles of more than {MAX_SIDE} × {MAX_SIDE} samples in all"
            ));
        }
        tiles.push(Tile {
            name: map.name.clone(),
            heights,
        });
    }
    Ok(tiles)
}

fn decode_heights(file: &InputFile<'_>) -> ReadResult<Heights> {
    if file.bytes.is_empty() {
        return Err("is empty".into());
    }

    let kind = FileKind::HeightMap;
    match kind.reader_for(file) {
        Some(FormatReader::Heights(read)) => read(file),
        Some(FormatReader::Picture(ImageFormat::Tiff)) => heights::geotiff::read(file),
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
pub fn read_colours(name: &str, bytes: &[u8], max_side_px: u32) -> Result<Colours> {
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
    let pixels = read_colours(name, bytes, u32::MAX)?.upright();
    let compression = if InputFile::new(name, bytes).is_lossy_picture() {
        Compression::Lossy
    } else {
        Compression::Lossless
    };
    pictures::classify(pixels, compression).map_err(|reason| Error::invalid(name, reason))
}

/// Returns whether a file is a mesh, even of a format that cannot be read, judging by its extension
/// and its first bytes (which may be empty).
pub fn is_mesh(name: &str, first_bytes: &[u8]) -> bool {
    let file = InputFile::new(name, first_bytes);
    FileKind::Mesh.has_extension_of(&file)
        || gltf::recognises_binary(&file)
        || other_mesh_format(&file).is_some()
}

/// Reads a mesh with its materials, in the file's own units and with its nodes' transforms applied.
/// `read_linked` loads the other files that the mesh refers to, such as its textures.
pub fn read_model(
    name: &str,
    bytes: &[u8],
    read_linked: ReadLinkedFile<'_>,
) -> Result<ImportedModel> {
    let file = InputFile::new(name, bytes);
    if let Some(format) = other_mesh_format(&file).filter(|_| !gltf::recognises_binary(&file)) {
        return Err(Error::invalid(
            name,
            format!("Worldloom does not read {format}; export it as glTF or OBJ"),
        ));
    }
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
    let model =
        guarded(|| Ok(read(&file, &linked))).map_err(|reason| Error::invalid(name, reason))??;
    model
        .check()
        .map_err(|reason| Error::invalid(name, reason))?;
    Ok(model)
}
