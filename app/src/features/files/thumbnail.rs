//! Draws a small map of a project, for the dialogs that import land or towns.

use crate::render::map_picture;
use egui::{ColorImage, TextureHandle, TextureOptions};
use worldloom_authoring::map::{MapLayer, MapSheet, SheetStyle};
use worldloom_authoring::project::Terrain;
use worldloom_authoring::{Project, generate};
use worldloom_runtime::world::layout::Town;
use worldloom_runtime::{Result, World};

/// Generates the project's world on a grid no finer than the default, and draws its map. That is
/// slow, so call it on a worker.
pub fn map_thumbnail(
    window: &egui::Context,
    mut project: Project,
    size_px: [usize; 2],
) -> Result<TextureHandle> {
    project.terrain.samples = project.terrain.samples.min(Terrain::SAMPLES.default);
    map_texture(window, &generate::world(&project)?, None, size_px)
}

/// Draws the map of a world, or of one town in it.
pub fn map_texture(
    window: &egui::Context,
    world: &World,
    town: Option<&Town>,
    size_px: [usize; 2],
) -> Result<TextureHandle> {
    // On so small a sheet, these would hide the land.
    let mut style = SheetStyle::default();
    for layer in [
        MapLayer::Title,
        MapLayer::Legend,
        MapLayer::Compass,
        MapLayer::Frame,
    ] {
        style.layers.set(layer, false);
    }
    let pixels = map_picture(&MapSheet::of(world, town, size_px, &style))?;
    let image = ColorImage::from_rgb(size_px, pixels.cells().as_flattened());
    Ok(window.load_texture("thumbnail", image, TextureOptions::LINEAR))
}
