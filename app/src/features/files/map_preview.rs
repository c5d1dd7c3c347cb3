//! Builds the previews of the dialog that imports a town or a world, on a worker thread.

use super::thumbnail::map_texture;
use egui::TextureHandle;
use glam::Vec2;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{self, Applied, Created, Edit, WorldSource};
use worldloom_authoring::generate::Pipeline;
use worldloom_authoring::project::Object;
use worldloom_runtime::Result;

const IMAGE_SIZE_PX: [usize; 2] = [600, 450];

pub struct MapPreview {
    /// A copy of the project with the map imported.
    pub project: Project,
    /// Its notes say what was assumed, and what was left out.
    pub applied: Applied,
    pub world_map: TextureHandle,
    /// For the import of a town.
    pub town: Option<TownPreview>,
}

pub struct TownPreview {
    pub name: String,
    pub centre_m: Vec2,
    pub map: TextureHandle,
}

/// Makes the previews. It keeps its pipeline, so that a moved town does not make the land again.
pub struct MapPreviewer {
    window: egui::Context,
    project: Project,
    pipeline: Pipeline,
}

impl MapPreviewer {
    pub fn new(window: &egui::Context, project: Project) -> Self {
        Self {
            window: window.clone(),
            project,
            pipeline: Pipeline::default(),
        }
    }

    pub fn preview(&mut self, edit: &Edit) -> Result<MapPreview> {
        let mut project = self.project.clone();
        let mut applied = edit::apply(
            edit,
            &mut project,
            WorldSource::Generate(&mut self.pipeline),
        )?;
        let generated = self.pipeline.generate(&project, &|_| true)?;
        let world = &generated.world;

        let mut town = None;
        if let Some(Created::Town(id)) = &applied.created
            && let Some(settings) = project.overrides.town(id)
        {
            let subject = Some(Object::Town(id.clone()));
            let warnings = generated
                .warnings
                .iter()
                .filter(|warning| warning.subject == subject);
            applied.notes.extend(warnings.map(ToString::to_string));

            let built = world.parts.layout.town(id)?;
            town = Some(TownPreview {
                name: settings.name.clone().unwrap_or_default(),
                centre_m: settings.centre_m(project.size_m()).unwrap_or_default(),
                map: map_texture(&self.window, world, Some(built), IMAGE_SIZE_PX)?,
            });
        }

        // The map has the world's shape, so that a click on it is easily placed.
        let size_m = project.size_m();
        let size_px = size_m * (IMAGE_SIZE_PX[0] as f32 / size_m.max_element());
        let size_px = size_px.round().max(Vec2::ONE).as_usizevec2().to_array();
        let world_map = map_texture(&self.window, world, None, size_px)?;
        Ok(MapPreview {
            project,
            applied,
            world_map,
            town,
        })
    }
}
