use super::Report;
use super::arguments::New;
use serde_json::json;

use worldloom_authoring::Project;
use worldloom_authoring::edit::{PaintedMap, Scale};
use worldloom_authoring::project::{HeightMap, PROJECT_FILE, Parameter, Terrain};
use worldloom_authoring::store::Replace;
use worldloom_runtime::{Error, Result};

pub(super) fn run(new: &New, replace: Replace) -> Result<Report> {
    let mut project = Project::preset(
        new.preset
            .as_deref()
            .unwrap_or(worldloom_presets::WORLDS[0].name),
    )?;
    let preset = project.clone();
    project.seed = new.seed.unwrap_or(project.seed);
    let mut warnings = Vec::new();
    if let Some(path) = &new.heightmap {
        let map = HeightMap::from_file(path, new.flags.options())?;
        let scale = Scale {
            height_range_m: new.flags.height_range,
            cell_m: new.flags.cell_size,
            sea_level_m: new.flags.sea_level,
            ..Scale::default()
        };
        warnings.extend(
            project
                .bring_height_map(map, scale)?
                .iter()
                .map(|note| format!("{}: {note}", path.display())),
        );
    }
    set(
        &mut project.terrain,
        &Terrain::SAMPLES,
        "--samples",
        new.samples.map(|samples| samples as f32),
    )?;
    set(
        &mut project.terrain,
        &Terrain::SEA_LEVEL,
        "--sea-level",
        new.flags.sea_level,
    )?;
    if project.seed != preset.seed || project.height_map.is_some() || new.flags.sea_level.is_some()
    {
        worldloom_authoring::generate::settle_communities(&mut project);
    }
    for (map, path) in [
        (PaintedMap::Communities, &new.community_map),
        (PaintedMap::Resources, &new.resource_map),
    ] {
        let Some(path) = path else { continue };
        warnings.extend(
            worldloom_authoring::edit::import_painted_map(&mut project, map, path)?
                .iter()
                .map(|note| format!("{}: {note}", path.display())),
        );
    }
    if new.community_map.is_some() {
        // The preset's own stay only if the picture has their colours.
        let painted =
            std::collections::BTreeSet::from_iter(project.territory.to_grid().into_cells());
        project
            .communities
            .retain(|community| painted.contains(&community.id.cell()));
    }
    project.name = new
        .dir
        .file_name()
        .map_or(preset.name, |name| name.to_string_lossy().into_owned());
    worldloom_authoring::generate::save_project(&project, &new.dir, replace)?;
    let file = new.dir.join(PROJECT_FILE).display().to_string();
    let json =
        json!({"project": file, "seed": project.seed, "size_m": project.size_m().to_array()});
    Ok(Report {
        text: format!("Made {file}"),
        json,
        warnings,
    })
}

fn set(
    terrain: &mut Terrain,
    parameter: &Parameter<Terrain>,
    flag: &str,
    value: Option<f32>,
) -> Result<()> {
    let (least, most) = parameter.range.clone().into_inner();
    match value {
        Some(value) if parameter.range.contains(&value) => parameter.set(terrain, value),
        Some(value) => {
            return Err(Error::invalid(
                flag,
                format!("{value} is not from {least} to {most}"),
            ));
        }
        None => {}
    }
    Ok(())
}
