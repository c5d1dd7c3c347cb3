//! Turns a project into the names and bytes of its files, without touching the disk.

use super::files::FileWriter;
use super::values::id_elements;
use super::values::{place_elements, write_optional_flag};
use super::{
    PROJECT_FILE, PROJECT_VERSION, breeding, community, height_map, image, kept_towns, kit,
    landform, layers, limits, line, overrides, settings, terrarium,
};
use super::{gameplay, prefab, views};
use crate::project::{Breeding, Climate, ImageUse, Project, Terrain};
use worldloom_runtime::error::Result;
use worldloom_runtime::world::NamedFile;
use worldloom_runtime::xml::{Document, Element};

/// Encodes every file of a project, with `project.xml` last.
pub(super) fn project_files(project: &Project) -> Result<Vec<NamedFile>> {
    let mut writer = FileWriter::default();
    let root = project_element(project, &mut writer)?;
    // Refuse to save a project that exceeds the limits, since it could not be opened again.
    limits::check(&root)?;

    let xml = Document::stamped(root).to_string();
    limits::check_length(&xml)?;
    let mut files = writer.files;
    files.push(NamedFile::new(PROJECT_FILE, xml.into_bytes()));
    Ok(files)
}

fn project_element(project: &Project, files: &mut FileWriter) -> Result<Element> {
    let overrides = overrides::write(&project.overrides, files)?;
    let terrain = terrain_element(project, files)?;

    let climate = settings::write(Climate::PARAMETERS, &project.climate);
    let trees = project.trees.iter().map(|trees| {
        Element::new("Trees")
            .with("lowland", &trees.lowland)
            .with("upland", &trees.upland)
    });
    let mut root = Element::new("Project")
        .with("version", PROJECT_VERSION)
        .with("name", &project.name)
        .with("seed", project.seed)
        .with_child(terrain)
        .with_child(Element::new("Climate").with_children(climate))
        .with_children(project.communities.iter().map(community::write))
        .with_children(project.lines.iter().map(line::write))
        .with_children(overrides)
        .with_children(gameplay::write(&project.gameplay))
        .with_children(id_elements("Hidden", &project.hidden))
        .with_children(id_elements("Locked", &project.locked))
        .with_children(project.bookmarks.iter().map(views::write_bookmark))
        .with_children(project.camera_paths.iter().map(views::write_path))
        .with_children(kept_towns::write(&project.kept_towns, files)?)
        .with_children(trees)
        .with_child(project.viewing.element());

    write_optional_flag(&mut root, "format1Plans", project.has_format_1_plans);
    for saved in &project.prefabs {
        root.push(prefab::write(saved)?);
    }
    if let Some(kit) = kit::write(&project.kit, files) {
        root.push(kit);
    }
    if project.breeding != Breeding::default() {
        root.push(breeding::write(&project.breeding));
    }
    for picture in &project.pictures {
        root.push(image::write(picture, ImageUse::Finish, files));
    }

    layers::TERRITORY.write(&project.territory, &mut root, files)?;
    layers::RESOURCES.write(&project.resources, &mut root, files)?;
    layers::GROUND.write(&project.ground_paint, &mut root, files)?;
    layers::BIOMES.write(&project.biome_paint, &mut root, files)?;
    layers::VEGETATION.write(&project.vegetation, &mut root, files)?;
    layers::ZONES.write(&project.zones, &mut root, files)?;

    root.push(files.add_source("Catalogue", &project.catalogue));
    for file in &project.styles {
        root.push(files.add_source("Style", file));
    }
    for file in &project.generators {
        root.push(files.add_source("Generators", file));
    }
    for file in &project.part_kits {
        root.push(files.add_source("PartKit", file));
    }
    Ok(root)
}

fn terrain_element(project: &Project, files: &mut FileWriter) -> Result<Element> {
    let mut element = Element::new("Terrain")
        .with("base", project.terrain.base.name())
        .with("island", project.terrain.island)
        .with_children(settings::write(Terrain::PARAMETERS, &project.terrain));

    if let Some(map) = &project.height_map {
        element.push(height_map::write(map, files));
    }
    // Save the terrain as it is before sculpting, unless it is only a resampled height map.
    if project.keeps_land()
        && let Some(land) = project.cached_base()
    {
        let bytes = terrarium::encode_land(land)?;
        element.push(files.add("KeptLand", "layers/land.png", bytes));
    }
    if !project.sculpt.is_blank() {
        let bytes = terrarium::encode_sculpt(&project.sculpt)?;
        element.push(files.add("Sculpt", "layers/sculpt.png", bytes));
    }

    for drawn in &project.landforms {
        element.push(landform::write(drawn, files)?);
    }

    for image_use in ImageUse::TERRAIN_USES {
        if let Some(texture) = project.textures.get(image_use) {
            element.push(image::write(texture, image_use, files));
        }
    }

    Ok(element
        .with_children(place_elements("Spring", &project.springs.added))
        .with_children(place_elements("DrySpring", &project.springs.removed))
        .with_child(project.colouring.element()))
}
