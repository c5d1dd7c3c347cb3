//! `worldloom inspect`: says what an import would read from a file, without making a project.

mod colours;
mod heights;
mod map;
mod mesh;

use super::height_flags::HeightFlags;
use super::report::Report;
use clap::{Args, ValueEnum};
use std::path::PathBuf;
use worldloom_authoring::import::maps::is_map_name;
use worldloom_runtime::Result;

#[derive(Args)]
pub struct InspectArgs {
    /// A height map, a folder of tiles, a painted map, a mesh, or the map of a town or a world
    file: PathBuf,
    /// How to interpret an image
    #[arg(long = "as", default_value = "heights")]
    kind: ReadAs,
    #[command(flatten)]
    flags: HeightFlags,
}

/// The values of `--as`. An image may hold heights or colours, while a mesh file is detected
/// automatically.
#[derive(Clone, Copy, ValueEnum)]
enum ReadAs {
    Heights,
    Colours,
}

pub fn run(args: &InspectArgs) -> Result<Report> {
    if mesh::is_mesh_file(&args.file) {
        return mesh::inspect(&args.file);
    }
    if is_map_name(&args.file) {
        return map::inspect(&args.file);
    }
    match args.kind {
        ReadAs::Heights => heights::inspect(&args.file, &args.flags),
        ReadAs::Colours => colours::inspect(&args.file),
    }
}
