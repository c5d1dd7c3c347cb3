//! `worldloom inspect` of a town's or a world's map: counts what an import would take from it.

use crate::cli::report::Report;
use serde_json::{Value, json};
use std::path::Path;
use worldloom_authoring::import::maps::{ImportedMap, read_map_file};
use worldloom_runtime::Result;

pub fn inspect(path: &Path) -> Result<Report> {
    Ok(match read_map_file(path)? {
        ImportedMap::Town(town) => {
            let tracing = &town.tracing;
            let radius_m = tracing.reach_m().ceil();
            let heading = format!(
                "A town from {}, which reaches {radius_m} m from its centre",
                town.source
            );
            let fields = json!({
                "kind": "town", "name": town.name, "radius_m": radius_m, "credit": tracing.credit,
                "centre_deg": town.origin_deg.map(|origin| origin.to_array()),
            });
            let counts = [
                ("buildings", tracing.buildings.len()),
                ("streets", tracing.streets.len()),
                ("squares", tracing.squares.len()),
                ("walls", tracing.walls.len()),
                ("districts", tracing.districts.len()),
                ("greens", tracing.greens.len()),
                ("fields", tracing.fields.len()),
                ("rivers", tracing.rivers.len()),
                ("waters", tracing.waters.len()),
            ];
            Report {
                warnings: town.notes,
                ..with_counts(heading, fields, &counts)
            }
        }
        ImportedMap::World(map) => {
            let [width, height] = map.size_px.to_array();
            let heading = format!("A world from Azgaar's generator, of {width} × {height} pixels");
            let fields =
                json!({"kind": "world", "name": map.name, "width": width, "height": height});
            let counts = [
                ("cells", map.cells.len()),
                ("states", map.states.len()),
                ("burgs", map.burgs.len()),
                ("rivers", map.rivers.len()),
                ("lakes", map.lakes.len()),
                ("routes", map.routes.len()),
            ];
            with_counts(heading, fields, &counts)
        }
    })
}

fn with_counts(mut text: String, mut fields: Value, counts: &[(&str, usize)]) -> Report {
    for &(name, count) in counts {
        text += &format!("\n{name:<10}{count:>8}");
        fields[name] = count.into();
    }
    Report::new(text, fields)
}
