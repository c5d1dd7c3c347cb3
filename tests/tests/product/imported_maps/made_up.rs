//! Writes small maps as Watabou's generator, OpenStreetMap and Azgaar's generator do.

use glam::{DVec2, Vec2};
use serde_json::{Value, json};
use std::fmt::Write;

/// It would break an XML file, a page or a shell that took it for anything but text.
pub const AWKWARD_NAME: &str = "<b>Ælf & \"Sons\"</b> $(x) {Size}";

/// Returns the outlines of two rows of houses along a street, in metres east and north. One is
/// L-shaped, and none is the mirror image of another.
pub fn houses() -> Vec<Vec<Vec2>> {
    let mut houses = Vec::new();
    for index in 0..12 {
        let west = -70.0 + 24.0 * (index / 2) as f32;
        let (near, far) = if index % 2 == 0 {
            (6.0, 15.0)
        } else {
            (-7.0, -19.0)
        };
        let east = west + 8.0 + index as f32 / 2.0;
        houses.push(vec![
            [west, near],
            [east, near],
            [east + 1.0, far],
            [west, far],
        ]);
    }
    houses.push(vec![
        [-20.0, 30.0],
        [0.0, 30.0],
        [0.0, 38.0],
        [-12.0, 38.0],
        [-12.0, 50.0],
        [-20.0, 50.0],
    ]);
    houses
        .into_iter()
        .map(|house| house.into_iter().map(Vec2::from).collect())
        .collect()
}

/// Returns a walled town with a river to its south, and a field to its west.
pub fn watabou_town() -> Value {
    let rectangle = |[west, south, east, north]: [i32; 4]| {
        json!([[[west, south], [east, south], [east, north], [west, north]]])
    };
    let polygons =
        |id, polygons: Value| json!({"type": "MultiPolygon", "id": id, "coordinates": polygons});
    let collection =
        |id, parts: Value| json!({"type": "GeometryCollection", "id": id, "geometries": parts});
    let line =
        |width, points: Value| json!({"type": "LineString", "width": width, "coordinates": points});
    let wall = json!([[
        [-95, -45],
        [95, -45],
        [95, 0],
        [95, 70],
        [-95, 70],
        [-95, 0]
    ]]);

    json!({"type": "FeatureCollection", "features": [
        {"type": "Feature", "id": "values", "roadWidth": 8, "generator": "mfcg"},
        polygons("buildings", houses().into_iter().map(|house| json!([house])).collect()),
        collection("roads", json!([line(6, json!([[-200, 0], [0, 0], [200, 0]]))])),
        collection("walls", json!([{"type": "Polygon", "width": 4, "coordinates": wall}])),
        collection("rivers", json!([line(10, json!([[-400, -80], [0, -75], [400, -90]]))])),
        collection("districts", json!([
            {"type": "Polygon", "name": AWKWARD_NAME, "coordinates": rectangle([-90, 0, 90, 65])},
        ])),
        polygons("squares", json!([rectangle([10, 22, 45, 50])])),
        polygons("greens", json!([rectangle([-80, 28, -40, 60])])),
        polygons("fields", json!([rectangle([-135, 10, -102, 50])])),
        {"type": "MultiPoint", "id": "trees", "coordinates": [[60, 40], [70, 50]]},
    ]})
}

/// Writes OpenStreetMap's XML, from metres east and north of a place.
pub struct Osm {
    origin_deg: DVec2,
    pub body: String,
    last_id: usize,
}

impl Osm {
    pub fn at(origin_deg: DVec2) -> Self {
        Self {
            origin_deg,
            body: String::new(),
            last_id: 0,
        }
    }

    fn tags(tags: &str) -> String {
        let pairs = tags.split(';').filter_map(|tag| tag.split_once('='));
        let escaped = |text: &str| {
            text.replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('"', "&quot;")
        };
        pairs
            .map(|(key, value)| format!("<tag k=\"{key}\" v=\"{}\"/>", escaped(value)))
            .collect()
    }

    fn node(&mut self, at_m: Vec2) -> usize {
        // The usual series for the lengths of a degree on the WGS 84 ellipsoid.
        let latitude = self.origin_deg.y.to_radians();
        let m_per_degree = DVec2::new(
            111_412.84 * latitude.cos() - 93.5 * (3.0 * latitude).cos(),
            111_132.92 - 559.82 * (2.0 * latitude).cos() + 1.175 * (4.0 * latitude).cos(),
        );
        let DVec2 { x, y } = self.origin_deg + at_m.as_dvec2() / m_per_degree;
        self.last_id += 1;
        _ = writeln!(
            self.body,
            r#"<node id="{}" lon="{x:.7}" lat="{y:.7}"/>"#,
            self.last_id
        );
        self.last_id
    }

    /// `tags` are `key=value`, with `;` between them.
    pub fn way(&mut self, nodes: &[usize], tags: &str) -> usize {
        let nodes: String = nodes
            .iter()
            .map(|id| format!(r#"<nd ref="{id}"/>"#))
            .collect();
        self.last_id += 1;
        _ = writeln!(
            self.body,
            r#"<way id="{}">{nodes}{}</way>"#,
            self.last_id,
            Self::tags(tags)
        );
        self.last_id
    }

    pub fn nodes(&mut self, points_m: &[Vec2]) -> Vec<usize> {
        points_m.iter().map(|&at_m| self.node(at_m)).collect()
    }

    pub fn ring(&mut self, corners_m: &[Vec2], tags: &str) -> usize {
        let nodes = self.nodes(corners_m);
        self.way(&[&nodes, &nodes[..1]].concat(), tags)
    }

    pub fn text(&self) -> String {
        format!(
            "<?xml version='1.0' encoding='UTF-8'?>\n<osm version=\"0.6\">\n{}</osm>\n",
            self.body
        )
    }
}

pub fn square(centre_m: [f32; 2], side_m: f32) -> Vec<Vec2> {
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    corners
        .map(|corner| Vec2::from(centre_m) + Vec2::from(corner) * side_m)
        .into()
}

/// Returns the houses and their street, with a cloister that a multipolygon makes of three ways.
/// The middle of the buildings is the origin.
pub fn osm_town(origin_deg: DVec2) -> Osm {
    let mut osm = Osm::at(origin_deg);
    let named = format!("building=yes;building:levels=4;roof:shape=flat;name={AWKWARD_NAME}");
    let tags = [
        &named,
        "building=yes;building:levels=4;roof:shape=gabled",
        "building=house;height=19 m;roof:height=4",
        "building=yes;amenity=pub",
    ];
    for (index, house) in houses().iter().enumerate() {
        osm.ring(house, tags.get(index).unwrap_or(&"building=yes"));
    }
    for (points_m, tags) in [
        ([[-150.0, 0.0], [150.0, 0.0]], "highway=primary"),
        ([[15.0, 0.0], [15.0, -80.0]], "highway=footway"),
    ] {
        let nodes = osm.nodes(&points_m.map(Vec2::from));
        osm.way(&nodes, tags);
    }
    osm.ring(
        &square([-50.0, -60.0], 40.0),
        "natural=water;name=Mill Pond",
    );

    let corners = osm.nodes(&square([57.0, -37.0], 26.0));
    let halves = [
        osm.way(&corners[..3], ""),
        osm.way(&[corners[0], corners[3], corners[2]], ""),
    ];
    let court = osm.ring(&square([57.0, -37.0], 10.0), "");
    let members = [(halves[0], "outer"), (court, "inner"), (halves[1], "outer")];
    let members =
        members.map(|(id, role)| format!(r#"<member type="way" ref="{id}" role="{role}"/>"#));
    let tags = Osm::tags("type=multipolygon;building=yes;name=Cloister");
    _ = writeln!(
        osm.body,
        r#"<relation id="1">{}{tags}</relation>"#,
        members.concat()
    );
    osm
}

pub const AZGAAR_SIZE_PX: Vec2 = Vec2::new(300.0, 200.0);
const COLUMNS: usize = 30;
const ROWS: usize = 20;

/// Returns a map of an island, with a desert state in the west and a wooded one in the east. A newer
/// file has its biomes in `pack`, and has routes.
pub fn azgaar_world(is_newer: bool) -> Value {
    let cell_at = |column: usize, row: usize| row * COLUMNS + column;
    let cells = (0..COLUMNS * ROWS).map(|index| {
        let (column, row) = (index % COLUMNS, index / COLUMNS);
        let at_px = Vec2::new(column as f32, row as f32) * 10.0 + 5.0;
        let outwards = ((at_px - AZGAAR_SIZE_PX / 2.0) / Vec2::new(125.0, 80.0)).length();
        let is_lake = (19..21).contains(&column) && (6..8).contains(&row);
        let is_land = outwards < 1.0 && !is_lake;
        let side = if column < COLUMNS / 2 { 1 } else { 2 };
        let neighbours = [
            index.wrapping_sub(COLUMNS),
            index.wrapping_sub(1),
            index + 1,
            index + COLUMNS,
        ];
        json!({
            "i": index, "p": at_px, "fl": 40,
            "c": Vec::from_iter(neighbours.into_iter().filter(|&other| other < COLUMNS * ROWS)),
            "h": if is_land { (34.0 - 14.0 * outwards).round() } else { 19.0 },
            "f": if is_lake { 3 } else { 1 + usize::from(is_land) },
            "biome": if is_land { side } else { 0 },
            "state": if is_land { side } else { 0 },
        })
    });
    let mut map = json!({
        "info": {"mapName": "Realm", "width": AZGAAR_SIZE_PX.x, "height": AZGAAR_SIZE_PX.y},
        "settings": {"distanceScale": "4", "distanceUnit": "km"},
        "pack": {
            "cells": Vec::from_iter(cells),
            "features": [0, {"i": 1, "type": "ocean"}, {"i": 2, "type": "island"}, {"i": 3, "type": "lake", "name": "Still"}],
            "states": [
                {"i": 0, "name": "Neutrals"},
                {"i": 1, "name": "Sandmark", "color": "#fc8d62"},
                {"i": 2, "name": AWKWARD_NAME, "color": "#66c2a5"},
                {"i": 3, "name": "Gone", "removed": true},
            ],
            "burgs": [
                {},
                {"i": 1, "name": "Dunehold", "x": 95, "y": 95, "state": 1, "population": 30.5, "capital": 1, "walls": 1, "citadel": 1},
                {"i": 2, "name": "Oakby", "x": 205, "y": 125, "state": 2, "population": 4, "capital": 1, "walls": 0},
                {"i": 3, "name": "Haven", "x": 265, "y": 95, "state": 2, "population": 6, "port": 1},
                {"i": 4, "name": "Razed", "x": 150, "y": 50, "state": 2, "population": 2, "removed": true},
            ],
            "rivers": [{"i": 1, "name": "Wend", "cells": Vec::from_iter((10..19).map(|row| cell_at(15, row)))}],
        },
    });
    let biomes = ["Marine", "Hot desert", "Temperate deciduous forest"];
    if is_newer {
        map["pack"]["biomes"] = biomes.map(|name| json!({"name": name})).into();
        map["pack"]["routes"] = json!([{"i": 0, "group": "roads", "points": [[95, 95, 0], [150, 60, 0], [205, 125, 0]]}]);
    } else {
        map["biomesData"] = json!({"name": biomes});
    }
    map
}
