//! Generates the towns: chooses the sites, plans each town's streets and lots, and gives it styles
//! and a name. Each plan is cached separately, so an edit replans only the towns that it affects.

use super::cached_plan::CachedPlan;
use super::drawn::DrawnWays;
use super::kept::Kept;
use super::names;
use super::orders::Orders;
use super::planned::{PlannedTown, Towns};
use super::site::{SiteOrigin, TownSite};
use super::siting::{self, SiteSurvey};
use super::streets::Pattern;
use super::style_mix::StyleMix;
use crate::generate::cache::{ByAddress, Cached};
use crate::generate::land::{BuildableLand, Land};
use crate::generate::sources::Sources;
use crate::generate::territory::OwnerMap;
use crate::generate::unapplied::Unapplied;
use crate::project::{Layer, Project, RINGS, Roadway, TownOverride};
use glam::Vec2;
use rayon::prelude::*;
use worldloom_runtime::geometry::Changes;

/// Plans the towns of a project, and caches the plans for the next run.
#[derive(Default)]
pub struct TownPlanner {
    survey: Cached<ByAddress<Land>, SiteSurvey>,
    plans: Vec<CachedPlan>,
    /// The land and the no-build zones of those plans.
    planned_on: Option<(ByAddress<Land>, Layer<u8>)>,
}

impl TownPlanner {
    /// Plans every town. Each of the designer's overrides that cannot be applied is added to
    /// `unapplied`.
    pub fn plan(
        &mut self,
        project: &Project,
        land: &ByAddress<Land>,
        sources: &Sources,
        owners: &OwnerMap,
        readiness_at: &dyn Fn(Vec2) -> f32,
        unapplied: &mut Vec<Unapplied>,
    ) -> Towns {
        let buildable = BuildableLand::new(land, project);
        let survey = self
            .survey
            .update(land.clone(), |land, earlier| match earlier {
                Some(old) => {
                    SiteSurvey::since(land, Some(&old.result), &land.changes_since(&old.inputs))
                }
                None => SiteSurvey::of(land),
            });
        let kept = Kept::of(project, land, owners);
        let orders = Orders {
            project,
            sources,
            kept: &kept,
        };
        let mut generated = siting::choose_sites(
            buildable,
            &survey,
            owners,
            &project.communities,
            readiness_at,
            kept.sites.clone(),
        );
        if !project.has_format_1_plans {
            let last_resort = siting::LastResort {
                buildable,
                owners,
                cell_m: survey.cell_m,
                readiness_at,
                edited: &project.overrides.towns,
            };
            last_resort.add_sites(&project.communities, &mut generated);
        }
        let sites = siting::apply_overrides(land, &orders, owners, generated.clone(), unapplied);
        let drawn = DrawnWays::split(land, project, &sources.catalogue, &sites);
        let changes = match &self.planned_on {
            Some((land, zones)) => buildable.changes_since(land, zones),
            None => Changes::everywhere(land.field.size_m),
        };
        self.plans = self.plan_each(buildable, &changes, &orders, &sites, &drawn.streets);
        self.planned_on = Some((land.clone(), project.zones.clone()));

        let mut planned = Vec::new();
        let mut removed_ids = Vec::new();
        for (site, plan) in sites.into_iter().zip(&self.plans) {
            removed_ids.extend_from_slice(&plan.removed_ids);
            let style_mix = StyleMix::of(&site, project, &sources.styles, owners);
            if let Some(town_override) = project.overrides.town(&site.plot.id)
                && let Some(why) = why_unapplied(town_override, &site, plan, &style_mix, land)
            {
                unapplied.push(Unapplied::town(town_override, why));
            }
            if plan.makes_a_town() {
                planned.push(PlannedTown {
                    site,
                    plan: plan.amended.clone(),
                    streets: plan.streets.clone(),
                    blocks: plan.blocks.clone(),
                    surfaces: plan.surfaces.clone(),
                    name: String::new(),
                    is_capital: false,
                    style_mix,
                });
            }
        }
        choose_capitals(&mut planned, project);
        names::name_towns(&mut planned, project, &sources.styles, &kept);
        Towns {
            kept: kept.with_world(&generated, &planned),
            planned,
            drawn_roads: drawn.roads,
            removed_ids,
        }
    }

    /// Plans the sites in parallel, each after any that it is a suburb of.
    fn plan_each(
        &self,
        buildable: BuildableLand<'_>,
        changes: &Changes,
        orders: &Orders<'_>,
        sites: &[TownSite],
        drawn_streets: &[Vec<Roadway>],
    ) -> Vec<CachedPlan> {
        let mut plans: Vec<Option<CachedPlan>> = vec![None; sites.len()];
        while plans.iter().any(Option::is_none) {
            let done = |id: &String| plans.iter().flatten().find(|plan| plan.id() == id);
            let mut ready = Vec::from_iter((0..sites.len()).filter(|&index| {
                plans[index].is_none() && sites[index].seniors.iter().all(|id| done(id).is_some())
            }));
            // The largest start first, so that no core is left waiting for one at the end.
            ready.sort_by(|&a, &b| sites[b].plot.radius_m.total_cmp(&sites[a].plot.radius_m));
            let plan_one = |index: usize| {
                let site = &sites[index];
                let neighbours = site
                    .seniors
                    .iter()
                    .filter_map(done)
                    .filter(|plan| plan.makes_a_town());
                let order = orders.order(
                    site,
                    &drawn_streets[index],
                    neighbours.map(|plan| plan.amended.clone()).collect(),
                );
                let last = self.plans.iter().find(|plan| plan.id() == site.plot.id);
                (index, CachedPlan::make(buildable, order, last, changes))
            };
            let made: Vec<_> = ready
                .into_par_iter()
                .with_max_len(1)
                .map(plan_one)
                .collect();
            for (index, plan) in made {
                plans[index] = Some(plan);
            }
        }
        plans.into_iter().flatten().collect()
    }
}

/// Returns the reason why the designer's override of a town did not take effect, or `None` if it
/// did.
fn why_unapplied(
    town_override: &TownOverride,
    site: &TownSite,
    plan: &CachedPlan,
    style_mix: &StyleMix,
    land: &Land,
) -> Option<&'static str> {
    let chosen = town_override
        .design
        .pattern
        .as_deref()
        .filter(|_| site.frozen().is_none());
    if !plan.makes_a_town() {
        if town_override.traced.is_some() {
            return Some("none of its buildings can stand there, or no style has a <Towns> row");
        }
        let waits_for_streets = plan.amended.streets.is_empty()
            && chosen
                .and_then(Pattern::find)
                .is_some_and(|pattern| !pattern.has_own_streets);
        if waits_for_streets {
            return Some("it has only the streets that you draw; draw some with the Line tool");
        }
        if !site.seniors.is_empty() {
            return Some("the town beside it, and the lie of the land, leave it no room");
        }
        return Some("the ground there is too steep, too wet or closed to building");
    }
    if chosen.is_some_and(|name| Pattern::find(name).is_none()) {
        return Some("there is no such street pattern");
    }
    if chosen.is_some_and(|name| name != RINGS) && plan.amended.is_of_rings() {
        return Some(
            "no style has a <Towns> row, which its pattern needs; try Update built-in styles",
        );
    }
    if let Some(style) = &town_override.style
        && *style != style_mix.main_style
    {
        return Some("the project has no such style");
    }
    if town_override.traced.is_none()
        && plan.amended.ground.height_at(site.plot.centre_m) < land.sea_level_m
    {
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
            let is_generated = town.site.origin == SiteOrigin::Concentration
                && town.site.founder == town.site.community;
            (is_chosen, is_generated, town.plan.radius_m as u32)
        });
        if let Some(capital) = capital {
            capital.is_capital = true;
        }
    }
}
