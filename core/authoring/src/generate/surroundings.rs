//! The land and the maps that towns are built on, as one run of the pipeline made them.

use super::cache::ByAddress;
use super::infrastructure::Infrastructure;
use super::land::Land;
use super::nature::Nature;
use super::resources::Resources;
use super::sources::Sources;
use worldloom_runtime::geometry::Changes;
use worldloom_runtime::world::{Config, Ground, Maps};

pub struct Surroundings {
    pub sources: ByAddress<Sources>,
    pub config: Config,
    pub land: ByAddress<Land>,
    pub resources: ByAddress<Resources>,
    pub infrastructure: ByAddress<Infrastructure>,
    pub nature: ByAddress<Nature>,
    pub maps: Maps,
}

impl Surroundings {
    /// Returns what the finished ground is coloured from, without the designer's texture.
    pub fn ground(&self) -> Ground<'_> {
        Ground {
            config: &self.config,
            heights: &self.infrastructure.ground,
            height_range_m: self.infrastructure.height_range_m,
            maps: &self.maps,
            wetness: &self.land.waters.wetness,
            cover: &self.nature.ground.cover,
            texture: None,
        }
    }

    /// Returns the places where the same plan may be built differently than it was before.
    pub fn changes_since(&self, earlier: Option<&Self>) -> Changes {
        let Some(earlier) = earlier.filter(|earlier| earlier.sources == self.sources) else {
            return Changes::everywhere(self.config.size_m);
        };
        let mut changes = self.ground().changes_since(&earlier.ground());
        changes.add(&self.land.changes_since(&earlier.land));
        changes.add_all_differences(&earlier.resources.coarse, &self.resources.coarse);
        changes
    }
}
