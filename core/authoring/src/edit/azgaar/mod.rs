//! The edit that makes a project of a world from Azgaar's Fantasy Map Generator.
//!
//! Its maps are far larger than a world, so they are shrunk: the land keeps its shape, and each burg
//! becomes a town of a walkable size, as near to its place as the ground allows.

mod burgs;
mod frame;
mod heights;
mod paint;
mod picture;
mod waters;
mod ways;

use super::checks;
use super::context::{Action, Context, world_not_ready};
use crate::import::maps::{AzgaarMap, ImportedMap, read_map_file};
use crate::project::{
    Gameplay, Layer, NATURAL_DENSITY, Overrides, Project, Sculpt, Springs, Terrain,
};
use frame::Frame;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Grid;

const MIN_REGION_PX: f32 = 2.0;

/// Replaces the land, and all that is on it.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportAzgaar {
    pub file: PathBuf,
    /// X, Y, width and height, in the map's pixels.
    pub region: Option<[f32; 4]>,
    pub width_m: Option<f32>,
}

impl ImportAzgaar {
    /// Draws a whole map by its states and burgs, to choose a region on.
    pub fn picture(map: &AzgaarMap) -> Grid<[u8; 3]> {
        picture::draw(map)
    }

    fn frame<'a>(&self, map: &'a AzgaarMap) -> Result<Frame<'a>> {
        let [x, y, width, height] = self
            .region
            .unwrap_or([0.0, 0.0, map.size_px.x, map.size_px.y]);
        let (corner_px, size_px) = (Vec2::new(x, y), Vec2::new(width, height));
        let is_inside = corner_px.cmpge(Vec2::ZERO).all()
            && (corner_px + size_px).cmple(map.size_px.ceil()).all();
        if !(is_inside && size_px.cmpge(Vec2::splat(MIN_REGION_PX)).all()) {
            let Vec2 { x, y } = map.size_px;
            return Err(Error::invalid(
                "region",
                format!("must lie inside the map's {x} × {y} pixels, and be at least 2 × 2"),
            ));
        }
        let width_m = self
            .width_m
            .map(|width_m| checks::allowed("width_m", width_m, &Terrain::WIDTH));
        Ok(Frame::new(map, corner_px, size_px, width_m.transpose()?))
    }
}

impl Action for ImportAzgaar {
    fn undo_name(&self) -> String {
        "import world".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let ImportedMap::World(map) = read_map_file(&self.file)? else {
            return Err(Error::invalid(
                self.file.display(),
                "is a town; import it with `import-town`",
            ));
        };
        let frame = self.frame(&map)?;
        clear(&mut context.project);
        if let Some(name) = &map.name {
            context.project.name = context.saveable_name(name);
        }

        heights::set(&mut context.project, &frame)?;
        let Vec2 { x, y } = context.project.size_m() / 1000.0;
        let was = map
            .true_width
            .as_ref()
            .map_or(String::new(), |width| format!(", which is {width} in all,"));
        context.note(format!(
            "the map{was} became a world of {x:.1} × {y:.1} km, with heights to suit"
        ));

        paint::add_biomes(context, &frame)?;
        let communities = paint::add_states(context, &frame)?;
        waters::add(context, &frame);
        let land = context
            .generated()?
            .ok_or_else(world_not_ready)?
            .land
            .clone();
        let towns = burgs::add(context, &frame, &land, &communities)?;
        ways::add(context, &frame, &towns)
    }
}

/// Removes all that belongs to the old land.
fn clear(project: &mut Project) {
    project.sculpt = Sculpt::default();
    project.springs = Springs::default();
    project.landforms.clear();
    project.biome_paint.clear();
    project.ground_paint.clear();
    project.resources.clear();
    project.textures.ground = None;
    project.communities.clear();
    project.lines.clear();
    project.overrides = Overrides::default();
    project.gameplay = Gameplay::default();
    project.kept_towns = Default::default();
    project.hidden.clear();
    project.bookmarks.clear();
    project.camera_paths.clear();
    project.zones = Layer::filled(0);
    project.vegetation = Layer::filled(NATURAL_DENSITY);
}
