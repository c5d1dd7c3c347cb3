//! The output of town planning, which the road and build steps read.

use super::blocks::TownBlocks;
use super::site::TownSite;
use super::style_mix::StyleMix;
use crate::generate::cache::ByAddress;
use crate::generate::ways::{Paving, RoadNetwork};
use crate::project::{KeptTowns, StreetPlan, TownPlan};
use glam::Vec2;
use std::sync::Arc;
use worldloom_runtime::geometry::polygon::Polygon;
use worldloom_runtime::weave::FaceKind;

/// The index of the central square in [`TownPlan::squares`].
pub const CENTRAL_SQUARE: usize = 0;

/// All the towns of a world.
pub struct Towns {
    /// The towns, sorted by community and then by id.
    pub planned: Vec<PlannedTown>,
    /// Their sites, names and street plans, for an edit to store.
    pub kept: KeptTowns,
    /// The parts of the designer's streets and roads that lie outside every town.
    pub drawn_roads: RoadNetwork,
    /// The ids of the generated items that were left out because the designer removed them.
    pub removed_ids: Vec<String>,
}

/// A town with its finished plan, its name and its styles.
#[derive(Clone)]
pub struct PlannedTown {
    /// The circle that the town occupies, and the community that owns it.
    pub site: TownSite,
    /// Its squares, streets, lots, walls and props. Compared by pointer, for cheap cache checks.
    pub plan: ByAddress<TownPlan>,
    /// What that plan was derived from. A town of rings and a frozen town have neither.
    pub streets: Option<Arc<StreetPlan>>,
    pub blocks: Option<Arc<TownBlocks>>,
    pub surfaces: Arc<Surfaces>,
    pub name: String,
    pub is_capital: bool,
    /// The fraction of its houses in each building style.
    pub style_mix: StyleMix,
}

/// What follows from a finished plan, and is too slow to work out for every build.
#[derive(Default)]
pub struct Surfaces {
    /// For each lot that has an outline, its walls with their kinds.
    pub walls: Vec<Option<Polygon<FaceKind>>>,
    /// With `None`, each street is laid whole, as in format 1.
    pub paving: Option<Paving>,
    /// The outlines of the ground that the town has built on, which fields keep off.
    pub claimed: Vec<Vec<Vec2>>,
}

impl PlannedTown {
    pub fn id(&self) -> &str {
        &self.site.plot.id
    }
}
