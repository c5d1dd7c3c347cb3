//! Reads and writes the `<Kit>` element of `project.xml`: a `<Piece>` for each imported mesh, and a
//! `<File>` for each of their files.

use super::files::{FileReader, FileWriter};
use crate::project::kit_import::read_mesh;
use crate::project::{Fit, Front, Kit, KitPiece, LevelMesh, Pivot};
use std::cell::RefCell;
use std::collections::BTreeSet;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::xml::Element;

/// The attribute that names the file of each level of detail.
const LEVEL_ATTRIBUTES: [&str; KitPiece::LEVEL_COUNT] = ["file", "level1", "level2", "level3"];

/// Reads the `<Kit>` child of a `<Project>`, which may have none.
pub(super) fn read(root: &Element, files: FileReader<'_>) -> Result<Kit> {
    let Some(element) = root.optional_child("Kit")? else {
        return Ok(Kit::default());
    };
    element.reject_unknown(&[], &["Piece", "File"])?;

    let listed = files.all_files(element, "File")?;
    // In a `RefCell`, since the mesh readers take an `Fn` to read files with.
    let unlisted = RefCell::new(BTreeSet::new());
    let read_listed = |name: &str| {
        if let Some(file) = listed.iter().find(|file| file.name == name) {
            return Ok(file.bytes.to_vec());
        }
        (files.read)(name)?;
        unlisted.borrow_mut().insert(name.to_owned());
        Err(Error::invalid(name, Kit::describe_unlisted(name)))
    };

    let mut pieces = Vec::new();
    for piece in element.named("Piece") {
        pieces.push(read_piece(piece, FileReader { read: &read_listed })?);
    }
    Ok(Kit {
        pieces,
        files: listed,
        unlisted_files: unlisted.into_inner().into_iter().collect(),
    })
}

fn read_piece(element: &Element, files: FileReader<'_>) -> Result<KitPiece> {
    element.allow_attributes(&[
        &["name", "fit", "front", "pivot", "scale"],
        &LEVEL_ATTRIBUTES,
    ])?;
    // Fail if the file of level 0 is missing. The other levels are optional.
    element.text(LEVEL_ATTRIBUTES[0])?;

    let mut piece = KitPiece {
        name: element.text("name")?.into(),
        fit: element.choice("fit", Fit::NAMES)?,
        scale: element.number_in("scale", KitPiece::SCALE.range)?,
        front: element.choice("front", Front::NAMES)?,
        pivot: element.choice("pivot", Pivot::NAMES)?,
        levels: Default::default(),
    };

    for (level, attribute) in piece.levels.iter_mut().zip(LEVEL_ATTRIBUTES) {
        if let Some(mesh_file) = element.get(attribute) {
            let model = read_mesh(mesh_file, files.read)?;
            *level = Some(LevelMesh::new(mesh_file.into(), model));
        }
    }
    Ok(piece)
}

/// Adds the kit's files to `files`, and returns its element, or `None` if it has no pieces.
pub(super) fn write(kit: &Kit, files: &mut FileWriter) -> Option<Element> {
    let mut element = Element::new("Kit").with_children(kit.pieces.iter().map(write_piece));
    for file in &kit.files {
        element.push(files.add_source("File", file));
    }
    if kit.pieces.is_empty() {
        None
    } else {
        Some(element)
    }
}

fn write_piece(piece: &KitPiece) -> Element {
    let mut element = Element::new("Piece").with("name", &piece.name);
    for (attribute, file) in LEVEL_ATTRIBUTES.into_iter().zip(piece.level_files()) {
        if let Some(file) = file {
            element.set(attribute, file);
        }
    }
    element
        .with("fit", piece.fit.name())
        .with("front", piece.front.name())
        .with("pivot", piece.pivot.name())
        .with("scale", piece.scale)
}
