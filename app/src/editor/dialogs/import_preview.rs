//! What a project would be with a height map, worked out again for each choice that the designer makes.

use super::thumbnail;
use egui::TextureHandle;
use worldloom_authoring::Project;
use worldloom_authoring::edit::Scale;
use worldloom_authoring::import::{Heights, ReadOptions};
use worldloom_authoring::project::{HeightMap, SourceFile, Terrain};
use worldloom_runtime::Result;
use worldloom_runtime::geometry::HeightField;

const PICTURE_SIZE: [usize; 2] = [480, 360];

#[derive(Clone, Copy, PartialEq, Default)]
pub struct Choices {
    pub options: ReadOptions,
    pub scale: Scale,
    pub flips: [bool; 2],
    pub detail: f32,
    pub keeps_terraces: bool,
    /// With the ground paint and the springs.
    pub clears_sculpting: bool,
}

pub struct Preview {
    pub project: Project,
    pub notes: Vec<String>,
    pub picture: TextureHandle,
    /// The whole file in greys, and its size in samples.
    pub source: (TextureHandle, [usize; 2]),
}

pub struct Previewer {
    context: egui::Context,
    project: Project,
    file: SourceFile,
    /// The file as it was last read whole, with the options that it was read with.
    whole: Option<(ReadOptions, HeightMap, TextureHandle)>,
}

impl Previewer {
    pub fn new(context: &egui::Context, project: Project, file: SourceFile) -> Self {
        Self {
            context: context.clone(),
            project,
            file,
            whole: None,
        }
    }

    pub fn preview(&mut self, choices: Choices) -> Result<Preview> {
        let (uncropped, read) = (
            ReadOptions {
                crop: None,
                ..choices.options
            },
            |options| HeightMap::of(self.file.clone(), options),
        );
        let (_, whole, greys) = match self
            .whole
            .take()
            .filter(|(options, ..)| *options == uncropped)
        {
            Some(known) => self.whole.insert(known),
            None => {
                let whole = read(uncropped)?;
                let greys = greys(&self.context, &whole.heights);
                self.whole.insert((uncropped, whole, greys))
            }
        };
        let mut map = if choices.options.crop.is_some() {
            read(choices.options)?
        } else {
            whole.clone()
        };
        (map.flips, map.detail, map.smooths_terraces) =
            (choices.flips, choices.detail, !choices.keeps_terraces);
        let mut project = self.project.clone();
        if choices.clears_sculpting {
            (project.sculpt, project.springs) = Default::default();
            project.ground_paint = Project::blank_ground_paint();
        }
        let mut notes = project.bring_height_map(map, choices.scale)?;
        let size = project.grid_size();
        notes.push(format!("the world gets {} × {} samples", size.x, size.y));
        let mut coarse = project.clone();
        coarse.terrain.samples = coarse.terrain.samples.min(Terrain::SAMPLES.default);
        worldloom_authoring::generate::settle_communities(&mut coarse);
        project.communities = std::mem::take(&mut coarse.communities);
        let source = (greys.clone(), whole.heights.samples.size().into());
        Ok(Preview {
            picture: thumbnail(&self.context, &coarse, PICTURE_SIZE)?,
            project,
            notes,
            source,
        })
    }
}

fn greys(context: &egui::Context, heights: &Heights) -> TextureHandle {
    let small = heights.samples.resampled(HeightField::grid_size(
        heights.samples.steps(),
        PICTURE_SIZE[0],
    ));
    let (low, high) = small.range();
    let greys = small.map(|value| (255.0 * ((value - low) / (high - low).max(1e-30)).sqrt()) as u8);
    context.load_texture(
        "greys",
        egui::ColorImage::from_gray(greys.size().into(), greys.cells()),
        egui::TextureOptions::LINEAR,
    )
}
