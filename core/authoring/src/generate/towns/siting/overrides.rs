//! Applies the designer's overrides (moving, resizing, freezing or deleting a town) to the
//! generated town sites. Freezing stores a town's plan in the project. No new town is generated
//! where one was moved or deleted, so one override never causes another change.

use crate::generate::land::Land;
use crate::generate::territory::{OwnerMap, owner_at};
use crate::generate::towns::kept::Kept;
use crate::generate::towns::orders::Orders;
use crate::generate::towns::site::{SiteOrigin, TownPlot, TownSite};
use crate::generate::unapplied::Unapplied;
use crate::project::{FrozenTown, Growth, Project, TownOverride};
use glam::Vec2;
use std::cmp::Reverse;
use std::sync::Arc;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::{Community, CommunityId};

/// Two towns are on top of each other if their centres are nearer than this fraction of the larger
/// radius.
const ON_TOP_FRACTION: f32 = 0.55;

/// A site, or the reason why there can be none.
type SiteResult = Result<TownSite, &'static str>;

/// A site that still has to find room, and the override that shaped it if there is one.
struct UnplacedSite<'a> {
    site: TownSite,
    town_override: Option<&'a TownOverride>,
}

/// A town's priority, from how much of it the designer chose. Where two towns overlap, the higher
/// priority stays. The derived ordering compares the fields from first to last.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct SitePriority {
    is_frozen: bool,
    is_imported: bool,
    is_placed: bool,
    is_sized: bool,
}

impl UnplacedSite<'_> {
    fn priority(&self) -> SitePriority {
        match self.town_override {
            Some(town_override) => SitePriority {
                is_frozen: town_override.frozen.is_some(),
                is_imported: town_override.traced.is_some(),
                is_placed: town_override.place.is_some(),
                is_sized: town_override.radius_m.is_some(),
            },
            None => SitePriority::default(),
        }
    }

    fn is_chosen_capital_of(&self, community: CommunityId) -> bool {
        self.site.community == community
            && self
                .town_override
                .is_some_and(|town_override| town_override.is_capital)
    }
}

/// Returns the final sites, in order of community and then of id. Adds to `unapplied` each override
/// that gives no site.
pub fn apply_overrides(
    land: &Land,
    orders: &Orders<'_>,
    owners: &OwnerMap,
    mut generated: Vec<TownSite>,
    unapplied: &mut Vec<Unapplied>,
) -> Vec<TownSite> {
    let project = orders.project;
    let mut contenders = Vec::new();
    for town_override in &project.overrides.towns {
        let index = generated
            .iter()
            .position(|site| site.plot.id == town_override.id);
        let original = index.map(|index| generated.remove(index));
        let resolver = OverrideResolver {
            land,
            project,
            owners,
            town_override,
            kept: orders.kept,
        };
        match resolver.site(original) {
            Ok(_) if town_override.is_deleted => {}
            Ok(site) => contenders.push(UnplacedSite {
                site,
                town_override: Some(town_override),
            }),
            Err(why) => unapplied.push(Unapplied::town(town_override, why)),
        }
    }

    for site in generated {
        // A community that founds no smaller towns needs no generated capital beside a chosen one.
        let community = project.community(site.community);
        let founds_towns =
            community.is_some_and(|community| community.growth.founds_smaller_towns());
        let has_chosen_capital = contenders
            .iter()
            .any(|other| other.is_chosen_capital_of(site.community));
        if founds_towns || !has_chosen_capital {
            contenders.push(UnplacedSite {
                site,
                town_override: None,
            });
        }
    }

    let mut sites = without_crowded(contenders, land, orders, unapplied);
    find_seniors(&mut sites, land, orders);
    sites.sort_by(|a, b| (a.community, &a.plot.id).cmp(&(b.community, &b.plot.id)));
    sites
}

/// Removes each site that lies on top of one of higher priority, or overlaps one when neither can
/// be planned round the other.
fn without_crowded(
    mut contenders: Vec<UnplacedSite<'_>>,
    land: &Land,
    orders: &Orders<'_>,
    unapplied: &mut Vec<Unapplied>,
) -> Vec<TownSite> {
    contenders.sort_by_key(|contender| Reverse(contender.priority()));

    let mut sites: Vec<TownSite> = Vec::new();
    for UnplacedSite {
        site,
        town_override,
    } in contenders
    {
        let mut higher_priority = sites.iter_mut();
        let Some(winner) = higher_priority.find(|other| displaces(other, &site, land, orders))
        else {
            sites.push(site);
            continue;
        };
        winner.displaced += 1;
        if let Some(town_override) = town_override {
            unapplied.push(Unapplied::town(
                town_override,
                "it would overlap another town",
            ));
        }
    }
    sites
}

fn displaces(winner: &TownSite, site: &TownSite, land: &Land, orders: &Orders<'_>) -> bool {
    if !winner.plot.crowds(&site.plot, land, 0.0) {
        return false;
    }
    let offset_m = site.plot.centre_m - winner.plot.centre_m;
    let edit_of = |site: &TownSite| orders.project.overrides.town(&site.plot.id);
    let outline = edit_of(winner).and_then(|edit| edit.design.outline.as_ref());
    if let Some(placed) = orders.tracing_of(winner) {
        // Its circle may be mostly empty, so only its buildings count.
        let buildings = placed.in_world(winner.plot.centre_m).buildings;
        let mut corners_m = buildings.iter().map(|building| building.rings[0][0]);
        return !orders.can_yield(site)
            || corners_m.any(|at_m| at_m.distance(site.plot.centre_m) < site.plot.radius_m);
    }
    let is_on_top = match outline {
        Some(outline) => polyline::encloses(outline, offset_m),
        None => offset_m.length() < ON_TOP_FRACTION * winner.plot.radius_m.max(site.plot.radius_m),
    };

    // A town that has yet to grow must not take ground from one that the designer has fixed.
    let kept_of = |site: &TownSite| orders.kept.town(&site.plot.id);
    let is_fixed = winner.frozen().is_some()
        || kept_of(winner).is_some_and(|town| orders.kept.is_the_designers(town));
    let is_unbuilt =
        edit_of(site).is_none() && kept_of(site).is_none_or(|town| town.plan.is_none());
    let has_blocks = |site: &TownSite| {
        site.frozen()
            .is_some_and(|frozen| !frozen.plan.is_of_rings())
    };
    // A frozen town of blocks was planned round its neighbours, and so stays beside a frozen one.
    let can_share = orders.can_yield(winner)
        || orders.can_yield(site)
        || site.frozen().is_some() && (has_blocks(winner) || has_blocks(site));
    is_on_top || is_fixed && is_unbuilt || !can_share
}

/// Of each two sites that overlap, makes the younger a suburb of the older. A generated town is
/// older than any that the designer moved, resized or added, so none of those disturbs it.
fn find_seniors(sites: &mut [TownSite], land: &Land, orders: &Orders<'_>) {
    let youth = |site: &TownSite| {
        let edit = orders
            .project
            .overrides
            .towns
            .iter()
            .position(|edit| edit.id == site.plot.id);
        (orders.can_yield(site), site.sizing.is_none(), edit)
    };
    for index in 0..sites.len() {
        let site = &sites[index];
        let overlapping = sites.iter().filter(|other| {
            other.plot.crowds(&site.plot, land, 0.0) && other.plot.id != site.plot.id
        });
        let older = overlapping.filter(|other| youth(other) < youth(site));
        sites[index].seniors = older.map(|other| other.plot.id.clone()).collect();
    }
}

/// Computes the site that one override asks for.
struct OverrideResolver<'a> {
    land: &'a Land,
    project: &'a Project,
    owners: &'a OwnerMap,
    town_override: &'a TownOverride,
    kept: &'a Kept<'a>,
}

impl OverrideResolver<'_> {
    /// Returns the site that the override asks for. `generated` is the generated site with the same
    /// id, if there is one.
    fn site(&self, generated: Option<TownSite>) -> SiteResult {
        if let Some(frozen) = &self.town_override.frozen {
            return self.frozen_site(frozen);
        }
        let Some(place) = self.town_override.place else {
            return Ok(self.unmoved_site(generated.ok_or("this town is no longer generated")?));
        };

        let centre_m = (place * self.land.field.size_m).round();
        // A town that stands already loses only the houses that water or a zone covers.
        // An imported town's centre is no square.
        let is_new_here = !self.kept.stands_at(&self.town_override.id, centre_m)
            && self.town_override.traced.is_none();
        if is_new_here && !self.land.is_dry(centre_m) {
            return Err("its square would be in the water");
        }
        // Any value other than 0 is the paint of a no-build zone.
        if is_new_here && self.project.zones.nearest(place) != 0 {
            return Err("its square is in a zone where building is forbidden");
        }
        match generated {
            Some(site) if site.plot.centre_m == centre_m => Ok(self.unmoved_site(site)),
            Some(site) => self.placed_site(centre_m, site.plot.radius_m),
            None => self.placed_site(centre_m, TownOverride::RADIUS.default),
        }
    }

    fn frozen_site(&self, frozen: &Arc<FrozenTown>) -> SiteResult {
        let centre_m = frozen.plan.centre_m;
        if !self.land.field.contains(centre_m) {
            return Err("it lies beyond the edge of the world");
        }

        let community = match self.project.community(frozen.community) {
            Some(community) => community.id,
            None => self.community_at(centre_m)?,
        };
        Ok(TownSite {
            plot: self.plot(centre_m, frozen.plan.radius_m),
            community,
            founder: community,
            origin: SiteOrigin::Frozen(frozen.clone()),
            seniors: Vec::new(),
            sizing: None,
            displaced: 0,
        })
    }

    /// Keeps a generated site's position, and applies the override's radius and roll (its random
    /// seed).
    fn unmoved_site(&self, mut site: TownSite) -> TownSite {
        let radius_m = self.town_override.radius_m.unwrap_or(site.plot.radius_m);
        if radius_m != site.plot.radius_m {
            // `sizing` explains a generated radius, so it no longer applies.
            site.sizing = None;
        }
        site.plot = self.plot(site.plot.centre_m, radius_m);
        site
    }

    fn placed_site(&self, centre_m: Vec2, default_radius_m: f32) -> SiteResult {
        let community = self.community_at(centre_m)?;
        Ok(TownSite {
            plot: self.plot(
                centre_m,
                self.town_override.radius_m.unwrap_or(default_radius_m),
            ),
            community,
            founder: community,
            origin: SiteOrigin::Placed,
            seniors: Vec::new(),
            sizing: None,
            displaced: 0,
        })
    }

    fn plot(&self, centre_m: Vec2, radius_m: f32) -> TownPlot {
        let id = self.town_override.id.clone();
        TownPlot::new(
            self.land,
            id,
            centre_m,
            radius_m,
            self.town_override.plan_seed,
        )
    }

    /// Returns the owner of a position, or else the community with the nearest centre.
    fn community_at(&self, at_m: Vec2) -> Result<CommunityId, &'static str> {
        let fraction = at_m / self.land.field.size_m;
        if let Some(owner) = owner_at(self.owners, fraction)
            && self.project.community(owner).is_some()
        {
            return Ok(owner);
        }

        let distance = |community: &Community<Growth>| {
            let centres = community.growth.centres.iter();
            let distances = centres.map(|centre| centre.distance(fraction));
            distances.fold(f32::MAX, f32::min)
        };
        let communities = self.project.communities.iter();
        match communities.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            Some(nearest) => Ok(nearest.id),
            None => Err("there is no community to own it"),
        }
    }
}
