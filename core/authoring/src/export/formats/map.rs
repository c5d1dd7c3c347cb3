//! Exports the labelled map of the world or of a town, as PNG and as SVG.

use crate::export::estimate::{Estimate, Estimator};
use crate::export::exporter::Exporter;
use crate::export::job::{ExportRequest, Exported, Job, Levels};
use crate::export::options::SupportedOptions;
use crate::export::region::ExportRegion;
use crate::map::{MapSheet, SheetStyle};
use glam::Vec2;
use worldloom_runtime::error::Result;
use worldloom_runtime::world::picture;

const DEFAULT_SIDE_PX: usize = 4096;
/// The size of the picture of the ground in the SVG.
const SVG_SIDE_PX: usize = 1600;
/// The measured size of both files at the default resolution.
const TYPICAL_BYTES: f64 = 18e6;

pub const EXPORTER: Exporter = Exporter {
    name: "map",
    title: "Map",
    description: "A map for print, as a large PNG and as SVG.",
    command_line_help: Some("map.png and map.svg"),
    supports: SupportedOptions {
        town: true,
        sheet: true,
        resolutions: &[2048, 4096, 8192],
        ..SupportedOptions::NONE
    },
    estimate_region,
    write,
};

fn estimate_region(_: &mut Estimator<'_>, _: &ExportRegion<'_>) -> Result<Estimate> {
    Ok(Estimate::without_glb(TYPICAL_BYTES))
}

fn write(request: &ExportRequest<'_>) -> Result<Exported> {
    let mut job = Job::start(request, Levels::Chosen)?;
    // This format does not support tiles, so there is one region.
    let region = &request.regions[0];

    let style = &request.options.sheet;
    let side_px = request.options.resolution.unwrap_or(DEFAULT_SIDE_PX);
    let pixels = (request.context.paint_map)(&sheet(region, side_px, style))?;
    job.staging.add("map.png", &picture::encode(&pixels)?)?;
    // Free the large image before the SVG is built.
    drop(pixels);

    let svg = sheet(region, SVG_SIDE_PX, style).svg()?;
    job.staging.add("map.svg", svg.as_bytes())?;
    job.finish()
}

/// Lays out a map whose longer side is `side_px`. A town's map is square.
fn sheet(region: &ExportRegion<'_>, side_px: usize, style: &SheetStyle) -> MapSheet {
    let shape = match region.town {
        Some(_) => Vec2::ONE,
        None => region.world.config.size_m,
    };
    let size_px = (shape / shape.max_element() * side_px as f32)
        .round()
        .max(Vec2::splat(2.0))
        .as_usizevec2();
    MapSheet::of(region.world, region.town, size_px.into(), style)
}
