//! Turns the root element of `project.xml`, and the files that it names, into a project.

use super::files::FileReader;
use super::values::read_ids;
use super::values::{read_optional_flag, read_places};
use super::{
    PROJECT_VERSION, breeding, community, height_map, image, kept_towns, kit, landform, layers,
    limits, line, overrides, settings, terrarium, version_1,
};
use super::{gameplay, prefab, views};
use crate::project::{
    BaseCache, BaseShape, Climate, ImageUse, Project, Sculpt, Springs, Terrain, TerrainImages,
};
use std::collections::HashSet;
use worldloom_runtime::error::{Result, suggest};
use worldloom_runtime::world::{Colouring, Viewing};
use worldloom_runtime::xml::Element;

const PROJECT_CHILDREN: &[&str] = &[
    "Terrain",
    "Community",
    "Line",
    "Town",
    "Building",
    "Prop",
    "Marker",
    "Site",
    "Removed",
    "Area",
    "Path",
    "GameData",
    "Enterable",
    "Interior",
    "Hidden",
    "Locked",
    "Prefab",
    "Bookmark",
    "CameraPath",
    "KeptTowns",
    "TerritoryPaint",
    "ResourcePaint",
    "Paint",
    "Climate",
    "Catalogue",
    "ZonePaint",
    "VegetationPaint",
    "Trees",
    "Viewing",
    "Kit",
    "Picture",
    "Style",
    "Generators",
    "PartKit",
    "Breeding",
];

const TERRAIN_CHILDREN: &[&str] = &[
    "Setting",
    "HeightMap",
    "KeptLand",
    "Sculpt",
    "Spring",
    "DrySpring",
    "Landform",
    "Colours",
    "GroundPaint",
    "GroundTexture",
    "DetailTexture",
    "ReferencePicture",
];

/// Reads a project, and checks that its parts agree with each other.
pub(super) fn checked_project(root: &Element, files: FileReader<'_>) -> Result<Project> {
    let project = project(root, files)?;
    check_communities(root, &project)?;
    Ok(project)
}

/// Reads a project without checking its parts against each other. Style and generator files are
/// loaded, but not parsed.
pub(super) fn project(root: &Element, files: FileReader<'_>) -> Result<Project> {
    root.expect_format("Project", PROJECT_VERSION)?;
    root.reject_unknown(
        &["version", "name", "seed", "format1Plans"],
        PROJECT_CHILDREN,
    )?;
    limits::check(root)?;

    let terrain = root.child("Terrain")?;
    terrain.reject_unknown(&["base", "island"], TERRAIN_CHILDREN)?;

    Ok(Project {
        terrain: read_terrain_settings(terrain)?,
        ground_paint: layers::read_ground(root, files)?,
        biome_paint: layers::BIOMES.read(root, files)?,
        climate: read_climate(root)?,
        catalogue: files
            .optional_file(root, "Catalogue")?
            .unwrap_or_else(version_1::catalogue),
        name: root.text("name")?.to_owned(),
        seed: root.integer("seed")?,
        height_map: height_map::read(terrain, files)?,
        base_cache: read_base_cache(terrain, files)?,
        sculpt: read_sculpt(terrain, files)?,
        springs: Springs {
            added: read_places(terrain, "Spring")?,
            removed: read_places(terrain, "DrySpring")?,
        },
        landforms: landform::read_all(terrain, files)?,
        colouring: Colouring::read(terrain.child("Colours")?)?,
        textures: TerrainImages {
            ground: image::read_optional(terrain, ImageUse::Ground, files)?,
            detail: image::read_optional(terrain, ImageUse::Detail, files)?,
            reference: image::read_optional(terrain, ImageUse::Reference, files)?,
        },
        communities: root
            .named("Community")
            .map(community::read)
            .collect::<Result<_>>()?,
        territory: layers::TERRITORY.read(root, files)?,
        resources: layers::read_resources(root, files)?,
        lines: line::read_all(root)?,
        overrides: overrides::read(root, files)?,
        gameplay: gameplay::read(root)?,
        hidden: read_ids(root, "Hidden")?,
        locked: read_ids(root, "Locked")?,
        prefabs: prefab::read_all(root)?,
        bookmarks: views::read_bookmarks(root)?,
        camera_paths: views::read_paths(root)?,
        kept_towns: kept_towns::read(root, files)?.into(),
        has_format_1_plans: version_1::is_format_of(root)
            || read_optional_flag(root, "format1Plans")?,
        zones: layers::ZONES.read(root, files)?,
        kit: kit::read(root, files)?,
        pictures: image::read_all(root, ImageUse::Finish, files)?,
        vegetation: layers::VEGETATION.read(root, files)?,
        trees: version_1::read_trees(root)?,
        viewing: Viewing::read(root)?,
        styles: files.all_files(root, "Style")?,
        generators: files.all_files(root, "Generators")?,
        part_kits: files.all_files(root, "PartKit")?,
        breeding: breeding::read(root)?,
    })
}

/// Checks that each community has a unique id, and names only styles that the project has.
pub(super) fn check_communities(root: &Element, project: &Project) -> Result<()> {
    let styles = project.read_styles()?;
    let style_names: Vec<String> = styles.into_iter().map(|style| style.name).collect();

    let mut seen_ids = HashSet::new();
    for (element, community) in root.named("Community").zip(&project.communities) {
        for (style_element, style) in element.named("Style").zip(&community.growth.styles) {
            if !style_names.contains(&style.name) {
                let suggestion = suggest(&style.name, style_names);
                return Err(style_element.wrong_value("name", format!("is unknown{suggestion}")));
            }
        }
        if !seen_ids.insert(community.id.cell()) {
            return Err(element.wrong_value("id", "is used twice"));
        }
    }
    Ok(())
}

fn read_terrain_settings(element: &Element) -> Result<Terrain> {
    let base = element.optional("base", |element, base| {
        element.choice(base, BaseShape::NAMES)
    })?;
    let mut terrain = Terrain {
        base: base.unwrap_or_default(),
        island: element.flag("island")?,
        ..Terrain::default()
    };
    settings::read(element, Terrain::PARAMETERS, &mut terrain)?;
    Ok(terrain)
}

/// Reads the cached base terrain, which saves eroding it again each time the project is opened.
fn read_base_cache(terrain: &Element, files: FileReader<'_>) -> Result<BaseCache> {
    let Some(file) = files.optional_file(terrain, "KeptLand")? else {
        return Ok(BaseCache(None));
    };
    Ok(BaseCache(Some(terrarium::decode_land(file)?.into())))
}

fn read_sculpt(terrain: &Element, files: FileReader<'_>) -> Result<Sculpt> {
    match files.optional_file(terrain, "Sculpt")? {
        Some(file) => terrarium::decode_sculpt(&file),
        None => Ok(Sculpt::default()),
    }
}

fn read_climate(root: &Element) -> Result<Climate> {
    let absent = Element::new("Climate");
    let element = root.optional_child("Climate")?.unwrap_or(&absent);
    element.reject_unknown(&[], &["Setting"])?;

    let mut climate = Climate::default();
    settings::read(element, Climate::PARAMETERS, &mut climate)?;
    Ok(climate)
}
