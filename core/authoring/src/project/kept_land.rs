//! The eroded base, kept with the project so that no later release moves the land under the designer's work.

use super::{HeightMap, Project, SourceFile, Terrain, terrarium};
use std::sync::{Arc, OnceLock};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Grid, Key};
use worldloom_runtime::world::picture;

#[derive(Debug)]
pub struct BaseLand {
    /// What [`Project::land_recipe`] gave when it was made.
    pub recipe: Key,
    pub heights_m: Grid<f32>,
    file: OnceLock<Arc<[u8]>>,
}

impl BaseLand {
    /// Rounds the heights as their file will, if they are to be kept.
    pub fn new(project: &Project, mut heights_m: Grid<f32>) -> Self {
        if project.keeps_land() {
            let round = |height_m: &mut f32| {
                *height_m = terrarium::steps(*height_m) as f32 / terrarium::STEPS_PER_METRE
            };
            heights_m.cells_mut().iter_mut().for_each(round);
        }
        Self {
            recipe: project.land_recipe(),
            heights_m,
            file: OnceLock::new(),
        }
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>> {
        if let Some(bytes) = self.file.get() {
            return Ok(bytes.to_vec());
        }
        let bytes = terrarium::encode(&self.heights_m, &format!("{:016x}", self.recipe.0))?;
        Ok(self.file.get_or_init(|| bytes.into()).to_vec())
    }

    pub(super) fn decode(file: SourceFile) -> Result<Self> {
        let recipe =
            picture::source(&file.bytes).and_then(|digits| u64::from_str_radix(&digits, 16).ok());
        Ok(Self {
            recipe: Key(recipe.unwrap_or(0)),
            heights_m: terrarium::decode(&file)?,
            file: file.bytes.into(),
        })
    }
}

/// It is not the designer's work, so it makes no two projects differ.
#[derive(Debug, Clone, Default)]
pub struct KeptLand(pub Option<Arc<BaseLand>>);

impl PartialEq for KeptLand {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Project {
    /// A hash of all that the base is made from. Settings at their defaults are left out, so that adding a setting to
    /// Worldloom does not change it.
    pub fn land_recipe(&self) -> Key {
        let settings = Terrain::PARAMETERS
            .iter()
            .filter(|parameter| !Terrain::WATER.contains(&parameter.key));
        let key = Key::new(self.seed.into())
            .label(self.terrain.base.name())
            .with(self.terrain.island.into());
        let key = settings.fold(key, |key, parameter| parameter.hash(&self.terrain, key));
        self.height_map
            .iter()
            .fold(key, |key, map: &HeightMap| map.hash(key))
    }

    /// A brought map that is only resampled is its own record.
    pub fn keeps_land(&self) -> bool {
        self.terrain.erosion > 0.0 || self.height_map.as_ref().is_none_or(|map| map.detail > 0.0)
    }

    /// The kept base, unless the settings have changed since.
    pub fn current_land(&self) -> Option<&Arc<BaseLand>> {
        let is_current = |land: &&Arc<BaseLand>| {
            land.recipe == self.land_recipe() && land.heights_m.size() == self.grid_size()
        };
        self.kept_land.0.as_ref().filter(is_current)
    }

    /// Spares a save or an export the making of a base that is known already.
    pub fn cache_base_terrain(&mut self, base: &Arc<BaseLand>) {
        if self.current_land().is_none() && base.recipe == self.land_recipe() {
            self.kept_land = KeptLand(Some(base.clone()));
        }
    }
}
