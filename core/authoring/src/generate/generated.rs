//! The result of generating a world from a project: the world itself, and the intermediate data and
//! warnings that the editor shows.

use super::cache::ByAddress;
use super::explain::{self, TownlessCommunity};
use super::land::Land;
use super::progress::STEPS;
use super::shapes::outline_area_m2;
use super::sources::Sources;
use super::territory::{OwnerMap, TerritoryTotals};
use super::towns::{PlannedTown, frozen};
use super::unapplied::Unapplied;
use super::warning::Warning;
use crate::project::{
    BaseLand, FrozenTown, KeptBuilding, KeptTowns, PaintLayers, Project, Sculpt, StreetPlan,
    TownPlan,
};
use glam::Vec2;
use std::collections::BTreeMap;
use std::sync::Arc;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::{CommunityId, Plane, World};

/// A world, and what the editor needs to explain it and to preview a brush stroke on it.
#[derive(Clone)]
pub struct Generated {
    pub world: Arc<World>,
    /// The eroded land, which a project stores.
    pub base: Arc<BaseLand>,
    /// That land with the drawn landforms and the worked shores, which sculpting is added to.
    pub shaped_base: Arc<BaseLand>,
    /// The sculpting that the world was made with.
    pub sculpt: Sculpt,
    /// The ground paint that the world was made with.
    pub ground_paint: PaintLayers,
    /// The density of each resource, and the weight of each biome, before the designer's paint.
    pub natural_resources: Arc<Vec<Plane>>,
    pub natural_biomes: Vec<Plane>,
    /// The owner of each cell before the designer's territory paint is applied.
    pub automatic_territory: Arc<OwnerMap>,
    /// Each community that has no town, with the reason.
    pub townless: Vec<TownlessCommunity>,
    /// The area and the resources that each community owns.
    pub holdings: BTreeMap<CommunityId, TerritoryTotals>,
    /// The designer's edits that had no effect.
    pub unapplied: Vec<Unapplied>,
    pub warnings: Vec<Warning>,
    /// How long each of the [`STEPS`] took.
    pub timings_ms: [f32; STEPS.len()],
    /// Its towns' sites, names and street plans, and those that the project kept when it was made.
    pub(crate) kept_towns: Arc<KeptTowns>,
    pub(crate) grown_from: Arc<KeptTowns>,
    /// The sculpted land with its water, before anything was built.
    pub(crate) land: Arc<Land>,
    /// The planned towns, in the same order as the layout's towns.
    pub(super) towns: Vec<PlannedTown>,
    pub(super) sources: ByAddress<Sources>,
}

impl Generated {
    /// Returns a few sentences that explain a town's position, size, styles and materials. The list
    /// is empty if no town has the id.
    pub fn reasons(&self, id: &str) -> Vec<String> {
        let Some(index) = self.town_index(id) else {
            return Vec::new();
        };
        let built = &self.world.parts.layout.towns[index];
        explain::reasons(&self.towns[index], built, &self.world, &self.sources.styles)
    }

    /// Returns a snapshot of a town for the project to store, so that later edits do not replan it.
    /// `project` must be the project that this world was generated from.
    pub fn frozen_town(&self, id: &str, project: &Project) -> Option<FrozenTown> {
        let index = self.town_index(id)?;
        let planned = &self.towns[index];
        let built = &self.world.parts.layout.towns[index];

        let mut plan = TownPlan::clone(&planned.plan);
        for (lot, building) in plan.lots.iter_mut().zip(&built.buildings) {
            lot.kept = Some(KeptBuilding {
                style: building.style.clone(),
                resource: building.resource.clone(),
            });
        }

        let land = frozen::land_fingerprint(&plan, project, &self.shaped_base);
        let community = planned.site.community;
        Some(FrozenTown::new(built.name.clone(), community, land, plan))
    }

    /// Returns the text of each warning.
    pub fn warning_texts(&self) -> Vec<String> {
        self.warnings.iter().map(ToString::to_string).collect()
    }

    /// Returns a town's street plan. A town of rings and a frozen town have none.
    pub fn street_plan(&self, id: &str) -> Option<&StreetPlan> {
        self.towns[self.town_index(id)?].streets.as_deref()
    }

    /// Returns the outline of the block of a town that lies at a position.
    pub fn block_at(&self, id: &str, at_m: Vec2) -> Option<&[Vec2]> {
        let blocks = self.towns[self.town_index(id)?].blocks.as_ref()?;
        let around = blocks
            .outlines
            .iter()
            .filter(|outline| polyline::encloses(outline, at_m));
        // A block may lie in a hole of another.
        around
            .min_by(|a, b| outline_area_m2(a).total_cmp(&outline_area_m2(b)))
            .map(Vec::as_slice)
    }

    fn town_index(&self, id: &str) -> Option<usize> {
        self.towns.iter().position(|town| town.id() == id)
    }
}
