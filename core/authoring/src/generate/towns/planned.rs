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
    /// The ids of the parts that the designer's removals deleted from the plans.
    pub removed_ids: Vec<String>,
}

/// A town with its finished plan, its name and its styles.
#[derive(Debug, Clone)]
pub struct PlannedTown {
    pub site: TownSite,
    pub plan: ByAddress<TownPlan>,
    pub name: String,
    pub is_capital: bool,
    pub style_mix: StyleMix,
}

impl PlannedTown {
    pub fn id(&self) -> &str {
        &self.site.plot.id
    }
}
