//! The table of importers. It decides which reader a file goes to, and gives the lists of formats
//! for messages and file filters.
//!
//! To add a format, write its reader in `heights/` or `meshes/` and give it a row here.

use super::bundle::ARCHIVE_EXTENSIONS;
use super::heights::{Heights, esri, open_exr, raw, srtm, terragen, xyz};
use super::input::{InputFile, ReadResult};
use super::meshes::{ImportedModel, LinkedFiles, gltf, obj};
use super::pictures::tiff;
use image::ImageFormat;
use worldloom_runtime::error::Result;

/// One format that Worldloom reads.
pub struct Importer {
    /// The format's name, for lists of formats.
    pub name: &'static str,
    /// In lower case, without the dot.
    pub extensions: &'static [&'static str],
    /// Tests whether a file is in this format. Most formats check the contents and ignore the name.
    recognises: fn(&InputFile<'_>) -> bool,
    pub(super) reader: FormatReader,
}

/// A format's reader. The variant also decides what its files can be imported as.
#[derive(Clone, Copy)]
pub(super) enum FormatReader {
    Heights(fn(&InputFile<'_>) -> ReadResult<Heights>),
    /// A picture, which is read for either its colours or its heights.
    Picture(ImageFormat),
    Mesh(fn(&InputFile<'_>, &LinkedFiles<'_>) -> Result<ImportedModel>),
}

/// Every importer. The order matters: a file goes to the first of its kind that recognises it.
pub static IMPORTERS: &[Importer] = &[
    Importer {
        name: "RAW",
        extensions: raw::EXTENSIONS,
        recognises: raw::recognises,
        reader: FormatReader::Heights(raw::read),
    },
    Importer {
        name: "TIFF",
        extensions: &["tif", "tiff"],
        recognises: tiff::recognises,
        reader: FormatReader::Picture(ImageFormat::Tiff),
    },
    Importer {
        name: "EXR",
        extensions: &["exr"],
        recognises: open_exr::recognises,
        reader: FormatReader::Heights(open_exr::read),
    },
    Importer {
        name: "ESRI .asc",
        extensions: &["asc"],
        recognises: esri::recognises,
        reader: FormatReader::Heights(esri::read),
    },
    Importer {
        name: "SRTM .hgt",
        extensions: &["hgt"],
        recognises: srtm::recognises,
        reader: FormatReader::Heights(srtm::read),
    },
    Importer {
        name: "Terragen",
        extensions: &["ter"],
        recognises: terragen::recognises,
        reader: FormatReader::Heights(terragen::read),
    },
    Importer {
        name: "XYZ",
        extensions: xyz::EXTENSIONS,
        recognises: xyz::recognises,
        reader: FormatReader::Heights(xyz::read),
    },
    Importer {
        name: "PNG",
        extensions: &["png"],
        recognises: |file| file.has_signature_of(ImageFormat::Png),
        reader: FormatReader::Picture(ImageFormat::Png),
    },
    Importer {
        name: "JPEG",
        extensions: &["jpg", "jpeg"],
        recognises: |file| file.has_signature_of(ImageFormat::Jpeg),
        reader: FormatReader::Picture(ImageFormat::Jpeg),
    },
    Importer {
        name: "WebP",
        extensions: &["webp"],
        recognises: |file| file.has_signature_of(ImageFormat::WebP),
        reader: FormatReader::Picture(ImageFormat::WebP),
    },
    Importer {
        name: "BMP",
        extensions: &["bmp"],
        recognises: |file| file.has_signature_of(ImageFormat::Bmp),
        reader: FormatReader::Picture(ImageFormat::Bmp),
    },
    Importer {
        name: "TGA",
        extensions: &["tga"],
        // TGA has no signature.
        recognises: |file| file.extension == "tga",
        reader: FormatReader::Picture(ImageFormat::Tga),
    },
    Importer {
        name: "GLB",
        extensions: &["glb"],
        recognises: gltf::recognises_binary,
        reader: FormatReader::Mesh(gltf::read_binary),
    },
    Importer {
        name: "glTF",
        extensions: &["gltf"],
        recognises: gltf::recognises_text,
        reader: FormatReader::Mesh(gltf::read_text),
    },
    Importer {
        name: "OBJ",
        extensions: &["obj"],
        // OBJ has no signature, so it accepts any file and must be the last mesh format.
        recognises: |_| true,
        reader: FormatReader::Mesh(obj::read),
    },
];

/// The extensions and names of mesh formats that have no importer, so that a refusal can name them.
const OTHER_MESH_FORMATS: &[(&str, &str)] = &[
    ("fbx", "FBX"),
    ("blend", "Blender's own files"),
    ("dae", "COLLADA"),
    ("3ds", "3DS"),
    ("max", "3ds Max's own files"),
    ("usd", "USD"),
    ("usdz", "USD"),
    ("stl", "STL"),
    ("ply", "PLY"),
];
const FBX_SIGNATURES: [&[u8]; 2] = [b"Kaydara FBX", b"; FBX"];

/// Returns the name of a file's format, if it is a mesh that cannot be imported.
pub(super) fn other_mesh_format(file: &InputFile<'_>) -> Option<&'static str> {
    let is_fbx = FBX_SIGNATURES
        .iter()
        .any(|signature| file.bytes.starts_with(signature));
    let extension = if is_fbx { "fbx" } else { &file.extension };
    let (_, name) = OTHER_MESH_FORMATS
        .iter()
        .find(|(known, _)| *known == extension)?;
    Some(name)
}

/// What a file is imported as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    HeightMap,
    Picture,
    Mesh,
}

impl FileKind {
    /// Returns the formats that can be imported as this kind.
    pub fn importers(self) -> impl Iterator<Item = &'static Importer> {
        IMPORTERS
            .iter()
            .filter(move |importer| match importer.reader {
                FormatReader::Heights(_) => self == Self::HeightMap,
                FormatReader::Picture(_) => matches!(self, Self::HeightMap | Self::Picture),
                FormatReader::Mesh(_) => self == Self::Mesh,
            })
    }

    /// Returns the extensions of this kind's formats, for a file filter.
    pub fn extensions(self) -> Vec<&'static str> {
        let mut extensions = Vec::new();
        for importer in self.importers() {
            extensions.extend(importer.extensions);
        }
        if self == Self::HeightMap {
            extensions.extend(ARCHIVE_EXTENSIONS);
        }
        extensions
    }

    /// Lists this kind's formats for a message, such as "PNG, JPEG, BMP or TGA".
    pub fn format_names(self) -> String {
        let names: Vec<&str> = self.importers().map(|importer| importer.name).collect();
        match names.split_last() {
            Some((last, others)) if !others.is_empty() => {
                format!("{} or {last}", others.join(", "))
            }
            _ => names.concat(),
        }
    }

    /// Returns whether a file has the extension of one of this kind's formats.
    pub(super) fn has_extension_of(self, file: &InputFile<'_>) -> bool {
        self.importers()
            .any(|importer| importer.extensions.contains(&file.extension.as_str()))
    }

    /// Returns the reader of the first format that recognises a file.
    pub(super) fn reader_for(self, file: &InputFile<'_>) -> Option<FormatReader> {
        let importer = self
            .importers()
            .find(|importer| (importer.recognises)(file))?;
        Some(importer.reader)
    }
}
