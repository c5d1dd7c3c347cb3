//! Exports only `layout.json`: the world's towns, streets, buildings and water, as data for game
//! logic.

use crate::export::estimate::{Estimate, Estimator};
use crate::export::exporter::Exporter;
use crate::export::job::{ExportRequest, Exported, Job, Levels};
use crate::export::layout_file;
use crate::export::options::SupportedOptions;
use crate::export::region::ExportRegion;
use worldloom_runtime::error::Result;

pub const EXPORTER: Exporter = Exporter {
    name: "json",
    title: "Layout",
    description: "layout.json: towns, streets, buildings and doors, for a game's logic.",
    command_line_help: Some("layout.json"),
    supports: SupportedOptions {
        town: true,
        ..SupportedOptions::NONE
    },
    estimate_region,
    write,
};

fn estimate_region(_: &mut Estimator<'_>, region: &ExportRegion<'_>) -> Result<Estimate> {
    Ok(Estimate::without_glb(layout_file::estimate_bytes(
        region.world,
    )))
}

fn write(request: &ExportRequest<'_>) -> Result<Exported> {
    let mut job = Job::start(request, Levels::Chosen)?;
    layout_file::write(&mut job.staging, request)?;
    job.finish()
}
