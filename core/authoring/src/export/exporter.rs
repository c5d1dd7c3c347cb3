//! Defines [`Exporter`], which describes one export format, and the validation and size estimate
//! that precede every export.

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
    /// The value of `--to`. It also names the format in saved settings and in the ledgers, the
    /// lists of files that exports leave in their folders.
    pub name: &'static str,
    /// The format's label in the export dialog.
    pub title: &'static str,
    /// A description of the files, for the export dialog.
    pub description: &'static str,
    /// The format's line in the help for `--to`, or `None` if `--to` does not offer it.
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
    /// Validates the options, and estimates the size of the export.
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
