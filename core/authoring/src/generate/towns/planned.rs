//! What the towns step hands on to the later steps.

use super::site::TownSite;
use super::style_mix::StyleMix;
use crate::generate::cache::Same;
use crate::generate::ways::RoadNetwork;
use crate::project::TownPlan;

/// All the towns of a world.
pub struct Towns {
    /// In order of community, and then of id.
    pub planned: Vec<PlannedTown>,
    /// The parts of the designer's streets and roads that lie outside every town.
    pub drawn_roads: RoadNetwork,
    /// The ids that the designer's removals took out of the plans.
    pub removed_ids: Vec<String>,
}

/// A town with its finished plan, its name and its styles.
#[derive(Debug, Clone)]
pub struct PlannedTown {
    pub site: TownSite,
    pub plan: Same<TownPlan>,
    pub name: String,
    pub is_capital: bool,
    pub style_mix: StyleMix,
}

impl PlannedTown {
    pub fn id(&self) -> &str {
        &self.site.plot.id
    }
}
