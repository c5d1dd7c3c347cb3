//! Reads and writes the `<Building>`, `<Prop>` and `<Marker>` elements of `project.xml`: the
//! objects, or "pieces", that the designer placed or changed.

use super::settings;
use super::values::{place_element, read_id, read_place};
use crate::project::{Piece, PieceKind};
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

pub(super) fn read(element: &Element, kind: PieceKind) -> Result<Piece> {
    let attributes: &[&str] = match kind {
        PieceKind::Building => &["id", "blueprint", "function", "style", "resource"],
        PieceKind::Prop => &["id", "generator"],
        PieceKind::Marker => &["id", "name"],
    };
    element.reject_unknown(attributes, &["Centre", "Setting"])?;

    let place = read_place(element.child("Centre")?)?;
    let id = read_id(element)?;
    let generator_or_name = match kind {
        PieceKind::Building => element.text("blueprint")?,
        PieceKind::Prop => element.text("generator")?,
        PieceKind::Marker => element.text("name")?,
    };

    let mut piece = Piece::new(id, kind, generator_or_name, place);
    // A building keeps its function, such as "house", in `name`.
    if let Some(function) = element.get("function") {
        piece.name = function.into();
    }
    piece.style = element.get("style").map(str::to_owned);
    piece.resource = element.get("resource").map(str::to_owned);
    settings::read(element, kind.parameters(), &mut piece)?;
    Ok(piece)
}

pub(super) fn write(piece: &Piece) -> Element {
    let mut element = Element::new(piece.kind.name()).with("id", &piece.id);
    match piece.kind {
        PieceKind::Building => {
            // A blueprint is the generator class that gives a building its shape.
            element.set("blueprint", &piece.generator);
            element.set("function", &piece.name);
        }
        PieceKind::Prop => element.set("generator", &piece.generator),
        PieceKind::Marker => element.set("name", &piece.name),
    }
    if let Some(style) = &piece.style {
        element.set("style", style);
    }
    if let Some(resource) = &piece.resource {
        element.set("resource", resource);
    }

    element
        .with_child(place_element("Centre", piece.place))
        .with_children(settings::write(piece.kind.parameters(), piece))
}
