//! Reads and writes the elements of `project.xml` for imported images. Each names a file, and holds
//! the settings that apply to that kind of image.

use super::files::{FileReader, FileWriter};
use super::settings;
use crate::project::{ImageUse, ImportedImage};
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

fn element_name(image_use: ImageUse) -> &'static str {
    match image_use {
        ImageUse::Ground => "GroundTexture",
        ImageUse::Detail => "DetailTexture",
        ImageUse::Reference => "ReferencePicture",
        ImageUse::Finish => "Picture",
    }
}

/// Reads the child of `parent` that holds this kind of image, if any. More than one is an error.
pub(super) fn read_optional(
    parent: &Element,
    image_use: ImageUse,
    files: FileReader<'_>,
) -> Result<Option<ImportedImage>> {
    match parent.optional_child(element_name(image_use))? {
        Some(element) => read(element, image_use, files).map(Some),
        None => Ok(None),
    }
}

/// Reads every child of `parent` that holds this kind of image.
pub(super) fn read_all(
    parent: &Element,
    image_use: ImageUse,
    files: FileReader<'_>,
) -> Result<Vec<ImportedImage>> {
    parent
        .named(element_name(image_use))
        .map(|element| read(element, image_use, files))
        .collect()
}

fn read(element: &Element, image_use: ImageUse, files: FileReader<'_>) -> Result<ImportedImage> {
    let file = files.file_of(element)?;
    element.reject_unknown(&["file"], &["Setting"])?;

    let name = file.name.clone();
    let mut image = ImportedImage::decode(&name, file, image_use)?;
    settings::read(element, image_use.parameters(), &mut image)?;
    Ok(image)
}

/// Adds the image's file to `files`, and returns the element that refers to it.
pub(super) fn write(image: &ImportedImage, image_use: ImageUse, files: &mut FileWriter) -> Element {
    files
        .add_source(element_name(image_use), &image.file)
        .with_children(settings::write(image_use.parameters(), image))
}
