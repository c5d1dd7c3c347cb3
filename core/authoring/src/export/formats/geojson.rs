//! Exports the layout as GeoJSON, for map programs. Buildings, streets and water also get
//! OpenStreetMap's tags, which those programs' styles know.

use crate::export::estimate::{Estimate, Estimator};
use crate::export::exporter::Exporter;
use crate::export::job::{ExportRequest, Exported, Job, Levels};
use crate::export::layout_file;
use crate::export::options::SupportedOptions;
use crate::export::region::ExportRegion;
use glam::DVec2;
use serde_json::{Map, Value, json};
use worldloom_runtime::STAMP;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::layout::Layout;

const FILE: &str = "layout.geojson";
/// The length of a degree of longitude and of latitude, on the equator.
const M_PER_DEGREE: DVec2 = DVec2::new(111_319.49, 110_574.28);
/// About a centimetre.
const STEPS_PER_DEGREE: f64 = 1e7;
const SIZE_AGAINST_JSON: f64 = 1.9;
/// The fields that give an item's shape, in the order in which they are looked for.
const OUTLINE_FIELDS: [&str; 3] = ["footprint", "outline", "yard"];
/// The lists that lie within a town or a site.
const INNER_LISTS: [&str; 5] = ["districts", "plazas", "yards", "streets", "buildings"];
const TAGS: [(&str, &str, &str); 7] = [
    ("buildings", "building", "yes"),
    ("streets", "highway", "residential"),
    ("roads", "highway", "unclassified"),
    ("plazas", "place", "square"),
    ("fields", "landuse", "farmland"),
    ("rivers", "waterway", "river"),
    ("lakes", "natural", "water"),
];

pub const EXPORTER: Exporter = Exporter {
    name: "geojson",
    title: "GeoJSON",
    description: "layout.geojson: the layout, for QGIS and other map programs.",
    command_line_help: Some("layout.geojson"),
    supports: SupportedOptions {
        town: true,
        ..SupportedOptions::NONE
    },
    estimate_region,
    write,
};

fn estimate_region(_: &mut Estimator<'_>, region: &ExportRegion<'_>) -> Result<Estimate> {
    Ok(Estimate::without_glb(
        SIZE_AGAINST_JSON * layout_file::estimate_bytes(region.world),
    ))
}

fn write(request: &ExportRequest<'_>) -> Result<Exported> {
    let mut job = Job::start(request, Levels::Chosen)?;
    let layout = layout_file::exported(request);
    // By way of text, so that each number keeps its short form.
    let lists: Map<String, Value> =
        serde_json::from_slice(&layout.to_json()?).map_err(|cause| Error::invalid(FILE, cause))?;

    let mut writer = FeatureWriter {
        layout: &layout,
        features: Vec::new(),
    };
    for (layer, items) in &lists {
        writer.add_all(layer, items, None);
    }
    let (credits, features) = (json!(layout.credits), writer.features.join(",\n"));
    let text = format!(
        "{{\"type\":\"FeatureCollection\",\"comment\":\"{STAMP}\",\"credits\":{credits},\"features\":[\n{features}]}}\n"
    );
    job.staging.add(FILE, text.as_bytes())?;
    job.finish()
}

struct FeatureWriter<'a> {
    layout: &'a Layout,
    features: Vec<String>,
}

impl FeatureWriter<'_> {
    fn add_all(&mut self, layer: &str, items: &Value, owner: Option<&Value>) {
        for item in items
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_object)
        {
            let mut properties = item.clone();
            let inner = INNER_LISTS.map(|list| (list, properties.remove(list)));
            let Some(geometry) = self.take_geometry(layer, &mut properties) else {
                continue;
            };
            properties.insert("layer".into(), layer.into());
            properties.extend(owner.map(|owner| ("town".into(), owner.clone())));
            let tags = TAGS.iter().filter(|(tagged, ..)| *tagged == layer);
            properties.extend(tags.map(|&(_, key, value)| (key.into(), value.into())));
            properties.extend(
                item.get("storeys")
                    .map(|storeys| ("building:levels".into(), storeys.clone())),
            );

            self.features.push(
                json!({"type": "Feature", "geometry": geometry, "properties": properties})
                    .to_string(),
            );
            for (list, items) in inner {
                self.add_all(list, &items.unwrap_or_default(), item.get("id"));
            }
        }
    }

    /// Removes the fields that give an item's shape, and returns that.
    fn take_geometry(&self, layer: &str, item: &mut Map<String, Value>) -> Option<Value> {
        let fields = if layer == "areas" {
            &["points"][..]
        } else {
            &OUTLINE_FIELDS
        };
        if let Some(outline) = fields.iter().find_map(|&field| item.remove(field)) {
            let courtyards = item.remove("courtyards").unwrap_or_default();
            let holes = courtyards
                .as_array()
                .into_iter()
                .flatten()
                .map(|hole| self.ring(hole, false));
            let rings = Vec::from_iter([self.ring(&outline, true)].into_iter().chain(holes));
            return (rings[0].len() > 3).then(|| json!({"type": "Polygon", "coordinates": rings}));
        }
        if let Some(points) = item.remove("points") {
            let line = self.line(&points);
            return (line.len() > 1).then(|| json!({"type": "LineString", "coordinates": line}));
        }
        Some(json!({"type": "Point", "coordinates": self.degrees(&item.remove("position")?)?}))
    }

    fn line(&self, points: &Value) -> Vec<DVec2> {
        points
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|point| self.degrees(point))
            .collect()
    }

    /// GeoJSON closes a ring, and has an outline run anticlockwise and a hole clockwise.
    fn ring(&self, corners: &Value, is_outline: bool) -> Vec<DVec2> {
        let mut ring = self.line(corners);
        if ring.first() != ring.last() {
            ring.push(ring[0]);
        }
        let area: f64 = ring
            .array_windows()
            .map(|&[from, to]| (from - ring[0]).perp_dot(to - ring[0]))
            .sum();
        if (area > 0.0) != is_outline {
            ring.reverse();
        }
        ring
    }

    /// Takes `[x, z]` or `[x, y, z]`. A world that is nowhere on the Earth lies south-east of
    /// longitude 0 on the equator.
    fn degrees(&self, point: &Value) -> Option<DVec2> {
        let at_m = DVec2::new(point[0].as_f64()?, point.as_array()?.last()?.as_f64()?);
        let degrees = match self.layout.corners_deg {
            Some(corners) => {
                let [north_west, north_east, south_west, south_east] = corners.map(DVec2::from);
                let place = at_m / DVec2::from(self.layout.size_m.map(f64::from));
                north_west
                    .lerp(north_east, place.x)
                    .lerp(south_west.lerp(south_east, place.x), place.y)
            }
            None => at_m.with_y(-at_m.y) / M_PER_DEGREE,
        };
        Some((degrees * STEPS_PER_DEGREE).round() / STEPS_PER_DEGREE)
    }
}
