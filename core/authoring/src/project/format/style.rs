//! Parses an architectural style's XML file. A row is a child element of the file's root.
//!
//! This reads the rows that town planning needs. Those that shape a building (`<Plan>`, `<Finish>`,
//! `<Setting>` and `<Block>`) are read by `generate::style_library`.

use super::values::{read_optional_flag, read_optional_number};
use crate::project::{BuildingType, SourceFile, Style, TownRules, UsualStoreys, WeightedPattern};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use worldloom_runtime::catalogue::list_items;
use worldloom_runtime::error::Result;
use worldloom_runtime::interior::RoomTable;
use worldloom_runtime::xml::Element;

const STYLE_VERSION: u32 = 1;
const ROW_KINDS: &[&str] = &[
    "Storeys",
    "TownNames",
    "Landmark",
    "Building",
    "Builds",
    "Plan",
    "Use",
    "Setting",
    "Finish",
    "Block",
    "Towns",
    "Pattern",
    "Enterable",
    "Room",
    "Furniture",
    "RoomPlan",
];

const STOREYS_RANGE: RangeInclusive<f32> = 1.0..=60.0;
const WIDTH_RANGE_M: RangeInclusive<f32> = 0.0..=200.0;
const BUILDING_WEIGHT_RANGE: RangeInclusive<f32> = 0.0..=1000.0;
const RESOURCE_WEIGHT_RANGE: RangeInclusive<f32> = 0.0..=100.0;

pub(super) fn read(file: &SourceFile) -> Result<Style> {
    let root = file.document()?.root;
    root.expect_format("Style", STYLE_VERSION)?;
    root.reject_unknown(&["version", "name", "title"], ROW_KINDS)?;

    let storeys = root.child("Storeys")?;
    let town_names = root.child("TownNames")?;
    storeys.reject_unknown(&["edge", "middle"], &[])?;
    town_names.reject_unknown(&["starts", "ends"], &[])?;

    let resource_weights = read_resource_weights(&root)?;
    // `<Use>` rows are only validated here. They stay in `table`, which holds the whole file.
    for row in root.named("Use") {
        row.reject_unknown(&["for", "generator"], &[])?;
    }
    let buildings = read_building_types(&root, "Building")?;
    if buildings.is_empty() {
        return Err(root.error("a style needs at least one <Building>"));
    }

    let rooms = RoomTable::read(&root)?;
    let mut enterable_functions = Vec::new();
    if let Some(row) = root.optional_child("Enterable")? {
        row.reject_unknown(&["functions"], &[])?;
        enterable_functions
            .extend(list_items(row.get("functions").unwrap_or_default()).map(str::to_owned));
    }

    Ok(Style {
        landmarks: read_building_types(&root, "Landmark")?,
        buildings,
        resource_weights,
        rooms: rooms.into(),
        enterable_functions,
        towns: read_town_rules(&root)?,
        name: root.text("name")?.to_owned(),
        title: root.text("title")?.to_owned(),
        storeys: UsualStoreys {
            edge: storeys.number_in("edge", STOREYS_RANGE)?,
            middle: storeys.number_in("middle", STOREYS_RANGE)?,
        },
        name_starts: read_words(town_names, "starts")?,
        name_ends: read_words(town_names, "ends")?,
        table: root,
    })
}

/// Reads the `<Towns>` row and the `<Pattern>` rows. A style has both kinds or neither.
fn read_town_rules(root: &Element) -> Result<Option<TownRules>> {
    let Some(row) = root.optional_child("Towns")? else {
        return match root.named("Pattern").next() {
            Some(pattern) => Err(pattern.error("a style with a <Pattern> needs a <Towns> row too")),
            None => Ok(None),
        };
    };
    let keys = Vec::from_iter(TownRules::PARAMETERS.iter().map(|parameter| parameter.key));
    row.allow_attributes(&[&keys, &["walls", "fields", "districts", "sites"]])?;
    row.allow_children(&[])?;
    let names = |attribute| {
        list_items(row.get(attribute).unwrap_or_default())
            .map(str::to_owned)
            .collect()
    };
    let mut rules = TownRules {
        has_walls: read_optional_flag(row, "walls")?,
        has_fields: read_optional_flag(row, "fields")?,
        districts: names("districts"),
        sites: names("sites"),
        ..TownRules::default()
    };
    for parameter in TownRules::PARAMETERS {
        let value = read_optional_number(row, parameter.key, parameter.range.clone())?;
        parameter.set(&mut rules, value.unwrap_or(parameter.default));
    }

    for pattern in root.named("Pattern") {
        pattern.reject_unknown(&["name", "weight"], &[])?;
        let weight = read_optional_number(pattern, "weight", TownRules::PATTERN_WEIGHT.range)?;
        rules.patterns.push(WeightedPattern {
            name: pattern.text("name")?.into(),
            weight: weight.unwrap_or(TownRules::PATTERN_WEIGHT.default),
        });
    }
    if rules.patterns.iter().all(|pattern| pattern.weight == 0.0) {
        return Err(
            row.error("a style with a <Towns> row needs a <Pattern> whose weight is above 0")
        );
    }
    Ok(Some(rules))
}

/// Reads the `<Builds>` row: how much the style favours each resource that it names.
fn read_resource_weights(root: &Element) -> Result<BTreeMap<String, f32>> {
    let mut weights = BTreeMap::new();
    if let Some(row) = root.optional_child("Builds")? {
        row.allow_children(&[])?;
        for (name, _) in &row.attributes {
            weights.insert(name.clone(), row.number_in(name, RESOURCE_WEIGHT_RANGE)?);
        }
    }
    Ok(weights)
}

fn read_building_types(root: &Element, row_kind: &str) -> Result<Vec<BuildingType>> {
    root.named(row_kind).map(read_building_type).collect()
}

fn read_building_type(row: &Element) -> Result<BuildingType> {
    row.reject_unknown(
        &[
            "function",
            "blueprint",
            "centrality",
            "width",
            "storeys",
            "weight",
            "detached",
        ],
        &[],
    )?;
    Ok(BuildingType {
        function: row.text("function")?.into(),
        blueprint: row.text("blueprint")?.into(),
        centrality: read_range(row, "centrality", 0.0..=1.0)?,
        width_m: read_range(row, "width", WIDTH_RANGE_M)?,
        storeys: read_range(row, "storeys", STOREYS_RANGE)?,
        weight: read_optional_number(row, "weight", BUILDING_WEIGHT_RANGE)?.unwrap_or(1.0),
        is_detached: read_optional_flag(row, "detached")?,
    })
}

/// Reads a minimum and a maximum within `limits`. A missing attribute defaults to `limits`.
fn read_range(
    row: &Element,
    attribute: &str,
    limits: RangeInclusive<f32>,
) -> Result<RangeInclusive<f32>> {
    let Some(text) = row.get(attribute) else {
        return Ok(limits);
    };

    let numbers: Vec<_> = text.split_whitespace().map(str::parse).collect();
    if let [Ok(min), Ok(max)] = numbers[..]
        && min <= max
        && limits.contains(&min)
        && limits.contains(&max)
    {
        return Ok(min..=max);
    }
    let (lowest, highest) = limits.into_inner();
    let cause = format!("must be a minimum and a maximum, from {lowest} to {highest}");
    Err(row.wrong_value(attribute, cause))
}

fn read_words(row: &Element, attribute: &str) -> Result<Vec<String>> {
    let text = row.text(attribute)?;
    let words: Vec<String> = text.split_whitespace().map(str::to_owned).collect();
    if words.is_empty() {
        return Err(row.wrong_value(attribute, "needs at least one word"));
    }
    Ok(words)
}
