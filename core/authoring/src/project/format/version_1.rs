//! Migrates a project from format 1, which had no catalogue, misread some height maps, ignored an
//! XML file's declared encoding, and read whatever was not UTF-8 as Windows-1252.

use super::style;
use crate::project::{SourceFile, TreeGenerators};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use worldloom_runtime::catalogue::VERSION_1_CATALOGUE;
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::{Document, Element, decode_text, encode_text};

const TEXT_EXTENSIONS: [&str; 5] = [".xml", ".json", ".obj", ".mtl", ".gltf"];

/// The trees of a project that has no `<Trees>`.
const DEFAULT_LOWLAND_TREE: &str = "Broadleaf";
const DEFAULT_UPLAND_TREE: &str = "Conifer";

/// Returns the catalogue of a project that has none.
pub(super) fn catalogue() -> SourceFile {
    SourceFile {
        name: worldloom_presets::CATALOGUE.name.into(),
        bytes: VERSION_1_CATALOGUE.as_bytes().into(),
    }
}

/// Reads the two trees of format 1. A project with a catalogue has them only if it names them.
pub(super) fn read_trees(root: &Element) -> Result<Option<TreeGenerators>> {
    let Some(trees) = root.optional_child("Trees")? else {
        return Ok(root
            .optional_child("Catalogue")?
            .is_none()
            .then(|| TreeGenerators {
                lowland: DEFAULT_LOWLAND_TREE.into(),
                upland: DEFAULT_UPLAND_TREE.into(),
            }));
    };
    trees.reject_unknown(&["lowland", "upland"], &[])?;
    Ok(Some(TreeGenerators {
        lowland: trees.text("lowland")?.into(),
        upland: trees.text("upland")?.into(),
    }))
}

/// Returns whether the root of a `project.xml` is in format 1.
pub(super) fn is_format_of(root: &Element) -> bool {
    root.get("version")
        .is_none_or(|version| version.trim() == "1")
}

/// Converts a text file to UTF-8 if format 1 read it correctly, and it would now be refused or
/// misread. Any other file is returned unchanged.
pub(super) fn migrate_text(name: &str, bytes: Vec<u8>) -> Vec<u8> {
    let name = name.to_lowercase();
    if !TEXT_EXTENSIONS
        .iter()
        .any(|extension| name.ends_with(extension))
    {
        return bytes;
    }
    match (decode_text(&name, &bytes), str::from_utf8(&bytes)) {
        (Err(_), _) => decode(&bytes).map_or(bytes, |text| encode_text(&text)),
        // UTF-8 that declares some other encoding.
        (Ok(_), Ok(text)) if !text.is_ascii() => encode_text(text),
        (Ok(_), _) => bytes,
    }
}

/// Corrects the names by which communities refer to styles. Format 1 garbled the name of a style in
/// a file that declares an encoding such as Windows-1251, and stored it so.
pub(super) fn migrate_style_names(root: &mut Element, styles: &[SourceFile]) {
    for file in styles {
        let old_document =
            decode(&file.bytes).and_then(|text| Document::parse(&file.name, &text).ok());
        let (Some(old_document), Ok(style)) = (old_document, style::read(file)) else {
            continue;
        };
        let old_name = old_document.root.get("name");
        for reference in root.elements_mut().flat_map(Element::elements_mut) {
            if reference.name == "Style" && reference.get("name") == old_name {
                reference.set("name", &style.name);
            }
        }
        for subject in root.elements_mut() {
            if old_name.is_some() && subject.get("style") == old_name {
                subject.set("style", &style.name);
            }
        }
    }
}

/// Marks the height map to be read as format 1 read it, so that the land stays as it was saved.
pub(super) fn migrate_height_map(root: &mut Element) {
    for element in root.elements_mut().flat_map(Element::elements_mut) {
        if element.name == "HeightMap" {
            element.set("readAsFormat1", true);
        }
    }
}

/// Decodes text as format 1 did.
fn decode(bytes: &[u8]) -> Option<String> {
    let encoding = match bytes {
        [b'<', 0, ..] => UTF_16LE,
        [0, b'<', ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, _, is_malformed) = encoding.decode(bytes);
    (!is_malformed).then(|| text.into_owned())
}
