//! Generates the towns: chooses the sites, plans each town's streets and lots, and gives it styles
//! and a name. Each plan is cached separately, so an edit replans only the towns that it affects.

use super::drawn::DrawnWays;
use super::planned::{PlannedTown, Towns};
use super::planning::{self, Amendments};
use super::site::{SiteOrigin, TownPlot, TownSite};
use super::siting::{self, SiteSurvey};
use super::style_mix::StyleMix;
use super::{ground, names};
use crate::generate::cache::{ByAddress, Cached};
use crate::generate::land::{BuildableLand, Land};
use crate::generate::territory::OwnerMap;
use crate::generate::unapplied::Unapplied;
use crate::project::{Project, Style, TownOverride, TownPlan};
use glam::Vec2;
use rayon::prelude::*;
use worldloom_runtime::geometry::Key;

/// A plan with fewer lots than this makes no town.
const MIN_LOTS: usize = 3;

/// Plans the towns of a project, and caches the plans for the next run.
#[derive(Default)]
pub struct TownPlanner {
    survey: Cached<ByAddress<Land>, SiteSurvey>,
    plans: Vec<CachedPlan>,
}

impl TownPlanner {
    /// Plans every town. Each of the designer's overrides that cannot be applied is added to
    /// `unapplied`.
    pub fn plan(
        &mut self,
        project: &Project,
        land: &ByAddress<Land>,
        styles: &[Style],
        owners: &OwnerMap,
        readiness_at: &dyn Fn(Vec2) -> f32,
        unapplied: &mut Vec<Unapplied>,
    ) -> Towns {
        let buildable = BuildableLand::new(land, project);
        let survey = self.survey.get(land.clone(), |land| SiteSurvey::of(land));
        let generated = siting::choose_sites(
            buildable,
            &survey,
            owners,
            &project.communities,
            readiness_at,
        );
        let sites = siting::apply_overrides(land, project, owners, generated, unapplied);

        let drawn = DrawnWays::split(land, project, &sites);
        self.plans = sites
            .par_iter()
            .zip(drawn.streets)
            .with_max_len(1)
            .map(|(site, streets)| {
                let amendments = Amendments::of(&site.plot, project, streets);
                CachedPlan::reuse_or_make(buildable, site, amendments, &self.plans)
            })
            .collect();

        let mut planned = Vec::new();
        let mut removed_ids = Vec::new();
        for (site, plan) in sites.into_iter().zip(&self.plans) {
            removed_ids.extend_from_slice(&plan.removed_ids);
            let style_mix = StyleMix::of(&site, project, styles, owners);
            if let Some(town_override) = project.overrides.town(&site.plot.id)
                && let Some(why) = why_unapplied(town_override, plan, &style_mix, land)
            {
                unapplied.push(Unapplied::town(town_override, why));
            }
            if plan.makes_a_town() {
                planned.push(PlannedTown {
                    site,
                    plan: plan.amended.clone(),
                    name: String::new(),
                    is_capital: false,
                    style_mix,
                });
            }
        }

        choose_capitals(&mut planned, project);
        names::name_towns(&mut planned, project, styles);
        Towns {
            planned,
            drawn_roads: drawn.roads,
            removed_ids,
        }
    }
}

/// One town's plan, before and after its amendments (the designer's edits inside the town, such as
/// drawn streets), with its cache key.
#[derive(Clone)]
struct CachedPlan {
    inputs: PlanInputs,
    original: ByAddress<TownPlan>,
    amendments: Amendments,
    amended: ByAddress<TownPlan>,
    /// The ids of the generated objects that the amendments removed.
    removed_ids: Vec<String>,
}

#[derive(Clone, PartialEq)]
struct PlanInputs {
    plot: TownPlot,
    land_fingerprint: Key,
    is_frozen: bool,
}

impl CachedPlan {
    /// Returns a town's plan, reusing whatever is still valid in the `earlier` plans.
    fn reuse_or_make(
        buildable: BuildableLand<'_>,
        site: &TownSite,
        amendments: Amendments,
        earlier: &[Self],
    ) -> Self {
        let frozen = site.frozen().map(|frozen| &frozen.plan);
        let inputs = PlanInputs {
            plot: site.plot.clone(),
            land_fingerprint: ground::fingerprint(buildable, &site.plot),
            is_frozen: frozen.is_some(),
        };
        let known = earlier.iter().find(|known| {
            known.inputs == inputs && frozen.is_none_or(|frozen| *frozen == *known.original)
        });

        let original = match (known, frozen) {
            (Some(known), _) if known.amendments == amendments => return known.clone(),
            (Some(known), _) => known.original.clone(),
            (None, Some(frozen)) => ByAddress::new(frozen.clone()),
            (None, None) => ByAddress::new(planning::plan(buildable, &site.plot)),
        };

        let mut cached = Self {
            inputs,
            amended: original.clone(),
            original,
            amendments,
            removed_ids: Vec::new(),
        };
        if cached.amendments != Amendments::default() {
            let amended = cached.amendments.apply(buildable, site, &cached.original);
            cached.amended = ByAddress::new(amended.plan);
            cached.removed_ids = amended.removed_ids;
        }
        cached
    }

    fn makes_a_town(&self) -> bool {
        !self.original.streets.is_empty() && self.original.lots.len() >= MIN_LOTS
    }
}

/// Returns the reason why the designer's override of a town did not take effect, or `None` if it
/// did.
fn why_unapplied(
    town_override: &TownOverride,
    plan: &CachedPlan,
    style_mix: &StyleMix,
    land: &Land,
) -> Option<&'static str> {
    if !plan.makes_a_town() {
        return Some("the ground there is too steep, too wet or closed to building");
    }
    if let Some(style) = &town_override.style
        && *style != style_mix.main_style
    {
        return Some("the project has no such style");
    }
    if plan.amended.ground.height_at(plan.inputs.plot.centre_m) < land.sea_level_m {
        return Some("the town still exists, but lies under the sea");
    }
    None
}

/// Marks each community's capital: the town that the designer chose, or else the generated capital,
/// or else the largest town. `towns` must be sorted by community.
fn choose_capitals(towns: &mut [PlannedTown], project: &Project) {
    for rivals in towns.chunk_by_mut(|a, b| a.site.community == b.site.community) {
        let capital = rivals.iter_mut().max_by_key(|town| {
            let town_override = project.overrides.town(town.id());
            let is_chosen = town_override.is_some_and(|chosen| chosen.is_capital);
            let is_generated = town.site.origin == SiteOrigin::Concentration;
            (is_chosen, is_generated, town.plan.radius_m as u32)
        });
        if let Some(capital) = capital {
            capital.is_capital = true;
        }
    }
}
