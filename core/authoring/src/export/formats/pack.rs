//! The `loom` export format: the built world in one compressed file. `worldloom build --pack` writes
//! the same file.

use crate::export::estimate::{Estimate, Estimator};
use crate::export::exporter::Exporter;
use crate::export::job::{ExportRequest, Exported};
use crate::export::layout_file;
use crate::export::options::SupportedOptions;
use crate::export::region::ExportRegion;
use crate::store::save_pack;
use worldloom_runtime::error::Result;

/// The measured size of the packed heights and maps, for each height sample.
const MAP_BYTES_PER_SAMPLE: f64 = 1.6;
/// The measured size of the packed layout and instances, as a share of the layout file.
const LAYOUT_AND_INSTANCES_SHARE: f64 = 0.26;
const XML_SHARE: f64 = 0.06;

pub const EXPORTER: Exporter = Exporter {
    name: "loom",
    title: "Packed world",
    description: "world.loom: the same world in one small file, for a game in Rust, C, C# or a \
                  browser.",
    command_line_help: None,
    supports: SupportedOptions::NONE,
    estimate_region,
    write,
};

fn estimate_region(_: &mut Estimator<'_>, region: &ExportRegion<'_>) -> Result<Estimate> {
    let maps = MAP_BYTES_PER_SAMPLE * region.height_sample_count();
    let instances = LAYOUT_AND_INSTANCES_SHARE * layout_file::estimate_bytes(region.world);
    let xml = XML_SHARE * region.world.parts.xml.len() as f64;
    Ok(Estimate::without_glb(maps + instances + xml))
}

fn write(request: &ExportRequest<'_>) -> Result<Exported> {
    let file = save_pack(request.world, request.folder, request.context.replace)?;
    let mut exported = Exported::default();
    exported.changes.files = vec![file];
    Ok(exported)
}
