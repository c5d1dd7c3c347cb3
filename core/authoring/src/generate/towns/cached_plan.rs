//! Plans one town, step by step, and reuses each step of its last plan whose inputs are unchanged.

use super::blocks::{self, TownBlocks};
use super::brief::TownBrief;
use super::footprints::claimed_ground;
use super::planned::Surfaces;
use super::planning::{self, Amendments};
use super::site::{TownPlot, TownSite};
use super::{fitting, ground, party_walls, streets, traced};
use crate::generate::cache::ByAddress;
use crate::generate::land::BuildableLand;
use crate::generate::ways::Paving;
use crate::project::{PlacedTracing, StreetPlan, TownPlan};
use glam::Vec2;
use std::sync::Arc;
use worldloom_runtime::geometry::{Changes, Key};

/// A plan with fewer lots than this makes no town.
const MIN_LOTS: usize = 3;
/// A town of blocks looks this far beyond its circle, for water that boats can use.
const HARBOUR_REACH_M: f32 = 130.0;

/// What a town is planned from, besides the land.
pub struct TownOrder<'a> {
    pub site: &'a TownSite,
    /// A town of rings has none.
    pub brief: Option<TownBrief>,
    pub kept_streets: Option<Arc<StreetPlan>>,
    /// An imported town has this in place of streets and blocks.
    pub traced: Option<PlacedTracing>,
    pub amendments: Amendments,
    pub options: PlanOptions,
}

#[derive(Clone, Copy, PartialEq)]
pub struct PlanOptions {
    /// For a town of rings: whether it may have a wall, and fields.
    pub may_have_wall: bool,
    pub has_fields: bool,
    /// Whether its streets meet in junctions. If not, each is laid whole, and they overlap.
    pub has_junctions: bool,
}

#[derive(Clone)]
pub struct CachedPlan {
    plot: TownPlot,
    brief: Option<TownBrief>,
    traced: Option<PlacedTracing>,
    options: PlanOptions,
    land_fingerprint: Key,
    is_frozen: bool,
    /// What `streets` was made from, if it was not simply kept.
    kept_streets: Option<Arc<StreetPlan>>,
    obstacles: Vec<Vec<Vec2>>,
    pub streets: Option<Arc<StreetPlan>>,
    pub blocks: Option<Arc<TownBlocks>>,
    /// Its plan before and after the designer's buildings and removals.
    original: ByAddress<TownPlan>,
    amendments: Amendments,
    pub amended: ByAddress<TownPlan>,
    pub surfaces: Arc<Surfaces>,
    /// The ids of the generated objects that the amendments removed.
    pub removed_ids: Vec<String>,
}

impl CachedPlan {
    pub fn id(&self) -> &str {
        &self.plot.id
    }

    pub fn makes_a_town(&self) -> bool {
        match self.traced {
            Some(_) => !self.original.lots.is_empty(),
            None => !self.original.streets.is_empty() && self.original.lots.len() >= MIN_LOTS,
        }
    }

    /// `changes` are those of the land since the last plan.
    pub fn make(
        buildable: BuildableLand<'_>,
        order: TownOrder<'_>,
        last: Option<&Self>,
        changes: &Changes,
    ) -> Self {
        let TownOrder {
            site,
            brief,
            kept_streets,
            traced,
            mut amendments,
            options,
        } = order;
        let frozen = site.frozen().map(|frozen| &frozen.plan);
        let seen = TownPlot {
            radius_m: site.plot.radius_m + HARBOUR_REACH_M * f32::from(brief.is_some()),
            ..site.plot.clone()
        };
        let same_brief = last.filter(|last| {
            last.plot == site.plot
                && last.brief == brief
                && last.traced == traced
                && last.is_frozen == frozen.is_some()
        });
        let land_fingerprint = match same_brief {
            Some(last) if !changes.touches(ground::seen_m(buildable, &seen)) => {
                last.land_fingerprint
            }
            _ => ground::fingerprint(buildable, &seen),
        };
        let same_land = same_brief
            .filter(|last| last.land_fingerprint == land_fingerprint && last.options == options);

        let obstacles = amendments.added_buildings();
        let streets = match (
            brief.as_ref().filter(|_| traced.is_none()),
            &kept_streets,
            same_land,
        ) {
            (None, ..) => None,
            (Some(brief), Some(kept), _) if !streets::is_behind(kept, brief) => Some(kept.clone()),
            (.., Some(last))
                if last.kept_streets == kept_streets && last.obstacles == obstacles =>
            {
                last.streets.clone()
            }
            (Some(brief), Some(kept), _) => {
                Some(streets::update(buildable, brief, &obstacles, kept).into())
            }
            (Some(brief), None, _) => streets::plan(buildable, brief, &obstacles).map(Arc::new),
        };
        let blocks = match (same_brief, &brief, &streets) {
            (Some(last), ..) if last.streets == streets => last.blocks.clone(),
            (_, Some(brief), Some(streets)) => Some(blocks::cut(brief, streets).into()),
            _ => None,
        };

        let unchanged = same_land.filter(|last| {
            last.streets == streets && frozen.is_none_or(|frozen| *frozen == *last.original)
        });
        let original = match (unchanged, frozen, &brief, &streets, &blocks) {
            (Some(last), ..) => last.original.clone(),
            (_, Some(frozen), ..) => ByAddress::new(frozen.clone()),
            (_, _, Some(brief), Some(streets), Some(blocks)) => {
                ByAddress::new(fitting::fit(buildable, brief, streets, blocks))
            }
            _ => ByAddress::new(match (&traced, &brief) {
                (Some(placed), Some(brief)) => traced::fit(buildable, brief, placed),
                (Some(_), None) => traced::unbuilt(buildable, &site.plot),
                (None, _) => planning::plan(
                    buildable,
                    &site.plot,
                    options.may_have_wall,
                    options.has_fields,
                ),
            }),
        };
        if blocks.is_some() {
            amendments.forget_drawn_streets();
        }

        let mut plan = Self {
            plot: site.plot.clone(),
            brief,
            traced,
            options,
            land_fingerprint,
            is_frozen: frozen.is_some(),
            kept_streets,
            obstacles,
            streets,
            blocks,
            amended: original.clone(),
            original,
            amendments,
            surfaces: Arc::default(),
            removed_ids: Vec::new(),
        };
        match unchanged.filter(|last| last.amendments == plan.amendments) {
            Some(last) => {
                plan.amended = last.amended.clone();
                plan.surfaces = last.surfaces.clone();
                plan.removed_ids.clone_from(&last.removed_ids);
            }
            None => plan.amend(buildable, site),
        }
        plan
    }

    fn amend(&mut self, buildable: BuildableLand<'_>, site: &TownSite) {
        if !self.amendments.is_empty() {
            let amended = self.amendments.apply(buildable, site, &self.original);
            self.amended = ByAddress::new(amended.plan);
            self.removed_ids = amended.removed_ids;
        }
        let plan = &*self.amended;
        let squares = Vec::from_iter(plan.square_outlines());
        let has_junctions = self.options.has_junctions || !plan.is_of_rings();
        self.surfaces = Arc::new(Surfaces {
            claimed: claimed_ground(plan),
            walls: party_walls::of_lots(plan, &self.amendments.building_outlines()),
            paving: has_junctions.then(|| Paving::of(&plan.streets, &squares, 2.0 * plan.rim_m())),
        });
    }
}
