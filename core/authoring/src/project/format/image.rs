//! The elements of imported images. Each names a file, and holds the settings of the image's use.

use super::files::{FileReader, FileWriter};
use super::settings;
use crate::project::{Texture, TextureUse};
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

fn element_name(image_use: TextureUse) -> &'static str {
    match image_use {
        TextureUse::Ground => "GroundTexture",
        TextureUse::Detail => "DetailTexture",
        TextureUse::Reference => "ReferencePicture",
        TextureUse::Finish => "Picture",
    }
}

/// Reads the image that `parent` has for a use, if any. More than one is an error.
pub(super) fn read_optional(
    parent: &Element,
    image_use: TextureUse,
    files: FileReader<'_>,
) -> Result<Option<Texture>> {
    match parent.optional_child(element_name(image_use))? {
        Some(element) => read(element, image_use, files).map(Some),
        None => Ok(None),
    }
}

/// Reads all the images that `parent` has for a use.
pub(super) fn read_all(
    parent: &Element,
    image_use: TextureUse,
    files: FileReader<'_>,
) -> Result<Vec<Texture>> {
    parent
        .named(element_name(image_use))
        .map(|element| read(element, image_use, files))
        .collect()
}

fn read(element: &Element, image_use: TextureUse, files: FileReader<'_>) -> Result<Texture> {
    let file = files.file_of(element)?;
    element.allow(&["file"], &["Setting"])?;

    let name = file.name.clone();
    let mut image = Texture::decode(&name, file, image_use)?;
    settings::read(element, image_use.parameters(), &mut image)?;
    Ok(image)
}

pub(super) fn write(image: &Texture, image_use: TextureUse, files: &mut FileWriter) -> Element {
    files
        .add_source(element_name(image_use), &image.file)
        .with_children(settings::write(image_use.parameters(), image))
}
