//! Decides which of the towns that the project keeps still hold, and lists those of this world for
//! the next edit to keep.

use super::brief::TownBrief;
use super::planned::PlannedTown;
use super::site::{SiteOrigin, SiteSizing, TownPlot, TownSite};
use crate::generate::land::Land;
use crate::generate::territory::{OwnerMap, owner_at};
use crate::project::{
    Growth, KeptSite, KeptTown, KeptTowns, Project, StreetPlan, TERRITORY_AUTOMATIC,
};
use glam::Vec2;
use std::collections::BTreeMap;
use std::sync::Arc;
use worldloom_runtime::geometry::Key;

fn hash_of(start: Key, numbers: impl IntoIterator<Item = f32>) -> Key {
    numbers
        .into_iter()
        .fold(start, |hash, number| hash.with(number.to_bits().into()))
}

/// Hashes the settings that reshape all of the land. A new value regrows the towns.
fn land_hash(project: &Project) -> Key {
    let terrain = &project.terrain;
    hash_of(
        project
            .land_inputs_hash()
            .with(project.has_format_1_plans.into()),
        [terrain.sea_level_m, terrain.shores],
    )
}

fn spread_hash(start: Key, growth: &Growth) -> Key {
    hash_of(
        start,
        growth
            .centres
            .iter()
            .flat_map(Vec2::to_array)
            .chain([growth.influence]),
    )
}

fn growth_hash(growth: &Growth) -> Key {
    let count = growth.town_count.map_or(-1.0, |count| count as f32);
    hash_of(
        spread_hash(Key::default(), growth),
        [growth.settlement, growth.town_size, count],
    )
}

fn territory_hash(project: &Project) -> Key {
    let communities = project.communities.iter();
    communities.fold(Key::default(), |hash, community| {
        spread_hash(hash.with(community.id.cell().into()), &community.growth)
    })
}

/// The project's kept towns, as far as they hold for the project as it is now.
pub struct Kept<'a> {
    project: &'a Project,
    is_same_land: bool,
    /// The sites that still hold, with their present owners.
    pub sites: Vec<TownSite>,
}

impl<'a> Kept<'a> {
    pub fn of(project: &'a Project, land: &Land, owners: &OwnerMap) -> Self {
        let kept = &project.kept_towns;
        let is_same_land = kept.land_hash == land_hash(project);
        let is_same_territory = kept.territory_hash == territory_hash(project);
        let towns = kept.towns.iter().filter(|_| is_same_land);
        let sites = towns
            .filter_map(|town| present_site(town, project, land, owners, is_same_territory))
            .collect();
        Self {
            project,
            is_same_land,
            sites,
        }
    }

    /// Returns what is kept of a town, if its site holds or the designer has fixed it.
    pub fn town(&self, id: &str) -> Option<&'a KeptTown> {
        let town = self.project.kept_towns.town(id)?;
        let edit = self.project.overrides.town(id);
        let is_pinned = edit.is_some_and(|edit| edit.place.is_some());
        let holds =
            self.is_same_land && (is_pinned || self.sites.iter().any(|site| site.plot.id == id));
        (holds || self.is_the_designers(town)).then_some(town)
    }

    /// Returns whether the designer has locked or shaped a plan, which then outlasts a new seed.
    pub fn is_the_designers(&self, town: &KeptTown) -> bool {
        let is_shaped = town.plan.as_ref().is_some_and(|plan| plan.is_shaped);
        self.project
            .overrides
            .town(&town.id)
            .is_some_and(|edit| is_shaped || edit.design.has_locks())
    }

    /// Returns whether a town has a kept plan at this position.
    pub fn stands_at(&self, id: &str, centre_m: Vec2) -> bool {
        let plan = self.town(id).and_then(|town| town.plan.as_ref());
        plan.is_some_and(|plan| plan.centre_m == centre_m)
    }

    /// Returns a town's kept plan, unless that was made for another place, size, pattern or style.
    pub fn plan_for(&self, brief: &TownBrief) -> Option<Arc<StreetPlan>> {
        let plot = &brief.plot;
        let town = self.town(&plot.id)?;
        let plan = town.plan.as_ref()?;
        if plan.design_hash != brief.design_hash
            || (plan.radius_m != plot.radius_m && brief.design.outline.is_none())
        {
            return None;
        }
        if self.is_the_designers(town) {
            let mut plan = plan.clone();
            if plan.centre_m != plot.centre_m {
                Arc::make_mut(&mut plan).move_to(plot.centre_m);
            }
            return Some(plan);
        }
        let mut offered = brief
            .rules
            .patterns
            .iter()
            .filter(|pattern| pattern.weight > 0.0);
        let is_offered =
            brief.design.pattern.is_some() || offered.any(|pattern| pattern.name == plan.pattern);
        (is_offered && plan.centre_m == plot.centre_m && plan.rules_hash == brief.rules_hash())
            .then(|| plan.clone())
    }

    /// Lists this world's towns. `generated` are the sites before any override. A town that cannot
    /// be built just now stays in the list, so that it returns when it can.
    pub fn with_world(&self, generated: &[TownSite], planned: &[PlannedTown]) -> KeptTowns {
        let project = self.project;
        let mut towns = BTreeMap::new();
        for edit in &project.overrides.towns {
            if let Some(town) = self.town(&edit.id) {
                towns.insert(
                    edit.id.as_str(),
                    KeptTown {
                        site: None,
                        ..town.clone()
                    },
                );
            }
        }
        for site in generated {
            let id = site.plot.id.as_str();
            let old = self.town(id).cloned().unwrap_or(blank_town(site));
            let holds = self.sites.iter().any(|kept| kept.plot.id == id);
            towns.insert(
                id,
                if holds {
                    old
                } else {
                    KeptTown {
                        site: kept_site(site, project),
                        founder: site.founder,
                        ..old
                    }
                },
            );
        }
        for town in planned {
            let entry = towns
                .entry(town.id())
                .or_insert_with(|| blank_town(&town.site));
            entry.name = Some(town.name.clone());
            if town.site.frozen().is_none() {
                entry.plan.clone_from(&town.streets);
            }
        }
        KeptTowns {
            land_hash: land_hash(project),
            territory_hash: territory_hash(project),
            towns: towns.into_values().collect(),
        }
    }
}

fn blank_town(site: &TownSite) -> KeptTown {
    KeptTown {
        id: site.plot.id.clone(),
        name: None,
        founder: site.founder,
        site: None,
        plan: None,
    }
}

fn kept_site(site: &TownSite, project: &Project) -> Option<KeptSite> {
    let sizing = site.sizing?;
    Some(KeptSite {
        centre_m: site.plot.centre_m,
        radius_m: site.plot.radius_m,
        is_capital: site.origin == SiteOrigin::Concentration,
        wanted_radius_m: sizing.wanted_radius_m,
        reachable_fraction: sizing.reachable_fraction,
        growth_hash: growth_hash(&project.community(site.founder)?.growth),
    })
}

/// Returns a kept site under whoever owns its land now. It lapses if its founder's settings have
/// changed, or if it has been lost to a community that moved, was added or grew stronger.
fn present_site(
    town: &KeptTown,
    project: &Project,
    land: &Land,
    owners: &OwnerMap,
    is_same_territory: bool,
) -> Option<TownSite> {
    let site = town.site?;
    let fraction = site.centre_m / land.field.size_m;
    let owner = owner_at(owners, fraction);
    let founder = project.community(town.founder);
    let is_same_growth =
        founder.is_some_and(|founder| growth_hash(&founder.growth) == site.growth_hash);
    let is_painted = project.territory.nearest(fraction) != TERRITORY_AUTOMATIC;
    let holds = match owner {
        Some(owner) if owner == town.founder => is_same_growth,
        Some(_) => is_painted || is_same_territory,
        None => is_same_growth && (is_painted || is_same_territory),
    };
    holds.then(|| TownSite {
        plot: TownPlot::new(land, town.id.clone(), site.centre_m, site.radius_m, 0),
        community: owner.unwrap_or(town.founder),
        founder: town.founder,
        origin: if site.is_capital && is_same_growth {
            SiteOrigin::Concentration
        } else {
            SiteOrigin::Random
        },
        sizing: Some(SiteSizing {
            wanted_radius_m: site.wanted_radius_m,
            reachable_fraction: site.reachable_fraction,
        }),
        displaced: 0,
        seniors: Vec::new(),
    })
}
