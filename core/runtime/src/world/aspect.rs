//! Adds a game's own aspect to a world that is already built. An aspect is XML that inserts,
//! replaces or deletes parts of the world's mesh generators, such as a flag on every roof.

use super::{Parts, WORLD_FILE};
use crate::error::{Error, Result};
use crate::weave::{LIBRARY_VERSION, Library};
use crate::xml::{Document, Element};

/// What errors call the added text, in place of a file's name.
const ASPECT_FILE: &str = "the aspect";

/// Returns a copy of `parts` with an `<Aspect>` or a `<Library>` added to its XML.
pub(super) fn add_aspect(parts: &Parts, xml: &str) -> Result<Parts> {
    let added = as_library(Document::parse(ASPECT_FILE, xml)?.root);
    let mut root = Document::parse(WORLD_FILE, &parts.xml)?.root;
    root.push(added);

    // The library is validated before it is serialised again, so that errors give line numbers in
    // `xml`. A warning about the added text, such as that it matches nothing, counts as an error.
    let library = Library::load(root.named("Library"), parts.assets.clone())?;
    for warning in library.check(&library.generators())? {
        if matches!(&warning, Error::Text { file, .. } if file == ASPECT_FILE) {
            return Err(warning);
        }
    }

    Ok(Parts {
        xml: Document::stamped(root).to_string().into(),
        ..parts.clone()
    })
}

/// Wraps an element in a `<Library>`, unless it is one.
fn as_library(element: Element) -> Element {
    if element.name == "Library" {
        return element;
    }
    Element::new("Library")
        .with("version", LIBRARY_VERSION)
        .with_child(element)
}
