//! Chooses the town sites from a list of suitable positions (candidates). A community (a faction)
//! gets a capital near its centres, the points that its territory spreads from, and smaller towns
//! at random.
//!
//! Each possible town is scored as a claim. Claims are granted greedily, best first, unless they
//! crowd an earlier town.

use super::survey::{SiteCandidate, SiteSurvey, reachable_fraction};
use crate::generate::compass::CROSS;
use crate::generate::land::{BuildableLand, Land};
use crate::generate::territory::{OwnerMap, owner_at};
use crate::generate::towns::site::{SiteOrigin, SiteSizing, TownPlot, TownSite};
use crate::project::{Growth, TownOverride};
use glam::Vec2;
use worldloom_runtime::geometry::lerp;
use worldloom_runtime::world::Community;

/// No zone that forbids building may lie this near a town's centre.
const ZONE_CLEARANCE_M: f32 = 22.0;

/// The distance at which a centre's pull on the capital halves, as a fraction of the world's longer
/// side.
const PULL_REACH: f32 = 0.14;
/// The pull of a community's other centres. Its main centre, the first, has a pull of 1.
const MINOR_CENTRE_PULL: f32 = 0.7;
/// What the richest resources add to a candidate's suitability as a capital.
const WEALTH_SUITABILITY: f32 = 0.05;

/// A capital's radius is the base plus this much for each point of its community's influence.
const CAPITAL_BASE_RADIUS_M: f32 = 105.0;
const RADIUS_PER_INFLUENCE_M: f32 = 2.6;
/// A capital grows by this fraction for each further centre, up to `MAX_COUNTED_CENTRES` in all.
const GROWTH_PER_CENTRE: f32 = 0.05;
const MAX_COUNTED_CENTRES: usize = 5;
/// A smaller town's radius, as a fraction of its capital's. A town at one of the community's
/// centres gets the first value, and any other a random value between the two limits.
const CENTRE_TOWN_FRACTION: f32 = 0.7;
const MIN_TOWN_FRACTION: f32 = 0.17;
const MAX_TOWN_FRACTION: f32 = 0.72;
const MIN_WANTED_RADIUS_M: f32 = 45.0;
/// A town shrinks if water or steep ground cuts off part of its circle. The reachable fraction is
/// rounded to this many steps, so that a small edit to the land does not resize the town.
const REACHABLE_STEPS: f32 = 20.0;

/// The weight of suitability against randomness in the order in which smaller towns are founded.
const SUITABILITY_WEIGHT: f32 = 0.6;
/// The gap that a capital needs from other towns.
const CAPITAL_GAP_M: f32 = 20.0;
/// A smaller town's gap is `world size / GAP_WORLD_DIVISOR - GAP_OFFSET_M`, clamped to the limits.
const GAP_WORLD_DIVISOR: f32 = 16.0;
const GAP_OFFSET_M: f32 = 180.0;
const MIN_GAP_M: f32 = 60.0;
const MAX_GAP_M: f32 = 140.0;

/// A community's bid to found a town at a candidate.
struct SiteClaim<'a> {
    candidate: &'a SiteCandidate,
    community: &'a Community<Growth>,
    /// For a capital, its community's influence, and for a smaller town 0. So every capital
    /// outranks every smaller town, and a stronger community's capital a weaker one's.
    rank: f32,
    /// Orders the claims that have the same rank.
    score: f32,
    /// The town's wanted radius, as a fraction of its capital's.
    radius_fraction: f32,
}

impl SiteClaim<'_> {
    fn is_for_capital(&self) -> bool {
        self.rank > 0.0
    }
}

/// Returns the `kept` sites, and those that are generated round them, before the designer's
/// overrides. `readiness_at` says how readily towns grow in the biomes at a position, where 1 is
/// usual.
pub fn choose_sites(
    buildable: BuildableLand<'_>,
    survey: &SiteSurvey,
    owners: &OwnerMap,
    communities: &[Community<Growth>],
    readiness_at: &dyn Fn(Vec2) -> f32,
    kept: Vec<TownSite>,
) -> Vec<TownSite> {
    let land = buildable.land;
    let size_m = land.field.size_m;

    let mut claims = Vec::new();
    for candidate in &survey.candidates {
        let owner = owner_at(owners, candidate.centre_m / size_m);
        let Some(community) = communities.iter().find(|known| Some(known.id) == owner) else {
            continue;
        };
        let around = CROSS.map(|step| candidate.centre_m + step * ZONE_CLEARANCE_M);
        if around.into_iter().any(|at_m| buildable.is_forbidden(at_m)) {
            continue;
        }

        let readiness = readiness_at(candidate.centre_m);
        if readiness == 0.0 {
            continue;
        }
        let mut capital = capital_claim(candidate, community, size_m);
        capital.score *= readiness.sqrt();
        claims.push(capital);
        if let Some(claim) = random_claim(candidate, community, land, survey.cell_m, readiness) {
            claims.push(claim);
        }
    }
    claims.sort_by(|a, b| b.rank.total_cmp(&a.rank).then(b.score.total_cmp(&a.score)));

    let mut sites = kept;
    for claim in &claims {
        if let Some(site) = grant(claim, land, &sites) {
            sites.push(site);
        }
    }
    sites
}

/// Scores a candidate as a capital, by its nearness to the community's centres, its flatness and
/// its resources.
fn capital_claim<'a>(
    candidate: &'a SiteCandidate,
    community: &'a Community<Growth>,
    size_m: Vec2,
) -> SiteClaim<'a> {
    let mut pull = 0.0;
    for (index, centre) in community.growth.centres.iter().enumerate() {
        let strength = if index == 0 { 1.0 } else { MINOR_CENTRE_PULL };
        let distance_m = candidate.centre_m.distance(*centre * size_m);
        let distance = distance_m / size_m.max_element() / PULL_REACH;
        pull += strength / (1.0 + distance * distance);
    }

    SiteClaim {
        candidate,
        community,
        rank: community.growth.influence,
        score: pull * (candidate.suitability + WEALTH_SUITABILITY * candidate.wealth).powi(2),
        radius_fraction: 1.0,
    }
}

/// Randomly decides whether to claim a candidate for a smaller town. Within a cell of one of the
/// community's centres, a town is likelier, founded earlier and larger.
fn random_claim<'a>(
    candidate: &'a SiteCandidate,
    community: &'a Community<Growth>,
    land: &Land,
    cell_m: f32,
    readiness: f32,
) -> Option<SiteClaim<'a>> {
    let cell = candidate.cell;
    let key = land.key.label("rank").cell(cell.x, cell.y);
    let mut centres = community.growth.centres.iter();
    let is_at_centre =
        centres.any(|centre| candidate.centre_m.distance(*centre * land.field.size_m) < cell_m);
    let centre_bonus = f32::from(is_at_centre);

    let chance = community.growth.settlement / 100.0 * (candidate.suitability + centre_bonus);
    let is_counted = community.growth.town_count.is_some();
    if !is_counted && key.label("chance").unit() >= chance * readiness {
        return None;
    }

    let radius_fraction = if is_at_centre {
        CENTRE_TOWN_FRACTION
    } else {
        lerp(MIN_TOWN_FRACTION, MAX_TOWN_FRACTION, key.unit().powi(2))
    };
    Some(SiteClaim {
        candidate,
        community,
        rank: 0.0,
        score: SUITABILITY_WEIGHT * candidate.suitability
            + key.label("order").unit()
            + centre_bonus,
        radius_fraction,
    })
}

/// Returns the site for a claim, unless the sites already granted rule it out.
fn grant(claim: &SiteClaim<'_>, land: &Land, granted: &[TownSite]) -> Option<TownSite> {
    // A community gets one capital, and no smaller town without one.
    let community = claim.community.id;
    let founded = granted.iter().filter(|site| site.founder == community);
    let count = claim.community.growth.town_count;
    if count.is_some_and(|count| founded.clone().count() >= count as usize) {
        return None;
    }
    let has_capital = founded
        .into_iter()
        .any(|site| site.origin == SiteOrigin::Concentration);
    let origin = match (claim.is_for_capital(), has_capital) {
        (true, false) => SiteOrigin::Concentration,
        (false, true) => SiteOrigin::Random,
        _ => return None,
    };

    let gap_m = gap_m(claim, land);
    let is_crowded = |plot: &TownPlot| {
        let mut others = granted.iter();
        others.any(|other| other.plot.id == plot.id || other.plot.crowds(plot, land, gap_m))
    };
    let SiteCandidate { cell, centre_m, .. } = *claim.candidate;
    let id = TownPlot::generated_id(cell);
    let plan_seed = 0;
    // Try the smallest radius first, to reject a crowded site before the flood fill in `sizing`.
    let mut plot = TownPlot::new(land, id, centre_m, MIN_WANTED_RADIUS_M, plan_seed);
    if is_crowded(&plot) {
        return None;
    }

    let sizing = sizing(claim, land);
    plot.radius_m = (sizing.wanted_radius_m * sizing.reachable_fraction.sqrt())
        .round()
        .max(*TownOverride::RADIUS.range.start());
    if is_crowded(&plot) {
        return None;
    }

    Some(TownSite {
        plot,
        community,
        founder: community,
        origin,
        sizing: Some(sizing),
        displaced: 0,
        seniors: Vec::new(),
    })
}

/// Returns the gap that a claim needs between its town and every other.
fn gap_m(claim: &SiteClaim<'_>, land: &Land) -> f32 {
    if claim.is_for_capital() {
        return CAPITAL_GAP_M;
    }
    let world_m = land.field.size_m.max_element();
    (world_m / GAP_WORLD_DIVISOR - GAP_OFFSET_M).clamp(MIN_GAP_M, MAX_GAP_M)
}

fn sizing(claim: &SiteClaim<'_>, land: &Land) -> SiteSizing {
    let growth = &claim.community.growth;
    let further_centres = growth.centres.len().min(MAX_COUNTED_CENTRES) - 1;
    let capital_radius_m = (CAPITAL_BASE_RADIUS_M + RADIUS_PER_INFLUENCE_M * growth.influence)
        * (1.0 + GROWTH_PER_CENTRE * further_centres as f32)
        * (growth.town_size / 100.0);

    let wanted_radius_m = (capital_radius_m * claim.radius_fraction)
        .clamp(MIN_WANTED_RADIUS_M, *TownOverride::RADIUS.range.end());
    let reachable = reachable_fraction(land, claim.candidate.centre_m, wanted_radius_m);
    SiteSizing {
        wanted_radius_m,
        reachable_fraction: (reachable * REACHABLE_STEPS).round() / REACHABLE_STEPS,
    }
}
