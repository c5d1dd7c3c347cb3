//! Edits that import a height map as the terrain, or go back to generated terrain.

use super::context::{Action, Context};
use super::height_scale::{self, Scale};
use super::{checks, fields};
use crate::generate::settle_communities;
use crate::import::{Encoding, HeightUnit, Misreading, ReadOptions};
use crate::project::{Flips, HeightMap, Project, Sculpt, Springs, Terrain};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use worldloom_runtime::error::{Error, Result};

/// Copies a height map into the project and makes it the terrain. Omitted fields are detected or
/// given defaults.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportHeightMap {
    /// A file, or a folder of tiles.
    pub file: PathBuf,
    #[serde(default, with = "fields::optional_word")]
    pub encoding: Option<Encoding>,
    /// The width and the depth of a RAW file, in samples.
    pub raw_size: Option<[usize; 2]>,
    /// The part of the file to use: X, Y, width and height, in samples.
    pub crop: Option<[usize; 4]>,
    /// The unit of a survey's heights, in place of the one that the file states.
    #[serde(default, with = "fields::optional_word")]
    pub height_unit: Option<HeightUnit>,
    /// The heights that black and white stand for.
    pub height_range_m: Option<[f32; 2]>,
    /// The heights of the lowest and the highest sample. These override `height_range_m`.
    pub lowest_m: Option<f32>,
    pub highest_m: Option<f32>,
    pub cell_size_m: Option<f32>,
    /// The world's width. It overrides `cell_size_m`.
    pub width_m: Option<f32>,
    pub sea_level_m: Option<f32>,
    /// How much synthetic detail to add, in percent.
    pub detail: Option<f32>,
    #[serde(default)]
    pub flip_east_west: bool,
    #[serde(default)]
    pub flip_north_south: bool,
    /// Whether to leave the steps between the grey levels of an 8-bit map unsmoothed.
    #[serde(default)]
    pub keep_terraces: bool,
    /// Whether to clear the sculpting, the ground paint and the springs.
    #[serde(default)]
    pub clear_sculpting: bool,
}

/// Reads the project's height map again, without the mistakes that format 1 made with it.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CorrectHeightMap {}

/// Goes back to generated land.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveHeightMap {}

impl ImportHeightMap {
    /// Returns the options for reading the file.
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions {
            encoding: self.encoding,
            raw_size: self.raw_size,
            crop: self.crop,
            height_unit: self.height_unit,
            as_format_1: false,
        }
    }

    /// Returns a copy of the project with this edit applied, and notes on what was assumed. The
    /// real import runs this too. It also moves communities whose centres end up on unusable
    /// ground. `map` is the file as read with [`Self::read_options`], so a dialog can preview many
    /// settings without reading the file again.
    pub fn applied_to(
        &self,
        project: &Project,
        mut map: HeightMap,
    ) -> Result<(Project, Vec<String>)> {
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
            project.ground_paint.clear();
        }
        let notes = height_scale::use_height_map(&mut project, map, self.scale()?)?;

        // Move the communities' centres onto usable ground. Low-resolution terrain is enough for
        // that.
        let mut coarse = project.clone();
        coarse.terrain.samples = coarse.terrain.samples.min(Terrain::SAMPLES.default);
        settle_communities(&mut coarse);
        if let Some(base) = coarse.cached_base() {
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
        let (project, notes) = self.applied_to(&context.project, map)?;
        context.project = project;
        context.applied.notes = notes;
        Ok(())
    }
}

impl Action for CorrectHeightMap {
    fn undo_name(&self) -> String {
        "correct height map".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let old = &context.project;
        let Some(misread) = old
            .height_map
            .as_ref()
            .filter(|map| map.misreading().is_some())
        else {
            return Err(Error::invalid(
                "height map",
                "the project has no misread height map to correct",
            ));
        };
        let map = read_correctly(misread)?;

        // The designer may have flipped the map to make up for the mistake.
        let flips = if map.heights.turn.is_none() {
            misread.flips
        } else {
            Flips::default()
        };
        let mut import = ImportHeightMap {
            detail: Some(misread.detail),
            flip_east_west: flips.east_west,
            flip_north_south: flips.north_south,
            keep_terraces: !misread.smooths_terraces,
            ..ImportHeightMap::default()
        };
        if misread.heights.misreadings == [Misreading::Orientation] {
            import.width_m = Some(old.terrain.width_m);
            import.lowest_m = Some(misread.low_m);
            import.highest_m = Some(misread.high_m);
            import.sea_level_m = Some(old.terrain.sea_level_m);
        }

        let (mut project, notes) = import.applied_to(old, map)?;
        for parameter in height_scale::OFF_FOR_IMPORTS
            .iter()
            .chain([&Terrain::SAMPLES])
        {
            parameter.set(&mut project.terrain, parameter.get(&old.terrain));
        }
        context.project = project;
        context.applied.notes = notes;
        Ok(())
    }
}

/// Reads a misread map's files again, and crops them to the same ground.
fn read_correctly(misread: &HeightMap) -> Result<HeightMap> {
    let mut options = ReadOptions {
        as_format_1: false,
        crop: None,
        ..misread.heights.options
    };
    let whole = HeightMap::from_source(misread.source.clone(), options)?;
    let Some(crop) = misread.heights.options.crop else {
        return Ok(whole);
    };
    options.crop = Some(
        whole
            .heights
            .turn
            .apply_to_crop(crop, whole.heights.samples.size().into()),
    );
    HeightMap::from_source(whole.source, options)
}

impl Action for RemoveHeightMap {
    fn undo_name(&self) -> String {
        "remove height map".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        if context.project.height_map.is_none() {
            return Err(Error::invalid(
                "height map",
                "the project has no height map to remove",
            ));
        }
        height_scale::use_generated_land(&mut context.project);
        Ok(())
    }
}
