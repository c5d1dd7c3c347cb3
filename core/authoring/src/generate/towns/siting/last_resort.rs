//! Finds a site for a community that the usual choice has left with none. It takes the best ground
//! that the community has, however high or uneven, and a town as small as the room there.

use super::survey::ring;
use crate::generate::land::{BuildableLand, Land};
use crate::generate::territory::{OwnerMap, owner_at};
use crate::generate::towns::site::{SiteOrigin, SiteSizing, TownPlot, TownSite};
use crate::project::{Growth, TownOverride};
use glam::Vec2;
use worldloom_runtime::world::Community;

/// The positions that are tried along each side of one of the survey's cells.
const STEPS_PER_CELL: i32 = 4;
/// A square needs dry ground this far round it.
const SQUARE_RADIUS_M: f32 = 18.0;
const ROOM_RINGS_M: [f32; 3] = [18.0, 38.0, 70.0];
/// Ground with less room than this holds no street.
const MIN_ROOM: f32 = 0.1;
const MAX_RADIUS_M: f32 = 120.0;
/// A crowded town is tried again with its radius multiplied by this.
const SHRINKING: f32 = 0.8;

/// Returns the mean flatness round a position, from 0 to 1. It is 0 where no square fits.
pub fn room_for_a_town(land: &Land, at_m: Vec2) -> f32 {
    if land.flatness(at_m) == 0.0 || !ring(at_m, SQUARE_RADIUS_M).all(|edge_m| land.is_dry(edge_m))
    {
        return 0.0;
    }
    let around_m = Vec::from_iter(
        ROOM_RINGS_M
            .into_iter()
            .flat_map(|radius_m| ring(at_m, radius_m)),
    );
    around_m
        .iter()
        .map(|&near_m| land.flatness(near_m))
        .sum::<f32>()
        / around_m.len() as f32
}

/// The land that a site is sought on.
pub struct LastResort<'a> {
    pub buildable: BuildableLand<'a>,
    pub owners: &'a OwnerMap,
    /// The side of the survey's cells, which give towns their ids.
    pub cell_m: f32,
    pub readiness_at: &'a dyn Fn(Vec2) -> f32,
    /// The designer's overrides, whose towns need room too.
    pub edited: &'a [TownOverride],
}

impl LastResort<'_> {
    /// Adds a capital for each community that wants towns and has none, if it has any usable land.
    pub fn add_sites(&self, communities: &[Community<Growth>], sites: &mut Vec<TownSite>) {
        for community in communities {
            let has_one =
                |site: &TownSite| site.community == community.id || site.founder == community.id;
            if community.growth.town_count != Some(0) && !sites.iter().any(has_one) {
                sites.extend(self.site_for(community, sites));
            }
        }
    }

    fn site_for(&self, community: &Community<Growth>, granted: &[TownSite]) -> Option<TownSite> {
        let land = self.buildable.land;
        let size_m = land.field.size_m;
        let is_its_own = |at_m: Vec2| owner_at(self.owners, at_m / size_m) == Some(community.id);
        let mut others = Vec::from_iter(granted.iter().map(|site| site.plot.clone()));
        for town in self.edited.iter().filter(|town| town.is_founded()) {
            let centre_m = town.centre_m(size_m)?;
            if is_its_own(centre_m) {
                return None;
            }
            others.push(TownPlot::new(
                land,
                town.id.clone(),
                centre_m,
                town.radius_m?,
                0,
            ));
        }

        let step_m = self.cell_m / STEPS_PER_CELL as f32;
        let steps = (size_m / step_m).as_ivec2();
        let mut best: Option<(f32, TownPlot)> = None;
        for index in 0..steps.x * steps.y {
            let at_m = ((Vec2::new((index % steps.x) as f32, (index / steps.x) as f32) + 0.5)
                * step_m)
                .round();
            if !is_its_own(at_m) || self.buildable.is_forbidden(at_m) {
                continue;
            }
            let room = room_for_a_town(land, at_m);
            if room > MIN_ROOM
                && (self.readiness_at)(at_m) > 0.0
                && let Some(plot) = self.largest_plot(at_m, &others)
                && let score = room * plot.radius_m.sqrt()
                && best.as_ref().is_none_or(|(highest, _)| score > *highest)
            {
                best = Some((score, plot));
            }
        }

        let (_, plot) = best?;
        Some(TownSite {
            sizing: Some(SiteSizing {
                wanted_radius_m: plot.radius_m,
                reachable_fraction: 1.0,
            }),
            plot,
            community: community.id,
            founder: community.id,
            origin: SiteOrigin::Concentration,
            displaced: 0,
            seniors: Vec::new(),
        })
    }

    fn largest_plot(&self, centre_m: Vec2, others: &[TownPlot]) -> Option<TownPlot> {
        let land = self.buildable.land;
        let cell = (centre_m / self.cell_m).as_ivec2();
        let mut plot = TownPlot::new(
            land,
            TownPlot::generated_id(cell),
            centre_m,
            MAX_RADIUS_M,
            0,
        );
        while others
            .iter()
            .any(|other| other.id == plot.id || other.crowds(&plot, land, 0.0))
        {
            plot.radius_m = (plot.radius_m * SHRINKING).round();
            if !TownOverride::RADIUS.range.contains(&plot.radius_m) {
                return None;
            }
        }
        Some(plot)
    }
}
