//! Scatters sites over the land of the communities whose styles list them. The world is cut into
//! cells, each of which has at most one site, and gives it its id.

use super::{Countryside, PlannedSite};
use crate::generate::shapes::circle;
use crate::project::PlacedSite;
use glam::{IVec2, Vec2};
use rayon::prelude::*;
use std::ops::Range;
use worldloom_runtime::catalogue::{SiteKind, SiteWish};
use worldloom_runtime::geometry::Buckets;

const CELL_M: f32 = 250.0;
const CELL_KM2: f32 = CELL_M * CELL_M / 1e6;
/// A site lies in this middle part of its cell, so that it is clear of the next cell's.
const CELL_SPREAD: f32 = 0.45;
const ATTEMPTS: u64 = 6;
/// How far from the rim of the nearest town a site may lie, for each kind of land.
const FARMLAND_M: Range<f32> = 90.0..800.0;
const SOLITUDE_M: Range<f32> = 220.0..FARTHEST_M;
const ELSEWHERE_M: Range<f32> = 110.0..FARTHEST_M;
const FARTHEST_M: f32 = 900.0;
const MAX_FARMLAND_SLOPE: f32 = 0.14;
const MAX_YARD_SLOPE: f32 = 0.22;
const YARD_RADIUS_M: f32 = 16.0;
/// The land around a position is sampled on a circle of this radius.
const SURROUNDINGS_M: f32 = 90.0;
const SAMPLES: usize = 10;
/// A height stands this far above the mean of that, and a hillside this far below its top.
const MIN_PROMINENCE_M: f32 = 3.0;
const MIN_HILLSIDE_M: f32 = 22.0;

#[derive(Clone, Copy)]
struct Rim {
    centre_m: Vec2,
    rim_m: f32,
}

pub fn sites(country: &Countryside<'_>) -> Vec<PlannedSite> {
    if country.project.has_format_1_plans || country.towns.is_empty() {
        return Vec::new();
    }
    let cells = (country.buildable.land.field.size_m / CELL_M)
        .ceil()
        .as_ivec2();
    let size_m = country.buildable.land.field.size_m;
    let mut towns = Buckets::new(FARTHEST_M, size_m.max_element());
    for town in country.towns {
        let (centre_m, rim_m) = (town.plan.centre_m, town.plan.rim_m());
        towns.insert(
            centre_m,
            Vec2::splat(rim_m + FARTHEST_M),
            Rim { centre_m, rim_m },
        );
    }
    let indices = (0..cells.x * cells.y).into_par_iter();
    indices
        .filter_map(|index| {
            site_in(
                country,
                &towns,
                IVec2::new(index % cells.x, index / cells.x),
            )
        })
        .collect()
}

fn site_in(country: &Countryside<'_>, towns: &Buckets<Rim>, cell: IVec2) -> Option<PlannedSite> {
    let cell_key = country
        .buildable
        .land
        .key
        .label("scatter")
        .cell(cell.x, cell.y);
    // The rarest kinds choose first.
    let mut kinds = Vec::from_iter(&country.sources.catalogue.sites);
    kinds.sort_by(|a, b| a.per_km2.total_cmp(&b.per_km2));
    for kind in kinds {
        let key = cell_key.label(&kind.name);
        if key.unit() >= kind.per_km2 * CELL_KM2 {
            continue;
        }
        for attempt in 0..ATTEMPTS {
            let at_m =
                ((cell.as_vec2() + 0.5 + (key.with(attempt).unit_pair() - 0.5) * CELL_SPREAD)
                    * CELL_M)
                    .round();
            if is_listed(country, kind, at_m) && suits(country, towns, kind, at_m) {
                let site = country.plan(&PlacedSite::scattered_id(cell.x, cell.y), kind, at_m);
                if site.buildings.len() == kind.buildings.len() && is_dry_throughout(country, &site)
                {
                    return Some(site);
                }
            }
        }
    }
    None
}

fn is_listed(country: &Countryside<'_>, kind: &SiteKind, at_m: Vec2) -> bool {
    let rules = country
        .style_at(at_m)
        .and_then(|style| style.towns.as_ref());
    rules.is_some_and(|rules| rules.sites.contains(&kind.name))
}

fn suits(country: &Countryside<'_>, towns: &Buckets<Rim>, kind: &SiteKind, at_m: Vec2) -> bool {
    let land = country.buildable.land;
    let near = towns.near(at_m, Vec2::ZERO);
    let gaps_m = near.map(|town| at_m.distance(town.centre_m) - town.rim_m);
    let from_town_m = gaps_m.fold(f32::MAX, f32::min);
    if from_town_m >= FARTHEST_M || !land.is_dry(at_m) {
        return false;
    }
    let slope = land.field.gradient(at_m, YARD_RADIUS_M).length();
    if slope >= MAX_YARD_SLOPE {
        return false;
    }
    let own_m = land.field.height_at(at_m);
    let rises_m = circle(at_m, SURROUNDINGS_M, SAMPLES)
        .into_iter()
        .map(|around| land.field.height_at(around) - own_m);
    match kind.wish {
        SiteWish::Farmland => FARMLAND_M.contains(&from_town_m) && slope < MAX_FARMLAND_SLOPE,
        SiteWish::Solitude => SOLITUDE_M.contains(&from_town_m),
        SiteWish::Height => {
            ELSEWHERE_M.contains(&from_town_m)
                && rises_m.sum::<f32>() / (SAMPLES as f32) < -MIN_PROMINENCE_M
        }
        SiteWish::Hillside => {
            ELSEWHERE_M.contains(&from_town_m) && rises_m.fold(0.0, f32::max) > MIN_HILLSIDE_M
        }
    }
}

fn is_dry_throughout(country: &Countryside<'_>, site: &PlannedSite) -> bool {
    let buildable = country.buildable;
    let mut probes = [0.35, 0.7, 1.0]
        .into_iter()
        .flat_map(|share| circle(site.centre_m, share * site.reach_m, 2 * SAMPLES));
    probes.all(|at_m| buildable.land.is_dry(at_m) && !buildable.is_forbidden(at_m))
}
