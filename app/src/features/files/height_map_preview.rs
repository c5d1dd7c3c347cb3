//! Builds the height map dialog's preview on a worker thread: the project with the height map
//! imported, a map of the resulting world, and a greyscale image of the file.

use super::thumbnail::map_thumbnail;
use egui::{ColorImage, TextureHandle, TextureOptions};
use worldloom_authoring::Project;
use worldloom_authoring::edit::ImportHeightMap;
use worldloom_authoring::import::ReadOptions;
use worldloom_authoring::project::{HeightMap, HeightSource};
use worldloom_runtime::Result;
use worldloom_runtime::geometry::{HeightField, ValueRange};

const IMAGE_SIZE_PX: [usize; 2] = [480, 360];
/// Avoids dividing by zero for a flat height map.
const MIN_RELIEF: f32 = 1e-30;

pub struct HeightMapPreview {
    /// A copy of the project with the height map imported. The import may also have moved
    /// communities onto usable ground.
    pub project: Project,
    /// The assumptions that the import made, to show to the designer.
    pub notes: Vec<String>,
    /// A map of the resulting world.
    pub map: TextureHandle,
    pub source: SourceImage,
}

/// A picture of an uncropped file.
#[derive(Clone)]
pub struct SourceImage {
    pub texture: TextureHandle,
    pub size: [usize; 2],
    /// What its size is counted in.
    pub unit: &'static str,
}

/// The uncropped file, cached with the options that it was read with.
struct WholeFile {
    options: ReadOptions,
    height_map: HeightMap,
    image: SourceImage,
}

/// Makes the previews. It lives on the worker thread.
pub struct Previewer {
    window: egui::Context,
    project: Project,
    file: HeightSource,
    whole: Option<WholeFile>,
}

impl Previewer {
    pub fn new(window: &egui::Context, project: Project, file: HeightSource) -> Self {
        Self {
            window: window.clone(),
            project,
            file,
            whole: None,
        }
    }

    pub fn preview(&mut self, edit: &ImportHeightMap) -> Result<HeightMapPreview> {
        let options = edit.read_options();
        let whole = self.read_whole(ReadOptions {
            crop: None,
            ..options
        })?;
        let source = whole.image.clone();
        let height_map = match options.crop {
            Some(_) => HeightMap::from_source(self.file.clone(), options)?,
            None => whole.height_map.clone(),
        };

        let (project, mut notes) = edit.applied_to(&self.project, height_map)?;
        let size = project.grid_size();
        notes.push(format!(
            "the terrain will have {} × {} samples",
            size.x, size.y
        ));
        let map = map_thumbnail(&self.window, project.clone(), IMAGE_SIZE_PX)?;
        Ok(HeightMapPreview {
            project,
            notes,
            map,
            source,
        })
    }

    /// Reads the uncropped file, unless it is cached with the same options.
    fn read_whole(&mut self, options: ReadOptions) -> Result<&WholeFile> {
        let whole = match self.whole.take() {
            Some(cached) if cached.options == options => cached,
            _ => {
                let height_map = HeightMap::from_source(self.file.clone(), options)?;
                WholeFile {
                    options,
                    image: source_image(&self.window, &height_map),
                    height_map,
                }
            }
        };
        Ok(self.whole.insert(whole))
    }
}

fn source_image(window: &egui::Context, height_map: &HeightMap) -> SourceImage {
    let samples = &height_map.heights.samples;
    let small = samples.resampled(HeightField::grid_size(samples.steps(), IMAGE_SIZE_PX[0]));
    let ValueRange { low, high } = small.range();
    let relief = (high - low).max(MIN_RELIEF);
    // The square root brings out the lowlands, which are most of most maps.
    let greys = small.map(|value| (255.0 * ((value - low) / relief).sqrt()) as u8);

    let image = ColorImage::from_gray(greys.size().into(), greys.cells());
    SourceImage {
        texture: window.load_texture("greys", image, TextureOptions::LINEAR),
        size: samples.size().into(),
        unit: "samples",
    }
}
