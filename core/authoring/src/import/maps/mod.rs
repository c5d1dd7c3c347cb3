//! Reads maps from other programs: a town from Watabou's generator or from OpenStreetMap, or a
//! world from Azgaar's.
//!
//! Each reader of towns gives `Feature`s with OpenStreetMap's tags, and `sorting` makes a
//! [`Tracing`] of those by the `rules`.

mod azgaar;
mod earth;
mod feature;
mod geojson;
mod multipolygons;
mod osm;
mod rules;
mod sorting;
mod tidying;
mod tracing;
mod watabou;

pub use azgaar::{AzgaarMap, Burg, MapCell, MapLake, MapRiver, Route, RouteKind, State};
pub use earth::offset_m;
pub use rules::Rules;
pub use tracing::{
    Particulars, RoofShape, TracedArea, TracedBuilding, TracedLine, TracedProp, TracedStreet,
    TracedWater, Tracing,
};

use super::input::ReadResult;
use flate2::read::MultiGzDecoder;
use glam::DVec2;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::read_file;
use worldloom_runtime::xml::decode_text;

/// The largest file, once it is unpacked.
pub const MAX_MAP_BYTES: u64 = 200 << 20;
/// The endings of the files that are read, and then of those that only get advice.
pub const EXTENSIONS: [&str; 4] = ["json", "geojson", "osm", "gz"];
const ENDINGS: [&str; 10] = [
    ".json",
    ".geojson",
    ".osm",
    ".json.gz",
    ".geojson.gz",
    ".osm.gz",
    ".map",
    ".pbf",
    ".osm.bz2",
    ".o5m",
];
const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];
/// A file's kind shows within this many bytes.
const HEAD_BYTES: usize = 200;

const EXPORT_FULL_JSON: &str =
    "in Azgaar's generator choose Export, and then Full under Export To JSON";
const EXPORT_OSM_XML: &str = "export the area as .osm from openstreetmap.org, or convert the file \
    with `osmium cat FILE -o town.osm`";

const GEOJSON_SEQUENCE: &str = "is a sequence of GeoJSON features; export one FeatureCollection, as `osmium export -f geojson` does";

pub enum ImportedMap {
    Town(Box<TracedTown>),
    World(Box<AzgaarMap>),
}

/// A town, as it was read.
pub struct TracedTown {
    /// Where it came from, such as "OpenStreetMap".
    pub source: &'static str,
    pub name: Option<String>,
    pub tracing: Tracing,
    /// The longitude and the latitude of the tracing's origin, if it is of a real place.
    pub origin_deg: Option<DVec2>,
    /// What was assumed, and what was left out.
    pub notes: Vec<String>,
}

/// Returns whether a file's name is that of a map of a town or a world.
pub fn is_map_name(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    ENDINGS.iter().any(|ending| name.ends_with(ending))
}

pub fn read_map_file(path: &Path) -> Result<ImportedMap> {
    let name = path.display().to_string();
    if path.metadata().is_ok_and(|file| file.len() > MAX_MAP_BYTES) {
        return Err(Error::invalid(name, too_large()));
    }
    read_map(&name, &read_file(path)?)
}

/// Tells a map's kind by its contents, and reads it.
pub fn read_map(name: &str, bytes: &[u8]) -> Result<ImportedMap> {
    let invalid = |cause| Error::invalid(name, cause);
    let mut unpacked = Vec::new();
    let bytes = if bytes.starts_with(&GZIP_SIGNATURE) {
        let mut reader = MultiGzDecoder::new(bytes).take(MAX_MAP_BYTES + 1);
        let read = reader.read_to_end(&mut unpacked);
        read.map_err(|cause| invalid(format!("is damaged or cut short ({cause})")))?;
        &unpacked
    } else {
        bytes
    };
    if bytes.len() as u64 > MAX_MAP_BYTES {
        return Err(invalid(too_large()));
    }
    if let Some(advice) = advice_for(name, bytes) {
        return Err(invalid(advice));
    }

    let text = decode_text(name, bytes)?;
    let map = match text.trim_start().chars().next() {
        Some('<') => osm::read(&text).map(ImportedMap::of_town),
        Some('{') => read_json(&text),
        _ => Err(not_a_map()),
    };
    map.map_err(invalid)
}

impl ImportedMap {
    fn of_town(town: TracedTown) -> Self {
        Self::Town(town.into())
    }
}

/// Says what to export instead of a file that is near to one that is read.
fn advice_for(name: &str, bytes: &[u8]) -> Option<String> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]);
    let has_ending = |ending| name.to_lowercase().ends_with(ending);
    let is_text_map = head
        .trim_start_matches('\u{feff}')
        .trim_start()
        .starts_with(['{', '<']);
    if is_text_map {
        None
    } else if head.starts_with('\u{1e}') {
        Some(GEOJSON_SEQUENCE.into())
    } else if has_ending(".map") || head.contains("|File can be loaded in azgaar") {
        Some(format!(
            "is a saved .map, which only Azgaar's generator opens; {EXPORT_FULL_JSON}"
        ))
    } else if has_ending(".pbf") || head.contains("OSMHeader") {
        Some(format!(
            "is a .pbf, which Worldloom does not read; {EXPORT_OSM_XML}"
        ))
    } else if has_ending(".o5m") || has_ending(".bz2") {
        Some(format!(
            "is packed in a way that Worldloom does not read; {EXPORT_OSM_XML}"
        ))
    } else {
        None
    }
}

fn read_json(text: &str) -> ReadResult<ImportedMap> {
    #[derive(Deserialize)]
    struct Collection {
        features: Vec<serde_json::Value>,
    }

    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    if values.next().is_some_and(|first| first.is_ok())
        && values.next().is_some_and(|second| second.is_ok())
    {
        return Err(GEOJSON_SEQUENCE.into());
    }
    let fields: BTreeMap<String, IgnoredAny> = parse_json(text)?;
    let has = |field: &str| fields.contains_key(field);
    if has("features") {
        let Collection { features } = parse_json(text)?;
        let town = if watabou::is_watabou(&features) {
            watabou::read(&features)
        } else {
            geojson::read(&features)
        };
        town.map(ImportedMap::of_town)
    } else if has("info") || has("pack") {
        Ok(ImportedMap::World(azgaar::read(text)?.into()))
    } else if has("elements") {
        Err("is Overpass's own JSON; export the query as GeoJSON, or as XML with [out:xml]".into())
    } else {
        Err(not_a_map())
    }
}

fn parse_json<'a, T: Deserialize<'a>>(text: &'a str) -> ReadResult<T> {
    serde_json::from_str(text).map_err(|cause| format!("is damaged or cut short ({cause})"))
}

fn not_a_map() -> String {
    "is not Watabou's JSON, an OpenStreetMap file (.osm or GeoJSON), or Azgaar's full JSON".into()
}

fn too_large() -> String {
    format!(
        "is over the limit of {} MB for a map; export a smaller area",
        MAX_MAP_BYTES >> 20
    )
}
