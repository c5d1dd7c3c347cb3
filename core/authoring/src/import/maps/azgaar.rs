//! Reads the full JSON of Azgaar's Fantasy Map Generator. Its positions are pixels from the map's
//! north-west corner, and its land is the cells of a Voronoi diagram.

use super::{EXPORT_FULL_JSON, parse_json};
use crate::import::input::ReadResult;
use glam::Vec2;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeSet;
use worldloom_runtime::geometry::Colour;

const MAX_CELLS: usize = 200_000;
const MAX_SIDE_PX: f32 = 100_000.0;
/// A lower cell is water.
const LAND_HEIGHT: f32 = 20.0;
const MAX_HEIGHT: f32 = 100.0;

pub struct AzgaarMap {
    pub name: Option<String>,
    pub size_px: Vec2,
    /// The usual distance between two cells. Those on a coast are closer.
    pub spacing_px: f32,
    /// The map's own scale, such as "5760 km wide".
    pub true_width: Option<String>,
    pub cells: Vec<MapCell>,
    /// Their names, by a cell's `biome`.
    pub biomes: Vec<String>,
    pub states: Vec<State>,
    pub burgs: Vec<Burg>,
    pub rivers: Vec<MapRiver>,
    pub lakes: Vec<MapLake>,
    pub routes: Vec<Route>,
}

#[derive(Deserialize)]
pub struct MapCell {
    #[serde(rename = "p")]
    pub at_px: Vec2,
    #[serde(rename = "h")]
    height: f32,
    #[serde(rename = "c", default)]
    pub neighbours: Vec<usize>,
    /// The island, the ocean or the lake that it is part of.
    #[serde(rename = "f", default)]
    pub feature: usize,
    /// The water that flows through it.
    #[serde(rename = "fl", default)]
    pub flux: f32,
    #[serde(default)]
    pub biome: usize,
    /// 0 is nobody's land.
    #[serde(default)]
    pub state: usize,
    #[serde(skip)]
    pub is_in_lake: bool,
}

pub struct State {
    pub number: usize,
    pub name: String,
    pub colour: Option<Colour>,
}

pub struct Burg {
    pub name: String,
    pub at_px: Vec2,
    pub state: usize,
    pub population: f32,
    pub is_capital: bool,
    pub is_port: bool,
    pub has_walls: bool,
    pub has_citadel: bool,
}

pub struct MapRiver {
    pub name: Option<String>,
    /// From its source down.
    pub cells: Vec<usize>,
}

pub struct MapLake {
    pub name: Option<String>,
    pub feature: usize,
}

pub struct Route {
    pub name: Option<String>,
    pub kind: RouteKind,
    pub points_px: Vec<Vec2>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RouteKind {
    Road,
    Trail,
    Sea,
}

impl MapCell {
    pub fn is_land(&self) -> bool {
        self.height >= LAND_HEIGHT
    }

    /// From 0 on the lowest land to 1 on the highest that there can be.
    pub fn altitude(&self) -> f32 {
        ((self.height - LAND_HEIGHT) / (MAX_HEIGHT - LAND_HEIGHT)).clamp(0.0, 1.0)
    }
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct File {
    info: Value,
    settings: Value,
    /// Older files call it `cells`.
    #[serde(alias = "cells")]
    pack: Pack,
    grid: GridSize,
    #[serde(rename = "biomesData", alias = "biomes")]
    biome_table: Value,
}

/// The first item of most lists is a placeholder of another type.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Pack {
    cells: Vec<MapCell>,
    biomes: Vec<Value>,
    features: Vec<Value>,
    states: Vec<Value>,
    burgs: Vec<Value>,
    rivers: Vec<Value>,
    routes: Vec<Value>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct GridSize {
    spacing: f32,
    cells_x: f32,
    cells_y: f32,
}

pub fn read(text: &str) -> ReadResult<AzgaarMap> {
    let file: File = parse_json(text)?;
    let mut pack = file.pack;
    if pack.cells.is_empty() {
        return Err(format!(
            "is a partial export, with no cells of land; {EXPORT_FULL_JSON}"
        ));
    }
    if pack.cells.len() > MAX_CELLS {
        return Err(format!(
            "has {} cells, over the limit of {MAX_CELLS}",
            pack.cells.len()
        ));
    }
    let size_px = size_of(&file.info, &file.grid, &pack.cells);
    if !(size_px.min_element() >= 1.0 && size_px.max_element() < MAX_SIDE_PX) {
        return Err(format!(
            "has a size of {} × {} pixels, which no map has",
            size_px.x, size_px.y
        ));
    }

    let lakes = live(&pack.features).filter(|(_, feature)| feature["type"] == "lake");
    let lakes = Vec::from_iter(lakes.map(|(feature, lake)| MapLake {
        name: name_of(lake),
        feature,
    }));
    let lake_features = BTreeSet::from_iter(lakes.iter().map(|lake| lake.feature));
    let cell_count = pack.cells.len();
    for cell in &mut pack.cells {
        cell.neighbours.retain(|&other| other < cell_count);
        cell.is_in_lake = !cell.is_land() && lake_features.contains(&cell.feature);
    }
    let listed = file.biome_table["name"].as_array().into_iter().flatten();
    let biomes = listed.chain(pack.biomes.iter().map(|biome| &biome["name"]));
    let scale = number(&file.settings["distanceScale"]).zip(file.settings["distanceUnit"].as_str());

    Ok(AzgaarMap {
        name: file.info["mapName"].as_str().map(str::to_owned),
        size_px,
        spacing_px: spacing_px(&pack.cells)
            .clamp(size_px.max_element() / 1000.0, size_px.max_element() / 4.0),
        true_width: scale.map(|(per_px, unit)| format!("{:.0} {unit} wide", per_px * size_px.x)),
        biomes: biomes
            .map(|name| name.as_str().unwrap_or_default().into())
            .collect(),
        states: live(&pack.states)
            .filter_map(|(number, item)| state(number, item))
            .collect(),
        burgs: live(&pack.burgs)
            .filter_map(|(_, item)| burg(item))
            .collect(),
        rivers: live(&pack.rivers)
            .map(|(_, item)| river(item, cell_count))
            .collect(),
        routes: live(&pack.routes).map(|(_, item)| route(item)).collect(),
        lakes,
        cells: pack.cells,
    })
}

/// Newer files state it. Older ones give the grid's, and the oldest only their cells.
fn size_of(info: &Value, grid: &GridSize, cells: &[MapCell]) -> Vec2 {
    match (number(&info["width"]), number(&info["height"])) {
        (Some(width), Some(height)) => Vec2::new(width, height),
        _ if grid.spacing > 0.0 => (Vec2::new(grid.cells_x, grid.cells_y) * grid.spacing).round(),
        _ => cells
            .iter()
            .fold(Vec2::ZERO, |max, cell| max.max(cell.at_px))
            .ceil(),
    }
}

/// Returns the median distance from a cell of land to its neighbours.
fn spacing_px(cells: &[MapCell]) -> f32 {
    let mut distances = Vec::new();
    for cell in cells.iter().filter(|cell| cell.is_land()) {
        distances.extend(
            cell.neighbours
                .iter()
                .map(|&other| cells[other].at_px.distance(cell.at_px)),
        );
    }
    distances.sort_by(f32::total_cmp);
    distances
        .get(distances.len() / 2)
        .copied()
        .unwrap_or(f32::MAX)
}

/// Returns the items of a list that are not placeholders or removed, with their numbers.
fn live(list: &[Value]) -> impl Iterator<Item = (usize, &Value)> {
    let items = list
        .iter()
        .enumerate()
        .filter(|(_, item)| item.is_object() && !is_set(&item["removed"]));
    items.map(|(index, item)| {
        (
            item["i"].as_u64().map_or(index, |number| number as usize),
            item,
        )
    })
}

/// The generator writes some numbers as text.
fn number(value: &Value) -> Option<f32> {
    let number = value.as_f64().or_else(|| value.as_str()?.parse().ok())? as f32;
    number.is_finite().then_some(number)
}

/// It writes flags as numbers or as booleans.
fn is_set(value: &Value) -> bool {
    value
        .as_bool()
        .unwrap_or(number(value).is_some_and(|number| number != 0.0))
}

fn name_of(item: &Value) -> Option<String> {
    item["name"]
        .as_str()
        .filter(|name| !name.trim().is_empty())
        .map(str::to_owned)
}

fn state(number: usize, item: &Value) -> Option<State> {
    (number > 0).then(|| State {
        number,
        name: name_of(item).unwrap_or(format!("State {number}")),
        colour: item["color"].as_str().and_then(|text| text.parse().ok()),
    })
}

fn burg(item: &Value) -> Option<Burg> {
    Some(Burg {
        at_px: Vec2::new(number(&item["x"])?, number(&item["y"])?),
        name: name_of(item).unwrap_or(format!("Burg {}", item["i"])),
        state: item["state"].as_u64().unwrap_or(0) as usize,
        population: number(&item["population"]).unwrap_or(0.0).max(0.0),
        is_capital: is_set(&item["capital"]),
        is_port: is_set(&item["port"]),
        has_walls: is_set(&item["walls"]),
        has_citadel: is_set(&item["citadel"]),
    })
}

fn river(item: &Value, cell_count: usize) -> MapRiver {
    // A river that leaves the map ends in −1.
    let cells = item["cells"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_u64);
    MapRiver {
        name: name_of(item),
        cells: cells
            .map(|cell| cell as usize)
            .filter(|&cell| cell < cell_count)
            .collect(),
    }
}

fn route(item: &Value) -> Route {
    let points = item["points"].as_array().into_iter().flatten();
    Route {
        name: name_of(item),
        kind: match item["group"].as_str() {
            Some("searoutes") => RouteKind::Sea,
            Some("trails") => RouteKind::Trail,
            _ => RouteKind::Road,
        },
        points_px: points
            .filter_map(|point| Some(Vec2::new(number(&point[0])?, number(&point[1])?)))
            .collect(),
    }
}
