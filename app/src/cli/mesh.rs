//! `worldloom mesh`: turns a height map into a GLB of one mesh, without making a project.

use super::height_flags::HeightFlags;
use super::report::Report;
use super::value_parsers::metres;
use super::{interrupt, progress};
use clap::{ArgGroup, Args};
use glam::Vec2;
use serde_json::json;
use std::path::PathBuf;
use worldloom_authoring::export::{GroundBudget, GroundGlb, ground_glb};
use worldloom_authoring::import::Heights;
use worldloom_authoring::store::{Replace, write_file};
use worldloom_runtime::geometry::{Grid, HeightField, ValueRange};
use worldloom_runtime::{Error, Result};

/// Avoids dividing by zero when the height map is flat.
const MIN_SAMPLE_RANGE: f32 = 1e-30;

#[derive(Args)]
#[command(group = ArgGroup::new("budget").required(true))]
pub struct MeshArgs {
    /// A height map
    heightmap: PathBuf,
    /// The maximum height error at any sample, in metres
    #[arg(long, group = "budget", value_name = "M", value_parser = parse_max_error)]
    max_error: Option<f32>,
    /// The maximum number of triangles
    #[arg(long, group = "budget", value_name = "N")]
    triangles: Option<usize>,
    /// The file to write
    #[arg(long, value_name = "FILE.glb")]
    out: PathBuf,
    #[command(flatten)]
    flags: HeightFlags,
}

fn parse_max_error(text: &str) -> std::result::Result<f32, &'static str> {
    let error_m = metres(text)?;
    if error_m < 0.0 {
        return Err("the maximum error cannot be negative");
    }
    Ok(error_m)
}

pub fn run(args: &MeshArgs, replace: Replace) -> Result<Report> {
    replace.check(&args.out)?;
    let heights = args.flags.read(&args.heightmap)?;
    let warnings = scale_warnings(&heights, &args.flags);

    let cell_m = heights.cell_m.unwrap_or(Vec2::ONE);
    let heights_m = match args.flags.height_range {
        Some(range_m) => samples_in_metres(&heights, range_m),
        None => heights.samples,
    };
    let field = HeightField {
        size_m: heights_m.steps() * cell_m,
        heights_m,
    };

    progress::say("Meshing");
    let budget = match args.triangles {
        Some(count) => GroundBudget::Triangles(count),
        None => GroundBudget::ErrorM(args.max_error.unwrap_or_default()),
    };
    let GroundGlb {
        bytes,
        triangle_count,
        max_error_m,
    } = ground_glb(&field, budget)
        .map_err(|error| Error::invalid(args.heightmap.display(), error))?;
    interrupt::defer();
    write_file(&args.out, &bytes, replace)?;

    let file = args.out.display().to_string();
    Ok(Report {
        text: format!(
            "Wrote {file}: {triangle_count} triangles, within {max_error_m} m of every sample"
        ),
        json: json!({"files": [file], "triangles": triangle_count, "max_error_m": max_error_m}),
        warnings,
    })
}

/// Returns the importer's notes, plus a warning for each scale that had to be assumed because
/// neither the file nor a flag gave it.
fn scale_warnings(heights: &Heights, flags: &HeightFlags) -> Vec<String> {
    let mut warnings = heights.notes.clone();
    if heights.cell_m.is_none() {
        warnings.push("the file has no cell size, so 1 m was assumed; see --cell-size".into());
    }
    if heights.full_scale.is_some() && flags.height_range.is_none() {
        warnings.push("grey values were read as heights in metres; see --height-range".into());
    }
    warnings
}

/// Rescales the samples to metres, given the heights of black and white in `range_m`.
fn samples_in_metres(heights: &Heights, range_m: [f32; 2]) -> Grid<f32> {
    let [low_m, high_m] = heights.extremes_m(range_m);
    let ValueRange { low, high } = heights.samples.range();
    let sample_range = (high - low).max(MIN_SAMPLE_RANGE);
    heights
        .samples
        .map(|sample| low_m + (high_m - low_m) * (sample - low) / sample_range)
}
