//! Reads glTF 2.0, both as JSON text and as binary GLB, and flattens its scene into one mesh.

mod accessors;
mod compression;
mod file;
mod materials;
mod primitive;
mod scene;
#[cfg(test)]
mod tests;

use super::linked_files::LinkedFiles;
use super::model::ImportedModel;
use crate::import::input::{InputFile, ReadResult};
use file::GltfFile;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::xml::decode_text_lossily;

pub fn recognises_binary(file: &InputFile<'_>) -> bool {
    file.bytes.starts_with(b"glTF")
}

pub fn recognises_text(file: &InputFile<'_>) -> bool {
    decode_text_lossily(file.bytes)
        .trim_start()
        .starts_with('{')
}

pub fn read_binary(file: &InputFile<'_>, linked: &LinkedFiles<'_>) -> Result<ImportedModel> {
    let opened = GltfFile::from_glb(file.bytes, linked);
    read_scene(opened, linked).map_err(|cause| unreadable(file, &cause))
}

pub fn read_text(file: &InputFile<'_>, linked: &LinkedFiles<'_>) -> Result<ImportedModel> {
    let opened = GltfFile::from_json(decode_text_lossily(file.bytes).as_bytes(), None, linked);
    read_scene(opened, linked).map_err(|cause| unreadable(file, &cause))
}

fn unreadable(file: &InputFile<'_>, cause: &str) -> Error {
    Error::invalid(
        file.name,
        format!("is not a glTF file that can be read ({cause})"),
    )
}

fn read_scene(opened: ReadResult<GltfFile>, linked: &LinkedFiles<'_>) -> ReadResult<ImportedModel> {
    let file = opened?;
    let mut model = ImportedModel::default();
    for feature in &file.ignored_features {
        model.warn(format!("its {feature} were dropped"));
    }
    let uv_sources = materials::add_all(&file, linked, &mut model);
    scene::add_meshes(&file, &uv_sources, &mut model)?;
    Ok(model)
}
