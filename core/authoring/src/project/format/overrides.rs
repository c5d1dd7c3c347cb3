//! Reads and writes the designer's manual changes in `project.xml`: the `<Town>`, `<Building>`,
//! `<Prop>`, `<Marker>`, `<Site>` and `<Removed>` elements.

use super::files::{FileReader, FileWriter};
use super::values::{
    place_element, read_id, read_optional_flag, read_optional_number, read_place,
    write_optional_flag,
};
use super::{frozen_town, piece, town_design, tracing};
use crate::project::{Growth, Overrides, PieceKind, PlacedSite, PlacedTracing, TownOverride};
use std::collections::BTreeSet;
use std::sync::Arc;
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

/// Reads the overrides among the children of a `<Project>`. No two may have the same id.
pub(super) fn read(root: &Element, files: FileReader<'_>) -> Result<Overrides> {
    let mut overrides = Overrides::default();
    let mut seen_ids = BTreeSet::new();
    for element in root.elements() {
        match element.name.as_str() {
            "Town" => overrides.towns.push(read_town(element, files)?),
            "Building" => overrides
                .pieces
                .push(piece::read(element, PieceKind::Building)?),
            "Prop" => overrides
                .pieces
                .push(piece::read(element, PieceKind::Prop)?),
            "Marker" => overrides
                .pieces
                .push(piece::read(element, PieceKind::Marker)?),
            "Site" => overrides.sites.push(read_site(element)?),
            "Removed" => {
                element.reject_unknown(&["id"], &[])?;
                overrides.removed.insert(read_id(element)?);
            }
            _ => continue,
        }
        if !seen_ids.insert(element.text("id")?) {
            return Err(element.wrong_value("id", "is used twice"));
        }
    }
    Ok(overrides)
}

fn read_town(element: &Element, files: FileReader<'_>) -> Result<TownOverride> {
    element.reject_unknown(
        &[
            "id", "name", "style", "radius", "roll", "capital", "deleted", "ruin", "pattern",
            "wall", "locked",
        ],
        &[
            "Centre", "Frozen", "Outline", "District", "Lock", "Regrown", "Tracing",
        ],
    )?;
    let traced = element.optional_child("Tracing")?;
    let traced = traced
        .map(|child| tracing::read(child, files))
        .transpose()?;
    let radius_m = read_optional_number(element, "radius", TownOverride::RADIUS.range)?;
    Ok(TownOverride {
        id: read_id(element)?,
        place: element
            .optional_child("Centre")?
            .map(read_place)
            .transpose()?,
        radius_m: traced.as_ref().map(PlacedTracing::radius_m).or(radius_m),
        traced,
        name: element.get("name").map(str::to_owned),
        style: element.get("style").map(str::to_owned),
        ruin: read_optional_number(element, "ruin", Growth::RUIN.range)?,
        plan_seed: element.optional("roll", Element::integer)?.unwrap_or(0),
        design: town_design::read(element)?,
        is_capital: read_optional_flag(element, "capital")?,
        is_deleted: read_optional_flag(element, "deleted")?,
        frozen: match files.optional_file(element, "Frozen")? {
            Some(file) => Some(Arc::new(frozen_town::read(&file)?)),
            None => None,
        },
    })
}

fn read_site(element: &Element) -> Result<PlacedSite> {
    element.reject_unknown(&["id", "kind", "name"], &["Centre"])?;
    Ok(PlacedSite {
        id: read_id(element)?,
        kind: element.text("kind")?.into(),
        name: element.get("name").map(str::to_owned),
        place: read_place(element.child("Centre")?)?,
    })
}

fn write_site(site: &PlacedSite) -> Element {
    let mut element = Element::new("Site")
        .with("id", &site.id)
        .with("kind", &site.kind);
    if let Some(name) = &site.name {
        element.set("name", name);
    }
    element.with_child(place_element("Centre", site.place))
}

/// Returns an element for each override. The stored plan of each frozen town is added to `files`.
pub(super) fn write(overrides: &Overrides, files: &mut FileWriter) -> Result<Vec<Element>> {
    let mut elements = Vec::new();
    for town in &overrides.towns {
        elements.push(write_town(town, files)?);
    }
    for piece in &overrides.pieces {
        elements.push(piece::write(piece));
    }
    elements.extend(overrides.sites.iter().map(write_site));
    for id in &overrides.removed {
        elements.push(Element::new("Removed").with("id", id));
    }
    Ok(elements)
}

fn write_town(town: &TownOverride, files: &mut FileWriter) -> Result<Element> {
    let mut element = Element::new("Town").with("id", &town.id);
    if let Some(name) = &town.name {
        element.set("name", name);
    }
    if let Some(style) = &town.style {
        element.set("style", style);
    }
    if let Some(radius_m) = town.radius_m.filter(|_| town.traced.is_none()) {
        element.set("radius", radius_m);
    }
    if let Some(ruin) = town.ruin {
        element.set("ruin", ruin);
    }
    if town.plan_seed > 0 {
        element.set("roll", town.plan_seed);
    }
    write_optional_flag(&mut element, "capital", town.is_capital);
    write_optional_flag(&mut element, "deleted", town.is_deleted);

    if let Some(place) = town.place {
        element.push(place_element("Centre", place));
    }
    town_design::write(&town.design, &mut element);
    if let Some(placed) = &town.traced {
        element.push(tracing::write(&town.id, placed, files)?);
    }
    if let Some(frozen) = &town.frozen {
        let name = format!("towns/{}.json", town.id);
        element.push(files.add("Frozen", &name, frozen_town::write(frozen)?));
    }
    Ok(element)
}
