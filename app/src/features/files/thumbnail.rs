//! Draws a small map of a project, for the dialog that imports a height map.

use crate::render::map_picture;
use egui::{ColorImage, TextureHandle, TextureOptions};
use worldloom_authoring::map::{MapSheet, SheetStyle};
use worldloom_authoring::project::Terrain;
use worldloom_authoring::{Project, generate};
use worldloom_runtime::Result;

/// Generates the project's world on a grid no finer than the default, and draws its map. That is
/// slow, so call it on a worker.
pub fn map_thumbnail(
    window: &egui::Context,
    mut project: Project,
    size_px: [usize; 2],
) -> Result<TextureHandle> {
    project.terrain.samples = project.terrain.samples.min(Terrain::SAMPLES.default);
    let world = generate::world(&project)?;
    let pixels = map_picture(&MapSheet::of(&world, None, size_px, &SheetStyle::default()))?;
    let image = ColorImage::from_rgb(size_px, pixels.cells().as_flattened());
    Ok(window.load_texture("thumbnail", image, TextureOptions::LINEAR))
}
