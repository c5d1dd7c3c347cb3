//! Reads and writes the `<Landform>` elements of a `<Terrain>`: the rivers, lakes and land that the
//! designer drew.

use super::files::{FileReader, FileWriter};
use super::values::{place_element, read_optional_number};
use crate::project::{Landform, LandformKind};
use glam::Vec2;
use worldloom_runtime::error::Result;
use worldloom_runtime::world::picture;
use worldloom_runtime::xml::Element;

pub(super) fn read_all(terrain: &Element, files: FileReader<'_>) -> Result<Vec<Landform>> {
    let mut landforms: Vec<Landform> = Vec::new();
    for element in terrain.named("Landform") {
        let landform = read(element, files)?;
        if landforms.iter().any(|other| other.id == landform.id) {
            return Err(element.wrong_value("id", "is used twice"));
        }
        landforms.push(landform);
    }
    Ok(landforms)
}

fn read(element: &Element, files: FileReader<'_>) -> Result<Landform> {
    let kind = element.choice("kind", &LandformKind::ALL.map(|kind| (kind.name(), kind)))?;
    let own_attributes: &[&str] = match kind {
        LandformKind::River => &["mouths"],
        LandformKind::Stamp => &["height", "file"],
        _ => &["height"],
    };
    element.allow_attributes(&[&["id", "kind", "name"], own_attributes])?;
    element.allow_children(&["Point"])?;

    let mut landform = Landform::new(element.integer("id")?, kind, element.text("name")?.into());
    if let Some(range_m) = kind.height_range_m() {
        landform.height_m = read_optional_number(element, "height", range_m)?;
    }
    landform.mouths = element.optional("mouths", Element::integer)?.unwrap_or(1);
    if !Landform::MOUTHS.contains(&landform.mouths) {
        let cause = format!("must be from 1 to {}", Landform::MOUTHS.end());
        return Err(element.wrong_value("mouths", cause));
    }
    if kind == LandformKind::Stamp {
        let file = files.file_of(element)?;
        landform.relief = Some(picture::decode(&file.name, &file.bytes)?.into());
    }

    for point in element.named("Point") {
        read_point(point, &mut landform)?;
    }
    if landform.points.len() > Landform::MAX_POINTS {
        return Err(element.error(format!("may have at most {} points", Landform::MAX_POINTS)));
    }
    Ok(landform)
}

fn read_point(point: &Element, landform: &mut Landform) -> Result<()> {
    match landform.kind.width_range_m() {
        Some(range_m) => {
            point.reject_unknown(&["east", "south", "width"], &[])?;
            landform.widths_m.push(point.number_in("width", range_m)?);
        }
        None => point.reject_unknown(&["east", "south"], &[])?,
    }
    landform.points.push(Vec2::new(
        point.number_in("east", 0.0..=1.0)?,
        point.number_in("south", 0.0..=1.0)?,
    ));
    Ok(())
}

pub(super) fn write(landform: &Landform, files: &mut FileWriter) -> Result<Element> {
    let mut element = match &landform.relief {
        Some(relief) => {
            let name = format!("layers/stamp-{}.png", landform.id);
            files.add("Landform", &name, picture::encode(relief)?)
        }
        None => Element::new("Landform"),
    };
    element.set("id", landform.id);
    element.set("kind", landform.kind.name());
    element.set("name", &landform.name);
    if let Some(height_m) = landform.height_m {
        element.set("height", height_m);
    }
    if landform.mouths > 1 {
        element.set("mouths", landform.mouths);
    }

    for (index, &place) in landform.points.iter().enumerate() {
        let mut point = place_element("Point", place);
        if let Some(width_m) = landform.widths_m.get(index) {
            point.set("width", width_m);
        }
        element.push(point);
    }
    Ok(element)
}
