//! Reads the JSON of Watabou's city and village generators. It looks like GeoJSON, but each feature
//! is a bare geometry whose `id` names a layer, its units are local, and its rings are not closed.

use super::TracedTown;
use super::feature::{Feature, Shape, tags};
use super::geojson::shapes_of;
use super::sorting::{self, Omissions};
use super::tracing::{TracedLine, TracedStreet, Tracing};
use crate::import::input::ReadResult;
use glam::Vec2;
use serde_json::Value;
use worldloom_runtime::geometry::polygon::Polygon;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::StreetKind;

/// Each layer, and the tag that its things get.
const LAYERS: [(&str, (&str, &str)); 13] = [
    ("buildings", ("building", "yes")),
    ("roads", ("highway", "primary")),
    ("squares", ("place", "square")),
    ("walls", ("barrier", "city_wall")),
    ("palisade", ("barrier", "fence")),
    ("rivers", ("waterway", "river")),
    ("water", ("natural", "water")),
    ("planks", ("man_made", "pier")),
    ("greens", ("leisure", "park")),
    ("fields", ("landuse", "farmland")),
    ("trees", ("natural", "tree")),
    ("prisms", ("historic", "monument")),
    ("districts", ("place", "quarter")),
];
const UNUSED_LAYERS: [&str; 2] = ["values", "earth"];

/// Two things that are this near each other touch.
const TOUCH_M: f32 = 3.0;
/// A landmark covers this many times the ground of the median building.
const LANDMARK_TO_HOUSE: f32 = 7.0;
/// The way through a citadel's gate.
const GATEWAY_WIDTH_M: f32 = 4.5;
const GATEWAY_REACH_M: f32 = 7.0;

pub fn is_watabou(features: &[Value]) -> bool {
    features
        .iter()
        .any(|feature| feature["id"] == "buildings" && feature["geometry"].is_null())
}

pub fn read(layers: &[Value]) -> ReadResult<TracedTown> {
    let mut features = Vec::new();
    let mut omissions = Omissions::default();
    for layer in layers {
        let id = layer["id"].as_str().unwrap_or_default();
        let Some(&(_, tag)) = LAYERS.iter().find(|&&(known, _)| known == id) else {
            if !UNUSED_LAYERS.contains(&id) {
                omissions.count(format!("layers named `{id}` left out"));
            }
            continue;
        };
        let parts = layer["geometries"]
            .as_array()
            .map_or(std::slice::from_ref(layer), Vec::as_slice);
        let first = features.len();
        for part in parts {
            let mut tags = tags(&[tag]);
            tags.extend(
                part["name"]
                    .as_str()
                    .map(|name| ("name".into(), name.into())),
            );
            tags.extend(
                part["width"]
                    .as_f64()
                    .map(|width| ("width".into(), width.to_string())),
            );
            for shape in shapes_of(part).ok_or(format!("has a damaged geometry in `{id}`"))? {
                let source = format!("building {}", features.len() - first + 1);
                features.push(Feature {
                    source,
                    tags: tags.clone(),
                    shape,
                });
            }
        }
    }
    let centre = centre_of(&features).as_dvec2();
    for point in features.iter_mut().flat_map(Feature::points_mut) {
        *point -= centre;
        // Its Y runs north.
        point.y = -point.y;
    }
    tag_wards(&mut features);
    tag_landmarks(&mut features);

    let mut town = sorting::town("Watabou's generator", &features, omissions)?;
    town.notes.insert(
        0,
        "the file has no unit, so one unit was taken to be a metre".into(),
    );
    turn_rivers_to_the_sea(&mut town.tracing);
    open_citadels(&mut town.tracing);
    Ok(town)
}

/// Returns the file's origin, which is by the main square, unless that lies outside its buildings.
fn centre_of(features: &[Feature]) -> Vec2 {
    let buildings = features.iter().filter(|feature| feature.is_building());
    let corners = buildings.flat_map(points_of).map(|corner| [corner; 2]);
    let [min, max] = corners
        .reduce(|[min, max], [corner, _]| [min.min(corner), max.max(corner)])
        .unwrap_or_default();
    if Vec2::ZERO.max(min).min(max) == Vec2::ZERO {
        Vec2::ZERO
    } else {
        min.midpoint(max).round()
    }
}

fn points_of(feature: &Feature) -> Vec<Vec2> {
    let points = match &feature.shape {
        Shape::Point(point) => std::slice::from_ref(point),
        Shape::Line(points) => points,
        Shape::Area(rings) => rings.first().map_or(&[][..], Vec::as_slice),
    };
    points.iter().map(|point| point.as_vec2()).collect()
}

fn middle_of(points: &[Vec2]) -> Vec2 {
    points.iter().sum::<Vec2>() / points.len() as f32
}

/// Tells each district's kind from what lies in it, since the file gives only names.
fn tag_wards(features: &mut [Feature]) {
    let all_with = |key: &str, value: &str| {
        let found = features
            .iter()
            .filter(|feature| feature.tag(key) == Some(value));
        Vec::from_iter(found.map(points_of).filter(|points| !points.is_empty()))
    };
    let walls = all_with("barrier", "city_wall");
    let squares = all_with("place", "square");
    let piers = all_with("man_made", "pier");

    for district in features
        .iter_mut()
        .filter(|feature| feature.tag("place") == Some("quarter"))
    {
        let outline = points_of(district);
        let holds = |at: Vec2| polyline::encloses(&outline, at);
        let is_inside = |wall: &Vec<Vec2>| polyline::encloses(wall, middle_of(&outline));
        let touches = |at: Vec2| holds(at) || polyline::distance_to(&outline, at) < TOUCH_M;
        let ward = if walls.iter().skip(1).any(is_inside) {
            "citadel"
        } else if squares.iter().any(|square| holds(middle_of(square))) {
            "market"
        } else if piers.iter().any(|pier| touches(pier[0])) {
            "harbour"
        } else if !walls.is_empty() && !walls.iter().any(is_inside) {
            "outside"
        } else {
            continue;
        };
        district.tags.insert("ward".into(), ward.into());
    }
}

/// Tells the castle and the temples, since the file does not: they dwarf the houses, and the castle
/// has a wall of its own.
fn tag_landmarks(features: &mut [Feature]) {
    let area_m2 = |feature: &Feature| Polygon::through(points_of(feature), ()).area().abs();
    let buildings = features.iter().filter(|feature| feature.is_building());
    let mut areas_m2 = Vec::from_iter(buildings.map(area_m2));
    areas_m2.sort_by(f32::total_cmp);
    let Some(median_m2) = areas_m2.get(areas_m2.len() / 2) else {
        return;
    };
    let citadels = features
        .iter()
        .filter(|feature| feature.tag("ward") == Some("citadel"));
    let citadels = Vec::from_iter(citadels.map(points_of));

    for building in features.iter_mut().filter(|feature| feature.is_building()) {
        if area_m2(building) > LANDMARK_TO_HOUSE * median_m2 {
            let middle = middle_of(&points_of(building));
            let is_castle = citadels
                .iter()
                .any(|citadel| polyline::encloses(citadel, middle));
            let kind = if is_castle { "castle" } else { "temple" };
            building.tags.insert("building".into(), kind.into());
        }
    }
}

/// A river's line starts at its mouth, if it has one.
fn turn_rivers_to_the_sea(tracing: &mut Tracing) {
    for river in &mut tracing.rivers {
        let from_water_m = |at: Vec2| {
            let shores = tracing
                .waters
                .iter()
                .map(|water| polyline::distance_to(&water.rings[0], at));
            shores.fold(f32::MAX, f32::min)
        };
        if from_water_m(river.points[0]) < from_water_m(river.points[river.points.len() - 1]) {
            river.points.reverse();
        }
    }
}

/// Gives each wall that no road passes a gateway, on the side towards the centre. The file has no
/// gates.
fn open_citadels(tracing: &mut Tracing) {
    for TracedLine { points, .. } in &tracing.walls {
        let is_passed = |tower: &Vec2| {
            tracing
                .streets
                .iter()
                .any(|street| polyline::distance_to(&street.points, *tower) < TOUCH_M)
        };
        let sides = points
            .array_windows()
            .map(|&[from, to]| (from.midpoint(to), (to - from).perp()));
        let nearest = sides.min_by(|a, b| a.0.length().total_cmp(&b.0.length()));
        if let Some((middle, across)) = nearest.filter(|_| !points.iter().any(is_passed)) {
            let reach = across.normalize_or_zero() * GATEWAY_REACH_M;
            tracing.streets.push(TracedStreet {
                kind: StreetKind::Secondary,
                width_m: GATEWAY_WIDTH_M,
                points: vec![middle - reach, middle + reach],
            });
        }
    }
}
