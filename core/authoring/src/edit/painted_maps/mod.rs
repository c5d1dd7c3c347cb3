//! Exports the community and resource maps as pictures, and imports them again after they have been
//! painted in another program.

mod communities;
mod resources;

use super::context::{Action, Context};
use crate::generate::{bare_land, natural_resources};
use crate::import::{read_classes, read_colours};
use crate::project::{MAP_RESOLUTION, Project};
use glam::{USizeVec2, Vec2};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::{World, picture, read_file};

/// The longest side of an exported map.
const MAX_SIDE_PX: f32 = 4097.0;
/// A picture that is stretched by more than this factor to fit the world gets a note to the user.
const MAX_UNNOTICED_STRETCH: f32 = 1.05;

/// A map that can be exported as a picture, and imported from one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PaintedMap {
    /// Each colour is a community, and transparent is unclaimed.
    Communities,
    /// Red, green and blue are the first three resources.
    Resources,
}

/// Replaces a map's paint with a picture.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportMap {
    pub map: PaintedMap,
    pub file: PathBuf,
}

impl PaintedMap {
    pub fn name(self) -> &'static str {
        match self {
            Self::Communities => "community map",
            Self::Resources => "resource map",
        }
    }

    /// Encodes the map as a PNG with the world's aspect ratio, and at least one pixel per sample.
    pub fn encode(self, world: &World) -> Result<Vec<u8>> {
        let size_m = world.config.size_m;
        let samples = match self {
            Self::Communities => world.parts.communities.size(),
            Self::Resources => world
                .parts
                .maps
                .resources
                .iter()
                .map(|plane| plane.size())
                .fold(USizeVec2::ZERO, USizeVec2::max),
        };
        let per_m = samples.max(USizeVec2::splat(MAP_RESOLUTION)).as_vec2() / size_m;
        let size_px = size_m * per_m.max_element();
        let size_px = size_px.min(Vec2::splat(MAX_SIDE_PX)).round();
        let palette = communities::palette(&world.config.communities);

        let pixels = Grid::from_fn(size_px.x as usize, size_px.y as usize, |x, z| {
            let uv = Vec2::new(x as f32, z as f32) / (size_px - 1.0);
            let colour = match self {
                Self::Resources => Some([0, 1, 2].map(|index| {
                    world
                        .parts
                        .maps
                        .resources
                        .get(index)
                        .map_or(0, |plane| plane.nearest(uv))
                })),
                Self::Communities => {
                    let owner = world.parts.communities.nearest(uv);
                    let entry = palette.iter().find(|entry| entry.community.cell() == owner);
                    entry.map(|entry| entry.colour.0)
                }
            };
            colour.map_or([0; 4], |[red, green, blue]| [red, green, blue, u8::MAX])
        });
        picture::encode(&pixels)
    }
}

/// Replaces a map's paint with a picture, and returns notes on what was assumed. On an error the
/// project is left unchanged.
pub fn import_painted_map(
    project: &mut Project,
    map: PaintedMap,
    path: &Path,
) -> Result<Vec<String>> {
    let name = path.display().to_string();
    let bytes = read_file(path)?;
    let (base, land) = bare_land(project)?;
    project.cache_base_terrain(&base);

    let mut notes = Vec::new();
    let size_px = match map {
        PaintedMap::Communities => {
            let classes = read_classes(&name, &bytes)?;
            let is_dry = |uv| land.is_dry(uv * land.field.size_m);
            notes = communities::import(project, &classes, is_dry)?;
            classes.pixels.size()
        }
        PaintedMap::Resources => {
            let pixels = read_colours(&name, &bytes, u32::MAX)?.upright();
            let natural = natural_resources(project, &base, &land)?;
            resources::import(project, &pixels, &natural)?;
            pixels.size()
        }
    };

    let pixels_per_m = size_px.as_vec2() / project.size_m();
    if pixels_per_m.max_element() > MAX_UNNOTICED_STRETCH * pixels_per_m.min_element() {
        notes.push(format!(
            "the picture ({} × {} pixels) was stretched to fit the world's shape",
            size_px.x, size_px.y
        ));
    }
    Ok(notes)
}

impl Action for ImportMap {
    fn undo_name(&self) -> String {
        format!("import {}", self.map.name())
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        context.applied.notes = import_painted_map(&mut context.project, self.map, &self.file)?;
        Ok(())
    }
}
