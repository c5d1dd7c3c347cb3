//! Reads and writes the `<Building>`, `<Prop>` and `<Marker>` elements of `project.xml`: the
//! objects, or "pieces", that the designer placed or changed.

use super::settings;
use super::values::read_unique_names;
use super::values::{place_element, read_id, read_optional_number, read_place};
use crate::project::{EdgeKind, Growth, Outline, Piece, PieceKind};
use glam::Vec2;
use std::collections::BTreeMap;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::polygon::Corner;
use worldloom_runtime::weave::FaceKind;
use worldloom_runtime::xml::Element;

pub(super) fn read(element: &Element, kind: PieceKind) -> Result<Piece> {
    let attributes: &[&str] = match kind {
        PieceKind::Building => &[
            "id",
            "blueprint",
            "function",
            "name",
            "style",
            "resource",
            "ruin",
            "like",
        ],
        PieceKind::Prop => &["id", "generator", "name", "like"],
        PieceKind::Marker => &["id", "name", "like"],
    };
    let children: &[&str] = match kind {
        PieceKind::Building => &["Centre", "Setting", "Outline", "Floor"],
        PieceKind::Prop => &["Centre", "Setting", "Value"],
        PieceKind::Marker => &["Centre", "Setting"],
    };
    element.reject_unknown(attributes, children)?;

    let place = read_place(element.child("Centre")?)?;
    let id = read_id(element)?;
    let generator_or_name = match kind {
        PieceKind::Building => element.text("blueprint")?,
        PieceKind::Prop => element.text("generator")?,
        PieceKind::Marker => element.text("name")?,
    };

    let mut piece = Piece::new(id, kind, generator_or_name, place);
    // A building keeps its function, such as "house", in `name`.
    let mut name = element.get("name");
    if kind == PieceKind::Building {
        piece.proper_name = name.unwrap_or_default().into();
        name = element.get("function");
    }
    if let Some(name) = name {
        piece.name = name.into();
    }
    piece.looks_like = element.get("like").map(str::to_owned);
    piece.values = read_values(element)?;
    piece.style = element.get("style").map(str::to_owned);
    piece.resource = element.get("resource").map(str::to_owned);
    piece.ruin = read_optional_number(element, "ruin", Growth::RUIN.range)?;
    piece.outline = read_outline(element)?;
    for floor in element.named("Floor") {
        floor.reject_unknown(&["rise"], &[])?;
        piece
            .floors_m
            .push(floor.number_in("rise", Piece::FLOOR_RANGE_M)?);
        if piece.floors_m.len() as f32 > *Piece::STOREYS.range.end() {
            return Err(floor.error(format!(
                "a building has at most {} floors",
                Piece::STOREYS.range.end()
            )));
        }
    }
    settings::read(element, kind.parameters(), &mut piece)?;
    Ok(piece)
}

fn read_values(prop: &Element) -> Result<BTreeMap<String, f32>> {
    let values = read_unique_names(prop, "Value", |element, name| {
        element.reject_unknown(&["name", "value"], &[])?;
        Ok((name, element.number_in("value", Piece::VALUE_RANGE)?))
    })?;
    if values.len() > Piece::MAX_VALUES {
        return Err(prop.error(format!("a prop has at most {} values", Piece::MAX_VALUES)));
    }
    Ok(values.into_iter().collect())
}

/// Reads the `<Outline>`s of a building: its outer ring, and then its courtyards.
fn read_outline(building: &Element) -> Result<Option<Outline>> {
    let mut rings = Vec::new();
    let mut corner_count = 0;
    for ring in building.named("Outline") {
        ring.reject_unknown(&[], &["Corner"])?;
        let corners = ring
            .elements()
            .map(read_corner)
            .collect::<Result<Vec<_>>>()?;
        corner_count += corners.len();
        if corners.len() < 3 || corner_count > Outline::MAX_CORNERS {
            return Err(ring.error(format!(
                "an outline needs at least 3 corners, and a building has at most {}",
                Outline::MAX_CORNERS
            )));
        }
        rings.push(corners);
    }
    Ok((!rings.is_empty()).then_some(Outline { rings }))
}

fn read_corner(corner: &Element) -> Result<Corner<EdgeKind>> {
    corner.reject_unknown(&["right", "front", "edge"], &[])?;
    Ok(Corner {
        at: Vec2::new(
            corner.number_in("right", -0.5..=0.5)?,
            corner.number_in("front", -0.5..=0.5)?,
        ),
        label: corner.optional("edge", |corner, name| corner.choice(name, FaceKind::EDGES))?,
    })
}

fn write_ring(ring: &[Corner<EdgeKind>]) -> Element {
    let mut element = Element::new("Outline");
    for Corner { at, label } in ring {
        let mut corner = Element::new("Corner")
            .with("right", at.x)
            .with("front", at.y);
        if let Some(kind) = label {
            corner.set("edge", kind.name());
        }
        element.push(corner);
    }
    element
}

pub(super) fn write(piece: &Piece) -> Element {
    let mut element = Element::new(piece.kind.name()).with("id", &piece.id);
    match piece.kind {
        PieceKind::Building => {
            // A blueprint is the generator class that gives a building its shape.
            element.set("blueprint", &piece.generator);
            element.set("function", &piece.name);
            if !piece.proper_name.is_empty() {
                element.set("name", &piece.proper_name);
            }
        }
        PieceKind::Prop => {
            element.set("generator", &piece.generator);
            if !piece.name.is_empty() {
                element.set("name", &piece.name);
            }
        }
        PieceKind::Marker => element.set("name", &piece.name),
    }
    if let Some(style) = &piece.style {
        element.set("style", style);
    }
    if let Some(resource) = &piece.resource {
        element.set("resource", resource);
    }

    if let Some(ruin) = piece.ruin {
        element.set("ruin", ruin);
    }
    if let Some(original) = &piece.looks_like {
        element.set("like", original);
    }
    let values = piece.values.iter();
    let values = values.map(|(name, value)| {
        Element::new("Value")
            .with("name", name)
            .with("value", value)
    });
    let rings = piece.outline.iter().flat_map(|outline| &outline.rings);
    element
        .with_child(place_element("Centre", piece.place))
        .with_children(settings::write(piece.kind.parameters(), piece))
        .with_children(values)
        .with_children(rings.map(|ring| write_ring(ring)))
        .with_children(
            piece
                .floors_m
                .iter()
                .map(|rise_m| Element::new("Floor").with("rise", rise_m)),
        )
}
