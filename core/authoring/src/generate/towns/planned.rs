//! The output of town planning, which the road and build steps read.

use super::site::TownSite;
use super::style_mix::StyleMix;
use crate::generate::cache::ByAddress;
use crate::generate::ways::RoadNetwork;
use crate::project::TownPlan;

/// The index of the central square in [`TownPlan::squares`].
pub const CENTRAL_SQUARE: usize = 0;

/// All the towns of a world.
pub struct Towns {
    /// The towns, sorted by community and then by id.
    pub planned: Vec<PlannedTown>,
    /// The parts of the designer's streets and roads that lie outside every town.
    pub drawn_roads: RoadNetwork,
    /// The ids of the generated items that were left out because the designer removed them.
    pub removed_ids: Vec<String>,
}

/// A town with its finished plan, its name and its styles.
#[derive(Debug, Clone)]
pub struct PlannedTown {
    /// The circle that the town occupies, and the community that owns it.
    pub site: TownSite,
    /// Its squares, streets, lots, walls and props. Compared by pointer, for cheap cache checks.
    pub plan: ByAddress<TownPlan>,
    pub name: String,
    pub is_capital: bool,
    /// The fraction of its houses in each building style.
    pub style_mix: StyleMix,
}

impl PlannedTown {
    pub fn id(&self) -> &str {
        &self.site.plot.id
    }
}
