//! Reads and writes the `<HeightMap>` element of `project.xml`: an imported file, how to decode it,
//! and how to scale its samples.

use super::files::{FileReader, FileWriter};
use super::settings;
use super::values::{read_optional_flag, read_optional_number, write_optional_flag};
use crate::import::{Encoding, HeightUnit, ReadOptions};
use crate::project::{CELL_SHAPE_RANGE, Flips, HeightMap, HeightSource};
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

const ATTRIBUTES: &[&str] = &[
    "file",
    "encoding",
    "rawSize",
    "crop",
    "heightUnit",
    "readAsFormat1",
    "cellShape",
    "flipEastWest",
    "flipNorthSouth",
    "keepTerraces",
];

/// Reads the `<HeightMap>` child of a `<Terrain>`, if it has one.
pub(super) fn read(terrain: &Element, files: FileReader<'_>) -> Result<Option<HeightMap>> {
    let Some(element) = terrain.optional_child("HeightMap")? else {
        return Ok(None);
    };
    let source = HeightSource {
        file: files.file_of(element)?,
        companions: files.all_files(element, "Companion")?,
    };
    element.reject_unknown(ATTRIBUTES, &["Setting", "Companion"])?;

    let options = ReadOptions {
        encoding: Some(element.choice("encoding", Encoding::NAMES)?),
        raw_size: element.optional("rawSize", read_whole_numbers)?,
        crop: element.optional("crop", read_whole_numbers)?,
        height_unit: element.optional("heightUnit", |element, name| {
            element.choice(name, HeightUnit::NAMES)
        })?,
        as_format_1: read_optional_flag(element, "readAsFormat1")?,
    };
    let name = source.file.name.clone();
    let mut map = HeightMap::decode(&name, source, options)?;

    // The cell shape is a cell's aspect ratio: its depth divided by its width.
    map.cell_aspect_ratio =
        read_optional_number(element, "cellShape", CELL_SHAPE_RANGE)?.unwrap_or(1.0);
    map.flips = Flips {
        east_west: read_optional_flag(element, "flipEastWest")?,
        north_south: read_optional_flag(element, "flipNorthSouth")?,
    };
    map.smooths_terraces = !read_optional_flag(element, "keepTerraces")?;
    settings::read(element, HeightMap::PARAMETERS, &mut map)?;
    Ok(Some(map))
}

/// Reads exactly `N` whole numbers, with spaces between them.
fn read_whole_numbers<const N: usize>(element: &Element, attribute: &str) -> Result<[usize; N]> {
    let words = element.text(attribute)?.split_whitespace();
    let numbers: Option<Vec<usize>> = words.map(|word| word.parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| element.wrong_value(attribute, format!("must be {N} whole numbers")))
}

pub(super) fn write(map: &HeightMap, files: &mut FileWriter) -> Element {
    let mut element = files.add_source("HeightMap", &map.source.file);
    element.set("encoding", map.encoding().name());
    if map.cell_aspect_ratio != 1.0 {
        element.set("cellShape", map.cell_aspect_ratio);
    }

    write_optional_flag(&mut element, "flipEastWest", map.flips.east_west);
    write_optional_flag(&mut element, "flipNorthSouth", map.flips.north_south);
    write_optional_flag(&mut element, "keepTerraces", !map.smooths_terraces);

    if let Some([width, depth]) = map.heights.options.raw_size {
        element.set("rawSize", format!("{width} {depth}"));
    }
    if let Some([x, z, width, depth]) = map.heights.options.crop {
        element.set("crop", format!("{x} {z} {width} {depth}"));
    }
    if let Some(unit) = map.heights.options.height_unit {
        element.set("heightUnit", unit.name());
    }
    write_optional_flag(
        &mut element,
        "readAsFormat1",
        map.heights.options.as_format_1,
    );

    for companion in &map.source.companions {
        element.push(files.add_source("Companion", companion));
    }
    element.with_children(settings::write(HeightMap::PARAMETERS, map))
}
