//! Reads and writes a `<Tracing>`, and its file `towns/ID.tracing.json`.

use super::files::{FileReader, FileWriter};
use super::records;
use super::values::read_optional_number;
use crate::import::maps::Tracing;
use crate::project::{Parameter, PlacedTracing};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use worldloom_runtime::STAMP;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::xml::Element;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TracingRecord<'a> {
    version: u32,
    /// Holds the stamp that marks the file as Worldloom's.
    comment: String,
    tracing: Cow<'a, Tracing>,
}

pub(super) fn read(element: &Element, files: FileReader<'_>) -> Result<PlacedTracing> {
    element.reject_unknown(&["file", "turn", "scale"], &[])?;
    let file = files.file_of(element)?;
    let TracingRecord { tracing, .. } = records::parse(&file, VERSION)?;
    if let Some(fault) = tracing.fault() {
        return Err(Error::invalid(&file.name, fault));
    }
    let number = |parameter: Parameter<f32>| -> Result<f32> {
        Ok(
            read_optional_number(element, parameter.key, parameter.range)?
                .unwrap_or(parameter.default),
        )
    };
    let placed = PlacedTracing {
        tracing: tracing.into_owned().into(),
        turn_degrees: number(PlacedTracing::TURN)?,
        scale: number(PlacedTracing::SCALE)?,
    };
    if placed.radius_m() > PlacedTracing::MAX_RADIUS_M {
        return Err(element.wrong_value("scale", "makes the town reach over 5 km from its centre"));
    }
    Ok(placed)
}

pub(super) fn write(
    town_id: &str,
    placed: &PlacedTracing,
    files: &mut FileWriter,
) -> Result<Element> {
    let name = format!("towns/{town_id}.tracing.json");
    let record = TracingRecord {
        version: VERSION,
        comment: STAMP.into(),
        tracing: Cow::Borrowed(&placed.tracing),
    };
    let bytes = serde_json::to_vec(&record).map_err(|cause| Error::invalid(&name, cause))?;
    Ok(files
        .add("Tracing", &name, bytes)
        .with("turn", placed.turn_degrees)
        .with("scale", placed.scale))
}
