//! `worldloom inspect --as colours`: reports a painted map's size, how many pixels each flat colour
//! has, and how many blended pixels were snapped to one of those colours.

use crate::cli::report::Report;
use serde_json::json;
use std::path::Path;
use worldloom_authoring::import::read_classes;
use worldloom_runtime::Result;
use worldloom_runtime::world::read_file;

pub fn inspect(path: &Path) -> Result<Report> {
    let classes = read_classes(&path.display().to_string(), &read_file(path)?)?;
    let width = classes.pixels.width();
    let height = classes.pixels.depth();
    let count = classes.colours.len();
    let snapped = classes.snapped;

    let mut text = format!(
        "{width} × {height} pixels in {count} colours, with {snapped} blended pixels \
         snapped to one of those colours"
    );
    if classes.decorations > 0 {
        text += &format!(
            "\n{} more colours are lettering, lines or shading",
            classes.decorations
        );
    }
    let mut listed = Vec::new();
    for class in &classes.colours {
        let colour = class.colour;
        let pixels = class.pixel_count;
        text += &format!("\n{colour} {pixels:>10}");
        listed.push(json!({"colour": colour.to_string(), "pixels": pixels}));
    }

    let json =
        json!({"width": width, "height": height, "classes": listed, "snapped_pixels": snapped});
    Ok(Report::new(text, json))
}
