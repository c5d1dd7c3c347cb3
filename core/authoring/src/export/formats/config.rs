//! The `config` export format: the files from which the runtime generates a world's meshes.
//! `worldloom build` writes the same files.

use crate::export::estimate::{Estimate, Estimator};
use crate::export::exporter::Exporter;
use crate::export::job::{ExportRequest, Exported};
use crate::export::layout_file;
use crate::export::options::SupportedOptions;
use crate::export::region::ExportRegion;
use crate::store::save_world;
use worldloom_runtime::error::Result;

/// The measured size of the world's maps, for each height sample.
const MAP_BYTES_PER_SAMPLE: f64 = 6.0;
/// The measured size of the layout file and the instance records, as a multiple of the layout file.
const LAYOUT_AND_INSTANCES_FACTOR: f64 = 1.3;

pub const EXPORTER: Exporter = Exporter {
    name: "config",
    title: "World config",
    description: "world.xml, with its maps and instances. A game loads these files, and generates \
                  the meshes at any level of detail.",
    command_line_help: None,
    supports: SupportedOptions::NONE,
    estimate_region,
    write,
};

fn estimate_region(_: &mut Estimator<'_>, region: &ExportRegion<'_>) -> Result<Estimate> {
    let maps = MAP_BYTES_PER_SAMPLE * region.height_sample_count();
    let instances = LAYOUT_AND_INSTANCES_FACTOR * layout_file::estimate_bytes(region.world);
    let xml = region.world.parts.xml.len() as f64;
    Ok(Estimate::without_glb(maps + instances + xml))
}

/// Saves the world. That is already atomic, so this format does not stage its files through a
/// `Job`.
fn write(request: &ExportRequest<'_>) -> Result<Exported> {
    let mut exported = Exported::default();
    exported.changes.files = save_world(request.world, request.folder, request.context.replace)?;
    Ok(exported)
}
