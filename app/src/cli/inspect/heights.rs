//! `worldloom inspect` for a height map: reports its size, its cell size, and the statistics of its
//! samples. A void is a sample with no data.

use crate::cli::height_flags::HeightFlags;
use crate::cli::report::Report;
use serde_json::json;
use std::path::Path;
use worldloom_authoring::import::HeightSummary;
use worldloom_runtime::Result;

pub fn inspect(path: &Path, flags: &HeightFlags) -> Result<Report> {
    let heights = flags.read(path)?;
    let width = heights.samples.width();
    let height = heights.samples.depth();
    let HeightSummary {
        min,
        max,
        mean,
        voids,
        corners,
    } = heights.stored;

    let cells = match heights.cell_m {
        Some(cell_m) => format!("cells of {:.1} × {:.1} m", cell_m.x, cell_m.y),
        None => "no cell size".into(),
    };
    // Only grey levels have a `full_scale` (the value of white), and they have no unit.
    let unit = if heights.full_scale.is_none() {
        " m"
    } else {
        ""
    };
    let text = format!(
        "{width} × {height} samples, {cells}\n\
         from {min} to {max}{unit}, mean {mean:.2}, {voids} voids"
    );

    let json = json!({
        "width": width,
        "height": height,
        "min": min,
        "max": max,
        "mean": mean,
        "nodata_cells": voids,
        "cell_size_m": heights.cell_m.map(|cell_m| cell_m.to_array()),
        "corners": corners,
    });
    Ok(Report {
        text,
        json,
        warnings: heights.notes,
    })
}
