//! Estimates the memory that a snapshot of a project costs, so that undo can keep to a budget.

use super::{ImageUse, ImportedImage, Project, SourceFile};
use std::slice;
use std::sync::Arc;

/// The estimated size of the settings and short lists that every clone copies.
const FIXED_BYTES: usize = 16_000;
/// The estimated size of each building, prop, marker or line that the designer placed.
const BYTES_PER_PIECE_OR_LINE: usize = 200;
/// The sculpt layer's list of tile pointers costs one byte per this many samples.
const SCULPT_SAMPLES_PER_BYTE: usize = 512;

/// Estimates how many bytes of `project` are not shared with `other`. Clones of a project share
/// their large data through `Arc`s until it is edited.
pub(super) fn unshared_bytes(project: &Project, other: &Project) -> usize {
    let image_bytes: usize = ImageUse::TERRAIN_USES
        .into_iter()
        .map(|image_use| {
            unshared_image_bytes(
                project.textures.get(image_use),
                other.textures.get(image_use),
            )
        })
        .sum();

    copied_bytes(project)
        + unshared_layer_bytes(project, other)
        + unshared_height_map_bytes(project, other)
        + unshared_file_bytes(&project.generators, &other.generators)
        + unshared_file_bytes(&project.styles, &other.styles)
        + unshared_landform_bytes(project, other)
        + unshared_file_bytes(
            slice::from_ref(&project.catalogue),
            slice::from_ref(&other.catalogue),
        )
        + unshared_plan_bytes(project, other)
        + image_bytes
}

fn unshared_plan_bytes(project: &Project, other: &Project) -> usize {
    if Arc::ptr_eq(&project.kept_towns, &other.kept_towns) {
        return 0;
    }
    let mut bytes = size_of_val(&*project.kept_towns.towns);
    for town in &project.kept_towns.towns {
        let others = other
            .kept_towns
            .town(&town.id)
            .and_then(|town| town.plan.as_ref());
        if let Some(plan) = &town.plan
            && others.is_none_or(|others| !Arc::ptr_eq(plan, others))
        {
            bytes += BYTES_PER_PIECE_OR_LINE * plan.streets.len();
        }
    }
    bytes
}

/// Estimates the size of the data that every clone copies.
fn copied_bytes(project: &Project) -> usize {
    FIXED_BYTES
        + project.sculpt.layer().size().element_product() / SCULPT_SAMPLES_PER_BYTE
        + BYTES_PER_PIECE_OR_LINE * listed_count(project)
}

fn listed_count(project: &Project) -> usize {
    let gameplay = &project.gameplay;
    project.overrides.pieces.len()
        + project.lines.len()
        + gameplay.shapes.len()
        + gameplay.described_ids().count()
}

fn unshared_layer_bytes(project: &Project, other: &Project) -> usize {
    project.sculpt.layer().unshared_bytes(other.sculpt.layer())
        + project.ground_paint.unshared_bytes(&other.ground_paint)
        + project.biome_paint.unshared_bytes(&other.biome_paint)
        + project.territory.unshared_bytes(&other.territory)
        + project.resources.unshared_bytes(&other.resources)
        + project.zones.unshared_bytes(&other.zones)
        + project.vegetation.unshared_bytes(&other.vegetation)
}

fn unshared_landform_bytes(project: &Project, other: &Project) -> usize {
    let mut bytes = 0;
    for landform in &project.landforms {
        bytes += size_of_val(&*landform.points) + size_of_val(&*landform.widths_m);
        if let Some(relief) = &landform.relief
            && other.landform(landform.id).is_none()
        {
            bytes += size_of_val(relief.cells());
        }
    }
    bytes
}

fn unshared_height_map_bytes(project: &Project, other: &Project) -> usize {
    match (&project.height_map, &other.height_map) {
        (None, _) => 0,
        (Some(map), Some(other)) if Arc::ptr_eq(&map.heights, &other.heights) => 0,
        (Some(map), _) => size_of_val(map.heights.samples.cells()),
    }
}

fn unshared_image_bytes(image: Option<&ImportedImage>, other: Option<&ImportedImage>) -> usize {
    match (image, other) {
        (None, _) => 0,
        (Some(image), Some(other)) if Arc::ptr_eq(&image.pixels, &other.pixels) => 0,
        (Some(image), _) => size_of_val(image.pixels.cells()),
    }
}

fn unshared_file_bytes(files: &[SourceFile], others: &[SourceFile]) -> usize {
    files
        .iter()
        .zip(others)
        .filter(|(file, other)| !Arc::ptr_eq(&file.bytes, &other.bytes))
        .map(|(file, _)| file.bytes.len())
        .sum()
}
