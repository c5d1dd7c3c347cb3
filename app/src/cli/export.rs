//! `worldloom export`: writes a world in a format for another program, such as a game engine.

use super::load_world::{LoadedWorld, load_world, run_every_instance};
use super::report::Report;
use super::sheet_flags::SheetFlags;
use super::value_parsers::{level, whole_numbers};
use super::{interrupt, progress};
use crate::render::map_picture;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};
use serde_json::json;
use std::path::{Path, PathBuf};
use worldloom_authoring::export::{
    EXPORTERS, Encoding, ExportContext, ExportOptions, Exported, Exporter, MAX_TILES, find_exporter,
};
use worldloom_authoring::store::Replace;
use worldloom_runtime::Result;

#[derive(Args)]
pub struct ExportArgs {
    /// A project, a built world, or a preset's name
    source: PathBuf,
    /// The format to export
    #[arg(long, value_parser = exporter_parser())]
    to: &'static Exporter,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The level of detail; 0 is the finest [default: 1, or 0 with --interiors]
    #[arg(long, value_name = "N", value_parser = level())]
    lod: Option<u8>,
    /// Export only this town, by name or id
    #[arg(long, value_name = "NAME")]
    town: Option<String>,
    /// Split the export into N × N tiles
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_TILES as i64))]
    tiles: Option<u8>,
    /// Export only this tile; 0,0 is the north-west tile
    #[arg(long, value_name = "X,Z", requires = "tiles", value_parser = whole_numbers::<2>)]
    tile: Option<[usize; 2]>,
    /// The length of the longer side: in samples for each tile of an engine's height map, or in
    /// pixels for a map image
    #[arg(long, value_name = "SAMPLES", value_parser = value_parser!(u16).range(8..=8193))]
    resolution: Option<u16>,
    /// Add invisible meshes for collisions
    #[arg(long)]
    colliders: bool,
    /// In glTF, place repeated meshes with EXT_mesh_gpu_instancing, which Godot does not read
    #[arg(long)]
    instancing: bool,
    /// In glTF and OBJ, add the insides of enterable buildings. The engines' folders always have them.
    #[arg(long)]
    interiors: bool,
    /// In glTF, merge all that stands in each square into one mesh, with one or two materials
    #[arg(long)]
    merge: bool,
    /// In glTF, store the meshes in fewer bytes. Not every importer reads them.
    #[arg(long, value_name = "HOW")]
    compress: Option<Compression>,
    /// Add a second set of UVs, for a lightmap
    #[arg(long)]
    lightmap_uvs: bool,
    /// Put the town's centre at the origin
    #[arg(long, requires = "town")]
    own_origin: bool,
    #[command(flatten)]
    sheet: SheetFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Compression {
    /// KHR_mesh_quantization
    #[value(alias = "quantize")]
    Quantise,
    /// That, and EXT_meshopt_compression
    Meshopt,
}

impl ExportArgs {
    fn options(&self) -> ExportOptions {
        ExportOptions {
            level: self.lod.unwrap_or(u8::from(!self.interiors)),
            town: self.town.clone(),
            tiles: self.tiles.map_or(1, usize::from),
            tile: self.tile,
            resolution: self.resolution.map(usize::from),
            colliders: self.colliders,
            instancing: self.instancing,
            interiors: self.interiors,
            merge: self.merge,
            encoding: match self.compress {
                None => Encoding::Plain,
                Some(Compression::Quantise) => Encoding::Quantised,
                Some(Compression::Meshopt) => Encoding::Meshopt,
            },
            lightmap_uvs: self.lightmap_uvs,
            own_origin: self.own_origin,
            sheet: self.sheet.style(),
        }
    }
}

/// Parses `--to`, and gives `--help` its list of formats.
fn exporter_parser() -> impl TypedValueParser<Value = &'static Exporter> {
    let offered = EXPORTERS.iter().filter_map(|exporter| {
        let help = exporter.command_line_help?;
        Some(PossibleValue::new(exporter.name).help(help))
    });
    PossibleValuesParser::new(offered).try_map(|name| find_exporter(&name).ok_or("unknown"))
}

pub fn run(args: &ExportArgs, replace: Replace) -> Result<Report> {
    let LoadedWorld {
        world,
        mut warnings,
        has_built_in_generators,
    } = load_world(&args.source)?;
    // An export meshes one instance at a time, so a generator that is too costly for a whole batch
    // could keep it running for hours.
    if !has_built_in_generators {
        run_every_instance(&world)?;
    }
    interrupt::defer();
    progress::say("Exporting");
    let context = ExportContext {
        replace,
        progress: &show_progress,
        paint_map: map_picture,
    };
    let exported = args
        .to
        .export(&world, &args.options(), &args.out, &context)?;
    warnings.extend(exported.warnings.iter().cloned());
    Ok(Report {
        warnings,
        ..describe(&exported, &args.out)
    })
}

/// Cancels the export, by returning false, once the user has pressed Ctrl+C.
fn show_progress(fraction: f32) -> bool {
    progress::percent("Exporting", fraction);
    interrupt::exit_status().is_none()
}

fn describe(exported: &Exported, folder: &Path) -> Report {
    let Exported {
        changes, triangles, ..
    } = exported;
    let files: Vec<String> = changes
        .files
        .iter()
        .map(|path| path.display().to_string())
        .collect();

    let mut text = match &files[..] {
        [file] => format!("Exported {file}"),
        _ => format!("Exported {} files to {}", files.len(), folder.display()),
    };
    if triangles.total() > 0 {
        text += &format!(": {} triangles", triangles.total());
    }
    text += &format!(
        " ({} written, {} removed)",
        changes.rewritten, changes.removed
    );

    let json = json!({
        "files": files,
        "triangles": triangles,
        "rewritten": changes.rewritten,
        "removed": changes.removed,
    });
    Report::new(text, json)
}
