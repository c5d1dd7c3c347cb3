//! The edits that take the land from a height map, and go back to generated land.

use super::context::{Action, Context};
use super::height_scale::{self, Scale};
use super::{checks, fields};
use crate::generate::settle_communities;
use crate::import::{Encoding, ReadOptions};
use crate::project::{Flips, HeightMap, Project, Sculpt, Springs, Terrain};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use worldloom_runtime::error::{Error, Result};

/// Copies a height map into the project and makes it the land. What is not given is detected or
/// assumed.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportHeightMap {
    pub file: PathBuf,
    #[serde(default, with = "fields::optional_word")]
    pub encoding: Option<Encoding>,
    /// The width and the depth of a RAW file, in samples.
    pub raw_size: Option<[usize; 2]>,
    /// X, Y, width and height, in samples.
    pub crop: Option<[usize; 4]>,
    /// The heights of black and white.
    pub height_range_m: Option<[f32; 2]>,
    /// The heights of the lowest and the highest sample. These overrule `height_range_m`.
    pub lowest_m: Option<f32>,
    pub highest_m: Option<f32>,
    pub cell_size_m: Option<f32>,
    /// The world's width. It overrules `cell_size_m`.
    pub width_m: Option<f32>,
    pub sea_level_m: Option<f32>,
    /// How much detail is invented, in percent.
    pub detail: Option<f32>,
    #[serde(default)]
    pub flip_east_west: bool,
    #[serde(default)]
    pub flip_north_south: bool,
    #[serde(default)]
    pub keep_terraces: bool,
    /// Also clears the ground paint and the springs.
    #[serde(default)]
    pub clear_sculpting: bool,
}

/// Goes back to generated land.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveHeightMap {}

impl ImportHeightMap {
    /// How the file is to be read.
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions {
            encoding: self.encoding,
            raw_size: self.raw_size,
            crop: self.crop,
        }
    }

    /// The project as this edit would leave it, and what was assumed, given the file as
    /// [`Self::read_options`] reads it. A dialog previews with this, and reads the file only once.
    pub fn preview(&self, project: &Project, mut map: HeightMap) -> Result<(Project, Vec<String>)> {
        let mut project = project.clone();
        map.flips = Flips {
            east_west: self.flip_east_west,
            north_south: self.flip_north_south,
        };
        map.smooths_terraces = !self.keep_terraces;
        checks::set(
            "detail",
            self.detail.unwrap_or(0.0),
            &HeightMap::DETAIL,
            &mut map,
        )?;

        if self.clear_sculpting {
            project.sculpt = Sculpt::default();
            project.springs = Springs::default();
            project.ground_paint = Project::blank_ground_paint();
        }
        let notes = height_scale::use_height_map(&mut project, map, self.scale()?)?;

        // Coarse land is enough to move the communities' centres onto dry ground.
        let mut coarse = project.clone();
        coarse.terrain.samples = coarse.terrain.samples.min(Terrain::SAMPLES.default);
        settle_communities(&mut coarse);
        if let Some(base) = coarse.current_land() {
            project.cache_base_terrain(base);
        }
        project.communities = coarse.communities;
        Ok((project, notes))
    }

    fn scale(&self) -> Result<Scale> {
        if let Some(cell_m) = self.cell_size_m
            && !(cell_m > 0.0 && cell_m.is_finite())
        {
            return Err(Error::invalid(
                "cell_size_m",
                format!("{cell_m} is not a length above 0"),
            ));
        }
        if let Some([black_m, white_m]) = self.height_range_m
            && !(black_m < white_m && (white_m - black_m).is_finite())
        {
            return Err(Error::invalid(
                "height_range_m",
                "must be two heights, the lower first",
            ));
        }
        Ok(Scale {
            height_range_m: self.height_range_m,
            extremes_m: [self.lowest_m, self.highest_m],
            cell_m: self.cell_size_m,
            width_m: self.width_m,
            sea_level_m: self.sea_level_m,
        })
    }
}

impl Action for ImportHeightMap {
    fn undo_name(&self) -> String {
        "import height map".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let map = HeightMap::from_file(&self.file, self.read_options())?;
        let (project, notes) = self.preview(&context.project, map)?;
        context.project = project;
        context.applied.notes = notes;
        Ok(())
    }
}

impl Action for RemoveHeightMap {
    fn undo_name(&self) -> String {
        "remove height map".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        if context.project.height_map.is_none() {
            return Err(Error::invalid("height map", "the project has none"));
        }
        height_scale::use_generated_land(&mut context.project);
        Ok(())
    }
}
