//! `worldloom new`: makes a project from a preset, with any maps imported.

use super::height_flags::HeightFlags;
use super::report::Report;
use super::value_parsers::whole_numbers;
use super::{interrupt, progress};
use clap::{ArgGroup, Args};
use serde_json::json;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use worldloom_authoring::Project;
use worldloom_authoring::edit::{
    self, ImportAzgaar, PaintedMap, Scale, WorldSource, import_painted_map, use_height_map,
};
use worldloom_authoring::generate::{Pipeline, save_project, settle_communities};
use worldloom_authoring::project::{HeightMap, PROJECT_FILE, Parameter, Terrain};
use worldloom_authoring::store::Replace;
use worldloom_presets::WORLDS;
use worldloom_runtime::{Error, Result};

#[derive(Args)]
#[command(group = reading_flags_need_a_height_map())]
pub struct NewArgs {
    /// The folder to create the project in
    dir: PathBuf,
    /// The built-in world to start from [default: isles]
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// The random seed of the terrain and the towns
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The number of height samples along the longer side, from 129 to 8193
    #[arg(long, value_name = "N")]
    samples: Option<u32>,
    /// Take the terrain from a height map or a folder of tiles, which is copied into the project
    #[arg(long, value_name = "FILE")]
    heightmap: Option<PathBuf>,
    /// Take the world from the full JSON of Azgaar's Fantasy Map Generator
    #[arg(long, value_name = "FILE", conflicts_with_all = ["heightmap", "samples", "sea_level"])]
    azgaar: Option<PathBuf>,
    /// The part of Azgaar's map to take, in its pixels from the north-west corner
    #[arg(long, value_name = "X,Y,W,H", requires = "azgaar", value_parser = whole_numbers::<4>)]
    region: Option<[usize; 4]>,
    /// The width in metres of the world from Azgaar's map [default: enough for its burgs]
    #[arg(long, value_name = "M", requires = "azgaar")]
    width: Option<f32>,
    /// Take the territories from a picture: each colour is a community, and transparent is
    /// unclaimed. Communities that the picture gives no land are removed
    #[arg(long, value_name = "FILE")]
    community_map: Option<PathBuf>,
    /// Take the resources from a picture: red is wood, green is iron and blue is stone
    #[arg(long, value_name = "FILE")]
    resource_map: Option<PathBuf>,
    #[command(flatten)]
    flags: HeightFlags,
}

/// Makes the flags that say how to read a height map an error without `--heightmap`.
fn reading_flags_need_a_height_map() -> ArgGroup {
    ArgGroup::new("reading")
        .args(HeightFlags::NEEDING_A_FILE)
        .multiple(true)
        .requires("heightmap")
}

pub fn run(args: &NewArgs, replace: Replace) -> Result<Report> {
    let mut project = Project::preset(args.preset.as_deref().unwrap_or(WORLDS[0].name))?;
    let mut warnings = match &args.azgaar {
        Some(path) => import_azgaar(&mut project, path, args)?,
        None => set_land(&mut project, args)?,
    };

    if let Some(path) = &args.community_map {
        let notes = import_painted_map(&mut project, PaintedMap::Communities, path)?;
        warnings.extend(prefix_with_path(path, &notes));
    }
    if let Some(path) = &args.resource_map {
        let notes = import_painted_map(&mut project, PaintedMap::Resources, path)?;
        warnings.extend(prefix_with_path(path, &notes));
    }
    if args.community_map.is_some() {
        remove_unpainted_communities(&mut project);
    }

    if let Some(name) = args.dir.file_name() {
        project.name = name.to_string_lossy().into_owned();
    }
    interrupt::defer();
    progress::say("Shaping the land");
    save_project(&project, &args.dir, replace)?;

    let file = args.dir.join(PROJECT_FILE).display().to_string();
    Ok(Report {
        text: format!("Made {file}"),
        json: json!({"project": file, "seed": project.seed, "size_m": project.size_m().to_array()}),
        warnings,
    })
}

/// Applies the flags that shape the land, and moves any community whose site no longer suits a
/// town. Returns the warnings from importing a height map.
fn set_land(project: &mut Project, args: &NewArgs) -> Result<Vec<String>> {
    let preset_seed = project.seed;
    project.seed = args.seed.unwrap_or(preset_seed);

    let warnings = match &args.heightmap {
        Some(path) => import_height_map(project, path, &args.flags)?,
        None => Vec::new(),
    };
    if let Some(samples) = args.samples {
        set_parameter(
            &mut project.terrain,
            &Terrain::SAMPLES,
            "--samples",
            samples as f32,
        )?;
    }
    if let Some(sea_level_m) = args.flags.sea_level {
        set_parameter(
            &mut project.terrain,
            &Terrain::SEA_LEVEL,
            "--sea-level",
            sea_level_m,
        )?;
    }

    // The preset's communities were placed for its own terrain, and could now be under water.
    let has_terrain_changed = project.seed != preset_seed
        || project.height_map.is_some()
        || args.flags.sea_level.is_some();
    if has_terrain_changed {
        settle_communities(project);
    }
    Ok(warnings)
}

fn import_azgaar(project: &mut Project, path: &Path, args: &NewArgs) -> Result<Vec<String>> {
    project.seed = args.seed.unwrap_or(project.seed);
    let import = ImportAzgaar {
        file: path.into(),
        region: args
            .region
            .map(|region| region.map(|side_px| side_px as f32)),
        width_m: args.width,
    };
    let applied = edit::apply(
        &import.into(),
        project,
        WorldSource::Generate(&mut Pipeline::default()),
    )?;
    Ok(prefix_with_path(path, &applied.notes))
}

fn import_height_map(
    project: &mut Project,
    path: &Path,
    flags: &HeightFlags,
) -> Result<Vec<String>> {
    let map = HeightMap::from_file(path, flags.read_options())?;
    let scale = Scale {
        height_range_m: flags.height_range,
        cell_m: flags.cell_size,
        sea_level_m: flags.sea_level,
        ..Scale::default()
    };
    let notes = use_height_map(project, map, scale)?;
    Ok(prefix_with_path(path, &notes))
}

/// Sets a parameter from a flag. Fails if the value is out of range.
fn set_parameter(
    terrain: &mut Terrain,
    parameter: &Parameter<Terrain>,
    flag: &str,
    value: f32,
) -> Result<()> {
    let range = &parameter.range;
    if !range.contains(&value) {
        let reason = format!("{value} is not from {} to {}", range.start(), range.end());
        return Err(Error::invalid(flag, reason));
    }
    parameter.set(terrain, value);
    Ok(())
}

/// Removes the communities that own no territory in the imported picture.
fn remove_unpainted_communities(project: &mut Project) {
    let painted = BTreeSet::from_iter(project.territory.to_grid().into_cells());
    project
        .communities
        .retain(|community| painted.contains(&community.id.cell()));
}

/// Prefixes each note with the path of the file that it is about.
fn prefix_with_path(path: &Path, notes: &[String]) -> Vec<String> {
    notes
        .iter()
        .map(|note| format!("{}: {note}", path.display()))
        .collect()
}
