//! What a project would be with a height map, worked out again for each choice in the dialog.

use super::thumbnail::map_thumbnail;
use egui::{ColorImage, TextureHandle, TextureOptions};
use worldloom_authoring::Project;
use worldloom_authoring::edit::ImportHeightMap;
use worldloom_authoring::import::ReadOptions;
use worldloom_authoring::project::{HeightMap, SourceFile};
use worldloom_runtime::Result;
use worldloom_runtime::geometry::{HeightField, ValueRange};

const IMAGE_SIZE_PX: [usize; 2] = [480, 360];
/// Keeps a flat map from being divided by zero.
const MIN_RELIEF: f32 = 1e-30;

pub struct HeightMapPreview {
    pub project: Project,
    /// What was assumed.
    pub notes: Vec<String>,
    /// The world that it would give.
    pub map: TextureHandle,
    pub source: SourceImage,
}

/// The whole file, in greys.
#[derive(Clone)]
pub struct SourceImage {
    pub texture: TextureHandle,
    /// The file's width and depth, in samples.
    pub size: [usize; 2],
}

/// The file as it was last read without a crop.
struct WholeFile {
    options: ReadOptions,
    map: HeightMap,
    image: SourceImage,
}

/// The worker's side.
pub struct Previewer {
    window: egui::Context,
    project: Project,
    file: SourceFile,
    whole: Option<WholeFile>,
}

impl Previewer {
    pub fn new(window: &egui::Context, project: Project, file: SourceFile) -> Self {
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
        let map = match options.crop {
            Some(_) => HeightMap::from_source_file(self.file.clone(), options)?,
            None => whole.map.clone(),
        };

        let (project, mut notes) = edit.preview(&self.project, map)?;
        let size = project.grid_size();
        notes.push(format!("the world gets {} × {} samples", size.x, size.y));
        let map = map_thumbnail(&self.window, project.clone(), IMAGE_SIZE_PX)?;
        Ok(HeightMapPreview {
            project,
            notes,
            map,
            source,
        })
    }

    fn read_whole(&mut self, options: ReadOptions) -> Result<&WholeFile> {
        let whole = match self.whole.take() {
            Some(known) if known.options == options => known,
            _ => {
                let map = HeightMap::from_source_file(self.file.clone(), options)?;
                WholeFile {
                    options,
                    image: source_image(&self.window, &map),
                    map,
                }
            }
        };
        Ok(self.whole.insert(whole))
    }
}

fn source_image(window: &egui::Context, map: &HeightMap) -> SourceImage {
    let samples = &map.heights.samples;
    let small = samples.resampled(HeightField::grid_size(samples.steps(), IMAGE_SIZE_PX[0]));
    let ValueRange { low, high } = small.range();
    let relief = (high - low).max(MIN_RELIEF);
    // The square root brings out the lowlands, which are most of most maps.
    let greys = small.map(|value| (255.0 * ((value - low) / relief).sqrt()) as u8);

    let image = ColorImage::from_gray(greys.size().into(), greys.cells());
    SourceImage {
        texture: window.load_texture("greys", image, TextureOptions::LINEAR),
        size: samples.size().into(),
    }
}
