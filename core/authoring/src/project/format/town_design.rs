//! Reads and writes the parts of a `<Town>` that give its form: its pattern, outline, districts,
//! and the areas that are locked or regrown.

use super::values::{read_optional_flag, write_optional_flag};
use crate::project::{District, Rework, TownDesign};
use glam::Vec2;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::xml::Element;

/// No corner lies farther than this from its town's centre.
const MAX_OFFSET_M: f32 = 5100.0;

pub(super) fn read(town: &Element) -> Result<TownDesign> {
    let mut design = TownDesign {
        pattern: town.get("pattern").map(str::to_owned),
        has_wall: town.optional("wall", Element::flag)?,
        outline: town.optional_child("Outline")?.map(read_area).transpose()?,
        is_locked: read_optional_flag(town, "locked")?,
        locks: town.named("Lock").map(read_area).collect::<Result<_>>()?,
        ..TownDesign::default()
    };
    for district in town.named("District") {
        district.reject_unknown(&["kind", "corners"], &[])?;
        design.districts.push(District {
            kind: district.text("kind")?.into(),
            name: None,
            outline: read_corners(district)?,
        });
    }
    for regrown in town.named("Regrown") {
        regrown.reject_unknown(&["roll", "corners"], &["Lock"])?;
        design.regrown.push(Rework {
            key: Key(regrown.integer("roll")?),
            outline: read_corners(regrown)?,
            spared: regrown
                .named("Lock")
                .map(read_area)
                .collect::<Result<_>>()?,
        });
    }
    if design
        .districts
        .len()
        .max(design.locks.len())
        .max(design.regrown.len())
        > TownDesign::MAX_AREAS
    {
        return Err(town.error(format!(
            "a town holds at most {} each of <District>, <Lock> and <Regrown>",
            TownDesign::MAX_AREAS
        )));
    }
    Ok(design)
}

fn read_area(element: &Element) -> Result<Vec<Vec2>> {
    element.reject_unknown(&["corners"], &[])?;
    read_corners(element)
}

/// Reads `corners="X,Z X,Z …"`.
fn read_corners(element: &Element) -> Result<Vec<Vec2>> {
    let read_corner = |word: &str| {
        let (x, z) = word.split_once(',')?;
        let corner = Vec2::new(x.parse().ok()?, z.parse().ok()?);
        (corner.length() <= MAX_OFFSET_M).then_some(corner)
    };
    let corners: Option<Vec<Vec2>> = element
        .text("corners")?
        .split_whitespace()
        .map(read_corner)
        .collect();
    corners.filter(|corners| (3..=TownDesign::MAX_CORNERS).contains(&corners.len())).ok_or_else(|| {
        let cause = format!(
            "must be 3 to {} corners, each as `X,Z` within {MAX_OFFSET_M} m of the town's centre",
            TownDesign::MAX_CORNERS
        );
        element.wrong_value("corners", cause)
    })
}

pub(super) fn write(design: &TownDesign, town: &mut Element) {
    if let Some(pattern) = &design.pattern {
        town.set("pattern", pattern);
    }
    if let Some(has_wall) = design.has_wall {
        town.set("wall", has_wall);
    }
    write_optional_flag(town, "locked", design.is_locked);
    if let Some(outline) = &design.outline {
        town.push(area("Outline", outline));
    }
    for district in &design.districts {
        town.push(area("District", &district.outline).with("kind", &district.kind));
    }
    for lock in &design.locks {
        town.push(area("Lock", lock));
    }
    for regrown in &design.regrown {
        let spared = regrown.spared.iter().map(|lock| area("Lock", lock));
        town.push(
            area("Regrown", &regrown.outline)
                .with("roll", regrown.key.0)
                .with_children(spared),
        );
    }
}

fn area(name: &str, corners: &[Vec2]) -> Element {
    let words = Vec::from_iter(
        corners
            .iter()
            .map(|corner| format!("{},{}", corner.x, corner.y)),
    );
    Element::new(name).with("corners", words.join(" "))
}
