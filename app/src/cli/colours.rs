//! `inspect --as colours`.

use super::Report;
use serde_json::json;
use worldloom_authoring::import::read_classes;
use worldloom_runtime::Result;

pub(super) fn inspect(path: &std::path::Path) -> Result<Report> {
    let bytes = worldloom_runtime::world::read_file(path)?;
    let classes = read_classes(&path.display().to_string(), &bytes)?;
    let (width, height, snapped) = (
        classes.pixels.width(),
        classes.pixels.depth(),
        classes.snapped,
    );
    let heading = format!(
        "{width} × {height} pixels in {} colours, with {snapped} soft pixels snapped",
        classes.colours.len()
    );
    let lines = classes
        .colours
        .iter()
        .map(|(colour, pixels)| format!("\n{colour} {pixels:>10}"));
    let listed: Vec<_> = classes
        .colours
        .iter()
        .map(|(colour, pixels)| json!({"colour": colour.to_string(), "pixels": pixels}))
        .collect();
    let json =
        json!({"width": width, "height": height, "classes": listed, "snapped_pixels": snapped});
    Ok(Report {
        text: std::iter::once(heading).chain(lines).collect(),
        json,
        warnings: Vec::new(),
    })
}
