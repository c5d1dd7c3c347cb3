//! A row of the table of exporters, and the steps that every export begins with.

use super::estimate::{Estimate, Estimator};
use super::glb;
use super::job::{ExportContext, ExportRequest, Exported};
use super::options::{ExportOptions, SupportedOptions};
use super::region::ExportRegion;
use std::path::Path;
use worldloom_runtime::{Result, World};

/// One format that a world can be exported in.
#[derive(Debug)]
pub struct Exporter {
    /// The value of `--to`. It also names the format in saved settings and in a folder's ledgers.
    pub name: &'static str,
    /// Its label in the dialog.
    pub title: &'static str,
    /// What it writes, for the dialog.
    pub description: &'static str,
    /// Its line in the help of `--to`, or `None` if `--to` does not offer it.
    pub command_line_help: Option<&'static str>,
    pub supports: SupportedOptions,
    /// Estimates the size of one region's files.
    pub(super) estimate_region: fn(&mut Estimator<'_>, &ExportRegion<'_>) -> Result<Estimate>,
    /// Writes all of the files.
    pub(super) write: fn(&ExportRequest<'_>) -> Result<Exported>,
}

impl PartialEq for Exporter {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Exporter {}

impl Exporter {
    /// Estimates how large the export will be. It also finds whatever is wrong with the options.
    pub fn estimate(&self, world: &World, options: &ExportOptions) -> Result<Estimate> {
        options.check(&self.supports)?;

        let mut estimator = Estimator::new(world, options);
        let mut total = Estimate::default();
        for region in ExportRegion::all(world, options)? {
            let estimate = (self.estimate_region)(&mut estimator, &region)?;
            total.bytes += estimate.bytes;
            total.largest_glb_bytes = total.largest_glb_bytes.max(estimate.largest_glb_bytes);
        }
        Ok(total)
    }

    /// Exports `world` into `folder`. Nothing in the folder changes unless all of it succeeds.
    pub fn export(
        &self,
        world: &World,
        options: &ExportOptions,
        folder: &Path,
        context: &ExportContext<'_>,
    ) -> Result<Exported> {
        let estimate = self.estimate(world, options)?;
        if estimate.exceeds_glb_limit() {
            return Err(glb::too_large(estimate.largest_glb_bytes));
        }

        (self.write)(&ExportRequest {
            format: self.name,
            world,
            options,
            regions: ExportRegion::all(world, options)?,
            folder,
            context,
        })
    }
}
