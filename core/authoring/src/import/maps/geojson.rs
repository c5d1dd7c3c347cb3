//! Reads GeoJSON whose properties are OpenStreetMap's tags, and the geometries that Watabou's files
//! share with it.

use super::feature::{Feature, Shape, Tags};
use super::sorting::{self, Omissions};
use super::{EXPORT_FULL_JSON, TracedTown};
use crate::import::input::ReadResult;
use glam::DVec2;
use serde_json::Value;

/// Each of Azgaar's GeoJSON layers has one of these pairs of properties.
const AZGAAR_PROPERTIES: [[&str; 2]; 4] = [
    ["biome", "height"],
    ["mouth", "basin"],
    ["group", "feature"],
    ["icon", "legend"],
];

pub fn read(items: &[Value]) -> ReadResult<TracedTown> {
    let mut features = Vec::new();
    let mut omissions = Omissions::default();
    for (index, item) in items.iter().enumerate() {
        let tags = tags_of(&item["properties"]);
        let id = item["id"].as_str().or(item["properties"]["@id"].as_str());
        let source = id.map_or(format!("feature {index}"), str::to_owned);
        let Some(shapes) = shapes_of(&item["geometry"]) else {
            omissions.count("features left out, since their geometry is missing or damaged");
            continue;
        };
        features.extend(shapes.into_iter().map(|shape| Feature {
            source: source.clone(),
            tags: tags.clone(),
            shape,
        }));
    }

    if !features.iter().any(Feature::is_building) {
        let has_pair = |pair: &[&str; 2]| {
            features
                .iter()
                .any(|it| pair.iter().all(|&key| it.tags.contains_key(key)))
        };
        return Err(if AZGAAR_PROPERTIES.iter().any(has_pair) {
            format!(
                "is one layer of an Azgaar map, such as its cells, and lacks the rest; {EXPORT_FULL_JSON}"
            )
        } else {
            format!(
                "has no outline with the property `building`. For a town, export OpenStreetMap's \
                 buildings with their tags. For a world, {EXPORT_FULL_JSON}"
            )
        });
    }
    let mut points = features.iter_mut().flat_map(Feature::points_mut);
    if points.any(|point| point.x.abs() > 360.0 || point.y.abs() > 90.0) {
        return Err("has coordinates that are not degrees; export it in WGS 84 (EPSG:4326)".into());
    }
    sorting::real_town(features, omissions)
}

/// Takes the tags from the properties themselves, from `tags`, or from GDAL's `other_tags`.
fn tags_of(properties: &Value) -> Tags {
    let mut tags = Tags::new();
    let objects = [properties, &properties["tags"]].map(Value::as_object);
    for (key, value) in objects.into_iter().flatten().flatten() {
        match value {
            Value::String(text) if !text.is_empty() => tags.insert(key.clone(), text.clone()),
            Value::Number(number) => tags.insert(key.clone(), number.to_string()),
            Value::Bool(is_so) => {
                tags.insert(key.clone(), if *is_so { "yes" } else { "no" }.into())
            }
            _ => None,
        };
    }
    let others = tags.remove("other_tags").unwrap_or_default();
    for pair in others.trim_matches('"').split("\",\"") {
        tags.extend(
            pair.split_once("\"=>\"")
                .map(|(key, value)| (key.into(), value.into())),
        );
    }
    tags
}

/// Returns `None` for a geometry that is not well formed.
pub fn shapes_of(geometry: &Value) -> Option<Vec<Shape>> {
    let coordinates = &geometry["coordinates"];
    let point = |value: &Value| Some(DVec2::new(value[0].as_f64()?, value[1].as_f64()?));
    let line = |value: &Value| each(value, point);
    let area = |value: &Value| each(value, line).map(Shape::Area);
    match geometry["type"].as_str()? {
        "Point" => Some(vec![Shape::Point(point(coordinates)?)]),
        "LineString" => Some(vec![Shape::Line(line(coordinates)?)]),
        "Polygon" => Some(vec![area(coordinates)?]),
        "MultiPoint" => each(coordinates, |value| point(value).map(Shape::Point)),
        "MultiLineString" => each(coordinates, |value| line(value).map(Shape::Line)),
        "MultiPolygon" => each(coordinates, area),
        "GeometryCollection" => Some(each(&geometry["geometries"], shapes_of)?.concat()),
        _ => None,
    }
}

fn each<T>(list: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    list.as_array()?.iter().map(read).collect()
}
